//! Turns a script's function into the numbers of a clue, so that a saved puzzle runs no code.

use crate::diagnostic::Code;
use crate::library::convert;
use crate::rules::{Cell, Clue};
use crate::runtime::{Argument, Context, Map, Result, Value};

/// The most states of a machine. A state counts once at each cell where it is reached.
const MOST_STATES: usize = 200_000;

/// The fillings of `cells` for which a function is true, one after another.
pub(super) fn tabulate(
    cx: &mut Context<'_>,
    function: Argument<'_>,
    cells: &[Cell],
) -> Result<Vec<i64>> {
    let (callback, width) = (function.function()?, cells.len());
    let takes_a_list =
        cx.check_arity(callback, width).is_err() && cx.check_arity(callback, 1).is_ok();
    if !takes_a_list {
        cx.check_arity(callback, width)?;
    }
    // A function of a few values gets every choice, so that its table is the same on any cells.
    let shape = convert::sudoku(cx)?.shape();
    let is_small = !takes_a_list && shape.size().saturating_pow(width as u32) <= Clue::MOST_ROWS;
    let differ = |a, b| !is_small && shape.share_a_unit(a, b);
    let fillings = Clue::fillings_where(cells, shape, Clue::MOST_ROWS, differ);
    let fillings = fillings.ok_or_else(|| {
        let message =
            format!("this rule is too large: its {width} cells have too many fillings to try");
        function.error(Code::Limit, message).help(
            "a function is called a million times at most; a state machine can read any number of \
             cells, as in `clue fn(total, value) { total + value }, cells, start: 0, accept: …`",
        )
    })?;
    let mut rows = Vec::new();
    for row in fillings.chunks(width) {
        let row = row.iter().copied().map(i64::from);
        let values = match takes_a_list {
            true => vec![Value::list(row.clone())?],
            false => row.clone().map(Value::from).collect(),
        };
        if cx.holds(callback, &values)? {
            rows.extend(row);
        }
    }
    Ok(rows)
}

/// Unrolls a state machine over so many cells, breadth first, into the numbers of a `diagram`.
pub(super) fn unroll(
    cx: &mut Context<'_>,
    [step, start]: [Argument<'_>; 2],
    accept: Option<Argument<'_>>,
    cells: usize,
) -> Result<Vec<i64>> {
    let (size, callback) = (convert::sudoku(cx)?.size() as i64, step.function()?);
    let accept = accept.map(Argument::function).transpose()?;
    cx.check_arity(callback, 2)?;
    accept.map_or(Ok(()), |accept| cx.check_arity(accept, 1))?;
    let (mut states, mut transitions) = (vec![start.value.clone()], Vec::new());
    let (mut total, mut last_layer) = (0, 0);
    for _ in 0..cells {
        let mut reached = Map::default();
        last_layer = transitions.len();
        for (state, value) in states.iter().flat_map(|it| (1..=size).map(move |value| (it, value)))
        {
            transitions.push(match cx.call(callback, &[state.clone(), value.into()])? {
                Value::None => 0,
                next => {
                    let place = reached.place(next, Value::None, &mut cx.meter);
                    place.map_err(|error| step.blame(error))? as i64 + 1
                }
            });
            if total + reached.len() > MOST_STATES {
                let message = format!("this state machine has more than {MOST_STATES} states");
                return Err(step.error(Code::Limit, message).help(
                    "keep only what the rule needs in a state, and give `none` as soon as it can't hold",
                ));
            }
        }
        total += reached.len();
        states = reached.keys().cloned().collect();
    }
    // After the last cell, 1 accepts and 0 rejects.
    let mut verdicts = vec![0];
    for state in states {
        verdicts.push(accept.map_or(Ok(true), |accept| cx.holds(accept, &[state]))?.into());
    }
    transitions[last_layer..].iter_mut().for_each(|state| *state = verdicts[*state as usize]);
    Ok(transitions)
}
