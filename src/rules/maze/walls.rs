use crate::rules::Cell;

/// The part of a maze that play never changes, shared between its copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walls {
    /// Stands in for `barriers` in a hash, and comes first so that unequal walls differ at once.
    pub fingerprint: u64,
    pub rows: usize,
    pub cols: usize,
    barriers: Vec<bool>,
}

impl Walls {
    pub fn open(rows: usize, cols: usize) -> Self {
        Self { fingerprint: 0, rows, cols, barriers: vec![false; rows * cols] }
    }

    pub fn barriers(&self) -> &[bool] {
        &self.barriers
    }

    pub fn is_barrier(&self, cell: Cell) -> bool {
        self.barriers[cell.index(self.cols)]
    }

    pub fn set(&mut self, index: usize, barrier: bool) {
        if std::mem::replace(&mut self.barriers[index], barrier) != barrier {
            let spread = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.fingerprint ^= spread ^ (spread >> 29);
        }
    }
}
