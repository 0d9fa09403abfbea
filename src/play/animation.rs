//! Slides that are seen to travel.

use super::{Result, TerminalPlayer};
use crate::game::Game;
use crate::picture::Scene;
use crate::rules::{Board, Maze, Slide, Track};

/// In milliseconds: for each cell of a slide, and for the longest slide.
const TIME_A_CELL: u64 = 30;
const TIME_A_SLIDE: u64 = 450;

impl TerminalPlayer<'_> {
    /// Shows a move from the maze as it was before, one piece's slide after the other.
    pub(super) fn show_travel(&mut self, game: &Game, mut maze: Maze, slide: Slide) -> Result {
        let tracks = maze.tracks(slide);
        let cells: usize = tracks.iter().map(|track| track.strides.len()).sum();
        let mut model = self.session.view(game);
        (model.verdict, model.news) = (None, String::new());
        let cells_a_frame = (cells as u64 * TIME_A_CELL).div_ceil(TIME_A_SLIDE) as usize;
        for Track { glide, strides } in tracks.iter().filter(|track| !track.strides.is_empty()) {
            let board = Board::Maze(maze.clone());
            let mut scene = Scene::new(&board, None);
            for stride in strides.iter().step_by(cells_a_frame) {
                (scene.overlay.moving, scene.overlay.focus) =
                    (Some((glide.from, stride.to)), Some(stride.to));
                self.show_scene(game, &model, &scene)?;
                // A player who is already pressing the next key has seen enough.
                if self.screen.wait(TIME_A_CELL) {
                    return Ok(());
                }
            }
            maze.preview(glide);
        }
        Ok(())
    }
}
