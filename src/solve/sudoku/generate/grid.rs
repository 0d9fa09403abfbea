//! Full grids, drawn at random with no backtracking.

use crate::rules::{Set, Shape};
use crate::solve::Random;
use crate::solve::sudoku::FullGrid;

/// A full grid that keeps the rules, row by row. Any grid of the shape can come up.
///
/// Each band of boxes is filled in two stages: every box deals its values to its columns, and then
/// every row draws one value from each column. Both are matchings in regular bipartite graphs,
/// which always exist, so no backtracking is needed.
pub(crate) fn random_grid(shape: Shape, random: &mut Random) -> FullGrid {
    let size = shape.size();
    let (tall, wide) = shape.boxes().unwrap_or((1, size));
    let mut unused = vec![Set::values(size); size];
    let mut grid = FullGrid::with_capacity(shape.cell_count());
    for _band in 0..size / tall {
        let mut dealt = vec![Set::EMPTY; size];
        for left in (0..size).step_by(wide) {
            let columns = (left..left + wide).cycle().take(size);
            let options: Vec<Set> = columns.clone().map(|column| unused[column]).collect();
            for (column, value) in columns.zip(matching(&options, random)) {
                dealt[column] |= Set::of(value);
                unused[column] -= Set::of(value);
            }
        }
        for _row in 0..tall {
            let row = matching(&dealt, random);
            dealt.iter_mut().zip(&row).for_each(|(left, &value)| *left -= Set::of(value));
            grid.extend(row);
        }
    }
    grid
}

/// A different value for each slot, from its options.
fn matching(options: &[Set], random: &mut Random) -> Vec<u8> {
    let mut order: Vec<usize> = (0..options.len()).collect();
    random.shuffle(&mut order);
    let mut chosen = vec![0; options.len()];
    for slot in order {
        assign(slot, options, &mut chosen, &mut Set::default(), random);
    }
    chosen
}

/// Finds a slot a value, moving other slots on to other values where it must.
fn assign(
    slot: usize,
    options: &[Set],
    chosen: &mut [u8],
    tried: &mut Set,
    random: &mut Random,
) -> bool {
    let mut values: Vec<u8> = options[slot].iter().collect();
    random.shuffle(&mut values);
    for value in values {
        if tried.contains(value) {
            continue;
        }
        *tried |= Set::of(value);
        let holder = chosen.iter().position(|&taken| taken == value);
        if holder.is_none_or(|holder| assign(holder, options, chosen, tried, random)) {
            chosen[slot] = value;
            return true;
        }
    }
    false
}
