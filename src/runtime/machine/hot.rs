//! The inner loop. It knows numbers, lists, jumps and calls, and it never fails: any op that it
//! can't finish, it hands back untouched.

use std::rc::Rc;

use super::operands::{
    Plain, calculate, clear, copy, on_registers, on_small, put_decimal, transfer,
};
use super::{MAX_CALL_DEPTH, Machine};
use crate::runtime::Value::{self, Bool, Decimal, Integer};
use crate::runtime::program::{Op, Operands};
use crate::runtime::stack::Caller;
use crate::runtime::value::{Body, Change, on_decimals};
use crate::syntax::tree::Arithmetic;

/// Leaves the inner loop if there is no value.
macro_rules! or_break {
    ($value:expr) => {
        match $value {
            Some(value) => value,
            None => break,
        }
    };
}

impl Machine<'_, '_> {
    /// Runs up to an op that needs `step`, and returns it with `pc` just past it.
    pub(super) fn run_hot(&mut self) -> Op {
        let (program, max_callers) =
            (self.program, MAX_CALL_DEPTH.saturating_sub(self.outer_depth));
        let ops = &program.ops[..];
        let (stack, callers, globals) =
            (&mut self.stack.values[..], &mut self.stack.callers, &mut *self.cx.globals);
        let stop = &*self.cx.settings.stop;
        let leeway = self.cx.meter.leeway();
        let (mut pc, mut base, mut steps_left) = (self.pc, self.base, leeway);
        let mut frame = &mut stack[base..];
        let mut may_go_on = || {
            let may = steps_left > 0 && !stop.is_requested();
            steps_left -= u64::from(may);
            may
        };
        loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Load { to, constant } => {
                    copy(&program.constants[constant as usize], &mut frame[to.index()]);
                }
                Op::Move { to, from } => transfer(frame, from, to.index()),
                Op::Clear { first, count } => clear(&mut frame[first.index()..][..count as usize]),
                Op::GetGlobal { to, global } => {
                    let value = or_break!(globals.get(global));
                    copy(value, &mut frame[to.index()]);
                }
                Op::Assign { change, is_global: true, keys: 0, variable, first } => {
                    let (Some(old), new) =
                        (globals.get_mut_quickly(variable), &frame[first.index()])
                    else {
                        break;
                    };
                    let result = match change {
                        Change::Set => Plain::of(new),
                        Change::Apply(operator) => calculate(old, operator, new),
                        Change::Push => None,
                    };
                    let result = or_break!(result);
                    result.write(old);
                }
                Op::Add(it) => or_break!(on_registers(frame, Arithmetic::Add, it)),
                Op::Subtract(it) => or_break!(on_registers(frame, Arithmetic::Subtract, it)),
                Op::Multiply(it) => or_break!(on_registers(frame, Arithmetic::Multiply, it)),
                Op::Arithmetic(operator, it) => or_break!(on_registers(frame, operator, it)),
                Op::AddSmall(it) => or_break!(on_small(frame, Arithmetic::Add, it)),
                Op::SubtractSmall(it) => or_break!(on_small(frame, Arithmetic::Subtract, it)),
                Op::ArithmeticSmall(operator, it) => or_break!(on_small(frame, operator, it)),
                Op::ArithmeticDecimal(operator, Operands { to, left, right }) => {
                    let (a, b) =
                        (or_break!(frame[left.index()].number()), program.decimals[right as usize]);
                    or_break!(put_decimal(frame, to, on_decimals(a, operator, b)));
                }
                Op::Negate { to, from } => match frame[from.index()] {
                    Integer(n) if n != i64::MIN => frame[to.index()].set_with(|| Integer(-n)),
                    Decimal(x) => frame[to.index()].set_with(|| Decimal(-x)),
                    _ => break,
                },
                Op::Index { to, holder, key } => {
                    let (Value::List(list), &Integer(index)) =
                        (&frame[holder.index()], &frame[key.index()])
                    else {
                        break;
                    };
                    let item = or_break!(list.get(offset(index)));
                    match Plain::of(item) {
                        Some(item) if !holder.is_temporary() => item.write(&mut frame[to.index()]),
                        _ => {
                            let item = item.clone();
                            if holder.is_temporary() {
                                frame[holder.index()].release();
                            }
                            frame[to.index()].set(item);
                        }
                    }
                }
                Op::SetItem { holder, key, from } => {
                    let (&Integer(index), Some(item)) =
                        (&frame[key.index()], Plain::of(&frame[from.index()]))
                    else {
                        break;
                    };
                    let index = offset(index);
                    let Value::List(list) = &mut frame[holder.index()] else { break };
                    let place =
                        or_break!(Rc::get_mut(list).and_then(|list| list.flat_item_mut(index)));
                    item.write(place);
                }
                Op::Jump { target } => pc = target as usize,
                Op::Loop { target } if may_go_on() => pc = target as usize,
                Op::JumpIf { when, value, target } => {
                    let Bool(value) = frame[value.index()] else { break };
                    jump_if(value == when, target, &mut pc);
                }
                Op::JumpIfCompared { test, left, right, target } => {
                    let jumps = match (&frame[left.index()], &frame[right.index()]) {
                        (&Integer(a), &Integer(b)) => test.on_numbers(a, b),
                        (&Decimal(a), &Decimal(b)) => test.on_numbers(a, b),
                        _ => None,
                    };
                    let jumps = or_break!(jumps);
                    jump_if(jumps, target, &mut pc);
                }
                Op::JumpIfComparedSmall { test, left, right, target } => {
                    let jumps = match frame[left.index()] {
                        Integer(a) => test.on_numbers(a, right.into()),
                        Decimal(a) => test.on_numbers(a, right.into()),
                        _ => None,
                    };
                    let jumps = or_break!(jumps);
                    jump_if(jumps, target, &mut pc);
                }
                Op::JumpUnlessFunction { value, target } => {
                    if !matches!(frame[value.index()], Value::Function(_)) {
                        if value.is_temporary() {
                            frame[value.index()].release();
                        }
                        pc = target as usize;
                    }
                }
                Op::ForNext { first, target } if may_go_on() => {
                    let Some([items, Integer(position), item]) =
                        frame[first.index()..].first_chunk_mut()
                    else {
                        break;
                    };
                    match items {
                        // A range of integers has become a count of those left, and the next one.
                        Integer(0) => continue,
                        Integer(left) => {
                            *left -= 1;
                            item.set_with(|| Integer(*position));
                        }
                        Value::List(list) => match list.get(*position as usize) {
                            Some(next) => copy(next, item),
                            None => continue,
                        },
                        _ => break,
                    }
                    *position = position.wrapping_add(1);
                    pc = target as usize;
                }
                Op::CallValue { count, callee: register, first, .. } => {
                    let (below, above) = frame.split_at_mut(first.index());
                    let Some(Value::Function(function)) = below.get(register.index()) else {
                        break;
                    };
                    let Body::Script(routine) = function.body else { break };
                    let callee = program.routines[routine as usize];
                    let has_room =
                        callee.frame_size as usize <= above.len() && callers.len() < max_callers;
                    if !(has_room
                        && count < u16::MAX
                        && callee.arity == u32::from(count)
                        && may_go_on())
                    {
                        break;
                    }
                    for (captured, own) in
                        function.captures.iter().zip(&mut above[usize::from(count)..])
                    {
                        copy(captured, own);
                    }
                    if register.is_temporary() {
                        below[register.index()].release();
                    }
                    callers.push(Caller { pc: pc as u32, base: base as u32 });
                    (pc, base) = (callee.entry as usize, base + first.index());
                    frame = &mut stack[base..];
                }
                Op::Call { routine, first, count } => {
                    let callee = program.routines[routine as usize];
                    let has_room = first.index() + callee.frame_size as usize <= frame.len()
                        && callers.len() < max_callers;
                    if !(has_room && count == callee.arity && may_go_on()) {
                        break;
                    }
                    callers.push(Caller { pc: pc as u32, base: base as u32 });
                    (pc, base) = (callee.entry as usize, base + first.index());
                    frame = &mut stack[base..];
                }
                Op::Return { from, in_use } => {
                    let caller = or_break!(callers.pop());
                    transfer(frame, from, 0);
                    clear(&mut frame[1..in_use as usize]);
                    (pc, base) = (caller.pc as usize, caller.base as usize);
                    frame = &mut stack[base..];
                }
                _ => break,
            }
        }
        (self.pc, self.base) = (pc, base);
        self.cx.meter.count(leeway - steps_left);
        ops[pc - 1]
    }
}

/// The offset of an index that counts from 1; past any list's end if it is no such index.
#[inline(always)]
fn offset(index: i64) -> usize {
    usize::try_from((index as u64).wrapping_sub(1)).unwrap_or(usize::MAX)
}

/// A real branch: as a conditional move, the next op's fetch would wait for the comparison.
#[inline(always)]
fn jump_if(jumps: bool, target: u32, pc: &mut usize) {
    if jumps {
        *pc = std::hint::black_box(target) as usize;
    }
}
