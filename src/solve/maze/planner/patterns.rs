//! The closed list of the backward search, with subsumption tests sped up by a Bloom filter.

use super::map::PositionMap;
use super::position::{ANYWHERE, Position, Seats};
use super::problem::PlanningProblem;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::index::{Id, mix};

/// Canonical patterns, each with the moves left from it to a win.
pub(crate) struct PatternSet<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    left: PositionMap<N, u32>,
    /// A Bloom filter of the patterns and of their single pieces. A pattern's fingerprint is the sum
    /// of its pieces', so all the patterns that match a position are tested in a few instructions.
    filter: Vec<u64>,
}

impl<'a, const N: usize> PatternSet<'a, N> {
    const PATTERNS_PER_WORD: usize = 4;

    pub(crate) fn new(problem: &'a PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        Ok(Self { problem, left: PositionMap::new(), filter: meter.filled(64, 0)? })
    }

    pub(crate) fn get(&self, id: Id) -> Position<N> {
        self.left.position(id)
    }

    /// Adds a pattern or lowers the moves left from it. `None` if that changes nothing.
    #[inline]
    pub(crate) fn improve(
        &mut self,
        pattern: Position<N>,
        left: u32,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Stopped> {
        let id = self.left.find_or_add(pattern, u32::MAX, meter)?;
        if self.left[id] <= left {
            return Ok(None);
        }
        self.left[id] = left;
        self.remember(id);
        if self.left.len() as usize > Self::PATTERNS_PER_WORD * self.filter.len() {
            self.grow_filter(meter)?;
        }
        Ok(Some(id))
    }

    /// Whether a pattern with at most `left` moves matches a canonical position.
    #[inline]
    pub(crate) fn cover(&self, position: &Position<N>, left: u32) -> bool {
        self.any_matching(position, |id| self.left[id] <= left)
    }

    /// Whether a pattern is subsumed: one that places only some of its players is as near to a win.
    pub(crate) fn is_subsumed(&self, id: Id) -> bool {
        self.any_matching(&self.get(id), |other| other != id && self.left[other] <= self.left[id])
    }

    #[inline]
    fn any_matching(&self, position: &Position<N>, accepts: impl Fn(Id) -> bool) -> bool {
        let pieces = self.fingerprints(position);
        let sum = |seats: Seats| {
            let kept = (0..N).map(|seat| if seats >> seat & 1 == 1 { pieces[seat] } else { 0 });
            kept.fold(0, u64::wrapping_add)
        };
        // With so few subsets, trying them all beats branching, since the loads overlap.
        let is_small_team = N == 4 && self.problem.is_team && self.problem.has_hero;
        let recalls_with_hero = |any, helpers: Seats| any | self.recalls(sum(helpers << 1 | 1));
        if is_small_team && !(0..8).fold(false, recalls_with_hero) {
            return false;
        }
        let is_used =
            |seat: usize| position.cells[seat] != ANYWHERE && self.recalls(single(pieces[seat]));
        let used: Seats = (0..N).map(|seat| Seats::from(is_used(seat)) << seat).sum();
        let hero = Seats::from(self.problem.has_hero);
        let is_match = |seats: Seats| {
            let pattern = || self.problem.canonical(position.keeping(seats));
            self.recalls(sum(seats)) && self.left.find(&pattern()).is_some_and(&accepts)
        };
        used & hero == hero && subsets(used & !hero).any(|others| is_match(others | hero))
    }

    /// A fingerprint for each player. The helpers of a team are interchangeable.
    #[inline]
    fn fingerprints(&self, position: &Position<N>) -> [u64; N] {
        let last_role = if self.problem.is_team { self.problem.first_helper() } else { N };
        let mut pieces = [0; N];
        for (seat, &cell) in position.cells.iter().enumerate() {
            let role = seat.min(last_role) as u64;
            let piece = u64::from(cell) << 16 | u64::from(position.turn) << 8 | (role + 1);
            // Mixed only once, fingerprints would add up much as their cells do.
            pieces[seat] = if cell == ANYWHERE { 0 } else { mix(mix(piece)) };
        }
        pieces
    }

    #[inline]
    fn remember(&mut self, id: Id) {
        let pieces = self.fingerprints(&self.get(id));
        let whole = pieces.into_iter().fold(0, u64::wrapping_add);
        for fingerprint in pieces.into_iter().map(single).chain([whole]) {
            let (word, bits) = self.bits_of(fingerprint);
            self.filter[word] |= bits;
        }
    }

    #[inline]
    fn recalls(&self, fingerprint: u64) -> bool {
        let (word, bits) = self.bits_of(fingerprint);
        self.filter[word] & bits == bits
    }

    #[inline]
    fn bits_of(&self, fingerprint: u64) -> (usize, u64) {
        let word = (fingerprint >> 32) as usize & (self.filter.len() - 1);
        (word, 1 << (fingerprint >> 26 & 63) | 1 << (fingerprint >> 20 & 63))
    }

    #[cold]
    fn grow_filter(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.filter = meter.filled(4 * self.filter.len(), 0)?;
        (0..self.left.len()).try_for_each(|id| {
            self.remember(id);
            meter.tick(1)
        })
    }
}

/// A fingerprint for "some pattern has this piece", unlike that of the pattern with only this piece.
#[inline]
fn single(piece: u64) -> u64 {
    piece.rotate_left(7)
}

#[inline]
fn subsets(seats: Seats) -> impl Iterator<Item = Seats> {
    std::iter::successors(Some(seats), move |subset| Some(subset.checked_sub(1)? & seats))
}
