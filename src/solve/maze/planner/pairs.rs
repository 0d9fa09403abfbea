use super::opening::Opening;
use super::position::{ANYWHERE, Position};
use super::problem::Problem;
use super::rink::Spot;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// On a larger rink, the table would be too large to pay.
const MOST_SPOTS: usize = 1 << 12;
const MOST_PLACES: usize = 2048;
/// After so many moves beyond the opening, nearly every pair is possible.
const MOVES_AHEAD: u32 = 5;

/// How many moves must pass before two players of a team can be on two spots at once.
///
/// The opening tells this exactly, as far as it goes. Beyond it the pairs are played on by
/// themselves, where players may stand together if each two of them may (h², to planners). Few pairs
/// come about early, so this rules out most of the patterns that place three or four.
pub(crate) struct Pairs<'a, const N: usize> {
    problem: &'a Problem<N>,
    /// The hero's place on each spot; the next place is a helper's there. [`ANYWHERE`], and all spots
    /// that nobody can slide from, have place 0, which pairs with any other as early as that comes.
    places: Vec<u16>,
    /// The spot of each two places.
    spots: Vec<Spot>,
    /// By one place and then another. A place paired with itself stands for one player.
    earliest: Vec<u8>,
    /// A row of bits for each place: those that the opening has seen with it.
    seen: Vec<u64>,
    /// How many of the opening's layers that is.
    layers_seen: u32,
    /// What `earliest` has for the pairs not found.
    unknown: u8,
    learned_at: u64,
}

impl<'a, const N: usize> Pairs<'a, N> {
    /// They rule nothing out until they have learned.
    pub(crate) fn new(problem: &'a Problem<N>, meter: &Meter) -> Self {
        let (places, spots, earliest, seen) = Default::default();
        let learned_at = meter.work();
        Self { problem, places, spots, earliest, seen, layers_seen: 0, unknown: 0, learned_at }
    }

    /// A lower bound on the moves to any position that matches a pattern.
    #[inline]
    pub(crate) fn bound(&self, pattern: &Position<N>) -> u32 {
        if self.unknown == 0 {
            return 0;
        }
        let places = self.places_of(pattern);
        (0..N).map(|seat| self.latest(places[seat], &places[..=seat])).fold(0, u8::max).into()
    }

    /// The same for only the pairs that have `seat` in them, as a function of its spot.
    #[inline]
    pub(crate) fn joining(&self, pattern: &Position<N>, seat: usize) -> impl Fn(Spot) -> u32 {
        let others = (self.unknown > 0).then(|| self.places_of(&pattern.with(seat, ANYWHERE)));
        move |spot| {
            others.as_ref().map_or(0, |others| self.latest(self.place(seat, spot), others).into())
        }
    }

    #[inline(always)]
    fn places_of(&self, pattern: &Position<N>) -> [usize; N] {
        std::array::from_fn(|seat| self.place(seat, pattern.spots[seat]))
    }

    /// When the last of a place's pairs with the others comes about.
    #[inline(always)]
    fn latest(&self, place: usize, others: &[usize]) -> u8 {
        others.iter().fold(0, |latest, other| latest.max(self.earliest[other * self.len() + place]))
    }

    /// Catches up with the opening, if the search has done enough since last time to be worth it.
    pub(crate) fn learn_from(
        &mut self,
        opening: &Opening<N>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (problem, depth) = (self.problem, opening.depth());
        let can_learn = problem.is_team
            && problem.rink.len() <= MOST_SPOTS
            && (self.layers_seen..u32::from(u8::MAX) - MOVES_AHEAD).contains(&depth);
        if !can_learn {
            return Ok(());
        }
        if self.places.is_empty() {
            self.number_places(meter)?;
        }
        let cost = self.len().pow(2) as u64 / 2;
        if self.len() > MOST_PLACES || meter.work() - self.learned_at < cost {
            return Ok(());
        }
        self.read(opening, meter)?;
        let mut possible = meter.filled(self.seen.len(), 0)?;
        possible.copy_from_slice(&self.seen);
        for moves in depth + 1..=depth + MOVES_AHEAD {
            self.play_one_move(&mut possible, moves as u8, meter)?;
        }
        meter.release(possible);
        let len = self.len();
        for (place, nowhere) in (0..len).flat_map(|place| [(place, 0), (place, 1)]) {
            let alone = if place < 2 { 0 } else { self.earliest[place * len + place] };
            self.earliest[place * len + nowhere] = alone;
            self.earliest[nowhere * len + place] = alone;
        }
        self.learned_at = meter.work();
        Ok(())
    }

