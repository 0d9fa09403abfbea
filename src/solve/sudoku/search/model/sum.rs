//! A weighted sum, with bounds that use the fact that some of its cells must differ.

use std::cmp::Reverse;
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
    /// Runs are made first-fit. Longer runs give tighter bounds, so for a long sum the cells are
    /// also tried unit by unit, in several orders.
    pub(crate) fn new(
        terms: &[(usize, i32)],
        total: i32,
        peers: &Peers,
        units: &[Vec<usize>],
    ) -> Self {
        let (mut runs, size) = (first_fit(terms.iter(), peers), units[0].len());
        if terms.len() > size + 2 {
            let shared =
                |unit: &&Vec<usize>| terms.iter().filter(|it| unit.contains(&it.0)).count();
            let mut fullest_first: Vec<&Vec<usize>> = units.iter().collect();
            fullest_first.sort_by_cached_key(|unit| Reverse(shared(unit)));
            let orders =
                units.chunks(size).map(|alike| alike.iter().collect()).chain([fullest_first]);
            let by_units = |order: Vec<&Vec<usize>>| {
                let mut terms = terms.to_vec();
                terms.sort_by_cached_key(|(cell, _)| order.iter().position(|it| it.contains(cell)));
                first_fit(terms.iter(), peers)
            };
            let tightness =
                |runs: &Vec<DistinctRun>| runs.iter().map(|run| run.len().pow(2)).sum::<usize>();
            runs = orders.map(by_units).chain([runs]).max_by_key(tightness).unwrap_or_default();
        }
        let (cells, weights) = runs.iter().flatten().copied().unzip();
        Self { cells, weights, total, runs: runs.iter().map(Vec::len).collect() }
    }

    /// The runs that the rest of the sum holds near their least or their most, each as its cells
    /// and the sets of values that it can still hold, if those are at most `most`.
    pub(crate) fn tight_runs(&self, size: usize, most: usize) -> Vec<(Vec<usize>, Vec<ValueMask>)> {
        let reach = bounds(self.runs.iter().copied(), self.weights.iter().copied(), size);
        let ((least, greatest), mut start, mut tight) = (reach[self.cells.len()], 0, Vec::new());
        for &length in &self.runs {
            let (weight, count, end) = (self.weights[start], length as i32, start + length);
            let (short, over) =
                ((self.total - least) / weight.abs(), (greatest - self.total) / weight.abs());
            let (rise, fall) = if weight > 0 { (short, over) } else { (over, short) };
            let (low, high) = (count * (count + 1) / 2, count * (2 * size as i32 - count + 1) / 2);
            let mut sets = Vec::new();
            let mut totals = low.max(high - fall)..=high.min(low + rise);
            if length > 1
                && 2 * rise.min(fall) < high - low
                && totals.all(|total| {
                    combine(0, (count, size as i32), total, &mut |set| {
                        sets.push(set);
                        sets.len() <= most
                    })
                })
            {
                tight.push((self.cells[start..end].to_vec(), sets));
            }
            start = end;
        }
        tight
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

type DistinctRun = Vec<(usize, i32)>;

fn first_fit<'a>(terms: impl Iterator<Item = &'a (usize, i32)>, peers: &Peers) -> Vec<DistinctRun> {
    let mut runs: Vec<DistinctRun> = Vec::new();
    for &(cell, weight) in terms {
        let goes_with = |&(other, theirs): &_| theirs == weight && peers.differ(cell, other);
        match runs.iter_mut().rev().find(|run| run.iter().all(goes_with)) {
            Some(run) => run.push((cell, weight)),
            None => runs.push(vec![(cell, weight)]),
        }
    }
    runs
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
