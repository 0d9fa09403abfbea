//! A player's actions in a maze.

use super::{Action, Event, Session};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, narrate};
use crate::rules::{Board, Cell, Direction, Maze, Mode, Move, Player, Slide};

/// In steps, about a second. No key can interrupt a move, so a longer one is refused.
const MOST_WORK_A_MOVE: usize = 100_000_000;

impl Session {
    pub(super) fn act_in_maze(&mut self, action: Action, game: &mut Game) {
        let Some(maze) = game.board().maze() else { return };
        let player_at = |cell| maze.contains(cell).then(|| maze.pieces().player_at(cell))?;
        let direction = match action {
            Action::SwitchOpponent => return self.switch_opponent(game),
            _ if maze.is_over() || self.is_computers_turn(game.board()) => return,
            Action::Slide { direction, from } => {
                from.and_then(player_at).is_none_or(|it| self.pick(it, maze)).then_some(direction)
            }
            Action::Touch { cell, .. } if player_at(cell).is_none() => {
                maze.position(self.mover(maze)).map(|from| toward(from, cell))
            }
            Action::Touch { cell, .. } if let Some(player) = player_at(cell) => {
                self.pick(player, maze);
                None
            }
            Action::Pick(number) if let Some(player) = Player::new(number.into()) => {
                self.pick(player, maze);
                None
            }
            _ => None,
        };
        if let Some(direction) = direction {
            self.slide(Slide { player: self.mover(maze), direction }, game);
        }
    }

    /// Whom the arrows slide.
    pub(super) fn mover(&self, maze: &Maze) -> Player {
        self.picked.filter(|&player| maze.may_move(player)).unwrap_or(maze.turn())
    }

    /// Tells whether that player is now the one to move.
    fn pick(&mut self, player: Player, maze: &Maze) -> bool {
        self.news = match maze.rules().mode {
            _ if maze.position(player).is_none() => format!("{player} is not in this maze"),
            Mode::Turns if player != maze.turn() => {
                format!("the players move in turn here, and it is {}'s", maze.turn())
            }
            Mode::Alone if player != maze.turn() => format!("only {} moves here", maze.turn()),
            _ => String::new(),
        };
        if self.news.is_empty() {
            self.picked = Some(player);
        }
        self.news.is_empty()
    }

    pub(super) fn is_computers_turn(&self, board: &Board) -> bool {
        !board.is_over() && board.turn().is_some_and(|turn| self.options.against.contains(&turn))
    }

    /// Whether the player may choose who the computer moves. In a script, the script does.
    pub(super) fn offers_opponent(&self) -> bool {
        let is_race = |it: &Maze| it.rules().mode == Mode::Turns && it.players().count() > 1;
        self.puzzle.maze().is_some_and(is_race)
            && !self.options.starts_here
            && !self.options.has_own_win
    }

    /// The player keeps the piece that must win, or else the one that is to move.
    fn switch_opponent(&mut self, game: &Game) {
        let Some(maze) = game.board().maze().filter(|_| self.offers_opponent()) else { return };
        if maze.is_over() {
            return self.news = "start again first".into();
        }
        let own = maze.rules().win.player().unwrap_or(maze.turn());
        let news = if self.options.against.is_empty() {
            self.options.against = maze.players().filter(|&player| player != own).collect();
            format!("you move {own}, against the computer")
        } else {
            self.options.against.clear();
            "you move every player".into()
        };
        self.changed(game, news);
    }

    pub(super) fn slide(&mut self, slide: Slide, game: &mut Game) {
        let Some(before) = game.board().maze().cloned() else { return };
        let mut work = 0;
        let mut charge = |steps| {
            work += steps;
            let error = || Diagnostic::new(Code::Limit, "that move would take too long to play");
            (work <= MOST_WORK_A_MOVE).then_some(()).ok_or_else(error)
        };
        if let Err(error) = game.play_charged(Move::Slide(slide), &mut charge) {
            // Otherwise the computer would try the same move again and again.
            self.options.against.retain(|&player| player != slide.player);
            return self.news.clone_from(&error.message);
        }
        self.events.push(Event::Slid { before, slide });
        self.changed(game, narrate(game));
        self.note_result(game);
    }
}

/// The direction in which most of the way between two cells lies.
fn toward(from: Cell, to: Cell) -> Direction {
    match (to.row.abs_diff(from.row) > to.col.abs_diff(from.col), to.row > from.row) {
        (true, true) => Direction::Down,
        (true, false) => Direction::Up,
        _ if to.col > from.col => Direction::Right,
        _ => Direction::Left,
    }
}
