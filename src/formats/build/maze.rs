//! A maze's rows as they are written, and the symbols that they have without any note.

use std::array;
use std::sync::LazyLock;

use super::quoted;
use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::formats::notes::maze::Facts;
use crate::formats::text::{
    CharCounts, Class, Dialect, Slice, is_padding, visible_chars, whole_number,
};
use crate::rules::{Cell, Direction, Kind, Maze, MazeError, Player, Symbols, Tile};

/// The symbols that need no note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legend {
    Course,
    Ice,
}

impl Legend {
    /// The legend of some rows, or `None` if they are a sudoku's. `kind` is the game, if it was named.
    pub(crate) fn of(counts: &CharCounts, kind: Option<Kind>) -> Option<Self> {
        let is_a_maze = kind.map_or(counts.shows_maze(), |kind| kind == Kind::Maze);
        counts.shows_ice().then_some(Self::Ice).or(is_a_maze.then_some(Self::Course))
    }

    /// An empty cell is floor, and a spreadsheet may save the player 1 as `1.0`.
    pub(crate) fn tile(self, cell: &str) -> Option<Tile> {
        let symbol = cell.chars().next().unwrap_or('.');
        let is_one_symbol =
            cell.len() <= symbol.len_utf8() || whole_number(cell).is_some_and(|it| it < 10);
        match (self, Class::of(symbol)) {
            _ if !is_one_symbol => None,
            (_, Class::Dot) | (Self::Course, Class::Dash) => Some(Tile::Floor),
            (_, Class::Hash) | (Self::Course, Class::Cross) => Some(Tile::Barrier),
            (Self::Ice, Class::Zero) => Some(Tile::Barrier),
            (Self::Course, Class::Goal) | (Self::Ice, Class::Finish) => Some(Tile::Goal),
            (Self::Course, Class::Digit) => Tile::from_symbol(symbol),
            (Self::Ice, Class::Start) => Some(Tile::Player(Player::FIRST)),
            _ => None,
        }
    }

    /// The tile of each byte that is a symbol by itself. Matching would branch on every cell.
    fn table(self) -> &'static [Option<Tile>; 256] {
        static TABLES: LazyLock<[[Option<Tile>; 256]; 2]> = LazyLock::new(|| {
            [Legend::Course, Legend::Ice]
                .map(|it| array::from_fn(|byte| it.tile(str::from_utf8(&[byte as u8]).ok()?)))
        });
        &TABLES[self as usize]
    }

    pub(crate) fn unknown(self, cell: Slice<'_>) -> Diagnostic {
        let symbols = match self {
            Self::Course => {
                "`x` is a barrier, `-` is empty, `g` is the goal, `1` to `9` are players"
            }
            Self::Ice => "in an ice map `0` is a rock, `.` is ice, `S` the start, `F` the finish",
        };
        let others = "another symbol needs a note under `where`, such as `s is stop`";
        Diagnostic::at(Code::BadSymbol, cell, format!("{} has no meaning in a maze", quoted(cell)))
            .help(format!("{symbols}; {others}"))
    }
}

/// A maze's rows, with any thin walls between their cells.
pub(crate) struct Drawing<'a> {
    pub rows: &'a [Slice<'a>],
    pub dialect: Dialect,
    pub legend: Legend,
    pub walls: Vec<(Cell, Direction)>,
    pub place: Span,
}

