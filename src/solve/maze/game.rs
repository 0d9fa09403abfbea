use std::ops::Range;

use super::Mode;
use super::meter::Meter;
use super::position::Position;
use super::rink::Rink;
use crate::rules::{Direction, Maze, Player, Slide};
use crate::solve::Stopped;

/// An unfinished maze under the rules of one mode.
///
/// Its `N` moving players are seated in turn order, from the hero if the mode names one.
pub struct Game<const N: usize> {
    pub rink: Rink,
    pub start: Position<N>,
    /// Whether only seat 0 may win.
    pub has_hero: bool,
    /// Whether anyone may move at any time, so that the hero's helpers are interchangeable.
    pub is_team: bool,
    players: [Player; N],
    lowest_seat: usize,
}

/// What a move leads to.
#[derive(Clone, Copy)]
pub enum After<const N: usize> {
    Position(Position<N>),
    Won,
    /// The wrong player landed on the goal.
    Lost,
}

/// A seat and a direction as one number. The moves of a position rise in the order of [`Slide`].
pub type Move = u8;

impl<const N: usize> Game<N> {
    /// The mode must move exactly `N` of the maze's players.
    pub fn new(maze: &Maze, mode: Mode, meter: &mut Meter) -> Result<Self, Stopped> {
        let rink = Rink::new(maze, maze.players().filter(|&player| !mode.moves(player)), meter)?;
        let below_hero = mode.movers(maze).filter(|&player| Some(player) < mode.hero()).count();
        let lowest_seat = (N - below_hero) % N;
        let (mut players, mut spots) = ([Player::FIRST; N], [0; N]);
        let movers = mode.movers(maze).filter_map(|player| Some((player, maze.position(player)?)));
        for (seat, (player, cell)) in (lowest_seat..).zip(movers) {
            (players[seat % N], spots[seat % N]) = (player, rink.spot(cell));
        }
        let is_team = N > 1 && matches!(mode, Mode::Team(_));
        let turn = players.iter().position(|&player| player == maze.turn() && !is_team);
        let start = Position { spots, turn: turn.unwrap_or(0) as u32 };
        Ok(Self { rink, start, has_hero: mode.hero().is_some(), is_team, players, lowest_seat })
    }

    pub fn may_win(&self, seat: usize) -> bool {
        seat == 0 || !self.has_hero
    }

    /// The seats that may move when `played` moves have been made.
    pub fn movers_after(&self, played: u32) -> Range<usize> {
        let seat = (self.start.turn + played) as usize % N;
        if self.is_team { 0..N } else { seat..seat + 1 }
    }

    /// The turn that follows a move of `seat`.
    pub fn turn_after(&self, seat: usize) -> u32 {
        if self.is_team { 0 } else { ((seat + 1) % N) as u32 }
    }

    pub fn moves(&self, position: &Position<N>) -> Range<Move> {
        let (first, seats) =
            if self.is_team { (self.lowest_seat, N) } else { (position.turn as usize, 1) };
        4 * first as Move..4 * (first + seats) as Move
    }

    pub fn slide(&self, chosen: Move) -> Slide {
        let (seat, direction) = Self::split(chosen);
        Slide { player: self.players[seat], direction }
    }

    #[inline]
    pub fn play(&self, position: &Position<N>, chosen: Move) -> After<N> {
        let (seat, direction) = Self::split(chosen);
        let to = self.rink.slide(position.spots[seat], direction, &position.spots);
        if to != self.rink.goal {
            After::Position(Position { turn: self.turn_after(seat), ..position.with(seat, to) })
        } else if self.may_win(seat) {
            After::Won
        } else {
            After::Lost
        }
    }

    /// One position to stand for all that differ only in which helper of a team is which.
    #[inline]
    pub fn canonical(&self, mut position: Position<N>) -> Position<N> {
        if self.is_team {
            // Unlike a library sort, this unrolls into a few instructions with no branch.
            let spots = &mut position.spots;
            for last in 2..N {
                for i in (1..last).rev() {
                    let (a, b) = (spots[i], spots[i + 1]);
                    (spots[i], spots[i + 1]) = (a.min(b), a.max(b));
                }
            }
        }
        position
    }

    fn split(chosen: Move) -> (usize, Direction) {
        (usize::from(chosen / 4) % N, Direction::ALL[usize::from(chosen % 4)])
    }
}

/// Evaluates `$body` with the constant `$n` set to `$count`, a number of players.
///
/// Positions of a fixed size are several times faster to copy, hash and compare.
macro_rules! with_seats {
    ($count:expr, $n:ident => $body:expr) => {
        with_seats!($count, $n => $body, 1 2 3 4 5 6 7 8 9)
    };
    ($count:expr, $n:ident => $body:expr, $($seats:literal)*) => {
        match $count {
            $($seats => {
                const $n: usize = $seats;
                $body
            })*
            _ => unreachable!("a maze has one to nine players, and a mode names one of them"),
        }
    };
}
pub(super) use with_seats;
