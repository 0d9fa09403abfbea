use super::fence;
use crate::formats::build::maze_rows;
use crate::rules::{Cell, Maze, Mode, Rules, Tile, Win};

/// The drawn lines, with fences if there are thin walls.
pub(crate) fn rows(maze: &Maze) -> Vec<String> {
    if maze.terrain().has_walls() { fence::lines(maze) } else { maze_rows(maze).collect() }
}

/// All that the rows leave untold. A course maze has none.
pub(crate) fn notes(maze: &Maze) -> Vec<String> {
    let Rules { mode, win, within } = maze.rules();
    let symbols = legend(maze).map(|(symbol, tile)| format!("{symbol} is {}", tile.in_words()));
    let under = covered(maze).into_iter().map(|(cell, symbol)| format!("{cell} is {symbol}"));
    let mut notes: Vec<String> = symbols.chain(under).collect();
    // A plain hole speaks for itself.
    let is_unclear =
        |&player: &_| maze.position(player).map(|at| maze.tile_under(at)) != Some(Tile::HOLE);
    notes.extend(maze.fallen().filter(is_unclear).map(|player| format!("{player} fell")));
    notes.extend((mode != Mode::Turns).then(|| format!("mode {}", mode.name())));
    // Without a note, a second goal would be an error, and fences with no goal a sudoku.
    let needs_a_note =
        maze.goals().len() != 1 && !maze.is_course() && notes.is_empty() && within.is_none();
    notes.extend((win != Win::Any || needs_a_note).then(|| format!("win {win}")));
    notes.extend(within.map(|left| format!("within {left}")));
    notes
}

/// The symbols that the drawing uses beyond the course's, in the order in which they were given.
pub(crate) fn legend(maze: &Maze) -> impl Iterator<Item = (char, Tile)> {
    let is_used = |&(symbol, tile): &(char, Tile)| {
        maze.symbol(tile) == symbol && maze.kinds().any(|kind| kind == tile)
    };
    maze.symbols().entries().iter().copied().filter(is_used)
}

/// The symbols that pieces hide, sorted by cell. A course maze leaves its winner's goal untold.
pub(crate) fn covered(maze: &Maze) -> Vec<(Cell, char)> {
    let players = maze.players().filter_map(|player| maze.position(player));
    let mut cells: Vec<Cell> = players.chain(maze.state().crates().iter().copied()).collect();
    cells.retain(|&cell| maze.tile_under(cell) != Tile::Floor && !maze.is_course());
    cells.sort_unstable();
    cells.into_iter().map(|cell| (cell, maze.symbol(maze.tile_under(cell)))).collect()
}
