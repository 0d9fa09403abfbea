//! Reads a maze's keys.

use super::{Keys, Object};
use crate::diagnostic::Result;
use crate::formats::build::Drawing;
use crate::formats::collector::Collector;
use crate::formats::course::directions;
use crate::formats::notes::Note;
use crate::formats::notes::maze::{Facts, tile_in};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Cell, Maze, Mode, Player, Win};

pub(super) const KEYS: Keys = [
    &["rows", "turn", "winner"],
    &["tiles", "under", "walls", "mode", "win", "within", "fallen"],
    &["notes"],
];

pub(super) fn read(object: &Object<'_>, version: usize, found: &mut Collector<'_>) -> Result<Maze> {
    let mut facts = facts(object)?;
    let (notes, rows) = (object.strings("notes")?, object.strings("rows")?);
    let [notes, rows] = [&notes, &rows].map(|list| list.iter().map(|(at, it)| Slice::at(*at, it)));
    facts.learn(&Vec::from_iter(notes.filter_map(Note::new)))?;
    let wall = |pair: [(i16, i16); 2]| {
        let [a, b] = pair.map(|(row, col)| Cell::new(row, col));
        Some((a, a.is_within(Maze::MAX_SIDE, Maze::MAX_SIDE).then(|| a.direction_to(b))??))
    };
    let walls = object.list("walls")?.into_iter().map(wall).collect::<Option<_>>();
    let walls = walls.ok_or_else(|| object.wrong("walls", "must be pairs of neighbours"))?;
    let rows: Vec<Slice<'_>> = rows.collect();
    if rows.is_empty() {
        return Err(object.wrong("rows", "must list the rows of the maze"));
    }
    let drawing = Drawing::new(&rows, Dialect::Characters, object.place("rows"));
    let mut maze = facts.maze(&Drawing { walls, ..drawing }, version > 1)?;
    facts.warnings(&maze).into_iter().for_each(|warning| found.warnings.add(warning));
    if let Some(number) = object.optional("turn")? {
        let turned = Player::new(number).and_then(|player| maze.with_turn(player));
        maze = turned.ok_or_else(|| object.wrong("turn", "must be a player in the rows"))?;
    }
    if let Some(number) = object.optional("winner")? {
        let who = if maze.is_course() { "in rows that have no `g`" } else { "who has won" };
        let won = Player::new(number).and_then(|player| maze.with_winner(player));
        maze = won.ok_or_else(|| object.wrong("winner", &format!("must be a player {who}")))?;
    }
    maze.moves = directions(object.optional("moves")?.map(|it| object.whole.part(it)).into_iter())?;
    Ok(maze)
}

fn facts(object: &Object<'_>) -> Result<Facts> {
    let mut facts = Facts::default();
    for (symbol, words) in object.list::<(String, String)>("tiles")? {
        let wrong =
            || object.wrong("tiles", "must give each symbol a tile's word, or four answers");
        let tile = tile_in(&words).ok_or_else(wrong)?;
        facts.define(Slice::whole(&symbol), tile, object.place("tiles"))?;
    }
    for ((row, col), symbol) in object.list("under")? {
        facts.put_under(Cell::new(row, col), symbol, object.place("under"))?;
    }
    if let Some(word) = object.optional("mode")? {
        let wrong = || object.wrong("mode", r#"must be "turns", "team", "alone" or "together""#);
        facts.mode.state(Mode::named(word).ok_or_else(wrong)?, object.place("mode"))?;
    }
    if let Some(word) = object.optional("win")?.filter(|&word: &&str| word != "condition") {
        let wrong =
            || object.wrong("win", r#"must be "any", "all", "crates", "gems" or such as "p2""#);
        facts.win.state(Win::named(word).ok_or_else(wrong)?, object.place("win"))?;
    }
    if let Some(left) = object.optional("within")? {
        facts.within.state(left, object.place("within"))?;
    }
    if let Some(number) = object.optional("fallen")? {
        let wrong = || object.wrong("fallen", "must be a player in the rows");
        facts.fallen.state(Player::new(number).ok_or_else(wrong)?, object.place("fallen"))?;
    }
    Ok(facts)
}
