use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::summary::Summary;
use super::{List, Value};
use crate::runtime::Result;

type Entries = IndexMap<Value, Value, FxBuildHasher>;

/// Keeps its keys in the order they came.
#[derive(Clone, Debug, Default)]
pub struct Map {
    entries: Entries,
    pub(super) summary: Summary,
}

impl Map {
    pub const fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn insert(&mut self, key: Value, value: Value) -> Result {
        if self.entries.len() == List::MAX_LEN && !self.entries.contains_key(&key) {
            List::check_len(u64::MAX)?;
        }
        self.summary.touch(key.depth_inside(1)?.max(value.depth_inside(1)?));
        self.entries.insert(key, value);
        Ok(())
    }

    pub fn remove(&mut self, key: &Value) {
        self.summary.touch(0);
        self.entries.shift_remove(key);
    }

    /// A value to overwrite with something that nests at most `depth` deep.
    pub(super) fn value_mut(&mut self, key: &Value, depth: usize) -> Option<&mut Value> {
        self.summary.touch(depth);
        self.entries.get_mut(key)
    }
}
