use super::arrivals::Arrivals;
use super::rook::RookMoves;
use crate::solve::Stopped;
use crate::solve::maze::game::Game;
use crate::solve::maze::meter::Meter;
use crate::solve::maze::position::{ANYWHERE, NEVER, Position, Seats};
use crate::solve::maze::rink::Spot;

/// A lower bound on the moves from the start to any position that matches a pattern.
pub struct Estimate<'a, const N: usize> {
    game: &'a Game<N>,
    arrivals: Arrivals<'a, N>,
    /// The least that an arrival not yet found can be.
    unknown: u32,
    /// For a team only.
    rook: Option<RookMoves<N>>,
}

/// What it takes to bring some of a team to their spots.
#[derive(Clone, Copy)]
struct Effort {
    seats: Seats,
    slides: u32,
    last_arrival: u32,
}

impl Effort {
    fn moves(self) -> u32 {
        self.slides.max(self.last_arrival)
    }
}

impl<'a, const N: usize> Estimate<'a, N> {
    pub fn new(game: &'a Game<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let arrivals = Arrivals::new(game, meter)?;
        let rook = game.is_team.then(|| RookMoves::new(game, meter)).transpose()?;
        Ok(Self { game, unknown: arrivals.unknown(), arrivals, rook })
    }

    /// Makes every estimate of up to `moves` final. Higher ones may still rise.
    pub fn refine(&mut self, moves: u32, meter: &mut Meter) -> Result<(), Stopped> {
        while self.unknown <= moves {
            self.arrivals.play_one_move(meter)?;
            self.unknown = self.arrivals.unknown();
        }
        Ok(())
    }

    /// The fewest moves to any win, or `None` if even the easier game has none.
    pub fn win(&mut self, meter: &mut Meter) -> Result<Option<u32>, Stopped> {
        loop {
            let arrivals = self.arrivals.at(self.game.rink.goal);
            let winners = (0..N).filter(|&seat| self.game.may_win(seat));
            match winners.map(|seat| arrivals[seat]).find(|&moves| moves != NEVER) {
                None if self.unknown != NEVER => {
                    meter.depth = self.unknown as usize;
                    self.refine(self.unknown, meter)?;
                }
                moves => return Ok(moves),
            }
        }
    }

    /// The estimate for a pattern. Once it is known to be above `enough`, it may be a weaker one.
    #[inline]
    pub fn of(&self, pattern: &Position<N>, enough: u32) -> u32 {
        match &self.rook {
            Some(rook) => self.of_team(rook, pattern, enough),
            None => self.of_turns(pattern),
        }
    }

    /// Players in turn travel side by side, so the slowest sets the pace.
    #[inline]
    fn of_turns(&self, pattern: &Position<N>) -> u32 {
        let placed = (0..N).filter(|&seat| pattern.spots[seat] != ANYWHERE);
        let last = placed.map(|seat| self.arrival(seat, pattern.spots[seat])).fold(0, u32::max);
        let (seats, first) = (N as u32, self.game.start.turn);
        last.saturating_add((pattern.turn + 2 * seats - first - last % seats) % seats)
    }

    /// A team travels one at a time, and any helper will do for any spot.
    #[inline]
    fn of_team(&self, rook: &RookMoves<N>, pattern: &Position<N>, enough: u32) -> u32 {
        let hero = pattern.spots[0];
        let hero = Effort {
            seats: 1,
            slides: rook.to(hero)[0].into(),
            last_arrival: self.arrival(0, hero),
        };
        let helpers = pattern.spots[1..].iter().filter(|&&spot| spot != ANYWHERE);
        let nearest = |&spot| rook.to(spot)[1..].iter().copied().min().map_or(0, u32::from);
        let rough = Effort { slides: hero.slides + helpers.map(nearest).sum::<u32>(), ..hero };
        if rough.moves() > enough {
            return rough.moves();
        }
        self.assign(rook, &pattern.spots[1..], hero, NEVER)
    }

    /// The least effort that sends a different helper to each of `spots`, if it beats `best`.
    fn assign(&self, rook: &RookMoves<N>, spots: &[Spot], so_far: Effort, mut best: u32) -> u32 {
        let Some((&spot, rest)) = spots.split_first() else { return so_far.moves() };
        if spot == ANYWHERE {
            return self.assign(rook, rest, so_far, best);
        }
        let slides = rook.to(spot);
        for seat in (1..N).filter(|seat| so_far.seats & 1 << seat == 0) {
            let effort = Effort {
                seats: so_far.seats | 1 << seat,
                slides: so_far.slides + u32::from(slides[seat]),
                last_arrival: so_far.last_arrival.max(self.arrival(seat, spot)),
            };
            if effort.moves() < best {
                best = self.assign(rook, rest, effort, best);
            }
        }
        best
    }

    #[inline]
    fn arrival(&self, seat: usize, spot: Spot) -> u32 {
        self.arrivals.at(spot)[seat].min(self.unknown)
    }
}
