//! Pieces that several sentences share.

use std::fmt::{self, Display, Formatter};

use crate::diagnostic::one_of;
use crate::rules::Cell;
use crate::solve::sudoku::reasoning::inference::DeadEnd;
use crate::solve::sudoku::reasoning::{Set, Side};

/// How to speak of a cell that has others on one side of it.
pub(crate) struct SideWords {
    pub sign: &'static str,
    pub relation: &'static str,
    pub extreme: &'static str,
    pub bound: &'static str,
}

impl SideWords {
    pub(crate) const fn with_those_on(side: Side) -> Self {
        match side {
            Side::Low => {
                Self { sign: " > ", relation: "greater", extreme: "lowest", bound: "at least" }
            }
            Side::High => {
                Self { sign: " < ", relation: "less", extreme: "highest", bound: "at most" }
            }
        }
    }
}

/// `r1c1 and r1c2 can't be 3, and r1c5 can't be 3 or 4`, from removals sorted by cell.
pub(crate) fn denials(removed: &[(Cell, u8)]) -> String {
    let by_cell = removed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|of_one| (of_one[0].0, of_one.iter().map(|&(_, value)| value).collect::<Set>()));
    clauses(alike(by_cell).iter().map(|(cells, values)| {
        format!("{} can't be {}", one_of(cells, "and"), one_of(values.iter(), "or"))
    }))
}

/// Groups the cells, or values, of which the same is to be said.
pub(crate) fn alike<K: Ord, T: PartialEq>(facts: impl Iterator<Item = (K, T)>) -> Vec<(Vec<K>, T)> {
    let mut groups: Vec<(Vec<K>, T)> = Vec::new();
    for (cell, fact) in facts {
        match groups.iter_mut().find(|(_, theirs)| *theirs == fact) {
            Some((cells, _)) => cells.push(cell),
            None => groups.push((vec![cell], fact)),
        }
    }
    for (cells, _) in &mut groups {
        cells.sort_unstable();
        cells.dedup();
    }
    groups
}

/// Joins clauses that may hold lists of their own.
pub(crate) fn clauses(clauses: impl Iterator<Item = String>) -> String {
    let clauses: Vec<String> = clauses.collect();
    match &clauses[..] {
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => clauses.concat(),
    }
}

/// `4 is`, `4 and 5 are`.
pub(crate) fn subject(items: &[impl Display]) -> String {
    format!("{} {}", one_of(items, "and"), if items.len() == 1 { "is" } else { "are" })
}

impl Display for DeadEnd {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoValue(cell) => write!(f, "no value is left for {cell}"),
            Self::NoPlace(unit, value) => write!(f, "no place is left for {value} in {unit}"),
        }
    }
}
