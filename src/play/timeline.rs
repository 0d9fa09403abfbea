//! Undo by the key press, which may be several steps of the game, or only a pencil mark.

use crate::game::{Game, Games, PencilMarks};

struct Moment {
    steps: usize,
    marks: PencilMarks,
}

pub(crate) struct Timeline {
    /// The steps that made the puzzle, which the player can't take back.
    pub start: usize,
    past: Vec<Moment>,
    future: Vec<Moment>,
}

impl Timeline {
    pub(crate) const fn starting_at(start: usize) -> Self {
        Self { start, past: Vec::new(), future: Vec::new() }
    }

    /// Notes the game as it is, before a key changes it.
    pub(crate) fn note(&mut self, game: &Game) {
        // A new step after starting again overwrites the attempt before.
        self.past.retain(|moment| moment.steps <= game.steps().len());
        self.past.push(Moment::of(game));
        self.future.clear();
    }

    pub(crate) fn has_past(&self) -> bool {
        !self.past.is_empty()
    }

    /// Tells whether there was anything to take back.
    pub(crate) fn undo(&mut self, games: &mut Games) -> bool {
        let Some(now) = games.current().map(Moment::of) else { return false };
        let earlier_step = || now.at(now.steps.checked_sub(1).filter(|&steps| steps >= self.start));
        let Some(then) = self.past.pop().or_else(earlier_step) else { return false };
        then.restore(games);
        self.future.push(now);
        true
    }

    pub(crate) fn redo(&mut self, games: &mut Games) -> bool {
        let Some(game) = games.current() else { return false };
        let now = Moment::of(game);
        let later_step = || now.at((game.redoable() > 0).then_some(now.steps + 1));
        let Some(then) = self.future.pop().or_else(later_step) else { return false };
        then.restore(games);
        self.past.push(now);
        true
    }

    pub(crate) fn start_again(&mut self, games: &mut Games) {
        games.current().into_iter().for_each(|game| self.note(game));
        Moment { steps: self.start, marks: PencilMarks::new() }.restore(games);
    }
}

impl Moment {
    fn of(game: &Game) -> Self {
        Self { steps: game.steps().len(), marks: game.marks.clone() }
    }

    fn at(&self, steps: Option<usize>) -> Option<Self> {
        steps.map(|steps| Self { steps, marks: self.marks.clone() })
    }

    fn restore(self, games: &mut Games) {
        let Some(game) = games.current_mut() else { return };
        let steps = game.steps().len();
        game.undo(steps.saturating_sub(self.steps));
        game.redo(self.steps.saturating_sub(steps));
        game.marks = self.marks;
    }
}
