//! The summary that a prompt prints after an input that changed the game.

use indexmap::IndexMap;

use crate::diagnostic::count;
use crate::game::{Game, Games, Revision, Step, narrate};
use crate::library::Question;
use crate::meter::Budget;

/// How many of an input's steps are narrated one by one.
const STEPS_TOLD: usize = 12;
/// If there are more, only this many at the end are narrated, and the rest are counted.
const LAST_STEPS_TOLD: usize = 3;

/// The games as they were before an input.
#[derive(Default)]
pub(crate) struct Checkpoint {
    revision: Revision,
    steps: usize,
    redoable: usize,
}

impl Checkpoint {
    pub(crate) fn of(games: &Games) -> Self {
        let steps = games.current().map_or(0, |game| game.steps().len());
        Self { revision: games.revision(), steps, redoable: games.redoable() }
    }

    /// What has happened since, a line for each thing; none if the game is as it was.
    pub(crate) fn recap(&self, games: &Games) -> Vec<String> {
        let game = games.current().filter(|_| games.revision() != self.revision);
        game.map(|game| self.changes(game, games)).unwrap_or_default()
    }

    fn changes(&self, game: &Game, games: &Games) -> Vec<String> {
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
        let new = if is_same_game { steps.saturating_sub(self.steps).max(1) } else { steps };
        let told = if new <= STEPS_TOLD { new } else { LAST_STEPS_TOLD };
        let untold = game.steps().range(steps - new..steps - told);
        let latest = (0..told).rev().map(|undone| narrate(&game.undone(undone)));
        summary(untold).into_iter().chain(latest).chain(solutions_left(game, new)).collect()
    }
}

/// Tells a setter that the latest steps, edits among them, have left a grid one solution or none.
fn solutions_left(game: &Game, new: usize) -> Option<String> {
    /// About a tenth of a second.
    const WORK: u64 = 10_000_000;
    let solutions = |game: &Game| {
        let question = Question::Sudoku(game.board().sudoku()?);
        Budget::default().within(WORK, |budget| question.count(Some(2), budget)).ok()?
    };
    let steps = game.steps().len();
    game.steps().range(steps - new..steps).find(|step| matches!(step, Step::Edit(_)))?;
    let now = solutions(game).filter(|&now| now < 2)?;
    let words = ["no solution: `hint` tells why", "exactly one solution"][now as usize];
    (solutions(&game.undone(new))? > now).then(|| format!("the grid now has {words}"))
}

/// How many steps there were, and how many of the moves had each outcome.
fn summary<'a>(steps: impl Iterator<Item = &'a Step>) -> Option<String> {
    let mut outcomes: IndexMap<&str, usize> = IndexMap::new();
    for step in steps {
        let outcome = match step {
            Step::Move(played) => played.outcome(),
            Step::Edit(_) => "edited",
            Step::Marks(_) => "pencilled",
            Step::Restart { .. } => "restarted",
        };
        *outcomes.entry(outcome).or_default() += 1;
    }
    let counts: Vec<String> =
        outcomes.iter().map(|(name, times)| format!("{name}: {times}")).collect();
    let first = count(outcomes.values().sum::<usize>(), "step");
    (!outcomes.is_empty()).then(|| format!("after {first} ({}):", counts.join(", ")))
}
