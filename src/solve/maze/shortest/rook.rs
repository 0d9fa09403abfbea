use super::paged::Paged;
use crate::rules::Direction;
use crate::solve::Stopped;
use crate::solve::maze::game::Game;
use crate::solve::maze::meter::Meter;
use crate::solve::maze::rink::Spot;

/// How many slides of its own each player needs to each spot, if it could stop anywhere as a rook
/// does. Unlike arrivals, these can be added up over a team.
pub struct RookMoves<const N: usize> {
    moves: Paged<[u8; N]>,
    /// The spots that were not measured take at least this many.
    ceiling: u8,
}

impl<const N: usize> RookMoves<N> {
    /// On a huge rink, measuring every spot would cost more than it could save.
    const MOST_MEASURED: usize = 1 << 18;

    pub fn new(game: &Game<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let rink = &game.rink;
        let mut moves = Paged::new(rink, [u8::MAX; N], meter)?;
        let mut queue = Vec::new();
        for (seat, spot) in game.start.spots.into_iter().enumerate() {
            moves.get_mut(spot, meter)?[seat] = 0;
            meter.push(&mut queue, (seat, spot))?;
        }
        let (mut done, mut ceiling) = (0, u8::MAX);
        while let Some(&(seat, from)) = queue.get(done) {
            done += 1;
            let next = moves.get(from)[seat] + 1;
            if next == u8::MAX || queue.len() > Self::MOST_MEASURED {
                ceiling = next;
                break;
            }
            for direction in Direction::ALL {
                for to in rink.path(from, direction, &[rink.goal]) {
                    meter.tick(1)?;
                    let known = &mut moves.get_mut(to, meter)?[seat];
                    if *known < next {
                        break;
                    }
                    if std::mem::replace(known, next) > next {
                        meter.push(&mut queue, (seat, to))?;
                    }
                }
            }
        }
        meter.release(queue);
        Ok(Self { moves, ceiling })
    }

    /// Seat by seat.
    #[inline]
    pub fn to(&self, spot: Spot) -> [u8; N] {
        self.moves.get(spot).map(|moves| moves.min(self.ceiling))
    }
}
