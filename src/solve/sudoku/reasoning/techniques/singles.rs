//! Naked and hidden singles.

use crate::solve::sudoku::reasoning::inference::{DeadEnd, Reason};
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

pub(crate) fn naked(pencil: &mut Pencil) {
    for cell in 0..pencil.map.shape.cell_count() {
        if let Some(value) = pencil.open_marks(cell).only() {
            pencil.place(cell, value, |_| Justification {
                technique: Technique::NakedSingle,
                reason: Reason::NakedSingle { rivals: Vec::new() },
                cells: vec![cell],
                premises: vec![Pencil::only(cell, Set::of(value))],
            });
        }
    }
}

pub(crate) fn hidden(pencil: &mut Pencil) {
    let map = pencil.map;
    // Boxes come last among the units, but are where a person looks first.
    for unit in map.units.iter().rev() {
        let (once, twice) = tally(pencil, &unit.cells);
        if let Some(homeless) = (Set::values(map.size()) - once).lowest() {
            return pencil.give_up(DeadEnd::NoPlace(unit.name.clone(), homeless));
        }
        for value in (pencil.open_values(unit.cells.iter().copied()) - twice).iter() {
            let place = unit.positions(|cell| pencil.open_marks(cell).contains(value));
            let Some(cell) = unit.at(place).next() else { continue };
            pencil.place(cell, value, |_| Justification {
                technique: Technique::HiddenSingle,
                reason: Reason::HiddenSingle { unit: unit.name.clone(), rivals: Vec::new() },
                cells: vec![cell],
                premises: unit.outside(place).map(|other| (other, Set::of(value))).collect(),
            });
        }
    }
}

/// The cells that can be filled as the marks stand, each with its value.
pub(crate) fn open_singles(pencil: &mut Pencil) -> Vec<(usize, u8)> {
    let mut forced: Vec<Option<u8>> =
        (0..pencil.map.shape.cell_count()).map(|cell| pencil.open_marks(cell).only()).collect();
    for unit in &pencil.map.units {
        let (_, twice) = tally(pencil, &unit.cells);
        for &cell in &unit.cells {
            forced[cell] = forced[cell].or((pencil.open_marks(cell) - twice).lowest());
        }
    }
    pencil.work += forced.len() as u64;
    forced.into_iter().enumerate().filter_map(|(cell, value)| Some((cell, value?))).collect()
}

/// The values that are marked in these cells at least once, and at least twice.
fn tally(pencil: &Pencil, cells: &[usize]) -> (Set, Set) {
    let marks = cells.iter().map(|&cell| pencil.marks(cell));
    marks.fold((Set::EMPTY, Set::EMPTY), |(once, twice), own| (once | own, twice | once & own))
}