impl<'a> Drawing<'a> {
    pub(crate) const fn new(rows: &'a [Slice<'a>], dialect: Dialect, place: Span) -> Self {
        Self { rows, dialect, legend: Legend::Course, walls: Vec::new(), place }
    }

    /// The maze that it draws with no notes.
    pub(crate) fn maze(&self) -> Result<Maze> {
        Facts::default().maze(self, false)
    }

    /// Puts the tiles of a row in `tiles`. `symbols` are those that notes define.
    pub(crate) fn read_row(
        &self,
        row: Slice<'a>,
        symbols: &Symbols,
        tiles: &mut Vec<Tile>,
    ) -> Result {
        let table = self.legend.table();
        tiles.clear();
        if self.dialect == Dialect::Characters && row.text.len() <= Maze::MAX_SIDE {
            tiles.extend(row.text.bytes().map_while(|byte| table[usize::from(byte)]));
            if tiles.len() == row.text.len() {
                return Ok(());
            }
            tiles.clear();
        }
        for cell in self.cells(row, symbols) {
            let noted = visible_chars(cell).next().filter(|_| visible_chars(cell).count() == 1);
            let tile = noted.and_then(|(symbol, _)| symbols.tile(symbol));
            let tile = tile.or_else(|| self.legend.tile(cell.text));
            tiles.push(tile.ok_or_else(|| self.legend.unknown(cell))?);
            if tiles.len() > Maze::MAX_SIDE {
                return Err(too_many_rows(cell));
            }
        }
        Ok(())
    }

    pub(crate) fn locate(&self, cell: Cell, symbols: &Symbols) -> Span {
        let mut cells = self.cells(self.rows[cell.row as usize - 1], symbols);
        cells.nth(cell.col as usize - 1).map_or(self.place, Slice::span)
    }

    /// A note may give a meaning to a curly quote or a long dash, so under notes none is repaired.
    fn cells(&self, row: Slice<'a>, symbols: &'a Symbols) -> impl Iterator<Item = Slice<'a>> {
        let is_a_cell = |&(c, _): &(char, _)| !is_padding(c) || symbols.tile(c).is_some();
        match self.dialect == Dialect::Characters && !symbols.entries().is_empty() {
            true => Box::new(visible_chars(row).filter(is_a_cell).map(|(_, cell)| cell)),
            false => self.dialect.cells(row),
        }
    }
}

/// The rows of a maze, a symbol for each cell.
pub(crate) fn maze_rows(maze: &Maze) -> impl Iterator<Item = String> {
    let on_top: Vec<Cell> = maze.pieces().iter().map(|(_, cell, _)| cell).collect();
    (0..maze.rows()).map(move |row| {
        let mut symbols: Vec<char> = maze.terrain().row_as(row, |it| maze.symbol(it)).collect();
        for &cell in on_top.iter().filter(|cell| cell.row as usize == row + 1) {
            symbols[cell.col as usize - 1] = maze.symbol(maze.tile(cell));
        }
        symbols.into_iter().collect()
    })
}

/// Words the error of the maze at `place`, whose cells `locate` finds.
pub(crate) fn no_maze(
    error: MazeError,
    place: Span,
    legend: Legend,
    locate: impl Fn(Cell) -> Span,
) -> Diagnostic {
    match error {
        MazeError::TooLarge => too_many_rows(place),
        MazeError::NoPlayer => {
            let player = if legend == Legend::Ice { 'S' } else { '1' };
            Diagnostic::at(Code::NoPlayer, place, "this maze has no player")
                .help(format!("put `{player}` where the player starts"))
        }
        MazeError::Twice { tile, first, second } => {
            let (message, help) = match tile {
                Tile::Player(player) => (format!("{player} is in this maze twice"), "renumber it"),
                _ => {
                    ("this maze has two goals".into(), "add a note such as `win any` under `where`")
                }
            };
            Diagnostic::new(Code::DuplicatePiece, message)
                .label(locate(second), format!("the second is at {second}"))
                .label(locate(first), format!("the first is at {first}"))
                .help(format!("remove one, or {help}; between two mazes, put an empty line"))
        }
        MazeError::Limit(limit, cell) => Diagnostic::new(Code::Limit, limit.in_words())
            .label(locate(cell), format!("this one, at {cell}, is one too many")),
        MazeError::OddPortal(cell) => no_pair(locate(cell), format!("{cell} has no twin")),
        MazeError::AbsentPlayer(player) => {
            let message = format!("{player} must win, but is not in the maze");
            Diagnostic::at(Code::AbsentPlayer, place, message)
        }
    }
}

pub(crate) fn no_pair(place: Span, label: String) -> Diagnostic {
    Diagnostic::new(Code::BadNote, "this portal is not a pair")
        .label(place, label)
        .help("a portal's symbol is on the board exactly twice; give each pair its own")
}

pub(crate) fn too_many_rows(place: impl Into<Span>) -> Diagnostic {
    let message = format!("a board may have at most {0} rows and {0} columns", Maze::MAX_SIDE);
    Diagnostic::new(Code::Limit, message).label(place, "it is larger than that by here")
}
