//! Finds the short sums that follow from a puzzle's own, and from what each unit adds up to.
//!
//! Setters know these as innies and outies. They change no answer, but they shorten the search of
//! a hard killer many times over. It starts from runs of whole rows, columns and boxes; then the
//! most telling sum so far is taken in turn, and each unit that crosses it is tried on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::linear::{LinearCombination, LinearEquation};
use crate::meter::{Meter, Stopped};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// The most sums that are kept, and how many are looked into for each.
const MOST_KEPT: usize = 200;
const BREADTH: usize = 3;

/// A unit's equation, and the puzzle's sums that have cells in it.
struct Crossed<'a> {
    unit: LinearEquation,
    sums: Vec<&'a LinearEquation>,
}

/// The sums found and not yet looked into, the most telling first.
struct Pool {
    size: usize,
    seen: FxHashSet<u64>,
    waiting: BinaryHeap<Reverse<(i32, LinearEquation)>>,
}

pub(crate) fn implied(
    units: &[Vec<usize>],
    sums: &[LinearEquation],
    domains: &[ValueMask],
    meter: &mut Meter,
) -> Result<Vec<LinearEquation>, Stopped> {
    let size = domains.len().isqrt();
    let plain = sums.iter().filter(|sum| sum.is_plain());
    let sums: Vec<LinearEquation> = plain.map(|sum| sum.clone().among_open(domains)).collect();
    let wanted = MOST_KEPT.min(4 + sums.len() * 3 / 2);
    let round_work = units.len() * size / 2 + sums.iter().map(|sum| sum.terms.len()).sum::<usize>();

    let mut combination = LinearCombination::new(domains.len());
    let mut pool = Pool { size, seen: FxHashSet::default(), waiting: BinaryHeap::new() };
    let cross = |cells: &Vec<usize>| {
        let terms = cells.iter().map(|&cell| (cell, 1)).collect();
        let unit =
            LinearEquation { terms, total: (size * (size + 1) / 2) as i32 }.among_open(domains);
        combination.start_with(&unit);
        pool.seen.insert(combination.fingerprint());
        let crosses =
            |sum: &&LinearEquation| sum.terms.iter().any(|&(cell, _)| combination.has(cell));
        Crossed { sums: sums.iter().filter(crosses).collect(), unit }
    };
    let units: Vec<Crossed> = units.iter().map(cross).collect();
    for run in units.chunks(size).flat_map(|alike| (0..alike.len()).map(|first| &alike[first..])) {
        meter.tick(round_work)?;
        combination.clear();
        for unit in run {
            unit.add_to(&mut combination, 1);
            pool.offer(&combination);
        }
    }

    let mut found = Vec::new();
    while found.len() < BREADTH * wanted
        && let Some(Reverse((vagueness, equation))) = pool.waiting.pop()
    {
        meter.tick(2 * round_work)?;
        combination.start_with(&equation);
        pool.offer_neighbours(&combination, &units, &sums);
        found.push((vagueness, equation));
    }
    found.sort_unstable();
    Ok(unlike(found.into_iter().map(|(_, equation)| equation), &sums, wanted, combination))
}

/// The first `wanted` sums that do not mostly overlap a known sum or an earlier one.
fn unlike(
    found: impl Iterator<Item = LinearEquation>,
    known: &[LinearEquation],
    wanted: usize,
    mut combination: LinearCombination,
) -> Vec<LinearEquation> {
    let mut kept: Vec<LinearEquation> = Vec::new();
    for equation in found {
        combination.start_with(&equation);
        let is_echoed =
            |other: &LinearEquation| 5 * combination.saving(other).1 > 2 * other.terms.len() as i32;
        if kept.len() < wanted && !kept.iter().chain(known).any(is_echoed) {
            kept.push(equation);
        }
    }
    kept
}

impl Crossed<'_> {
    /// Adds the unit, and then each of its sums that makes the whole shorter.
    fn add_to(&self, combination: &mut LinearCombination, sign: i32) {
        combination.add(&self.unit, sign);
        for sum in &self.sums {
            if let (sign, 1..) = combination.saving(sum) {
                combination.add(sum, sign);
            }
        }
    }
}

impl Pool {
    /// Offers what comes of adding a unit that cancels two cells, or a sum that cancels half its own.
    fn offer_neighbours(
        &mut self,
        combination: &LinearCombination,
        units: &[Crossed],
        sums: &[LinearEquation],
    ) {
        let mut trial = combination.clone();
        for crossed in units {
            let (sign, saving) = combination.saving(&crossed.unit);
            if saving + crossed.unit.terms.len() as i32 > 2 {
                trial.copy(combination);
                crossed.add_to(&mut trial, sign);
                self.offer(&trial);
            }
        }
        for sum in sums {
            if let (sign, 0) = combination.saving(sum) {
                trial.copy(combination);
                trial.add(sum, sign);
                self.offer(&trial);
            }
        }
    }

    fn offer(&mut self, combination: &LinearCombination) {
        if (1..=self.size + 2).contains(&combination.length())
            && self.seen.insert(combination.fingerprint())
        {
            let equation = combination.equation();
            if equation.is_plain() {
                self.waiting.push(Reverse((self.vagueness(&equation), equation)));
            }
        }
    }

    /// Lower is more useful: few cells, none subtracted, and a total far from the average.
    fn vagueness(&self, equation: &LinearEquation) -> i32 {
        const A_CELL: i32 = 100;
        let (count, size) = (equation.terms.len() as i32, self.size as i32);
        let balance: i32 = equation.terms.iter().map(|&(_, weight)| weight).sum();
        let off_centre =
            (2 * equation.total - balance * (size + 1)).clamp(-count * size, count * size);
        let surprise = 240 * off_centre.pow(2) / (count * size * size);
        A_CELL * (count + i32::from(balance.abs() < count)) - surprise
    }
}
