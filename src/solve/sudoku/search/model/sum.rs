//! A weighted sum, with bounds that use the fact that some of its cells must differ.

use std::ops::Range;

use crate::solve::sudoku::peers::Peers;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Cells that add up to a total, each times its weight, in runs of one weight that all differ.
#[derive(Clone)]
pub(crate) struct Sum {
    pub cells: Vec<usize>,
    pub weights: Vec<i32>,
    pub total: i32,
    /// The length of each run.
    runs: Vec<usize>,
}

impl Sum {
    pub(crate) fn new(terms: &[(usize, i32)], total: i32, peers: &Peers) -> Self {
        let mut runs: Vec<Vec<(usize, i32)>> = Vec::new();
        for &(cell, weight) in terms {
            let goes_with = |&(other, theirs): &_| theirs == weight && peers.differ(cell, other);
            match runs.iter_mut().find(|run| run.iter().all(goes_with)) {
                Some(run) => run.push((cell, weight)),
                None => runs.push(vec![(cell, weight)]),
            }
        }
        let (cells, weights) = runs.iter().flatten().copied().unzip();
        Self { cells, weights, total, runs: runs.iter().map(Vec::len).collect() }
    }

    /// If it is a cage, the sets of values that it can hold, unless there are more than `most`.
    pub(crate) fn combinations(&self, size: usize, most: usize) -> Option<Vec<ValueMask>> {
        let (&[count], weight @ (1 | -1)) = (&self.runs[..], self.weights[0]) else { return None };
        let mut found = Vec::new();
        combine(0, (count as i32, size as i32), self.total * weight, &mut |set| {
            found.push(set);
            found.len() <= most
        })
        .then_some(found)
    }

    /// What the terms can come to before the first, and after each, if the total is to be met.
    pub(crate) fn partial_sums(&self, size: usize) -> Vec<Range<i32>> {
        let runs = self.runs.iter().copied();
        let weights = self.weights.iter().copied();
        let before = bounds(runs.clone(), weights.clone(), size);
        let after = bounds(runs.rev(), weights.rev(), size);
        let span = |(&(least, most), &(rest_least, rest_most)): (&(i32, i32), &(i32, i32))| {
            least.max(self.total - rest_most)..most.min(self.total - rest_least) + 1
        };
        before.iter().zip(after.iter().rev()).map(span).collect()
    }
}

/// The least and the most that none of the terms, then the first, then the first two… can come to.
fn bounds(
    runs: impl Iterator<Item = usize>,
    weights: impl Iterator<Item = i32>,
    size: usize,
) -> Vec<(i32, i32)> {
    let mut bounds = vec![(0, 0)];
    for (taken, weight) in runs.flat_map(|len| 0..len as i32).zip(weights) {
        let (least, most) = bounds[bounds.len() - 1];
        let (low, high) = (weight * (1 + taken), weight * (size as i32 - taken));
        bounds.push(if weight > 0 {
            (least + low, most + high)
        } else {
            (least + high, most + low)
        });
    }
    bounds
}

/// Offers each way to add `count` values up to `highest` that make `total`, while they are taken.
fn combine(
    chosen: ValueMask,
    (count, highest): (i32, i32),
    total: i32,
    take: &mut impl FnMut(ValueMask) -> bool,
) -> bool {
    let (least, most) = (count * (count + 1) / 2, count * (2 * highest - count + 1) / 2);
    if count > highest || !(least..=most).contains(&total) {
        return true;
    } else if count == 0 {
        return take(chosen);
    }
    combine(chosen | 1 << (highest - 1), (count - 1, highest - 1), total - highest, take)
        && combine(chosen, (count, highest - 1), total, take)
}
