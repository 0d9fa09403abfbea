//! The keys of a maze, the computer's moves, and slides that are seen to travel.

use super::{Key, Result, Session};
use crate::game::{Game, Games, narrate};
use crate::picture::Scene;
use crate::rules::{Board, Maze, MazeEdit, Mode, Move, Piece, Player, Slide, Tile};
use crate::solve::maze::best_move;

/// In milliseconds: for each cell of a slide, and for the longest slide.
const TIME_A_CELL: u64 = 30;
const TIME_A_SLIDE: u64 = 450;
/// Between the moves of a game that the computer plays against itself.
const TIME_TO_LOOK: u64 = 400;

impl Session<'_> {
    /// Whom the arrows slide.
    pub(super) fn mover(&self, maze: &Maze) -> Player {
        self.picked.filter(|&player| maze.may_move(player)).unwrap_or(maze.turn())
    }

    pub(super) fn press_in_maze(&mut self, key: Key, games: &mut Games) -> Result {
        let Some(game) = games.current() else { return Ok(()) };
        let Some(maze) = game.board().maze().filter(|maze| !maze.is_over()) else { return Ok(()) };
        match key {
            Key::Arrow(direction) if !self.is_computers_turn(game.board()) => {
                self.timeline.note(game);
                self.slide(Slide { player: self.mover(maze), direction }, games)?;
            }
            Key::Tab => self.pick(maze.player_after(self.mover(maze)), maze),
            Key::Char(digit)
                if let Some(player) = digit.to_digit(10).and_then(|n| Player::new(n.into())) =>
            {
                self.pick(player, maze);
            }
            _ => {}
        }
        Ok(())
    }

    fn pick(&mut self, player: Player, maze: &Maze) {
        let refusal = match maze.rules().mode {
            _ if maze.position(player).is_none() => format!("{player} is not in this maze"),
            _ if player == self.mover(maze) => String::new(),
            Mode::Turns => format!("the players move in turn here, and it is {}'s", maze.turn()),
            Mode::Alone => format!("only {} moves here", maze.turn()),
            Mode::Team => {
                self.picked = Some(player);
                String::new()
            }
        };
        self.news = refusal.into();
    }

    pub(super) fn is_computers_turn(&self, board: &Board) -> bool {
        !board.is_over() && board.turn().is_some_and(|turn| self.options.against.contains(&turn))
    }

    /// With nobody else to move, keys are heard between the computer's moves.
    pub(super) fn is_stopped_by_onlooker(&self, board: &Board) -> bool {
        board.maze().is_some_and(|maze| self.humans(maze).is_empty())
            && self.screen.wait(TIME_TO_LOOK)
    }

    pub(super) fn humans(&self, maze: &Maze) -> Vec<Player> {
        maze.players().filter(|player| !self.options.against.contains(player)).collect()
    }

    pub(super) fn answer(&mut self, games: &mut Games) -> Result {
        let Some(maze) = games.current().and_then(|game| game.board().maze()) else {
            return Ok(());
        };
        let choice = best_move(maze, &self.options.against, None, self.budget)
            .map_err(|stopped| self.budget.stop.explain(stopped))?;
        choice.map_or(Ok(()), |choice| self.slide(choice.slide, games))
    }

    fn slide(&mut self, slide: Slide, games: &mut Games) -> Result {
        let Some(game) = games.current_mut() else { return Ok(()) };
        self.show_travel(game, slide)?;
        game.play(Move::Slide(slide));
        self.changed(narrate(game));
        self.shows_step = true;
        Ok(())
    }

    /// Shows a slide that is about to be played: the player's part, and then a crate's.
    fn show_travel(&mut self, game: &Game, slide: Slide) -> Result {
        let Some(mut maze) = game.board().maze().cloned() else { return Ok(()) };
        let (path, Some(mut rest)) = (maze.path(slide), maze.position(slide.player)) else {
            return Ok(());
        };
        let cells_a_frame = (path.len() as u64 * TIME_A_CELL).div_ceil(TIME_A_SLIDE) as usize;
        for strides in path.chunk_by(|a, b| a.piece == b.piece) {
            let from = if strides[0].piece == Piece::Crate {
                rest.step(strides[0].direction)
            } else {
                rest
            };
            let board = Board::Maze(maze.clone());
            let mut scene = Scene::new(&board, None);
            for stride in strides.iter().step_by(cells_a_frame) {
                (scene.overlay.moving, scene.overlay.focus) =
                    (Some((from, stride.to)), Some(stride.to));
                self.show_scene(game, &scene)?;
                // A player who is already pressing the next key has seen enough.
                if self.screen.wait(TIME_A_CELL) {
                    return Ok(());
                }
            }
            rest = strides[strides.len() - 1].to;
            maze.edit(MazeEdit::Tile(rest, Tile::Player(slide.player))).ok();
        }
        Ok(())
    }
}
