//! Promises that every row of the table must keep.

mod hiding;
