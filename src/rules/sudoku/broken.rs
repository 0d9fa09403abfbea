//! Finds the clues that the filled cells break, by constraint propagation within each clue.

use super::{Constraint, Set, Sudoku};
use crate::rules::Cell;

/// The most values that are tried to show that a clue can't be filled. After that it is taken to
/// be possible.
const MOST_TRIES: usize = 200;

impl Sudoku {
    /// The first clue that a value in an empty cell would break, or would fill wrongly.
    pub(super) fn clue_against(&self, cell: Cell, value: u8) -> Option<usize> {
        if !self.has_clues() {
            return None;
        }
        let (own, before) = (cell.index(self.size()), self.open_values());
        let mut after = before.clone();
        after[own] = Set::of(value);
        self.clues().iter().zip(self.constraints_by_clue()).position(|(clue, constraints)| {
            let mut direct = constraints.iter().filter(|rule| rule.cells().any(|at| at == own));
            let is_full = || clue.cells().iter().all(|&at| at == cell || self.value(at).is_some());
            direct.any(|rule| !rule.narrow(&mut after.clone()))
                || clue.cells().contains(&cell)
                    && !can_hold(constraints, &after)
                    && (is_full() || can_hold(constraints, &before))
        })
    }

    /// The pairs of filled cells that break a clue, each with the index of that clue.
    ///
    /// Where more than two are to blame, each is paired with the next; a lone one, with itself.
    pub fn clue_conflicts(&self) -> Vec<(usize, (Cell, Cell))> {
        let (open, mut conflicts) = (self.open_values(), Vec::new());
        let cell = |at| Cell::from_index(at, self.size());
        for (index, constraints) in self.constraints_by_clue().iter().enumerate() {
            let broken = constraints.iter().filter(|rule| !rule.narrow(&mut open.clone()));
            let mut pairs: Vec<[usize; 2]> = broken.flat_map(|rule| blamed(rule, &open)).collect();
            // A rule for the whole grid is checked only pair by pair.
            let is_local = !self.clues()[index].cells().is_empty();
            if pairs.is_empty() && is_local {
                pairs = chained(&self.culprits(constraints, open.clone()));
            }
            conflicts.extend(pairs.into_iter().map(|[a, b]| (index, (cell(a), cell(b)))));
        }
        conflicts
    }

    /// For each cell its value, or every value if it is empty.
    fn open_values(&self) -> Vec<Set> {
        let all = Set::values(self.size());
        self.squares.iter().map(|square| square.value().map_or(all, Set::of)).collect()
    }

    /// The filled cells to blame for a broken clue. Each round takes a minimal set that breaks it,
    /// and empties those cells, until the rest break it no more.
    fn culprits(&self, constraints: &[Constraint], mut open: Vec<Set>) -> Vec<usize> {
        let (all, mut culprits) = (Set::values(self.size()), Vec::new());
        while !can_hold(constraints, &open) {
            let mut cells = filled(constraints.iter().flat_map(Constraint::cells), &open);
            let mut fewer = open.clone();
            cells.retain(|&cell| {
                fewer[cell] = all;
                let is_needed = can_hold(constraints, &fewer);
                if is_needed {
                    fewer[cell] = open[cell];
                }
                is_needed
            });
            if cells.is_empty() {
                break;
            }
            cells.iter().for_each(|&cell| open[cell] = all);
            culprits.extend(cells);
        }
        culprits.sort_unstable();
        culprits
    }
}

/// False if the constraints of one clue are shown to leave no way to fill it.
fn can_hold(constraints: &[Constraint], open: &[Set]) -> bool {
    can_fill(constraints, open.to_vec(), &mut { MOST_TRIES })
}

/// Propagation misses much where cells must also differ, as in a cage, so there it backtracks.
fn can_fill(constraints: &[Constraint], mut open: Vec<Set>, tries: &mut usize) -> bool {
    if !Constraint::narrow_all(constraints, &mut open) {
        return false;
    }
    let [Constraint::Differ(cells), _] = constraints else { return true };
    let Some(&cell) = cells.iter().find(|&&cell| open[cell].has_several()) else { return true };
    open[cell].iter().any(|value| {
        let mut supposed = open.clone();
        supposed[cell] = Set::of(value);
        *tries = tries.saturating_sub(1);
        *tries == 0 || can_fill(constraints, supposed, tries)
    })
}

/// The pairs of filled cells to blame for a broken constraint.
fn blamed(constraint: &Constraint, open: &[Set]) -> Vec<[usize; 2]> {
    let cells = &filled(constraint.cells(), open);
    let later = |at: usize| cells[at + 1..].iter().map(move |&b| [cells[at], b]);
    match constraint {
        Constraint::Differ(_) => {
            (0..cells.len()).flat_map(later).filter(|&[a, b]| open[a] == open[b]).collect()
        }
        _ => chained(cells),
    }
}

fn filled(cells: impl Iterator<Item = usize>, open: &[Set]) -> Vec<usize> {
    let mut filled: Vec<usize> = cells.filter(|&cell| !open[cell].has_several()).collect();
    filled.sort_unstable();
    filled.dedup();
    filled
}

fn chained(cells: &[usize]) -> Vec<[usize; 2]> {
    if let &[lone] = cells { vec![[lone, lone]] } else { cells.array_windows().copied().collect() }
}
