//! Writes a maze's drawing and its notes.

use super::fence;
use crate::formats::build::maze_rows;
use crate::rules::{Answer, Cell, CountId, Effect, Ending, Maze, Mode, Rules, Tile, Win};

/// The drawn lines, with fences if there are thin walls.
pub(crate) fn rows(maze: &Maze) -> Vec<String> {
    if maze.terrain().has_walls() { fence::lines(maze) } else { maze_rows(maze).collect() }
}

/// The notes for all that the rows don't show. A course maze has none, even if its winner hides the goal.
pub(crate) fn notes(maze: &Maze) -> Vec<String> {
    if maze.is_course() {
        return Vec::new();
    }
    let mut notes = with_legend(maze, legend(maze));
    // Without a note, a second goal would be an error, and fences with no goal a sudoku.
    if notes.is_empty() && maze.goals().len() != 1 {
        notes.push(format!("win {}", Win::Any));
    }
    notes
}

/// The notes of any maze, with those for symbols that are not in use.
pub(super) fn all_notes(maze: &Maze) -> Vec<String> {
    with_legend(maze, maze.symbols().entries().iter().copied())
}

fn with_legend(maze: &Maze, legend: impl Iterator<Item = (char, Tile)>) -> Vec<String> {
    let Rules { mode, win, within } = maze.rules();
    let symbols = legend.map(|(symbol, tile)| format!("{symbol} is {}", maze.definition(tile)));
    let under = covered(maze).into_iter().map(|(cell, symbol)| format!("{cell} is {symbol}"));
    let mut notes: Vec<String> = symbols.chain(under).chain(rulebook_notes(maze)).collect();
    // A player on a plain hole has clearly fallen, and needs no note.
    let first_in_a_pit =
        maze.players().find(|&it| maze.position(it).is_some_and(|at| maze.terrain().is_pit(at)));
    let fallen = maze.fallen().filter(|&it| Some(it) != first_in_a_pit && !needs_lost(maze));
    notes.extend(fallen.map(|player| format!("{player} fell")));
    notes.extend((mode != Mode::Turns).then(|| format!("mode {}", mode.name())));
    notes.extend((![Win::Any, Win::Condition].contains(&win)).then(|| format!("win {win}")));
    notes.extend(within.map(|left| format!("within {left}")));
    notes
}

/// The notes for the ground, looks, reactions and a win condition, and for the state that they add.
pub(crate) fn rulebook_notes(maze: &Maze) -> Vec<String> {
    let rulebook = maze.rulebook();
    let mut notes = Vec::from_iter((rulebook.ground() == Answer::Stop).then(|| "- is stop".into()));
    for named in rulebook.names() {
        let looks = named.looks.glyph.iter().chain(named.looks.colour.iter().map(|it| &it.0));
        let looks: String = looks.flat_map(|word| [" ", word]).collect();
        notes.extend((!looks.is_empty()).then(|| format!("{} looks{looks}", named.name)));
    }
    notes.extend(rulebook.reactions().iter().map(|reaction| rulebook.spell_reaction(reaction)));
    notes.extend((maze.rules().win == Win::Condition).then(|| format!("win {}", maze.win_words())));
    for (name, count) in rulebook.counts().iter().zip((0..).map(CountId)) {
        // A count that nothing gains exists only by its note, even when it has run out.
        let is_gained = rulebook.effects().any(|(_, effect)| effect == Effect::Add(count, 1));
        let held = maze.pieces().counts()[count.index()];
        notes.extend((held > 0 || !is_gained).then(|| format!("have {held} {name}")));
    }
    notes.extend(needs_lost(maze).then(|| "lost".into()));
    notes
}

/// Whether the game was lost by a reaction, or in a hole that has since gone.
fn needs_lost(maze: &Maze) -> bool {
    let fell_at = maze.fallen().and_then(|player| maze.position(player));
    maze.ending() == Some(Ending::Lost) || fell_at.is_some_and(|at| !maze.tile_under(at).has_hole())
}

/// The symbols that have a name or are in the drawing, in the order in which they were given.
pub(crate) fn legend(maze: &Maze) -> impl Iterator<Item = (char, Tile)> {
    let kinds: Vec<Tile> = maze.kinds().collect();
    let is_used = move |&(symbol, tile): &(char, Tile)| {
        maze.symbol(tile) == symbol && (tile.name().is_some() || kinds.contains(&tile))
    };
    maze.symbols().entries().iter().copied().filter(is_used)
}

/// The symbols that pieces hide, sorted by cell.
pub(crate) fn covered(maze: &Maze) -> Vec<(Cell, char)> {
    let mut cells: Vec<Cell> = maze.pieces().iter().map(|(_, cell, _)| cell).collect();
    cells.retain(|&cell| maze.tile_under(cell) != Tile::Floor);
    cells.sort_unstable();
    cells.into_iter().map(|cell| (cell, maze.symbol(maze.tile_under(cell)))).collect()
}
