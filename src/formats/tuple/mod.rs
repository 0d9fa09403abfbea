//! The course's Haskell input: `(moves, rows)` or `(spaces, values, rows, vertical, horizontal)`.

mod lexer;
mod meaning;
mod parser;
mod write;

pub use lexer::{Token, lex};
pub use meaning::unquoted;
pub use write::write;

use super::collector::Collector;
use super::text::{Slice, is_quote, is_space};
use crate::diagnostic::{Code, Diagnostic};

/// Whether the text opens a tuple, rather than a title such as `(easy)`.
pub fn starts(text: Slice<'_>) -> bool {
    /// As far as a tuple's first list is looked for, past moves that have lost their quotes.
    const REACH: usize = 200;
    let Some(inside) = text.text.strip_prefix('(') else { return false };
    let first = inside.trim_start_matches([' ', '\t']).chars().next();
    first.is_none_or(|c| is_space(c) || is_quote(c) || "[(-#%".contains(c))
        || inside.chars().take(REACH).find(|c| "[)".contains(*c)) == Some('[')
}

pub fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut openings = text.lines().map(|line| text.from(line.trim()));
    let mut rest = openings.find(|&rest| starts(rest)).ok_or_else(|| no_tuple(text))?;
    read_one(&mut rest, found)?;
    if !found.wants_more() {
        return Ok(());
    }
    // The lexer passes over comments, and the warning tells of anything else.
    found.pass_over(rest.span())?;
    let Some((_, next)) = lex(rest).next() else { return Ok(()) };
    if holds_only_tuples(rest) {
        while lex(rest).next().is_some() {
            read_one(&mut rest, found)?;
        }
    } else {
        found.warn(scratch_text(rest.from(next)));
    }
    Ok(())
}

fn read_one(rest: &mut Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let tokens = parser::take_tokens(rest)?;
    let tuple = parser::parse(&tokens)?;
    let board = meaning::board(&tuple, found)?;
    tokens.iter().for_each(|&(_, slice)| found.note_typography(slice));
    found.add(board, tuple.place)
}

fn holds_only_tuples(mut rest: Slice<'_>) -> bool {
    while let Some((_, next)) = lex(rest).next() {
        if !starts(rest.from(next)) || parser::take_tokens(&mut rest).is_err() {
            return false;
        }
    }
    true
}

fn scratch_text(scratch: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "the text after the first tuple was left unread")
        .label(scratch.lines().next().unwrap_or(scratch), "from here on")
        .help(
            "several tuples are a collection if only comments (`-- …`) lie between and after them",
        )
}

fn no_tuple(text: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::NoPuzzle, "there is no tuple in this text")
        .label(text.trim().lines().next().unwrap_or(text), "a tuple starts with `(`")
        .help("leave out `as tuple`, and the format is told from the text")
}
