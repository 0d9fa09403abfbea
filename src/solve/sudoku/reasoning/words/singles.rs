//! Says why a cell can have no other value, or a value no other place, in terms of what is on the
//! board.

use super::phrases::{SideWords, alike, clauses};
use crate::diagnostic::one_of;
use crate::rules::Cell;
use crate::solve::sudoku::reasoning::Side;
use crate::solve::sudoku::reasoning::inference::Blocker;

/// Past this many, rivals that are all out for one reason are not listed.
const MOST_LISTED: usize = 2;

/// `r1c2 already has 3 and 4 in its row, and must be greater than the 1 at r1c1`.
pub(crate) fn no_other_value(cell: Cell, rivals: &[(u8, Blocker)]) -> String {
    let (mut seen, mut units, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (value, blocker) in rivals {
        if let Blocker::Twin(twin) = blocker {
            seen.push(value);
            units.push(if twin.row == cell.row {
                0
            } else {
                1 + usize::from(twin.col != cell.col)
            });
        } else {
            others.push((*value, blocker));
        }
    }
    let units = ["row", "column", "box"].iter().zip(0..).filter(|(_, at)| units.contains(at));
    let units = one_of(units.map(|(name, _)| name), "or");
    let seen =
        (!seen.is_empty()).then(|| format!("already has {} in its {units}", one_of(seen, "and")));
    let others = alike(others.into_iter()).into_iter().map(|(values, blocker)| {
        let listed = one_of(&values, "or");
        match blocker {
            &Blocker::Sign(other, side, value) => compared(other, side, value),
            Blocker::Clue(clue) => format!("can't be {listed} because of {}", clue.name()),
            _ if values.len() > MOST_LISTED => "has lost its other values above".to_owned(),
            _ => format!("can't be {listed} as shown above"),
        }
    });
    format!("{cell} {}", clauses(seen.into_iter().chain(others)))
}

/// `the 4 at r1c1 blocks r2c1 and r3c1, and r2c2 must be less than the 3 at r2c3`.
pub(crate) fn no_other_place(value: u8, rivals: &[(Cell, Blocker)]) -> String {
    clauses(alike(rivals.iter().cloned()).into_iter().map(|(cells, blocker)| {
        let these = match cells.len() {
            count if count == rivals.len() && count > MOST_LISTED => {
                "every other empty cell".to_owned()
            }
            _ => one_of(&cells, "and"),
        };
        match blocker {
            Blocker::Twin(twin) => format!("the {value} at {twin} blocks {these}"),
            Blocker::Sign(other, side, held) => format!("{these} {}", compared(other, side, held)),
            Blocker::Clue(clue) => format!("{} keeps {value} out of {these}", clue.name()),
            Blocker::EarlierStep => format!("{value} is ruled out above for {these}"),
        }
    }))
}

/// `must be less than the 3 at r2c4`.
fn compared(other: Cell, side: Side, value: Option<u8>) -> String {
    let held = value.map(|value| format!("the {value} at ")).unwrap_or_default();
    format!("must be {} than {held}{other}", SideWords::with_those_on(side).relation)
}
