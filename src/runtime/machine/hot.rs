//! The inner loop. It knows integers, lists, jumps and calls, and it never fails: any op that it
//! can't finish, it hands back untouched.

use std::rc::Rc;

use super::{Caller, MAX_CALL_DEPTH, Machine};
use crate::runtime::Value::{self, Bool, Integer};
use crate::runtime::program::{Op, Register};
use crate::runtime::value::{Change, on_integers};

impl Machine<'_> {
    /// Runs up to an op that needs `step`, and returns it with `pc` just past it.
    pub(super) fn run_hot(&mut self) -> Op {
        let (ops, constants, functions) =
            (&self.program.ops[..], &self.program.constants, &self.program.functions);
        let (stack, callers, globals) =
            (&mut self.stack[..], &mut self.callers, &mut self.globals[..]);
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
                    copy(&constants[constant as usize], &mut frame[to.index()])
                }
                Op::Move { to, from } => transfer(frame, from, to.index()),
                Op::Clear { first, count } => clear(&mut frame[first.index()..][..count as usize]),
                Op::GetGlobal { to, global } => {
                    let Some(value) = &globals[global as usize] else { break };
                    copy(value, &mut frame[to.index()]);
                }
                Op::Assign { change, is_global: true, keys: 0, variable, first } => {
                    let (Some(Integer(old)), &Integer(new)) =
                        (&mut globals[variable as usize], &frame[first.index()])
                    else {
                        break;
                    };
                    *old = match change {
                        Change::Set => new,
                        Change::Apply(operator)
                            if let Some(result) = on_integers(*old, operator, new) =>
                        {
                            result
                        }
                        _ => break,
                    };
                }
                Op::Arithmetic { operator, to, left, right } => {
                    let (&Integer(a), &Integer(b)) = (&frame[left.index()], &frame[right.index()])
                    else {
                        break;
                    };
                    let Some(result) = on_integers(a, operator, b) else { break };
                    frame[to.index()].set_with(|| Integer(result));
                }
                Op::ArithmeticSmall { operator, to, left, right } => {
                    let Integer(a) = frame[left.index()] else { break };
                    let Some(result) = on_integers(a, operator, right.into()) else { break };
                    frame[to.index()].set_with(|| Integer(result));
                }
                Op::Index { to, holder, key } => {
                    let (Value::List(list), &Integer(index)) =
                        (&frame[holder.index()], &frame[key.index()])
                    else {
                        break;
                    };
                    let Some(item) = list.get(offset(index)).and_then(Plain::of) else {
                        break;
                    };
                    if holder.is_temporary() {
                        frame[holder.index()].release();
                    }
                    item.write(&mut frame[to.index()]);
                }
                Op::SetItem { holder, key, from } => {
                    let (&Integer(index), Some(item)) =
                        (&frame[key.index()], Plain::of(&frame[from.index()]))
                    else {
                        break;
                    };
                    let index = offset(index);
                    let Value::List(list) = &mut frame[holder.index()] else { break };
                    let Some(list) = Rc::get_mut(list).filter(|list| index < list.len()) else {
                        break;
                    };
                    item.write(list.item_mut(index, 0));
                }
                Op::Jump { target } => pc = target as usize,
                Op::Loop { target } if may_go_on() => pc = target as usize,
                Op::JumpIf { when, value, target } => {
                    let Bool(value) = frame[value.index()] else { break };
                    jump_if(value == when, target, &mut pc);
                }
                Op::JumpIfCompared { test, left, right, target } => {
                    let (&Integer(a), &Integer(b)) = (&frame[left.index()], &frame[right.index()])
                    else {
                        break;
                    };
                    let Some(jumps) = test.on_integers(a, b) else { break };
                    jump_if(jumps, target, &mut pc);
                }
                Op::JumpIfComparedSmall { test, left, right, target } => {
                    let Integer(a) = frame[left.index()] else { break };
                    let Some(jumps) = test.on_integers(a, right.into()) else { break };
                    jump_if(jumps, target, &mut pc);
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
                Op::Call { function, first, count } => {
                    let callee = functions[function as usize];
                    let has_room = first.index() + callee.frame_size as usize <= frame.len()
                        && callers.len() < MAX_CALL_DEPTH;
                    if !(has_room && count == callee.parameters && may_go_on()) {
                        break;
                    }
                    callers.push(Caller { pc: pc as u32, base: base as u32 });
                    (pc, base) = (callee.entry as usize, base + first.index());
                    frame = &mut stack[base..];
                }
                Op::Return { from, in_use } => {
                    let Some(caller) = callers.pop() else { break };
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

/// The values that are worth moving without a general copy.
#[derive(Clone, Copy)]
enum Plain {
    Integer(i64),
    Bool(bool),
}

impl Plain {
    #[inline(always)]
    const fn of(value: &Value) -> Option<Self> {
        match *value {
            Integer(n) => Some(Self::Integer(n)),
            Bool(it) => Some(Self::Bool(it)),
            _ => None,
        }
    }

    #[inline(always)]
    fn write(self, to: &mut Value) {
        match self {
            Self::Integer(n) => to.set_with(|| Integer(n)),
            Self::Bool(it) => to.set_with(|| Bool(it)),
        }
    }
}

#[inline(always)]
fn copy(from: &Value, to: &mut Value) {
    match Plain::of(from) {
        Some(plain) => plain.write(to),
        None => *to = from.clone(),
    }
}

#[inline(always)]
fn transfer(frame: &mut [Value], from: Register, to: usize) {
    match frame[from.index()] {
        Integer(n) => frame[to].set_with(|| Integer(n)),
        _ if from.is_temporary() => frame[to] = std::mem::take(&mut frame[from.index()]),
        _ => frame[to] = frame[from.index()].clone(),
    }
}

#[inline(always)]
fn clear(registers: &mut [Value]) {
    registers.iter_mut().filter(|value| value.is_shared()).for_each(Value::release);
}
