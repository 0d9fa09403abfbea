//! Merges several steps about single signs into one, when they rule out the same value.

use super::inference::{Inference, Reason};
use super::{Side, Technique};
use crate::rules::Cell;

/// Joins sign steps that stop the same value, as in "each of these is less than a cell of at most 8".
///
/// The cells of a joined step are pairs: one that is bounded, then the neighbour that bounds it.
pub(crate) fn gather_signs(steps: Vec<Inference>) -> Vec<Inference> {
    let mut gathered: Vec<Inference> = Vec::new();
    for mut step in steps {
        let Some((side, start)) = weaken(&mut step) else {
            gathered.push(step);
            continue;
        };
        let is_support = |earlier: &Inference| supports(earlier, step.cells[1], side, start);
        let mut passable = gathered.iter_mut().rev().take_while(|earlier| !is_support(earlier));
        match passable
            .find(|earlier| earlier.technique == Technique::Sign && earlier.reason == step.reason)
        {
            Some(like) => {
                like.cells.extend(step.cells);
                like.removed.extend(step.removed);
                like.removed.sort_unstable();
            }
            None => gathered.push(step),
        }
    }
    gathered
}

/// Weakens a sign step to the part that is used, and returns its side and its neighbour's limit.
fn weaken(step: &mut Inference) -> Option<(Side, u8)> {
    let (Technique::Sign, Reason::Chain { side, start }) = (step.technique, &mut step.reason)
    else {
        return None;
    };
    *start = side.opposite().extreme(step.removed.iter().map(|&(_, value)| value).collect())?;
    Some((*side, *start))
}

/// Whether a step helps to show that `cell` goes no further than `limit`.
fn supports(step: &Inference, cell: Cell, side: Side, limit: u8) -> bool {
    let is_beyond =
        |&(from, value): &(Cell, u8)| from == cell && side.beyond(limit).contains(value);
    step.placed.is_some() || step.removed.iter().any(is_beyond)
}
