//! Writes a board as one JSON object. It is laid out by hand, so that a row of the board is a line
//! of the file.

use std::fmt::Display;

use serde_json::json;

use super::VERSION;
use crate::diagnostic::joined;
use crate::formats::build::maze_rows;
use crate::formats::notes::maze::{covered, legend, rulebook_notes};
use crate::rules::{Board, Cell, Clue, Maze, Player, Rules, Square, Sudoku};

/// Keys, each with the text of its value.
type Members = Vec<(&'static str, String)>;

pub(crate) fn write(board: &Board) -> String {
    let mut members = vec![("version", VERSION.to_string()), ("game", string(board.kind().name()))];
    members.extend(board.caption().title().map(|title| ("title", string(title))));
    members.extend(board.caption().story().map(|story| ("story", string(story))));
    members.extend(match board {
        Board::Maze(maze) => maze_members(maze),
        Board::Sudoku(sudoku) => sudoku_members(sudoku),
    });
    let lines = members.into_iter().map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(lines, ",\n"))
}

fn maze_members(maze: &Maze) -> Members {
    let number = |player: Option<Player>| json!(player.map(Player::number)).to_string();
    let mut members = vec![
        ("rows", one_a_line(maze_rows(maze).map(string))),
        ("turn", number(Some(maze.turn()))),
        ("winner", number(maze.winner())),
        ("moves", string(maze.spelled_moves())),
    ];
    if !maze.is_course() {
        let Rules { mode, win, within } = maze.rules();
        let tile = |(symbol, tile)| list([string(symbol), string(maze.definition(tile))]);
        let under = |(cell, symbol)| list([pair(cell), string(symbol)]);
        members.extend([
            ("tiles", one_a_line(legend(maze).map(tile))),
            ("under", one_a_line(covered(maze).into_iter().map(under))),
            ("walls", one_a_line(maze.terrain().walls().map(|(a, b)| list([a, b].map(pair))))),
            ("mode", string(mode.name())),
            ("win", string(win)),
            ("within", json!(within).to_string()),
            ("fallen", number(maze.fallen())),
            ("notes", one_a_line(rulebook_notes(maze).iter().map(string))),
        ]);
    }
    members
}

fn sudoku_members(sudoku: &Sudoku) -> Members {
    let values = |square: fn(u8) -> Square| {
        let number = |it: &Square| it.value().filter(|&value| square(value) == *it).unwrap_or(0);
        one_a_line(sudoku.squares().chunks(sudoku.size()).map(|row| list(row.iter().map(number))))
    };
    let sign = |(a, b)| format!(r#"{{"lesser": {}, "greater": {}}}"#, pair(a), pair(b));
    let mut members = vec![
        ("givens", values(Square::Given)),
        ("placed", values(Square::Placed)),
        ("signs", one_a_line(sudoku.signs().map(sign))),
        ("moves", list(sudoku.moves.iter().map(|&(space, value)| list([space, value])))),
    ];
    members
        .extend(sudoku.has_clues().then(|| ("clues", one_a_line(sudoku.clues().iter().map(clue)))));
    members
}

fn clue(clue: &Clue) -> String {
    let (kind, numbers) = (string(clue.kind().name), list(clue.numbers()));
    let cells = list(clue.cells().iter().copied().map(pair));
    let style = clue.style().entries().map(|(key, text)| format!(", \"{key}\": {}", string(text)));
    format!(r#"{{"kind": {kind}, "numbers": {numbers}, "cells": {cells}{}}}"#, joined(style, ""))
}

fn string(text: impl Display) -> String {
    json!(text.to_string()).to_string()
}

fn pair(cell: Cell) -> String {
    list([cell.row, cell.col])
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", joined(items, ", "))
}

fn one_a_line(items: impl Iterator<Item = String>) -> String {
    match joined(items, ",\n    ") {
        lines if lines.is_empty() => "[]".to_owned(),
        lines => format!("[\n    {lines}\n  ]"),
    }
}
