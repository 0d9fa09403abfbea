//! The peers of each cell: the cells that must hold a different value from it.

/// Which cells must differ from which. Cells go by their index, row by row.
#[derive(Debug)]
pub(crate) struct Peers(Vec<Vec<usize>>);

impl Peers {
    /// From groups of cells that all differ.
    pub(crate) fn new(cell_count: usize, groups: &[&[usize]]) -> Self {
        let mut peers = vec![Vec::new(); cell_count];
        for &cells in groups {
            for &cell in cells {
                peers[cell].extend(cells.iter().filter(|&&other| other != cell));
            }
        }
        for seen in &mut peers {
            seen.sort_unstable();
            seen.dedup();
        }
        Self(peers)
    }

    /// In rising order.
    pub(crate) fn of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.0[cell].iter().copied()
    }

    pub(crate) fn differ(&self, a: usize, b: usize) -> bool {
        self.0[a].binary_search(&b).is_ok()
    }
}
