//! The work behind the subcommands: running tests, blessing, course cases and grading.

mod cleanup;
pub mod course;
mod discovery;
mod disk;
pub mod grading;
mod parallel;
mod scratch;
mod script_file;
pub mod testing;
mod timer;
mod workspace;

pub use cleanup::{Cleanup, clean_up_and};
pub use discovery::{Found, find_scripts};
pub use disk::{Blocks, Disk};
pub use parallel::in_order;
pub use scratch::Scratch;
pub use script_file::ScriptFile;
pub use timer::Timer;
pub use workspace::DiskWorkspace;
