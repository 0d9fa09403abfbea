//! Boards drawn as rows: plain, spaced out, from a spreadsheet, with signs, or as an ice map.

mod aligned;
mod block;
mod draw;
mod maze;
mod sheet;
mod signs;
mod sudoku;

pub(crate) use draw::{drawing, maze_heading, write};

use super::Format;
use super::build::Legend;
use super::collector::Collector;
use super::notes;
use super::text::Slice;
use crate::diagnostic::Result;
use crate::rules::{Board, Kind};
use block::GridBlock;

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let mut rest = text;
    while found.wants_more() {
        let above = rest;
        let Some(block) = GridBlock::take(&mut rest, found)? else { break };
        found.heading = block.heading.or(found.heading);
        // Unlike `as sudoku`, a line `sudoku` may be a maze's title.
        let kind =
            block.heading.filter(|&it| it == Kind::Maze || found.kind.is_some()).or(found.kind);
        let legend = if found.format == Format::Ice {
            Some(Legend::Ice)
        } else {
            Legend::of(&block.counts, kind)
        };
        let title = block.above.unwrap_or(block.lines[0]).slice;
        let read = match (notes::maze::fenced(above, block.lines[0].slice), legend) {
            (Some(fenced), _) => {
                rest = text.below(fenced);
                found.add(Board::Maze(notes::maze::read(fenced, None)?.0), fenced.trim().span())
            }
            (None, Some(legend)) => maze::read(block, legend, &mut rest, found),
            (None, None) => sudoku::read(&block, above, &mut rest, found),
        };
        // An error is reported at the first line that does not fit, which may be further up.
        read.or_else(|error| found.pass_over(title.span()).and(Err(error)))?;
    }
    Ok(())
}
