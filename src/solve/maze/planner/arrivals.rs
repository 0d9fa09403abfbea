//! Reachability in the delete relaxation of a maze, which gives the admissible heuristic h-max.

use super::paged::PagedArray;
use super::position::{NEVER, Seats};
use super::problem::PlanningProblem;
use super::slide_table::CellIndex;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// A lower bound on the moves that pass before each player can be on each cell.
///
/// The bounds are found one move at a time in a relaxed game. There a player stays on every cell
/// that it has reached, and may either stop against another player or slide through it.
pub(crate) struct Arrivals<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    earliest: PagedArray<[u32; N]>,
    traffic: PagedArray<Traffic>,
    /// For each seat, the cells that its next move can reach.
    due: [Vec<CellIndex>; N],
    /// Scratch space, kept for its capacity.
    arriving: [Vec<CellIndex>; N],
    played: u32,
}

/// Who could stop against whom at one cell.
#[derive(Clone, Copy, Default)]
struct Traffic {
    standing: Seats,
    /// The seats that can slide onto it in each direction, from two or more cells away.
    passing: [Seats; 4],
}

impl<'a, const N: usize> Arrivals<'a, N> {
    pub(crate) fn new(problem: &'a PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut arrivals = Self {
            problem,
            earliest: PagedArray::new(&problem.table, [NEVER; N], meter)?,
            traffic: PagedArray::new(&problem.table, Traffic::default(), meter)?,
            due: [const { Vec::new() }; N],
            arriving: [const { Vec::new() }; N],
            played: 0,
        };
        for (seat, cell) in problem.start.cells.into_iter().enumerate().take(problem.seats) {
            arrivals.arrive(seat, cell, meter)?;
        }
        Ok(arrivals)
    }

    /// The bound for each seat, or [`NEVER`] if it is more than the moves played so far.
    #[inline]
    pub(crate) fn at(&self, cell: CellIndex) -> &[u32; N] {
        self.earliest.get(cell)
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
            while let Some(cell) = self.arriving[seat].pop() {
                self.arrive(seat, cell, meter)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn arrive(&mut self, seat: usize, cell: CellIndex, meter: &mut Meter) -> Result<(), Stopped> {
        let table = self.problem.table_of(seat);
        let earliest = &mut self.earliest.get_mut(cell, meter)?[seat];
        if *earliest != NEVER {
            return Ok(());
        }
        *earliest = self.played;
        if cell == table.goal {
            return Ok(());
        }
        meter.positions += 1;
        meter.tick(4)?;
        for direction in Direction::ALL {
            let run = table.run(cell, direction, &[]);
            self.offer(seat, table.ahead(cell, direction, run), meter)?;
            if N > 1 {
                self.pass(seat, cell, direction, run, meter)?;
            }
        }
        if N > 1 { self.stand(seat, cell, meter) } else { Ok(()) }
    }

    /// Lets `seat` stop short of anyone who can stand along its run.
    #[inline]
    fn pass(
        &mut self,
        seat: usize,
        from: CellIndex,
        direction: Direction,
        run: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let table = self.problem.table_of(seat);
        for distance in 1..run {
            meter.tick(1)?;
            let traffic =
                self.traffic.get_mut(table.ahead(from, direction, distance + 1), meter)?;
            if traffic.passing[direction as usize] & 1 << seat != 0 {
                break;
            }
            traffic.passing[direction as usize] |= 1 << seat;
            if traffic.standing & !(1 << seat) != 0 {
                self.offer(seat, table.ahead(from, direction, distance), meter)?;
            }
        }
        Ok(())
    }

    /// Lets anyone else who can slide onto `cell` stop short of it.
    #[inline]
    fn stand(&mut self, seat: usize, cell: CellIndex, meter: &mut Meter) -> Result<(), Stopped> {
        let traffic = self.traffic.get_mut(cell, meter)?;
        traffic.standing |= 1 << seat;
        for (direction, passing) in Direction::ALL.into_iter().zip(traffic.passing) {
            let mut others = passing & !(1 << seat);
            while others != 0 {
                let short = self.problem.table.ahead(cell, direction.opposite(), 1);
                self.offer(others.trailing_zeros() as usize, short, meter)?;
                others &= others - 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, seat: usize, cell: CellIndex, meter: &mut Meter) -> Result<(), Stopped> {
        if self.at(cell)[seat] == NEVER { meter.push(&mut self.due[seat], cell) } else { Ok(()) }
    }
}
