use std::ops::{Index, IndexMut};

use super::meter::Meter;
use super::position::Position;
use crate::solve::Stopped;

/// An entry's number: how many were added to its table before it.
pub type Id = u32;

/// A hash map from positions that asks its meter before it grows, and can be interrupted while it does.
pub struct Table<const N: usize, V> {
    entries: Vec<(Position<N>, V)>,
    /// Probed linearly, and never more than half full.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: Id,
}

impl Slot {
    const EMPTY: Self = Self { hash: 0, id: Id::MAX };

    fn is_empty(self) -> bool {
        self.id == Id::MAX
    }
}

impl<const N: usize, V> Table<N, V> {
    pub fn new(meter: &mut Meter) -> Result<Self, Stopped> {
        Ok(Self { entries: Vec::new(), slots: meter.filled(128, Slot::EMPTY)? })
    }

    pub fn release(self, meter: &mut Meter) {
        meter.release(self.entries);
        meter.release(self.slots);
    }

    pub fn len(&self) -> Id {
        self.entries.len() as Id
    }

    pub fn position(&self, id: Id) -> Position<N> {
        self.entries[id as usize].0
    }

    #[inline]
    pub fn find(&self, position: &Position<N>) -> Option<Id> {
        self.probe(position, position.hash()).ok()
    }

    /// The entry for `position`, and whether it was only now added with `value`.
    #[inline]
    pub fn find_or_add(
        &mut self,
        position: Position<N>,
        value: V,
        meter: &mut Meter,
    ) -> Result<(Id, bool), Stopped> {
        let hash = position.hash();
        let vacancy = match self.probe(&position, hash) {
            Ok(id) => return Ok((id, false)),
            Err(vacancy) => vacancy,
        };
        let id = self.len();
        meter.push(&mut self.entries, (position, value))?;
        meter.positions += 1;
        self.slots[vacancy] = Slot { hash, id };
        if 2 * self.entries.len() >= self.slots.len() {
            self.grow(meter)?;
        }
        Ok((id, true))
    }

    /// The entry for `position`, or else the slot where it belongs.
    #[inline]
    fn probe(&self, position: &Position<N>, hash: u32) -> Result<Id, usize> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot.is_empty() {
                return Err(at);
            }
            if slot.hash == hash && self.entries[slot.id as usize].0 == *position {
                return Ok(slot.id);
            }
            at = self.after(at);
        }
    }

    /// Taken from the top of the hash, so that growing reads and writes the slots in order.
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        if self.len() > Id::MAX / 8 {
            return Err(meter.out_of_memory());
        }
        let larger = meter.filled(2 * self.slots.len(), Slot::EMPTY)?;
        let old = std::mem::replace(&mut self.slots, larger);
        for &slot in old.iter().filter(|slot| !slot.is_empty()) {
            let mut at = self.home(slot.hash);
            while !self.slots[at].is_empty() {
                at = self.after(at);
            }
            self.slots[at] = slot;
            meter.tick(1)?;
        }
        meter.release(old);
        Ok(())
    }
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
