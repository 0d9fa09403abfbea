use super::summary::Summary;
use super::{Sequence, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

#[derive(Clone, Debug, Default)]
pub struct List {
    items: Vec<Value>,
    pub(super) summary: Summary,
}

impl List {
    pub const MAX_LEN: usize = 20_000_000;

    pub fn new(items: Vec<Value>) -> Result<Self> {
        Self::check_len(items.len() as u64)?;
        let mut summary = Summary::default();
        for item in &items {
            summary.touch(item.depth_inside(1)?);
        }
        Ok(Self { items, summary })
    }

    /// A short list whose items hold no others.
    pub(super) fn flat(items: Vec<Value>) -> Self {
        debug_assert!(items.iter().all(|item| item.depth() == 0));
        Self { items, summary: Summary::default() }
    }

    #[inline]
    pub fn check_len(len: u64) -> Result {
        if len <= Self::MAX_LEN as u64 {
            return Ok(());
        }
        Err(Diagnostic::new(
            Code::Limit,
            "this would pass the limit of 20 million items in one list or map",
        ))
    }

    #[inline]
    pub fn push(&mut self, item: Value) -> Result {
        Self::check_len(self.items.len() as u64 + 1)?;
        self.summary.touch(item.depth_inside(1)?);
        self.items.push(item);
        Ok(())
    }

    /// Adds `times` copies of the items of another list.
    pub(super) fn extend(&mut self, more: Sequence<'_>, times: u64) -> Result {
        let added = more.len().saturating_mul(times);
        Self::check_len(added.saturating_add(self.items.len() as u64))?;
        if added == 0 {
            return Ok(());
        }
        self.summary.touch(more.iter().map(|item| item.depth()).max().unwrap_or(0));
        self.items.reserve(added as usize);
        match more {
            Sequence::List([item]) => {
                self.items.resize(self.items.len() + added as usize, item.clone())
            }
            _ => (0..times).for_each(|_| self.items.extend(more.iter())),
        }
        Ok(())
    }

    /// An item to overwrite with something that nests at most `depth` deep.
    #[inline]
    pub(in crate::runtime) fn item_mut(&mut self, index: usize, depth: usize) -> &mut Value {
        self.summary.touch(depth);
        &mut self.items[index]
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}
