//! The work behind the subcommands: the disk, running tests, blessing, running programs and grading.

mod cleanup;
mod discovery;
mod disk;
pub(crate) mod grading;
mod parallel;
mod process;
pub(crate) mod sandbox;
mod scratch;
mod script_file;
pub(crate) mod testing;
mod timer;
mod workspace;

pub(crate) use cleanup::{Cleanup, clean_up_and, uninterrupted};
pub(crate) use discovery::{Found, find_scripts, scripts_under};
pub(crate) use disk::{Blocks, Disk};
pub(crate) use parallel::{STACK_SIZE, in_order};
pub(crate) use process::{Run, Subprocess, Termination};
pub(crate) use scratch::Scratch;
pub(crate) use script_file::ScriptFile;
pub(crate) use timer::{Timer, clock};
pub(crate) use workspace::DiskWorkspace;
