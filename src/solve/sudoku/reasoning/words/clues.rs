//! What a clue, or a sum left over from several, says about its cells.

use super::phrases::{alike, capitalised, clauses, subject};
use crate::diagnostic::{joined, one_of};
use crate::rules::{Cell, Clue};
use crate::solve::sudoku::reasoning::clues::{CheckSource, ClueCheck, Leftover, SumCheck, relax};
use crate::solve::sudoku::reasoning::{Inference, Set};

/// The most combinations, cells with what they can be, or clues that a sentence lists.
const MOST_LISTED: usize = 4;

/// The whole sentence. `open` is what each of the step's cells could be before it.
pub(crate) fn sentence(step: &Inference, check: &ClueCheck, open: &[Set], size: usize) -> String {
    let lost: Vec<Set> = step.cells.iter().map(|&cell| step.removed_from(cell)).collect();
    let ways = check.equation().map_or_else(Vec::new, |equation| ways(equation, open));
    let added = one_of(ways.iter().map(|way| joined(way.iter(), "+")), "or");
    let rule = match (&check.source, check.equation()) {
        (CheckSource::Clue(clue), _) if ways.is_empty() => {
            format!("{} {}", clue.name(), clue.demand())
        }
        (CheckSource::Clue(clue), _) => format!("{} can only be {added}", clue.name()),
        (CheckSource::Leftover(leftover), equation) => {
            let sum = equation.map_or_else(String::new, |sum| written(sum, &step.cells));
            let such_as = if ways.is_empty() || open.len() == 1 {
                String::new()
            } else {
                format!(", as {added}")
            };
            format!("{}, which leaves {sum}{such_as}", totals(leftover))
        }
    };
    // Listed combinations already tell which values are in question.
    let in_question = ways.iter().copied().reduce(|a, b| a | b).unwrap_or(Set::values(size));
    let is_evident = !ways.is_empty() && lost.iter().all(|lost| !lost.meets(in_question));
    let mut known = open.to_vec();
    relax(&mut known, &vec![Set::values(size); open.len()], |open| check.rules_out(open, &lost));
    let premises: Vec<_> = (step.cells.iter().zip(open).zip(known))
        .filter(|&(_, known)| !is_evident && !(in_question - known).is_empty())
        .map(|((&cell, own), known)| match Remainder::between(in_question, known & in_question) {
            _ if let Some(value) = own.only() => (cell, Remainder::Is(value)),
            Remainder::Is(_) => (cell, Remainder::Not(in_question - known)),
            limit => (cell, limit),
        })
        .collect();
    let left = step.cells.iter().zip(open).zip(&lost).filter(|(_, lost)| !lost.is_empty());
    let outcome =
        told(left.map(|((&cell, &own), &lost)| (cell, Remainder::between(own, own - lost))));
    capitalised(&match premises.len() {
        0 => format!("{rule}, so {outcome}."),
        1..MOST_LISTED => format!("{rule}; as {}, {outcome}.", told(premises.into_iter())),
        _ => format!("{rule}; with the values that are left for its cells, {outcome}."),
    })
}

/// The combinations, if they are few.
fn ways(equation: &SumCheck, open: &[Set]) -> Vec<Set> {
    let mut ways = Vec::new();
    let is_all = equation.each_combination(open, |values, _| ways.push(values));
    if is_all && ways.len() <= MOST_LISTED { ways } else { Vec::new() }
}

fn totals(Leftover { block, block_total, clues, clue_total }: &Leftover) -> String {
    let named = match &clues[..] {
        [first, rest @ ..] if rest.len() >= MOST_LISTED => {
            format!("{} and the {} other sums there", first.name(), rest.len())
        }
        _ => one_of(clues.iter().map(Clue::name), "and"),
    };
    format!("the values of {block} add up to {block_total}, and those of {named} to {clue_total}")
}

/// `r1c1 + r1c2 - r4c1 = 3`.
fn written(equation: &SumCheck, cells: &[Cell]) -> String {
    let with = |sign: i32| {
        let terms = cells.iter().zip(&equation.weights);
        terms.filter(move |&(_, weight)| weight.signum() == sign).map(|(cell, _)| cell)
    };
    let taken: String = with(-1).map(|cell| format!(" - {cell}")).collect();
    format!("{}{taken} = {}", joined(with(1), " + "), equation.total)
}

/// The shortest way to say which of a cell's values are left.
#[derive(PartialEq)]
enum Remainder {
    Is(u8),
    AtMost(u8),
    AtLeast(u8),
    Only(Set),
    Not(Set),
}

impl Remainder {
    fn between(before: Set, after: Set) -> Self {
        let lost = before - after;
        match (after.lowest(), after.highest()) {
            (Some(low), Some(high)) if low == high => Self::Is(low),
            (Some(_), _) if after.len() == 2 && lost.has_several() => Self::Only(after),
            _ if !lost.has_several() => Self::Not(lost),
            (Some(low), _) if lost.highest() < Some(low) => Self::AtLeast(low),
            (_, Some(high)) if lost.lowest() > Some(high) => Self::AtMost(high),
            (Some(_), _) if after.len() <= lost.len() => Self::Only(after),
            _ => Self::Not(lost),
        }
    }
}

fn told(limits: impl Iterator<Item = (Cell, Remainder)>) -> String {
    clauses(alike(limits).into_iter().map(|(cells, limit)| {
        let these = one_of(&cells, "and");
        match limit {
            Remainder::Is(value) => format!("{} {value}", subject(&cells)),
            Remainder::AtMost(value) => format!("{} at most {value}", subject(&cells)),
            Remainder::AtLeast(value) => format!("{} at least {value}", subject(&cells)),
            Remainder::Only(values) => {
                format!("{these} can only be {}", one_of(values.iter(), "or"))
            }
            Remainder::Not(values) => format!("{these} can't be {}", one_of(values.iter(), "or")),
        }
    }))
}
