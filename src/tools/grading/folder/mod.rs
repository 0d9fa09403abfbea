//! A teacher's folder of cases.

mod listing;
mod reading;
mod writing;

pub(crate) use reading::read_cases;
pub(crate) use writing::{keep_case, write_cases};
