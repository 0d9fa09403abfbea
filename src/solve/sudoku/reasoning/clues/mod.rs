//! What a person can check of a clue by looking at its cells alone.

mod equation;

use std::rc::Rc;

pub(crate) use equation::SumCheck;

use super::{Set, Technique};
use crate::rules::{Clue, Constraint};
use crate::solve::sudoku::peers::Peers;

/// A rule over a few cells that is thought through as one. Its parts name them by position.
#[derive(Debug)]
pub(crate) struct ClueCheck {
    pub source: CheckSource,
    pub cells: Vec<usize>,
    form: CheckForm,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum CheckSource {
    Clue(Clue),
    Leftover(Leftover),
}

/// Where a sum that no clue states comes from.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Leftover {
    /// The units, in words.
    pub block: String,
    pub block_total: i32,
    /// The sums in the block, and for outies those that reach out of it.
    pub clues: Vec<Clue>,
    pub clue_total: i32,
}

#[derive(Debug)]
enum CheckForm {
    Sum(SumCheck),
    /// Orders and tables, with cells by their position in the check.
    Links(Vec<Constraint>),
}

impl ClueCheck {
    /// The checks for one clue's constraints. That cells differ is left to their being peers.
    pub(crate) fn all_of(clue: &Clue, constraints: &[&Constraint], peers: &Peers) -> Vec<Rc<Self>> {
        let source = || CheckSource::Clue(clue.clone());
        let mut checks = Vec::new();
        // A line is followed from end to end, but a rule for the whole grid pair by pair.
        let together = if clue.cells().is_empty() { 1 } else { constraints.len() };
        for group in constraints.chunks(together) {
            let mut cells = Vec::new();
            let mut position = |cell: usize| {
                cells.iter().position(|&known| known == cell).unwrap_or_else(|| {
                    cells.push(cell);
                    cells.len() - 1
                })
            };
            let mut links = Vec::new();
            for constraint in group {
                match constraint {
                    Constraint::Differ(_) => {}
                    Constraint::Less(..) | Constraint::Table { .. } => {
                        links.push(constraint.renumbered(&mut position));
                    }
                    Constraint::Sum { terms, total } => {
                        checks.push(Self::sum(source(), terms, *total, peers));
                    }
                }
            }
            if !links.is_empty() {
                checks.push(Rc::new(Self {
                    source: source(),
                    cells,
                    form: CheckForm::Links(links),
                }));
            }
        }
        checks
    }

    pub(super) fn sum(
        source: CheckSource,
        terms: &[(usize, i32)],
        total: i32,
        peers: &Peers,
    ) -> Rc<Self> {
        let cells = terms.iter().map(|&(cell, _)| cell).collect();
        Rc::new(Self { source, cells, form: CheckForm::Sum(SumCheck::new(terms, total, peers)) })
    }

    pub(crate) const fn equation(&self) -> Option<&SumCheck> {
        if let CheckForm::Sum(equation) = &self.form { Some(equation) } else { None }
    }

    pub(crate) fn technique(&self) -> Technique {
        match (&self.source, &self.form) {
            (CheckSource::Leftover(_), _) => Technique::InniesAndOuties,
            (_, CheckForm::Sum(_)) => Technique::Combinations,
            (_, CheckForm::Links(links)) if matches!(links[0], Constraint::Less(..)) => {
                Technique::Bounds
            }
            (_, CheckForm::Links(_)) => Technique::Clue,
        }
    }

    /// Roughly the work of one [`narrow`](Self::narrow).
    pub(crate) fn cost(&self) -> u64 {
        let of_link = |link: &Constraint| match link {
            Constraint::Table { table, .. } => 6 + table.edge_count() as u64 / 2,
            _ => 1,
        };
        match &self.form {
            CheckForm::Sum(_) => 15 * self.cells.len() as u64,
            CheckForm::Links(links) => 2 * links.iter().map(of_link).sum::<u64>(),
        }
    }

    /// Takes from each cell's open values those that it rules out. False if it can't hold.
    pub(crate) fn narrow(&self, open: &mut [Set]) -> bool {
        match &self.form {
            CheckForm::Sum(equation) => equation.narrow(open),
            CheckForm::Links(links) => Constraint::narrow_all(links, open),
        }
    }

    /// Whether these open values are enough to rule out all of `unwanted`.
    pub(crate) fn rules_out(&self, open: &[Set], unwanted: &[Set]) -> bool {
        let mut left = open.to_vec();
        !self.narrow(&mut left) || left.iter().zip(unwanted).all(|(left, &out)| !left.meets(out))
    }
}

impl PartialEq for ClueCheck {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.cells == other.cells
    }
}

impl Eq for ClueCheck {}

/// A number that falls whenever one of these sets loses a member.
pub(crate) fn fingerprint(sets: impl Iterator<Item = Set>) -> u64 {
    sets.map(|set| u64::from(set.bits())).sum()
}

/// Minimises an argument's premises: adds values of `wider` to `open` while the argument `holds`.
pub(crate) fn relax(open: &mut [Set], wider: &[Set], holds: impl Fn(&[Set]) -> bool) {
    for (at, &wide) in wider.iter().enumerate() {
        let spare = wide - open[at];
        for values in [spare].into_iter().chain(spare.iter().map(Set::of)) {
            let known = open[at];
            open[at] |= values;
            if open[at] != known && !holds(open) {
                open[at] = known;
            }
        }
    }
}
