//! Trials (failed-literal probing): supposes a value, and rules it out if that leads to a dead end.

use std::iter;

use super::inference::{DeadEnd, Reason};
use super::proof::{Exclusion, Justification};
use super::techniques::SINGLES;
use super::{Difficulty, Pencil, Set, Technique};
use crate::solve::sudoku::FullGrid;

/// The work that one look for a trial may take. It starts with the cells that have fewest values.
const SCAN_WORK: u64 = 5_000_000;
/// How many of the refutations found are written out, to see which is shortest.
const SHORTLIST: usize = 24;
/// How many steps longer a trial may be, if it lets a cell be filled.
const WORTH_OF_A_PLACEMENT: usize = 8;

/// A value whose supposing has led to a dead end.
struct Refuted {
    cell: usize,
    value: u8,
    deductions: usize,
    /// Whether ruling it out leads straight to a placement.
    is_fruitful: bool,
}

/// Rules out one value by the shortest trial found, if any is. `solutions` need not be all.
pub(crate) fn refute_one(pencil: &mut Pencil, solutions: &[FullGrid]) -> bool {
    [Difficulty::Easy, Difficulty::Hard].into_iter().any(|ceiling| {
        let mut found = scan(pencil, solutions, ceiling);
        found.sort_by_key(|refuted| (!refuted.is_fruitful, refuted.deductions));
        let written = found.iter().take(SHORTLIST).filter_map(|refuted| {
            let (grounds, length) = write_out(pencil, refuted, ceiling)?;
            let handicap = if refuted.is_fruitful { 0 } else { WORTH_OF_A_PLACEMENT };
            Some((length + handicap, (refuted.cell, Set::of(refuted.value)), grounds))
        });
        let Some((_, claim, grounds)) = written.min_by_key(|&(length, ..)| length) else {
            return false;
        };
        pencil.strike(iter::once(claim), |_| grounds);
        true
    })
}

fn scan(pencil: &mut Pencil, solutions: &[FullGrid], ceiling: Difficulty) -> Vec<Refuted> {
    let mut cells: Vec<usize> = pencil.empty_cells().collect();
    cells.sort_by_key(|&cell| pencil.marks(cell).len());
    let last_work = pencil.work + SCAN_WORK;
    let mut found = Vec::new();
    for cell in cells {
        let possible: Set = solutions.iter().map(|grid| grid[cell]).collect();
        for value in (pencil.marks(cell) - possible).iter() {
            if pencil.work > last_work {
                return found;
            }
            let mut supposed = pencil.scratch();
            supposed.fill(cell, value);
            supposed.settle(ceiling);
            pencil.work += supposed.work;
            if supposed.dead_end().is_some() {
                let mut without = pencil.scratch();
                without.erase((cell, Set::of(value)));
                let is_fruitful = SINGLES.iter().any(|sweep| sweep.run(&mut without));
                found.push(Refuted { cell, value, deductions: supposed.deductions(), is_fruitful });
            }
        }
    }
    found
}

/// The argument against a refuted value, and the number of steps in it.
fn write_out(
    pencil: &mut Pencil,
    refuted: &Refuted,
    ceiling: Difficulty,
) -> Option<(Justification, usize)> {
    let &Refuted { cell, value, .. } = refuted;
    let supposition = |reason, premises| Justification {
        technique: Technique::Trial,
        reason,
        cells: vec![cell],
        premises,
    };
    let mut supposed = pencil.taking_notes();
    supposed.place(cell, value, |_| supposition(Reason::LongTrial, Vec::new()));
    supposed.settle(ceiling);
    pencil.work += supposed.work;
    let dead_end = supposed.dead_end()?.clone();
    let notes = supposed.notes.as_ref()?;
    let proof = notes.prove(&premises_of(&dead_end, pencil), notes.deductions.len(), pencil.map);
    let mut line = proof.steps;
    line.retain(|step| step.technique != Technique::Trial);
    let length = line.len();
    Some((supposition(Reason::Trial { value, line, dead_end }, proof.premises), length))
}

fn premises_of(dead_end: &DeadEnd, pencil: &Pencil) -> Vec<Exclusion> {
    let size = pencil.map.size();
    match dead_end {
        DeadEnd::NoValue(cell) => vec![(cell.index(size), Set::FULL)],
        DeadEnd::NoPlace(unit, value) => {
            unit.cells().into_iter().map(|cell| (cell.index(size), Set::of(*value))).collect()
        }
    }
}
