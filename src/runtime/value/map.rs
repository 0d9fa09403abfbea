//! A hash map that keeps its keys in the order they came.
//!
//! A large map's cost is its cache misses. `indexmap` takes three for a look-up; this takes one to
//! find a slot and one to read its entry, and none of the second kind to test for a small integer.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::summary::Summary;
use super::{List, Value};
use crate::runtime::Result;

#[derive(Clone, Debug, Default)]
pub struct Map {
    entries: Vec<(Value, Value)>,
    /// Open addressing over `entries`. Its length is a power of two, and it is never full.
    slots: Vec<Slot>,
    pub(super) summary: Summary,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// 0 in a free slot.
    fingerprint: u32,
    entry: u32,
}

/// Set in the fingerprint of a key that no other key shares its fingerprint with.
const UNIQUE: u32 = 1 << 31;

impl Map {
    pub fn entries(&self) -> &[(Value, Value)] {
        &self.entries
    }

    pub fn keys(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|(key, _)| key)
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> bool {
        self.find(key, fingerprint_of(key)).is_some()
    }

    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.find(key, fingerprint_of(key)).map(|entry| &self.entries[entry].1)
    }

    pub fn insert(&mut self, key: Value, value: Value) -> Result {
        self.summary.touch(key.depth_inside(1)?.max(value.depth_inside(1)?));
        let fingerprint = fingerprint_of(&key);
        if let Some(entry) = self.find(&key, fingerprint) {
            self.entries[entry].1 = value;
            return Ok(());
        }
        List::check_len(self.entries.len() as u64 + 1)?;
        if self.entries.len() * 8 >= self.slots.len() * 5 {
            self.rebuild((self.slots.len() * 2).max(8), Some);
        }
        self.occupy(Slot { fingerprint, entry: self.entries.len() as u32 });
        self.entries.push((key, value));
        Ok(())
    }

    pub fn remove(&mut self, key: &Value) {
        let Some(gone) = self.find(key, fingerprint_of(key)) else { return };
        self.summary.touch(0);
        self.entries.remove(gone);
        let gone = gone as u32;
        self.rebuild(self.slots.len(), |entry| {
            (entry != gone).then(|| entry - u32::from(entry > gone))
        });
    }

    /// A value to overwrite with something that nests at most `depth` deep.
    pub(super) fn value_mut(&mut self, key: &Value, depth: usize) -> Option<&mut Value> {
        self.summary.touch(depth);
        self.find(key, fingerprint_of(key)).map(|entry| &mut self.entries[entry].1)
    }

    #[inline]
    fn find(&self, key: &Value, fingerprint: u32) -> Option<usize> {
        let is_it = |slot: &Slot| {
            slot.fingerprint == fingerprint
                && (fingerprint & UNIQUE != 0 || self.entries[slot.entry as usize].0 == *key)
        };
        let mut taken = self
            .probes(fingerprint)
            .map_while(|at| self.slots.get(at).copied().filter(|slot| slot.fingerprint != 0));
        taken.find(is_it).map(|slot| slot.entry as usize)
    }

    /// The slots to try for a fingerprint. It starts by the top bits, so that growing keeps the order.
    #[inline]
    fn probes(&self, fingerprint: u32) -> impl Iterator<Item = usize> + use<> {
        let len = self.slots.len();
        let home = ((u64::from(fingerprint & !UNIQUE) * len as u64) >> 31) as usize;
        (home..).map(move |at| at & len.wrapping_sub(1))
    }

    fn occupy(&mut self, slot: Slot) {
        if let Some(free) =
            self.probes(slot.fingerprint).find(|&at| self.slots[at].fingerprint == 0)
        {
            self.slots[free] = slot;
        }
    }

    /// Moves to `len` new slots; `renumber` tells where each entry now stands, if anywhere.
    fn rebuild(&mut self, len: usize, renumber: impl Fn(u32) -> Option<u32>) {
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); len]) {
            if slot.fingerprint != 0
                && let Some(entry) = renumber(slot.entry)
            {
                self.occupy(Slot { entry, ..slot });
            }
        }
    }
}

/// 31 well-mixed bits of a key's hash, never all zero.
#[inline]
fn fingerprint_of(key: &Value) -> u32 {
    match *key {
        // Each step of `mix` can be undone, so two such integers never get the same fingerprint.
        Value::Integer(small @ -0x4000_0000..0x4000_0000) => mix(small as u32) | UNIQUE,
        _ => {
            let hash = FxBuildHasher.hash_one(key);
            mix((hash ^ hash >> 31) as u32).max(1)
        }
    }
}

#[inline]
const fn mix(bits: u32) -> u32 {
    let spread = bits.wrapping_mul(0x2c1b_3c6d) & !UNIQUE;
    (spread ^ spread >> 15).wrapping_mul(0x297a_2d39) & !UNIQUE
}

#[cfg(test)]
mod tests {
    use indexmap::IndexMap;
    use proptest::prelude::*;

    use super::*;
    use crate::rules::samples::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn it_agrees_with_indexmap(steps in prop::collection::vec((0..4_u8, -40..40_i64, 0..4_u32), 0..300)) {
            let (mut map, mut model) = (Map::default(), IndexMap::new());
            for (action, number, kind) in steps {
                // Among these are integers that differ only above the bits of a fingerprint.
                let key = if kind == 3 { Value::from(number.to_string()) } else { Value::from(number + (i64::from(kind) << 31)) };
                prop_assert_eq!(map.get(&key), model.get(&key));
                if action == 0 {
                    map.remove(&key);
                    model.shift_remove(&key);
                } else {
                    map.insert(key.clone(), action.into()).unwrap();
                    model.insert(key, Value::from(action));
                }
            }
            prop_assert!(map.entries().iter().cloned().eq(model));
        }
    }
}
