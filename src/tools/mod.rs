//! The work behind the subcommands: running tests, blessing, course cases and verifying.

pub mod course;
mod discovery;
mod disk;
mod parallel;
mod script_file;
mod termination;
pub mod testing;
mod timer;
mod workspace;

pub use discovery::{Found, find_scripts};
pub use disk::Disk;
pub use parallel::in_order;
pub use script_file::ScriptFile;
pub use termination::Termination;
pub use timer::Timer;
pub use workspace::DiskWorkspace;
