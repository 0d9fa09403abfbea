//! The planning problem: a start, the moves and who may win.

use std::ops::Range;

use super::position::{ANYWHERE, Position};
use super::slide_table::{CellIndex, SlideTable};
use crate::meter::{Meter, Stopped};
use crate::rules::{Direction, Maze, Mode, Player, Slide};
use crate::solve::maze::objective::{Objective, moves_left};

/// An unfinished maze and an objective, as the planner sees them.
///
/// The *hero* is the only player whose win counts, if there is just one, and the others are *helpers*.
/// A *seat* is a moving player's index in turn order, starting at the hero. There are `N` seats, and
/// unused ones are always [`ANYWHERE`].
pub(crate) struct PlanningProblem<const N: usize> {
    pub table: SlideTable,
    /// The table without the goal, if the goal stops only the hero.
    helpers_table: Option<SlideTable>,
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

impl<const N: usize> PlanningProblem<N> {
    /// The objective must move at most `N` of the maze's players.
    pub(crate) fn new(
        maze: &Maze,
        objective: Objective,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (hero, seats) = (objective.hero(maze), objective.movers(maze).count());
        let table = SlideTable::new(maze, objective, maze.goal(), meter)?;
        let helpers_table = (seats > 1 && maze.rules().win.player().is_some())
            .then(|| SlideTable::new(maze, objective, None, meter))
            .transpose()?;
        let below_hero = objective.movers(maze).filter(|&player| Some(player) < hero).count();
        let lowest_seat = (seats - below_hero) % seats;
        let is_team = seats > 1 && objective.mode == Mode::Team;
        let mut players = [Player::FIRST; N];
        let mut start = Position { cells: [ANYWHERE; N], turn: 0 };
        for (rank, player) in objective.movers(maze).enumerate() {
            let seat = (lowest_seat + rank) % seats;
            players[seat] = player;
            start.cells[seat] = maze.position(player).map_or(ANYWHERE, |cell| table.index(cell));
            if player == maze.turn() && !is_team {
                start.turn = seat as u32;
            }
        }
        let (has_hero, most_moves) = (hero.is_some(), moves_left(maze));
        Ok(Self {
            table,
            helpers_table,
            start,
            seats,
            has_hero,
            is_team,
            most_moves,
            players,
            lowest_seat,
        })
    }

    /// The slide table that applies to one seat.
    #[inline(always)]
    pub(crate) fn table_of(&self, seat: usize) -> &SlideTable {
        self.helpers_table.as_ref().filter(|_| seat > 0).unwrap_or(&self.table)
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
        let table = self.table_of(seat);
        let to = table.slide(position.cells[seat], direction, &position.cells);
        (to != table.goal)
            .then(|| Position { turn: self.turn_after(seat), ..position.with(seat, to) })
    }

    /// Symmetry reduction: one position for all that differ only in which helper of a team is which.
    #[inline]
    pub(crate) fn canonical(&self, mut position: Position<N>) -> Position<N> {
        match (self.is_team, self.has_hero) {
            (true, true) => sort(&mut position.cells[1..]),
            (true, false) => sort(&mut position.cells),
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

/// A sorting network. Unlike a library sort, it unrolls into a few instructions with no branch.
#[inline(always)]
fn sort(cells: &mut [CellIndex]) {
    for last in 1..cells.len() {
        for i in (0..last).rev() {
            let (a, b) = (cells[i], cells[i + 1]);
            (cells[i], cells[i + 1]) = (a.min(b), a.max(b));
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
