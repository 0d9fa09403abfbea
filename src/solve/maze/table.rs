use std::ops::{Index, IndexMut};

use hashbrown::HashTable;

use super::meter::Meter;
use super::position::Position;
use crate::solve::Stopped;

/// An entry's number: how many were added to its table before it.
pub type Id = u32;

/// A hash map from positions that asks its meter before it grows, and can be interrupted while it does.
pub struct Table<const N: usize, V> {
    entries: Vec<(Position<N>, V)>,
    ids: HashTable<Id>,
}

impl<const N: usize, V> Table<N, V> {
    /// This leaves callers a few bits of an id for their own use.
    const MOST_ENTRIES: Id = Id::MAX / 8;

    pub fn new() -> Self {
        Self { entries: Vec::new(), ids: HashTable::new() }
    }

    pub fn release(self, meter: &mut Meter) {
        meter.release(self.entries);
        meter.refund::<u8>(bytes_for(self.ids.capacity()));
    }

    pub fn len(&self) -> Id {
        self.entries.len() as Id
    }

    pub fn position(&self, id: Id) -> Position<N> {
        self.entries[id as usize].0
    }

    #[inline]
    pub fn find(&self, position: &Position<N>) -> Option<Id> {
        self.ids.find(position.hash(), |&id| self.entries[id as usize].0 == *position).copied()
    }

    /// The entry for `position`, which is added with `value` if there is none.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        position: Position<N>,
        value: V,
        meter: &mut Meter,
    ) -> Result<Id, Stopped> {
        match self.find(&position) {
            Some(id) => Ok(id),
            None => self.add(position, value, meter),
        }
    }

    #[inline]
    fn add(&mut self, position: Position<N>, value: V, meter: &mut Meter) -> Result<Id, Stopped> {
        if self.ids.len() == self.ids.capacity() {
            self.grow(meter)?;
        }
        let id = self.len();
        meter.push(&mut self.entries, (position, value))?;
        meter.positions += 1;
        self.file(id, position.hash());
        Ok(id)
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        if self.len() > Self::MOST_ENTRIES / 4 {
            return Err(meter.out_of_memory());
        }
        // Ids are small beside their entries, and filing them all again is slow, so it grows fast.
        let capacity = (4 * self.ids.capacity()).max(112);
        meter.refund::<u8>(bytes_for(std::mem::take(&mut self.ids).capacity()));
        meter.claim::<u8>(bytes_for(capacity))?;
        self.ids = HashTable::with_capacity(capacity);
        (0..self.len()).try_for_each(|id| {
            self.file(id, self.position(id).hash());
            meter.tick(1)
        })
    }

    #[inline]
    fn file(&mut self, id: Id, hash: u64) {
        self.ids.insert_unique(hash, id, |&id| self.entries[id as usize].0.hash());
    }
}

/// Each bucket holds an id and a control byte, and one bucket in eight stays empty.
fn bytes_for(capacity: usize) -> usize {
    capacity / 7 * 8 * (size_of::<Id>() + 1)
}

impl<const N: usize, V> Index<Id> for Table<N, V> {
    type Output = V;

    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }
}

impl<const N: usize, V> IndexMut<Id> for Table<N, V> {
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }
}
