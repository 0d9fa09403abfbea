//! The four primitives in which every rule of a grid is stated, for play, search and hints alike.

use std::sync::Arc;

use super::{Set, Table};

/// Cells go by their index, row by row, and none comes twice in one constraint.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// No two of the cells are equal.
    Differ(Vec<usize>),
    /// The first cell is less than the second.
    Less(usize, usize),
    /// The cells, each times its weight, add up to the total.
    Sum { terms: Vec<(usize, i32)>, total: i32 },
    /// The cells' values are a row of the table.
    Table { cells: Vec<usize>, table: Arc<Table> },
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

    /// Whether the filled cells show that it can't hold, whatever the empty ones of a grid of
    /// `size` take. With no cell empty, that is whether it fails.
    pub fn is_broken(&self, size: usize, value: impl Fn(usize) -> Option<u8>) -> bool {
        let least = |cell| i32::from(value(cell).unwrap_or(1));
        let most = |cell| i32::from(value(cell).unwrap_or(size as u8));
        match self {
            Self::Differ(cells) => {
                let filled = cells.iter().filter_map(|&cell| value(cell));
                filled.clone().collect::<Set>().len() < filled.count()
            }
            &Self::Less(lesser, greater) => least(lesser) >= most(greater),
            Self::Sum { terms, total } => {
                let (low, high) = terms.iter().fold((0, 0), |(low, high), &(cell, weight)| {
                    let (a, b) = (weight * least(cell), weight * most(cell));
                    (low + a.min(b), high + a.max(b))
                });
                !(low..=high).contains(total)
            }
            Self::Table { cells, table } => {
                let open = cells.iter().map(|&cell| value(cell).map_or(Set::FULL, Set::of));
                !table.narrow(&mut open.collect::<Vec<_>>())
            }
        }
    }
}