    fn number_places(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let rink = &self.problem.rink;
        self.places = meter.filled(rink.len(), 0)?;
        meter.push(&mut self.spots, ANYWHERE)?;
        for spot in 0..rink.len() as Spot {
            if Direction::ALL.into_iter().any(|direction| !rink.is_walled(spot, direction)) {
                self.places[spot as usize] = self.len() as u16;
                meter.push(&mut self.spots, spot)?;
            }
        }
        Ok(())
    }

    /// Forgets what was only guessed, and takes in the opening's new layers.
    fn read(&mut self, opening: &Opening<N>, meter: &mut Meter) -> Result<(), Stopped> {
        let (len, seats) = (self.len(), self.problem.seats);
        if self.earliest.is_empty() {
            self.earliest = meter.filled(len * len, 0)?;
            self.seen = meter.filled(len * self.words(), 0)?;
        }
        let (guessed, unknown) =
            (self.layers_seen as u8, (opening.depth() + MOVES_AHEAD + 1) as u8);
        for moves in &mut self.earliest {
            *moves = if *moves < guessed { *moves } else { unknown };
        }
        self.unknown = unknown;
        let mut seen = std::mem::take(&mut self.seen);
        for depth in self.layers_seen..=opening.depth() {
            for position in opening.positions_at(depth) {
                meter.tick(seats / 2)?;
                for a in 0..seats {
                    let place = self.place(a, position.spots[a]);
                    for b in 0..=a {
                        self.note(
                            [place, self.place(b, position.spots[b])],
                            depth as u8,
                            &mut seen,
                        );
                    }
                }
            }
        }
        (self.seen, self.layers_seen) = (seen, opening.depth() + 1);
        Ok(())
    }

    /// Adds the pairs that one more move makes `possible`.
    fn play_one_move(
        &mut self,
        possible: &mut [u64],
        moves: u8,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let words = self.words();
        let mut next = meter.filled(possible.len(), 0)?;
        for from in (2..self.len()).filter(|&from| has(&possible[from * words..], from)) {
            for direction in Direction::ALL {
                meter.tick(self.slide(from, direction, possible, &mut next) * words / 4)?;
            }
        }
        for at in 0..next.len() {
            let mut fresh = next[at] & !possible[at];
            meter.tick(fresh.count_ones() as usize / 4)?;
            while fresh != 0 {
                let other = at % words * 64 + fresh.trailing_zeros() as usize;
                self.note([at / words, other], moves, possible);
                self.note([at / words; 2], moves, possible);
                fresh &= fresh - 1;
            }
        }
        meter.release(next);
        Ok(())
    }

    /// Pairs each place where a slide may end with those who can look on. Returns its length.
    fn slide(
        &self,
        from: usize,
        direction: Direction,
        possible: &[u64],
        next: &mut [u64],
    ) -> usize {
        let (words, role) = (self.words(), from % 2);
        let row = |place: usize| &possible[place * words..][..words];
        let mut onlookers = [0; MOST_PLACES / 64];
        let onlookers = &mut onlookers[..words];
        onlookers.copy_from_slice(row(from));
        let path = self.problem.rink_of(role).path(self.spots[from / 2], direction);
        let (mut at, mut length) = (from - role, 0);
        for ahead in path.map(|spot| usize::from(self.places[spot as usize])) {
            onlookers[at / 64] &= !(0b11 << (at % 64));
            for stopper in [ahead, ahead + 1].into_iter().filter(|&place| has(onlookers, place)) {
                let ends = next[(at + role) * words..].iter_mut();
                for ((end, onlooker), fits) in ends.zip(&*onlookers).zip(row(stopper)) {
                    *end |= onlooker & fits;
                }
            }
            (at, length) = (ahead, length + 1);
        }
        onlookers[at / 64] &= !(0b11 << (at % 64));
        let ends = next[(at + role) * words..].iter_mut();
        ends.zip(&*onlookers).for_each(|(end, onlooker)| *end |= onlooker);
        length
    }

    #[inline]
    fn note(&mut self, [a, b]: [usize; 2], moves: u8, rows: &mut [u64]) {
        let (len, words) = (self.len(), self.words());
        if !has(&rows[a * words..], b) {
            for (a, b) in [(a, b), (b, a)] {
                self.earliest[a * len + b] = moves;
                rows[a * words + b / 64] |= 1 << (b % 64);
            }
        }
    }

    #[inline]
    fn place(&self, seat: usize, spot: Spot) -> usize {
        let heros = self.places.get(spot as usize).copied().unwrap_or(0);
        usize::from(heros) + usize::from(seat >= self.problem.first_helper())
    }

    /// How many places there are.
    #[inline]
    fn len(&self) -> usize {
        2 * self.spots.len()
    }

    /// The length of a row of bits.
    #[inline]
    fn words(&self) -> usize {
        self.len().div_ceil(64)
    }
}

#[inline]
fn has(row: &[u64], place: usize) -> bool {
    row[place / 64] >> (place % 64) & 1 == 1
}
