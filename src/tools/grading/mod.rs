//! Checks people's programs against cases: one for `pz verify`, a whole class for `pz grade`.
//!
//! An [`Oracle`] turns boards into cases with their answers, an [`Exam`] runs a program on cases and
//! shrinks what it gets wrong, and a [`Submission`] is built and examined in a copy of its folder.

mod case;
mod copying;
mod exam;
mod folder;
mod oracle;
mod submission;

pub(crate) use case::Case;
pub(crate) use exam::{Attempt, Counterexample, Exam, Shrinking, Verdict};
pub(crate) use folder::{keep_case, read_cases, write_cases};
pub(crate) use oracle::{Oracle, Reference};
pub(crate) use submission::{Mark, Part, Rubric, Submission, hundredths};
