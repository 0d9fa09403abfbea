//! A log of deductions, which is sliced backward to find those that one conclusion depends on.

use super::clues::relax;
use super::gather::gather_signs;
use super::inference::{Inference, Reason};
use super::unit_map::UnitMap;
use super::{Set, Technique};

/// Values that a cell does not take.
pub(crate) type Exclusion = (usize, Set);

/// Why something follows.
#[derive(Clone, Debug)]
pub(crate) struct Justification {
    pub technique: Technique,
    pub reason: Reason,
    pub cells: Vec<usize>,
    /// All that it takes for granted.
    pub premises: Vec<Exclusion>,
}

/// An argument, and what came of it.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    grounds: Justification,
    placed: Option<(usize, u8)>,
    /// All that it proves.
    claims: Vec<Exclusion>,
    /// The part of that which was not known before.
    news: Vec<Exclusion>,
}

/// Deductions in the order made, from which those behind one conclusion can be picked out.
#[derive(Clone, Debug)]
pub(crate) struct ProofLog {
    /// The pencil marks before the first of them.
    pub start: Vec<Set>,
    pub deductions: Vec<Deduction>,
}

/// The steps that a conclusion rests on.
pub(crate) struct Proof {
    pub steps: Vec<Inference>,
    /// What they and the conclusion take from the marks at the start.
    pub premises: Vec<Exclusion>,
}

impl ProofLog {
    /// Walks back through the first `count` deductions, keeping those without which `goal` fails.
    pub(crate) fn prove(&self, goal: &[Exclusion], count: usize, map: &UnitMap) -> Proof {
        let mut needed = vec![Set::EMPTY; self.start.len()];
        goal.iter().for_each(|&(cell, values)| needed[cell] |= values);
        let mut steps = Vec::new();
        for deduction in self.deductions[..count].iter().rev() {
            if !deduction.news.iter().any(|&(cell, values)| needed[cell].meets(values)) {
                continue;
            }
            let mut used = Vec::new();
            for &(cell, values) in &deduction.claims {
                used.push((cell, values & needed[cell] & self.start[cell]));
                needed[cell] -= values;
            }
            let premises = self.premises(&deduction.grounds, &used, map);
            premises.iter().for_each(|&(cell, values)| needed[cell] |= values);
            steps.push(deduction.to_step(&used, map));
        }
        steps.reverse();
        Proof { steps: gather_signs(steps), premises: needed.into_iter().enumerate().collect() }
    }

    /// What an argument takes for granted to prove `used`. A check proves much at once, so what it
    /// rests on is worked out only now, for the part that is wanted.
    fn premises(
        &self,
        grounds: &Justification,
        used: &[Exclusion],
        map: &UnitMap,
    ) -> Vec<Exclusion> {
        let Reason::Check { check, open } = &grounds.reason else {
            return grounds.premises.clone();
        };
        let unwanted: Vec<Set> = used.iter().map(|&(_, values)| values).collect();
        let mut open = open.clone();
        for wider in self.wider_marks(&check.cells, map) {
            relax(&mut open, &wider, |open| check.rules_out(open, &unwanted));
        }
        check.cells.iter().zip(open).map(|(&cell, open)| (cell, Set::FULL - open)).collect()
    }

    /// Two weaker sets of premises to try: the marks at the start, and then no premises at all.
    pub(crate) fn wider_marks(&self, cells: &[usize], map: &UnitMap) -> [Vec<Set>; 2] {
        [
            cells.iter().map(|&cell| self.start[cell]).collect(),
            vec![Set::values(map.size()); cells.len()],
        ]
    }

    /// The steps that lead to the deduction at `index`, and that one last.
    pub(crate) fn lead_to(&self, index: usize, map: &UnitMap) -> Vec<Inference> {
        let last = &self.deductions[index];
        let mut steps = self.prove(&last.grounds.premises, index, map).steps;
        steps.push(last.to_step(&[], map));
        steps
    }
}

impl Deduction {
    pub(crate) fn new(
        grounds: Justification,
        placed: Option<(usize, u8)>,
        mut claims: Vec<Exclusion>,
        marks: &[Set],
    ) -> Self {
        let news = claims.iter().map(|&(cell, values)| (cell, values & marks[cell]));
        let news = news.filter(|(_, values)| !values.is_empty()).collect();
        // A chain bounds its middle cells too, and so stands in for the shorter chains inside it.
        if let Reason::Chain { side, start } = grounds.reason {
            let middle = side.along(&grounds.cells[1..], start);
            claims.extend(middle.map(|(cell, limit)| (cell, side.beyond(limit))));
        }
        Self { grounds, placed, claims, news }
    }

    fn to_step(&self, used: &[Exclusion], map: &UnitMap) -> Inference {
        let Justification { technique, reason, cells, .. } = &self.grounds;
        // What a placement rules out can be read off the board.
        let used = if self.placed.is_some() { &[] } else { used };
        let mut removed: Vec<_> = (used.iter())
            .flat_map(|&(cell, values)| values.iter().map(move |value| (map.cell(cell), value)))
            .collect();
        removed.sort_unstable();
        Inference {
            technique: *technique,
            cells: cells.iter().map(|&cell| map.cell(cell)).collect(),
            placed: self.placed.map(|(cell, value)| (map.cell(cell), value)),
            removed,
            reason: reason.clone(),
            through: Vec::new(),
            size: map.size(),
        }
    }
}
