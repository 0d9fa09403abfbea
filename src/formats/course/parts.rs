//! Builds a board from the course's parts: moves, rows, and a sudoku's two tables of signs.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Result, Source, count};
use crate::formats::build::{self, Drawing, quoted};
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Dialect, Slice, is_padding};
use crate::formats::warnings::Warnings;
use crate::rules::{Board, Direction, Moves, Sudoku};

pub(super) const LAYOUTS: &str = "a maze is (\"moves\", [rows]); \
    a sudoku is ([spaces], [values], [rows], [vertical signs], [horizontal signs])";

/// A list, or a piece of text such as a row or `1,-1,0`.
pub(super) struct Part<'a> {
    pub text: Slice<'a>,
    /// `None` unless it is a list.
    pub items: Option<Vec<Self>>,
}

impl<'a> From<Slice<'a>> for Part<'a> {
    fn from(text: Slice<'a>) -> Self {
        Self { text, items: None }
    }
}

impl<'a> Part<'a> {
    pub(super) fn list(text: Slice<'a>, items: impl Iterator<Item: Into<Self>>) -> Self {
        Self { text, items: Some(items.map(Into::into).collect()) }
    }

    /// A piece of text is its own only item.
    pub(super) fn items(&self) -> &[Self] {
        self.items.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = Slice<'a>> {
        self.items().iter().map(|item| item.text)
    }

    fn words(&self) -> impl Iterator<Item = Slice<'a>> {
        self.texts().flat_map(|text| text.words(is_padding))
    }
}

/// One of the two tables of signs.
#[derive(Clone, Copy)]
pub(super) struct SignTable {
    pub name: &'static str,
    /// The side of a cell that its entry is for, as [`Sudoku::sign_table`] numbers them.
    pub side: usize,
}

impl SignTable {
    pub(super) const BOTH: [Self; 2] =
        [Self { name: "vertical", side: 1 }, Self { name: "horizontal", side: 0 }];

    /// The table's rows and columns.
    pub(super) const fn extent(self, size: usize) -> (usize, usize) {
        (size - self.side, size + self.side - 1)
    }

    pub(super) fn read(self, table: &Part<'_>, sudoku: &mut Sudoku) -> Result {
        let (size, (height, width)) = (sudoku.size(), self.extent(sudoku.size()));
        let misshapen = |part: &Part<'_>, length, noun| {
            let message = format!("the table of {} signs has the wrong shape", self.name);
            let needed = format!("{} of {}", count(height, "row"), count(width, "sign"));
            Err(Diagnostic::new(Code::BadSigns, message)
                .label(part.text, format!("this has {}", count(length, noun)))
                .help(format!("a {size}×{size} grid needs {needed}; write 0 where there is none")))
        };
        if table.items().len() != height {
            return misshapen(table, table.items().len(), "row");
        }
        for (row, signs) in table.items().iter().zip(sudoku.signs_mut().chunks_exact_mut(size)) {
            let mut length = 0;
            let mut put = |order| {
                signs[length.min(width - 1)][self.side] = order;
                length += 1;
            };
            row.texts().try_for_each(|text| read_signs(text, &mut put))?;
            if length != width {
                return misshapen(row, length, "sign");
            }
        }
        Ok(())
    }
}

/// Adds the board whose parts are the items of `whole`. `dialect` cuts its rows into cells.
pub(super) fn add_board(whole: &Part<'_>, dialect: Dialect, found: &mut Collector<'_>) -> Result {
    let board = match whole.items() {
        [moves, rows] => {
            let (moves, texts) = (directions(moves.texts())?, Vec::from_iter(rows.texts()));
            let mut maze = Drawing::new(&texts, dialect, rows.text.span()).maze()?;
            maze.moves = moves;
            Board::Maze(maze)
        }
        [spaces, values, rows, vertical, horizontal] => {
            let mut sudoku = build::sudoku_in(rows.texts(), &dialect, rows.text, found.kind)?;
            for (table, part) in SignTable::BOTH.into_iter().zip([vertical, horizontal]) {
                table.read(part, &mut sudoku)?;
            }
            let lists = [spaces, values].map(|list| (list, found.source));
            read_placements(lists, &mut sudoku, &mut found.warnings)?;
            Board::Sudoku(sudoku)
        }
        parts => {
            let message = format!("this tuple has {}, not 2 or 5", count(parts.len(), "part"));
            return Err(Diagnostic::at(Code::BadFile, whole.text, message).help(LAYOUTS));
        }
    };
    found.has_move_list = true;
    found.add(board, whole.text.span())
}

