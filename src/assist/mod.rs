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
mod literals;
mod navigation;
mod outline;
mod problems;
mod recap;
mod rename;
mod signature;
#[cfg(test)]
mod tests;

pub use completion::{Candidate, CandidateKind, complete};
pub use environment::{Environment, FolderEntry, Workspace};
pub use highlight::{Class, classify};
pub use hover::{Hover, hover};
pub use indent::indent_after;
pub use literals::{BoardLiteral, board_literals, verdict};
pub use navigation::{Place, definition, references};
pub use outline::{HeadingKind, outline};
pub use problems::{Problem, problems};
pub use recap::Before;
pub use rename::{rename, renameable};
pub use signature::{rest_of_form, signature};
