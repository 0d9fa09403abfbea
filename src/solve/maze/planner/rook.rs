use super::paged::Paged;
use super::problem::Problem;
use super::rink::Spot;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// How many slides of its own each player needs to each spot, if it could stop anywhere as a rook
/// does. Unlike arrivals, these can be added up over a team.
pub(crate) struct RookMoves<const N: usize> {
    moves: Paged<Moves<N>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Moves<const N: usize> {
    pub by_seat: [u8; N],
    pub by_nearest_helper: u8,
}

impl<const N: usize> RookMoves<N> {
    /// On a huge rink, measuring every spot would cost more than it could save.
    const MOST_MEASURED: usize = 1 << 18;

    pub(crate) fn new(problem: &Problem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut moves = Paged::new(
            &problem.rink,
            Moves { by_seat: [u8::MAX; N], by_nearest_helper: 0 },
            meter,
        )?;
        let mut queue = Vec::new();
        for (seat, spot) in problem.start.spots.into_iter().enumerate().take(problem.seats) {
            moves.get_mut(spot, meter)?.by_seat[seat] = 0;
            meter.push(&mut queue, (seat, spot))?;
        }
        let (mut done, mut unmeasured) = (0, u8::MAX);
        while let Some(&(seat, from)) = queue.get(done) {
            done += 1;
            let rink = problem.rink_of(seat);
            let next = moves.get(from).by_seat[seat] + 1;
            if next == u8::MAX || queue.len() > Self::MOST_MEASURED {
                unmeasured = next;
                break;
            }
            for direction in Direction::ALL {
                for to in rink.path(from, direction) {
                    meter.tick(1)?;
                    let known = &mut moves.get_mut(to, meter)?.by_seat[seat];
                    if *known < next {
                        break;
                    }
                    if std::mem::replace(known, next) > next && to != rink.goal {
                        meter.push(&mut queue, (seat, to))?;
                    }
                }
            }
        }
        meter.release(queue);
        moves.update(|moves| {
            moves.by_seat = moves.by_seat.map(|count| count.min(unmeasured));
            moves.by_nearest_helper =
                moves.by_seat[problem.first_helper()..].iter().copied().fold(unmeasured, u8::min);
        });
        Ok(Self { moves })
    }

    #[inline]
    pub(crate) fn to(&self, spot: Spot) -> &Moves<N> {
        self.moves.get(spot)
    }
}
