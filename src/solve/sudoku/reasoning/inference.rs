//! One step of a solution, with the facts that its sentence needs.

use std::cmp::Ordering;
use std::rc::Rc;

use super::area::CellGroup;
use super::clues::{CheckSource, ClueCheck};
use super::{Set, Side, Technique};
use crate::rules::{Cell, Clue, Constraint, Direction, PlaceOutcome, Square, Sudoku};

/// One piece of reasoning. It displays as a sentence that can be checked on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inference {
    pub technique: Technique,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    pub placed: Option<(Cell, u8)>,
    /// The values that it rules out, as far as its sentence says so.
    pub removed: Vec<(Cell, u8)>,
    pub(super) reason: Reason,
    /// The clues, such as `antiknight`, by which its cells see each other without sharing a unit.
    pub(super) through: Vec<Clue>,
    /// The size of the grid.
    pub(super) size: usize,
}

/// What a step's sentence needs besides its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// What keeps each other value out of the cell.
    NakedSingle {
        rivals: Vec<(u8, Blocker)>,
    },
    /// What keeps the value out of each other empty cell of the unit.
    HiddenSingle {
        unit: CellGroup,
        rivals: Vec<(Cell, Blocker)>,
    },
    /// The cells run towards `side`. The last of them goes no further than `start`.
    Chain {
        side: Side,
        start: u8,
    },
    /// The cells after the first are all on its `side`, and at best they take `values`.
    Fork {
        side: Side,
        unit: CellGroup,
        values: Set,
    },
    NakedSet {
        unit: CellGroup,
        values: Set,
    },
    HiddenSet {
        unit: CellGroup,
        values: Set,
    },
    /// The `bases` have the value only in the cells, which all lie in as many `covers`.
    Confined {
        value: u8,
        bases: Vec<CellGroup>,
        covers: Vec<CellGroup>,
    },
    /// The first cell takes one of `pivots`, and so the second or the third takes `value`.
    Wing {
        pivots: [u8; 2],
        value: u8,
    },
    /// The check leaves its cells less than was `open` to them.
    Check {
        check: Rc<ClueCheck>,
        open: Vec<Set>,
    },
    /// The area must have the value, in one of the cells.
    Pointing {
        area: CellGroup,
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
    /// Another solution has `other` in the cell. `None` if it is not known whether there is one.
    Choice {
        other: Option<u8>,
    },
}

/// Why a value can't go in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Blocker {
    /// This cell of the same row, column or box holds it.
    Twin(Cell),
    /// A sign to this neighbour, which lies on that side of the cell, with its value if it has one.
    Sign(Cell, Side, Option<u8>),
    /// A cell holds it that this clue keeps different.
    Clue(Clue),
    EarlierStep,
}

/// How a grid shows that it can't be completed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum DeadEnd {
    NoValue(Cell),
    NoPlace(CellGroup, u8),
}

impl Inference {
    /// The clues that it draws on.
    pub(crate) fn clues(&self) -> Vec<&Clue> {
        let mut clues = match &self.reason {
            Reason::Check { check, .. } => match &check.source {
                CheckSource::Clue(clue) => vec![clue],
                CheckSource::Leftover(leftover) => leftover.clues.iter().collect(),
            },
            Reason::Pointing { area: CellGroup::Clue(clue, _), .. }
            | Reason::HiddenSingle { unit: CellGroup::Clue(clue, _), .. }
            | Reason::NakedSet { unit: CellGroup::Clue(clue, _), .. }
            | Reason::HiddenSet { unit: CellGroup::Clue(clue, _), .. }
            | Reason::Fork { unit: CellGroup::Clue(clue, _), .. } => vec![clue],
            _ => Vec::new(),
        };
        clues.extend(&self.through);
        clues
    }

    pub(super) fn removed_from(&self, cell: Cell) -> Set {
        self.removed.iter().filter(|&&(from, _)| from == cell).map(|&(_, value)| value).collect()
    }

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

    /// Records the clues by which a pointing or a wing sees the cells that it is about.
    fn find_sight_lines(&mut self, board: &Sudoku) {
        let (seers, mut pairs) = match self.reason {
            Reason::Pointing { .. } => (&self.cells[..], Vec::new()),
            Reason::Wing { .. } => (
                &self.cells[1..],
                self.cells[1..].iter().map(|&wing| (self.cells[0], wing)).collect(),
            ),
            _ => return,
        };
        pairs.extend(seers.iter().flat_map(|&a| self.removed.iter().map(move |&(b, _)| (a, b))));
        pairs
            .retain(|&(a, b)| a.row != b.row && a.col != b.col && !board.shape().share_a_box(a, b));
        for (a, b) in pairs {
            let clue = differing(a, |other| other == b, board);
            self.through.extend(clue.filter(|clue| !self.clues().contains(clue)).cloned());
        }
    }

    /// Plays the step, first noting what on the board keeps a single's rivals out.
    pub(super) fn play(&mut self, board: &mut Sudoku) {
        self.find_sight_lines(board);
        let Some((cell, value)) = self.placed else { return };
        match &mut self.reason {
            Reason::NakedSingle { rivals } => {
                let others = Set::values(board.size()) - Set::of(value);
                rivals.extend(others.iter().map(|other| (other, Blocker::to(other, cell, board))));
            }
            Reason::HiddenSingle { unit, rivals } => {
                let others = unit.cells().into_iter().filter(|&other| other != cell);
                let empty = others.filter(|&other| board.value(other).is_none());
                rivals.extend(empty.map(|other| (other, Blocker::to(value, other, board))));
            }
            _ => {}
        }
        board.set_square(cell, Square::Placed(value));
    }
}

impl Blocker {
    fn to(value: u8, cell: Cell, board: &Sudoku) -> Self {
        match board.judge(cell, value) {
            PlaceOutcome::Row(twin) | PlaceOutcome::Column(twin) | PlaceOutcome::Box(twin) => {
                Self::Twin(twin)
            }
            PlaceOutcome::Sign(other) => Self::tightest_sign(cell, other, board),
            _ => differing(cell, |other| board.value(other) == Some(value), board)
                .map_or(Self::EarlierStep, |clue| Self::Clue(clue.clone())),
        }
    }

    /// Of the signs that point the same way as the one to `other`, the one that rules out most.
    fn tightest_sign(cell: Cell, other: Cell, board: &Sudoku) -> Self {
        let order = board.sign(cell, other);
        let neighbours = Direction::ALL.into_iter().map(|direction| cell.step(direction));
        let alike = neighbours.filter(|&next| board.sign(cell, next) == order);
        let filled = alike.filter_map(|next| Some((board.value(next)?, next)));
        let (side, tightest) = if order == Some(Ordering::Less) {
            (Side::High, filled.min())
        } else {
            (Side::Low, filled.max())
        };
        Self::Sign(tightest.map_or(other, |(_, next)| next), side, tightest.map(|(value, _)| value))
    }
}

/// The first clue by which a cell must differ from one that is meant.
fn differing(cell: Cell, is_meant: impl Fn(Cell) -> bool, board: &Sudoku) -> Option<&Clue> {
    let size = board.size();
    let (index, _) = board.clue_constraints().find(|(_, constraint)| {
        matches!(constraint, Constraint::Differ(cells) if cells.contains(&cell.index(size))
            && cells.iter().any(|&other| is_meant(Cell::from_index(other, size))))
    })?;
    Some(&board.clues()[index])
}
