//! Search that learns a clause from every conflict, for grids on which backtracking gets lost.
//!
//! It is a SAT solver's method, on the puzzle's own terms: a literal says that a cell holds one
//! of a set of values, and the rules are code and not clauses. That makes it about 7 times as fast
//! as batsat on generated sign puzzles of 12×12 and 16×16, not counting the time to encode them.

mod analysis;
mod bounds;
mod branching;
mod clauses;
mod explain;
mod lists;
mod literal;
mod matching;
mod network;
mod odds;
mod pair;
mod propagate;
mod propagators;
mod reason;
mod restarts;
mod trail;
mod units;
mod watches;

use super::findings::Findings;
use super::model::Model;
use super::puzzle::grid_of;
use crate::meter::{Meter, Stopped};
use analysis::Analysis;
use branching::Branching;
use clauses::Clauses;
use explain::Explainer;
use literal::Literal;
use network::Network;
use propagate::propagate;
use propagators::Propagators;
use reason::Reason;
use restarts::Restarts;
use trail::{Conflict, Trail};

pub(crate) struct Search<'a> {
    pub findings: Findings,
    network: Network,
    rules: Propagators<'a>,
    trail: Trail,
    clauses: Clauses,
    branching: Branching,
    restarts: Restarts,
    conflicts: u64,
    /// How many guesses must stay in force, because completions under them have been counted.
    /// Keeping to them is what stops a completion from being found twice, at no cost in clauses.
    floor: usize,
    is_exhausted: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(model: &'a Model, findings: Findings) -> Self {
        let network = Network::new(model);
        let mut trail = Trail::new(network.cell_count(), network.all_values);
        // Propagation looks only at what has changed, so each order needs a first push.
        let all = network.all_values;
        let ends = model.orders.iter().flat_map(|&[low, high]| [(low, all >> 1), (high, all << 1)]);
        let mut start = model.domains.iter().copied().enumerate().chain(ends);
        let is_exhausted = start.any(|(cell, values)| {
            trail.enforce(Literal::new(cell, values), Reason::Assumed).is_err()
        });
        Self {
            findings,
            rules: Propagators::new(model),
            trail,
            clauses: Clauses::new(network.cell_count()),
            branching: Branching::new(network.size),
            restarts: Restarts::new(),
            conflicts: 0,
            floor: 0,
            is_exhausted,
            network,
        }
    }

    /// Goes on for about so much work. True once it has found every completion, or enough.
    pub(crate) fn run(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        let end = meter.work().saturating_add(work);
        self.afford(meter)?;
        while !self.is_exhausted && !self.findings.are_enough() {
            if meter.work() >= end {
                return Ok(false);
            }
            self.is_exhausted = !self.advance(meter)? && !self.leave_branch();
        }
        Ok(true)
    }

    /// Makes one deduction or guess. False if nothing is left to find under the guesses in force.
    fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut work = self.network.cell_count() / 8;
        // Where completions outnumber conflicts, taking care to avoid conflicts does not pay.
        let thorough = self.conflicts > self.findings.found();
        let Self { network, clauses, rules, trail, .. } = self;
        let outcome = propagate(thorough, network, clauses, rules, trail, &mut work);
        meter.tick(work)?;
        if let Err(conflict) = outcome {
            return self.learn(conflict, meter);
        }
        if self.restarts.take_due(self.conflicts) {
            return self.restart(meter);
        }
        let candidates = self.trail.candidates();
        let guess = if thorough {
            self.branching.choose(candidates)
        } else {
            branching::fewest_candidates(candidates)
        };
        let Some(guess) = guess else {
            self.findings.record(meter, || grid_of(candidates.iter().copied()))?;
            return Ok(false);
        };
        meter.guesses += 1;
        self.trail.guess(guess);
        Ok(true)
    }

    /// Jumps back to where a conflict could have been avoided. False if that is under the floor.
    fn learn(&mut self, conflict: Conflict, meter: &mut Meter) -> Result<bool, Stopped> {
        while self.trail.level() > self.floor {
            let Self { network, clauses, rules, trail, branching, .. } = self;
            let mut analysis = Analysis::new(Explainer::new(network, clauses, rules, trail), trail);
            let lesson = analysis.learn(conflict, branching);
            meter.tick(analysis.work())?;
            let Some(lesson) = lesson else {
                self.trail.return_to(self.trail.level() - 1);
                continue;
            };
            self.branching.fade();
            self.conflicts += 1;
            self.trail.return_to(lesson.level.max(self.floor));
            self.clauses.make_room(&mut self.trail);
            self.afford(meter)?;
            let id = self.clauses.add(&lesson.literals, lesson.glue);
            self.trail.narrow(lesson.literals[0], Reason::Clause(id));
            return Ok(true);
        }
        Ok(false)
    }

    /// Takes back the guesses above the floor, and takes stock in ways too slow for every guess.
    fn restart(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.trail.return_to(self.floor);
        let (network, candidates) = (&self.network, self.trail.candidates());
        if self.restarts.is_first() {
            meter.tick(network.size.pow(3) * 6)?;
            self.branching.set_odds(odds::estimate(network, candidates));
        }
        meter.tick(network.cell_count())?;
        Ok(network.units().all(|unit| matching::can_fill(unit, network, candidates)))
    }

    /// Turns to the opposite of the latest guess. False if there is none.
    fn leave_branch(&mut self) -> bool {
        let Some(floor) = self.trail.level().checked_sub(1) else { return false };
        let untried = self.trail.removals_at(floor + 1)[0].lost;
        self.floor = floor;
        self.trail.return_to(floor);
        self.trail.narrow(untried, Reason::Assumed);
        true
    }

    fn afford(&self, meter: &Meter) -> Result<(), Stopped> {
        // A full trail, and the odds while they are worked out, for each cell and value.
        const BYTES_PER_CANDIDATE: usize = 96;
        meter.afford(self.network.size.pow(3) * BYTES_PER_CANDIDATE + self.clauses.bytes())
    }
}
