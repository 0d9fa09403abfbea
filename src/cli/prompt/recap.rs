//! Draws the board after an input that changed it, and says what happened.

use crate::assist::Checkpoint;
use crate::cli::Console;
use crate::formats;
use crate::game::Games;
use crate::picture::Scene;
use crate::runtime::{Host, Result};

/// How many lines of the story a tall board makes room for: a round of a four-player maze.
const LINES_BESIDE_BOARD: usize = 4;

/// If an input changed the game, draws the board, unless that was just shown, and tells how.
pub(super) fn recap(before: &Checkpoint, games: &Games, console: &mut Console) -> Result {
    let lines = before.recap(games);
    let Some(game) = games.current().filter(|_| !lines.is_empty()) else { return Ok(()) };
    if console.drawn_revision != Some(games.revision()) {
        let scene = Scene::new(game.board(), game.steps().last());
        let picture = match console.stdout.is_terminal {
            true => console.stdout.board_in_window(&scene, lines.len().min(LINES_BESIDE_BOARD) + 1),
            false => formats::drawing(game.board()),
        };
        console.print(&picture)?;
    }
    lines.iter().try_for_each(|line| console.print(&format!("{line}\n")))
}
