//! Text to tree, and text to tidy text. Knows no command, no function and no game.
//!
//! The stages are `lexer`, `brackets`, `layout` and `parser`. None of them fails: the first three
//! mark what is wrong on the tokens, and the parser gives a tree for any text, with one error at
//! most for each statement.

mod brackets;
mod formatter;
mod layout;
mod lexer;
mod parser;
mod strings;
#[cfg(test)]
mod tests;
mod token;
pub(crate) mod tree;
mod walk;

pub(crate) use formatter::{INDENT, format};
pub(crate) use layout::{is_unfinished, tokens};
pub(crate) use parser::{foreign_command, parse, parse_after};
pub(crate) use strings::{as_block, as_quoted, needs_escape, offset_in_literal, write_quoted};
pub(crate) use token::{KEYWORDS, Token, TokenKind};
pub(crate) use walk::{SyntaxNode, walk};

use crate::diagnostic::{Code, Diagnostic, Span};

/// How deep brackets, blocks and values may nest.
pub(crate) const MAX_NESTING: usize = 200;

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("this is nested more than {MAX_NESTING} levels deep"))
        .label(span, "the limit is passed here")
        .help("give the inner parts names of their own, with `let` or `fn`")
}

/// Heeds a time-out, Ctrl-C and the memory limit, once in every few thousand of `count`.
fn poll_at(count: usize) -> Result<(), Diagnostic> {
    if count % 4096 == 4095 { crate::meter::poll() } else { Ok(()) }
}
