use super::approach::approaches;
use super::estimate::Estimate;
use super::opening::Opening;
use super::pairs::Pairs;
use super::patterns::Patterns;
use super::position::{ANYWHERE, NEVER, Position};
use super::problem::Problem;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::index::Id;

/// Patterns from which the game can be won, if the players they leave out are never in the way.
///
/// In a solution no longer than the horizon, every position within `depth` moves of the end matches
/// one of them.
pub(crate) struct Plans<'a, const N: usize> {
    problem: &'a Problem<N>,
    estimate: Estimate<'a, N>,
    pairs: Pairs<'a, N>,
    patterns: Patterns<'a, N>,
    horizon: u32,
    depth: u32,
    /// The leads with `depth` moves left.
    layer: Vec<Lead>,
    /// Those with more, the fewest last.
    deeper: Vec<Lead>,
    /// Those with fewer, in order, kept for a later horizon.
    shelved: Vec<Lead>,
}

/// A plan that may have predecessors yet to be admitted.
#[derive(Clone, Copy)]
struct Lead {
    pattern: Id,
    left: u32,
    /// No lower horizon would admit one.
    due: u32,
    /// Those that fit a lower horizon than this are admitted already.
    admitted: u32,
}

impl Lead {
    fn new(pattern: Id, left: u32) -> Self {
        Self { pattern, left, due: 0, admitted: 0 }
    }
}

impl<'a, const N: usize> Plans<'a, N> {
    /// Starts at the lowest horizon that could hold a win. `None` if there is plainly none.
    pub(crate) fn new(problem: &'a Problem<N>, meter: &mut Meter) -> Result<Option<Self>, Stopped> {
        let mut estimate = Estimate::new(problem, meter)?;
        let Some(horizon) = estimate.win(meter)? else { return Ok(None) };
        let (mut patterns, mut layer) = (Patterns::new(problem, meter)?, Vec::new());
        for winner in (0..problem.seats).filter(|&seat| problem.may_win(seat)) {
            let nobody = Position { spots: [ANYWHERE; N], turn: problem.turn_after(winner) };
            if let Some(pattern) = patterns.improve(
                problem.canonical(nobody.with(winner, problem.rink.goal)),
                0,
                meter,
            )? {
                meter.push(&mut layer, Lead::new(pattern, 0))?;
            }
        }
        let (pairs, deeper, shelved) = (Pairs::new(problem, meter), Vec::new(), Vec::new());
        Ok(Some(Self {
            problem,
            estimate,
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

    /// Whether a plan of at most `left` moves matches a canonical position.
    #[inline]
    pub(crate) fn cover(&self, position: &Position<N>, left: u32) -> bool {
        self.patterns.cover(position, left)
    }

    /// Whether no horizon or depth would add to the plans.
    pub(crate) fn are_exhausted(&self) -> bool {
        self.layer.is_empty() && self.deeper.is_empty() && self.shelved.is_empty()
    }

    /// Roughly, in steps of work.
    pub(crate) fn cost_to_deepen(&self) -> u64 {
        let due = self.layer.iter().filter(|lead| lead.due <= self.horizon).count();
        (due * self.problem.moves(&self.problem.start).len()) as u64 * 2
    }

    /// Lets what the opening has seen rule out more patterns.
    pub(crate) fn learn_from(
        &mut self,
        opening: &Opening<N>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.pairs.learn_from(opening, meter)
    }

    /// Plans one move further back.
    pub(crate) fn deepen(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let leads = std::mem::take(&mut self.layer);
        for mut lead in leads.iter().copied() {
            meter.tick(1)?;
            if lead.due <= self.horizon && lead.admitted == 0 {
                meter.tick(4 * self.problem.seats)?;
                lead.due = self.first_due(lead);
            }
            if lead.due <= self.horizon {
                self.follow(&mut lead, meter)?;
            }
            if lead.due != NEVER {
                meter.push(&mut self.shelved, lead)?;
            }
        }
        meter.release(leads);
        self.descend_to(self.depth + 1, meter)
    }

    /// Starts again from the goal, at the next horizon on which the right player moves.
    pub(crate) fn widen(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while !self.problem.movers_after(self.horizon).any(|seat| self.problem.may_win(seat)) {
            self.horizon += 1;
        }
        self.horizon += 1;
        self.estimate.refine(self.horizon, meter)?;
        while let Some(lead) = self.layer.pop().or_else(|| self.shelved.pop()) {
            meter.tick(1)?;
            meter.push(&mut self.deeper, lead)?;
        }
        self.descend_to(0, meter)
    }

    fn descend_to(&mut self, depth: u32, meter: &mut Meter) -> Result<(), Stopped> {
        self.depth = depth;
        while let Some(lead) = self.deeper.pop_if(|lead| lead.left == depth) {
            meter.push(&mut self.layer, lead)?;
        }
        meter.tick(1)
    }

    /// The horizon at which a new lead is worth following. These tests are slow, and wait until now
    /// because most leads are too deep ever to be followed.
    fn first_due(&self, lead: Lead) -> u32 {
        let pattern = self.patterns.get(lead.pattern);
        let due = self.pairs.bound(&pattern) + lead.left;
        if due > self.horizon {
            return due;
        }
        if self.patterns.is_needless(lead.pattern) {
            return NEVER;
        }
        self.estimate.careful(&pattern, self.horizon - lead.left).saturating_add(lead.left)
    }

    /// Admits the predecessors of a lead that fit the horizon, and notes when the rest are due.
    fn follow(&mut self, lead: &mut Lead, meter: &mut Meter) -> Result<(), Stopped> {
        let Self { problem, estimate, pairs, patterns, layer, horizon, .. } = self;
        let left = lead.left + 1;
        let mut due = NEVER;
        approaches(problem, patterns.get(lead.pattern), |approach| {
            let together = pairs.bound(&approach.others.with(approach.mover, ANYWHERE));
            if together + left > *horizon {
                due = due.min(together + left);
                return meter.tick(1);
            }
            let joining = pairs.joining(&approach.others, approach.mover);
            let others = estimate.without(&approach.others, approach.mover);
            for origin in approach.origins() {
                meter.tick(1)?;
                let paired = together.max(joining(origin));
                let apart = estimate.with(others, approach.mover, origin).moves();
                let length = paired.max(apart).saturating_add(left);
                if length > *horizon {
                    due = due.min(length);
                } else if length >= lead.admitted
                    && let Some(pattern) =
                        patterns.improve(problem.canonical(approach.from(origin)), left, meter)?
                {
                    meter.tick(2)?;
                    meter.push(layer, Lead::new(pattern, left))?;
                }
            }
            Ok(())
        })?;
        (lead.due, lead.admitted) = (due, *horizon + 1);
        Ok(())
    }
}
