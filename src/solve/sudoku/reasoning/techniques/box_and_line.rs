//! Locked candidates: pointing and claiming, where a box and a line cross.

use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// A value that one unit has only where another crosses it is nowhere else in that other.
pub(crate) fn confine(pencil: &mut Pencil) {
    let map = pencil.map;
    for crossing in &map.crossings {
        let [boxed, line] = crossing.map(|(unit, shared)| (&map.units[unit], shared));
        let inside = pencil.open_values(boxed.0.at(boxed.1));
        if inside.is_empty() {
            continue;
        }
        let [in_box, in_line] =
            [boxed, line].map(|(unit, at)| pencil.open_values(unit.outside(at)));
        for ((base, shared), (cover, covered), values) in
            [(boxed, line, in_line - in_box), (line, boxed, in_box - in_line)]
        {
            for value in (values & inside).iter() {
                let absent = |cell| (cell, Set::of(value));
                pencil.strike(cover.outside(covered).map(absent), |_| Justification {
                    technique: Technique::BoxAndLine,
                    reason: Reason::Confined {
                        value,
                        bases: vec![base.name.clone()],
                        covers: vec![cover.name.clone()],
                    },
                    cells: base.at(shared).collect(),
                    premises: base.outside(shared).map(absent).collect(),
                });
            }
        }
    }
}
