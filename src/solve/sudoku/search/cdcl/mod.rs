//! Conflict-driven clause learning (CDCL) with lazy clause generation, for grids on which
//! backtracking takes too long.
//!
//! A literal says that a cell holds one of a set of values. The rules are propagators, not clauses,
//! and explain a removal only when conflict analysis asks. That makes it about 7 times as fast as
//! batsat on generated sign puzzles of 12×12 and 16×16, not counting the time to encode them.

mod analysis;
mod antecedent;
mod assumptions;
mod belief_propagation;
mod bounds;
mod branching;
mod clauses;
mod explain;
mod lists;
mod literal;
mod matching;
mod network;
mod propagate;
mod propagators;
mod restarts;
mod trail;
mod units;
mod watches;

use super::model::ConstraintModel;
use super::puzzle::{ValueMask, grid_of};
use super::solution_set::SolutionSet;
use crate::meter::{Meter, Stopped};
use analysis::Analysis;
use antecedent::Antecedent;
use branching::Branching;
use clauses::Clauses;
use explain::LazyExplainer;
use literal::DomainLiteral;
use network::Network;
use propagate::propagate;
use propagators::Propagators;
use restarts::Restarts;
use trail::{Conflict, Trail};

pub(crate) struct CdclSearch<'a> {
    pub solutions: SolutionSet,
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

impl<'a> CdclSearch<'a> {
    pub(crate) fn new(model: &'a ConstraintModel, solutions: SolutionSet) -> Self {
        let network = Network::new(model);
        let mut trail = Trail::new(network.cell_count(), network.all_values);
        // Propagation looks only at what has changed, so each order needs a first push.
        let all = network.all_values;
        let ends = model.orders.iter().flat_map(|&[low, high]| [(low, all >> 1), (high, all << 1)]);
        let mut start = model.domains.iter().copied().enumerate().chain(ends);
        let is_exhausted = start.any(|(cell, values)| {
            trail.enforce(DomainLiteral::new(cell, values), Antecedent::Assumed).is_err()
        });
        Self {
            solutions,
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
        while !self.is_exhausted && !self.solutions.are_enough() {
            if meter.work() >= end {
                return Ok(false);
            }
            self.is_exhausted = !self.advance(meter)? && !self.leave_branch();
        }
        Ok(true)
    }

    /// The candidates that rest on no guess.
    pub(crate) fn root_candidates(&self) -> &[ValueMask] {
        if self.trail.level() == 0 { self.trail.candidates() } else { self.trail.unguessed() }
    }

    /// Makes one deduction or guess. False if nothing is left to find under the guesses in force.
    fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        // Where completions outnumber conflicts, taking care to avoid conflicts does not pay.
        let thorough = self.conflicts > self.solutions.found();
        if let Some(goes_on) = self.deduce(thorough, meter)? {
            return Ok(goes_on);
        }
        let candidates = self.trail.candidates();
        let guess = if thorough {
            self.branching.choose(candidates)
        } else {
            branching::fewest_candidates(candidates)
        };
        let Some(guess) = guess else {
            self.solutions.record(meter, || grid_of(candidates.iter().copied()))?;
            return Ok(false);
        };
        meter.guesses += 1;
        self.trail.guess(guess);
        Ok(true)
    }

    /// Propagates, and then learns or restarts if need be, as [`Self::advance`] does. `None` if it
    /// is time to guess.
    fn deduce(&mut self, thorough: bool, meter: &mut Meter) -> Result<Option<bool>, Stopped> {
        let mut work = self.network.cell_count() / 8;
        let Self { network, clauses, rules, trail, .. } = self;
        let outcome = propagate(thorough, network, clauses, rules, trail, &mut work);
        meter.tick(work)?;
        if let Err(conflict) = outcome {
            return self.learn(conflict, meter).map(Some);
        }
        if self.restarts.take_due(self.conflicts) {
            return self.restart(meter).map(Some);
        }
        Ok(None)
    }

    /// Jumps back to where a conflict could have been avoided. False if that is under the floor.
    fn learn(&mut self, conflict: Conflict, meter: &mut Meter) -> Result<bool, Stopped> {
        while self.trail.level() > self.floor {
            let Self { network, clauses, rules, trail, branching, .. } = self;
            let mut analysis =
                Analysis::new(LazyExplainer::new(network, clauses, rules, trail), trail);
            let learned = analysis.learn(conflict, branching);
            meter.tick(analysis.work())?;
            let Some(learned) = learned else {
                self.trail.return_to(self.trail.level() - 1);
                continue;
            };
            self.branching.fade();
            self.conflicts += 1;
            self.trail.return_to(learned.level.max(self.floor));
            self.clauses.make_room(&mut self.trail);
            let id = self.clauses.add(&learned.literals, learned.glue);
            self.trail.narrow(learned.literals[0], Antecedent::Clause(id));
            return Ok(true);
        }
        Ok(false)
    }

    /// Takes back the guesses above the floor, and runs the checks that are too slow for every guess.
    fn restart(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.trail.return_to(self.floor);
        let (network, candidates) = (&self.network, self.trail.candidates());
        if self.restarts.is_first() {
            meter.tick(network.size.pow(3) * 6)?;
            self.branching.set_odds(belief_propagation::estimate(network, candidates));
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
        self.trail.narrow(untried, Antecedent::Assumed);
        true
    }
}
