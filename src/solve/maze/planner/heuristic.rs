use super::arrivals::Arrivals;
use super::position::{ANYWHERE, NEVER, Position, Seats};
use super::problem::Problem;
use super::rink::Spot;
use super::rook::RookMoves;
use crate::meter::{Meter, Stopped};

/// Assigning more helpers than this would mean trying too many of their orders.
const MOST_ASSIGNED: usize = 4;

/// A lower bound on the moves from the start to any position that matches a pattern.
pub(crate) struct Estimate<'a, const N: usize> {
    problem: &'a Problem<N>,
    arrivals: Arrivals<'a, N>,
    /// The least that an arrival not yet found can be.
    unknown: u32,
    /// For a team only.
    rook: Option<RookMoves<N>>,
}

/// What it takes to bring some players to their spots.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    /// Counted only in a team, where each slide delays all the others.
    slides: u32,
    last_arrival: u32,
}

impl Effort {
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

impl<'a, const N: usize> Estimate<'a, N> {
    pub(crate) fn new(problem: &'a Problem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let arrivals = Arrivals::new(problem, meter)?;
        let rook = problem.is_team.then(|| RookMoves::new(problem, meter)).transpose()?;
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

    /// The fewest moves to any win, or `None` if even the easier game has none.
    pub(crate) fn win(&mut self, meter: &mut Meter) -> Result<Option<u32>, Stopped> {
        loop {
            let arrivals = self.arrivals.at(self.problem.rink.goal);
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
    pub(crate) fn without(&self, pattern: &Position<N>, absent: usize) -> Effort {
        let mut effort = Effort::default();
        for (seat, spot) in pattern.with(absent, ANYWHERE).spots.into_iter().enumerate() {
            effort = self.with(effort, seat, spot);
        }
        effort
    }

    /// Adds one seat to a quick bound.
    #[inline(always)]
    pub(crate) fn with(&self, others: Effort, seat: usize, spot: Spot) -> Effort {
        match &self.rook {
            _ if spot == ANYWHERE => others,
            None => others.and(0, self.arrival(seat, spot)),
            Some(rook) if seat < self.problem.first_helper() => {
                others.and(rook.to(spot).by_seat[0], self.arrival(0, spot))
            }
            Some(rook) => others.and(rook.to(spot).by_nearest_helper, 0),
        }
    }

    /// A slower bound, which knows whose turn it is, and that a helper cannot be on two spots. Once
    /// it is plain that it is at most `enough`, it may be any such number.
    pub(crate) fn careful(&self, pattern: &Position<N>, enough: u32) -> u32 {
        let Some(rook) = &self.rook else {
            let moves = self.with(self.without(pattern, 0), 0, pattern.spots[0]).moves();
            let (seats, first) = (self.problem.seats as u32, self.problem.start.turn);
            return moves
                .saturating_add((pattern.turn + 2 * seats - first - moves % seats) % seats);
        };
        let helpers = self.problem.first_helper();
        let hero = self.with(Effort::default(), 0, pattern.keeping(helpers as Seats).spots[0]);
        let mut assignment = Assignment { estimate: self, rook, enough, best: NEVER };
        assignment.improve(&pattern.spots[helpers..N.min(helpers + MOST_ASSIGNED)], 0, hero);
        assignment.best
    }

    #[inline]
    fn arrival(&self, seat: usize, spot: Spot) -> u32 {
        self.arrivals.at(spot)[seat].min(self.unknown)
    }
}

/// The search for the cheapest way to send a different helper to each spot.
struct Assignment<'a, const N: usize> {
    estimate: &'a Estimate<'a, N>,
    rook: &'a RookMoves<N>,
    enough: u32,
    best: u32,
}

impl<const N: usize> Assignment<'_, N> {
    /// Tries the helpers that are not `busy` on the remaining spots, which are sorted.
    fn improve(&mut self, spots: &[Spot], busy: Seats, so_far: Effort) {
        let Some((&spot, rest)) = spots.split_first().filter(|&(&spot, _)| spot != ANYWHERE) else {
            self.best = so_far.moves();
            return;
        };
        let slides = self.rook.to(spot).by_seat;
        let problem = self.estimate.problem;
        for seat in (problem.first_helper()..problem.seats).filter(|seat| busy & 1 << seat == 0) {
            let effort = so_far.and(slides[seat], self.estimate.arrival(seat, spot));
            if effort.moves() < self.best && self.best > self.enough {
                self.improve(rest, busy | 1 << seat, effort);
            }
        }
    }
}
