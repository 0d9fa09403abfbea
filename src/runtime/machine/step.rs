//! The slow path: interprets any one op, and reports its errors.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::runtime::bytecode::{CodeAddress, Op, Operand, Register, Variable};
use crate::runtime::value::{Mutation, Range};
use crate::runtime::{List, Result, Value};
use crate::syntax::tree::{Arithmetic, Comparison};

pub(crate) enum StepOutcome {
    Next,
    /// It may have jumped, so that an error now would point at the wrong op.
    Jumped,
    /// The op is a test, which is yet to be run.
    Test,
    /// With the register of the result.
    Finished(Register),
}

impl Machine<'_, '_> {
    #[inline(always)]
    pub(super) fn step(&mut self, op: Op) -> Result<StepOutcome> {
        match op {
            Op::Load { to, constant } => {
                *self.slot(to) = self.program.constants[constant as usize].clone();
            }
            Op::Move { to, from } => *self.slot(to) = self.take(from),
            Op::Clear { first, count } => self.run_of(first, count as usize).fill(Value::None),
            Op::KeepArgument { to, from, stand_in } => {
                let is_large = self.peek(from).is_large();
                let kept = if is_large { Operand::Constant(stand_in) } else { from.into() };
                *self.slot(to) = self.take_operand(kept);
            }
            Op::GetGlobal { to, global } => {
                let value = self.cx.globals.get(global).ok_or_else(|| self.unset(global))?;
                *self.slot(to) = value.clone();
            }
            Op::DefineGlobal { global, from } => {
                *self.cx.globals.get_mut(global) = Some(self.take(from));
            }
            Op::GetGlobalFunction { to, global } => {
                let function =
                    self.cx.globals.get(global).filter(|it| matches!(it, Value::Function(_)));
                *self.slot(to) = function.cloned().unwrap_or_default();
            }
            Op::Arithmetic { operator, to, left, right } => {
                self.arithmetic(operator, to, left, right)?;
            }
            Op::Negate { to, from } => *self.slot(to) = self.peek(from).negated()?,
            Op::MakeRange { to, left, right } => {
                *self.slot(to) = Range::between(self.peek(left), self.peek(right))?.into();
            }
            Op::MakeList { first, count } => {
                let items =
                    self.run_of(first, count as usize).iter_mut().map(std::mem::take).collect();
                self.slot(first).set(List::new(items)?.into());
            }
            Op::MakeText { first, count } => {
                *self.slot(first) = Value::interpolate(self.run_of(first, count as usize))?;
            }
            Op::MakeClosure { to, site } => {
                let (function, captured) = &self.program.closure_sites[site as usize];
                let frame = &self.stack.values[self.base..];
                let captures = captured.iter().map(|local| frame[local.index()].clone()).collect();
                self.slot(to).set(function.capturing(captures).into());
            }
            Op::Index { to, holder, key } => {
                let frame = &self.stack.values[self.base..];
                let part = frame[holder.index()].index(&frame[key.index()], &mut self.cx.meter)?;
                self.done_with(holder);
                self.done_with(key);
                self.slot(to).set(part);
            }
            Op::SetItem { holder, key, from } => {
                let (key, value) = (self.take(key), self.take(from));
                let holder = &mut self.stack.values[self.base + holder.index()];
                holder.change(&[key], Mutation::Set, value, &mut self.cx.meter)?;
            }
            Op::Push { holder, from } => {
                let item = self.take(from);
                self.slot(holder).push(item)?;
            }
            Op::Assign { change, variable, keys, first } => {
                self.assign(variable, change, first, keys)?;
            }
            Op::Unpack { first, count, from } => self.unpack(first, count as usize, from)?,
            Op::Jump { target } => return Ok(self.jump(target)),
            Op::Loop { target } => return self.take_steps(1).map(|()| self.jump(target)),
            Op::JumpIf { when, value, target } => match *self.peek(value) {
                Value::Bool(value) => return Ok(self.jump_if(value == when, target)),
                ref other => return Err(not_a_condition(other)),
            },
            Op::JumpIfCompared { comparison, when, left, right, target } => {
                let holds = self.compare(comparison, left, right)?;
                return Ok(self.jump_if(holds == when, target));
            }
            Op::JumpUnlessFunction { value, target } => {
                if !matches!(self.peek(value), Value::Function(_)) {
                    self.done_with(value);
                    return Ok(self.jump(target));
                }
            }
            Op::ForStart { first, target } => {
                self.start_loop(first)?;
                return Ok(self.jump(target));
            }
            Op::ForNext { first, target } => {
                self.take_steps(1)?;
                let has_more = self.advance_loop(first);
                return Ok(self.jump_if(has_more, target));
            }
            Op::Call { proto, first, count } => return self.call(proto, first, count as usize),
            Op::CallValue { callee, first, site, .. } => {
                return self.call_value(callee, first, site);
            }
            Op::Return { from, in_use } => return Ok(self.return_from(from, in_use)),
            Op::CallBuiltin { site, first } => {
                self.call_builtin(&self.program.builtin_sites[site as usize], first)?;
            }
            Op::Echo { from, shows_none } => match self.take(from) {
                Value::None if !shows_none => {}
                value => {
                    self.cx.print_line([&value])?;
                    *self.cx.last_shown = value;
                }
            },
            Op::Enter { region, first, target } => {
                return self.enter(region, first, target).map(|()| StepOutcome::Jumped);
            }
            Op::Leave { first } => return self.leave(first).map(|()| StepOutcome::Jumped),
            Op::Test { .. } => return Ok(StepOutcome::Test),
            Op::EndTest { last } => {
                return self.take_steps(1).map(|()| StepOutcome::Finished(last));
            }
            Op::Expect { site, ends_test, target } => {
                return self.expect(site, ends_test).map(|passes| self.jump_if(passes, target));
            }
            Op::FailExpect { site, note } => return Err(self.failed_expectation(site, note)),
        }
        Ok(StepOutcome::Next)
    }

