//! The course's Haskell input: `(moves, rows)` or `(spaces, values, rows, vertical, horizontal)`.

mod lexer;
mod meaning;
mod parser;
mod write;

pub(crate) use lexer::{TupleToken, lex};
pub(crate) use meaning::unquoted;
pub(crate) use write::write;

use super::collector::Collector;
use super::options::Wanted;
use super::remarks;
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
    loop {
        let tuple = Tuple::take(&mut rest)?;
        let board = meaning::board(&tuple.checked()?.parts, found)?;
        tuple.typographic.into_iter().for_each(|mark| found.warnings.note_repair(mark));
        found.add(board, tuple.parts.place)?;
        // The lexer passes over comments.
        let Some((_, next)) = lex(rest).next().filter(|_| found.wants_more()) else {
            return found.pass_over(rest.span());
        };
        let mut tokens = lex(rest).take_while(|_| !found.stop.is_requested());
        let later =
            tokens.find(|&(token, at)| token == TupleToken::OpenTuple && starts(rest.from(at)));
        let is_scratch =
            found.wanted == Wanted::One && found.boards.len() == 1 && !has_only_tuples(rest);
        let Some((_, later)) = later.filter(|_| !is_scratch) else {
            remarks::refuse_rules(rest.lines_until(found.stop), &found.boards[0])?;
            found.warnings.add(scratch_text(rest.from(next)));
            return found.pass_over(rest.span());
        };
        found.pass_over(rest.before(next).span())?;
        rest = rest.from(later);
    }
}

fn has_only_tuples(mut rest: Slice<'_>) -> bool {
    while lex(rest).next().is_some() {
        if crate::meter::poll().is_err()
            || !Tuple::take(&mut rest).is_ok_and(|it| it.checked().is_ok())
        {
            return false;
        }
    }
    true
}

fn scratch_text(scratch: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "the text after this tuple was left unread")
        .label(scratch.lines().next().unwrap_or(scratch), "from here on")
        .help("start a comment with `-- `; `boards(path)` reads any later tuples too")
}

fn no_tuple(text: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::NoPuzzle, "there is no tuple in this text")
        .label(text.trim().lines().next().unwrap_or(text), "a tuple starts with `(`")
        .help("leave out `as tuple`, and the format is told from the text")
}
