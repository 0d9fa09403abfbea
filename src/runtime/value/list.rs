use std::rc::Rc;

use super::summary::Summary;
use super::{Sequence, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::memory;
use crate::runtime::Result;

#[derive(Clone, Debug, Default)]
pub struct List {
    storage: Storage,
    pub(super) summary: Summary,
}

#[derive(Clone, Debug)]
enum Storage {
    Own(Vec<Value>),
    /// A long slice shares the items of a list that owns them, all but so many at each end.
    Part {
        whole: Rc<List>,
        before: u32,
        after: u32,
    },
}

impl Default for Storage {
    fn default() -> Self {
        Self::Own(Vec::new())
    }
}

impl List {
    pub const MAX_LEN: usize = 20_000_000;
    /// A shorter slice is quicker to copy than to share.
    const MIN_SHARED: usize = 32;

    #[inline]
    pub fn new(items: Vec<Value>) -> Result<Self> {
        Self::check_len(items.len() as u64)?;
        let mut summary = Summary::default();
        for item in items.iter().filter(|item| item.is_shared()) {
            summary.touch(item.depth_inside(1)?);
        }
        Ok(Self::of(items, summary))
    }

    /// A short list whose items hold no others.
    pub(super) fn flat(items: Vec<Value>) -> Self {
        debug_assert!(items.iter().all(|item| item.depth() == 0));
        Self::of(items, Summary::default())
    }

    #[inline]
    fn of(items: Vec<Value>, summary: Summary) -> Self {
        Self { storage: Storage::Own(items), summary }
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

    /// Ask before building a list of this length.
    pub fn afford(len: u64) -> Result {
        Self::check_len(len)?;
        memory::afford(len as usize * size_of::<Value>())
    }

    /// The items from `start` up to `end`, counted from 0. They are copied only once they are less
    /// than half of what sharing them would keep alive, so cutting a list down is linear in all.
    pub(super) fn slice(self: &Rc<Self>, start: usize, end: usize) -> Self {
        let (whole, offset) = match &self.storage {
            Storage::Own(_) => (self, 0),
            Storage::Part { whole, before, .. } => (whole, *before as usize),
        };
        if end - start < Self::MIN_SHARED.max(whole.len() / 2) {
            let items = self[start..end].to_vec();
            let mut summary = Summary::default();
            summary.touch(items.iter().map(Value::depth).max().unwrap_or(0));
            return Self::of(items, summary);
        }
        let (before, after) = ((offset + start) as u32, (whole.len() - offset - end) as u32);
        let storage = Storage::Part { whole: Rc::clone(whole), before, after };
        Self { storage, summary: self.summary.of_part() }
    }

    #[inline]
    pub fn push(&mut self, item: Value) -> Result {
        Self::check_len(self.len() as u64 + 1)?;
        self.vector(1, item.depth_inside(1)?)?.push(item);
        Ok(())
    }

    /// Adds `times` copies of the items of another list.
    pub(super) fn extend(&mut self, more: Sequence<'_>, times: u64) -> Result {
        let added = more.len().saturating_mul(times);
        Self::check_len(added.saturating_add(self.len() as u64))?;
        if added == 0 {
            return Ok(());
        }
        let depth = match more {
            Sequence::List(items) => items.iter().map(Value::depth).max().unwrap_or(0),
            Sequence::Range(_) => 0,
        };
        let items = self.vector(added as usize, depth)?;
        match more {
            Sequence::List([item]) => items.resize(items.len() + added as usize, item.clone()),
            _ => (0..times).for_each(|_| items.extend(more.iter())),
        }
        Ok(())
    }

    /// Keeps the first `len` items.
    pub fn truncate(&mut self, len: usize) -> Result {
        let cut = self.len().saturating_sub(len);
        self.vector(0, 0).map(|items| items.truncate(items.len() - cut))
    }

    /// An item to overwrite with something that nests at most `depth` deep.
    pub(super) fn item_mut(&mut self, index: usize, depth: usize) -> Result<&mut Value> {
        let from_end = self.len() - index;
        let items = self.vector(0, depth)?;
        let at = items.len() - from_end;
        Ok(&mut items[at])
    }

    /// The same for something that holds no other value, if that is quickly done.
    #[inline(always)]
    pub(in crate::runtime) fn flat_item_mut(&mut self, index: usize) -> Option<&mut Value> {
        let Storage::Own(items) = &mut self.storage else { return None };
        self.summary.touch(0);
        items.get_mut(index)
    }

    /// Every value that this list keeps alive.
    #[inline]
    pub(super) fn held(&self) -> &[Value] {
        match &self.storage {
            Storage::Own(items) => items,
            Storage::Part { whole, .. } => whole,
        }
    }

    /// A vector that ends with these items and has room for `more`, each at most `depth` deep.
    #[inline]
    fn vector(&mut self, more: usize, depth: usize) -> Result<&mut Vec<Value>> {
        if matches!(&self.storage, Storage::Part { whole, .. } if Rc::strong_count(whole) > 1) {
            *self = Self::of(self.to_vec(), self.summary.clone());
        }
        self.summary.touch(depth);
        match &mut self.storage {
            Storage::Own(items) => {
                if items.capacity() - items.len() < more {
                    memory::reserve(items, more)?;
                }
                Ok(items)
            }
            Storage::Part { whole, after, .. } => Rc::make_mut(whole).cut(after, more, depth),
        }
    }

    /// The same for the whole that a part alone holds, without the items `after` that part.
    #[inline(never)]
    fn cut(&mut self, after: &mut u32, more: usize, depth: usize) -> Result<&mut Vec<Value>> {
        let items = self.vector(more, depth)?;
        items.truncate(items.len() - std::mem::take(after) as usize);
        Ok(items)
    }

    #[inline(never)]
    fn part(&self, before: u32, after: u32) -> &[Value] {
        &self[before as usize..self.len() - after as usize]
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.storage {
            Storage::Own(items) => items,
            Storage::Part { whole, before, after } => whole.part(*before, *after),
        }
    }
}
