//! The later parts of a game that another program saved, which are not more puzzles.

use super::block::{Block, next_written};
use crate::diagnostic::{Diagnostic, Span};
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Role, Slice};
use crate::formats::unread::{progress_left, solution_left};
use crate::rules::Sudoku;

/// The sections that follow `[Puzzle]` in SadMan's `.sdk`.
const SECTIONS: [&str; 5] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]", "[Moves]"];
const PROGRESS: [&str; 3] = ["state", "progress", "current"];

/// Removes the sections that hold a player's progress, up to the next `[Puzzle]`.
pub(crate) fn pass_sections(
    rest: &mut Slice<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    if !rest.text.trim_start().starts_with('[') {
        return Ok(());
    }
    let is_named = |line: Slice<'_>, name: &str| line.trim().text.eq_ignore_ascii_case(name);
    let first = next_written(*rest).map(|(line, _)| line.slice);
    let Some(first) = first.filter(|&line| SECTIONS.iter().any(|name| is_named(line, name))) else {
        return Ok(());
    };
    let lines = rest.from(first).lines().take_while(|&line| !is_named(line, "[Puzzle]"));
    let sections = rest.from(first).through(lines.last().unwrap_or(first));
    found.warnings.add(progress_left(first.span()));
    *rest = rest.after(sections);
    found.pass_over(sections.span())
}

/// Passes over a grid that is the last puzzle again with more values: if it is the solution, if its
/// title says so, or if it is framed as Simple Sudoku and Hodoku frame a game in progress. Says
/// whether it did.
pub(crate) fn pass_later_state(
    grid: &Sudoku,
    place: Span,
    block: &Block<'_>,
    found: &mut Collector<'_>,
) -> Result<bool, Diagnostic> {
    let title = block.title.filter(|title| title.role == Role::Prose && title.heading().is_none());
    let is_called_progress = title.is_some_and(|title| {
        let title = title.content().text.to_lowercase();
        title.starts_with('[') && title != "[puzzle]"
            || PROGRESS.iter().any(|word| title.contains(word))
    });
    let is_progress = block.census.has(Class::Bar) || is_called_progress;
    if is_progress && found.continues_the_last(grid) {
        if !grid.is_full() {
            found.warnings.add(progress_left(place));
        }
    } else if title.is_none() && found.takes_for_the_solution(grid) {
        found.warnings.add_once(solution_left(place));
    } else if !title.is_some_and(|title| found.is_called_the_solution(grid, title.slice)) {
        return Ok(false);
    }
    found.pass_over(place).map(|()| true)
}
