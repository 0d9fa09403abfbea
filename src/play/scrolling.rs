//! A board that is larger than the window.

use std::ops::RangeInclusive;

use super::TerminalPlayer;
use crate::picture::{Line, Look, View, player_look};
use crate::rules::{Board, Cell, Direction, Maze};

impl TerminalPlayer<'_> {
    /// Moves the view by half its size.
    pub(super) fn scroll(&mut self, direction: Direction) {
        let Some(view) = &self.view else { return };
        let unit = Cell::new(0, 0).step(direction);
        let moved = |range: &RangeInclusive<i16>, sign: i16| {
            let half = (range.end() - range.start() + 1) / 2;
            range.start() + half + sign * half.max(1)
        };
        self.focus = Some(Cell::new(moved(&view.rows, unit.row), moved(&view.cols, unit.col)));
    }
}

/// One line that tells which way the rest of the board lies, and what matters there.
pub(crate) fn pointers(board: &Board, view: &View) -> Line {
    let (rows, cols) = (board.rows() as i16, board.cols() as i16);
    let (top, left) = (*view.rows.start(), *view.cols.start());
    let edges = [(1, left), (rows, left), (top, 1), (top, cols)];
    let more: String =
        edges.iter().filter_map(|&(row, col)| arrow(Cell::new(row, col), view)).collect();
    let pieces: Line = board.maze().map(|maze| pieces(maze, view)).unwrap_or_default();
    Look::BOLD.on(format!("more {more}")) + pieces + Look::FAINT.on("  (Shift+arrows scroll)")
}

/// Each player out of sight, and the nearest such goal, gem and crate.
fn pieces(maze: &Maze, view: &View) -> Line {
    let point = |name: &str, look: Look, cell: Cell| {
        Some(Line::from("  ") + look.on(name) + format!(" {} {cell}", arrow(cell, view)?))
    };
    let nearest = |name: &str, cells: &[Cell]| {
        let distance = |cell: &Cell| {
            (cell.row - view.rows.start()).abs() + (cell.col - view.cols.start()).abs()
        };
        let hidden = cells.iter().copied().filter(|&cell| arrow(cell, view).is_some());
        point(name, Look::PLAIN, hidden.min_by_key(distance)?)
    };
    let players = maze
        .players()
        .map(|player| point(&player.to_string(), player_look(player), maze.position(player)?));
    let loose = [nearest("gem", &maze.gems()), nearest("crate", &maze.crates())];
    [nearest("goal", maze.goals())].into_iter().chain(players).chain(loose).flatten().collect()
}

/// `None` for a cell in view.
fn arrow(cell: Cell, view: &View) -> Option<char> {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    let side = |at: i16, range: &RangeInclusive<i16>| {
        usize::from(at >= *range.start()) + usize::from(at > *range.end())
    };
    Some(ARROWS[side(cell.row, &view.rows)][side(cell.col, &view.cols)])
        .filter(|&arrow| arrow != ' ')
}
