//! Game IDs of Simon Tatham's Unequal, one a line: `4:0,0L,3UR,…`.

use std::cmp::Ordering;
use std::iter;

use super::build::{self, quoted};
use super::collector::Collector;
use super::text::{LineRole, Slice, TextLine, is_padding};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::rules::{Board, Cell, Direction, Kind, Square, Sudoku};

/// The order in which Unequal itself writes a cell's letters.
const CLOCKWISE: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

pub(crate) fn starts(line: Slice<'_>) -> bool {
    GameId::find(line)
        .is_some_and(|id| id.cells().take(4).filter(is_like_a_cell).count() >= 3 || id.is_whole())
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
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
                return Err(Diagnostic::new(Code::BadFile, "this line is no game ID")
                    .label(line.content(), "it does not start with a size")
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
    /// The size, and letters for the mode and the difficulty.
    parameters: Slice<'a>,
    description: Slice<'a>,
}

impl<'a> GameId<'a> {
    /// The ID on a line, which may follow `Game ID:` or be the end of a link to the game.
    fn find(line: Slice<'a>) -> Option<Self> {
        let text = line.trim_by(is_padding).text;
        let text = [".html#", "ID:"]
            .iter()
            .find_map(|lead| text.split_once(lead))
            .map_or(text, |(_, id)| id);
        let (parameters, rest) = text.split_once(':')?;
        let description = rest.split('#').next().unwrap_or(rest);
        let id =
            Self { parameters: line.part(parameters).trim(), description: line.part(description) };
        let (size, letters) = split_number(id.parameters);
        ((1..=3).contains(&size.text.len())
            && letters.text.bytes().all(|b| b.is_ascii_alphabetic()))
        .then_some(id)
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
        let size: usize = split_number(self.parameters).0.text.parse().unwrap_or(0);
        size > 2
            && self.cells().all(|cell| cell.text.is_empty() || is_like_a_cell(&cell))
            && self.cells().any(|cell| !cell.text.is_empty())
            && self.cells().count() == size * size
    }

    fn futoshiki(&self) -> Result<Sudoku, Diagnostic> {
        let (size, letters) = split_number(self.parameters);
        if letters.text.contains(['a', 'A']) {
            return Err(Diagnostic::new(
                Code::UnknownFormat,
                "this is a game of Adjacent, not a futoshiki",
            )
            .label(letters, "its clues are not signs")
            .help("choose an Unequal type in the game's menu"));
        }
        let shape =
            build::shape(size.text.parse().unwrap_or(0), Some(Kind::Futoshiki), size.span())?;
        let (size, written) = (shape.size(), self.cells().count());
        if written != shape.cell_count() {
            return Err(Diagnostic::new(
                Code::BadRow,
                format!("this game ID has {}", count(written, "cell")),
            )
            .label(self.description, format!("a {size}×{size} grid has {}", shape.cell_count()))
            .help("copy the whole ID, on one line"));
        }
        let mut sudoku = Sudoku::blank(shape);
        for (cell, written) in
            shape.cells().zip(self.cells()).filter(|(_, written)| !written.text.is_empty())
        {
            let (number, letters) = split_number(written);
            if number.text.is_empty() {
                return Err(Diagnostic::new(
                    Code::BadSymbol,
                    format!("{} is not a cell", quoted(written)),
                )
                .label(written, "it does not start with a number")
                .help("a cell is its value, or 0 for none, and then its letters"));
            }
            sudoku
                .set_square(cell, build::value(number, size)?.map_or(Square::Empty, Square::Given));
            for (letter, place) in letters.chars() {
                add_sign(&mut sudoku, cell, letter, place)?;
            }
        }
        Ok(sudoku)
    }
}

fn add_sign(
    sudoku: &mut Sudoku,
    cell: Cell,
    letter: char,
    place: Slice<'_>,
) -> Result<(), Diagnostic> {
    let other = Direction::from_letter(letter).map(|way| cell.step(way));
    match other {
        None => Err(bad_sign(place, "not a direction")),
        Some(other) if !sudoku.shape().contains(other) => {
            Err(bad_sign(place, &format!("{cell} has no neighbour that way")))
        }
        Some(other) if sudoku.sign(cell, other) == Some(Ordering::Less) => {
            Err(bad_sign(place, &format!("{other} is already the greater of the two")))
        }
        Some(other) => {
            sudoku.set_sign(cell, other, Some(Ordering::Greater));
            Ok(())
        }
    }
}

fn bad_sign(place: Slice<'_>, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadSigns, format!("{} can't be a sign here", quoted(place)))
        .label(place, label)
        .help(
            "`U`, `D`, `L` or `R` after a cell's value says that it is greater than that neighbour",
        )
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
