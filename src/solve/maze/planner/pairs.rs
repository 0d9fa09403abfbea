//! The admissible heuristic h² (Haslum and Geffner), which bounds a pattern by its slowest pair of
//! players. It is used for teams.

use super::forward::ForwardSearch;
use super::position::{ANYWHERE, Position};
use super::problem::PlanningProblem;
use super::slide_table::CellIndex;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;

/// In a larger maze, the table would cost more than it saves.
const MOST_CELLS: usize = 1 << 12;
const MOST_PLACES: usize = 2048;
/// After so many moves beyond the forward search, nearly every pair is possible.
const MOVES_AHEAD: u32 = 5;

/// How many moves must pass before two players of a team can be on two cells at once.
///
/// The forward search gives exact values up to its depth. Beyond that they come from a relaxed game,
/// in which players can stand together if every two of them can. Few pairs are possible early, so
/// this rules out most patterns that place three or four players.
///
/// A *place* is a cell together with a role, hero or helper: an atom, in planning terms.
pub(crate) struct PairHeuristic<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    /// The hero's place on each cell; a helper's is the next number. Place 0 stands for [`ANYWHERE`]
    /// and for cells that nobody can slide from. Pairing a place with it adds no constraint.
    places: Vec<u16>,
    /// The cell of places `2 * i` and `2 * i + 1`.
    cells: Vec<CellIndex>,
    /// A matrix of moves, indexed by two places. A place paired with itself stands for one player.
    earliest: Vec<u8>,
    /// A row of bits for each place: those that the forward search has seen with it.
    seen: Vec<u64>,
    /// How many of the forward search's layers that is.
    layers_seen: u32,
    /// What `earliest` has for the pairs not found.
    unknown: u8,
    learned_at: u64,
}

impl<'a, const N: usize> PairHeuristic<'a, N> {
    /// Every bound is 0 until `learn_from` has filled the table.
    pub(crate) fn new(problem: &'a PlanningProblem<N>, meter: &Meter) -> Self {
        let (places, cells, earliest, seen) = Default::default();
        let learned_at = meter.work();
        Self { problem, places, cells, earliest, seen, layers_seen: 0, unknown: 0, learned_at }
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

    /// The same for only the pairs that have `seat` in them, as a function of its cell.
    #[inline]
    pub(crate) fn joining(&self, pattern: &Position<N>, seat: usize) -> impl Fn(CellIndex) -> u32 {
        let others = (self.unknown > 0).then(|| self.places_of(&pattern.with(seat, ANYWHERE)));
        move |cell| {
            others.as_ref().map_or(0, |others| self.latest(self.place(seat, cell), others).into())
        }
    }

    #[inline(always)]
    fn places_of(&self, pattern: &Position<N>) -> [usize; N] {
        std::array::from_fn(|seat| self.place(seat, pattern.cells[seat]))
    }

    /// The greatest bound among the pairs of `place` with each of the `others`.
    #[inline(always)]
    fn latest(&self, place: usize, others: &[usize]) -> u8 {
        others.iter().fold(0, |latest, other| latest.max(self.earliest[other * self.len() + place]))
    }

    /// Catches up with the forward search, if the search has done enough since last time to be worth it.
    pub(crate) fn learn_from(
        &mut self,
        forward: &ForwardSearch<N>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (problem, depth) = (self.problem, forward.depth());
        let can_learn = problem.is_team
            && problem.table.len() <= MOST_CELLS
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
        self.read(forward, meter)?;
        let mut possible = meter.filled(self.seen.len(), 0)?;
        possible.copy_from_slice(&self.seen);
        for moves in depth + 1..=depth + MOVES_AHEAD {
            self.play_one_move(&mut possible, moves as u8, meter)?;
        }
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
        let table = &self.problem.table;
        self.places = meter.filled(table.len(), 0)?;
        meter.push(&mut self.cells, ANYWHERE)?;
        for cell in 0..table.len() as CellIndex {
            if Direction::ALL.into_iter().any(|direction| !table.is_walled(cell, direction)) {
                self.places[cell as usize] = self.len() as u16;
                meter.push(&mut self.cells, cell)?;
            }
        }
        Ok(())
    }

    /// Drops the values of the relaxed game, and takes in the forward search's new layers.
    fn read(&mut self, forward: &ForwardSearch<N>, meter: &mut Meter) -> Result<(), Stopped> {
        let (len, seats) = (self.len(), self.problem.seats);
        if self.earliest.is_empty() {
            self.earliest = meter.filled(len * len, 0)?;
            self.seen = meter.filled(len * self.words(), 0)?;
        }
        let (guessed, unknown) =
            (self.layers_seen as u8, (forward.depth() + MOVES_AHEAD + 1) as u8);
        for moves in &mut self.earliest {
            *moves = if *moves < guessed { *moves } else { unknown };
        }
        self.unknown = unknown;
        let mut seen = std::mem::take(&mut self.seen);
        for depth in self.layers_seen..=forward.depth() {
            for position in forward.positions_at(depth) {
                meter.tick(seats / 2)?;
                for a in 0..seats {
                    let place = self.place(a, position.cells[a]);
                    for b in 0..=a {
                        self.note(
                            [place, self.place(b, position.cells[b])],
                            depth as u8,
                            &mut seen,
                        );
                    }
                }
            }
        }
        (self.seen, self.layers_seen) = (seen, forward.depth() + 1);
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
        Ok(())
    }

    /// Pairs each place where a slide may end with the places of players who can stand by without
    /// blocking it. Returns the slide's length.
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
        let path = self.problem.table_of(role).path(self.cells[from / 2], direction);
        let (mut at, mut length) = (from - role, 0);
        for ahead in path.map(|cell| usize::from(self.places[cell as usize])) {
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
    fn place(&self, seat: usize, cell: CellIndex) -> usize {
        let heros = self.places.get(cell as usize).copied().unwrap_or(0);
        usize::from(heros) + usize::from(seat >= self.problem.first_helper())
    }

    /// How many places there are.
    #[inline]
    fn len(&self) -> usize {
        2 * self.cells.len()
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
