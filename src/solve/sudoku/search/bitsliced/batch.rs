//! A batch of up to 256 positions, which are propagated together until few of them still change.

use fearless_simd::prelude::*;

use super::planes::{Packing, Plane, count, transpose};
use super::schedule::Schedule;
use super::sweep::BatchPropagator;
use crate::meter::{Meter, Stopped};
use crate::solve::sudoku::search::model::ConstraintModel;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Sweeps stop when no more than one lane in this many is still changing.
const STRAGGLERS: usize = 6;

/// Positions that are put in one by one, settled together, and taken out one by one.
pub(crate) struct Batch<S: Simd> {
    /// Only while they settle are its planes the candidates; else they are words of positions.
    sweep: BatchPropagator<S>,
    before: Vec<Plane<S>>,
}

impl<S: Simd> Batch<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, model: &ConstraintModel, packing: &Packing) -> Self {
        let sweep = BatchPropagator::new(simd, model, 64 * packing.words);
        Self { before: sweep.planes.clone(), sweep }
    }

    /// Puts a position in a lane, without some values of the cell that starts at a bit.
    #[inline(always)]
    pub(crate) fn load(&mut self, lane: usize, position: &[u64], start: usize, barred: ValueMask) {
        let blocks = self.sweep.planes.as_chunks_mut::<64>().0;
        for (block, &word) in blocks.iter_mut().zip(position) {
            block[lane % 64][lane / 64] = word;
        }
        blocks[start / 64][lane % 64][lane / 64] &= !(u64::from(barred) << (start % 64));
    }

    /// Applies the rules to the first `lanes` until they find little more.
    ///
    /// They are all applied at least once, so a full grid that stays alive is a completion.
    #[inline(always)]
    pub(crate) fn settle(
        &mut self,
        lanes: usize,
        schedule: &Schedule,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let Self { sweep, before } = self;
        for (at, word) in sweep.alive.iter_mut().enumerate() {
            *word = !u64::MAX.unbounded_shl(lanes.saturating_sub(64 * at) as u32);
        }
        transpose(&mut sweep.planes);
        let size = schedule.packing.size;
        loop {
            meter.tick(schedule.work)?;
            before.copy_from_slice(&sweep.planes);
            for pass in &schedule.passes {
                sweep.apply(pass);
            }
            let mut changed = sweep.none;
            for &start in &schedule.packing.starts {
                let mut any = sweep.none;
                for (&now, &before) in sweep.planes[start..][..size].iter().zip(&before[start..]) {
                    any |= now;
                    changed |= now ^ before;
                }
                sweep.alive &= any;
            }
            if count(changed & sweep.alive) <= lanes / STRAGGLERS {
                transpose(&mut sweep.planes);
                return Ok(());
            }
        }
    }

    /// Whether the rules found no contradiction in a lane.
    #[inline(always)]
    pub(crate) fn is_alive(&self, lane: usize) -> bool {
        self.sweep.alive[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn position(&self, lane: usize) -> impl Iterator<Item = u64> {
        self.sweep.planes.as_chunks::<64>().0.iter().map(move |block| block[lane % 64][lane / 64])
    }
}
