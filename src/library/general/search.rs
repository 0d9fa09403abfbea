//! The function `search`: breadth-first search over a script's own values, or A* if steps have a cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::slice;

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::{Meter, Task};
use crate::runtime::{
    Argument, Arguments, Callback, Context, Map, ParamType, Parameter, Result, Value,
};

const START: Parameter = Parameter::new("start");
const NEXT: Parameter = Parameter::new("next").takes(ParamType::Function).after("next");
const UNTIL: Parameter = Parameter::new("until").takes(ParamType::Function).after("until");
const COST: Parameter = Parameter::option("cost").takes(ParamType::Function);
const ESTIMATE: Parameter = Parameter::option("estimate").takes(ParamType::Function);
pub(crate) const PARAMETERS: &[Parameter] = &[START, NEXT, UNTIL, COST, ESTIMATE];

const POSITIONS_BETWEEN_REPORTS: usize = 64;

pub(crate) fn search(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    fn taking<'a>(cx: &Context<'_>, count: usize, it: Argument<'a>) -> Result<Callback<'a>> {
        it.function().and_then(|function| cx.check_arity(function, count).map(|()| function))
    }
    let mut search = ValueSearch {
        next: taking(cx, 1, args.get(NEXT))?,
        until: taking(cx, 1, args.get(UNTIL))?,
        cost: args.optional(COST).map(|cost| taking(cx, 2, cost)).transpose()?,
        estimate: args.optional(ESTIMATE).map(|estimate| taking(cx, 1, estimate)).transpose()?,
        meter: Meter::new(cx.settings.budget(), Task::Maze),
        seen: Map::default(),
        parents: Vec::new(),
    };
    search
        .visit(cx, args.get(START).value.clone(), 0)
        .map_err(|error| args.get(START).blame(error))?;
    let end = if search.cost.is_none() && search.estimate.is_none() {
        search.shortest(cx)
    } else {
        search.cheapest(cx)
    };
    cx.host.progress(None);
    end?.map_or(Ok(Value::None), |end| search.way_to(end))
}

/// A position is known by its place among those seen.
struct ValueSearch<'a> {
    next: Callback<'a>,
    until: Callback<'a>,
    cost: Option<Callback<'a>>,
    estimate: Option<Callback<'a>>,
    /// Holds the search, and all that its functions allocate, to `--max-memory`.
    meter: Meter<'a>,
    seen: Map,
    /// For each position, the one before it on the best way so far.
    parents: Vec<u32>,
}

/// What has been paid to reach a position, and the estimate of the rest.
#[derive(Clone, Copy)]
struct PathCost {
    paid: f64,
    left: f64,
}

/// Orders the open list: by estimated total, then the costlier so far, then the earlier position.
/// Costs are never negative, so their bits are in the same order as they are.
fn priority(
    PathCost { paid, left }: PathCost,
    position: usize,
) -> Reverse<(u64, Reverse<u64>, usize)> {
    Reverse(((paid + left).to_bits(), Reverse(paid.to_bits()), position))
}

impl ValueSearch<'_> {
    fn shortest(&mut self, cx: &mut Context<'_>) -> Result<Option<usize>> {
        if self.is_end(cx, 0)? {
            return Ok(Some(0));
        }
        let mut from = 0;
        while from < self.parents.len() {
            for value in self.steps_from(cx, from)?.items().into_iter().flatten() {
                let known = self.parents.len();
                if self.visit(cx, value, from)? == known && self.is_end(cx, known)? {
                    return Ok(Some(known));
                }
            }
            from += 1;
        }
        Ok(None)
    }

    /// A position is taken up again whenever a cheaper way to it turns up, so an estimate need not
    /// be consistent.
    fn cheapest(&mut self, cx: &mut Context<'_>) -> Result<Option<usize>> {
        let mut costs = vec![PathCost { paid: 0.0, left: 0.0 }];
        let mut queue = BinaryHeap::from([priority(costs[0], 0)]);
        while let Some(Reverse((_, Reverse(paid), from))) = queue.pop() {
            let paid = f64::from_bits(paid);
            if paid > costs[from].paid {
                continue;
            }
            if self.is_end(cx, from)? {
                return Ok(Some(from));
            }
            for value in self.steps_from(cx, from)?.items().into_iter().flatten() {
                let paid = paid + self.price(cx, from, &value)?;
                let to = self.visit(cx, value, from)?;
                if to == costs.len() {
                    costs.push(PathCost { paid, left: self.left_from(cx, to)? });
                } else if paid >= costs[to].paid {
                    continue;
                }
                (costs[to].paid, self.parents[to]) = (paid, from as u32);
                queue.push(priority(costs[to], to));
            }
        }
        Ok(None)
    }

    fn value(&self, position: usize) -> &Value {
        self.seen.key_from(position).map_or(&Value::None, |(_, value)| value)
    }

    /// The position of a value. A new one has `from` for its parent.
    fn visit(&mut self, cx: &mut Context<'_>, value: Value, from: usize) -> Result<usize> {
        cx.meter.charge(1)?;
        let position = self.seen.place(value, Value::None, &mut cx.meter)?;
        if position == self.parents.len() {
            self.parents.push(from as u32);
        }
        Ok(position)
    }

    fn is_end(&self, cx: &mut Context<'_>, position: usize) -> Result<bool> {
        cx.holds(self.until, slice::from_ref(self.value(position)))
    }

    fn steps_from(&mut self, cx: &mut Context<'_>, position: usize) -> Result<Value> {
        self.meter.positions = self.parents.len() as u64;
        self.meter.afford(0).map_err(|stopped| cx.settings.stop.explain(stopped))?;
        if position.is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
            cx.host.progress(Some(self.meter.progress()));
        }
        match cx.call(self.next, slice::from_ref(self.value(position)))? {
            steps @ (Value::List(_) | Value::Range(_) | Value::Map(_)) => Ok(steps),
            other => Err(self.next.gave(&other, "a list")),
        }
    }

    fn price(&self, cx: &mut Context<'_>, from: usize, to: &Value) -> Result<f64> {
        let Some(cost) = self.cost else { return Ok(1.0) };
        let price = cx.call(cost, &[self.value(from).clone(), to.clone()])?;
        match price.number() {
            Some(number) if number >= 0.0 => Ok(number),
            Some(_) => {
                let message =
                    format!("a step can't cost less than 0, but one costs {}", price.preview(40));
                Err(Diagnostic::at(Code::BadValue, cost.span, message))
            }
            None => Err(cost.gave(&price, "a number")),
        }
    }

    fn left_from(&self, cx: &mut Context<'_>, position: usize) -> Result<f64> {
        let Some(estimate) = self.estimate else { return Ok(0.0) };
        let left = cx.call(estimate, slice::from_ref(self.value(position)))?;
        // Below zero, an end could be taken before a cheaper one.
        left.number().map(|left| left.max(0.0)).ok_or_else(|| estimate.gave(&left, "a number"))
    }

    fn way_to(&self, end: usize) -> Result<Value> {
        let parent = |&position: &usize| (position > 0).then(|| self.parents[position] as usize);
        let backwards: Vec<_> = std::iter::successors(Some(end), parent).collect();
        Value::list(backwards.into_iter().rev().map(|position| self.value(position).clone()))
    }
}
