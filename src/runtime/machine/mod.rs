//! Runs compiled code. `hot` does the common cases in a tight loop; `step` does all the rest.
//! A script's calls take no native stack, so its depth is ours to limit.

mod calls;
mod expect;
mod hot;
mod loops;
mod regions;
mod step;
mod trace;
mod verdict;

use regions::Region;
use rustc_hash::FxHashSet;

use super::program::{Address, Function, Program, Register};
use super::{Context, Ending, Value};
use crate::diagnostic::Code;

const MAX_CALL_DEPTH: usize = 10_000;

pub struct Machine<'a> {
    program: &'a Program,
    /// `None` until a variable's `let` has run.
    globals: &'a mut Vec<Option<Value>>,
    cx: Context<'a>,
    /// The frames of all running functions. A callee's starts at its first argument.
    stack: Vec<Value>,
    callers: Vec<Caller>,
    regions: Vec<Region>,
    /// The next op.
    pc: usize,
    /// Where the present frame starts.
    base: usize,
    /// Whether an `expect` has run since the latest test began.
    has_expected: bool,
    /// The ops that have warned, which they do only once.
    warned_at: FxHashSet<usize>,
}

#[derive(Clone, Copy)]
struct Caller {
    pc: Address,
    base: u32,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        globals: &'a mut Vec<Option<Value>>,
        cx: Context<'a>,
        main: Function,
    ) -> Self {
        let stack = vec![Value::None; main.frame_size as usize];
        let (callers, regions) = (Vec::new(), Vec::new());
        Self {
            program,
            globals,
            cx,
            stack,
            callers,
            regions,
            pc: main.entry as usize,
            base: 0,
            has_expected: false,
            warned_at: FxHashSet::default(),
        }
    }

    pub fn run(mut self) -> Ending {
        loop {
            let op = self.run_hot();
            match self.step(op) {
                Ok(step::Flow::Next) => {}
                Ok(step::Flow::Finished) => return Ending::Finished,
                Err(error) => match (self.unwind(self.with_trace(error)), self.cx.exit_status) {
                    (Ok(()), _) => {}
                    (Err(place), Some(status)) if place.code == Code::Quit => {
                        return Ending::Quit(status, place);
                    }
                    (Err(error), _) => return Ending::Failed(vec![error]),
                },
            }
        }
    }

    fn slot(&mut self, register: Register) -> &mut Value {
        &mut self.stack[self.base + register.index()]
    }

    fn peek(&self, register: Register) -> &Value {
        &self.stack[self.base + register.index()]
    }

    /// A register's value: moved out of a temporary, copied from a variable.
    fn take(&mut self, register: Register) -> Value {
        let slot = self.slot(register);
        if register.is_temporary() { std::mem::take(slot) } else { slot.clone() }
    }

    /// Ends the reading of a register that was only peeked at.
    fn done_with(&mut self, register: Register) {
        if register.is_temporary() {
            self.slot(register).set(Value::None);
        }
    }

    fn run_of(&mut self, first: Register, count: usize) -> &mut [Value] {
        &mut self.stack[self.base + first.index()..][..count]
    }
}
