//! A hash table in insertion order: linear probing over an index into a vector of entries.
//!
//! A large table's cost is its cache misses. `indexmap` takes three for a look-up; this takes one to
//! find a slot and one to read its entry, and only the first to test for a small integer.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{List, Value, decimal};
use crate::meter::{Meter, memory};
use crate::runtime::Result;

#[derive(Clone, Debug, Default)]
pub(crate) struct HashTable {
    /// One that is removed leaves a gap, until there are more gaps than entries.
    entries: Vec<Option<(Value, Value)>>,
    /// Open addressing over `entries`. Its length is a power of two, and it is never full.
    slots: Vec<Bucket>,
    len: u32,
    /// The entries before this are all gaps.
    first: u32,
    /// Caches, which are emptied by each change that they would miss.
    pub(super) key_list: OnceCell<Rc<List>>,
    pub(super) value_list: OnceCell<Rc<List>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    /// 0 in a free slot.
    fingerprint: u32,
    entry: u32,
}

/// Set in a fingerprint that belongs to one key alone.
const UNIQUE: u32 = 1 << 31;

/// Where a key is, or would go.
#[derive(Clone, Copy)]
pub(crate) enum Lookup {
    At { slot: usize, entry: usize },
    Missing { fingerprint: u32 },
}

impl HashTable {
    pub(crate) const fn len(&self) -> usize {
        self.len as usize
    }

    /// The entries from a place on, each with its place.
    pub(crate) fn entries_from(
        &self,
        start: usize,
    ) -> impl Iterator<Item = (usize, &(Value, Value))> {
        let start = start.max(self.first as usize);
        (start..).zip(&self.entries[start..]).filter_map(|(at, entry)| Some((at, entry.as_ref()?)))
    }

    /// `at` is a place that `find` gave.
    #[inline]
    fn entry(&self, at: usize) -> &(Value, Value) {
        self.entries[at].as_ref().expect("no slot leads to a gap")
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, at: usize) -> &mut Value {
        self.value_list.take();
        &mut self.entries[at].as_mut().expect("no slot leads to a gap").1
    }

    #[inline]
    pub(crate) fn find(&self, key: &Value, meter: &mut Meter<'_>) -> Result<Lookup> {
        let fingerprint = fingerprint_of(key, meter)?;
        let mut at = self.home(fingerprint);
        while let Some(slot) = self.slots.get(at).filter(|slot| slot.fingerprint != 0) {
            let entry = slot.entry as usize;
            if slot.fingerprint == fingerprint
                && (fingerprint & UNIQUE != 0 || self.entry(entry).0.equals(key, meter)?)
            {
                return Ok(Lookup::At { slot: at, entry });
            }
            at = self.next(at);
        }
        Ok(Lookup::Missing { fingerprint })
    }

    /// A key's value, and the place of its entry.
    #[inline]
    pub(crate) fn get(
        &self,
        key: &Value,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, &Value)>> {
        let Lookup::At { entry, .. } = self.find(key, meter)? else { return Ok(None) };
        Ok(Some((entry, &self.entry(entry).1)))
    }

    /// Adds a key that was found missing, and returns its place.
    #[inline]
    pub(crate) fn add(&mut self, fingerprint: u32, key: Value, value: Value) -> Result<usize> {
        if self.entries.len() == self.entries.capacity() || self.len() * 8 >= self.slots.len() * 5 {
            self.grow()?;
        }
        self.occupy(Bucket { fingerprint, entry: self.entries.len() as u32 });
        self.entries.push(Some((key, value)));
        self.set_len(self.len + 1);
        Ok(self.entries.len() - 1)
    }

    /// Adds the entries of a table that has none of these keys.
    pub(crate) fn append(&mut self, other: Self) {
        self.set_len(self.len + other.len);
        if self.len() * 8 > self.slots.len() * 6 {
            self.rebuild((2 * self.len()).next_power_of_two().max(8), |entry| entry);
        }
        for slot in other.slots.into_iter().filter(|slot| slot.fingerprint != 0) {
            self.occupy(Bucket { entry: self.entries.len() as u32 + slot.entry, ..slot });
        }
        self.entries.extend(other.entries);
    }

