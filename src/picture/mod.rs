//! Boards for people to read, as lines of markup. Colour only repeats what the characters say, and
//! keeps to the reader's own palette, so that a board reads on any background and with no colour.

mod clues;
mod legend;
mod markup;
mod maze;
mod overlay;
mod sudoku;
mod view;

pub(crate) use clues::undrawn_clues;
pub(crate) use markup::{Colour, Line, Look, Weight, flowed};
pub(crate) use maze::player_look;
pub(crate) use overlay::SceneOverlay;
pub(crate) use view::View;
use view::{Scale, around};

use crate::game::Step;
use crate::rules::{Board, Cell, Edit, Played};

pub(crate) struct Scene<'a> {
    pub board: &'a Board,
    pub last_step: Option<&'a Step>,
    pub overlay: SceneOverlay,
}

pub(crate) struct Picture {
    pub lines: Vec<Line>,
    /// The part that is shown, unless all is. A line has been left free to tell of it.
    pub part: Option<View>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(board: &'a Board, last_step: Option<&'a Step>) -> Self {
        Self { board, last_step, overlay: SceneOverlay::default() }
    }

    /// As much as fits so many characters and lines, around the last move.
    pub(crate) fn draw(&self, width: usize, height: usize) -> Picture {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let margin = rows.to_string().len() + 1;
        let width = width.saturating_sub(margin + 1);
        let scale = match self.board {
            Board::Maze(maze) => maze::scale(maze, width),
            Board::Sudoku(sudoku) => sudoku::scale(sudoku, self, width),
        };
        let fit_cols = width.saturating_sub(scale.frame.0) / scale.cell.0;
        let fit_rows = |note: usize| height.saturating_sub(scale.frame.1 + note) / scale.cell.1;
        let is_whole = cols <= fit_cols && rows <= fit_rows(0);
        let focus = self.focus();
        let view = View {
            rows: around(focus.row, fit_rows(usize::from(!is_whole)), rows),
            cols: around(focus.col, fit_cols, cols),
            margin,
        };
        let lines = match self.board {
            Board::Maze(maze) => maze::lines(maze, self, &view, scale),
            Board::Sudoku(sudoku) => sudoku::lines(sudoku, self, &view, scale),
        };
        Picture { lines, part: (!is_whole).then_some(view) }
    }

    /// What the picture of a board with notes leaves untold, in so many characters and lines.
    pub(crate) fn legend(&self, width: usize, height: usize) -> Vec<Line> {
        match self.board {
            Board::Maze(maze) => maze::legend(maze, width, height),
            Board::Sudoku(sudoku) => clues::legend(sudoku, width, height),
        }
    }

    /// The cursor, or else the cell that the last step was about.
    fn marked(&self) -> Option<Cell> {
        self.overlay.cursor.or_else(|| self.latest())
    }

    fn latest(&self) -> Option<Cell> {
        match (self.last_step?, self.board) {
            (Step::Move(Played::Slid(slid)), Board::Maze(maze)) => maze.position(slid.slide.player),
            (Step::Move(Played::Placed(placed)), Board::Sudoku(sudoku)) => {
                placed.placement.address.cell_in(sudoku.shape())
            }
            (Step::Edit(edited), _) => match edited.edit {
                Edit::Maze(ref edit) => edit.cell(),
                Edit::Given(cell, _) | Edit::Erase(cell) | Edit::Sign(cell, ..) => Some(cell),
                Edit::AddClue(_) | Edit::RemoveClue(_) => None,
            },
            _ => None,
        }
    }

    fn focus(&self) -> Cell {
        let player =
            || if let Board::Maze(maze) = self.board { maze.position(maze.turn()) } else { None };
        self.overlay.focus.or_else(|| self.marked()).or_else(player).unwrap_or(Cell::new(1, 1))
    }
}

/// What the tiles or the clues on a board mean, an entry for each.
pub(crate) fn key(board: &Board) -> Vec<Line> {
    match board {
        Board::Maze(maze) => maze::key(maze),
        Board::Sudoku(sudoku) => clues::key(sudoku),
    }
}

/// What stands for a character of a picture where only ASCII can be shown.
pub(crate) fn ascii(c: char) -> char {
    match c {
        '█' | '▒' => '#',
        '×' => 'x',
        '·' => '.',
        '│' => '|',
        '─' => '-',
        '┃' => '#',
        '━' => '=',
        '┊' => ':',
        '┈' => '.',
        '○' => 'o',
        '●' => '*',
        '↑' | '∧' => '^',
        '↓' | '∨' => 'v',
        '←' => '<',
        '→' => '>',
        '…' => '.',
        _ if c.is_ascii() => c,
        _ => '+',
    }
}
