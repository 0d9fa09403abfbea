//! Innies and outies: whole units have a known total, so what their sums leave over has one too.

use std::rc::Rc;

use super::clues::{CheckSource, ClueCheck, Leftover};
use super::unit_map::UnitMap;
use crate::rules::{Cell, Clue, Unit};

/// A leftover of more cells is not worth keeping, even for when most of them are filled.
const MOST_CELLS: usize = 8;

/// A clue whose cells simply add up to a total.
struct PlainSum<'a> {
    clue: &'a Clue,
    cells: &'a [usize],
    total: i32,
}

impl UnitMap {
    /// Those of each unit, then of pairs of boxes, then of ever more rows or columns.
    pub(super) fn leftovers(&self) -> &[Rc<ClueCheck>] {
        self.leftovers.get_or_init(|| leftovers(self))
    }
}

fn leftovers(map: &UnitMap) -> Vec<Rc<ClueCheck>> {
    let known: Vec<PlainSum<'_>> = map.checks.iter().filter_map(|check| known(check)).collect();
    let mut found: Vec<Rc<ClueCheck>> = Vec::new();
    if known.is_empty() {
        return found;
    }
    let houses = map.units.iter().map(|house| (house.name.to_string(), house.cells.clone()));
    let indices = |block: Unit| block.cells().map(|cell| cell.index(map.size())).collect();
    for (block, cells) in houses.chain(blocks(map).map(|(name, block)| (name, indices(block)))) {
        let block_total = (cells.len() * (map.size() + 1) / 2) as i32;
        // Each cell's weight in the block's total less the clues'.
        let mut weights = vec![0; map.shape.cell_count()];
        cells.iter().for_each(|&cell| weights[cell] = 1);
        let (mut is_taken, mut used) = (vec![false; weights.len()], Vec::<&PlainSum<'_>>::new());
        for may_reach_out in [false, true] {
            let count = used.len();
            for sum in &known {
                let inside = sum.cells.iter().filter(|&&cell| weights[cell] == 1).count();
                let fits = inside == sum.cells.len() || may_reach_out && inside > 0;
                if fits && sum.cells.iter().all(|&cell| !is_taken[cell]) {
                    for &cell in sum.cells {
                        (weights[cell], is_taken[cell]) = (weights[cell] - 1, true);
                    }
                    used.push(sum);
                }
            }
            let left = || (0..weights.len()).filter(|&cell| weights[cell] != 0);
            if used.len() == count
                || !(1..=MOST_CELLS).contains(&left().count())
                || found.iter().any(|check| left().eq(check.cells.iter().copied()))
            {
                continue;
            }
            let sign = if weights.contains(&1) { 1 } else { -1 };
            let terms: Vec<_> = left().map(|cell| (cell, sign * weights[cell])).collect();
            let clue_total = used.iter().map(|sum| sum.total).sum();
            let clues = used.iter().map(|sum| sum.clue.clone()).collect();
            let leftover = Leftover { block: block.clone(), block_total, clues, clue_total };
            let total = sign * (block_total - clue_total);
            found.push(ClueCheck::sum(CheckSource::Leftover(leftover), &terms, total, &map.peers));
        }
    }
    found
}

fn known(check: &ClueCheck) -> Option<PlainSum<'_>> {
    let equation = check.equation().filter(|equation| equation.is_plain())?;
    let CheckSource::Clue(clue) = &check.source else { return None };
    Some(PlainSum { clue, cells: &check.cells, total: equation.total })
}

/// The rectangles that several units make, with their names.
fn blocks(map: &UnitMap) -> impl Iterator<Item = (String, Unit)> {
    let (shape, size) = (map.shape, map.size() as i16);
    let boxes = shape.units().skip(2 * shape.size()).flat_map(move |Unit { first, last }| {
        let beside = Cell::new(last.row, 2 * last.col - first.col + 1);
        let below = Cell::new(2 * last.row - first.row + 1, last.col);
        let lasts = [beside, below].into_iter().filter(move |&last| shape.contains(last));
        lasts.map(move |last| (format!("the two boxes {first}-{last}"), Unit { first, last }))
    });
    let runs = (1..size - 1).flat_map(move |more| (1..=size - more).map(move |a| (a, a + more)));
    boxes.chain(runs.flat_map(move |(a, b)| {
        let rows = Unit { first: Cell::new(a, 1), last: Cell::new(b, size) };
        let columns = Unit { first: Cell::new(1, a), last: Cell::new(size, b) };
        [(format!("rows {a}-{b}"), rows), (format!("columns {a}-{b}"), columns)]
    }))
}
