//! Pictures fit to print: in black, white and grey, unless colour is asked for. Every length is a
//! whole number, and no element has an `id`, so that several pictures can share a page.

mod area;
mod arrow;
mod canvas;
mod clue_marks;
mod clues;
mod maze;
mod outline;
mod palette;
mod route;
mod shapes;
mod sprite;
mod sudoku;

pub(crate) use clue_marks::Marks;
pub(crate) use shapes::{CELL, escaped};
pub(crate) use sprite::sprite;

use crate::rules::{Board, Maze, Slide, Sudoku};
use canvas::Canvas;
use palette::Palette;

/// What a picture has besides its board.
#[derive(Clone, Debug, Default)]
pub(crate) struct SvgOptions {
    pub title: Option<String>,
    /// The rows' and the columns' numbers.
    pub labels: bool,
    pub colour: bool,
    /// Leaves out the story, the rules and the key that a board with notes has below it.
    pub omits_key: bool,
}

/// A picture of a board. A maze gets the `slides`, played from it, as numbered arrows.
pub(crate) fn svg(board: &Board, slides: &[Slide], options: &SvgOptions) -> String {
    let palette = Palette::new(options.colour);
    let (picture, notes) = match board {
        Board::Maze(board) => maze::picture(board, slides, palette),
        Board::Sudoku(board) => (sudoku::picture(board, options.colour), String::new()),
    };
    let mut picture = labelled(picture, (board.rows(), board.cols()), options);
    picture.add_text(None, &notes);
    if !options.omits_key {
        let story = board.caption().story().unwrap_or_default();
        story.lines().for_each(|paragraph| picture.add_text(None, paragraph));
        match board {
            Board::Maze(board) => maze::add_key(&mut picture, board, palette),
            Board::Sudoku(board) => sudoku::add_key(&mut picture, board),
        }
    }
    let name = format!("{}×{} {}", board.rows(), board.cols(), board.kind().name());
    options.title.iter().for_each(|title| picture.add_title(title));
    picture.document(options.title.as_ref().unwrap_or(&name))
}

/// A picture of what play never changes in a maze, for a page to lay the [`sprite`]s on.
pub(crate) fn terrain_svg(maze: &Maze, options: &SvgOptions) -> String {
    let size @ (rows, cols) = (maze.rows(), maze.cols());
    let picture = Canvas::of_board(rows, cols, maze::terrain(maze, Palette::new(options.colour)));
    labelled(picture, size, options).document(&format!("{rows}×{cols} maze"))
}

/// Where a grid's picture has its totals, dots and labels, so that pencil marks can avoid them.
pub(crate) fn clue_marks(grid: &Sudoku) -> Marks {
    clues::Layers::of(grid).marks
}

fn labelled(mut picture: Canvas, (rows, cols): (usize, usize), options: &SvgOptions) -> Canvas {
    if options.labels {
        picture.add_labels(rows, cols);
    }
    picture
}
