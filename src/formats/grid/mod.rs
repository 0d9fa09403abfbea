//! Boards drawn as rows: plain, spaced out, from a spreadsheet, with signs, or as an ice map.

mod aligned;
mod block;
mod draw;
mod maze;
mod saved;
mod sheet;
mod signs;
mod size;
mod sketch;
mod sudoku;
mod title;

pub(crate) use draw::{drawing, looks_like_a_sudoku, write};
pub(crate) use maze::respelled as respelled_maze;

use super::Format;
use super::build::Legend;
use super::collector::Collector;
use super::text::Slice;
use crate::diagnostic::Diagnostic;
use crate::rules::Kind;
use block::Block;
use size::Size;
use sketch::Sketch;

pub(crate) fn read(
    text: Slice<'_>,
    format: Format,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more() && read_next(&mut rest, format, found)? {
        if found.wants_more() {
            saved::pass_sections(&mut rest, found)?;
        }
    }
    Ok(())
}

/// Reads the next board and removes it from the text. Says whether there was one.
fn read_next(
    rest: &mut Slice<'_>,
    format: Format,
    found: &mut Collector<'_>,
) -> Result<bool, Diagnostic> {
    let text = *rest;
    let block = Block::take(rest, found.stop)?;
    let above = block.as_ref().map_or(text, |block| text.through(block.lines[0].slice));
    if let Some(rows) = aligned::maze(above, text) {
        *rest = text.after(rows[rows.len() - 1]);
        return maze::read_with_spaces(&rows, found).map(|()| true);
    }
    let Some(mut block) = block else { return Ok(false) };
    if let Some((sketch, last)) = aligned::sudoku(&block, text) {
        *rest = text.after(last);
        return sudoku::read(&block, &sketch, *rest, found).map(|()| true);
    }
    let size = Size::above(&block, text);
    if let Some(size) = &size {
        *rest = text.after(size.whole);
        let Some(below) = Block::take(rest, found.stop)? else { return Ok(false) };
        found.pass_over(size.whole.span())?;
        block = Block { heading: below.heading.or(block.heading), ..below };
    }
    found.heading = block.heading.or(found.heading);
    match legend(&block, format, found.kind) {
        Some(legend) => maze::read(block, legend, size, rest, found)?,
        None => sudoku::read(&block, &Sketch::take(&block, rest)?, *rest, found)?,
    }
    Ok(true)
}

/// The symbols of the maze that a block draws; `None` for a sudoku.
fn legend(block: &Block<'_>, format: Format, asked_for: Option<Kind>) -> Option<Legend> {
    let is_maze = match block.heading.or(asked_for) {
        Some(Kind::Maze) => true,
        Some(_) if asked_for.is_some_and(|kind| kind != Kind::Maze) => false,
        _ => block.census.shows_maze(),
    };
    if format == Format::Ice || block.census.shows_ice() {
        Some(Legend::Ice)
    } else {
        is_maze.then_some(Legend::Course)
    }
}
