//! What a prompt runs for an input.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::rules::Kind;
use crate::syntax::{self, as_quoted};

/// What reports call an input.
pub(super) const INPUT_NAME: &str = "<input>";

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The input itself or, for a figure that is pasted from the assignment, the command that loads it.
pub(crate) fn input_source(input: String) -> Arc<Source> {
    let load = |kind: Kind| format!("load {}({})", kind.name(), as_quoted(&input));
    Source::new(INPUT_NAME, figure_kind(&input).map(load).unwrap_or(input))
}

/// A figure is a tuple of the moves, as a string or as lists, and then a list of rows.
fn figure_kind(input: &str) -> Option<Kind> {
    let packed: String = input.split_whitespace().collect();
    let inside = packed.strip_prefix('(')?;
    let kind = match inside.chars().next()? {
        '[' => Kind::Sudoku,
        first if QUOTES.contains(&first) => Kind::Maze,
        _ => return None,
    };
    let has_rows = inside.split(",[").skip(1).any(|list| list.starts_with(QUOTES));
    (has_rows && !syntax::parse(input).errors.is_empty()).then_some(kind)
}
