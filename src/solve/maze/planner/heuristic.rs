//! The admissible heuristic of the backward search: the greater of h-max (`arrivals`) and, in a
//! team, the sum of the players' rook distances (`rook`).

use super::arrivals::Arrivals;
use super::position::{ANYWHERE, NEVER, Position, Seats};
use super::problem::PlanningProblem;
use super::rook::RookDistances;
use super::slide_table::CellIndex;
use crate::meter::{Meter, Stopped};

/// Assigning more helpers than this would mean trying too many of their orders.
const MOST_ASSIGNED: usize = 4;

/// A lower bound on the moves from the start to any position that matches a pattern.
pub(crate) struct Heuristic<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    arrivals: Arrivals<'a, N>,
    /// The least that an arrival not yet found can be.
    unknown: u32,
    /// For a team only.
    rook: Option<RookDistances<N>>,
}

/// A lower bound on the moves that bring some players to their cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveBound {
    /// The sum of their slides. It counts only in a team, where one player moves at a time.
    slides: u32,
    last_arrival: u32,
}

impl MoveBound {
    #[inline]
    pub(crate) fn moves(self) -> u32 {
        self.slides.max(self.last_arrival)
    }

    #[inline]
    fn and(self, slides: u8, arrival: u32) -> Self {
        Self {
            slides: self.slides + u32::from(slides),
            last_arrival: self.last_arrival.max(arrival),
        }
    }
}

impl<'a, const N: usize> Heuristic<'a, N> {
    pub(crate) fn new(problem: &'a PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let arrivals = Arrivals::new(problem, meter)?;
        let rook = problem.is_team.then(|| RookDistances::new(problem, meter)).transpose()?;
        Ok(Self { problem, unknown: arrivals.unknown(), arrivals, rook })
    }

    /// Makes every estimate of up to `moves` final. Higher ones may still rise.
    pub(crate) fn refine(&mut self, moves: u32, meter: &mut Meter) -> Result<(), Stopped> {
        while self.unknown <= moves {
            self.arrivals.play_one_move(meter)?;
            self.unknown = self.arrivals.unknown();
        }
        Ok(())
    }

    /// The fewest moves to any win, or `None` if even the relaxed game has none.
    pub(crate) fn win(&mut self, meter: &mut Meter) -> Result<Option<u32>, Stopped> {
        loop {
            let arrivals = self.arrivals.at(self.problem.table.goal);
            let winners = (0..N).filter(|&seat| self.problem.may_win(seat));
            match winners.map(|seat| arrivals[seat]).find(|&moves| moves != NEVER) {
                None if self.unknown != NEVER => {
                    meter.depth = self.unknown as usize;
                    self.refine(self.unknown, meter)?;
                }
                moves => return Ok(moves),
            }
        }
    }

    /// A quick bound for the players that a pattern places, leaving out one seat.
    #[inline]
    pub(crate) fn without(&self, pattern: &Position<N>, absent: usize) -> MoveBound {
        let mut bound = MoveBound::default();
        for (seat, cell) in pattern.with(absent, ANYWHERE).cells.into_iter().enumerate() {
            bound = self.with(bound, seat, cell);
        }
        bound
    }

    /// Adds one seat to a quick bound.
    #[inline(always)]
    pub(crate) fn with(&self, others: MoveBound, seat: usize, cell: CellIndex) -> MoveBound {
        match &self.rook {
            _ if cell == ANYWHERE => others,
            None => others.and(0, self.arrival(seat, cell)),
            Some(rook) if seat < self.problem.first_helper() => {
                others.and(rook.to(cell).by_seat[0], self.arrival(0, cell))
            }
            Some(rook) => others.and(rook.to(cell).by_nearest_helper, 0),
        }
    }

    /// A tighter and slower bound, which knows whose turn it is, and that one helper can't be on two
    /// cells. It stops early, with an inexact result, once the bound is known to be at most `enough`.
    pub(crate) fn tight_bound(&self, pattern: &Position<N>, enough: u32) -> u32 {
        let Some(rook) = &self.rook else {
            let moves = self.with(self.without(pattern, 0), 0, pattern.cells[0]).moves();
            let (seats, first) = (self.problem.seats as u32, self.problem.start.turn);
            return moves
                .saturating_add((pattern.turn + 2 * seats - first - moves % seats) % seats);
        };
        let helpers = self.problem.first_helper();
        let hero = self.with(MoveBound::default(), 0, pattern.keeping(helpers as Seats).cells[0]);
        let mut matching = HelperMatching { heuristic: self, rook, enough, best: NEVER };
        matching.improve(&pattern.cells[helpers..N.min(helpers + MOST_ASSIGNED)], 0, hero);
        matching.best
    }

    #[inline]
    fn arrival(&self, seat: usize, cell: CellIndex) -> u32 {
        self.arrivals.at(cell)[seat].min(self.unknown)
    }
}

/// The assignment problem of sending a different helper to each cell, solved by branch and bound.
struct HelperMatching<'a, const N: usize> {
    heuristic: &'a Heuristic<'a, N>,
    rook: &'a RookDistances<N>,
    enough: u32,
    best: u32,
}

impl<const N: usize> HelperMatching<'_, N> {
    /// Tries the helpers that are not `busy` on the remaining cells, which are sorted.
    fn improve(&mut self, cells: &[CellIndex], busy: Seats, so_far: MoveBound) {
        let Some((&cell, rest)) = cells.split_first().filter(|&(&cell, _)| cell != ANYWHERE) else {
            self.best = so_far.moves();
            return;
        };
        let slides = self.rook.to(cell).by_seat;
        let problem = self.heuristic.problem;
        for seat in (problem.first_helper()..problem.seats).filter(|seat| busy & 1 << seat == 0) {
            let bound = so_far.and(slides[seat], self.heuristic.arrival(seat, cell));
            if bound.moves() < self.best && self.best > self.enough {
                self.improve(rest, busy | 1 << seat, bound);
            }
        }
    }
}
