//! X-wings and swordfish.

use super::locked_sets::{self, NO_OPTIONS};
use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::unit_map::House;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// `size` lines that have a value only in as many crossing lines keep it from the rest of those.
pub(crate) fn confine(pencil: &mut Pencil, size: usize, technique: Technique) {
    let map = pencil.map;
    for (lines, across) in [(map.rows(), map.columns()), (map.columns(), map.rows())] {
        for value in Set::values(map.size()).iter() {
            let mut homes = NO_OPTIONS;
            for (own, line) in homes.iter_mut().zip(lines) {
                *own = line.positions(|cell| pencil.open_marks(cell).contains(value));
            }
            let absent = |cell| (cell, Set::of(value));
            locked_sets::each(&homes[..lines.len()], size, |bases, covers| {
                let rest = chosen(across, covers).flat_map(|cover| cover.outside(bases));
                pencil.strike(rest.map(absent), |_| Justification {
                    technique,
                    reason: Reason::Confined {
                        value,
                        bases: chosen(lines, bases).map(|line| line.name.clone()).collect(),
                        covers: chosen(across, covers).map(|line| line.name.clone()).collect(),
                    },
                    cells: chosen(lines, bases).flat_map(|base| base.at(covers)).collect(),
                    premises: (chosen(lines, bases).flat_map(|base| base.outside(covers)))
                        .map(absent)
                        .collect(),
                });
            });
        }
    }
}

fn chosen(lines: &[House], which: Set) -> impl Iterator<Item = &House> + Clone {
    which.iter().map(|line| &lines[usize::from(line)])
}
