//! Game IDs of Simon Tatham's Unequal, one a line: `4:0,0L,3UR,…`.

use std::cmp::Ordering;
use std::iter;

use super::build::{self, quoted};
use super::collector::Collector;
use super::text::{LineRole, Slice, TextLine, is_padding};
use crate::diagnostic::{Code, Diagnostic, Result, count};
use crate::rules::{Board, Cell, Direction, Kind, Square, Sudoku};

/// The order in which Unequal itself writes a cell's letters.
const CLOCKWISE: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

pub(crate) fn starts(line: Slice<'_>) -> bool {
    GameId::find(line)
        .is_some_and(|id| id.cells().take(4).filter(is_like_a_cell).count() >= 3 || id.is_whole())
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    for line in text.lines_until(found.stop).map(TextLine::new).filter(|line| !line.is_comment()) {
        let is_like_cells = line.slice.words(is_padding).filter(is_like_a_cell).count() > 3
            && line.slice.text.contains(',');
        let is_meant_as_an_id =
            is_like_cells || line.role == LineRole::Row && line.width() >= 16 && !line.is_uniform();
        match GameId::find(line.slice) {
            _ if !found.wants_more() => break,
            Some(id) if is_meant_as_an_id || starts(line.slice) => {
                found.add(Board::Sudoku(id.futoshiki()?), line.content().span())?;
            }
            None if is_meant_as_an_id => {
                return Err(Diagnostic::at(Code::BadFile, line.content(), "this ID has no size")
                    .help("an ID is one line: the size, `:`, then the cells, as in `2:0,0L,0,0`"));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn write(sudoku: &Sudoku) -> String {
    let describe = |cell: Cell| {
        let is_above =
            |&way: &Direction| sudoku.sign(cell, cell.step(way)) == Some(Ordering::Greater);
        let letters =
            CLOCKWISE.into_iter().filter(is_above).map(|way| way.letter().to_ascii_uppercase());
        format!("{}{},", sudoku.value(cell).unwrap_or(0), letters.collect::<String>())
    };
    format!("{}:{}\n", sudoku.size(), sudoku.shape().cells().map(describe).collect::<String>())
}

struct GameId<'a> {
    size: Slice<'a>,
    /// Letters for the kind of game and its difficulty.
    mode: Slice<'a>,
    description: Slice<'a>,
}

impl<'a> GameId<'a> {
    /// The ID on a line, which may follow `Game ID:` or be the end of a link to the game.
    fn find(line: Slice<'a>) -> Option<Self> {
        let text = line.trim_by(is_padding).text;
        let lead = text.split_once(".html#").or_else(|| text.split_once("ID:"));
        let text = lead.map_or(text, |(_, id)| id);
        let (parameters, rest) = text.split_once(':')?;
        let description = line.part(rest.split('#').next().unwrap_or(rest));
        let (size, mode) = split_number(line.part(parameters).trim());
        let is_an_id = matches!(size.text.len(), 1..=3)
            && mode.text.bytes().all(|it| it.is_ascii_alphabetic());
        is_an_id.then_some(Self { size, mode, description })
    }

    /// Each cell as it is written. A letter before one skips that many others, from `a` for 1, and
    /// each of those is an empty slice.
    fn cells(&self) -> impl Iterator<Item = Slice<'a>> {
        self.description.words(is_padding).flat_map(|word| {
            let skips = word.text.bytes().take_while(u8::is_ascii_lowercase);
            let skipped = skips.clone().map(|letter| usize::from(letter - b'a') + 1).sum();
            let cell = Some(word.cut(skips.count()..word.text.len()));
            iter::repeat_n(word.cut(0..0), skipped).chain(cell.filter(|cell| !cell.text.is_empty()))
        })
    }

    /// Whether it has just the cells of its size, as one that skips most of them may.
    fn is_whole(&self) -> bool {
        let size: usize = self.size.text.parse().unwrap_or(0);
        size > 2
            && self.cells().all(|cell| cell.text.is_empty() || is_like_a_cell(&cell))
            && self.cells().any(|cell| !cell.text.is_empty())
            && self.cells().count() == size * size
    }

    fn futoshiki(&self) -> Result<Sudoku> {
        if self.mode.text.contains(['a', 'A']) {
            let message = "this is a game of Adjacent, not a futoshiki";
            return Err(Diagnostic::at(Code::UnknownFormat, self.mode, message)
                .help("choose an Unequal type in the game's menu"));
        }
        let (size, written) = (self.size.text.parse().unwrap_or(0), self.cells().count());
        let shape = build::shape(size, Some(Kind::Futoshiki), self.size.span())?;
        if written != shape.cell_count() {
            let message =
                format!("this game ID has {}, not {}", count(written, "cell"), size * size);
            return Err(Diagnostic::at(Code::BadRow, self.description, message)
                .help("copy the whole ID, on one line"));
        }
        let mut sudoku = Sudoku::blank(shape);
        for (cell, written) in shape.cells().zip(self.cells()) {
            let (number, letters) = split_number(written);
            if number.text.is_empty() && !written.text.is_empty() {
                let message = format!("{} is not a cell", quoted(written));
                return Err(Diagnostic::at(Code::BadSymbol, written, message)
                    .help("a cell is its value, or 0 for none, and then its letters"));
            }
            let value = build::value(number, size)?;
            sudoku.set_square(cell, value.map_or(Square::Empty, Square::Given));
            letters.chars().try_for_each(|letter| add_sign(&mut sudoku, cell, letter))?;
        }
        Ok(sudoku)
    }
}

fn add_sign(sudoku: &mut Sudoku, cell: Cell, (letter, place): (char, Slice<'_>)) -> Result {
    let label = match Direction::from_letter(letter).map(|way| cell.step(way)) {
        None => "not a direction".to_owned(),
        Some(other) if !sudoku.shape().contains(other) => format!("{cell} has no such neighbour"),
        Some(other) if sudoku.sign(cell, other) == Some(Ordering::Less) => {
            format!("{other} is already the greater of the two")
        }
        Some(other) => {
            sudoku.set_sign(cell, other, Some(Ordering::Greater));
            return Ok(());
        }
    };
    Err(Diagnostic::new(Code::BadSigns, format!("{} can't be a sign here", quoted(place)))
        .label(place, label)
        .help("`U`, `D`, `L` or `R` after a value says that it is greater than that neighbour"))
}

fn is_like_a_cell(word: &Slice<'_>) -> bool {
    let (number, letters) = split_number(*word);
    (1..=2).contains(&number.text.len()) && letters.text.len() <= CLOCKWISE.len()
}

/// The digits at the start, and the rest.
fn split_number(word: Slice<'_>) -> (Slice<'_>, Slice<'_>) {
    let number = word.cut(0..word.text.bytes().take_while(u8::is_ascii_digit).count());
    (number, word.after(number))
}
