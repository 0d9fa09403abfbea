//! Checks people's programs against cases: one for `pz verify`, a whole class for `pz grade`.
//!
//! An [`Oracle`] turns boards into cases with their answers, an [`Exam`] runs a program on cases and
//! shrinks what it gets wrong, and a [`Submission`] is built and examined in a copy of its folder.

mod case;
mod exam;
mod folder;
mod oracle;
mod patience;
mod process;
mod submission;

pub use case::Case;
pub use exam::{Attempt, Exam, Finding, Shrinking, Verdict};
pub use folder::{keep_case, read_cases, write_cases};
pub use oracle::{Oracle, Reference};
pub use patience::Patience;
pub use process::{Ending, Finished, Program};
pub use submission::{Assignment, Mark, Part, Submission};
