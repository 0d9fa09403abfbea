//! Forks: a cell that is greater, or less, than several cells that must differ.

use std::iter;
use std::rc::Rc;

use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::sign_map::Fork;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// A cell greater than k cells that must differ is greater than the k lowest values open to them.
pub(crate) fn bounds(pencil: &mut Pencil) {
    let signs = Rc::clone(&pencil.signs);
    if signs.pairs.is_empty() {
        return;
    }
    let forks = signs.forks(pencil.map);
    forks.iter().for_each(|&fork| bound(pencil, fork));
    pencil.work += 3 * forks.len() as u64;
}

fn bound(pencil: &mut Pencil, Fork { cell, side, unit, reach }: Fork) {
    if !pencil.is_empty(cell) {
        return;
    }
    let unit = &pencil.map.units[unit];
    let (count, open) = (unit.at(reach).filter(|&other| pencil.is_empty(other)))
        .fold((0, Set::EMPTY), |(count, open), other| (count + 1, open | pencil.marks(other)));
    let mut taken = Set::EMPTY;
    for _ in 0..count {
        let Some(next) = side.extreme(open - taken) else { return };
        taken |= Set::of(next);
    }
    let Some(limit) = side.opposite().extreme(taken) else { return };
    pencil.strike(iter::once((cell, side.through(limit))), |pencil| {
        let branches = unit.at(reach).filter(|&other| pencil.is_empty(other));
        Justification {
            technique: Technique::Fork,
            reason: Reason::Fork { side, unit: unit.name.clone(), values: taken },
            cells: iter::once(cell).chain(branches.clone()).collect(),
            premises: branches.map(|other| (other, side.through(limit) - taken)).collect(),
        }
    });
}
