//! The dispatch loop over quickened ops: numbers, lists, jumps and calls. It never fails. An op that
//! it can't finish is left, with no effect yet, for `step`.

use std::hint::{black_box, cold_path};
use std::rc::Rc;

use super::operands::{
    Plain, calculate, clear, copy, copy_all, duplicate, on_slots, take, with_decimal, with_integer,
    with_product,
};
use super::{MAX_CALL_DEPTH, Machine};
use crate::runtime::Value::{self, Bool, Decimal, Integer};
use crate::runtime::quickening::{QuickOp, WINDOW};
use crate::runtime::stack::Caller;
use crate::runtime::value::Body;
use crate::syntax::tree::Arithmetic::{Add, Multiply, Subtract};

/// Leaves the fast path if there is no value.
macro_rules! or_break {
    ($value:expr) => {
        match $value {
            Some(value) => value,
            None => {
                cold_path();
                break;
            }
        }
    };
}

impl Machine<'_, '_> {
    /// Runs up to an op that needs `step`, and leaves `pc` just past it.
    #[inline(never)]
    pub(super) fn run_fast_path(&mut self) {
        let (program, ops) = (self.program, &self.program.quick_ops[..]);
        let (stack, callers) = (&mut self.stack.values[..], &mut self.stack.callers);
        let (globals, meter) = (&mut *self.cx.globals, &mut self.cx.meter);
        let max_callers = MAX_CALL_DEPTH.saturating_sub(self.outer_depth);
        let mut frame = window(stack, self.base);
        let mut ahead = ops[self.pc..].iter();
        let from = |address: u32| ops[address as usize..].iter();
        loop {
            match *or_break!(ahead.next()) {
                QuickOp::Load { to, constant } => {
                    copy(&program.constants[constant as usize], &mut frame[to]);
                }
                QuickOp::LoadInteger { to, value } => frame[to].set_with(|| Integer(value)),
                QuickOp::Copy { to, from } => duplicate(frame, from, to.index()),
                QuickOp::Take { to, from } => take(frame, from, to.index()),
                QuickOp::ClearOne(slot) => frame[slot].free(),
                QuickOp::Clear { first, last } => clear(&mut frame[first.index()..=last.index()]),
                QuickOp::GetGlobal { to, global } => {
                    copy(or_break!(globals.get(global)), &mut frame[to]);
                }
                QuickOp::SetGlobal { global, operator, from } => {
                    let variable = or_break!(globals.get_mut_quickly(global));
                    let result = match operator {
                        Some(operator) => calculate(variable, operator, &frame[from]),
                        None => Plain::of(&frame[from]),
                    };
                    or_break!(result).write(variable);
                }
                QuickOp::Add { to, left, right } => {
                    or_break!(on_slots(frame, Add, [to, left, right]));
                }
                QuickOp::Subtract { to, left, right } => {
                    or_break!(on_slots(frame, Subtract, [to, left, right]));
                }
                QuickOp::Multiply { to, left, right } => {
                    or_break!(on_slots(frame, Multiply, [to, left, right]));
                }
                QuickOp::Arithmetic { operator, to, left, right } => {
                    or_break!(on_slots(frame, operator, [to, left, right]));
                }
                QuickOp::AddProduct { to, other, factors } => {
                    or_break!(with_product(frame, Add, [to, other], factors));
                    ahead.next();
                }
                QuickOp::SubtractProduct { to, other, factors } => {
                    or_break!(with_product(frame, Subtract, [to, other], factors));
                    ahead.next();
                }
                QuickOp::AddInteger { to, left, right } => {
                    or_break!(with_integer(frame, Add, [to, left], right));
                }
                QuickOp::SubtractInteger { to, left, right } => {
                    or_break!(with_integer(frame, Subtract, [to, left], right));
                }
                QuickOp::WithInteger { operator, to, left, right } => {
                    or_break!(with_integer(frame, operator, [to, left], right));
                }
                QuickOp::MultiplyDecimal { to, left, right } => {
                    or_break!(with_decimal(frame, Multiply, [to, left], right));
                }
                QuickOp::WithDecimal { operator, to, left, right } => {
                    or_break!(with_decimal(frame, operator, [to, left], right));
                }
                QuickOp::FromConstant { operator, to, left, right } => {
                    let left = &program.constants[left as usize];
                    or_break!(calculate(left, operator, &frame[right])).write(&mut frame[to]);
                }
                QuickOp::Negate { to, from } => match frame[from] {
                    Integer(n) if n != i64::MIN => frame[to].set_with(|| Integer(-n)),
                    Decimal(x) => frame[to].set_with(|| Decimal(-x)),
                    _ => break,
                },
                QuickOp::Index { to, holder, empties, key } => {
                    let (Value::List(list), &Integer(index)) = (&frame[holder], &frame[key]) else {
                        break;
                    };
                    let item = or_break!(or_break!(list.ready_items()).get(offset(index)));
                    match Plain::of(item) {
                        Some(item) if !empties => item.write(&mut frame[to]),
                        _ => {
                            cold_path();
                            let item = item.clone();
                            if empties {
                                frame[holder].free();
                            }
                            frame[to].set(item);
                        }
                    }
                }
                QuickOp::SetItem { holder, key, from } => {
                    let (&Integer(index), Some(item)) = (&frame[key], Plain::of(&frame[from]))
                    else {
                        break;
                    };
                    let Value::List(list) = &mut frame[holder] else { break };
                    let list = or_break!(Rc::get_mut(list));
                    item.write(or_break!(list.flat_item_mut(offset(index))));
                }
                QuickOp::Jump { target } => ahead = from(target),
                QuickOp::Loop { target } if meter.try_step() => ahead = from(target),
                QuickOp::JumpIf { when, value, target } => {
                    let Bool(value) = frame[value] else { break };
                    if value == when {
                        ahead = from(target);
                    }
                }
                QuickOp::JumpIfCompared { on, left, right, target } => {
                    let jumps = match (&frame[left], &frame[right]) {
                        (&Integer(a), &Integer(b)) => on.include(a, b),
                        (&Decimal(a), &Decimal(b)) => on.include(a, b),
                        _ => break,
                    };
                    if jumps {
                        ahead = from(target);
                    }
                }
                QuickOp::JumpIfInteger { on, left, right, target } => {
                    let jumps = match frame[left] {
                        Integer(a) => on.include(a, right),
                        // A larger integer may have no decimal that equals it.
                        Decimal(a) if let Ok(b) = i32::try_from(right) => on.include(a, b.into()),
                        _ => break,
                    };
                    if jumps {
                        ahead = from(target);
                    }
                }
                QuickOp::JumpIfDecimal { on, left, right, target } => {
                    let Decimal(left) = frame[left] else { break };
                    if on.include(left, right) {
                        ahead = from(target);
                    }
                }
                QuickOp::JumpUnlessFunction { value, target } => match frame[value] {
                    Value::Function(_) => {}
                    ref other if other.is_shared() => break,
                    _ => ahead = from(target),
                },
                QuickOp::ForNext { first, target } => {
                    let [items, Integer(position), item, ..] = &mut frame[first.index()..] else {
                        break;
                    };
                    if !meter.try_step() {
                        break;
                    }
                    match items {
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
                    ahead = from(target);
                }
                QuickOp::Call { proto, first, count, last, next } => {
                    if let Some(last) = last {
                        duplicate(frame, last, (first.index() + usize::from(count) - 1) % WINDOW);
                    }
                    let (callee, base) = (program.protos[proto as usize], self.base);
                    frame = or_break!(stack[base + first.index()..].first_chunk_mut());
                    if !(callee.is_quick(count) && callers.len() < max_callers && meter.try_step())
                    {
                        break;
                    }
                    callers.push(Caller { pc: next, base: base as u32 });
                    (ahead, self.base) = (from(callee.entry), base + first.index());
                }
                QuickOp::CallValue { callee: slot, empties, first, count, last, next } => {
                    if let Some(last) = last {
                        duplicate(frame, last, (first.index() + usize::from(count) - 1) % WINDOW);
                    }
                    let base = self.base;
                    let (below, above) = stack.split_at_mut(base + first.index());
                    let Some(window) = above.first_chunk_mut() else { break };
                    let holder = &mut below[base + slot.index()];
                    let Value::Function(function) = holder else { break };
                    let Body::Script(proto) = function.body else { break };
                    let callee = program.protos[proto as usize];
                    if !(callee.is_quick(count) && callers.len() < max_callers && meter.try_step())
                    {
                        break;
                    }
                    callers.push(Caller { pc: next, base: base as u32 });
                    (ahead, self.base, frame) = (from(callee.entry), base + first.index(), window);
                    match &*function.captures {
                        [] => {}
                        [only] => copy(only, &mut frame[usize::from(count)]),
                        several => copy_all(several, &mut frame[count.into()..]),
                    }
                    if empties {
                        holder.free();
                    }
                }
                QuickOp::Return { from: result, top } => {
                    let caller = or_break!(callers.pop());
                    take(frame, result, 0);
                    // Nothing above the result is needed any more, and most frames are this small.
                    let [_, a, b, c, rest @ ..] = frame;
                    a.free();
                    b.free();
                    c.free();
                    if let Some(more @ 1..) = top.index().checked_sub(3) {
                        clear(&mut rest[..more]);
                    }
                    (ahead, self.base) = (from(caller.pc), caller.base as usize);
                    frame = window(stack, self.base);
                }
                QuickOp::Slow | QuickOp::Loop { .. } => break,
            }
        }
        // `black_box` keeps the optimiser from updating this count at every op.
        self.pc = ops.len() - black_box(ahead).len();
    }
}

#[inline(always)]
fn window(stack: &mut [Value], base: usize) -> &mut [Value; WINDOW] {
    stack[base..].first_chunk_mut().expect("the stack has room for a window on every frame")
}

/// The offset of an index that counts from 1; past any list's end if it is no such index.
#[inline(always)]
fn offset(index: i64) -> usize {
    usize::try_from((index as u64).wrapping_sub(1)).unwrap_or(usize::MAX)
}
