//! The top-level variables, with an undo log by which a test puts back those that it changed.

use super::Value;

#[derive(Default)]
pub(crate) struct Globals {
    slots: Vec<Global>,
    /// The number of the test that is running, or 0.
    test: u64,
    tests_begun: u64,
    saved: Vec<(usize, Option<Value>)>,
}

#[derive(Clone, Default)]
struct Global {
    /// `None` until its `let` has run.
    value: Option<Value>,
    /// The latest test that saved it.
    saved_by: u64,
}

impl Globals {
    pub(crate) fn resize(&mut self, len: usize) {
        self.slots.resize(len, Global::default());
    }

    #[inline(always)]
    pub(crate) fn get(&self, global: u32) -> Option<&Value> {
        self.slots[global as usize].value.as_ref()
    }

    pub(crate) fn get_mut(&mut self, global: u32) -> &mut Option<Value> {
        let slot = &mut self.slots[global as usize];
        if slot.saved_by < self.test {
            slot.saved_by = self.test;
            self.saved.push((global as usize, slot.value.clone()));
        }
        &mut slot.value
    }

    /// The same, if it is set and need not be saved.
    #[inline(always)]
    pub(crate) fn get_mut_quickly(&mut self, global: u32) -> Option<&mut Value> {
        let slot = &mut self.slots[global as usize];
        slot.value.as_mut().filter(|_| slot.saved_by >= self.test)
    }

    /// A copy, with `more` variables after these.
    pub(crate) fn extended(&self, more: impl Iterator<Item = Value>) -> Self {
        let values = self.slots.iter().map(|slot| slot.value.clone()).chain(more.map(Some));
        Self {
            slots: values.map(|value| Global { value, saved_by: 0 }).collect(),
            ..Self::default()
        }
    }

    pub(crate) const fn begin_test(&mut self) {
        self.tests_begun += 1;
        self.test = self.tests_begun;
    }

    pub(crate) fn end_test(&mut self) {
        self.test = 0;
        for (global, value) in self.saved.drain(..) {
            self.slots[global].value = value;
        }
    }
}
