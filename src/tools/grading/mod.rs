//! Checks people's programs against cases: one for `pz verify`, a whole class for `pz grade`.
//!
//! An [`Oracle`] turns boards into cases with their answers. An [`Exam`] runs a program on cases and
//! shrinks what it gets wrong. A [`Rubric`] marks a [`Submission`]: it copies the files into a
//! sandbox, and there builds and examines each part.

mod case;
mod class;
mod exam;
mod folder;
mod marking;
mod oracle;

pub(crate) use case::Case;
pub(crate) use class::{HandedIn, Submission, find_submissions};
pub(crate) use exam::{Attempt, CaseVerdict, Counterexample, Exam, Shrinking};
pub(crate) use folder::{keep_case, read_cases, write_cases};
pub(crate) use marking::{PartResult, Rubric, RubricPart, hundredths};
pub(crate) use oracle::{Oracle, ReferenceScript};
