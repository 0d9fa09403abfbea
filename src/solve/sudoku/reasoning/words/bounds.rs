//! What signs say about how low or high a cell can be.

use super::phrases::{SideWords, alike, clauses, subject};
use crate::diagnostic::one_of;
use crate::rules::Cell;
use crate::solve::sudoku::reasoning::area::CellGroup;
use crate::solve::sudoku::reasoning::{Inference, Set, Side};

/// `As r1c3 is at most 8, the chain r1c1 < r1c2 < r1c3 means`.
pub(crate) fn chains(step: &Inference, side: Side, start: u8) -> String {
    let sign = SideWords::with_those_on(side).sign;
    let drawn =
        step.chains().map(|chain| chain.iter().map(Cell::to_string).collect::<Vec<_>>().join(sign));
    let ends = step.chains().filter_map(|chain| Some((*chain.last()?, start)));
    let (noun, verb) = match step.chains().count() {
        1 => (step.technique.name(), "means"),
        _ => ("signs", "mean"),
    };
    format!("As {}, the {noun} {} {verb}", bounded(ends, side), one_of(drawn, "and"))
}

pub(crate) fn fork(cells: &[Cell], side: Side, unit: &CellGroup, values: Set) -> String {
    let SideWords { relation, extreme, .. } = SideWords::with_those_on(side);
    format!(
        "The signs make {} {relation} than {}, which need different values in {unit}; the \
         {extreme} open to them are {}",
        cells[0],
        one_of(&cells[1..], "and"),
        one_of(values.iter(), "and")
    )
}

/// `r1c2 is at most 7, and r1c1 is at most 6`.
pub(crate) fn limits(step: &Inference, side: Side) -> String {
    let is_narrowed = |cell| step.removed.iter().any(|&(from, _)| from == cell);
    bounded(step.limits().into_iter().filter(|&(cell, _)| is_narrowed(cell)), side)
}

fn bounded(limits: impl Iterator<Item = (Cell, u8)>, side: Side) -> String {
    let bound = SideWords::with_those_on(side).bound;
    clauses(
        alike(limits).iter().map(|(cells, limit)| format!("{} {bound} {limit}", subject(cells))),
    )
}
