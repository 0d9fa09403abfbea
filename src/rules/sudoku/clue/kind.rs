//! The columns of the table of kinds of clue.

use super::lowering::{Constraints, Lowering};

/// One row of the table of clues.
#[derive(Debug)]
pub struct ClueKind {
    pub name: &'static str,
    pub numbers: Numbers,
    pub(super) cells: Cells,
    pub(super) order: Order,
    pub(super) lower: fn(&Lowering) -> Constraints,
    /// A pair of neighbours with a clue of one of these kinds is exempt from this one.
    pub(super) lifted_by: &'static [&'static str],
    /// The number that pictures and f-puzzles leave unsaid, for a size of grid.
    pub(super) usual: Option<fn(usize) -> usize>,
    /// What one is called. Here and in `says`, `{}` stands for its numbers.
    pub(super) noun: &'static str,
    /// What one demands, to follow its name.
    pub(super) says: &'static str,
    /// How to read its figure, if that tells all. `{}` stands for the usual number.
    pub rule: &'static str,
    pub figure: Figure,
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
}

/// The cells that a kind of clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    /// None, as it is about the whole grid.
    None,
    Two,
    AtLeast(usize),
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

/// How a kind of clue is drawn. One whose cells don't suit its figure gets a [`Figure::Letter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Only words tell of it.
    None,
    /// A letter in each of its cells, which a line under the grid explains.
    Letter,
    /// Walls where regions tile a futoshiki, and a shade otherwise.
    Region,
    Diagonals,
    Cage,
    /// A line from corner to corner.
    Diagonal,
    /// An X or a V between two cells.
    Numeral,
    /// Its number, at an arrow that points into a diagonal.
    Pointer,
    Arrow,
    /// Its number, before its row or column.
    Outside,
    Thermometer,
    /// A line with a circle at each end.
    Dumbbell,
    Line {
        colour: &'static str,
        width: i32,
    },
    Dot {
        is_black: bool,
    },
    Shade {
        is_round: bool,
    },
    /// Its values, small, in each cell.
    Marks,
    /// Its values, in a circle where four cells meet.
    Corner,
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
    Arrow,
    /// An `xv` or a `littlekillersum`.
    Sum,
    Clones,
    /// The `givenPencilMarks` of its cells.
    Marks,
}

impl ClueKind {
    pub fn usual_number(&self, size: usize) -> Option<u16> {
        self.usual.map(|usual| usual(size) as u16)
    }

    pub const fn fewest_cells(&self) -> usize {
        match self.cells {
            Cells::None => 0,
            Cells::OnePerValue => 1,
            Cells::Two | Cells::Line => 2,
            Cells::AtLeast(fewest) => fewest,
        }
    }

    /// Advice on a slip in one.
    pub fn how_to_write(&self) -> String {
        let numbers = match self.numbers {
            Numbers::None => "",
            Numbers::One => " N",
            Numbers::Head => " [K]",
            Numbers::Values => " VALUES",
            Numbers::Rows => " ROWS",
        };
        let cells = match self.cells {
            Cells::None => "",
            Cells::Two => " CELL CELL",
            Cells::AtLeast(_) | Cells::OnePerValue | Cells::Line => " CELLS",
        };
        format!("its form is `{}{numbers}{cells}`", self.name)
    }
}
