use std::ops::Range;

use super::position::{ANYWHERE, Position};
use super::rink::{Rink, Spot};
use crate::meter::{Meter, Stopped};
use crate::rules::{Direction, Maze, Mode, Player, Slide};
use crate::solve::maze::objective::{Objective, moves_left};

/// An unfinished maze and an objective, as the planner sees them.
///
/// Its moving players are seated in turn order, from the hero if there is one. There is room for
/// `N`, and the seats left over are [`ANYWHERE`] for good.
pub(crate) struct Problem<const N: usize> {
    pub rink: Rink,
    /// The same with no goal, if that stops only the hero and is ice to the others.
    helpers_rink: Option<Rink>,
    pub start: Position<N>,
    pub seats: usize,
    /// Whether only seat 0 may win.
    pub has_hero: bool,
    /// Whether anyone may move at any time, so that all but the hero are interchangeable.
    pub is_team: bool,
    pub most_moves: u32,
    players: [Player; N],
    lowest_seat: usize,
}

/// A seat and a direction as one number. The moves of a position rise in the order of [`Slide`].
pub(crate) type MoveCode = u8;

impl<const N: usize> Problem<N> {
    /// The objective must move at most `N` of the maze's players.
    pub(crate) fn new(
        maze: &Maze,
        objective: Objective,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (hero, seats) = (objective.hero(maze), objective.movers(maze).count());
        let rink = Rink::new(maze, objective, maze.goal(), meter)?;
        let helpers_rink = (seats > 1 && maze.rules().win.player().is_some())
            .then(|| Rink::new(maze, objective, None, meter))
            .transpose()?;
        let below_hero = objective.movers(maze).filter(|&player| Some(player) < hero).count();
        let lowest_seat = (seats - below_hero) % seats;
        let is_team = seats > 1 && objective.mode == Mode::Team;
        let mut players = [Player::FIRST; N];
        let mut start = Position { spots: [ANYWHERE; N], turn: 0 };
        for (rank, player) in objective.movers(maze).enumerate() {
            let seat = (lowest_seat + rank) % seats;
            players[seat] = player;
            start.spots[seat] = maze.position(player).map_or(ANYWHERE, |cell| rink.spot(cell));
            if player == maze.turn() && !is_team {
                start.turn = seat as u32;
            }
        }
        let (has_hero, most_moves) = (hero.is_some(), moves_left(maze));
        Ok(Self {
            rink,
            helpers_rink,
            start,
            seats,
            has_hero,
            is_team,
            most_moves,
            players,
            lowest_seat,
        })
    }

    /// The rink as one seat finds it.
    #[inline(always)]
    pub(crate) fn rink_of(&self, seat: usize) -> &Rink {
        self.helpers_rink.as_ref().filter(|_| seat > 0).unwrap_or(&self.rink)
    }

    pub(crate) fn player(&self, seat: usize) -> Player {
        self.players[seat]
    }

    /// The seats from this one on are the helpers: all but the hero's.
    #[inline]
    pub(crate) fn first_helper(&self) -> usize {
        usize::from(self.has_hero)
    }

    pub(crate) fn may_win(&self, seat: usize) -> bool {
        seat == 0 || !self.has_hero
    }

    /// The seats that may move when `played` moves have been made.
    pub(crate) fn movers_after(&self, played: u32) -> Range<usize> {
        let seat = (self.start.turn + played) as usize % self.seats;
        if self.is_team { 0..self.seats } else { seat..seat + 1 }
    }

    /// The seats that can have made the move before a position.
    pub(crate) fn last_movers(&self, position: &Position<N>) -> Range<usize> {
        let seat = self.wrapped(position.turn as usize + self.seats - 1);
        if self.is_team { 0..self.seats } else { seat..seat + 1 }
    }

    /// The turn that follows a move of `seat`.
    pub(crate) fn turn_after(&self, seat: usize) -> u32 {
        if self.is_team { 0 } else { self.wrapped(seat + 1) as u32 }
    }

    pub(crate) fn moves(&self, position: &Position<N>) -> Range<MoveCode> {
        let (first, seats) =
            if self.is_team { (self.lowest_seat, self.seats) } else { (position.turn as usize, 1) };
        4 * first as MoveCode..4 * (first + seats) as MoveCode
    }

    pub(crate) fn seat_of(&self, chosen: MoveCode) -> usize {
        self.split(chosen).0
    }

    pub(crate) fn slide(&self, chosen: MoveCode) -> Slide {
        let (seat, direction) = self.split(chosen);
        Slide { player: self.players[seat], direction }
    }

    /// The position after a move, or `None` if the mover has won.
    #[inline]
    pub(crate) fn play(&self, position: &Position<N>, chosen: MoveCode) -> Option<Position<N>> {
        let (seat, direction) = self.split(chosen);
        let rink = self.rink_of(seat);
        let to = rink.slide(position.spots[seat], direction, &position.spots);
        (to != rink.goal)
            .then(|| Position { turn: self.turn_after(seat), ..position.with(seat, to) })
    }

    /// One position to stand for all that differ only in which helper of a team is which.
    #[inline]
    pub(crate) fn canonical(&self, mut position: Position<N>) -> Position<N> {
        match (self.is_team, self.has_hero) {
            (true, true) => sort(&mut position.spots[1..]),
            (true, false) => sort(&mut position.spots),
            (false, _) => {}
        }
        position
    }

    fn split(&self, chosen: MoveCode) -> (usize, Direction) {
        (self.wrapped(usize::from(chosen / 4)), Direction::ALL[usize::from(chosen % 4)])
    }

    /// The seat with this number, going round at most once.
    fn wrapped(&self, seat: usize) -> usize {
        if seat < self.seats { seat } else { seat - self.seats }
    }
}

/// Unlike a library sort, this unrolls into a few instructions with no branch.
#[inline(always)]
fn sort(spots: &mut [Spot]) {
    for last in 1..spots.len() {
        for i in (0..last).rev() {
            let (a, b) = (spots[i], spots[i + 1]);
            (spots[i], spots[i + 1]) = (a.min(b), a.max(b));
        }
    }
}

/// Evaluates `$body` with the constant `$n` set to a size of position that holds `$seats` players.
///
/// Small positions of a fixed size are several times faster to copy, hash and compare.
macro_rules! with_room_for {
    ($seats:expr, $n:ident => $body:expr) => {
        match $seats {
            1 => {
                const $n: usize = 1;
                $body
            }
            2..=4 => {
                const $n: usize = 4;
                $body
            }
            _ => {
                const $n: usize = $crate::rules::Player::COUNT;
                $body
            }
        }
    };
}
pub(super) use with_room_for;
