//! The virtual machine. `step` interprets any op, with its errors; `fast_path` is a tight dispatch
//! loop for the common ones. A script's calls use no native stack. Only a built-in that calls a
//! function back, such as `sorted`, runs a second machine inside the first.

mod callback;
mod calls;
mod debugger;
mod expect;
mod failure;
mod fast_path;
mod loops;
mod operands;
mod regions;
mod step;
mod testing;
mod trace;

pub(super) use debugger::Stepping;
use regions::Region;
use step::StepOutcome;
pub(super) use testing::RunningTest;

use super::bytecode::{Bytecode, FunctionProto, Operand, Register};
use super::stack::Stack;
use super::{Context, Result, Value};
use crate::meter::memory;

const MAX_CALL_DEPTH: usize = 10_000;

struct Machine<'m, 'a> {
    program: &'a Bytecode,
    cx: &'m mut Context<'a>,
    stack: Stack,
    regions: Vec<Region>,
    /// How many calls led to this machine.
    outer_depth: usize,
    /// The next op.
    pc: usize,
    /// Where the present frame starts.
    base: usize,
}

/// Runs the top level of a script.
pub(crate) fn run(cx: &mut Context<'_>, main: FunctionProto) -> Result {
    let mut machine = Machine::new(cx, Stack::default());
    machine.stack.make_room(0, main.frame_size as usize);
    machine.pc = main.entry as usize;
    machine.run().map(drop)
}

impl<'m, 'a> Machine<'m, 'a> {
    fn new(cx: &'m mut Context<'a>, stack: Stack) -> Self {
        let (program, outer_depth) = (cx.program, cx.call_depth);
        Self { program, cx, stack, regions: Vec::new(), outer_depth, pc: 0, base: 0 }
    }

    /// Runs until the lowest frame returns, or the test that is being run ends.
    fn run(&mut self) -> Result<Value> {
        loop {
            if self.cx.stepping.is_none() {
                self.run_fast_path();
            } else if let Err(error) = self.advance_stepping() {
                self.raise(error)?;
                continue;
            }
            let error = match self.step(self.program.ops[self.pc - 1]) {
                Ok(StepOutcome::Finished(result)) => return Ok(self.take(result)),
                Ok(StepOutcome::Jumped) => continue,
                Ok(StepOutcome::Test) => {
                    self.test()?;
                    continue;
                }
                Ok(StepOutcome::Next) => match memory::settle(&mut self.cx.meter) {
                    Ok(()) => continue,
                    Err(error) => error,
                },
                Err(error) => error,
            };
            self.raise(error)?;
        }
    }

    fn call_depth(&self) -> usize {
        self.outer_depth + self.stack.callers.len()
    }

    fn slot(&mut self, register: Register) -> &mut Value {
        &mut self.stack.values[self.base + register.index()]
    }

    fn peek(&self, register: Register) -> &Value {
        &self.stack.values[self.base + register.index()]
    }

    fn take_operand(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.take(register),
            Operand::Constant(constant) => self.program.constants[constant as usize].clone(),
        }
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
        &mut self.stack.values[self.base + first.index()..][..count]
    }
}
