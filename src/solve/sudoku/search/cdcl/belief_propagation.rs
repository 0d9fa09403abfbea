//! Estimates how likely each value is in each cell, by belief propagation.
//!
//! It only steers guesses. It uses no float operations but the four that IEEE 754 fixes exactly.

use super::network::Network;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// More rounds make the estimates surer, but no better.
const ROUNDS: usize = 6;

/// No candidate is written off, and nothing is divided by zero.
const LEAST: f32 = 1e-4;

/// The odds of each value in each cell, cell by cell.
pub(crate) fn estimate(network: &Network, candidates: &[ValueMask]) -> Vec<f32> {
    let size = network.size;
    let even = |&values: &ValueMask| (0..size).map(move |index| (values >> index & 1) as f32);
    let mut odds: Vec<f32> = candidates.iter().flat_map(even).collect();
    let signs: Vec<[usize; 2]> = (0..network.cell_count())
        .flat_map(|cell| network.greater.of(cell).map(move |greater| [cell, greater]))
        .collect();
    let mut advice = vec![1.0; signs.len() * 2 * size];
    for _ in 0..ROUNDS {
        for (cells, advice) in signs.iter().zip(advice.chunks_mut(2 * size)) {
            let ranges = cells.map(|cell| cell * size..(cell + 1) * size);
            let [lesser, greater] = odds.get_disjoint_mut(ranges).expect("a sign joins two cells");
            weigh_sign(lesser, greater, advice);
        }
        odds.chunks_mut(size).for_each(normalise);
        network.units().for_each(|unit| balance(unit, network, &mut odds));
    }
    odds.iter_mut().for_each(|odds| *odds = odds.max(LEAST));
    odds
}

/// Weighs each cell's values by the chance that the other cell lies on the right side of them.
/// The weights of the round before, kept in `advice`, are taken out first, or they would echo.
fn weigh_sign(lesser: &mut [f32], greater: &mut [f32], advice: &mut [f32]) {
    let (to_lesser, to_greater) = advice.split_at_mut(lesser.len());
    for (odds, advice) in [(&mut *lesser, &*to_lesser), (&mut *greater, &*to_greater)] {
        odds.iter_mut().zip(advice).for_each(|(odds, advice)| *odds /= advice);
        normalise(odds);
    }
    running_totals(lesser.iter().zip(to_greater.iter_mut()));
    running_totals(greater.iter().zip(to_lesser.iter_mut()).rev());
    for (odds, advice) in [(lesser, to_lesser), (greater, to_greater)] {
        odds.iter_mut().zip(advice).for_each(|(odds, advice)| *odds *= *advice);
    }
}

fn running_totals<'a>(pairs: impl Iterator<Item = (&'a f32, &'a mut f32)>) {
    let mut total = LEAST;
    for (odds, before) in pairs {
        *before = total;
        total += odds;
    }
}

/// Scales the odds so that each value is expected once in the unit.
fn balance(unit: usize, network: &Network, odds: &mut [f32]) {
    let size = network.size;
    let mut expected = vec![LEAST; size];
    for cell in network.cells_of(unit) {
        expected.iter_mut().zip(&odds[cell * size..]).for_each(|(sum, odds)| *sum += odds);
    }
    for cell in network.cells_of(unit) {
        let odds = &mut odds[cell * size..][..size];
        odds.iter_mut().zip(&expected).for_each(|(odds, sum)| *odds /= sum);
        normalise(odds);
    }
}

fn normalise(odds: &mut [f32]) {
    let scale = 1.0 / odds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    odds.iter_mut().for_each(|odds| *odds *= scale);
}
