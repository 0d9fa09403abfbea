use super::rink::Spot;
use crate::solve::maze::index::mix;

/// In place of a spot, for a player who might be anywhere. It sorts last and is in nobody's way.
pub(crate) const ANYWHERE: Spot = 1 << 30;

/// A number of moves that no play reaches.
pub(crate) const NEVER: u32 = u32::MAX;

/// A set of seats, one bit each.
pub(crate) type Seats = u16;

/// Where `N` players stand, seat by seat, and whose turn it is.
///
/// With some players [`ANYWHERE`] it is a *pattern*, which stands for every position that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position<const N: usize> {
    pub spots: [Spot; N],
    /// Always 0 when anyone may move.
    pub turn: u32,
}

impl<const N: usize> Position<N> {
    #[inline]
    pub(crate) fn with(self, seat: usize, spot: Spot) -> Self {
        let spots = std::array::from_fn(|s| if s == seat { spot } else { self.spots[s] });
        Self { spots, ..self }
    }

    /// The pattern that places only these seats.
    #[inline]
    pub(crate) fn keeping(self, seats: Seats) -> Self {
        let kept = |seat| if seats >> seat & 1 == 1 { self.spots[seat] } else { ANYWHERE };
        Self { spots: std::array::from_fn(kept), ..self }
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.spots.chunks(2).fold(self.turn.into(), |hash: u64, pair| {
            let word = pair.iter().fold(0, |word, &spot| word << 32 | u64::from(spot));
            mix(hash.rotate_left(26) ^ word)
        })
    }
}
