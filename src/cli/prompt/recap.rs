//! What the prompt shows after an input that changed the game.

use crate::cli::Console;
use crate::diagnostic::count;
use crate::formats;
use crate::game::{Game, Games, Revision, narrate};
use crate::picture::Scene;
use crate::runtime::{Host, Result};

/// A round of a four-player maze.
const MOVES_TOLD: usize = 4;

/// The games as they were before an input.
#[derive(Default)]
pub struct Before {
    revision: Revision,
    steps: usize,
    redoable: usize,
}

impl Before {
    pub fn of(games: &Games) -> Self {
        let steps = games.current().map_or(0, |game| game.steps().len());
        Self { revision: games.revision(), steps, redoable: games.redoable() }
    }

    /// Draws the board, unless the input has just shown it, and tells what happened.
    pub fn recap(&self, games: &Games, console: &mut Console) -> Result {
        let Some(game) = games.current().filter(|_| games.revision() != self.revision) else {
            return Ok(());
        };
        let lines = self.story(game, games);
        if console.drawn_revision != Some(games.revision()) {
            let scene = Scene::new(game.board(), game.steps().last());
            let picture = match console.stdout.is_terminal {
                true => console.stdout.board_in_window(&scene, lines.len() + 1),
                false => formats::drawing(game.board()),
            };
            console.print(&picture)?;
        }
        lines.iter().try_for_each(|line| console.print(&format!("{line}\n")))
    }

    fn story(&self, game: &Game, games: &Games) -> Vec<String> {
        let (steps, board) = (game.steps().len(), game.board());
        let is_same_game = games.revision().game == self.revision.game;
        let has_undone = games.redoable() > self.redoable;
        if has_undone && !is_same_game {
            return vec![format!("back to the {} from before the load", board.kind().name())];
        }
        if has_undone || (is_same_game && steps == 0 && self.steps > 0) {
            let undone = count(self.steps.saturating_sub(steps).max(1), "step");
            return vec![format!(
                "took back {undone}{}",
                if steps == 0 { ", to the start" } else { "" }
            )];
        }
        if steps == 0 {
            let listed = Some(board.listed_moves()).filter(|&moves| moves > 0);
            let listed = listed
                .map(|moves| format!(" with {}; `apply moves` plays them", count(moves, "move")));
            return vec![format!(
                "a {}x{} {}{}",
                board.rows(),
                board.cols(),
                board.kind().name(),
                listed.unwrap_or_default()
            )];
        }
        match if is_same_game { steps.saturating_sub(self.steps).max(1) } else { steps } {
            new @ ..=MOVES_TOLD => {
                (0..new).rev().map(|undone| narrate(&game.undone(undone))).collect()
            }
            new => vec![format!("after {new} steps: {}", narrate(game))],
        }
    }
}
