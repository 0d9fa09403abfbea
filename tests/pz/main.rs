//! Tests of the `pz` binary as users run it, a module to a topic.

mod command_line;
mod course;
#[cfg(unix)]
mod debugging;
#[cfg(unix)]
mod docs;
mod examples;
mod files;
#[cfg(unix)]
mod grading;
mod layers;
mod limits;
mod lsp;
mod pages;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod promises;
#[cfg(unix)]
mod prompt;
mod reading;
mod releases;
mod reports;
mod safety;
mod support;
#[cfg(unix)]
mod system;
mod testing;
mod verify;
