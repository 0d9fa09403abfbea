//! Deferred copy-on-write for large lists, maps and strings.
//!
//! In `xs = add(xs, i)`, the function appends while the caller still holds the old list. A copy at
//! that moment would make a loop of such calls quadratic. So the write goes to a patch over the
//! shared original. By the time the two are merged, the original has usually lost its other owner,
//! and is changed in place.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(super) trait Patchable: Clone {
    type Patch: Default;

    /// About how many items a copy would take.
    fn weight(&self) -> usize;

    /// Whether it shares its contents with another, as a slice may.
    fn shares_contents(&self) -> bool;

    fn overlay(&self) -> Option<&CowOverlay<Self>>;

    /// A value with the same contents as this one, which are held by `overlay`.
    fn with_overlay(&self, overlay: Box<CowOverlay<Self>>) -> Self;

    fn apply(&mut self, patch: Self::Patch);
}

/// A lighter value is quicker to copy than to patch.
const MIN_WEIGHT: usize = 64;
/// One use of a patch costs about as much as copying this many items.
const USE_WEIGHT: usize = 8;

/// Exactly one of its two fields is set.
pub(super) struct CowOverlay<T: Patchable> {
    pending: RefCell<Option<Pending<T>>>,
    merged: OnceCell<Rc<T>>,
}

struct Pending<T: Patchable> {
    /// It has no overlay of its own.
    base: Rc<T>,
    patch: T::Patch,
    /// Once these are spent, the patch has cost as much as a copy would, and is merged.
    uses_left: usize,
}

/// As `Rc::make_mut`, but a large value gets an overlay instead of being copied.
#[inline]
pub(super) fn make_mut<T: Patchable>(value: &mut Rc<T>) -> &mut T {
    if is_shared(value) || value.overlay().is_some() {
        detach(value);
    }
    Rc::make_mut(value)
}

#[inline(never)]
fn detach<T: Patchable>(value: &mut Rc<T>) {
    if let Some(overlay) = value.overlay() {
        if Rc::strong_count(value) == 1 && overlay.peek(|_, _| ()).is_some() {
            return;
        }
        *value = Rc::clone(overlay.merged());
    }
    if is_shared(value) && value.weight() >= MIN_WEIGHT {
        let overlay = CowOverlay::new(Pending::over(Rc::clone(value)));
        *value = Rc::new(value.with_overlay(overlay));
    }
}

/// A copy of `value` with a patch that is never read through: it is merged at its first use.
pub(super) fn patched<T: Patchable>(value: &Rc<T>, patch: T::Patch) -> T {
    let base = flattened(value);
    base.with_overlay(CowOverlay::new(Pending { base: Rc::clone(base), patch, uses_left: 0 }))
}

/// The same contents, with no overlay.
pub(super) fn flattened<T: Patchable>(value: &Rc<T>) -> &Rc<T> {
    value.overlay().map_or(value, CowOverlay::merged)
}

impl super::Value {
    /// Whether a write to a shared copy of it gets an overlay.
    pub(in crate::runtime) fn is_large(&self) -> bool {
        match self {
            Self::List(list) => list.weight() >= MIN_WEIGHT,
            Self::Map(map) => map.weight() >= MIN_WEIGHT,
            Self::Text(text) => text.weight() >= MIN_WEIGHT,
            _ => false,
        }
    }
}

#[inline]
fn is_shared<T: Patchable>(value: &Rc<T>) -> bool {
    Rc::strong_count(value) > 1 || value.shares_contents()
}

impl<T: Patchable> Pending<T> {
    fn over(base: Rc<T>) -> Self {
        Self { uses_left: base.weight() / USE_WEIGHT, base, patch: T::Patch::default() }
    }
}

impl<T: Patchable> CowOverlay<T> {
    fn new(pending: Pending<T>) -> Box<Self> {
        Box::new(Self { pending: Some(pending).into(), merged: OnceCell::new() })
    }

    #[inline(never)]
    pub(super) fn merged(&self) -> &Rc<T> {
        self.merged.get_or_init(|| {
            let Pending { mut base, patch, .. } = self.pending.take().expect("it is not merged");
            Rc::make_mut(&mut base).apply(patch);
            base
        })
    }

    /// Reads through the patch. `None` if it is better to read the merged value.
    pub(super) fn peek<R>(&self, read: impl FnOnce(&T, &T::Patch) -> R) -> Option<R> {
        let mut pending = self.pending.borrow_mut();
        let pending = pending.as_mut().filter(|it| it.uses_left > 0 && is_shared(&it.base))?;
        pending.uses_left -= 1;
        Some(read(&pending.base, &pending.patch))
    }

    /// The original, and the patch to write to.
    pub(super) fn edit(&mut self) -> (&T, &mut T::Patch) {
        let pending = self
            .pending
            .get_mut()
            .get_or_insert_with(|| Pending::over(self.merged.take().expect("it is merged")));
        (&pending.base, &mut pending.patch)
    }
}

impl<T: Patchable> Clone for CowOverlay<T> {
    fn clone(&self) -> Self {
        Self { pending: None.into(), merged: Rc::clone(self.merged()).into() }
    }
}

impl<T: Patchable + std::fmt::Debug> std::fmt::Debug for CowOverlay<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.merged().fmt(f)
    }
}
