use super::shapes::{CELL, centre};
use crate::rules::{Cell, Direction};

/// A path round some cells, `inset` inside their edge.
pub(crate) fn outline(cells: &[Cell], inset: i32) -> String {
    let mut path = String::new();
    for (&cell, side) in cells.iter().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
        if cells.contains(&cell.step(side)) {
            continue;
        }
        let end = |along: Direction| {
            let next = cell.step(along);
            // The line turns back before an outer corner, and runs on past an inner one.
            let reach = match (cells.contains(&next), cells.contains(&next.step(side))) {
                (false, _) => CELL / 2 - inset,
                (true, false) => CELL / 2,
                (true, true) => CELL / 2 + inset,
            };
            let (x, y) = moved(moved(centre(cell), side, CELL / 2 - inset), along, reach);
            format!("{x} {y}")
        };
        let along = if side.offset().0 == 0 { Direction::Up } else { Direction::Left };
        path += &format!("M{} {}", end(along), end(along.opposite()));
    }
    path
}

fn moved((x, y): (i32, i32), direction: Direction, length: i32) -> (i32, i32) {
    let (down, right) = direction.offset();
    (x + i32::from(right) * length, y + i32::from(down) * length)
}
