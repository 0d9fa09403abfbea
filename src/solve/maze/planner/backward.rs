//! The backward half of the search: regression from the goal over patterns, with iterative deepening
//! on the length of the solution, which is called the *horizon*.

use super::forward::ForwardSearch;
use super::heuristic::Heuristic;
use super::pairs::PairHeuristic;
use super::patterns::PatternSet;
use super::position::{ANYWHERE, NEVER, Position};
use super::problem::PlanningProblem;
use super::regression::regress;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::index::Id;

/// Patterns from which the game can be won, if the players they leave out are never in the way.
///
/// In a solution no longer than the horizon, every position within `depth` moves of the end matches
/// one of them.
pub(crate) struct BackwardSearch<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    heuristic: Heuristic<'a, N>,
    pairs: PairHeuristic<'a, N>,
    patterns: PatternSet<'a, N>,
    horizon: u32,
    depth: u32,
    /// The open patterns with `depth` moves left.
    layer: Vec<OpenPattern>,
    /// Those with more, the fewest last.
    deeper: Vec<OpenPattern>,
    /// Those with fewer, in order, kept for a later horizon.
    shelved: Vec<OpenPattern>,
}

/// A pattern that may have predecessors that are not yet admitted.
#[derive(Clone, Copy)]
struct OpenPattern {
    pattern: Id,
    left: u32,
    /// The lowest horizon that could admit another predecessor.
    due: u32,
    /// The predecessors that fit a lower horizon than this are admitted already.
    admitted: u32,
}

impl OpenPattern {
    fn new(pattern: Id, left: u32) -> Self {
        Self { pattern, left, due: 0, admitted: 0 }
    }
}

impl<'a, const N: usize> BackwardSearch<'a, N> {
    /// Starts at the lowest horizon that could hold a win. `None` if there is plainly none.
    pub(crate) fn new(
        problem: &'a PlanningProblem<N>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stopped> {
        let mut heuristic = Heuristic::new(problem, meter)?;
        let Some(horizon) = heuristic.win(meter)? else { return Ok(None) };
        let (mut patterns, mut layer) = (PatternSet::new(problem, meter)?, Vec::new());
        for winner in (0..problem.seats).filter(|&seat| problem.may_win(seat)) {
            let nobody = Position { cells: [ANYWHERE; N], turn: problem.turn_after(winner) };
            if let Some(pattern) = patterns.improve(
                problem.canonical(nobody.with(winner, problem.table.goal)),
                0,
                meter,
            )? {
                meter.push(&mut layer, OpenPattern::new(pattern, 0))?;
            }
        }
        let (pairs, deeper, shelved) = (PairHeuristic::new(problem, meter), Vec::new(), Vec::new());
        Ok(Some(Self {
            problem,
            heuristic,
            pairs,
            patterns,
            horizon,
            depth: 0,
            layer,
            deeper,
            shelved,
        }))
    }

    pub(crate) fn horizon(&self) -> u32 {
        self.horizon
    }

    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    /// Whether a pattern with at most `left` moves to a win matches a canonical position.
    #[inline]
    pub(crate) fn cover(&self, position: &Position<N>, left: u32) -> bool {
        self.patterns.cover(position, left)
    }

    /// Whether no horizon or depth would add a pattern.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.layer.is_empty() && self.deeper.is_empty() && self.shelved.is_empty()
    }

    /// Roughly, in steps of work.
    pub(crate) fn cost_to_deepen(&self) -> u64 {
        let due = self.layer.iter().filter(|open| open.due <= self.horizon).count();
        (due * self.problem.moves(&self.problem.start).len()) as u64 * 2
    }

    /// Lets what the forward search has seen rule out more patterns.
    pub(crate) fn learn_from(
        &mut self,
        forward: &ForwardSearch<N>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.pairs.learn_from(forward, meter)
    }

    /// Goes one move further back from the goal.
    pub(crate) fn deepen(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        for mut open in std::mem::take(&mut self.layer) {
            meter.tick(1)?;
            if open.due <= self.horizon && open.admitted == 0 {
                meter.tick(4 * self.problem.seats)?;
                open.due = self.first_due(open);
            }
            if open.due <= self.horizon {
                self.expand(&mut open, meter)?;
            }
            if open.due != NEVER {
                meter.push(&mut self.shelved, open)?;
            }
        }
        self.descend_to(self.depth + 1, meter)
    }

    /// Starts again from the goal, at the next horizon on which the right player moves.
    pub(crate) fn widen(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while !self.problem.movers_after(self.horizon).any(|seat| self.problem.may_win(seat)) {
            self.horizon += 1;
        }
        self.horizon += 1;
        self.heuristic.refine(self.horizon, meter)?;
        while let Some(open) = self.layer.pop().or_else(|| self.shelved.pop()) {
            meter.tick(1)?;
            meter.push(&mut self.deeper, open)?;
        }
        self.descend_to(0, meter)
    }

    fn descend_to(&mut self, depth: u32, meter: &mut Meter) -> Result<(), Stopped> {
        self.depth = depth;
        while let Some(open) = self.deeper.pop_if(|open| open.left == depth) {
            meter.push(&mut self.layer, open)?;
        }
        meter.tick(1)
    }

    /// The horizon at which a new pattern is worth expanding. These tests are slow, and wait until now
    /// because most patterns are too deep ever to be expanded.
    fn first_due(&self, open: OpenPattern) -> u32 {
        let pattern = self.patterns.get(open.pattern);
        let due = self.pairs.bound(&pattern) + open.left;
        if due > self.horizon {
            return due;
        }
        if self.patterns.is_subsumed(open.pattern) {
            return NEVER;
        }
        self.heuristic.tight_bound(&pattern, self.horizon - open.left).saturating_add(open.left)
    }

    /// Admits the predecessors of a pattern that fit the horizon, and notes when the rest are due.
    fn expand(&mut self, open: &mut OpenPattern, meter: &mut Meter) -> Result<(), Stopped> {
        let Self { problem, heuristic, pairs, patterns, layer, horizon, .. } = self;
        let left = open.left + 1;
        let mut due = NEVER;
        regress(problem, patterns.get(open.pattern), |predecessors| {
            let together = pairs.bound(&predecessors.others.with(predecessors.mover, ANYWHERE));
            if together + left > *horizon {
                due = due.min(together + left);
                return meter.tick(1);
            }
            let joining = pairs.joining(&predecessors.others, predecessors.mover);
            let others = heuristic.without(&predecessors.others, predecessors.mover);
            for origin in predecessors.origins() {
                meter.tick(1)?;
                let paired = together.max(joining(origin));
                let apart = heuristic.with(others, predecessors.mover, origin).moves();
                let length = paired.max(apart).saturating_add(left);
                if length > *horizon {
                    due = due.min(length);
                } else if length >= open.admitted
                    && let Some(pattern) = patterns.improve(
                        problem.canonical(predecessors.from(origin)),
                        left,
                        meter,
                    )?
                {
                    meter.tick(2)?;
                    meter.push(layer, OpenPattern::new(pattern, left))?;
                }
            }
            Ok(())
        })?;
        (open.due, open.admitted) = (due, *horizon + 1);
        Ok(())
    }
}
