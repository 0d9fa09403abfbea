//! Every op in full, with its errors.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::meter::Meter;
use crate::runtime::program::{Address, Op, Operands, Register, Test};
use crate::runtime::value::{Change, Range};
use crate::runtime::{List, Result, Value};
use crate::syntax::tree::Arithmetic;

pub(crate) enum Flow {
    Next,
    /// It may have jumped, so that an error now would point at the wrong op.
    Jumped,
    /// With the register of the result.
    Finished(Register),
}

impl Machine<'_, '_> {
    #[inline(always)]
    pub(super) fn step(&mut self, op: Op) -> Result<Flow> {
        match op {
            Op::GetGlobal { global, .. } => return Err(self.unset(global)),
            Op::DefineGlobal { global, from } => {
                *self.cx.globals.get_mut(global) = Some(self.take(from));
            }
            Op::GetGlobalFunction { to, global } => {
                let function =
                    self.cx.globals.get(global).filter(|it| matches!(it, Value::Function(_)));
                *self.slot(to) = function.cloned().unwrap_or_default();
            }
            Op::Add(operands) => self.on_registers(Arithmetic::Add, operands)?,
            Op::Subtract(operands) => self.on_registers(Arithmetic::Subtract, operands)?,
            Op::Multiply(operands) => self.on_registers(Arithmetic::Multiply, operands)?,
            Op::Arithmetic(operator, operands) => self.on_registers(operator, operands)?,
            Op::AddSmall(operands) => self.on_small(Arithmetic::Add, operands)?,
            Op::SubtractSmall(operands) => self.on_small(Arithmetic::Subtract, operands)?,
            Op::ArithmeticSmall(operator, operands) => self.on_small(operator, operands)?,
            Op::ArithmeticDecimal(operator, Operands { to, left, right }) => {
                let right = Value::Decimal(self.program.decimals[right as usize]);
                self.arithmetic(operator, to, left, &right)?;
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
                let mut text = String::new();
                self.run_of(first, count as usize)
                    .iter_mut()
                    .try_for_each(|part| std::mem::take(part).append_to(&mut text))?;
                *self.slot(first) = text.into();
            }
            Op::MakeClosure { to, site } => {
                let (function, captured) = &self.program.closure_sites[site as usize];
                let captures = captured.iter().map(|&local| self.peek(local).clone()).collect();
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
                holder.change(&[key], Change::Set, value, &mut self.cx.meter)?;
            }
            Op::Push { holder, from } => {
                let item = self.take(from);
                self.slot(holder).push(item)?;
            }
            Op::Assign { change, is_global, keys, variable, first } => self.assign(
                (is_global, variable),
                first,
                (1, keys),
                |place, keys, value, meter| {
                    place.change(keys, change, std::mem::take(&mut value[0]), meter)
                },
            )?,
            Op::Join { parts, is_global, keys, variable, first } => {
                self.assign((is_global, variable), first, (parts, keys), Value::join)?;
            }
            Op::Unpack { first, count, from } => self.unpack(first, count as usize, from)?,
            Op::JumpIf { value, .. } => return Err(not_a_condition(self.peek(value))),
            Op::JumpIfCompared { test, left, right, target } => {
                let (frame, meter) = (&self.stack.values[self.base..], &mut self.cx.meter);
                let holds =
                    frame[left.index()].compare(test.comparison, &frame[right.index()], meter)?;
                self.done_with(right);
                return Ok(self.end_comparison(holds, test, left, target));
            }
            Op::JumpIfComparedSmall { test, left, right, target } => {
                let (value, right) =
                    (&self.stack.values[self.base + left.index()], i64::from(right));
                let holds = value.compare(test.comparison, &right.into(), &mut self.cx.meter)?;
                return Ok(self.end_comparison(holds, test, left, target));
            }
            Op::ForStart { first, target } => {
                self.start_loop(first)?;
                return Ok(self.jump(target as usize));
            }
            Op::ForNext { first, target } => {
                self.may_go_on()?;
                if matches!(self.peek(first), Value::Integer(_) | Value::List(_)) {
                    return Ok(self.jump(self.pc - 1));
                } else if self.advance_loop(first) {
                    return Ok(self.jump(target as usize));
                }
            }
            Op::Call { routine, first, count } => return self.call(routine, first, count as usize),
            Op::CallValue { callee, first, site, .. } => {
                return self.call_value(callee, first, site);
            }
            Op::Return { from, .. } => return Ok(Flow::Finished(from)),
            Op::CallBuiltin { site, first } => {
                self.call_builtin(&self.program.builtin_sites[site as usize], first)?;
            }
            Op::Echo { from, shows_none } => match self.take(from) {
                Value::None if !shows_none => {}
                value => self.cx.print_line([&value])?,
            },
            Op::Enter { region, first, target } => {
                return self.enter(region, first, target).map(|()| Flow::Jumped);
            }
            Op::Leave { first } => return self.leave(first).map(|()| Flow::Jumped),
            Op::JudgeTest { last } => self.judge_test(last)?,
            Op::Expect { site, first, target } => {
                return self.expect(site, first, target).map(|()| Flow::Jumped);
            }
            Op::FailExpect { site, first } => return Err(self.failed_expectation(site, first)),
            // Only the meter or a request to stop brings one of these here.
            Op::Loop { .. }
            | Op::Jump { .. }
            | Op::JumpUnlessFunction { .. }
            | Op::Load { .. }
            | Op::Move { .. }
            | Op::Clear { .. } => {
                self.may_go_on()?;
                return Ok(self.jump(self.pc - 1));
            }
        }
        Ok(Flow::Next)
    }

