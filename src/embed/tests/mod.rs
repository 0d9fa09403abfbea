//! Promises that hold for every script, and for every row of the table.

mod fast_path;
mod frames;
mod hiding;
mod memory;
mod stopping;