    /// Counts rounds of loops and calls, and heeds a request to stop.
    #[inline]
    pub(super) fn take_steps(&mut self, steps: usize) -> Result {
        self.cx.meter.charge(steps)?;
        self.cx.settings.stop.check_requested()
    }

    fn unset(&self, global: u32) -> Diagnostic {
        let name = &self.program.global_names[global as usize];
        Diagnostic::new(Code::UnsetVariable, format!("`{name}` is used before its `let` has run"))
            .help(format!("move `let {name} = …` above the first call that needs it"))
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        to: Register,
        left: Operand,
        right: Operand,
    ) -> Result {
        let right = self.take_operand(right);
        if matches!(left, Operand::Register(left) if left.index() == to.index()) {
            return self.slot(to).apply(operator, &right);
        }
        let mut result = self.take_operand(left);
        result.apply(operator, &right)?;
        *self.slot(to) = result;
        Ok(())
    }

    #[inline]
    fn compare(&mut self, comparison: Comparison, left: Register, right: Operand) -> Result<bool> {
        let frame = &self.stack.values[self.base..];
        let other = match right {
            Operand::Register(register) => &frame[register.index()],
            Operand::Constant(constant) => &self.program.constants[constant as usize],
        };
        let holds = frame[left.index()].compare(comparison, other, &mut self.cx.meter)?;
        self.done_with(left);
        if let Operand::Register(right) = right {
            self.done_with(right);
        }
        Ok(holds)
    }

    const fn jump(&mut self, target: CodeAddress) -> StepOutcome {
        self.pc = target as usize;
        StepOutcome::Jumped
    }

    const fn jump_if(&mut self, jumps: bool, target: CodeAddress) -> StepOutcome {
        if jumps { self.jump(target) } else { StepOutcome::Next }
    }

    /// Changes a variable. The value is at `first`, and the keys follow it.
    fn assign(
        &mut self,
        variable: Variable,
        change: Mutation,
        first: Register,
        keys: u16,
    ) -> Result {
        let (frame, run) = self.stack.values[self.base..].split_at_mut(first.index());
        let value = std::mem::take(&mut run[0]);
        let place = match variable {
            Variable::Local(register) => &mut frame[register.index()],
            Variable::Global(global) => match self.cx.globals.get_mut(global) {
                Some(value) => value,
                None => return Err(self.unset(global)),
            },
        };
        let keys = &mut run[1..][..keys.into()];
        place.change(keys, change, value, &mut self.cx.meter)?;
        keys.iter_mut().for_each(|key| key.set(Value::None));
        Ok(())
    }

    fn unpack(&mut self, first: Register, wanted: usize, from: Register) -> Result {
        let list = self.take(from);
        let items = list.sequence().ok_or_else(|| {
            let message =
                format!("only a list can be taken apart, but this is {}", list.described());
            Diagnostic::new(Code::WrongKind, message)
                .help("to loop over a map's entries, write `for [k, v] in items(m)`")
        })?;
        if items.len() != wanted as u64 {
            let message = format!(
                "this takes {}, but {} has {}",
                count(wanted, "item"),
                list.preview(40),
                items.len()
            );
            return Err(Diagnostic::new(Code::BadValue, message));
        }
        self.run_of(first, wanted)
            .iter_mut()
            .zip(items.iter())
            .for_each(|(slot, item)| slot.set(item));
        Ok(())
    }
}

pub(super) fn not_a_condition(value: &Value) -> Diagnostic {
    let error = Diagnostic::new(
        Code::WrongKind,
        format!("a condition must be `true` or `false`, but this is {}", value.described()),
    );
    error.help(match value {
        Value::Integer(_) | Value::Decimal(_) => "compare it, as in `n != 0`",
        Value::Text(_) | Value::List(_) | Value::Range(_) | Value::Map(_) => {
            "compare it, as in `len(xs) > 0`"
        }
        Value::Function(_) => "for its result, call it, as in `f(x)`",
        _ => "compare it, as in `x != none`",
    })
}
