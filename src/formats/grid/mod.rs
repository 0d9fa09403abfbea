//! Boards drawn as rows: plain, spaced out, from a spreadsheet, with signs, or as an ice map.

mod aligned;
mod block;
mod draw;
mod maze;
mod sheet;
mod signs;
mod sudoku;

pub(crate) use draw::{drawing, looks_like_a_sudoku, write};

use super::Format;
use super::build::Legend;
use super::collector::Collector;
use super::notes;
use super::text::Slice;
use crate::diagnostic::Diagnostic;
use crate::rules::{Board, Kind};
use block::GridBlock;

pub(crate) fn read(
    text: Slice<'_>,
    format: Format,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more() {
        let above = rest;
        let Some(block) = GridBlock::take(&mut rest, found)? else { break };
        found.heading = block.heading.or(found.heading);
        let is_a_maze = match (block.heading.or(found.kind), found.kind) {
            (Some(Kind::Maze), _) => true,
            (_, Some(Kind::Sudoku | Kind::Futoshiki)) => false,
            _ => block.counts.shows_maze(),
        };
        if let Some(fenced) = notes::maze::fenced(above, block.lines[0].slice) {
            rest = text.below(fenced);
            let (maze, _) = notes::maze::read(fenced, None)?;
            found.add(Board::Maze(maze), fenced.trim().span())?;
        } else if format == Format::Ice || block.counts.shows_ice() {
            maze::read(block, Legend::Ice, &mut rest, found)?;
        } else if is_a_maze {
            maze::read(block, Legend::Course, &mut rest, found)?;
        } else {
            sudoku::read(&block, above, &mut rest, found)?;
        }
    }
    Ok(())
}
