use super::{Set, Side, Technique};
use crate::rules::{Cell, PlaceOutcome, Square, Sudoku, Unit};

/// One piece of reasoning. It displays as a sentence that can be checked on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    pub technique: Technique,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    pub placed: Option<(Cell, u8)>,
    /// The values that it rules out, as far as its sentence says so.
    pub removed: Vec<(Cell, u8)>,
    pub(super) reason: Reason,
}

/// What a step's sentence needs besides its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// What keeps each other value out of the cell.
    NakedSingle {
        rivals: Vec<(u8, Obstacle)>,
        has_box: bool,
    },
    /// What keeps the value out of each other empty cell of the unit.
    HiddenSingle {
        unit: Unit,
        rivals: Vec<(Cell, Obstacle)>,
    },
    /// The cells run towards `side`. The last of them goes no further than `start`.
    Chain {
        side: Side,
        start: u8,
    },
    /// The cells after the first are all on its `side`, and at best they take `values`.
    Fork {
        side: Side,
        unit: Unit,
        values: Set,
    },
    NakedSet {
        unit: Unit,
        values: Set,
    },
    HiddenSet {
        unit: Unit,
        values: Set,
    },
    /// The `bases` have the value only in the cells, which all lie in as many `covers`.
    Confined {
        value: u8,
        bases: Vec<Unit>,
        covers: Vec<Unit>,
    },
    /// The first cell takes one of `pivots`, and so the second or the third takes `value`.
    Wing {
        pivots: [u8; 2],
        value: u8,
    },
    /// The first cell's taking `value` brings on the steps of `line`, and then the dead end.
    Trial {
        value: u8,
        line: Vec<Inference>,
        dead_end: DeadEnd,
    },
    /// The search has refuted every other value.
    LongTrial,
    /// Another solution has `other` in the cell.
    Choice {
        other: u8,
    },
}

/// Why a value can't go in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// This cell of the same row, column or box holds it.
    Twin(Cell),
    /// A sign, against a filled neighbour.
    Sign,
    /// A sign, which asks for something further to this side than any value is.
    Extreme(Side),
    EarlierStep,
}

/// How a grid shows that it can't be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DeadEnd {
    NoValue(Cell),
    NoPlace(Unit, u8),
}

impl Inference {
    /// The runs of signs that a sign or chain step follows.
    pub(super) fn chains(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(if self.technique == Technique::Sign { 2 } else { self.cells.len() })
    }

    /// How far each cell that a step bounds can still go.
    pub(super) fn limits(&self) -> Vec<(Cell, u8)> {
        match self.reason {
            Reason::Chain { side, start } => {
                self.chains().flat_map(|chain| side.along(chain, start)).collect()
            }
            Reason::Fork { side, values, .. } => {
                let last = side.opposite().extreme(values);
                last.map(|last| (self.cells[0], side.inward(last))).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Plays the step, first noting what on the board keeps a single's rivals out.
    pub(super) fn play(&mut self, board: &mut Sudoku) {
        let Some((cell, value)) = self.placed else { return };
        match &mut self.reason {
            Reason::NakedSingle { rivals, .. } => {
                let others = Set::values(board.size()) - Set::of(value);
                rivals.extend(others.iter().map(|other| (other, Obstacle::to(other, cell, board))));
            }
            Reason::HiddenSingle { unit, rivals } => {
                let others = board.shape().cells().filter(|&other| other != cell);
                let empty =
                    others.filter(|&other| unit.holds(other) && board.value(other).is_none());
                rivals.extend(empty.map(|other| (other, Obstacle::to(value, other, board))));
            }
            _ => {}
        }
        board.set_square(cell, Square::Placed(value));
    }
}

impl Obstacle {
    fn to(value: u8, cell: Cell, board: &Sudoku) -> Self {
        match board.judge(cell, value) {
            PlaceOutcome::Row(twin) | PlaceOutcome::Column(twin) | PlaceOutcome::Box(twin) => {
                Self::Twin(twin)
            }
            PlaceOutcome::Sign(other) if board.value(other).is_some() => Self::Sign,
            PlaceOutcome::Sign(_) if value == 1 => Self::Extreme(Side::Low),
            PlaceOutcome::Sign(_) => Self::Extreme(Side::High),
            _ => Self::EarlierStep,
        }
    }
}
