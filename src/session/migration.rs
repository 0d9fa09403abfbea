//! Progress as release 0.2 stored it. That release named a puzzle by a hash of its drawing, so a
//! record can only be found, and converted, when its puzzle is opened.

use serde::Deserialize;

use super::identity::fnv1a_128;
use super::progress::{BestResult, SavedProgress, replay};
use super::{Par, PlayOptions};
use crate::diagnostic::joined;
use crate::formats;
use crate::game::Game;
use crate::rules::{Board, Cell, Direction, Square};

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
    pub(crate) fn key(board: &Board) -> String {
        fnv1a_128(&format!("{}\n{}", board.kind().name(), formats::drawing(board)))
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
    /// The 64-bit FNV-1a hash.
    pub(crate) fn key(board: &Board) -> String {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("{:016x}", formats::drawing(board).bytes().fold(0xcbf2_9ce4_8422_2325, mix))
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
