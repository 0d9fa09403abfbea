//! Every op in full, with its errors.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::runtime::program::{Address, Op, Register, Test};
use crate::runtime::value::{Change, Range};
use crate::runtime::{List, Result, Value};
use crate::syntax::tree::Arithmetic;

pub enum Flow {
    Next,
    Finished,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn step(&mut self, op: Op) -> Result<Flow> {
        match op {
            Op::GetGlobal { global, .. } => return Err(self.unset(global)),
            Op::DefineGlobal { global, from } => {
                self.globals[global as usize] = Some(self.take(from))
            }
            Op::Arithmetic { operator, to, left, right } => {
                let right = self.take(right);
                self.arithmetic(operator, to, left, &right)?;
            }
            Op::ArithmeticSmall { operator, to, left, right } => {
                self.arithmetic(operator, to, left, &Value::Integer(right.into()))?
            }
            Op::Negate { to, from } => *self.slot(to) = self.peek(from).negated()?,
            Op::MakeRange { to, left, right } => {
                *self.slot(to) = Range::between(self.peek(left), self.peek(right))?.into()
            }
            Op::MakeList { first, count } => {
                let items =
                    self.run_of(first, count as usize).iter_mut().map(std::mem::take).collect();
                self.slot(first).set(List::new(items)?.into());
            }
            Op::MakeText { first, count } => {
                let mut text = String::new();
                self.run_of(first, count as usize)
                    .iter_mut()
                    .try_for_each(|part| std::mem::take(part).append_to(&mut text))?;
                *self.slot(first) = text.into();
            }
            Op::Index { to, holder, key } => {
                let part = self.peek(holder).index(self.peek(key))?;
                self.done_with(holder);
                self.done_with(key);
                self.slot(to).set(part);
            }
            Op::SetItem { holder, key, from } => {
                let (key, value) = (self.take(key), self.take(from));
                self.slot(holder).change(&[key], Change::Set, value)?;
            }
            Op::Push { holder, from } => {
                let item = self.take(from);
                self.slot(holder).push(item)?;
            }
            Op::Assign { change, is_global, keys, variable, first } => {
                self.assign(change, is_global, keys.into(), variable, first)?
            }
            Op::Unpack { first, count, from } => self.unpack(first, count as usize, from)?,
            Op::JumpIf { value, .. } => return Err(not_a_condition(self.peek(value))),
            Op::JumpIfCompared { test, left, right, target } => {
                let holds = self.peek(left).compare(test.comparison, self.peek(right))?;
                self.done_with(right);
                self.end_comparison(holds, test, left, target);
            }
            Op::JumpIfComparedSmall { test, left, right, target } => {
                let holds =
                    self.peek(left).compare(test.comparison, &Value::Integer(right.into()))?;
                self.end_comparison(holds, test, left, target);
            }
            Op::ForStart { first, target } => {
                self.start_loop(first)?;
                self.pc = target as usize;
            }
            Op::ForNext { first, target } => {
                self.may_go_on()?;
                if matches!(self.peek(first), Value::Integer(_) | Value::List(_)) {
                    self.pc -= 1;
                } else if self.advance_loop(first) {
                    self.pc = target as usize;
                }
            }
            Op::Call { function, first, count } => self.prepare_call(function, first, count)?,
            Op::Return { .. } => return Ok(Flow::Finished),
            Op::CallBuiltin { site, first } => self.call_builtin(site, first)?,
            Op::Echo { from } => match self.take(from) {
                Value::None => {}
                value => self.cx.print_line([&value])?,
            },
            Op::Enter { region, first, target } => self.enter(region, first, target)?,
            Op::Leave { first } => self.leave(first)?,
            Op::JudgeTest { last } => self.judge_test(last)?,
            Op::Expect { site, first, target } => self.expect(site, first, target)?,
            Op::FailExpect { site, first } => return Err(self.failed_expectation(site, first)),
            // Only the meter or a request to stop brings one of these here.
            Op::Loop { .. }
            | Op::Jump { .. }
            | Op::Load { .. }
            | Op::Move { .. }
            | Op::Clear { .. } => {
                self.may_go_on()?;
                self.pc -= 1;
            }
        }
        Ok(Flow::Next)
    }

    /// Takes the step that `hot` leaves to the meter, if it has come to that.
    pub(super) fn may_go_on(&mut self) -> Result {
        self.cx.meter.charge(usize::from(self.cx.meter.leeway() == 0))?;
        self.cx.settings.stop.check()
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
        left: Register,
        right: &Value,
    ) -> Result {
        if to.index() == left.index() {
            return self.slot(to).apply(operator, right);
        }
        let mut result = self.take(left);
        result.apply(operator, right)?;
        *self.slot(to) = result;
        Ok(())
    }

    fn end_comparison(&mut self, holds: bool, test: Test, left: Register, target: Address) {
        self.done_with(left);
        if holds == test.when {
            self.pc = target as usize;
        }
    }

    fn assign(
        &mut self,
        change: Change,
        is_global: bool,
        keys: usize,
        variable: u32,
        first: Register,
    ) -> Result {
        let value = self.take(first);
        let (frame, above) = self.stack[self.base..].split_at_mut(first.index() + 1);
        let place = if is_global {
            self.globals[variable as usize].as_mut()
        } else {
            frame.get_mut(variable as usize)
        };
        let Some(place) = place else { return Err(self.unset(variable)) };
        place.change(&above[..keys], change, value)?;
        above[..keys].iter_mut().for_each(|key| key.set(Value::None));
        Ok(())
    }

    fn unpack(&mut self, first: Register, wanted: usize, from: Register) -> Result {
        let list = self.take(from);
        let items = list.sequence().ok_or_else(|| {
            Diagnostic::new(
                Code::WrongKind,
                format!("only a list can be taken apart, but this is {}", list.described()),
            )
            .help("to loop over a map's entries, write `for [k, v] in zip(keys(m), values(m))`")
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
        Value::Integer(_) => "compare it, as in `n != 0`",
        Value::Text(_) | Value::List(_) | Value::Range(_) | Value::Map(_) => {
            "compare it, as in `len(xs) > 0`"
        }
        _ => "compare it, as in `x != none`",
    })
}
