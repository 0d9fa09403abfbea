//! Lists: vectors whose long slices and changed copies share their items.

use std::iter::repeat_n;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::overlay::{self, CowOverlay, Patchable};
use super::summary::Summary;
use super::{Sequence, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::memory;
use crate::runtime::Result;

#[derive(Clone, Debug, Default)]
pub struct List {
    storage: ListStorage,
    pub(super) summary: Summary,
}

#[derive(Clone, Debug)]
enum ListStorage {
    Own(Vec<Value>),
    /// A long slice shares the items of a list that owns them, all but so many at each end.
    Part {
        whole: Rc<List>,
        before: u32,
        after: u32,
    },
    Overlay(Box<CowOverlay<List>>),
}

#[derive(Default)]
pub(super) struct ListPatch {
    replaced: FxHashMap<usize, Value>,
    added: Vec<Value>,
    /// Items to put first. A patch with any holds nothing else, and is never read through.
    front: Vec<Value>,
}

impl Default for ListStorage {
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
        Self { storage: ListStorage::Own(items), summary }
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

    /// Unlike the slice that a list derefs to, this and [`Self::item`] merge no overlay.
    #[inline]
    pub fn len(&self) -> usize {
        let patched = |base: &Self, patch: &ListPatch| base.len() + patch.added.len();
        self.overlay().and_then(|it| it.peek(patched)).unwrap_or_else(|| (**self).len())
    }

    /// The item at an index, which counts from 0 and is below the length.
    pub(super) fn item(&self, index: usize) -> Value {
        let patched = |base: &Self, patch: &ListPatch| match index.checked_sub(base.len()) {
            Some(added) => patch.added[added].clone(),
            None => patch.replaced.get(&index).unwrap_or(&base[index]).clone(),
        };
        self.overlay().and_then(|it| it.peek(patched)).unwrap_or_else(|| self[index].clone())
    }

    /// The items, unless reading them would merge an overlay too soon.
    #[inline(always)]
    pub(in crate::runtime) fn ready_items(&self) -> Option<&[Value]> {
        match &self.storage {
            ListStorage::Own(items) => Some(items),
            _ => self.shared_items_if_ready(),
        }
    }

    #[inline(never)]
    fn shared_items_if_ready(&self) -> Option<&[Value]> {
        self.overlay().and_then(|it| it.peek(|_, _| ())).is_none().then(|| &**self)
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
            ListStorage::Own(_) => (self, 0),
            ListStorage::Overlay(_) => return overlay::flattened(self).slice(start, end),
            ListStorage::Part { whole, before, .. } => (whole, *before as usize),
        };
        if end - start < Self::MIN_SHARED.max(whole.len() / 2) {
            let items = self[start..end].to_vec();
            let mut summary = Summary::default();
            summary.touch(items.iter().map(Value::depth).max().unwrap_or(0));
            return Self::of(items, summary);
        }
        let (before, after) = ((offset + start) as u32, (whole.len() - offset - end) as u32);
        let storage = ListStorage::Part { whole: Rc::clone(whole), before, after };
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

    /// `front + self`.
    pub(super) fn with_front(self: &Rc<Self>, front: &Self) -> Result<Self> {
        Self::check_len((front.len() + self.len()) as u64)?;
        let patch = ListPatch { front: front.to_vec(), ..ListPatch::default() };
        let mut list = overlay::patched(self, patch);
        list.summary.touch(front.iter().map(Value::depth).max().unwrap_or(0));
        Ok(list)
    }

    /// Makes this a slice with spare room before it, so that a run of these takes linear time.
    fn prepend(&mut self, mut front: Vec<Value>, depth: usize) {
        self.summary.touch(depth);
        if let ListStorage::Part { whole, before, .. } = &mut self.storage
            && let Some(start) = (*before as usize).checked_sub(front.len())
            && let Some(Self { storage: ListStorage::Own(items), summary }) = Rc::get_mut(whole)
        {
            summary.touch(depth);
            items[start..*before as usize].swap_with_slice(&mut front);
            *before = start as u32;
            return;
        }
        let room = self.len() / 4;
        let items = repeat_n(Value::None, room).chain(front).chain(self.iter().cloned()).collect();
        let whole = Rc::new(Self::of(items, self.summary.clone()));
        self.storage = ListStorage::Part { whole, before: room as u32, after: 0 };
    }

    /// Keeps the first `len` items.
    pub fn truncate(&mut self, len: usize) -> Result {
        if let Some(overlay) = self.overlay() {
            *self = Self::clone(overlay.merged());
        }
        let cut = self.len().saturating_sub(len);
        self.vector(0, 0).map(|items| items.truncate(items.len() - cut))
    }

    /// An item to overwrite with something that nests at most `depth` deep.
    pub(super) fn item_mut(&mut self, index: usize, depth: usize) -> Result<&mut Value> {
        if let ListStorage::Overlay(ref mut overlay) = self.storage {
            self.summary.touch(depth);
            let (base, patch) = overlay.edit();
            return Ok(match index.checked_sub(base.len()) {
                Some(added) => &mut patch.added[added],
                None => patch.replaced.entry(index).or_insert_with(|| base[index].clone()),
            });
        }
        let from_end = self.len() - index;
        let items = self.vector(0, depth)?;
        let at = items.len() - from_end;
        Ok(&mut items[at])
    }

    /// As `item_mut`, for writing a number or a boolean in the fast path.
    #[inline(always)]
    pub(in crate::runtime) fn flat_item_mut(&mut self, index: usize) -> Option<&mut Value> {
        let ListStorage::Own(items) = &mut self.storage else { return None };
        self.summary.touch(0);
        items.get_mut(index)
    }

    /// Every value that this list keeps alive.
    #[inline]
    pub(super) fn held(&self) -> &[Value] {
        match &self.storage {
            ListStorage::Own(items) => items,
            ListStorage::Part { whole, .. } => whole,
            ListStorage::Overlay(overlay) => overlay.merged().held(),
        }
    }

    /// The vector to append to, with room for `more` items that nest at most `depth` deep. Unless
    /// there is an overlay, it ends with this list's items.
    #[inline]
    fn vector(&mut self, more: usize, depth: usize) -> Result<&mut Vec<Value>> {
        if self.shares_contents() {
            *self = Self::of(self.to_vec(), self.summary.clone());
        }
        self.summary.touch(depth);
        match &mut self.storage {
            ListStorage::Own(items) => {
                if items.capacity() - items.len() < more {
                    memory::reserve(items, more)?;
                }
                Ok(items)
            }
            ListStorage::Part { whole, after, .. } => Rc::make_mut(whole).cut(after, more, depth),
            ListStorage::Overlay(overlay) => {
                let added = &mut overlay.edit().1.added;
                memory::afford(more * size_of::<Value>()).map(|()| added)
            }
        }
    }

    /// As `vector`, when one slice is this list's only owner. The items `after` the slice are dropped.
    #[inline(never)]
    fn cut(&mut self, after: &mut u32, more: usize, depth: usize) -> Result<&mut Vec<Value>> {
        let items = self.vector(more, depth)?;
        items.truncate(items.len() - std::mem::take(after) as usize);
        Ok(items)
    }

    #[inline(never)]
    fn shared_items(&self) -> &[Value] {
        match &self.storage {
            ListStorage::Own(items) => items,
            ListStorage::Part { whole, before, after } => {
                &whole[*before as usize..whole.len() - *after as usize]
            }
            ListStorage::Overlay(overlay) => overlay.merged(),
        }
    }
}

impl Patchable for List {
    type Patch = ListPatch;

    fn weight(&self) -> usize {
        self.len()
    }

    #[inline]
    fn shares_contents(&self) -> bool {
        matches!(&self.storage, ListStorage::Part { whole, .. } if Rc::strong_count(whole) > 1)
    }

    #[inline]
    fn overlay(&self) -> Option<&CowOverlay<Self>> {
        if let ListStorage::Overlay(overlay) = &self.storage { Some(overlay) } else { None }
    }

    fn with_overlay(&self, overlay: Box<CowOverlay<Self>>) -> Self {
        Self { storage: ListStorage::Overlay(overlay), summary: self.summary.clone() }
    }

    fn apply(&mut self, ListPatch { replaced, added, front }: ListPatch) {
        let new_items = replaced.values().chain(&added).chain(&front);
        let (len, depth) = (self.len(), new_items.map(Value::depth).max().unwrap_or(0));
        if !front.is_empty() {
            return self.prepend(front, depth);
        }
        let items = self.vector(0, depth).expect("no room is asked for");
        let start = items.len() - len;
        replaced.into_iter().for_each(|(index, item)| items[start + index] = item);
        items.extend(added);
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.storage {
            ListStorage::Own(items) => items,
            _ => self.shared_items(),
        }
    }
}
