//! Narrows cells by one clue at a time, and by innies and outies.

use std::rc::Rc;

use crate::solve::sudoku::reasoning::clues::{ClueCheck, fingerprint};
use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Set};

/// Nobody works with a leftover that has more cells undecided.
const MOST_UNDECIDED: usize = 4;

/// Each clue rules out the values that would leave no way to fill it.
pub(crate) fn clues(pencil: &mut Pencil) {
    for (slot, check) in pencil.map.checks.iter().enumerate() {
        narrow(pencil, slot, check);
    }
}

pub(crate) fn leftovers(pencil: &mut Pencil) {
    let map = pencil.map;
    for (slot, check) in (map.checks.len()..).zip(map.leftovers()) {
        let undecided = check.cells.iter().filter(|&&cell| pencil.marks(cell).has_several());
        if undecided.count() <= MOST_UNDECIDED {
            narrow(pencil, slot, check);
        }
    }
}

fn narrow(pencil: &mut Pencil, slot: usize, check: &Rc<ClueCheck>) {
    pencil.work += 1;
    if !pencil.has_news_for(slot, fingerprint(check.cells.iter().map(|&cell| pencil.marks(cell)))) {
        return;
    }
    pencil.work += check.cost();
    let open = pencil.marks_of(&check.cells);
    let mut left = open.clone();
    if !check.narrow(&mut left) {
        // One cell with no value left is dead end enough.
        left.clone_from(&open);
        left[open.iter().position(|own| own.has_several()).unwrap_or(0)] = Set::EMPTY;
    }
    let lost = open.iter().zip(&left).map(|(&own, &left)| own - left);
    pencil.strike(check.cells.iter().copied().zip(lost), |_| Justification {
        technique: check.technique(),
        reason: Reason::Check { check: Rc::clone(check), open: open.clone() },
        cells: check.cells.clone(),
        premises: Vec::new(),
    });
}
