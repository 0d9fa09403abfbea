//! A maze's keys.

use std::iter;

use serde::de::IgnoredAny;

use super::object::Object;
use super::spelling::{Entry, one_a_line, string};
use crate::diagnostic::Diagnostic;
use crate::formats::build::{self, Drawing, ItemList, maze_rows};
use crate::formats::collector::Collector;
use crate::formats::notes::Note;
use crate::formats::notes::maze::{Facts, covered, legend, rulebook_notes, tile_in};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Cell, Direction, Maze, Mode, Player, Rules, Win};

/// A cell, as its row and column.
type Pair = (i16, i16);

pub(crate) fn read(object: &mut Object<'_>, found: &mut Collector<'_>) -> Result<Maze, Diagnostic> {
    let (place, mut facts, walls) = (object.place("rows"), facts(object)?, walls(object)?);
    let mut learn = |lines: &[Slice<'_>]| {
        facts.learn(&Vec::from_iter(lines.iter().copied().filter_map(Note::new)))
    };
    let warnings = match object.since::<IgnoredAny>(3, "notes")? {
        Some(_) => object.with_strings("notes", learn)?,
        None => learn(&[])?,
    };
    for mut warning in warnings {
        // A string with escapes is read from a copy, so its words have no place in the file.
        if object.whole.text.contains('\\') {
            warning.labels.iter_mut().for_each(|label| label.span = object.place("notes"));
        }
        found.warnings.add(warning);
    }
    let is_noted = object.required::<u64>("version")? > 1;
    let mut maze = object.with_strings("rows", |rows| {
        facts.maze(&Drawing { walls, ..Drawing::new(rows, Dialect::Characters, place) }, is_noted)
    })?;
    if let Some(number) = object.optional("turn")? {
        let turned = Player::new(number).and_then(|player| maze.with_turn(player));
        maze = turned.ok_or_else(|| object.wrong("turn", "must be a player in the rows"))?;
    }
    if let Some(number) = object.optional("winner")? {
        let rule = if maze.is_course() {
            "must be a player in rows that have no `g`"
        } else {
            "must be a player who has won"
        };
        let won = Player::new(number).and_then(|player| maze.with_winner(player));
        maze = won.ok_or_else(|| object.wrong("winner", rule))?;
    }
    if let Some(moves) = object.optional("moves")?.map(|moves| object.whole.part(moves)) {
        maze.moves =
            build::directions(ItemList::new(found.source, moves.span(), iter::once(moves)))?;
    }
    Ok(maze)
}

fn facts(object: &mut Object<'_>) -> Result<Facts, Diagnostic> {
    let mut facts = Facts::default();
    for (symbol, words) in object.since::<Vec<(String, String)>>(2, "tiles")?.unwrap_or_default() {
        let tile = tile_in(&words).ok_or_else(|| {
            object.wrong("tiles", "must give each symbol a tile's word, or four answers")
        })?;
        facts.define(Slice::whole(&symbol), tile, object.place("tiles"))?;
    }
    for ((row, col), symbol) in object.since::<Vec<(Pair, char)>>(2, "under")?.unwrap_or_default() {
        facts.put_under(Cell::new(row, col), symbol, object.place("under"))?;
    }
    if let Some(word) = object.since(2, "mode")? {
        let wrong = || object.wrong("mode", r#"must be "turns", "team", "alone" or "together""#);
        facts.mode.state(Mode::named(word).ok_or_else(wrong)?, object.place("mode"))?;
    }
    if let Some(word) = object.since(2, "win")?.filter(|&word: &&str| word != "condition") {
        let wrong =
            || object.wrong("win", r#"must be "any", "all", "crates", "gems" or such as "p2""#);
        facts.win.state(Win::named(word).ok_or_else(wrong)?, object.place("win"))?;
    }
    if let Some(left) = object.since(2, "within")? {
        facts.within.state(left, object.place("within"))?;
    }
    if let Some(number) = object.since(2, "fallen")? {
        let wrong = || object.wrong("fallen", "must be a player in the rows");
        facts.fallen.state(Player::new(number).ok_or_else(wrong)?, object.place("fallen"))?;
    }
    Ok(facts)
}

fn walls(object: &mut Object<'_>) -> Result<Vec<(Cell, Direction)>, Diagnostic> {
    let side = |&(a, b): &(Pair, Pair)| {
        let [a, b] = [a, b].map(|(row, col)| Cell::new(row, col));
        let is_near = a.is_within(Maze::MAX_SIDE, Maze::MAX_SIDE);
        Some((a, is_near.then(|| a.direction_to(b))??))
    };
    let pairs: Vec<_> = object.since(2, "walls")?.unwrap_or_default();
    let walls: Option<_> = pairs.iter().map(side).collect();
    walls.ok_or_else(|| object.wrong("walls", "must be pairs of neighbours"))
}

pub(crate) fn entries(maze: &Maze) -> Vec<Entry> {
    let board = vec![
        ("rows", one_a_line(maze_rows(maze).map(|row| string(&row)))),
        ("turn", maze.turn().number().to_string()),
        ("winner", number(maze.winner())),
        ("moves", string(&maze.spelled_moves())),
    ];
    if maze.is_course() { board } else { [board, rule_entries(maze)].concat() }
}

/// The keys that hold what a drawing has in its notes and fences.
fn rule_entries(maze: &Maze) -> Vec<Entry> {
    let Rules { mode, win, within } = maze.rules();
    let pair = |cell: Cell| format!("[{}, {}]", cell.row, cell.col);
    let quoted = |symbol: char| string(symbol.encode_utf8(&mut [0; 4]));
    let tiles = legend(maze)
        .map(|(symbol, tile)| format!("[{}, {}]", quoted(symbol), string(&maze.definition(tile))));
    let under = covered(maze)
        .into_iter()
        .map(|(cell, symbol)| format!("[{}, {}]", pair(cell), quoted(symbol)));
    let walls = maze.terrain().walls().map(|(a, b)| format!("[{}, {}]", pair(a), pair(b)));
    vec![
        ("tiles", one_a_line(tiles)),
        ("under", one_a_line(under)),
        ("walls", one_a_line(walls)),
        ("mode", string(mode.name())),
        ("win", string(&win.to_string())),
        ("within", within.map_or("null".to_owned(), |left| left.to_string())),
        ("fallen", number(maze.fallen())),
        ("notes", one_a_line(rulebook_notes(maze).iter().map(|note| string(note)))),
    ]
}

fn number(player: Option<Player>) -> String {
    player.map_or("null".to_owned(), |player| player.number().to_string())
}
