//! Our own format for other programs. Version 1 of its layout is promised for good.

mod document;
mod read;
mod write;

pub use read::{read, starts};
pub use write::write;

const VERSION: u64 = 1;