    /// Takes the step that `hot` leaves to the meter, if it has come to that.
    #[inline]
    pub(super) fn may_go_on(&mut self) -> Result {
        self.cx.meter.charge(usize::from(self.cx.meter.leeway() == 0))?;
        self.cx.settings.stop.check()
    }

    fn unset(&self, global: u32) -> Diagnostic {
        let name = &self.program.global_names[global as usize];
        Diagnostic::new(Code::UnsetVariable, format!("`{name}` is used before its `let` has run"))
            .help(format!("move `let {name} = …` above the first call that needs it"))
    }

    fn on_registers(&mut self, operator: Arithmetic, operands: Operands<Register>) -> Result {
        let right = self.take(operands.right);
        self.arithmetic(operator, operands.to, operands.left, &right)
    }

    fn on_small(&mut self, operator: Arithmetic, operands: Operands<i32>) -> Result {
        self.arithmetic(
            operator,
            operands.to,
            operands.left,
            &Value::Integer(operands.right.into()),
        )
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

    const fn jump(&mut self, target: usize) -> Flow {
        self.pc = target;
        Flow::Jumped
    }

    fn end_comparison(&mut self, holds: bool, test: Test, left: Register, target: Address) -> Flow {
        self.done_with(left);
        if holds == test.when { self.jump(target as usize) } else { Flow::Next }
    }

    /// Has `change` change a variable, given the keys and the values in the run at `first`.
    fn assign(
        &mut self,
        (is_global, variable): (bool, u32),
        first: Register,
        (values, keys): (u8, u16),
        change: impl FnOnce(&mut Value, &[Value], &mut [Value], &mut Meter<'_>) -> Result,
    ) -> Result {
        let (frame, run) = self.stack.values[self.base..].split_at_mut(first.index());
        let (values, above) = run.split_at_mut(values.into());
        let place = if is_global {
            self.cx.globals.get_mut(variable).as_mut()
        } else {
            frame.get_mut(variable as usize)
        };
        let Some(place) = place else { return Err(self.unset(variable)) };
        let keys = &mut above[..keys.into()];
        change(place, keys, values, &mut self.cx.meter)?;
        keys.iter_mut().for_each(|key| key.set(Value::None));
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
        Value::Integer(_) | Value::Decimal(_) => "compare it, as in `n != 0`",
        Value::Text(_) | Value::List(_) | Value::Range(_) | Value::Map(_) => {
            "compare it, as in `len(xs) > 0`"
        }
        Value::Function(_) => "for its result, call it, as in `f(x)`",
        _ => "compare it, as in `x != none`",
    })
}
