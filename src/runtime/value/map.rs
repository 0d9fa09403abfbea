use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::Rc;

use super::Value;
use super::summary::Summary;
use super::table::{Found, Table};
use crate::meter::Meter;
use crate::runtime::Result;

/// A map that keeps its keys in the order they came. Hashing or comparing a large key is work, so
/// each look-up takes a meter.
#[derive(Default)]
pub struct Map {
    /// Made when it is first needed.
    table: OnceCell<Table>,
    /// Until then: the map that this is a copy of, and the slot that it lacks.
    without: Cell<Option<(Rc<Self>, usize)>>,
    pub(super) summary: Summary,
}

impl Map {
    pub fn len(&self) -> usize {
        self.table().len()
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

    /// The first key at or after a place, and its place. Places count from 0, and while no key has
    /// been removed they have no gaps.
    pub fn key_from(&self, place: usize) -> Option<(usize, &Value)> {
        self.table().entries_from(place).next().map(|(at, (key, _))| (at, key))
    }

    #[inline]
    pub fn contains(&self, key: &Value, meter: &mut Meter<'_>) -> Result<bool> {
        Ok(matches!(self.table().find(key, meter)?, Found::At { .. }))
    }

    pub fn get(&self, key: &Value, meter: &mut Meter<'_>) -> Result<Option<&Value>> {
        let Found::At { entry, .. } = self.table().find(key, meter)? else { return Ok(None) };
        Ok(self.table().entry(entry).map(|(_, value)| value))
    }

    /// Sets a key that pz itself has made, and so is small.
    pub fn insert(&mut self, key: Value, value: Value) -> Result {
        self.set(key, value, &mut super::unlimited())
    }

    /// Sets a key, and returns its place.
    #[inline]
    pub fn place(&mut self, key: Value, value: Value, meter: &mut Meter<'_>) -> Result<usize> {
        let table = self.table_mut(key.depth_inside(1)?.max(value.depth_inside(1)?));
        match table.find(&key, meter)? {
            Found::At { entry, .. } => {
                table.value_mut(entry).into_iter().zip([value]).for_each(|(old, new)| old.set(new));
                Ok(entry)
            }
            Found::Missing { fingerprint } => table.add(fingerprint, key, value),
        }
    }

    #[inline]
    pub fn set(&mut self, key: Value, value: Value, meter: &mut Meter<'_>) -> Result {
        self.place(key, value, meter).map(drop)
    }

    /// A copy without a key. It is made only when it is first read: in `m = without(m, k)`, the
    /// original has no other owner by then, and is taken over instead.
    pub fn without(self: &Rc<Self>, key: &Value, meter: &mut Meter<'_>) -> Result<Rc<Self>> {
        let Found::At { slot, .. } = self.table().find(key, meter)? else {
            return Ok(Rc::clone(self));
        };
        let without = Cell::new(Some((Rc::clone(self), slot)));
        Ok(Rc::new(Self { table: OnceCell::new(), without, summary: self.summary.of_part() }))
    }

    /// A value to overwrite with something that nests at most `depth` deep.
    pub(super) fn value_mut(
        &mut self,
        key: &Value,
        depth: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<&mut Value>> {
        let table = self.table_mut(depth);
        let Found::At { entry, .. } = table.find(key, meter)? else { return Ok(None) };
        Ok(table.value_mut(entry))
    }

    #[inline]
    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let Some((original, slot)) = self.without.take() else { return Table::default() };
            let mut table = Rc::unwrap_or_clone(original).table.into_inner().unwrap_or_default();
            table.remove(slot);
            table
        })
    }

    #[inline]
    fn table_mut(&mut self, depth: usize) -> &mut Table {
        self.summary.touch(depth);
        self.table();
        self.table.get_mut().expect("the table has just been made")
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        let (table, summary) = (self.table().clone().into(), self.summary.clone());
        Self { table, without: Cell::new(None), summary }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}