    pub(crate) fn remove(&mut self, mut free: usize) {
        self.entries[self.slots[free].entry as usize] = None;
        self.set_len(self.len - 1);
        // Each later slot of the cluster moves back, unless that would take it before its home.
        let (mut at, mask) = (self.next(free), self.slots.len() - 1);
        while self.slots[at].fingerprint != 0 {
            let from_home = at.wrapping_sub(self.home(self.slots[at].fingerprint)) & mask;
            if from_home >= at.wrapping_sub(free) & mask {
                self.slots[free] = self.slots[at];
                free = at;
            }
            at = self.next(at);
        }
        self.slots[free] = Bucket::default();
        while let Some(None) = self.entries.get(self.first as usize) {
            self.first += 1;
        }
        if self.entries.len() > 2 * self.len() {
            self.close_gaps();
        }
    }

    #[inline]
    fn set_len(&mut self, len: u32) {
        if std::mem::replace(&mut self.len, len) != len {
            (self.key_list, self.value_list) = Default::default();
        }
    }

    /// By the top bits, so that growing keeps the order.
    #[inline]
    fn home(&self, fingerprint: u32) -> usize {
        ((u64::from(fingerprint & !UNIQUE) * self.slots.len() as u64) >> 31) as usize
    }

    #[inline]
    const fn next(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    #[inline]
    fn occupy(&mut self, slot: Bucket) {
        let mut at = self.home(slot.fingerprint);
        while self.slots[at].fingerprint != 0 {
            at = self.next(at);
        }
        self.slots[at] = slot;
    }

    #[cold]
    fn grow(&mut self) -> Result {
        if self.entries.len() == self.entries.capacity() {
            memory::reserve(&mut self.entries, 1)?;
        }
        if self.len() * 8 >= self.slots.len() * 5 {
            self.rebuild((self.slots.len() * 2).max(8), |entry| entry);
        }
        Ok(())
    }

    fn close_gaps(&mut self) {
        let places: Vec<u32> = (self.entries.iter())
            .scan(0, |kept, entry| {
                Some(std::mem::replace(kept, *kept + u32::from(entry.is_some())))
            })
            .collect();
        self.entries.retain(Option::is_some);
        self.entries.shrink_to(2 * self.len());
        self.first = 0;
        self.rebuild((2 * self.len()).next_power_of_two().max(8), |entry| places[entry as usize]);
    }

    /// Moves to `len` new slots; `renumber` tells where each entry now stands.
    fn rebuild(&mut self, len: usize, renumber: impl Fn(u32) -> u32) {
        for slot in std::mem::replace(&mut self.slots, vec![Bucket::default(); len]) {
            if slot.fingerprint != 0 {
                self.occupy(Bucket { entry: renumber(slot.entry), ..slot });
            }
        }
    }
}

/// 31 well-mixed bits of a key's hash, never all zero.
#[inline]
fn fingerprint_of(key: &Value, meter: &mut Meter<'_>) -> Result<u32> {
    match *key {
        // Each step of `mix` can be undone, so two such integers never get the same fingerprint.
        Value::Integer(small @ -0x4000_0000..0x4000_0000) => Ok(mix(small as u32) | UNIQUE),
        _ => hashed(key, meter),
    }
}

fn hashed(key: &Value, meter: &mut Meter<'_>) -> Result<u32> {
    if let Value::Decimal(number) = *key
        && let Some(integer) = decimal::as_integer(number)
    {
        return fingerprint_of(&integer.into(), meter);
    }
    key.digest(meter).map(|hash| mix((hash ^ hash >> 31) as u32).max(1))
}

#[inline]
const fn mix(bits: u32) -> u32 {
    let spread = bits.wrapping_mul(0x2c1b_3c6d) & !UNIQUE;
    (spread ^ spread >> 15).wrapping_mul(0x297a_2d39) & !UNIQUE
}
