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
    /// Whether the sums have come to `0 = 1`, or the like.
    is_absurd: bool,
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
    let mut pool =
        Pool { size, is_absurd: false, seen: FxHashSet::default(), waiting: BinaryHeap::new() };
    let cross = |cells: &Vec<usize>| {
        let unit = LinearEquation::of_unit(cells).among_open(domains);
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
    if pool.is_absurd {
        return Ok(vec![LinearEquation { terms: Vec::new(), total: 1 }]);
    }
    found.sort_unstable();
    Ok(unlike(found.into_iter().map(|(_, equation)| equation), &sums, wanted, combination))
}

/// Shorter forms of the long sums, by greedy elimination: a unit or another long sum is added or
/// subtracted for as long as that leaves fewer cells.
pub(crate) fn shortened(
    units: &[Vec<usize>],
    sums: &[LinearEquation],
    meter: &mut Meter,
) -> Result<Vec<LinearEquation>, Stopped> {
    let size = units[0].len();
    let long = sums.iter().filter(|sum| sum.terms.len() > size + 2).take(MOST_KEPT);
    let mut rows: Vec<LinearEquation> = long.cloned().collect();
    let lengths: Vec<usize> = rows.iter().map(|row| row.terms.len()).collect();
    rows.extend(units.iter().filter(|_| !lengths.is_empty()).map(|it| LinearEquation::of_unit(it)));
    for at in 0..lengths.len() {
        loop {
            meter.tick(rows.len() * size * size)?;
            let others = rows.iter().enumerate().filter(|&(other, _)| other != at);
            let results = others.flat_map(|(_, other)| [1, -1].map(|by| rows[at].plus(by, other)));
            match results.min_by_key(|result| result.terms.len()) {
                Some(shorter) if shorter.terms.len() < rows[at].terms.len() => rows[at] = shorter,
                _ => break,
            }
        }
    }
    let is_shorter =
        |(row, before): (LinearEquation, usize)| (row.terms.len() < before).then_some(row);
    Ok(rows.into_iter().zip(lengths).filter_map(is_shorter).collect())
}

/// Totals of several of these sums, which add cells and may repeat values, that are near the least
/// or the most that their cells can hold. Each grows greedily from one sum, by sums that share no
/// cell with it. Neighbouring little killers are the usual case.
pub(crate) fn tight_unions(units: &[Vec<usize>], sums: &[&LinearEquation]) -> Vec<LinearEquation> {
    let size = units[0].len();
    let slack = |sum: &LinearEquation| {
        let mut is_in = vec![false; size * size];
        sum.terms.iter().for_each(|&(cell, _)| is_in[cell] = true);
        let least_of = |unit: &Vec<usize>| {
            (1..=unit.iter().filter(|&&cell| is_in[cell]).count()).sum::<usize>()
        };
        // The rows tile the grid, as do the columns and any boxes.
        let tilings = units.chunks_exact(size).take(3);
        let least =
            tilings.map(|alike| alike.iter().map(least_of).sum::<usize>()).max().unwrap_or(0);
        let most = sum.terms.len() * (size + 1) - least;
        (sum.total - least as i32).min(most as i32 - sum.total)
    };
    let mut unions = Vec::new();
    for &first in sums {
        let (mut union, mut best) = (first.clone(), None);
        while let Some(larger) = (sums.iter().map(|sum| union.plus(1, sum)))
            .filter(LinearEquation::is_plain)
            .min_by_key(slack)
        {
            union = larger;
            if slack(&union) < best.as_ref().map_or(size as i32, slack) {
                best = Some(union.clone());
            }
        }
        unions.extend(best.filter(|best| !unions.contains(best)));
    }
    unions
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
        if combination.is_absurd() {
            self.is_absurd = true;
        } else if (1..=self.size + 2).contains(&combination.length())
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
