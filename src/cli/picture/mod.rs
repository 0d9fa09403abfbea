//! Boards for a terminal. Colour only repeats what the characters say, and keeps to the terminal's
//! own palette, so that a board reads on any background and with no colour at all.

mod maze;
mod sudoku;

use std::ops::RangeInclusive;

use anstyle::Style;

use super::terminal::{self, Terminal};
use crate::game::Step;
use crate::rules::{Board, Cell, Edit, Played};

pub use maze::player_style;

const FAINT: Style = Style::new().dimmed();

pub struct Scene<'a> {
    pub board: &'a Board,
    pub last_step: Option<&'a Step>,
    /// Where the keys of `play` point.
    pub cursor: Option<Cell>,
}

/// The part of a board that is shown.
struct View {
    rows: RangeInclusive<i16>,
    cols: RangeInclusive<i16>,
    /// The width of the row numbers.
    margin: usize,
    terminal: Terminal,
}

/// How many characters and lines a cell takes, and how many the rest of the picture does.
#[derive(Clone, Copy)]
struct Scale {
    cell: (usize, usize),
    frame: (usize, usize),
}

impl Scene<'_> {
    /// As much as fits the window with `spare_lines` left over, around the last move.
    pub fn in_window(&self, terminal: Terminal, spare_lines: usize) -> String {
        let (width, height) = terminal::window();
        self.draw(terminal, width, height.saturating_sub(spare_lines)).0
    }

    /// The whole board, if it is no wider than the window.
    pub fn whole(&self, terminal: Terminal) -> Option<String> {
        let (text, is_whole) = self.draw(terminal, terminal::window().0, usize::MAX);
        is_whole.then_some(text)
    }

    fn draw(&self, terminal: Terminal, width: usize, height: usize) -> (String, bool) {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let margin = rows.to_string().len() + 1;
        let width = width.saturating_sub(margin + 1);
        let scale = match self.board {
            Board::Maze(maze) => maze::scale(maze, width),
            Board::Sudoku(sudoku) => sudoku::scale(sudoku),
        };
        let fit_cols = width.saturating_sub(scale.frame.0) / scale.cell.0;
        let fit_rows = |note: usize| height.saturating_sub(scale.frame.1 + note) / scale.cell.1;
        let is_whole = cols <= fit_cols && rows <= fit_rows(0);
        let focus = self.focus();
        let view = View {
            rows: around(focus.row, fit_rows(usize::from(!is_whole)), rows),
            cols: around(focus.col, fit_cols, cols),
            margin,
            terminal,
        };
        let mut lines = match self.board {
            Board::Maze(maze) => maze::lines(maze, self, &view, scale),
            Board::Sudoku(sudoku) => sudoku::lines(sudoku, self, &view),
        };
        if !is_whole {
            let (top, bottom, left, right) =
                (view.rows.start(), view.rows.end(), view.cols.start(), view.cols.end());
            lines.push(terminal.paint(FAINT, format!("rows {top}-{bottom} of {rows}, columns {left}-{right} of {cols}; `show as grid` prints all")));
        }
        let text: String = lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect();
        (if terminal.style.is_ascii { text.chars().map(ascii).collect() } else { text }, is_whole)
    }

    /// The cell that the last step was about.
    fn marked(&self) -> Option<Cell> {
        match (self.last_step?, self.board) {
            (Step::Move(Played::Slid(slid)), _) => Some(slid.to),
            (Step::Move(Played::Placed(placed)), Board::Sudoku(sudoku)) => {
                placed.placement.address.cell_in(sudoku.shape())
            }
            (Step::Edit(edited), _) => match edited.edit {
                Edit::Tile(cell, _) | Edit::Given(cell, _) | Edit::Sign(cell, ..) => Some(cell),
            },
            _ => None,
        }
    }

    fn focus(&self) -> Cell {
        let player =
            || if let Board::Maze(maze) = self.board { maze.position(maze.turn()) } else { None };
        self.cursor.or_else(|| self.marked()).or_else(player).unwrap_or(Cell::new(1, 1))
    }
}

impl View {
    fn row_number(&self, row: i16) -> String {
        self.terminal.paint(FAINT, format!("{row:>width$} ", width = self.margin - 1))
    }

    /// The columns' numbers, all or every fifth. `end` tells how far along the line each one ends.
    fn column_numbers(&self, width: usize, end: impl Fn(i16) -> usize) -> String {
        let all_fit = self.cols.end().to_string().len() < width;
        let mut line = String::new();
        for col in self.cols.clone().filter(|&col| all_fit || col % 5 == 0 || col == 1) {
            let room = (self.margin + end(col)).saturating_sub(line.len());
            line += &format!("{col:>room$}");
        }
        self.terminal.paint(FAINT, line)
    }

    /// How many of the shown columns lie left of this one.
    fn columns_before(&self, col: i16) -> usize {
        (col - self.cols.start()) as usize
    }
}

/// Up to `count` of the numbers from 1 to `total`, with `centre` as near their middle as can be.
fn around(centre: i16, count: usize, total: usize) -> RangeInclusive<i16> {
    let count = count.clamp(1, total) as i16;
    let first = (centre - count / 2).clamp(1, total as i16 - count + 1);
    first..=first + count - 1
}

fn ascii(c: char) -> char {
    match c {
        '█' => '#',
        '·' => '.',
        '│' => '|',
        '─' => '-',
        '↑' | '∧' => '^',
        '↓' | '∨' => 'v',
        '←' => '<',
        '→' => '>',
        _ if c.is_ascii() => c,
        _ => '+',
    }
}
