//! Help for whoever is typing a script: at the prompt, in an editor or in a browser.
//!
//! Each service is a plain function of a text and an offset, over the tree, the resolver and the
//! table. None runs any of the script, and none keeps state: a file resolves in a moment.

mod callee;
mod completion;
mod cursor;
mod environment;
mod highlight;
mod hover;
mod indent;
mod input;
mod literals;
mod navigation;
mod outline;
mod problems;
mod recap;
mod rename;
mod signature;
#[cfg(test)]
mod tests;

pub(crate) use completion::{Candidate, CandidateKind, complete};
pub(crate) use environment::{Environment, FolderEntry, Workspace};
pub(crate) use highlight::{TokenClass, classify};
pub(crate) use hover::hover;
pub(crate) use indent::indent_after;
pub(crate) use input::{is_unfinished, run_input};
pub(crate) use literals::{BoardLiteral, board_literals, verdict};
pub(crate) use navigation::{Place, definition, references};
pub(crate) use outline::{OutlineKind, outline};
pub(crate) use problems::{Problem, problems};
pub(crate) use recap::Checkpoint;
pub(crate) use rename::{rename, renameable};
pub(crate) use signature::{rest_of_form, signature};
