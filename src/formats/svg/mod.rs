//! Pictures fit to print, in black, white and grey. Every length is a whole number.

mod area;
mod arrow;
mod maze;
mod sudoku;
mod trail;

use crate::rules::{Board, Cell, Slid};

/// The side of a cell, in the picture's own units.
const CELL: i32 = 60;
const MARGIN: i32 = 10;
/// The pixels across a sheet of A4 or letter paper, inside its margins.
const PAGE: i32 = 680;
/// A board too large for a page is not shrunk further than this many times.
const MOST_SHRINKING: i32 = 8;
const BOLD: &str = r#" font-weight="bold""#;

/// A picture of a board. A maze gets the slides of `trail`, played from it, as numbered arrows.
pub fn svg(board: &Board, trail: &[Slid]) -> String {
    let picture = match board {
        Board::Maze(board) => maze::picture(board, trail),
        Board::Sudoku(board) => sudoku::picture(board),
    };
    let (width, height) = (picture.width + 2 * MARGIN, picture.height + 2 * MARGIN);
    let (title, body) =
        (format!("{}×{} {}", board.rows(), board.cols(), board.kind().name()), picture.body);
    let longer = width.max(height);
    let shown = i64::from(longer.min(PAGE).max(longer / MOST_SHRINKING));
    let [shown_width, shown_height] =
        [width, height].map(|side| i64::from(side) * shown / i64::from(longer));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}"
 viewBox="-{MARGIN} -{MARGIN} {width} {height}"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<title>{title}</title>
<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

struct Picture {
    width: i32,
    height: i32,
    body: String,
}

fn centre(cell: Cell) -> (i32, i32) {
    (i32::from(cell.col) * CELL - CELL / 2, i32::from(cell.row) * CELL - CELL / 2)
}

/// Text centred on a point. Not every program honours `dominant-baseline`, so it is lowered here.
fn label((x, y): (i32, i32), size: i32, style: &str, text: impl std::fmt::Display) -> String {
    format!(
        "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\"{style}>{text}</text>\n",
        y + size * 36 / 100
    )
}

/// The lines that part a board into blocks of `tall` by `wide` cells, with its outline.
fn lines(
    (rows, cols): (usize, usize),
    (tall, wide): (usize, usize),
    colour: &str,
    weight: i32,
) -> String {
    let length = |cells: usize| cells as i32 * CELL;
    let level = (0..=rows).step_by(tall).map(|row| format!("M0 {}h{}", length(row), length(cols)));
    let upright =
        (0..=cols).step_by(wide).map(|col| format!("M{} 0v{}", length(col), length(rows)));
    let path: String = level.chain(upright).collect();
    format!(
        "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{weight}\" stroke-linecap=\"square\"/>\n"
    )
}
