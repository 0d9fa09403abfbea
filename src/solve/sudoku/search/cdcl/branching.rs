//! The branching heuristic: VSIDS activity, weighted by each candidate's estimated probability.

use super::literal::DomainLiteral;
use crate::solve::sudoku::search::bits::{is_single, lowest, ones};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// What a conflict counts for, beside the one after it.
const FADE: f32 = 0.9;

/// Activities are scaled down when the reward reaches this, long before they could overflow.
const LARGEST_REWARD: f32 = 1e12;

/// Chooses what to guess: a candidate that is both likely and involved in recent conflicts.
pub(crate) struct Branching {
    size: usize,
    /// For each cell and value, the rewards that it has had.
    activity: Vec<f32>,
    /// For each cell, the highest activity of any value, which no score there can exceed.
    peak: Vec<f32>,
    /// For each cell and value, how likely it is beside the cell's other values.
    odds: Vec<f32>,
    /// It grows with every conflict, so that old rewards fade.
    reward: f32,
}

impl Branching {
    pub(crate) fn new(size: usize) -> Self {
        let even = vec![1.0; size * size * size];
        Self { size, activity: even.clone(), peak: vec![1.0; size * size], odds: even, reward: 1.0 }
    }

    pub(crate) fn set_odds(&mut self, odds: Vec<f32>) {
        self.odds = odds;
    }

    /// Shares a reward among some candidates whose loss led to a conflict.
    pub(crate) fn reward(&mut self, lost: DomainLiteral) {
        let share = self.reward / lost.values.count_ones() as f32;
        let peak = &mut self.peak[lost.cell()];
        for index in ones(lost.values) {
            let activity = &mut self.activity[lost.cell() * self.size + index];
            *activity += share;
            *peak = peak.max(*activity);
        }
    }

    pub(crate) fn fade(&mut self) {
        self.reward /= FADE;
        if self.reward > LARGEST_REWARD {
            self.reward /= LARGEST_REWARD;
            for activity in self.activity.iter_mut().chain(&mut self.peak) {
                *activity = (*activity / LARGEST_REWARD).max(1.0 / LARGEST_REWARD);
            }
        }
    }

    /// `None` when every cell has its value.
    pub(crate) fn choose(&self, candidates: &[ValueMask]) -> Option<DomainLiteral> {
        let (mut best, mut best_score) = (None, -1.0);
        for (cell, (&values, &peak)) in candidates.iter().zip(&self.peak).enumerate() {
            if is_single(values) | (peak <= best_score) {
                continue;
            }
            let (mut top, mut top_weight, mut total) = (0, -1.0, 0.0);
            for index in ones(values) {
                let odds = self.odds[cell * self.size + index];
                let weight = self.activity[cell * self.size + index] * odds;
                (top, top_weight) =
                    if weight > top_weight { (index, weight) } else { (top, top_weight) };
                total += odds;
            }
            if top_weight / total > best_score {
                (best, best_score) = (Some(DomainLiteral::new(cell, 1 << top)), top_weight / total);
            }
        }
        best
    }
}

/// The plain choice: the lowest value of the first open cell with the fewest candidates.
pub(crate) fn fewest_candidates(candidates: &[ValueMask]) -> Option<DomainLiteral> {
    let (mut best, mut fewest) = (None, u32::MAX);
    for (cell, &values) in candidates.iter().enumerate() {
        if !is_single(values) && values.count_ones() < fewest {
            (best, fewest) = (Some(DomainLiteral::new(cell, lowest(values))), values.count_ones());
            if fewest == 2 {
                break;
            }
        }
    }
    best
}
