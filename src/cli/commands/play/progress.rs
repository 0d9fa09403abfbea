//! The file of what has been solved. Each change reads it afresh under a lock, so that games that
//! are open together keep each other's results.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::state;
use crate::formats;
use crate::game::Game;
use crate::play::Session;
use crate::play::menu::Standing;
use crate::rules::{Address, Board, Cell, Edit, Move, Placement, Square};
use crate::runtime::Files;
use crate::tools::Disk;

const VERSION: u64 = 1;

pub(crate) struct ProgressFile {
    /// Or why there is no file to keep it in. It then lasts until pz ends.
    path: Result<PathBuf, String>,
    puzzles: BTreeMap<String, Record>,
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u64,
    puzzles: T,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// The fewest moves that it was won in.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<usize>,
    /// An unfinished grid's placed values and its marks, each after its row and column.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<(i16, i16, u8)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(i16, i16, BTreeSet<u8>)>,
}

/// Names a puzzle by its drawing and rules, with the 128-bit FNV-1a hash: that never changes.
pub(crate) fn key(board: &Board) -> String {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let text = format!("{}\n{}", board.kind().name(), formats::drawing(board));
    let hash = text.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    format!("{hash:032x}")
}

impl Record {
    pub(crate) fn of(game: &Game, session: &Session<'_>) -> Self {
        let won = Self { best: Some(session.moves(game)), par: session.par(), ..Self::default() };
        match game.board() {
            Board::Maze(maze) => maze.winner().map_or_else(Self::default, |_| won),
            Board::Sudoku(sudoku) if sudoku.is_over() => won,
            Board::Sudoku(sudoku) => {
                let placed = |cell: Cell| match sudoku.square(cell) {
                    Square::Placed(value) => Some((cell.row, cell.col, value)),
                    _ => None,
                };
                Self {
                    values: sudoku.shape().cells().filter_map(placed).collect(),
                    marks: game
                        .marks
                        .iter()
                        .map(|(cell, marks)| (cell.row, cell.col, marks.clone()))
                        .collect(),
                    ..Self::default()
                }
            }
        }
    }

    pub(crate) const fn is_win(&self) -> bool {
        self.best.is_some()
    }

    fn update(&mut self, later: &Self) {
        let (best, par) = (self.best.into_iter().chain(later.best).min(), later.par.or(self.par));
        *self = Self { best, par, ..later.clone() };
    }

    fn is_begun(&self) -> bool {
        !self.values.is_empty() || !self.marks.is_empty()
    }
}

impl ProgressFile {
    pub(crate) fn open() -> Self {
        let mut progress = Self {
            path: state::progress_path().map_err(|reason| not_kept(&reason)),
            puzzles: BTreeMap::new(),
        };
        progress.catch_up();
        progress
    }

    pub(crate) fn trouble(&self) -> Option<&str> {
        self.path.as_ref().err().map(String::as_str)
    }

    pub(crate) fn standing(&self, key: &str) -> Standing {
        match self.puzzles.get(key) {
            Some(&Record { best: Some(moves), par, .. }) => Standing::Solved { moves, par },
            Some(record) if record.is_begun() => Standing::Begun,
            _ => Standing::Untouched,
        }
    }

    /// Fills a grid in as it was left. What does not fit the grid is passed over.
    pub(crate) fn resume(&self, key: &str, game: &mut Game) {
        let record = self.puzzles.get(key).filter(|record| record.is_begun());
        let (Some(record), Board::Sudoku(sudoku)) = (record, game.board().clone()) else { return };
        for cell in
            sudoku.shape().cells().filter(|&cell| matches!(sudoku.square(cell), Square::Placed(_)))
        {
            game.edit(Edit::Erase(cell)).ok();
        }
        for &(row, col, value) in &record.values {
            game.play(Move::Place(Placement {
                address: Address::Cell(Cell::new(row, col)),
                value: value.into(),
            }));
        }
        let marks =
            record.marks.iter().map(|(row, col, marks)| (Cell::new(*row, *col), marks.clone()));
        let fits = |(cell, marks): &(Cell, BTreeSet<u8>)| {
            sudoku.shape().contains(*cell) && marks.iter().all(|&mark| sudoku.is_value(mark))
        };
        game.marks = marks.filter(fits).collect();
    }

    /// Takes in what other games have kept.
    pub(crate) fn catch_up(&mut self) {
        self.with_file(|puzzles, path| read(path).map(|kept| *puzzles = kept));
    }

    pub(crate) fn keep(&mut self, key: &str, record: &Record) {
        self.puzzles.entry(key.into()).or_default().update(record);
        self.with_file(|puzzles, path| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let lock = File::create(path.with_extension("lock"))?;
            lock.lock()?;
            *puzzles = read(path)?;
            puzzles.entry(key.into()).or_default().update(record);
            let text = serde_json::to_string(&Document { version: VERSION, puzzles })?;
            Disk::default().write(path, (text + "\n").as_bytes())
        });
    }

    /// A file that gives trouble is left alone from then on.
    fn with_file(
        &mut self,
        work: impl FnOnce(&mut BTreeMap<String, Record>, &Path) -> io::Result<()>,
    ) {
        if let Ok(path) = &self.path
            && let Err(cause) = work(&mut self.puzzles, path)
        {
            self.path = Err(not_kept(&format!("{}: {cause}", path.display())));
        }
    }
}

fn read(path: &Path) -> io::Result<BTreeMap<String, Record>> {
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        bytes => bytes?,
    };
    let document: serde_json::Value = serde_json::from_slice(&bytes)?;
    if document["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err(io::Error::other("a later release of pz wrote it"));
    }
    Ok(serde_json::from_value::<Document<_>>(document)?.puzzles)
}

fn not_kept(reason: &str) -> String {
    format!("Warning: progress will not be kept: {reason}")
}
