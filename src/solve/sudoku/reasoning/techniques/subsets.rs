//! Naked and hidden pairs and triples.

use super::locked_sets::{self, NO_OPTIONS};
use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// `size` cells of a unit that have only as many values between them keep those from the rest.
pub(crate) fn naked(pencil: &mut Pencil, size: usize, technique: Technique) {
    for unit in &pencil.map.units {
        let mut marks = NO_OPTIONS;
        marks.iter_mut().zip(&unit.cells).for_each(|(own, &cell)| *own = pencil.open_marks(cell));
        locked_sets::each(&marks[..unit.cells.len()], size, |places, values| {
            pencil.strike(unit.outside(places).map(|cell| (cell, values)), |_| Justification {
                technique,
                reason: Reason::NakedSet { unit: unit.name.clone(), values },
                cells: unit.at(places).collect(),
                premises: unit.at(places).map(|cell| Pencil::only(cell, values)).collect(),
            });
        });
    }
}

/// `size` values that have only as many places in a unit leave no room there for others.
pub(crate) fn hidden(pencil: &mut Pencil, size: usize, technique: Technique) {
    for unit in &pencil.map.units {
        let mut homes = NO_OPTIONS;
        for (position, &cell) in (0..).zip(&unit.cells) {
            for value in pencil.open_marks(cell).iter() {
                homes[usize::from(value)] |= Set::of(position);
            }
        }
        locked_sets::each(&homes[..=unit.cells.len()], size, |values, places| {
            pencil.strike(unit.at(places).map(|cell| Pencil::only(cell, values)), |_| {
                Justification {
                    technique,
                    reason: Reason::HiddenSet { unit: unit.name.clone(), values },
                    cells: unit.at(places).collect(),
                    premises: unit.outside(places).map(|cell| (cell, values)).collect(),
                }
            });
        });
    }
}
