//! The course's lists of moves and tables of signs.

use std::cmp::Ordering;
use std::sync::Arc;

use super::quoted;
use crate::diagnostic::{Code, Diagnostic, Source, Span, count, joined};
use crate::formats::text::{Class, Slice, is_padding};
use crate::formats::warnings::Warnings;
use crate::rules::{Cell, Direction, Moves, Shape, Sudoku};

/// Items that are read as they are needed, from the puzzle's file or one beside it.
pub(crate) struct ItemList<'a, T = Slice<'a>> {
    source: &'a Arc<Source>,
    place: Span,
    items: Box<dyn Iterator<Item = T> + 'a>,
}

impl<'a, T> ItemList<'a, T> {
    pub(crate) fn new(
        source: &'a Arc<Source>,
        place: Span,
        items: impl Iterator<Item = T> + 'a,
    ) -> Self {
        Self { source, place, items: Box::new(items) }
    }

    fn point(&self, error: Diagnostic, place: Span, label: impl Into<String>) -> Diagnostic {
        error.label(place, label).in_source(self.source)
    }
}

/// A maze's moves: the letters of every item.
pub(crate) fn directions(mut list: ItemList<'_>) -> Result<Moves<Direction>, Diagnostic> {
    let mut moves = Vec::new();
    while let Some(item) = list.items.next() {
        for (letter, slice) in item.chars().filter(|&(c, _)| !is_padding(c)) {
            moves.push(Direction::from_letter(letter).ok_or_else(|| {
                let error =
                    Diagnostic::new(Code::BadMove, format!("{} is not a move", quoted(slice)))
                        .help("a maze's moves are `u`, `d`, `l` and `r`, and come before its rows");
                list.point(error, slice.span(), "not a direction")
            })?);
        }
    }
    Ok(moves.into())
}

/// A sudoku's moves: each space with its value.
pub(crate) fn placements(
    mut spaces: ItemList<'_>,
    mut values: ItemList<'_>,
    shape: Shape,
    warnings: &mut Warnings<'_>,
) -> Result<Moves<(i64, i64)>, Diagnostic> {
    let space_numbers = numbers(&mut spaces, "space", shape.cell_count(), warnings)?;
    let value_numbers = numbers(&mut values, "value", shape.size(), warnings)?;
    if space_numbers.len() != value_numbers.len() {
        let some_spaces = count(space_numbers.len(), "space");
        let some_values = count(value_numbers.len(), "value");
        let error = Diagnostic::new(Code::BadMove, format!("{some_spaces} but {some_values}"))
            .help("each move needs one space and one value");
        let error = values.point(error, values.place, some_values);
        return Err(spaces.point(error, spaces.place, some_spaces));
    }
    Ok(space_numbers.into_iter().zip(value_numbers).collect())
}

/// Warns of the first that is not from 1 to `most`.
fn numbers(
    list: &mut ItemList<'_>,
    noun: &str,
    most: usize,
    warnings: &mut Warnings<'_>,
) -> Result<Vec<i64>, Diagnostic> {
    let (mut numbers, mut stray) = (Vec::new(), None);
    while let Some(item) = list.items.next() {
        let number = integer(item.text).ok_or_else(|| {
            let error = Diagnostic::new(Code::BadMove, format!("{} is not a {noun}", quoted(item)))
                .help(format!("a {noun} is a whole number from 1 to {most}"));
            list.point(error, item.span(), "not a number")
        })?;
        if !(1..=most as i64).contains(&number) {
            stray.get_or_insert(item);
        }
        numbers.push(number);
    }
    if let Some(item) = stray {
        let message = format!("this grid has no {noun} {}", quoted(item));
        let warning = Diagnostic::new(Code::MoveOutOfRange, message)
            .help(format!("its {noun}s are 1 to {most}"));
        warnings.add(list.point(warning, item.span(), "this move will change nothing"));
    }
    Ok(numbers)
}

/// Any dash is a minus. A number too large to hold is just as far out of range as the largest.
fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = match text.strip_prefix(|c| Class::of(c) == Class::Dash) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let append = |number: i64, digit: u8| {
        digit
            .is_ascii_digit()
            .then(|| number.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    digits.bytes().try_fold(0, append).filter(|_| !digits.is_empty()).map(|number| sign * number)
}

/// One of the course's two tables of signs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    pub(crate) const fn name(self) -> &'static str {
        ["vertical", "horizontal"][self as usize]
    }

    /// The way from a cell to the neighbour that its entry compares it with.
    const fn direction(self) -> Direction {
        [Direction::Down, Direction::Right][self as usize]
    }

    /// A grid's table, each row with commas between its entries.
    pub(crate) fn rows(self, sudoku: &Sudoku) -> Vec<String> {
        let (rows, cols) = self.extent(sudoku.size());
        let entry = |cell: Cell| {
            sudoku.sign(cell, cell.step(self.direction())).map_or(0, |order| -(order as i64))
        };
        let entries: Vec<i64> = Cell::all(rows, cols).map(entry).collect();
        entries.chunks(cols).map(|row| joined(row, ",")).collect()
    }

    /// The rows and columns of the table.
    const fn extent(self, size: usize) -> (usize, usize) {
        [(size - 1, size), (size, size - 1)][self as usize]
    }
}

pub(crate) fn set_signs<'a>(
    sudoku: &mut Sudoku,
    axis: Axis,
    mut table: ItemList<'a, ItemList<'a>>,
) -> Result<(), Diagnostic> {
    let (size, name) = (sudoku.size(), axis.name());
    let (height, width) = axis.extent(size);
    let misshapen = || {
        let needed = format!("{} of {}", count(height, "row"), count(width, "sign"));
        Diagnostic::new(Code::BadSigns, format!("the table of {name} signs has the wrong shape"))
            .help(format!("for a {size}×{size} grid it has {needed}; write 0 where there is none"))
    };
    let rows: Vec<ItemList<'_>> = table.items.by_ref().take(height).collect();
    let written = rows.len() + table.items.by_ref().count();
    if written != height {
        return Err(table.point(
            misshapen(),
            table.place,
            format!("this has {}", count(written, "row")),
        ));
    }
    for (mut list, row) in rows.into_iter().zip(1..) {
        let items: Vec<Slice<'_>> = list.items.by_ref().take(width).collect();
        let written =
            items.len() + list.items.by_ref().filter(|item| !item.text.is_empty()).count();
        if written != width {
            return Err(list.point(
                misshapen(),
                list.place,
                format!("this has {}", count(written, "sign")),
            ));
        }
        for (item, col) in items.into_iter().zip(1..) {
            let cell = Cell::new(row, col);
            let order = order(item).map_err(|error| error.in_source(list.source))?;
            sudoku.set_sign(cell, cell.step(axis.direction()), order);
        }
    }
    Ok(())
}

fn order(item: Slice<'_>) -> Result<Option<Ordering>, Diagnostic> {
    match if item.text.is_empty() { Some(0) } else { integer(item.text) } {
        Some(1) => Ok(Some(Ordering::Less)),
        Some(-1) => Ok(Some(Ordering::Greater)),
        Some(0) => Ok(None),
        _ => Err(Diagnostic::new(Code::BadSigns, format!("{} is not a sign", quoted(item)))
            .label(item, "not a sign")
            .help("write 1 where the values rise, -1 where they fall, and 0 for no sign")),
    }
}
