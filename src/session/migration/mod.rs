//! Progress as release 0.2 stored it. That release named a puzzle by a hash of its drawing, so a
//! record can only be found, and converted, when its puzzle is opened.

#[cfg(test)]
mod tests;

use serde::Deserialize;

use super::identity::fnv1a_128;
use super::progress::{BestResult, SavedProgress, replay};
use super::{Par, PlayOptions};
use crate::diagnostic::joined;
use crate::formats;
use crate::game::Game;
use crate::rules::{Board, Cell, Clue, Direction, Shape, Square, Sudoku};

/// An entry of `pz-progress.json`, version 1. Each value and set of marks follows its row and column.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct OldTerminalRecord {
    best: Option<usize>,
    par: Option<usize>,
    values: Vec<(i16, i16, u8)>,
    marks: Vec<(i16, i16, Vec<u8>)>,
}

/// What a browser holds under `pz-progress-1:`. A solved grid's `best` is 0.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct OldPageRecord {
    best: Option<usize>,
    moves: Vec<(u8, usize)>,
    /// For each cell: its value or 0, and a bit for each mark.
    values: Vec<u8>,
    marks: Vec<u32>,
}

impl OldTerminalRecord {
    /// Each name that the puzzle's record may have.
    pub(crate) fn keys(board: &Board) -> Vec<String> {
        let key = |drawing: &String| fnv1a_128(&format!("{}\n{drawing}", board.kind().name()));
        old_drawings(board).iter().map(key).collect()
    }

    pub(crate) fn migrated(&self, board: &Board) -> SavedProgress {
        let mut progress = SavedProgress::default();
        progress.best = self.best.map(|moves| BestResult { helped: false, moves });
        progress.par = self.par;
        let Board::Sudoku(grid) = board else { return progress };
        if self.values.is_empty() && self.marks.is_empty() {
            return progress;
        }
        let is_gone = |cell: &Cell| match grid.square(*cell) {
            Square::Placed(value) => !self.values.contains(&(cell.row, cell.col, value)),
            _ => false,
        };
        progress.actions.extend(grid.shape().cells().filter(is_gone).map(|it| format!("{it}=0")));
        let mut game = Game::new(board.clone(), None);
        progress.actions.iter().for_each(|action| replay(action, 0, &mut game));
        for &(row, col, value) in &self.values {
            let (cell, Board::Sudoku(grid)) = (Cell::new(row, col), game.board()) else { break };
            if board.contains(cell) && grid.value(cell).is_none() {
                // Pages took values that break a rule. Those are kept as marks.
                let sign = if grid.candidates(cell).any(|it| it == value) { '=' } else { '^' };
                let action = format!("{cell}{sign}{value}");
                replay(&action, 0, &mut game);
                progress.actions.push(action);
            }
        }
        let marks = self.marks.iter().filter(|(.., values)| !values.is_empty());
        progress.actions.extend(marks.map(|(row, col, values)| {
            joined(values.iter().map(|value| format!("r{row}c{col}~{value}")), " ")
        }));
        progress
    }
}

impl OldPageRecord {
    /// Each name that the puzzle's record may have: a 64-bit FNV-1a hash.
    pub(crate) fn keys(board: &Board) -> Vec<String> {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let key = |text: &String| format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix));
        old_drawings(board).iter().map(key).collect()
    }

    /// It has no par, so the page supplies that of a maze.
    pub(crate) fn migrated(&self, board: &Board, maze_par: Par) -> SavedProgress {
        let cells = || Cell::all(board.rows(), board.cols());
        let par = Par::without_search(board, &PlayOptions::default()).unwrap_or(maze_par).moves();
        let values = cells().zip(&self.values).filter(|&(_, &value)| value > 0);
        let marked = |bits: u32| (1..32).filter(|value| bits >> value & 1 == 1).collect();
        let record = OldTerminalRecord {
            best: self.best.map(|best| if best == 0 { par.unwrap_or(0) } else { best }),
            par,
            values: values.map(|(cell, &value)| (cell.row, cell.col, value)).collect(),
            marks: cells()
                .zip(&self.marks)
                .map(|(at, &bits)| (at.row, at.col, marked(bits)))
                .collect(),
        };
        let mut progress = record.migrated(board);
        progress.actions.extend(self.moves.iter().filter_map(|&(player, direction)| {
            Some(format!("{player}{}", Direction::ALL.get(direction)?.letter()))
        }));
        progress
    }
}

/// The board's drawing, and each other drawing that 0.2 may have made from the same f-puzzles link.
fn old_drawings(board: &Board) -> Vec<String> {
    let Some(grid) = board.sudoku() else { return vec![formats::drawing(board)] };
    let plain = with_clues(grid, grid.clues().iter().flat_map(|clue| without_loops(clue, grid)));
    let mut grids = Vec::from_iter(with_groups_of_usual_boxes(&plain));
    grids.insert(0, plain);
    // 0.2 took a grid that was filled with the setter's answer for a finished game.
    if let Some(solution) = grid.stored_solution() {
        for mut filled in grids.clone() {
            for (cell, &value) in grid.shape().cells().zip(solution) {
                if grid.value(cell).is_none() {
                    filled.set_square(cell, Square::Placed(value));
                }
            }
            grids.push(filled);
        }
    }
    grids.into_iter().map(|grid| formats::drawing(&Board::Sudoku(grid))).collect()
}

fn with_clues(grid: &Sudoku, clues: impl Iterator<Item = Clue>) -> Sudoku {
    let mut changed = grid.clone();
    grid.clues().iter().rev().for_each(|clue| changed.remove_clue(clue));
    clues.for_each(|clue| changed.add_clue(clue));
    changed
}

/// In 0.2 no clue had a cell twice. A renban skipped such a cell, and a whisper or a thermometer
/// was cut before it.
fn without_loops(clue: &Clue, grid: &Sudoku) -> Vec<Clue> {
    let (kind, cells) = (clue.kind(), clue.cells());
    if !matches!(kind.name, "renban" | "whisper" | "thermo") {
        return vec![clue.clone()];
    }
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for (at, &cell) in cells.iter().enumerate() {
        if !run.contains(&cell) {
            run.push(cell);
        } else if kind.name != "renban" {
            runs.push(std::mem::replace(&mut run, vec![cells[at - 1], cell]));
        }
    }
    runs.push(run);
    runs.into_iter().flat_map(|run| Clue::new(kind, clue.numbers(), run, grid.shape())).collect()
}

/// 0.2 took a jigsaw's disjoint groups from the usual boxes, and so had none at a prime size.
/// `None` if the grid has no disjoint groups of its own regions, which are its first clues.
fn with_groups_of_usual_boxes(grid: &Sudoku) -> Option<Sudoku> {
    let (size, clues) = (grid.size(), grid.clues());
    let (pieces, boxed) = (clues.get(..size)?, Shape::sudoku(size)?);
    let is_group = |(at, group): (usize, &Clue)| {
        let own = pieces.iter().filter_map(|piece| piece.cells().get(at));
        group.kind().name == "region" && own.eq(group.cells())
    };
    let start = clues.windows(size).position(|groups| groups.iter().enumerate().all(is_group))?;
    let boxes: Vec<Vec<Cell>> =
        boxed.units().skip(2 * size).map(|it| it.cells().collect()).collect();
    let usual = (0..boxes.len()).flat_map(|at| {
        Clue::new(clues[start].kind(), &[], boxes.iter().map(|it| it[at]).collect(), grid.shape())
    });
    let (before, after) = (clues[..start].iter().cloned(), clues[start + size..].iter().cloned());
    Some(with_clues(grid, before.chain(usual).chain(after)))
}
