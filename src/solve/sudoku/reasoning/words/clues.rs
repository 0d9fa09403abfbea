//! What a clue, or a sum left over from several, says about its cells.

use super::phrases::{alike, clauses, subject};
use crate::diagnostic::{capitalised, joined, one_of};
use crate::rules::{Cell, Clue};
use crate::solve::sudoku::reasoning::clues::{CheckSource, ClueCheck, Leftover, SumCheck, relax};
use crate::solve::sudoku::reasoning::{Inference, Set};

/// The most combinations, cells with what they can be, or clues that a sentence lists.
const MOST_LISTED: usize = 4;

/// What a step takes from one check, and the least that it needs to know for that.
pub(super) struct ClueArgument<'a> {
    cells: &'a [Cell],
    check: &'a ClueCheck,
    /// For each cell: its values before the step, those that it loses, and the widest set that the
    /// argument can start from.
    open: &'a [Set],
    lost: Vec<Set>,
    known: Vec<Set>,
    /// The combinations, if they are listed, and the values in them; otherwise every value.
    ways: Vec<Set>,
    in_question: Set,
    /// Whether the listed combinations are enough, with nothing said of single cells.
    is_evident: bool,
    all: Set,
}

impl<'a> ClueArgument<'a> {
    pub(super) fn new(step: &'a Inference, check: &'a ClueCheck, open: &'a [Set]) -> Self {
        let (cells, all) = (&step.cells[..], Set::values(step.size));
        let lost: Vec<Set> = cells.iter().map(|&cell| step.removed_from(cell)).collect();
        let ways = check.equation().map_or_else(Vec::new, |equation| ways(equation, open));
        let in_question = ways.iter().copied().reduce(|a, b| a | b).unwrap_or(all);
        let is_evident = !ways.is_empty() && lost.iter().all(|lost| !lost.meets(in_question));
        let mut known = open.to_vec();
        relax(&mut known, &vec![all; open.len()], |open| check.rules_out(open, &lost));
        Self { cells, check, open, lost, known, ways, in_question, is_evident, all }
    }

    /// For a cell that the step leaves one value, the values that the clue itself leaves it.
    pub(super) fn leaves(&self, at: usize) -> Option<Set> {
        (self.open[at] - self.lost[at]).only().filter(|_| !self.lost[at].is_empty())?;
        // A premise about a filled cell tells its value, though less would do.
        let as_told = |at: usize| match self.premise(at) {
            Some((_, Remainder::Is(value))) => Set::of(value),
            _ => self.known[at],
        };
        let mut left: Vec<Set> = (0..self.cells.len()).map(as_told).collect();
        let is_narrowed = !self.is_evident && self.check.narrow(&mut left);
        Some(if is_narrowed { left[at] } else { self.all - self.lost[at] } & self.in_question)
    }

    pub(super) fn sentence(&self) -> String {
        let premises: Vec<_> = (0..self.cells.len()).filter_map(|at| self.premise(at)).collect();
        let narrowed = (0..self.cells.len()).filter(|&at| !self.lost[at].is_empty());
        let outcome = told(narrowed.map(|at| {
            let remainder = match self.leaves(at) {
                Some(left) => Remainder::between(self.all, left),
                None => Remainder::between(self.open[at], self.open[at] - self.lost[at]),
            };
            (self.cells[at], remainder)
        }));
        let rule = capitalised(&self.rule());
        match premises.len() {
            0 => format!("{rule}, so {outcome}."),
            1..MOST_LISTED => format!("{rule}; as {}, {outcome}.", told(premises.into_iter())),
            _ => format!("{rule}; with the values that are left for its cells, {outcome}."),
        }
    }

    fn rule(&self) -> String {
        let added = one_of(self.ways.iter().map(|way| joined(way.iter(), "+")), "or");
        match &self.check.source {
            CheckSource::Clue(clue) if self.ways.is_empty() => {
                format!("{} {}", clue.name(), clue.demand())
            }
            CheckSource::Clue(clue) => format!("{} can only be {added}", clue.name()),
            CheckSource::Leftover(leftover) => {
                let sum = self.check.equation().map(|sum| written(sum, self.cells));
                let is_listed = !self.ways.is_empty() && self.cells.len() > 1;
                let such_as = if is_listed { format!(", as {added}") } else { String::new() };
                format!("{}, which leaves {}{such_as}", totals(leftover), sum.unwrap_or_default())
            }
        }
    }

    /// What the argument needs to know about one cell, if anything.
    fn premise(&self, at: usize) -> Option<(Cell, Remainder)> {
        let barred = self.in_question - self.known[at];
        let remainder = match Remainder::between(self.in_question, self.in_question - barred) {
            _ if self.is_evident || barred.is_empty() => return None,
            _ if let Some(value) = self.open[at].only() => Remainder::Is(value),
            Remainder::Is(_) => Remainder::Not(barred),
            limit => limit,
        };
        Some((self.cells[at], remainder))
    }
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
