//! Slides that are seen to travel.

use super::{Result, TerminalPlayer};
use crate::game::Game;
use crate::picture::Scene;
use crate::rules::{Board, Maze, MazeEdit, Piece, Slide, Tile};

/// In milliseconds: for each cell of a slide, and for the longest slide.
const TIME_A_CELL: u64 = 30;
const TIME_A_SLIDE: u64 = 450;

impl TerminalPlayer<'_> {
    /// Shows a slide from the maze as it was before: the player's part, and then a crate's.
    pub(super) fn show_travel(&mut self, game: &Game, mut maze: Maze, slide: Slide) -> Result {
        let (path, Some(mut rest)) = (maze.path(slide), maze.position(slide.player)) else {
            return Ok(());
        };
        let mut model = self.session.view(game);
        (model.verdict, model.news) = (None, String::new());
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
                self.show_scene(game, &model, &scene)?;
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
