//! Bounds propagation along signs and chains of signs.

use std::iter;
use std::rc::Rc;

use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Side, Technique};

/// Carries bounds across signs until none moves.
pub(crate) fn bounds(pencil: &mut Pencil) {
    let signs = Rc::clone(&pencil.signs);
    loop {
        let before = pencil.deductions();
        // A bound that crosses one sign a round arrives first by the shortest chain. That takes
        // more rounds, so it is done only when someone will read the chain.
        let frozen = pencil.notes.is_some().then(|| pencil.scratch());
        for &(lesser, greater) in signs.pairs.iter().chain(signs.pairs.iter().rev()) {
            bound(pencil, frozen.as_ref(), [greater, lesser], Side::Low);
            bound(pencil, frozen.as_ref(), [lesser, greater], Side::High);
        }
        pencil.work += signs.pairs.len() as u64;
        if pencil.deductions() == before {
            return;
        }
    }
}

/// Bounds a cell by a neighbour that lies on its `side`.
#[inline]
fn bound(pencil: &mut Pencil, frozen: Option<&Pencil>, [cell, neighbour]: [usize; 2], side: Side) {
    if let Some(limit) = side.extreme(frozen.unwrap_or(pencil).marks(neighbour)) {
        pencil.strike(iter::once((cell, side.through(limit))), |pencil| {
            chain(pencil, frozen.unwrap_or(pencil), vec![cell, neighbour], side, limit)
        });
    }
}

/// Follows the neighbour's limit back along the signs, to a cell where it was known at the start.
fn chain(
    pencil: &Pencil,
    frozen: &Pencil,
    mut cells: Vec<usize>,
    side: Side,
    limit: u8,
) -> Justification {
    let was_known = |cell: usize, limit| {
        pencil.notes.as_ref().is_none_or(|notes| !notes.start[cell].meets(side.beyond(limit)))
    };
    let (mut last, mut start) = (cells[1], limit);
    while !was_known(last, start) {
        let before = side.opposite().inward(start);
        let passes_it_on = |&next: &usize| side.extreme(frozen.open_marks(next)) == Some(before);
        let Some(next) = pencil.signs.towards(side, last).find(passes_it_on) else { break };
        cells.push(next);
        (last, start) = (next, before);
    }
    Justification {
        technique: if cells.len() == 2 { Technique::Sign } else { Technique::Chain },
        reason: Reason::Chain { side, start },
        cells,
        premises: vec![(last, side.beyond(start))],
    }
}
