use std::ops::Range;

use super::Mode;
use super::meter::Meter;
use super::position::Position;
use super::rink::Rink;
use crate::rules::{Direction, Maze, Player, Slide};
use crate::solve::Stopped;

/// An unfinished maze under the rules of one mode, with its `N` moving players seated in rising order.
pub struct Game<const N: usize> {
    pub rink: Rink,
    pub start: Position<N>,
    /// The seat that must win, if only one may.
    pub hero: Option<usize>,
    pub takes_turns: bool,
    players: [Player; N],
}

/// What a move leads to.
#[derive(Clone, Copy)]
pub enum After<const N: usize> {
    Position(Position<N>),
    Won,
    /// The wrong player landed on the goal.
    Lost,
}

/// A seat and a direction as one number, in the order of [`Slide`].
pub type Move = u8;

impl<const N: usize> Game<N> {
    /// The mode must move exactly `N` of the maze's players.
    pub fn new(maze: &Maze, mode: Mode, meter: &mut Meter) -> Result<Self, Stopped> {
        let rink = Rink::new(maze, maze.players().filter(|&player| !mode.moves(player)), meter)?;
        let (mut players, mut spots) = ([Player::FIRST; N], [0; N]);
        let movers = mode.movers(maze).filter_map(|player| Some((player, maze.position(player)?)));
        for (seat, (player, cell)) in movers.enumerate() {
            (players[seat], spots[seat]) = (player, rink.spot(cell));
        }
        let seat_of = |player| players.iter().position(|&seated| seated == player);
        let takes_turns = matches!(mode, Mode::Turns(_));
        let turn = seat_of(maze.turn()).filter(|_| takes_turns).unwrap_or(0) as u32;
        let hero = mode.hero().and_then(seat_of);
        Ok(Self { rink, start: Position { spots, turn }, hero, takes_turns, players })
    }

    pub fn may_win(&self, seat: usize) -> bool {
        self.hero.is_none_or(|hero| hero == seat)
    }

    /// The seats that may move next.
    pub fn movers(&self, position: &Position<N>) -> Range<usize> {
        let turn = position.turn as usize;
        if self.takes_turns { turn..turn + 1 } else { 0..N }
    }

    pub fn moves(&self, position: &Position<N>) -> Range<Move> {
        let seats = self.movers(position);
        4 * seats.start as Move..4 * seats.end as Move
    }

    pub fn slide(&self, chosen: Move) -> Slide {
        let (seat, direction) = Self::split(chosen);
        Slide { player: self.players[seat], direction }
    }

    #[inline]
    pub fn play(&self, position: &Position<N>, chosen: Move) -> After<N> {
        let (seat, direction) = Self::split(chosen);
        let mut next = *position;
        next.spots[seat] = self.rink.slide(position.spots[seat], direction, &position.spots);
        if next.spots[seat] == self.rink.goal {
            return if self.may_win(seat) { After::Won } else { After::Lost };
        }
        if self.takes_turns {
            next.turn = ((seat + 1) % N) as u32;
        }
        After::Position(next)
    }

    /// One position to stand for all that differ only in which helper of a team is which.
    #[inline]
    pub fn canonical(&self, mut position: Position<N>) -> Position<N> {
        if let Some(hero) = self.hero.filter(|_| !self.takes_turns) {
            position.spots[..=hero].rotate_right(1);
            position.spots[1..].sort_unstable();
            position.spots[..=hero].rotate_left(1);
        }
        position
    }

    fn split(chosen: Move) -> (usize, Direction) {
        (usize::from(chosen / 4), Direction::ALL[usize::from(chosen % 4)])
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
