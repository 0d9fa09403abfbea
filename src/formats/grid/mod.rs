//! Boards drawn as rows: plain, spaced out, from a spreadsheet, with signs, or as an ice map.

mod block;
mod draw;
mod figure;
mod maze;
mod sheet;
mod signs;
mod sudoku;
mod title;

pub use draw::{drawing, looks_like_a_sudoku, write};

use super::Format;
use super::build::Legend;
use super::collector::Collector;
use super::text::Slice;
use crate::diagnostic::Diagnostic;
use crate::rules::Kind;
use block::Block;

pub fn read(text: Slice<'_>, format: Format, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more()
        && let Some(block) = Block::take(&mut rest)?
    {
        found.heading = block.heading.or(found.heading);
        let is_maze = match block.heading.or(found.kind) {
            Some(Kind::Maze) => true,
            Some(_) if found.kind.is_some_and(|kind| kind != Kind::Maze) => false,
            _ => block.census.shows_maze(),
        };
        if format == Format::Ice || block.census.shows_ice() {
            maze::read(block, Legend::Ice, &mut rest, found)?;
        } else if is_maze {
            maze::read(block, Legend::Course, &mut rest, found)?;
        } else {
            sudoku::read(block, &mut rest, found)?;
        }
    }
    Ok(())
}
