use super::paged::Paged;
use super::position::{NEVER, Seats};
use super::problem::Problem;
use super::rink::Spot;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// How many moves of the game must pass before each player can be on each spot.
///
/// They are found a move at a time in an easier game, where a player is on all the spots it has
/// reached at once, and may either stop against another or slide through.
pub(crate) struct Arrivals<'a, const N: usize> {
    problem: &'a Problem<N>,
    earliest: Paged<[u32; N]>,
    traffic: Paged<Traffic>,
    /// For each seat, the spots that its next move can reach.
    due: [Vec<Spot>; N],
    /// Scratch space, kept for its capacity.
    arriving: [Vec<Spot>; N],
    played: u32,
}

/// Who could stop against whom at one spot.
#[derive(Clone, Copy, Default)]
struct Traffic {
    standing: Seats,
    /// The seats that can slide onto it in each direction, from two or more spots away.
    passing: [Seats; 4],
}

impl<'a, const N: usize> Arrivals<'a, N> {
    pub(crate) fn new(problem: &'a Problem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut arrivals = Self {
            problem,
            earliest: Paged::new(&problem.rink, [NEVER; N], meter)?,
            traffic: Paged::new(&problem.rink, Traffic::default(), meter)?,
            due: [const { Vec::new() }; N],
            arriving: [const { Vec::new() }; N],
            played: 0,
        };
        for (seat, spot) in problem.start.spots.into_iter().enumerate().take(problem.seats) {
            arrivals.arrive(seat, spot, meter)?;
        }
        Ok(arrivals)
    }

    /// Seat by seat; [`NEVER`] for those that take more than the moves played so far.
    #[inline]
    pub(crate) fn at(&self, spot: Spot) -> &[u32; N] {
        self.earliest.get(spot)
    }

    /// A lower bound on the arrivals still to be found.
    #[inline]
    pub(crate) fn unknown(&self) -> u32 {
        if self.due.iter().all(Vec::is_empty) { NEVER } else { self.played + 1 }
    }

    pub(crate) fn play_one_move(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let movers = self.problem.movers_after(self.played);
        self.played += 1;
        self.due[movers.clone()].swap_with_slice(&mut self.arriving[movers.clone()]);
        for seat in movers {
            while let Some(spot) = self.arriving[seat].pop() {
                self.arrive(seat, spot, meter)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn arrive(&mut self, seat: usize, spot: Spot, meter: &mut Meter) -> Result<(), Stopped> {
        let rink = self.problem.rink_of(seat);
        let earliest = &mut self.earliest.get_mut(spot, meter)?[seat];
        if *earliest != NEVER {
            return Ok(());
        }
        *earliest = self.played;
        if spot == rink.goal {
            return Ok(());
        }
        meter.positions += 1;
        meter.tick(4)?;
        for direction in Direction::ALL {
            let run = rink.run(spot, direction, &[]);
            self.offer(seat, rink.ahead(spot, direction, run), meter)?;
            if N > 1 {
                self.pass(seat, spot, direction, run, meter)?;
            }
        }
        if N > 1 { self.stand(seat, spot, meter) } else { Ok(()) }
    }

    /// Lets `seat` stop short of anyone who can stand along its run.
    #[inline]
    fn pass(
        &mut self,
        seat: usize,
        from: Spot,
        direction: Direction,
        run: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let rink = self.problem.rink_of(seat);
        for cells in 1..run {
            meter.tick(1)?;
            let traffic = self.traffic.get_mut(rink.ahead(from, direction, cells + 1), meter)?;
            if traffic.passing[direction as usize] & 1 << seat != 0 {
                break;
            }
            traffic.passing[direction as usize] |= 1 << seat;
            if traffic.standing & !(1 << seat) != 0 {
                self.offer(seat, rink.ahead(from, direction, cells), meter)?;
            }
        }
        Ok(())
    }

    /// Lets anyone else who can slide onto `spot` stop short of it.
    #[inline]
    fn stand(&mut self, seat: usize, spot: Spot, meter: &mut Meter) -> Result<(), Stopped> {
        let traffic = self.traffic.get_mut(spot, meter)?;
        traffic.standing |= 1 << seat;
        for (direction, passing) in Direction::ALL.into_iter().zip(traffic.passing) {
            let mut others = passing & !(1 << seat);
            while others != 0 {
                let short = self.problem.rink.ahead(spot, direction.opposite(), 1);
                self.offer(others.trailing_zeros() as usize, short, meter)?;
                others &= others - 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, seat: usize, spot: Spot, meter: &mut Meter) -> Result<(), Stopped> {
        if self.at(spot)[seat] == NEVER { meter.push(&mut self.due[seat], spot) } else { Ok(()) }
    }
}
