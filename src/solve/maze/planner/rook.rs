//! Rook distances, an admissible and additive heuristic, found breadth first.

use super::paged::PagedArray;
use super::problem::PlanningProblem;
use super::slide_table::CellIndex;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// How many slides of its own each player needs to each cell, if it could stop anywhere as a rook
/// does. Unlike arrivals, these can be added up over a team.
pub(crate) struct RookDistances<const N: usize> {
    moves: PagedArray<CellDistances<N>>,
}

#[derive(Clone, Copy)]
pub(crate) struct CellDistances<const N: usize> {
    pub by_seat: [u8; N],
    pub by_nearest_helper: u8,
}

impl<const N: usize> RookDistances<N> {
    /// In a huge maze, measuring every cell would cost more than it could save.
    const MOST_MEASURED: usize = 1 << 18;

    pub(crate) fn new(problem: &PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut moves = PagedArray::new(
            &problem.table,
            CellDistances { by_seat: [u8::MAX; N], by_nearest_helper: 0 },
            meter,
        )?;
        let mut queue = Vec::new();
        for (seat, cell) in problem.start.cells.into_iter().enumerate().take(problem.seats) {
            moves.get_mut(cell, meter)?.by_seat[seat] = 0;
            meter.push(&mut queue, (seat, cell))?;
        }
        let (mut done, mut unmeasured) = (0, u8::MAX);
        while let Some(&(seat, from)) = queue.get(done) {
            done += 1;
            let table = problem.table_of(seat);
            let next = moves.get(from).by_seat[seat] + 1;
            if next == u8::MAX || queue.len() > Self::MOST_MEASURED {
                unmeasured = next;
                break;
            }
            for direction in Direction::ALL {
                for to in table.path(from, direction) {
                    meter.tick(1)?;
                    let known = &mut moves.get_mut(to, meter)?.by_seat[seat];
                    if *known < next {
                        break;
                    }
                    if std::mem::replace(known, next) > next && to != table.goal {
                        meter.push(&mut queue, (seat, to))?;
                    }
                }
            }
        }
        moves.update(|moves| {
            moves.by_seat = moves.by_seat.map(|count| count.min(unmeasured));
            moves.by_nearest_helper =
                moves.by_seat[problem.first_helper()..].iter().copied().fold(unmeasured, u8::min);
        });
        Ok(Self { moves })
    }

    #[inline]
    pub(crate) fn to(&self, cell: CellIndex) -> &CellDistances<N> {
        self.moves.get(cell)
    }
}
