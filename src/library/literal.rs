//! Boards that are spelled out in a string.

use super::reading;
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::formats::{Hint, ReadOptions};
use crate::rules::{Board, Kind};
use crate::runtime::Result;
use crate::syntax::offset_in_literal;

/// An editor reads these strings as they are typed, so a search that checks one must end soon.
const MOST_STEPS: u64 = 1 << 27;

/// The board in `text`, and its warnings. All places are in `script`, where `literal` spells it.
pub(crate) fn read_literal(
    text: &str,
    kind: Kind,
    literal: Span,
    script: &str,
) -> Result<(Board, Vec<Diagnostic>)> {
    let placed = |diagnostic| in_literal(diagnostic, literal, script);
    let hint = Hint { format: None, kind: Some(kind) };
    let (board, warnings) =
        read_text(text, ReadOptions { hint, ..ReadOptions::default() }).map_err(placed)?;
    Ok((board, warnings.into_iter().map(placed).collect()))
}

pub(super) fn read_text(text: &str, options: ReadOptions<'_>) -> Result<(Board, Vec<Diagnostic>)> {
    let mut reading = reading::read(&Source::new("<string>", text), options, MOST_STEPS)?;
    if let puzzles @ 2.. = reading.boards.len() {
        let message = format!("this text holds {puzzles} puzzles, but one is needed");
        return Err(Diagnostic::new(Code::ManyPuzzles, message));
    }
    Ok((reading.boards.swap_remove(0), reading.warnings))
}

/// Moves a report's places from a string's text to its literal in the script.
fn in_literal(mut diagnostic: Diagnostic, literal: Span, script: &str) -> Diagnostic {
    let spelling = &script[literal.range()];
    // Parentheses around the literal are part of its span.
    let bare = spelling.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
    let start = literal.end() - bare.len();
    let bare = bare.trim_end_matches(|c: char| c == ')' || c.is_whitespace());
    for label in &mut diagnostic.labels {
        let [from, to] = [label.span.start(), label.span.end()]
            .map(|offset| start + offset_in_literal(bare, offset));
        (label.source, label.span) = (None, Span::new(from, to));
    }
    diagnostic
}
