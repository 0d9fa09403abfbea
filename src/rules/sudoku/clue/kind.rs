//! The columns of the table of kinds of clue.

use super::Figure;
use super::lowering::{Constraints, Lowering};

/// One row of the table of clues.
#[derive(Debug)]
pub struct ClueKind {
    pub name: &'static str,
    pub numbers: Numbers,
    /// The most that its one number may be.
    pub(super) largest: i64,
    pub(super) cells: CellCount,
    pub(super) order: Order,
    pub(super) lower: fn(&Lowering) -> Constraints,
    /// A pair of neighbours with a clue of one of these kinds is exempt from this one.
    pub(super) lifted_by: &'static [&'static str],
    /// Whether it depends on the boxes, for which a jigsaw's regions stand.
    pub(super) reads_boxes: bool,
    /// The number that pictures and f-puzzles leave unsaid, for a size of grid.
    pub(super) usual: Option<fn(usize) -> usize>,
    /// What one is called. Here and in `says`, `{}` stands for its numbers.
    pub(super) noun: &'static str,
    /// What one demands, to follow its name.
    pub(super) says: &'static str,
    /// How to read its figure, if that tells all. `{}` stands for the usual number.
    pub rule: &'static str,
    pub figure: Figure<'static>,
    /// The text that is drawn with its figure. `{}` stands for its number, unless that is the usual.
    pub(super) tag: &'static str,
    pub fpuzzles: Fpuzzles,
}

/// The numbers that a kind of clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    None,
    One,
    /// How many of the first cells spell a number; 1 if left out.
    Head,
    /// One or more values of the grid.
    Values,
    /// Rows of a value for each cell.
    Rows,
    /// For each state, a row of the state that each value leads to.
    Transitions,
}

/// The cells that a kind of clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellCount {
    /// None, as it is about the whole grid.
    None,
    Two,
    AtLeast(usize),
    /// At least so many, along a line that may come back to a cell.
    Path(usize),
    /// One or more, with any repeats.
    Repeating,
    /// As many as it has values, or more.
    OnePerValue,
    /// A whole row or column, from one end to the other.
    Line,
}

/// Which orders of a clue's cells say the same.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Any,
    Reversible,
    Fixed,
}

/// Where f-puzzles keeps a kind of clue, and in what form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fpuzzles {
    None,
    /// Keys that are all true.
    Flags(&'static [&'static str]),
    /// A word in the list `negative`.
    Negative(&'static str),
    /// Under this key, entries of `cells` and any `value` or `values`.
    Cells(&'static str),
    /// Under this key, entries of `lines` and any `value`.
    Lines(&'static str),
    /// Under this key, an entry for each `cell`.
    EachCell(&'static str),
    /// Under this key, a `value` at a `cell` beside the grid.
    Outside(&'static str),
    /// A `rowindexer`, a `columnindexer` or a `boxindexer`.
    Indexer,
    Arrow,
    /// An `xv` or a `littlekillersum`.
    Sum,
    Clones,
    /// The `givenPencilMarks` of its cells.
    Marks,
}

impl ClueKind {
    pub fn usual_number(&self, size: usize) -> Option<i64> {
        self.usual.map(|usual| usual(size) as i64)
    }

    /// How many numbers make a row, for a kind that has rows.
    pub const fn row_length(&self, cells: usize, size: usize) -> Option<usize> {
        match self.numbers {
            Numbers::Rows => Some(cells),
            Numbers::Transitions => Some(size),
            _ => None,
        }
    }

    pub const fn fewest_cells(&self) -> usize {
        match self.cells {
            CellCount::None => 0,
            CellCount::OnePerValue | CellCount::Repeating => 1,
            CellCount::Two | CellCount::Line => 2,
            CellCount::AtLeast(fewest) | CellCount::Path(fewest) => fewest,
        }
    }

    /// Advice for a mistake in one.
    pub fn how_to_write(&self) -> String {
        format!("its form is `{}`", self.form())
    }

    /// Its form and what it demands, for `help`.
    pub fn summary(&self) -> String {
        let numbers = if self.numbers == Numbers::Values { "VALUES" } else { "N" };
        let demand = self.says.replace("{}", numbers);
        format!("`{}` {demand}. `help clue` tells how to add one.", self.form())
    }

    fn form(&self) -> String {
        let numbers = match self.numbers {
            Numbers::None => "",
            Numbers::One => " N",
            Numbers::Head => " [K]",
            Numbers::Values => " VALUES",
            Numbers::Rows | Numbers::Transitions => " ROWS",
        };
        let cells = match self.cells {
            CellCount::None => "",
            CellCount::Two => " CELL CELL",
            _ => " CELLS",
        };
        format!("{}{numbers}{cells}", self.name)
    }
}
