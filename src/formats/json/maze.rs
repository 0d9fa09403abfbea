//! A maze's keys.

use std::iter;

use super::object::Object;
use super::spelling::{Entry, one_a_line, string};
use crate::diagnostic::Diagnostic;
use crate::formats::build::{self, Legend, List, maze_rows};
use crate::formats::collector::Collector;
use crate::formats::text::Dialect;
use crate::rules::{Maze, Player};

pub fn read(object: &mut Object<'_>, found: &Collector<'_>) -> Result<Maze, Diagnostic> {
    let place = object.place("rows");
    let mut maze = object.with_strings("rows", |rows| {
        build::maze(rows, place, &Dialect::Characters, Legend::Course)
    })?;
    if let Some(number) = object.optional("turn")? {
        let turned = Player::new(number).and_then(|player| maze.with_turn(player));
        maze = turned.ok_or_else(|| object.wrong("turn", "must be a player in the rows"))?;
    }
    if let Some(number) = object.optional("winner")? {
        let won = Player::new(number).and_then(|player| maze.with_winner(player));
        maze =
            won.ok_or_else(|| object.wrong("winner", "must be a player in rows that have no `g`"))?;
    }
    if let Some(moves) = object.optional("moves")?.map(|moves| object.whole.part(moves)) {
        maze.moves = build::directions(List::new(found.source, moves.span(), iter::once(moves)))?;
    }
    Ok(maze)
}

pub fn entries(maze: &Maze) -> Vec<Entry> {
    vec![
        ("rows", one_a_line(maze_rows(maze).map(|row| string(&row)))),
        ("turn", maze.turn().number().to_string()),
        ("winner", maze.winner().map_or("null".to_owned(), |winner| winner.number().to_string())),
        ("moves", string(&maze.spelled_moves())),
    ]
}

/// The keys that need version 2.
pub fn noted_entries(_maze: &Maze) -> Vec<Entry> {
    Vec::new()
}
