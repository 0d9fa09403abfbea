//! Pointing, for clues and for grids in which clues add peers.

use crate::solve::sudoku::reasoning::area::CellGroup;
use crate::solve::sudoku::reasoning::clues::{CheckSource, ClueCheck, relax};
use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::{Exclusion, Justification};
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// A value that a unit or a clue must have is in no cell that sees all its places there.
pub(crate) fn exclude(pencil: &mut Pencil) {
    let map = pencil.map;
    // Among plain units, this finds only what `box_and_line` does.
    for house in map.units.iter().filter(|_| map.has_more_peers) {
        for value in pencil.open_values(house.cells.iter().copied()).iter() {
            let onlookers = onlookers(pencil, &house.cells, value);
            point(pencil, &house.cells, value, &onlookers, |pencil| {
                let others = house.cells.iter().filter(|&&c| !pencil.marks(c).contains(value));
                (house.name.clone(), others.map(|&cell| (cell, Set::of(value))).collect())
            });
        }
    }
    map.checks.iter().for_each(|check| from_clue(pencil, check));
}

fn from_clue(pencil: &mut Pencil, check: &ClueCheck) {
    let CheckSource::Clue(clue) = &check.source else { return };
    for value in pencil.open_values(check.cells.iter().copied()).iter() {
        let onlookers = onlookers(pencil, &check.cells, value);
        if onlookers.is_empty() {
            continue;
        }
        pencil.work += check.cost();
        let is_needed = |open: &[Set]| {
            !check.narrow(&mut open.iter().map(|&own| own - Set::of(value)).collect::<Vec<_>>())
        };
        let mut open = pencil.marks_of(&check.cells);
        if is_needed(&open) {
            point(pencil, &check.cells, value, &onlookers, |pencil| {
                let others = Set::values(pencil.map.size()) - Set::of(value);
                for wider in pencil
                    .notes
                    .iter()
                    .flat_map(|notes| notes.wider_marks(&check.cells, pencil.map))
                {
                    let wider: Vec<Set> = wider.into_iter().map(|own| own & others).collect();
                    relax(&mut open, &wider, is_needed);
                }
                let premises = check.cells.iter().zip(open).map(|(&c, own)| Pencil::only(c, own));
                (CellGroup::of_clue(clue, &check.cells, pencil.map.size()), premises.collect())
            });
        }
    }
}

fn places(pencil: &Pencil, cells: &[usize], value: u8) -> impl Iterator<Item = usize> + Clone {
    cells.iter().copied().filter(move |&cell| pencil.marks(cell).contains(value))
}

/// The cells that may yet take a value, though they see every place for it among `cells`.
fn onlookers(pencil: &mut Pencil, cells: &[usize], value: u8) -> Vec<usize> {
    pencil.work += pencil.map.size() as u64;
    let mut places = places(pencil, cells, value);
    let Some(first) = places.next() else { return Vec::new() };
    let rivals = pencil.map.peers.of(first).filter(|&peer| pencil.open_marks(peer).contains(value));
    rivals
        .filter(|&peer| places.clone().all(|place| pencil.map.peers.differ(peer, place)))
        .collect()
}

fn point(
    pencil: &mut Pencil,
    cells: &[usize],
    value: u8,
    onlookers: &[usize],
    why: impl FnOnce(&Pencil) -> (CellGroup, Vec<Exclusion>),
) {
    pencil.strike(onlookers.iter().map(|&cell| (cell, Set::of(value))), |pencil| {
        let (area, premises) = why(pencil);
        Justification {
            technique: Technique::Pointing,
            reason: Reason::Pointing { area, value },
            cells: places(pencil, cells, value).collect(),
            premises,
        }
    });
}
