//! Bit-sliced backtracking for grids with clues, on 256 positions at once.
//!
//! Each candidate of each cell is a vector with one bit per position, so one instruction does a
//! step of propagation for them all. When there are too few positions to fill a batch, each is
//! split in several ways, and the split that leaves the least to search is kept (strong branching).
//! Every instruction set gives the same results.

mod batch;
mod impacts;
mod planes;
mod schedule;
mod sweep;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::model::ConstraintModel;
use super::puzzle::{ValueMask, grid_of};
use super::solution_set::SolutionSet;
use crate::meter::{Meter, Stopped};
use batch::Batch;
use impacts::{Guess, Impacts, share_left};
use planes::{LANES, WIDEST};
use schedule::Schedule;

/// Whether the vectors can hold all that a puzzle asks.
pub(crate) fn can_take(model: &ConstraintModel) -> bool {
    model.size() <= WIDEST && model.has_all_diagrams()
}

pub(crate) struct BitslicedSearch<'a> {
    pub solutions: SolutionSet,
    model: &'a ConstraintModel,
    schedule: Schedule<'a>,
    impacts: Impacts,
    /// The positions still to be searched, packed one after another. The last is the next.
    stack: Vec<u64>,
    /// Those of the batch in hand, packed likewise.
    parents: Vec<u64>,
    splits: Vec<Split>,
    /// What each lane of the batch adds to its parent.
    choices: Vec<Guess>,
}

/// Some lanes that share out the completions of a parent.
struct Split {
    parent: usize,
    lanes: Range<usize>,
    /// The parent is full, and its one lane only checks it.
    is_check: bool,
}

impl<'a> BitslicedSearch<'a> {
    pub(crate) fn new(model: &'a ConstraintModel, solutions: SolutionSet) -> Self {
        let schedule = Schedule::new(model);
        let (parents, splits, choices) = Default::default();
        let impacts = Impacts::new(model.size(), model.units.len());
        let stack = schedule.packing.pack(&model.domains);
        Self { solutions, model, schedule, impacts, stack, parents, splits, choices }
    }

    /// Goes on for about so much work. True once it has found every completion, or enough.
    pub(crate) fn run(
        &mut self,
        level: Level,
        work: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        dispatch!(level, simd => self.run_with(simd, work, meter))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        work: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let end = meter.work().saturating_add(work);
        let mut batch = Batch::new(simd, self.model, &self.schedule.packing);
        while !self.stack.is_empty() && !self.solutions.are_enough() {
            if meter.work() >= end {
                return Ok(false);
            }
            self.fill(simd, &mut batch);
            batch.settle(self.choices.len(), &self.schedule, meter)?;
            self.harvest(&batch, meter)?;
        }
        Ok(true)
    }

    /// Takes positions from the stack, and shares the lanes of a batch among their splits.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, batch: &mut Batch<S>) {
        let Self {
            model,
            schedule: Schedule { packing, .. },
            impacts,
            stack,
            parents,
            splits,
            choices,
            ..
        } = self;
        parents.clear();
        splits.clear();
        choices.clear();
        let mut candidates: Vec<ValueMask> = Vec::new();
        for (parent, waiting) in (1..=stack.len() / packing.words).rev().enumerate() {
            if choices.len() + model.size() > LANES {
                break;
            }
            let share = choices.len() + (LANES - choices.len()) / waiting;
            let position = &stack[(waiting - 1) * packing.words..];
            candidates.clear();
            candidates.extend(packing.unpack(position));
            impacts.price(simd, &candidates, &model.units);
            let first = choices.len();
            loop {
                let start = choices.len();
                let is_check = !impacts.take_split(simd, &candidates, &model.units, choices);
                if start > first && (is_check || choices.len() > share) {
                    choices.truncate(start);
                    break;
                } else if is_check {
                    choices.push((0, candidates[0].trailing_zeros() as usize));
                }
                splits.push(Split { parent, lanes: start..choices.len(), is_check });
                if choices.len() == start || choices.len() + 2 > share {
                    break;
                }
            }
            for (lane, &(cell, index)) in choices.iter().enumerate().skip(first) {
                batch.load(lane, position, packing.starts[cell], candidates[cell] ^ 1 << index);
            }
            parents.extend(stack.drain((waiting - 1) * packing.words..));
        }
    }

    /// Puts the best split of each parent on the stack, with all that its other splits have shown.
    #[inline(always)]
    fn harvest<S: Simd>(&mut self, batch: &Batch<S>, meter: &mut Meter) -> Result<(), Stopped> {
        let packing = &self.schedule.packing;
        let mut possible = vec![0; packing.words];
        for splits in self.splits.chunk_by(|a, b| a.parent == b.parent).rev() {
            let parent = &mut self.parents[splits[0].parent * packing.words..][..packing.words];
            if splits[0].is_check {
                if batch.is_alive(splits[0].lanes.start) {
                    self.solutions.record(meter, || grid_of(packing.unpack(parent)))?;
                }
                continue;
            }
            meter.guesses += 1;
            let before: u32 = parent.iter().map(|word| word.count_ones()).sum();
            let (mut best, mut least) = (0..0, f32::MAX);
            for Split { lanes, .. } in splits {
                let mut left = 0.0;
                possible.fill(0);
                for lane in lanes.clone() {
                    let (mut share, mut lost) = (0.0, before);
                    if batch.is_alive(lane) {
                        for (possible, word) in possible.iter_mut().zip(batch.position(lane)) {
                            *possible |= word;
                            lost -= word.count_ones();
                        }
                        share = share_left(lost);
                    }
                    self.impacts.learn(self.choices[lane], share);
                    left += share;
                }
                parent.iter_mut().zip(&possible).for_each(|(word, possible)| *word &= possible);
                if left < least {
                    (best, least) = (lanes.clone(), left);
                }
            }
            for lane in best.rev().filter(|&lane| batch.is_alive(lane)) {
                self.stack.extend(batch.position(lane).zip(&*parent).map(|(own, all)| own & all));
            }
        }
        meter.tick(self.choices.len() * packing.words / 2)
    }
}
