//! The numbers that some files put above a board: its size, or its place in a collection.

use super::block::{Block, next_written};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::text::{Class, Line, Role, Slice, is_digits, is_padding};
use crate::rules::Maze;

pub(crate) struct Size<'a> {
    /// The one or two lines that give it.
    pub whole: Slice<'a>,
    sides: Vec<usize>,
}

impl<'a> Size<'a> {
    /// The numbers that a block starts with, if they can't be a row of the board below them.
    pub(crate) fn above(block: &Block<'a>, text: Slice<'a>) -> Option<Self> {
        let first = block.lines[0];
        let mut size = Self { whole: first.slice, sides: numbers(&first)? };
        let (mut row, _) = next_written(text.after(first.slice))?;
        if let ([_], Some(&[second])) = (&size.sides[..], numbers(&row).as_deref())
            && row.width() < 4
            && let Some((third, _)) = next_written(text.after(row.slice))
            && third.width() > row.width()
        {
            size.whole = text.from(first.slice).through(row.slice);
            size.sides.push(second);
            row = third;
        }
        let fields = |line: &Line<'a>| block.dialect.cells(line.slice).count();
        let is_a_sheets_row = block.is_sparse() && block.lines.len() > 1
            || block.dialect.has_fields()
                && block.census.shows_maze()
                && fields(&first) == fields(&row);
        (!is_a_sheets_row && size.heads(&first, &row)).then_some(size)
    }

    /// Refuses a maze that has lost a row, or gained one.
    pub(crate) fn check(&self, maze: &Maze) -> Result<(), Diagnostic> {
        let (rows, cols) = (maze.rows(), maze.cols());
        match self.sides[..] {
            [a, b] if [a, b] != [rows, cols] && [b, a] != [rows, cols] => Err(Diagnostic::new(
                Code::BadRow,
                format!("this maze is {rows}×{cols}, not {a}×{b}"),
            )
            .label(self.whole.trim(), "the size that it should have")
            .help("add the rows that are missing, or correct the size")),
            _ => Ok(()),
        }
    }

    fn heads(&self, first: &Line<'_>, row: &Line<'_>) -> bool {
        let widths = [row.width(), row.slice.words(|c| is_padding(c) || c == '|').count()];
        let is_spaced = |line: &Line<'_>| line.content().text.contains(is_padding);
        // No maze has a player 0, or one player twice.
        let is_no_maze_row =
            first.census.has(Class::Zero) || self.sides.first() == self.sides.get(1);
        let could_be_a_row = first.width() == row.width()
            && is_spaced(first) == is_spaced(row)
            && !(is_no_maze_row && row.census.shows_maze());
        let is_as_wide = |side: &usize| *side > 2 && widths.contains(side);
        match self.sides[..] {
            [_] if row.width() > 3 && row.width() >= 3 * first.width() => true,
            _ if could_be_a_row || row.role == Role::Prose && !row.census.shows_maze() => false,
            // A grid may give the size of its boxes.
            [a, b] if a <= b && a > 1 && widths.contains(&(a * b)) => true,
            _ => self.sides.iter().any(is_as_wide),
        }
    }
}

/// As in `9`, `12.`, `4 6`, `4,6` or `4x6`.
fn numbers(line: &Line<'_>) -> Option<Vec<usize>> {
    let text =
        Some(line.content()).filter(|_| line.width() < 10 && !line.census.has(Class::Dash))?;
    let text = text.part(text.text.strip_suffix('.').unwrap_or(text.text));
    let words: Vec<Slice<'_>> =
        text.words(|c| is_padding(c) || "xX×".contains(c)).take(3).collect();
    let is_bare = text.text.starts_with(char::is_numeric) && text.text.ends_with(char::is_numeric);
    let number = |word: &Slice<'_>| word.text.parse::<u16>().ok().filter(|_| is_digits(word.text));
    let is_one_cross = text.text.matches(['x', 'X']).count() < 2;
    (is_bare && is_one_cross && words.len() < 3)
        .then(|| words.iter().map(|word| number(word).map(usize::from)).collect())?
}
