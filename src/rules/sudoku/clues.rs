//! A grid's list of clues, and all its rules as constraints.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::{Clue, ClueError, ClueKind, CluePart, ClueStyle, Constraint, Sudoku};
use crate::rules::Cell;

const MOST_CLUES: usize = 10_000;
/// The most numbers and edges in all of a grid's tables, at about ten bytes each.
const MOST_WEIGHT: usize = 30_000_000;

/// Clues in the order in which they were added, each once.
#[derive(Clone, Debug, Default)]
pub(super) struct ClueList {
    in_order: Vec<Clue>,
    members: FxHashSet<Clue>,
    weight: usize,
    /// The constraints of each clue. They are gathered when first needed, because
    /// one clue can change what another means: a dot exempts its pair from `nonconsecutive`.
    constraints: OnceLock<Vec<Vec<Constraint>>>,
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
        Err(ClueError { message, part: CluePart::Whole })
    }

    /// Adds a clue that was made for this size of grid. If it is there already, only its style,
    /// if it has one, is taken.
    pub fn add_clue(&mut self, clue: Clue) {
        if !self.has_clue(&clue) {
            self.insert_clue(self.clues().len(), clue);
        } else if *clue.style() != ClueStyle::default() {
            self.restore_clue(&clue, self.position_of(&clue));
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
    pub fn restore_clue(&mut self, clue: &Clue, position: Option<usize>) {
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

    /// The constraints of each clue in turn.
    pub fn constraints_by_clue(&self) -> &[Vec<Constraint>] {
        let gather = || self.clues().iter().map(|clue| clue.constraints_in(self)).collect();
        self.clues.as_ref().map_or(&[], |list| list.constraints.get_or_init(gather))
    }

    /// The constraints of the clues, each with the index of its clue.
    pub fn clue_constraints(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        let by_clue = self.constraints_by_clue().iter().enumerate();
        by_clue.flat_map(|(index, own)| own.iter().map(move |constraint| (index, constraint)))
    }

    /// Every rule but the values in place: the units, then the signs, then the clues.
    pub fn constraints(&self) -> impl Iterator<Item = Constraint> {
        let index = |cell: Cell| cell.index(self.size());
        let units = self.shape.units().map(move |unit| unit.cells().map(index).collect());
        (units.map(Constraint::Differ))
            .chain(self.signs().map(move |(a, b)| Constraint::Less(index(a), index(b))))
            .chain(self.clue_constraints().map(|(_, constraint)| constraint.clone()))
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
