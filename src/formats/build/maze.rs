use std::array;
use std::sync::LazyLock;

use super::{common_width, quoted};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::text::{Class, Dialect, Slice};
use crate::rules::{Cell, Maze, MazeError, Player, Tile};

/// The symbols that a maze is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legend {
    Course,
    Ice,
}

impl Legend {
    pub(crate) fn tile(self, cell: &str) -> Option<Tile> {
        match *cell.as_bytes() {
            [byte] => self.table()[usize::from(byte)],
            _ => self.interpret(cell),
        }
    }

    /// The tile of each byte that is a symbol by itself. Matching would branch on every cell.
    fn table(self) -> &'static [Option<Tile>; 256] {
        static TABLES: LazyLock<[[Option<Tile>; 256]; 2]> = LazyLock::new(|| {
            [Legend::Course, Legend::Ice].map(|legend| {
                array::from_fn(|byte| legend.interpret(str::from_utf8(&[byte as u8]).ok()?))
            })
        });
        &TABLES[self as usize]
    }

    fn interpret(self, cell: &str) -> Option<Tile> {
        // A spreadsheet may save the player 1 as `1.0`.
        let is_digit = |number: &&str| number.parse::<u8>().is_ok();
        let mut symbols = cell.strip_suffix(".0").filter(is_digit).unwrap_or(cell).chars();
        let symbol = symbols.next().unwrap_or('.');
        match (self, Class::of(symbol)) {
            _ if symbols.next().is_some() => None,
            (_, Class::Dot) | (Self::Course, Class::Dash) => Some(Tile::Floor),
            (_, Class::Hash) | (Self::Course, Class::Cross) | (Self::Ice, Class::Zero) => {
                Some(Tile::Barrier)
            }
            (Self::Course, Class::Goal) | (Self::Ice, Class::Finish) => Some(Tile::Goal),
            (Self::Course, Class::Digit) => Tile::from_symbol(symbol),
            (Self::Ice, Class::Start) => Some(Tile::Player(Player::FIRST)),
            _ => None,
        }
    }

    pub(crate) fn unknown(self, cell: Slice<'_>) -> Diagnostic {
        Diagnostic::new(Code::BadSymbol, format!("{} has no meaning in a maze", quoted(cell)))
            .label(cell, "not a cell")
            .help(match self {
                Self::Course => {
                    "`x` is a barrier, `-` is empty, `g` is the goal, `1` to `9` are players"
                }
                Self::Ice => {
                    "in an ice map `0` is a rock, `.` is ice, `S` the start, `F` the finish"
                }
            })
    }
}

/// The maze that these rows draw. `place` is where they stand.
pub(crate) fn maze(
    rows: &[Slice<'_>],
    place: Span,
    dialect: &Dialect,
    legend: Legend,
) -> Result<Maze, Diagnostic> {
    if let Some(&row) = rows.get(Maze::MAX_SIDE) {
        return Err(too_many_rows(row));
    }
    let mut symbols = Vec::new();
    let mut widths = Vec::with_capacity(rows.len());
    for &row in rows {
        let start = symbols.len();
        append_row(&mut symbols, row, dialect, legend)?;
        widths.push((row.trim().span(), symbols.len() - start));
    }
    let cols = common_width(widths.into_iter())?;
    let locate = |cell: Cell| {
        let found = dialect.cells(rows[cell.row as usize - 1]).nth(cell.col as usize - 1);
        found.map_or(place, Slice::span)
    };
    let table = Legend::Course.table();
    let tiles = symbols.into_iter().filter_map(|symbol| table[usize::from(symbol)]);
    Maze::new(rows.len(), cols, tiles).map_err(|error| no_maze(error, place, legend, locate))
}

/// Words the error of the maze at `place`, whose cells `locate` finds.
pub(crate) fn no_maze(
    error: MazeError,
    place: Span,
    legend: Legend,
    locate: impl Fn(Cell) -> Span,
) -> Diagnostic {
    match error {
        MazeError::TooLarge => too_large(place, "this is larger"),
        MazeError::NoPlayer => no_player(place, legend),
        MazeError::Twice { tile, first, second } => twice(tile)
            .label(locate(second), format!("the second is at {second}"))
            .label(locate(first), format!("the first is at {first}")),
        MazeError::Limit(limit, cell) => Diagnostic::new(Code::Limit, limit.in_words())
            .label(locate(cell), format!("this one, at {cell}, is one too many")),
        MazeError::OddPortal(cell) => {
            no_pair().label(locate(cell), format!("the one at {cell} has no twin"))
        }
        MazeError::AbsentPlayer(player) => Diagnostic::new(
            Code::AbsentPlayer,
            format!("{player} must win, but is not in the maze"),
        )
        .label(place, format!("these rows have no `{}`", player.number())),
    }
}

/// Adds a row in the course's symbols, which take less room than their tiles.
fn append_row(
    symbols: &mut Vec<u8>,
    row: Slice<'_>,
    dialect: &Dialect,
    legend: Legend,
) -> Result<(), Diagnostic> {
    let table = Legend::Course.table();
    if legend == Legend::Course
        && !dialect.has_fields()
        && row.text.len() <= Maze::MAX_SIDE
        && row.text.bytes().all(|byte| table[usize::from(byte)].is_some())
    {
        symbols.extend(row.text.bytes());
        return Ok(());
    }
    for (index, cell) in dialect.cells(row).enumerate() {
        if index == Maze::MAX_SIDE {
            return Err(too_large(cell.span(), "this is one column too many"));
        }
        let symbol = legend.tile(cell.text).and_then(Tile::course_symbol);
        symbols.push(symbol.ok_or_else(|| legend.unknown(cell))? as u8);
    }
    Ok(())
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

pub(crate) fn no_pair() -> Diagnostic {
    Diagnostic::new(Code::BadNote, "this portal is not a pair")
        .help("a portal's symbol is on the board exactly twice; give each pair its own")
}

pub(crate) fn too_many_rows(place: impl Into<Span>) -> Diagnostic {
    too_large(place.into(), "there are more rows than that by here")
}

fn too_large(place: Span, label: &str) -> Diagnostic {
    let message = format!("a board may have at most {0} rows and {0} columns", Maze::MAX_SIDE);
    Diagnostic::new(Code::Limit, message).label(place, label)
}

fn no_player(place: Span, legend: Legend) -> Diagnostic {
    let player = if legend == Legend::Ice { 'S' } else { '1' };
    Diagnostic::new(Code::NoPlayer, "this maze has no player")
        .label(place, "nobody stands in these rows")
        .help(format!("put `{player}` where the player starts"))
}

fn twice(tile: Tile) -> Diagnostic {
    match tile {
        Tile::Player(player) => {
            Diagnostic::new(Code::DuplicatePiece, format!("{player} is in this maze twice"))
                .help("remove one, or give it a number of its own")
        }
        _ => Diagnostic::new(Code::DuplicatePiece, "this maze has two goals")
            .help("remove one; if these are two mazes, put an empty line between them"),
    }
}
