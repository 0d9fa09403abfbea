use super::rink::Spot;

/// Where `N` players stand, seat by seat, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize> {
    pub spots: [Spot; N],
    /// Always 0 when anyone may move.
    pub turn: u32,
}

impl<const N: usize> Position<N> {
    /// A hash whose top bits are the best mixed.
    #[inline]
    pub fn hash(&self) -> u32 {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, &spot| (hash.rotate_left(26) ^ u64::from(spot)).wrapping_mul(SPREAD);
        (self.spots.iter().fold(u64::from(self.turn), mix) >> 32) as u32
    }
}
