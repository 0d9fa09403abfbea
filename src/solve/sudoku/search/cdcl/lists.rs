//! Adjacency lists in compressed sparse row form.

/// A list of indices for each cell, all in one block of memory.
pub(crate) struct AdjacencyLists {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl AdjacencyLists {
    /// Files each item under its cell, keeping their order.
    pub(crate) fn new(
        cell_count: usize,
        entries: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        // Each start is a place ahead while its list is filled, which leaves it on the next list's.
        let mut starts = vec![0; cell_count + 2];
        entries.clone().for_each(|(cell, _)| starts[cell + 2] += 1);
        (0..=cell_count).for_each(|at| starts[at + 1] += starts[at]);
        let mut items = vec![0; starts[cell_count + 1] as usize];
        entries.for_each(|(cell, item)| {
            items[starts[cell + 1] as usize] = item as u32;
            starts[cell + 1] += 1;
        });
        Self { starts, items }
    }

    #[inline]
    pub(crate) fn of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let list = &self.items[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        list.iter().map(|&item| item as usize)
    }
}
