//! A grid's list of clues, and all its rules as constraints.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::{Clue, ClueError, ClueKind, Constraint, Part, Sudoku};
use crate::rules::Cell;

const MOST_CLUES: usize = 10_000;
/// The most numbers and edges in all of a grid's tables, at a dozen bytes each.
const MOST_WEIGHT: usize = 30_000_000;

/// Clues in the order in which they were added, each once.
#[derive(Clone, Debug, Default)]
pub(super) struct ClueList {
    in_order: Vec<Clue>,
    members: FxHashSet<Clue>,
    weight: usize,
    /// Each constraint with the index of its clue. They are gathered when first needed, because
    /// one clue can change what another means: a dot exempts its pair from `nonconsecutive`.
    constraints: OnceLock<Vec<(usize, Constraint)>>,
}

impl Sudoku {
    /// In the order in which they were added.
    pub fn clues(&self) -> &[Clue] {
        self.clues.as_ref().map_or(&[], |list| &list.in_order)
    }

    pub fn has_clues(&self) -> bool {
        !self.clues().is_empty()
    }

    pub fn has_clue(&self, clue: &Clue) -> bool {
        self.clues.as_ref().is_some_and(|list| list.members.contains(clue))
    }

    /// Where a clue is in the list. Recent clues are found soonest, which keeps `undo` linear.
    pub fn position_of(&self, clue: &Clue) -> Option<usize> {
        self.has_clue(clue).then(|| self.clues().iter().rposition(|own| own == clue))?
    }

    /// A clue that fits this grid, and for which it has room.
    pub fn new_clue(
        &self,
        kind: &'static ClueKind,
        numbers: &[i64],
        cells: Vec<Cell>,
    ) -> Result<Clue, ClueError> {
        let clue = Clue::new(kind, numbers, cells, self.shape)?;
        let weight = self.clues.as_ref().map_or(0, |list| list.weight) + clue.weight();
        let message = match self.clues().len() {
            _ if self.has_clue(&clue) => return Ok(clue),
            MOST_CLUES.. => format!("a grid may have at most {MOST_CLUES} clues"),
            _ if weight > MOST_WEIGHT => "this grid's tables are too large together".to_owned(),
            _ => return Ok(clue),
        };
        Err(ClueError { message, part: Part::Whole })
    }

    /// Adds a clue that was made for this size of grid, unless it is there already.
    pub fn add_clue(&mut self, clue: Clue) {
        if !self.has_clue(&clue) {
            self.insert_clue(self.clues().len(), clue);
        }
    }

    pub fn remove_clue(&mut self, clue: &Clue) {
        if let Some(at) = self.position_of(clue) {
            let list = self.clues_mut();
            list.members.remove(clue);
            list.weight -= list.in_order.remove(at).weight();
        }
    }

    /// Puts a clue back where it was in the list, or takes it out if it was not there.
    pub(in crate::rules) fn restore_clue(&mut self, clue: &Clue, position: Option<usize>) {
        self.remove_clue(clue);
        if let Some(at) = position {
            self.insert_clue(at, clue.clone());
        }
    }

    fn insert_clue(&mut self, at: usize, clue: Clue) {
        let list = self.clues_mut();
        list.weight += clue.weight();
        list.members.insert(clue.clone());
        list.in_order.insert(at, clue);
    }

    fn clues_mut(&mut self) -> &mut ClueList {
        let list = Arc::make_mut(self.clues.get_or_insert_default());
        list.constraints.take();
        list
    }

    /// The constraints of the clues, each with the index of its clue.
    pub fn clue_constraints(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        let gather = || {
            let own = |(index, clue): (usize, &Clue)| {
                clue.constraints_in(self).into_iter().map(move |rule| (index, rule))
            };
            self.clues().iter().enumerate().flat_map(own).collect()
        };
        let all = self.clues.as_ref().map_or(&[][..], |list| list.constraints.get_or_init(gather));
        all.iter().map(|(index, constraint)| (*index, constraint))
    }

    /// Every rule but the values in place: the units, then the signs, then the clues.
    pub fn constraints(&self) -> impl Iterator<Item = Constraint> {
        let index = |cell: Cell| cell.index(self.size());
        let units = self.shape.units().map(move |unit| unit.cells().map(index).collect());
        (units.map(Constraint::Differ))
            .chain(self.signs().map(move |(a, b)| Constraint::Less(index(a), index(b))))
            .chain(self.clue_constraints().map(|(_, constraint)| constraint.clone()))
    }

    /// The first clue that a value in an empty cell would break, or would fill wrongly.
    pub(super) fn clue_against(&self, cell: Cell, value: u8) -> Option<usize> {
        let own = cell.index(self.size());
        let supposed = |at: usize| if at == own { Some(value) } else { self.squares[at].value() };
        let is_filled_by_it = |clue: &Clue| {
            clue.cells().iter().filter(|&&other| self.value(other).is_none()).eq([&cell])
        };
        let (index, _) = self.clue_constraints().find(|&(index, constraint)| {
            (constraint.cells().any(|at| at == own) || is_filled_by_it(&self.clues()[index]))
                && constraint.is_broken(self.size(), supposed)
        })?;
        Some(index)
    }

    /// The pairs of filled cells that break a clue, each with the index of that clue.
    ///
    /// Where more than two are to blame, each is paired with the next; a lone one, with itself.
    pub fn clue_conflicts(&self) -> Vec<(usize, (Cell, Cell))> {
        let (size, value) = (self.size(), |at: usize| self.squares[at].value());
        let mut conflicts = Vec::new();
        for (index, constraint) in self.clue_constraints().filter(|(_, c)| c.is_broken(size, value))
        {
            let mut filled: Vec<usize> =
                constraint.cells().filter(|&at| value(at).is_some()).collect();
            filled.sort_unstable();
            let filled = &filled[..];
            let later = |at: usize| filled[at + 1..].iter().map(move |&b| [filled[at], b]);
            let pairs: Vec<[usize; 2]> = match (constraint, filled) {
                (Constraint::Differ(_), _) => (0..filled.len())
                    .flat_map(later)
                    .filter(|&[a, b]| value(a) == value(b))
                    .collect(),
                (_, &[lone]) => vec![[lone, lone]],
                _ => filled.array_windows().copied().collect(),
            };
            let cell = |at| Cell::from_index(at, size);
            conflicts.extend(pairs.into_iter().map(|[a, b]| (index, (cell(a), cell(b)))));
        }
        conflicts
    }

    /// Two grids with the clues that they share first, written alike, so that a diff shows the rest.
    pub fn aligned(&self, other: &Self) -> [Self; 2] {
        let shared = || self.clues().iter().filter(|clue| other.has_clue(clue));
        [self, other].map(|grid| {
            let mut aligned = Self { clues: None, ..grid.clone() };
            shared().chain(grid.clues()).for_each(|clue| aligned.add_clue(clue.clone()));
            aligned
        })
    }

    pub(super) fn sorted_clues(&self) -> Vec<&Clue> {
        let mut clues: Vec<&Clue> = self.clues().iter().collect();
        clues.sort_unstable();
        clues
    }
}
