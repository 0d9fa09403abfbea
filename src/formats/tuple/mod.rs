//! The course's Haskell input: `(moves, rows)` or `(spaces, values, rows, vertical, horizontal)`.

mod lexer;
mod meaning;
mod parser;
mod write;

pub(crate) use lexer::{Token, lex};
pub(crate) use meaning::unquoted;
pub(crate) use write::write;

use super::collector::Collector;
use super::text::{Slice, is_quote, is_space};
use crate::diagnostic::{Code, Diagnostic};
use parser::Tuple;

/// Whether the text opens a tuple, rather than a title such as `(easy)`.
pub(crate) fn starts(text: Slice<'_>) -> bool {
    /// As far as a tuple's first list is looked for, past moves that have lost their quotes.
    const REACH: usize = 200;
    let Some(inside) = text.text.strip_prefix('(') else { return false };
    if inside.strip_prefix('(').is_some_and(|row| row.starts_with(|c: char| c.is_ascii_digit())) {
        // Rows in Python's round brackets.
        return false;
    }
    let first = inside.trim_start_matches([' ', '\t']).chars().next();
    first.is_none_or(|c| is_space(c) || is_quote(c) || "[(-#%".contains(c))
        || inside.chars().take(REACH).find(|c| "[)".contains(*c)) == Some('[')
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut openings = text.lines_until(found.stop).map(|line| text.from(line.trim()));
    let mut rest = openings.find(|&rest| starts(rest)).ok_or_else(|| no_tuple(text))?;
    read_one(&Tuple::take(&mut rest)?, found)?;
    if !found.wants_more() {
        return Ok(());
    }
    // The lexer passes over comments, and the warning tells of anything else.
    found.pass_over(rest.span())?;
    let Some((_, next)) = lex(rest).next() else { return Ok(()) };
    let (scratch, warnings) = (rest.from(next), found.warnings.clone());
    let mut outcome = Ok(());
    while found.wants_more()
        && let Some((_, next)) = lex(rest).next()
    {
        match starts(rest.from(next)).then(|| Tuple::take(&mut rest)) {
            // A faulty tuple is an error only if nothing after it makes it scratch text.
            Some(Ok(tuple)) => outcome = outcome.and_then(|()| read_one(&tuple, found)),
            Some(Err(_)) | None => {
                found.boards.truncate(1);
                found.warnings = warnings;
                found.warnings.add(scratch_text(scratch));
                return Ok(());
            }
        }
    }
    outcome
}

fn read_one(tuple: &Tuple<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    tuple.check_commas()?;
    let board = meaning::board(&tuple.parts, found)?;
    if let Some(mark) = tuple.typographic {
        found.warnings.note_repair(mark);
    }
    found.add(board, tuple.parts.place)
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
