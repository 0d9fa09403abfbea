//! One Sokoban level as a maze, and back.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::formats::build::{Legend, no_maze};
use crate::formats::text::Slice;
use crate::rules::{
    Cell, Direction, Maze, MazeBuilder, MazeError, Player, Rulebook, Rules, Symbols, Tile, Win,
};

const PLAYER: Option<Tile> = Some(Tile::Player(Player::FIRST));

/// The symbols for each tile and the piece on it. The first of each is the one that is written.
const SYMBOLS: [(&str, Tile, Option<Tile>); 7] = [
    (" -_\u{a0}", Tile::Floor, None),
    ("#", Tile::Barrier, None),
    (".", Tile::Goal, None),
    ("$b", Tile::Floor, Some(Tile::BOX)),
    ("*B", Tile::Goal, Some(Tile::BOX)),
    ("@p", Tile::Floor, PLAYER),
    ("+P", Tile::Goal, PLAYER),
];

pub(super) fn is_symbol(c: char) -> bool {
    SYMBOLS.iter().any(|entry| entry.0.contains(c))
}

pub(super) fn is_floor(c: char) -> bool {
    SYMBOLS[0].0.contains(c)
}

/// Rows may be ragged, and an indent that all of them share is dropped.
pub(super) fn read(rows: &[Slice<'_>], place: Span) -> Result<Maze> {
    let indent = rows.iter().map(|row| row.text.chars().take_while(|&c| is_floor(c)).count()).min();
    let symbols = |row: usize| rows[row].chars().skip(indent.unwrap_or(0));
    let locate = |cell: Cell| {
        symbols(cell.row as usize - 1).nth(cell.col as usize - 1).map_or(place, |it| it.1.span())
    };
    let explain = |error: MazeError| match error {
        MazeError::NoPlayer => {
            Diagnostic::at(Code::NoPlayer, place, "this level has no `@` or `+`")
        }
        _ => no_maze(error, place, Legend::Course, locate),
    };
    let cols = (0..rows.len()).map(|row| symbols(row).count()).max().unwrap_or(0);
    let walked = Arc::new(Rulebook::new(true, Vec::new(), Vec::new()));
    let mut builder = MazeBuilder::with_rulebook(rows.len(), cols, walked).map_err(explain)?;
    let mut squares = vec![(Tile::Floor, None); rows.len() * cols];
    for (row, squares) in squares.chunks_mut(cols).enumerate() {
        for (square, (symbol, place)) in squares.iter_mut().zip(symbols(row)) {
            let entry = SYMBOLS.iter().find(|entry| entry.0.contains(symbol));
            *square = entry.map(|entry| (entry.1, entry.2)).ok_or_else(|| stray(symbol, place))?;
        }
    }
    let is_outside = outside(rows.len(), cols, |cell| squares[cell.index(cols)].0 != Tile::Barrier);
    for (cell, (tile, piece)) in Cell::all(rows.len(), cols).zip(squares) {
        let is_outside = is_outside[cell.index(cols)];
        if is_outside && piece == PLAYER {
            return Err(Diagnostic::new(Code::BadRow, "this level's walls have a gap")
                .label(locate(cell), "the player can walk off the board")
                .help("close it with `#` on every side, and leave no empty line inside it"));
        }
        let things = if is_outside { [Some(Tile::Barrier), None] } else { [Some(tile), piece] };
        things.into_iter().flatten().try_for_each(|it| builder.add(cell, it)).map_err(explain)?;
    }
    let rules = Rules { win: Win::Crates, ..Rules::default() };
    builder.finish(rules, Symbols::default()).map_err(explain)
}

fn stray(symbol: char, place: Slice<'_>) -> Diagnostic {
    Diagnostic::at(Code::BadSymbol, place, format!("{symbol:?} has no meaning in a Sokoban level"))
        .help("a level is drawn with `#`, `@`, `+`, `$`, `*`, `.` and spaces, one for each cell")
}

/// A flood fill from the edge: which cells can be walked to from outside, row by row.
fn outside(rows: usize, cols: usize, is_open: impl Fn(Cell) -> bool) -> Vec<bool> {
    let is_at_edge =
        |cell: &Cell| Direction::ALL.iter().any(|&it| !cell.step(it).is_within(rows, cols));
    let mut stack: Vec<Cell> = Cell::all(rows, cols).filter(is_at_edge).collect();
    let mut is_outside = vec![false; rows * cols];
    while let Some(cell) = stack.pop() {
        if cell.is_within(rows, cols) && is_open(cell) && !is_outside[cell.index(cols)] {
            is_outside[cell.index(cols)] = true;
            stack.extend(Direction::ALL.map(|side| cell.step(side)));
        }
    }
    is_outside
}

/// The level, under its title. `None` unless that reads back as the same maze.
pub(crate) fn write(maze: &Maze) -> Option<String> {
    let is_buried = |cell: Cell| {
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let mut around = around.map(|(down, right)| Cell::new(cell.row + down, cell.col + right));
        around.all(|it| !maze.contains(it) || maze.tile(it) == Tile::Barrier)
    };
    let is_margin = outside(maze.rows(), maze.cols(), is_buried);
    // Barriers outside the walls are left out, as is usual, unless the maze would shrink by that.
    let drawing = [true, false].into_iter().find_map(|omits_margin| {
        let symbol = |cell: Cell| {
            let square = match (maze.tile_under(cell), maze.tile(cell)) {
                _ if omits_margin && is_margin[cell.index(maze.cols())] => (Tile::Floor, None),
                (tile, top) => (tile, Some(top).filter(|top| top.is_piece())),
            };
            SYMBOLS.iter().find(|entry| (entry.1, entry.2) == square)?.0.chars().next()
        };
        let row = |row| (1..=maze.cols() as i16).map(move |col| Cell::new(row, col)).map(symbol);
        let line = |at| Some(row(at).collect::<Option<String>>()?.trim_end().to_owned() + "\n");
        let drawing: String = (1..=maze.rows() as i16).map(line).collect::<Option<_>>()?;
        let text = Slice::whole(&drawing);
        let rows: Vec<Slice<'_>> = text.lines().collect();
        let is_same =
            rows.iter().all(|&row| super::is_row(row)) && read(&rows, text.span()).ok()? == *maze;
        is_same.then_some(drawing)
    })?;
    let title = maze.caption.title().map(|title| format!("; {title}\n\n"));
    Some(title.unwrap_or_default() + &drawing)
}
