use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What a reader has made of a list that grows and shrinks at its end, such as a game's steps. With
/// it, reading the list again costs only what has changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    made: RefCell<Option<Rc<dyn Any>>>,
    /// How many items at the list's start are still those that it was made of.
    unchanged: Cell<usize>,
}

impl Memo {
    /// Has `update` bring what was made up to the list's `len` items, given how many are unchanged.
    pub(crate) fn read<M: Any + Clone + Default, T, E>(
        &self,
        len: usize,
        update: impl FnOnce(&mut M, usize) -> Result<T, E>,
    ) -> Result<T, E> {
        let (mut made, unchanged) = match self.made.take().map(Rc::downcast) {
            Some(Ok(made)) => (made, self.unchanged.get()),
            _ => (Rc::<M>::default(), 0),
        };
        let answer = update(Rc::make_mut(&mut made), unchanged)?;
        self.made.replace(Some(made));
        self.unchanged.set(len);
        Ok(answer)
    }

    /// Notes that only the first `len` items of the list stay as they are.
    pub(super) fn keep(&self, len: usize) {
        self.unchanged.update(|unchanged| unchanged.min(len));
    }
}
