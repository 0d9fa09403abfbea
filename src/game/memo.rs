//! An incremental cache for a list that changes only at its end, such as a game's steps. It keeps what
//! was last computed from the list, such as a script's `history`, so that the next read costs only as
//! much as has changed.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// Copies share what was made, so a test's copy of a game brings it up to date for the next test.
#[derive(Default)]
pub(crate) struct Memo {
    shared: OnceCell<Rc<Shared>>,
    /// Which of the shared reads this copy last made.
    last_read: Cell<u64>,
    /// How many items at the list's start are as they were at that read.
    unchanged: Cell<usize>,
}

#[derive(Default)]
struct Shared {
    made: Cell<Option<Box<dyn Any>>>,
    reads: Cell<u64>,
    /// How many items at the start are the same in every copy's list.
    common: Cell<usize>,
    /// How many of those `made` was made of.
    valid: Cell<usize>,
}

impl Memo {
    /// Has `update` bring what was made up to the list's `len` items, given how many are unchanged.
    pub(crate) fn read<M: Any + Default, T, E>(
        &self,
        len: usize,
        update: impl FnOnce(&mut M, usize) -> Result<T, E>,
    ) -> Result<T, E> {
        let shared = self.shared();
        let (mut made, unchanged) = match shared.made.take().map(<Box<dyn Any>>::downcast) {
            Some(Ok(made)) if self.last_read == shared.reads => (made, self.unchanged.get()),
            Some(Ok(made)) => (made, shared.valid.get()),
            _ => (Box::<M>::default(), 0),
        };
        let answer = update(&mut made, unchanged)?;
        shared.made.set(Some(made));
        shared.valid.set(len.min(shared.common.get()));
        shared.reads.update(|reads| reads + 1);
        self.last_read.set(shared.reads.get());
        self.unchanged.set(len);
        Ok(answer)
    }

    /// Notes that only the first `len` items of the list stay as they are.
    #[inline]
    pub(super) fn keep(&self, len: usize) {
        let Some(shared) = self.shared.get() else { return };
        for count in [&self.unchanged, &shared.common, &shared.valid] {
            count.update(|count| count.min(len));
        }
    }

    fn shared(&self) -> &Rc<Shared> {
        let shared = self.shared.get_or_init(Rc::default);
        if Rc::strong_count(shared) == 1 {
            shared.common.set(usize::MAX);
        }
        shared
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self {
            shared: Rc::clone(self.shared()).into(),
            last_read: self.last_read.clone(),
            unchanged: self.unchanged.clone(),
        }
    }
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memo")
    }
}