/// A maze's moves: the letters in some texts.
pub(crate) fn directions<'a>(texts: impl Iterator<Item = Slice<'a>>) -> Result<Moves<Direction>> {
    let direction = |(letter, place)| {
        Direction::from_letter(letter).ok_or_else(|| {
            Diagnostic::at(Code::BadMove, place, format!("{} is not a move", quoted(place)))
                .help("a maze's moves are `u`, `d`, `l` and `r`, and come before its rows")
        })
    };
    texts.flat_map(Slice::chars).filter(|&(c, _)| !is_padding(c)).map(direction).collect()
}

/// Sets a sudoku's moves from the lists of spaces and of values, each given with its file.
pub(super) fn read_placements(
    lists: [(&Part<'_>, &Arc<Source>); 2],
    sudoku: &mut Sudoku,
    warnings: &mut Warnings<'_>,
) -> Result {
    let mut numbers = |(list, file): (&Part<'_>, _), noun: &str, most: usize| {
        let report = |code, word, message: String| {
            let help = format!("a {noun} is a whole number from 1 to {most}");
            Diagnostic::at(code, word, format!("{} {message}", quoted(word)))
                .help(help)
                .in_source(file)
        };
        let is_stray = |it: &Slice<'_>| integer(*it).is_some_and(|it| it < 1 || it > most as i64);
        if let Some(word) = list.words().find(is_stray) {
            let message = format!("is not a {noun} of this grid, so its move will change nothing");
            warnings.add(report(Code::MoveOutOfRange, word, message));
        }
        let refuse = |word| report(Code::BadMove, word, format!("is not a {noun}"));
        list.words().map(|word| integer(word).ok_or_else(|| refuse(word))).collect()
    };
    let spaces: Result<Vec<i64>> = numbers(lists[0], "space", sudoku.shape().cell_count());
    let (spaces, values) = (spaces?, numbers(lists[1], "value", sudoku.size())?);
    if spaces.len() != values.len() {
        let (spaces, values) = (count(spaces.len(), "space"), count(values.len(), "value"));
        return Err(Diagnostic::new(Code::BadMove, format!("{spaces} but {values}"))
            .label_in(lists[1].1, lists[1].0.text.span(), &values)
            .label_in(lists[0].1, lists[0].0.text.span(), &spaces)
            .help("each move needs one space and one value"));
    }
    sudoku.moves = spaces.into_iter().zip(values).collect();
    Ok(())
}

/// Hands `put` each sign in a text such as `1,-1,0`.
fn read_signs(text: Slice<'_>, mut put: impl FnMut(Option<Ordering>)) -> Result {
    const ORDERS: [Option<Ordering>; 3] = [Some(Ordering::Greater), None, Some(Ordering::Less)];
    // Signs as programs write them are read byte by byte, which is several times faster.
    let mut rest = text.text.as_bytes();
    loop {
        let is_negative = rest.first() == Some(&b'-');
        let ([digit @ (b'0' | b'1')] | [digit @ (b'0' | b'1'), b',', ..]) =
            rest[usize::from(is_negative)..]
        else {
            break;
        };
        put(ORDERS[usize::from(if is_negative { b'1' - digit } else { digit - b'0' + 1 })]);
        rest = rest.get(usize::from(is_negative) + 2..).unwrap_or_default();
    }
    for word in text.cut(text.text.len() - rest.len()..text.text.len()).words(is_padding) {
        let Some(number @ -1..=1) = integer(word) else {
            return Err(Diagnostic::at(
                Code::BadSigns,
                word,
                format!("{} is not a sign", quoted(word)),
            )
            .help("write 1 where the values rise, -1 where they fall, and 0 for no sign"));
        };
        put(ORDERS[(number + 1) as usize]);
    }
    Ok(())
}

/// Any dash is a minus, and `1.0` is 1. A number too large to hold becomes the largest that fits.
fn integer(word: Slice<'_>) -> Option<i64> {
    let respelled = || {
        let number: f64 = word.text.replace(|c| Class::of(c) == Class::Dash, "-").parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    };
    word.text.parse().ok().or_else(respelled).map(|number| number.max(-i64::MAX))
}
