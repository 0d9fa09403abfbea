//! Says why a cell can have no other value, or a value no other place, in terms of what is on the
//! board.

use super::phrases::{SideWords, alike, subject};
use crate::diagnostic::one_of;
use crate::rules::Cell;
use crate::solve::sudoku::reasoning::inference::Blocker;

/// Past this many, rivals that are all out for one reason are not listed.
const MOST_LISTED: usize = 2;

pub(crate) fn no_other_value(rivals: &[(u8, Blocker)], has_box: bool, has_clues: bool) -> String {
    let out_by = |is_meant: fn(&Blocker) -> bool| {
        let meant = rivals.iter().filter(|(_, bar)| is_meant(bar));
        Some(meant.map(|&(value, _)| value).collect::<Vec<_>>()).filter(|values| !values.is_empty())
    };
    let units = if has_box { "row, column or box" } else { "row or column" };
    let seen = out_by(|bar| matches!(bar, Blocker::Twin(_))).map(|values| {
        if values.len() == rivals.len() && values.len() > MOST_LISTED {
            format!("every other value is already in its {units}")
        } else {
            format!("{} already in its {units}", subject(&values))
        }
    });
    let signed = out_by(|bar| matches!(bar, Blocker::Sign | Blocker::Extreme(_)))
        .map(|values| format!("{} would break a sign", one_of(values, "or")));
    let earlier = out_by(|bar| *bar == Blocker::EarlierStep).map(|values| match values.len() {
        // A clue rules out many at once, and has just listed what is left.
        many if has_clues && many > MOST_LISTED => {
            "the other values are ruled out above".to_owned()
        }
        _ => format!("{} ruled out above", subject(&values)),
    });
    let by_clue = rivals.iter().filter_map(|(value, bar)| match bar {
        Blocker::Clue(clue) => Some((*value, clue)),
        _ => None,
    });
    let by_clue = alike(by_clue)
        .into_iter()
        .map(|(values, clue)| format!("{} would break {}", one_of(values, "or"), clue.name()));
    seen.into_iter().chain(signed).chain(by_clue).chain(earlier).collect::<Vec<_>>().join("; ")
}

pub(crate) fn no_other_place(value: u8, rivals: &[(Cell, Blocker)]) -> String {
    if rivals.is_empty() {
        return "it is the last empty cell there".to_owned();
    }
    let groups = alike(rivals.iter().cloned());
    let clauses = groups.iter().map(|(cells, bar)| {
        let these = match cells.len() {
            count if count == rivals.len() && count > MOST_LISTED => {
                "every other empty cell".to_owned()
            }
            _ => one_of(cells, "and"),
        };
        match *bar {
            Blocker::Twin(twin) => format!("the {value} at {twin} blocks {these}"),
            Blocker::Sign => format!("it would break a sign in {these}"),
            Blocker::Extreme(side) => {
                let relation = SideWords::with_those_on(side).relation;
                format!("{these} must be {relation} than a neighbour")
            }
            Blocker::Clue(ref clue) => format!("it would break {} in {these}", clue.name()),
            Blocker::EarlierStep => format!("it is ruled out above for {these}"),
        }
    });
    clauses.collect::<Vec<_>>().join("; ")
}
