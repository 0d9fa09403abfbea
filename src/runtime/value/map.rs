//! Maps: a hash table in insertion order, whose changed copies share its entries.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::overlay::{self, CowOverlay, Patchable};
use super::summary::Summary;
use super::table::{HashTable, Lookup};
use super::{List, Value};
use crate::meter::Meter;
use crate::runtime::Result;

/// A map that keeps its keys in the order they came. Hashing or comparing a large key is work, so
/// each look-up takes a meter.
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// Empty if there is an overlay.
    table: HashTable,
    overlay: Option<Box<CowOverlay<Self>>>,
    pub(super) summary: Summary,
}

#[derive(Default)]
pub(super) struct MapPatch {
    /// New values, by the place of their entry.
    replaced: FxHashMap<usize, Value>,
    added: HashTable,
    /// The slot of a key to remove. A patch with one holds nothing else, and is never read through.
    removed: Option<usize>,
}

impl Map {
    pub fn len(&self) -> usize {
        self.peek(|base, patch| base.len() + patch.added.len())
            .unwrap_or_else(|| self.table().len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn entries(&self) -> impl Iterator<Item = &(Value, Value)> {
        self.table().entries_from(0).map(|(_, entry)| entry)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Value> {
        self.entries().map(|(key, _)| key)
    }

    pub fn key_list(&self) -> Result<Value> {
        self.listed(&self.table().key_list, self.keys())
    }

    pub fn value_list(&self) -> Result<Value> {
        self.listed(&self.table().value_list, self.entries().map(|(_, value)| value))
    }

    /// A long list is cached, as a loop may read `keys(m)[i]` on every round.
    fn listed<'a>(
        &self,
        cache: &OnceCell<Rc<List>>,
        items: impl Iterator<Item = &'a Value>,
    ) -> Result<Value> {
        if let Some(list) = cache.get() {
            return Ok(Value::List(Rc::clone(list)));
        }
        List::afford(self.len() as u64)?;
        let list = Rc::new(List::new(items.cloned().collect())?);
        if list.len() >= 32 {
            cache.get_or_init(|| Rc::clone(&list));
        }
        Ok(Value::List(list))
    }

    /// The first key at or after a place, and its place. Places count from 0, and while no key has
    /// been removed they have no gaps.
    pub fn key_from(&self, place: usize) -> Option<(usize, &Value)> {
        self.table().entries_from(place).next().map(|(at, (key, _))| (at, key))
    }

    #[inline]
    pub fn contains(&self, key: &Value, meter: &mut Meter<'_>) -> Result<bool> {
        match self.overlay {
            None => Ok(matches!(self.table.find(key, meter)?, Lookup::At { .. })),
            Some(_) => Ok(self.get_cloned(key, meter)?.is_some()),
        }
    }

    pub fn get(&self, key: &Value, meter: &mut Meter<'_>) -> Result<Option<&Value>> {
        Ok(self.table().get(key, meter)?.map(|(_, value)| value))
    }

    /// The same, without merging an overlay.
    pub fn get_cloned(&self, key: &Value, meter: &mut Meter<'_>) -> Result<Option<Value>> {
        if self.overlay.is_some() {
            // The key may hold this very map. If so, hashing it merges the overlay before the peek.
            key.digest(meter)?;
        }
        let patched = self.peek(|base, patch| match base.get(key, meter)? {
            Some((entry, value)) => Ok(Some(patch.replaced.get(&entry).unwrap_or(value).clone())),
            None => Ok(patch.added.get(key, meter)?.map(|(_, value)| value.clone())),
        });
        patched.unwrap_or_else(|| Ok(self.get(key, meter)?.cloned()))
    }

    /// Sets a key that pz itself has made, and so is small.
    pub fn insert(&mut self, key: Value, value: Value) -> Result {
        self.set(key, value, &mut Meter::unlimited())
    }

    /// Sets a key, and returns its place.
    #[inline]
    pub fn place(&mut self, key: Value, value: Value, meter: &mut Meter<'_>) -> Result<usize> {
        self.summary.touch(key.depth_inside(1)?.max(value.depth_inside(1)?));
        let (table, earlier) = match self.overlay.as_mut().map(|overlay| overlay.edit()) {
            None => (&mut self.table, 0),
            Some((base, patch)) => {
                if let Some((entry, _)) = base.table.get(&key, meter)? {
                    patch.replaced.insert(entry, value);
                    return Ok(entry);
                }
                (&mut patch.added, base.table.len())
            }
        };
        match table.find(&key, meter)? {
            Lookup::At { entry, .. } => {
                table.value_mut(entry).set(value);
                Ok(earlier + entry)
            }
            Lookup::Missing { fingerprint } => {
                List::check_len((earlier + table.len()) as u64 + 1)?;
                Ok(earlier + table.add(fingerprint, key, value)?)
            }
        }
    }

    #[inline]
    pub fn set(&mut self, key: Value, value: Value, meter: &mut Meter<'_>) -> Result {
        self.place(key, value, meter).map(drop)
    }

    /// A copy without a key.
    pub fn without(self: &Rc<Self>, key: &Value, meter: &mut Meter<'_>) -> Result<Rc<Self>> {
        let base = overlay::flattened(self);
        let Lookup::At { slot, .. } = base.table.find(key, meter)? else {
            return Ok(Rc::clone(self));
        };
        let patch = MapPatch { removed: Some(slot), ..MapPatch::default() };
        Ok(Rc::new(overlay::patched(base, patch)))
    }

    /// A value to overwrite with something that nests at most `depth` deep.
    pub(super) fn value_mut(
        &mut self,
        key: &Value,
        depth: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<&mut Value>> {
        self.summary.touch(depth);
        let table = match self.overlay.as_mut().map(|overlay| overlay.edit()) {
            None => &mut self.table,
            Some((base, patch)) => match base.table.get(key, meter)? {
                Some((entry, old)) => {
                    return Ok(Some(patch.replaced.entry(entry).or_insert_with(|| old.clone())));
                }
                None => &mut patch.added,
            },
        };
        let Lookup::At { entry, .. } = table.find(key, meter)? else { return Ok(None) };
        Ok(Some(table.value_mut(entry)))
    }

    #[inline]
    fn table(&self) -> &HashTable {
        self.overlay.as_ref().map_or(&self.table, |overlay| &overlay.merged().table)
    }

    #[inline]
    fn peek<R>(&self, read: impl FnOnce(&HashTable, &MapPatch) -> R) -> Option<R> {
        self.overlay.as_ref()?.peek(|base, patch| read(&base.table, patch))
    }
}

impl Patchable for Map {
    type Patch = MapPatch;

    fn weight(&self) -> usize {
        2 * self.len()
    }

    fn shares_contents(&self) -> bool {
        false
    }

    #[inline]
    fn overlay(&self) -> Option<&CowOverlay<Self>> {
        self.overlay.as_deref()
    }

    fn with_overlay(&self, overlay: Box<CowOverlay<Self>>) -> Self {
        Self {
            table: HashTable::default(),
            overlay: Some(overlay),
            summary: self.summary.of_part(),
        }
    }

    fn apply(&mut self, MapPatch { replaced, added, removed }: MapPatch) {
        let new_parts = added.entries_from(0).flat_map(|(_, (key, value))| [key, value]);
        self.summary.touch(new_parts.chain(replaced.values()).map(Value::depth).max().unwrap_or(0));
        replaced.into_iter().for_each(|(entry, new)| self.table.value_mut(entry).set(new));
        match removed {
            Some(slot) => self.table.remove(slot),
            None => self.table.append(added),
        }
    }
}
