//! Help for whoever is typing a script: at the prompt, in an editor or in a browser.
//!
//! Each service is a plain function of a text and an offset, over the tree, the resolver and the
//! table. None runs any of the script, and none keeps state: a file resolves in a moment.

mod callee;
mod completion;
mod cursor;
mod environment;
mod highlight;
mod signature;
#[cfg(test)]
mod tests;

pub use completion::{Candidate, CandidateKind, complete};
pub use environment::{Environment, FolderEntry, Workspace};
pub use highlight::{Class, classify};
pub use signature::rest_of_form;
