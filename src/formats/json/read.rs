use std::cmp::Ordering;
use std::iter;

use serde::Deserialize;

use super::VERSION;
use super::document::{Bounded, Header, MazeDocument, Sign, SudokuDocument, TOO_LONG, Values};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{self, Legend, List, check_nesting};
use crate::formats::collector::Collector;
use crate::formats::text::{Layout, Slice, is_space};
use crate::rules::{Board, Cell, Kind, Maze, Player, Square, Sudoku};

const SEE_A_SAMPLE: &str = "`show as json` prints a board in the layout that pz reads";

pub fn starts(text: Slice<'_>) -> bool {
    let inside = text.text.strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start_matches(is_space).starts_with(['"', '}']))
}

/// Reads objects that follow one another, with any titles and comments on lines between them.
pub fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more()
        && let Some(start) = next_object(rest)
    {
        let (header, object) = header(start)?;
        let board = board(&header, object, found)?;
        found.add(board, object.span())?;
        rest = text.after(object);
    }
    Ok(())
}

fn next_object(mut rest: Slice<'_>) -> Option<Slice<'_>> {
    loop {
        rest = rest.from(rest.find(|c| !is_space(c))?);
        if rest.text.starts_with('{') {
            return Some(rest);
        }
        rest.take_line();
    }
}

/// The header of the object that the text starts with, and that object.
fn header(text: Slice<'_>) -> Result<(Header, Slice<'_>), Diagnostic> {
    let mut stream = serde_json::Deserializer::from_str(text.text).into_iter();
    match stream.next() {
        Some(Ok(header)) => Ok((header, text.cut(0..stream.byte_offset()))),
        Some(Err(error)) => check_nesting(text).and(Err(unparsed(&error, text))),
        None => Err(Diagnostic::new(Code::NoPuzzle, "there is no JSON in this text")),
    }
}

fn board(
    header: &Header,
    object: Slice<'_>,
    found: &mut Collector<'_>,
) -> Result<Board, Diagnostic> {
    if header.version > VERSION {
        let message = format!("this file has version {} of the JSON layout", header.version);
        return Err(Diagnostic::new(Code::NewerFormat, message)
            .label(key(object, "version"), format!("this pz reads up to version {VERSION}"))
            .help("install a later release of pz"));
    }
    match Kind::ALL.into_iter().find(|kind| Some(kind.name()) == header.game.as_deref()) {
        _ if header.version == 0 => Err(wrong(object, "version", "counts from 1")),
        Some(Kind::Maze) => maze(object, found).map(Board::Maze),
        Some(kind) => sudoku(object, kind, found).map(Board::Sudoku),
        None => Err(wrong(object, "game", "must be \"maze\", \"sudoku\" or \"futoshiki\"")),
    }
}

fn maze(object: Slice<'_>, found: &Collector<'_>) -> Result<Maze, Diagnostic> {
    let document: MazeDocument<'_> = parse(object)?;
    let rows: Vec<Slice<'_>> = document.rows.0.into_iter().map(|row| object.part(row)).collect();
    let mut maze = build::maze(&rows, key(object, "rows"), &Layout::Characters, Legend::Course)?;
    if let Some(number) = document.turn {
        let turned = Player::new(number).and_then(|player| maze.with_turn(player));
        maze = turned.ok_or_else(|| wrong(object, "turn", "must be a player in the rows"))?;
    }
    if let Some(number) = document.winner {
        let won = Player::new(number).and_then(|player| maze.with_winner(player));
        maze = won
            .ok_or_else(|| wrong(object, "winner", "must be a player in rows that have no `g`"))?;
    }
    if let Some(moves) = document.moves.map(|moves| object.part(moves)) {
        maze.moves = build::directions(List::new(found.source, moves.span(), iter::once(moves)))?;
    }
    Ok(maze)
}

fn sudoku(object: Slice<'_>, kind: Kind, found: &mut Collector<'_>) -> Result<Sudoku, Diagnostic> {
    let document: SudokuDocument = parse(object)?;
    let shape = build::shape(document.givens.0.len(), Some(kind), key(object, "givens"))?;
    let mut sudoku = Sudoku::blank(shape);
    fill(&mut sudoku, &document.givens, Square::Given)
        .map_err(|rule| wrong(object, "givens", &rule))?;
    if let Some(placed) = &document.placed {
        fill(&mut sudoku, placed, Square::Placed).map_err(|rule| wrong(object, "placed", &rule))?;
    }
    for sign in document.signs.iter().flat_map(|signs| &signs.0) {
        add_sign(&mut sudoku, sign).map_err(|rule| wrong(object, "signs", &rule))?;
    }
    let is_stray = |&&(space, value): &&(i64, i64)| {
        shape.cell_of_space(space).is_none() || !(1..=shape.size() as i64).contains(&value)
    };
    if let Some((space, value)) = document.moves.iter().find(is_stray) {
        let message = format!("the move [{space}, {value}] is outside this grid's range");
        let warning = Diagnostic::new(Code::MoveOutOfRange, message);
        found.warn(warning.label(key(object, "moves"), "it will change nothing"));
    }
    sudoku.moves = document.moves.into();
    Ok(sudoku)
}

/// The error is the rule that the values break.
fn fill(
    sudoku: &mut Sudoku,
    Bounded(rows): &Values,
    square: fn(u8) -> Square,
) -> Result<(), String> {
    let size = sudoku.size();
    if rows.len() != size || rows.iter().any(|row| row.0.len() != size) {
        return Err(format!("must be {size} rows of {size} numbers"));
    }
    for (cell, &value) in sudoku.shape().cells().zip(rows.iter().flat_map(|row| &row.0)) {
        match value {
            0 => {}
            _ if !sudoku.is_value(value) => {
                return Err(format!("must have 0 to {size} in {cell}, not {value}"));
            }
            _ if sudoku.value(cell).is_some() => {
                return Err(format!("must have 0 in {cell}, which is given"));
            }
            _ => sudoku.set_square(cell, square(value)),
        }
    }
    Ok(())
}

fn add_sign(sudoku: &mut Sudoku, sign: &Sign) -> Result<(), String> {
    let [lesser, greater] =
        [sign.lesser, sign.greater].map(|(row, col)| Cell::new(row.into(), col.into()));
    if sudoku.sign(lesser, greater) == Some(Ordering::Greater) {
        return Err(format!("has {lesser} both below and above {greater}"));
    }
    sudoku.set_sign(lesser, greater, Some(Ordering::Less));
    match sudoku.sign(lesser, greater) {
        Some(_) => Ok(()),
        None => Err(format!("has {lesser} and {greater}, which are not neighbours in the grid")),
    }
}

fn parse<'a, T: Deserialize<'a>>(object: Slice<'a>) -> Result<T, Diagnostic> {
    serde_json::from_str(object.text)
        .or_else(|error| check_nesting(object).and(Err(unparsed(&error, object))))
}

fn unparsed(error: &serde_json::Error, text: Slice<'_>) -> Diagnostic {
    let line_start: usize =
        text.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let place = text.cut(at..text.text.ceil_char_boundary(at + 1));
    let reason = error.to_string();
    let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
    // What follows "expected" is in the terms of Rust's types.
    let cause: String =
        reason.split(", expected").next().unwrap_or(reason).chars().take(80).collect();
    let (code, message) = match cause.as_str() {
        TOO_LONG => (Code::Limit, cause),
        _ if error.is_eof() => (Code::BadFile, "this JSON stops before its end".to_owned()),
        _ if error.is_syntax() => (Code::BadFile, format!("this is not valid JSON: {cause}")),
        _ => (
            Code::BadFile,
            format!("this JSON is not a pz board: {}", cause.replace("field", "key")),
        ),
    };
    Diagnostic::new(code, message).label(place, "here").help(SEE_A_SAMPLE)
}

fn wrong(object: Slice<'_>, name: &str, rule: &str) -> Diagnostic {
    Diagnostic::new(Code::BadFile, format!("\"{name}\" {rule}"))
        .label(key(object, name), "here")
        .help(SEE_A_SAMPLE)
}

/// Where a key is, or else where its object starts.
fn key(object: Slice<'_>, name: &str) -> Span {
    let quoted = format!("\"{name}\"");
    object.text.matches(&quoted).next().map_or(object.cut(0..1), |key| object.part(key)).span()
}
