//! The course's Haskell input: `(moves, rows)` or `(spaces, values, rows, vertical, horizontal)`.

use super::haskell::{CourseToken, lex, take_tuple};
use super::parts::{LAYOUTS, Part, add_board};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::collector::Collector;
use crate::formats::text::{Dialect, Slice, is_padding, is_quote, is_space};
use crate::formats::{Wanted, remarks};
use crate::meter;

/// What a part must be: so many levels of lists, around tokens of one kind.
type PartShape = (usize, CourseToken);

const MAZE: [PartShape; 2] = [(0, CourseToken::Quoted), (1, CourseToken::Quoted)];
const LIST: PartShape = (1, CourseToken::Numbers);
const TABLE: PartShape = (2, CourseToken::Numbers);
const SUDOKU: [PartShape; 5] = [LIST, LIST, (1, CourseToken::Quoted), TABLE, TABLE];

/// Whether the text opens a tuple, rather than a title such as `(easy)` or Python's `((1, 0), …`.
pub(crate) fn starts(text: Slice<'_>) -> bool {
    /// As far as a tuple's first list is looked for, past moves that have lost their quotes.
    const REACH: usize = 200;
    let Some(inside) = text.text.strip_prefix('(') else { return false };
    let first = inside.trim_start_matches([' ', '\t']).chars().next();
    !matches!(inside.as_bytes(), [b'(', b'0'..=b'9', ..])
        && (first.is_none_or(|c| is_space(c) || is_quote(c) || "[(-#%".contains(c))
            || inside.chars().take(REACH).find(|c| "[)".contains(*c)) == Some('['))
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let mut openings = text.lines_until(found.stop).map(|line| text.from(line.trim()));
    let Some(mut rest) = openings.find(|&rest| starts(rest)) else { return Ok(()) };
    loop {
        let mut tuple = take_tuple(&mut rest)?;
        let parts = tuple.items.as_deref_mut().unwrap_or_default();
        let layouts = [&MAZE[..], &SUDOKU].into_iter().find(|it| it.len() == parts.len());
        for (part, &layout) in parts.iter_mut().zip(layouts.unwrap_or_default()) {
            check(part, layout, found)?;
        }
        add_board(&tuple, Dialect::Characters, found)?;
        // The lexer passes over comments.
        let Some((_, next)) = lex(rest).next().filter(|_| found.wants_more()) else { break };
        let mut tokens = lex(rest).take_while(|_| !found.stop.is_requested());
        let later = tokens.find(|&(_, token)| starts(rest.from(token)));
        let is_scratch =
            found.wanted == Wanted::One && found.boards.len() == 1 && !has_only_tuples(rest);
        let Some((_, later)) = later.filter(|_| !is_scratch) else {
            remarks::refuse_rules(rest.lines_until(found.stop), &found.boards[0])?;
            let line = rest.from(next).lines().next().unwrap_or(next);
            let help = "start a comment with `-- `; `boards(path)` reads any later tuples too";
            found.warnings.note_unread(line.span(), "the text after this tuple", help);
            break;
        };
        found.pass_over(rest.before(next).span())?;
        rest = rest.from(later);
    }
    found.pass_over(rest.span())
}

/// Refuses a part that has another layout, and takes the quotes off its rows.
fn check(part: &mut Part<'_>, (depth, token): PartShape, found: &mut Collector<'_>) -> Result {
    let is_quoted = part.text.text.starts_with(is_quote);
    match &mut part.items {
        Some(items) if depth > 0 && part.text.text.starts_with('[') => {
            items.iter_mut().try_for_each(|item| check(item, (depth - 1, token), found))
        }
        None if depth == 0 && is_quoted == (token == CourseToken::Quoted) => {
            found.warnings.note_typography(part.text);
            Ok(())
        }
        _ => {
            let wanted = match (depth, token) {
                (0, CourseToken::Quoted) => "this should be text in quotes",
                (0, _) => "this should be a number",
                _ => "this should be a list, between `[` and `]`",
            };
            Err(Diagnostic::at(Code::BadFile, part.text, wanted).help(LAYOUTS))
        }
    }?;
    if (depth, token) == (1, CourseToken::Quoted) {
        for row in part.items.iter_mut().flatten() {
            row.text = unquoted(row.text, found)?;
        }
    }
    Ok(())
}

/// A row without its quotes. Spaces in it are taken to have crept in from a PDF.
pub(super) fn unquoted<'a>(quoted: Slice<'a>, found: &mut Collector<'_>) -> Result<Slice<'a>> {
    let row = quoted.trim_by(is_quote);
    let is_plain = row.text.bytes().all(|byte| byte == b'-' || byte.is_ascii_alphanumeric());
    match if is_plain { None } else { row.find(is_padding) } {
        Some(space) if space.text.starts_with(is_space) => found.warnings.note_repair(space),
        Some(comma) => {
            let message = "a row in quotes can't have a separator between its cells";
            return Err(Diagnostic::at(Code::BadSymbol, comma, message)
                .help("remove it, or add the quotes that are missing around it"));
        }
        None => {}
    }
    Ok(row)
}

fn has_only_tuples(mut rest: Slice<'_>) -> bool {
    while meter::poll().is_ok() && take_tuple(&mut rest).is_ok() {}
    lex(rest).next().is_none()
}
