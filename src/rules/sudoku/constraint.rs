//! The four primitives in which every rule of a grid is stated, for play, search and hints alike.

use std::sync::Arc;

use super::{Mdd, Set, TooLarge};

/// Cells go by their index, row by row, and none comes twice in one constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// No two of the cells are equal.
    Differ(Vec<usize>),
    /// The first cell is less than the second.
    Less(usize, usize),
    /// The cells, each times its weight, add up to the total.
    Sum { terms: Vec<(usize, i32)>, total: i32 },
    /// The cells' values are a row of the table.
    Table { cells: Vec<usize>, table: Arc<Mdd> },
}

impl Constraint {
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        let (listed, terms, pair): (&[usize], &[(usize, i32)], _) = match self {
            Self::Differ(cells) | Self::Table { cells, .. } => (cells, &[], None),
            Self::Sum { terms, .. } => (&[], terms, None),
            &Self::Less(lesser, greater) => (&[], &[], Some([lesser, greater])),
        };
        let weighed = terms.iter().map(|&(cell, _)| cell);
        listed.iter().copied().chain(weighed).chain(pair.into_iter().flatten())
    }

    pub(super) fn weight(&self) -> usize {
        if let Self::Table { table, .. } = self { table.edge_count() } else { 1 }
    }

    /// The same rule on other cells.
    pub fn renumbered(&self, mut new: impl FnMut(usize) -> usize) -> Self {
        match self {
            Self::Differ(cells) => Self::Differ(cells.iter().copied().map(new).collect()),
            &Self::Less(lesser, greater) => Self::Less(new(lesser), new(greater)),
            Self::Sum { terms, total } => Self::Sum {
                terms: terms.iter().map(|&(cell, weight)| (new(cell), weight)).collect(),
                total: *total,
            },
            Self::Table { cells, table } => Self::Table {
                cells: cells.iter().copied().map(new).collect(),
                table: table.clone(),
            },
        }
    }

    /// Removes some values that it rules out from `open`, which has a set for each cell. False if
    /// it can't hold. When every cell has one value, that is exactly whether it fails.
    pub fn narrow(&self, open: &mut [Set]) -> bool {
        match self {
            Self::Differ(cells) => {
                let decided = cells.iter().filter_map(|&cell| open[cell].only());
                let taken: Set = decided.clone().collect();
                if taken.len() < decided.count() {
                    return false;
                }
                for &cell in cells {
                    if open[cell].has_several() {
                        open[cell] -= taken;
                    }
                }
            }
            &Self::Less(lesser, greater) => {
                let (low, high) = (open[lesser].lowest(), open[greater].highest());
                open[lesser] -= Set::starting_at(high.unwrap_or(0));
                open[greater] -= low.map_or(Set::FULL, Set::up_to);
            }
            Self::Sum { terms, total } => {
                let (low, high) = reach(terms, open);
                for &(cell, weight) in terms {
                    let (least, most) = reach(&[(cell, weight)], open);
                    let allowed = total - (high - most)..=total - (low - least);
                    let fits = |&value: &u8| allowed.contains(&(weight * i32::from(value)));
                    open[cell] = open[cell].iter().filter(fits).collect();
                }
            }
            Self::Table { cells, table } => {
                let mut own: Vec<Set> = cells.iter().map(|&cell| open[cell]).collect();
                table.narrow(&mut own);
                cells.iter().zip(own).for_each(|(&cell, left)| open[cell] = left);
            }
        }
        self.cells().all(|cell| !open[cell].is_empty())
    }

    /// Narrows by several constraints until nothing changes. False if they can't all hold.
    pub fn narrow_all(constraints: &[Self], open: &mut [Set]) -> bool {
        let count = |open: &[Set]| open.iter().map(|values| values.len()).sum::<usize>();
        loop {
            let before = count(open);
            if !constraints.iter().all(|constraint| constraint.narrow(open)) {
                return false;
            } else if constraints.len() == 1 || count(open) == before {
                return true;
            }
        }
    }

    /// The ways to break it, on a grid of this size: it fails exactly when one of them holds.
    pub fn negations(&self, size: usize) -> Result<Vec<Self>, TooLarge> {
        let pair = |cells: [usize; 2], table: &Arc<Mdd>| Self::Table {
            cells: cells.into(),
            table: table.clone(),
        };
        Ok(match self {
            Self::Differ(cells) => {
                let equal = Mdd::of_test((size, 2), |row| row[0] == row[1])?.into();
                let pairs = (0..cells.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
                pairs.map(|places| pair(places.map(|at| cells[at]), &equal)).collect()
            }
            &Self::Less(a, b) => {
                vec![pair([a, b], &Mdd::of_test((size, 2), |row| row[0] >= row[1])?.into())]
            }
            Self::Sum { terms, total } => {
                let (low, high) = reach(terms, &vec![Set::values(size); size * size]);
                let mut others: Vec<i32> = (low..=high).filter(|other| other != total).collect();
                others.sort_by_key(|other| other.abs_diff(*total));
                others.into_iter().map(|total| Self::Sum { terms: terms.clone(), total }).collect()
            }
            Self::Table { cells, table } => {
                vec![Self::Table { cells: cells.clone(), table: table.complement(size)?.into() }]
            }
        })
    }
}

/// The least and the most that some weighted cells can add up to.
fn reach(terms: &[(usize, i32)], open: &[Set]) -> (i32, i32) {
    terms.iter().fold((0, 0), |(low, high), &(cell, weight)| {
        let [a, b] = [open[cell].lowest(), open[cell].highest()]
            .map(|value| weight * i32::from(value.unwrap_or(0)));
        (low + a.min(b), high + a.max(b))
    })
}
