//! The transposition table of the planner's searches.

use std::ops::{Index, IndexMut};

use super::position::Position;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::index::{HashIndex, Id};

/// A hash map from positions that numbers its entries, and asks its meter before it grows.
pub(crate) struct PositionMap<const N: usize, V> {
    entries: Vec<(Position<N>, V)>,
    index: HashIndex,
}

impl<const N: usize, V> PositionMap<N, V> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), index: HashIndex::default() }
    }

    pub(crate) fn len(&self) -> Id {
        self.entries.len() as Id
    }

    pub(crate) fn position(&self, id: Id) -> Position<N> {
        self.entries[id as usize].0
    }

    /// Moves a batch's new positions into the map. A batch is faster, as its slots can be prefetched.
    pub(crate) fn add_all(
        &mut self,
        batch: &mut Vec<(Position<N>, V)>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.index.prefetch(batch.iter().map(|(position, _)| position.hash()));
        for (position, value) in batch.drain(..) {
            self.find_or_add(position, value, meter)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn find(&self, position: &Position<N>) -> Option<Id> {
        self.index.find(position.hash(), |id| self.position(id) == *position)
    }

    /// The entry for `position`, which is added with `value` if there is none.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        position: Position<N>,
        value: V,
        meter: &mut Meter,
    ) -> Result<Id, Stopped> {
        let entry = |id| &self.entries[id as usize].0;
        let (is_it, hash_of) = (|id| *entry(id) == position, |id| entry(id).hash());
        let id = self.index.find_or_add(position.hash(), is_it, hash_of, meter)?;
        if id == self.len() {
            meter.push(&mut self.entries, (position, value))?;
        }
        Ok(id)
    }
}

impl<const N: usize, V> Index<Id> for PositionMap<N, V> {
    type Output = V;

    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }
}

impl<const N: usize, V> IndexMut<Id> for PositionMap<N, V> {
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }
}
