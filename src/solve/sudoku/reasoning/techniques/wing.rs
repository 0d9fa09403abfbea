//! XY-wings.

use crate::solve::sudoku::reasoning::inference::Reason;
use crate::solve::sudoku::reasoning::proof::Justification;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

/// A cell of x or y, with peers of x or z and of y or z, keeps z from all that see both peers.
pub(crate) fn pincers(pencil: &mut Pencil) {
    let map = pencil.map;
    let mut wings = Vec::new();
    for pivot in 0..map.shape.cell_count() {
        let own = pencil.open_marks(pivot);
        if own.len() != 2 {
            continue;
        }
        wings.clear();
        wings.extend(map.peers.of(pivot).filter_map(|cell| {
            let marks = pencil.open_marks(cell);
            Some(Wing { cell, shared: (marks & own).only()?, other: (marks - own).only()? })
        }));
        for first in &wings {
            for second in &wings {
                if first.shared < second.shared && first.other == second.other {
                    pinch(pencil, pivot, [first, second]);
                }
            }
        }
    }
}

/// A peer of the pivot that has two values, and shares one of them with it.
struct Wing {
    cell: usize,
    shared: u8,
    other: u8,
}

fn pinch(pencil: &mut Pencil, pivot: usize, [first, second]: [&Wing; 2]) {
    let (map, value) = (pencil.map, first.other);
    let seen = map.peers.of(first.cell).filter(|&cell| map.peers.differ(cell, second.cell));
    let either = |cell, a, b| Pencil::only(cell, Set::of(a) | Set::of(b));
    pencil.strike(seen.map(|cell| (cell, Set::of(value))), |_| Justification {
        technique: Technique::XyWing,
        reason: Reason::Wing { pivots: [first.shared, second.shared], value },
        cells: vec![pivot, first.cell, second.cell],
        premises: vec![
            either(pivot, first.shared, second.shared),
            either(first.cell, first.shared, value),
            either(second.cell, second.shared, value),
        ],
    });
}
