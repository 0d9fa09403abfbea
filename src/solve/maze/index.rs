//! An open-addressing hash index with linear probing, under both solvers' transposition tables.

use crate::meter::{Meter, Stopped};

/// An entry's number: how many were added before it.
pub(crate) type Id = u32;

/// Finds numbered entries by their hashes, and can be interrupted while it grows.
///
/// A large search spends its time waiting for memory. So unlike a library's table, this one can be
/// fetched ahead of time, and a slot is one word: an id, under as many bits of its hash as fit.
#[derive(Default)]
pub(crate) struct HashIndex {
    /// A power of two of them, at most half in use, probed in order.
    slots: Vec<u32>,
    len: Id,
}

const EMPTY: u32 = u32::MAX;

impl HashIndex {
    /// This leaves callers a few bits of an id for their own use.
    const MOST_SLOTS: usize = 1 << 29;

    pub(crate) fn len(&self) -> Id {
        self.len
    }

    /// Brings the slots for some hashes into the cache, all at once.
    #[inline]
    pub(crate) fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        let slots = hashes.filter_map(|hash| self.slots.get(hash as usize & self.mask()));
        std::hint::black_box(slots.fold(0, |all, slot| all ^ slot));
    }

    #[inline]
    pub(crate) fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Option<Id> {
        self.probe(hash, is_it).ok()
    }

    /// The entry that `is_it`, or else the next id, for an entry that the caller must now add.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        hash: u64,
        is_it: impl Fn(Id) -> bool,
        hash_of: impl Fn(Id) -> u64,
        meter: &mut Meter,
    ) -> Result<Id, Stopped> {
        if 2 * self.len as usize == self.slots.len() {
            self.grow(hash_of, meter)?;
        }
        Ok(self.probe(hash, is_it).unwrap_or_else(|free| {
            self.slots[free] = self.tag(hash) | self.len;
            meter.positions += 1;
            self.len += 1;
            self.len - 1
        }))
    }

    /// The entry that `is_it`, or else a free slot for it.
    #[inline(always)]
    fn probe(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let (mask, tag) = (self.mask(), self.tag(hash));
        let mut at = hash as usize & mask;
        while let Some(&slot) = self.slots.get(at).filter(|&&slot| slot != EMPTY) {
            let id = slot ^ tag;
            if id as usize <= mask && is_it(id) {
                return Ok(id);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[cold]
    fn grow(&mut self, hash_of: impl Fn(Id) -> u64, meter: &mut Meter) -> Result<(), Stopped> {
        // The entries are half as many as the slots, and so come in whole batches.
        const BATCH: Id = 64;
        // Slots are small beside their entries, and filing them all again is slow, so it grows fast.
        let slots = (4 * self.slots.len()).max(128);
        if slots > Self::MOST_SLOTS {
            return Err(meter.out_of_memory());
        }
        // Freed first, so that the old slots and the new are never held together.
        self.slots = Vec::new();
        self.slots = meter.filled(slots, EMPTY)?;
        for first in (0..self.len).step_by(BATCH as usize) {
            meter.tick(BATCH as usize / 2)?;
            let hashes: [u64; BATCH as usize] = std::array::from_fn(|n| hash_of(first + n as Id));
            self.prefetch(hashes.into_iter());
            for (id, hash) in (first..).zip(hashes) {
                if let Err(free) = self.probe(hash, |_| false) {
                    self.slots[free] = self.tag(hash) | id;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }
}

/// Spreads each bit of a word over all of them.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
