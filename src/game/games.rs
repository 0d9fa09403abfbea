//! The current game, and at the prompt the games before it, so that `undo` takes back a `load`.

use super::Game;

/// The current game. At the prompt it comes with the games that `load` replaced, so that a
/// load is a step like any other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Games {
    current: Option<Game>,
    keeps_games: bool,
    /// Each has nothing to redo: the load after it was a new step.
    earlier: Vec<Game>,
    /// Games whose load was undone, the next one last.
    later: Vec<Game>,
    /// Goes up whenever another game becomes the current one.
    loads: u64,
}

/// Differs after every change, so that the prompt can tell when to draw.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    /// Differs only once another game is the current one.
    pub game: u64,
    step: u64,
}

impl Games {
    /// Bounds the memory of a loop of loads at the prompt.
    const MAX_KEPT: usize = 100;

    pub(crate) fn keeping_games() -> Self {
        Self { keeps_games: true, ..Self::default() }
    }

    pub(crate) fn holding(game: Game) -> Self {
        Self { current: Some(game), ..Self::default() }
    }

    pub(crate) const fn current(&self) -> Option<&Game> {
        self.current.as_ref()
    }

    /// The game, to take a new step in.
    pub(crate) fn current_mut(&mut self) -> Option<&mut Game> {
        self.later.clear();
        self.current.as_mut()
    }

    /// Lends the game to what may or may not change it. An undone load stays redoable if it does not.
    pub(crate) fn lend<T>(&mut self, work: impl FnOnce(&mut Game) -> T) -> Option<T> {
        let before = self.revision();
        let result = work(self.current.as_mut()?);
        if self.revision() != before {
            self.later.clear();
        }
        Some(result)
    }

    pub(crate) fn revision(&self) -> Revision {
        Revision { game: self.loads, step: self.current.as_ref().map_or(0, Game::changes) }
    }

    pub(crate) fn load(&mut self, game: Game) {
        self.loads += 1;
        self.later.clear();
        let mut former = self.current.replace(game);
        if self.keeps_games {
            if self.earlier.len() == Self::MAX_KEPT {
                // A game that was played is worth more than one that was only loaded.
                let spare = self.earlier.iter().skip(1).position(|game| game.steps().is_empty());
                self.earlier.remove(spare.map_or(0, |index| index + 1));
            }
            former.iter_mut().for_each(Game::forget_undone);
            self.earlier.extend(former);
        }
    }

    pub(crate) fn undoable(&self) -> usize {
        let steps: usize =
            self.earlier.iter().chain(&self.current).map(|game| game.steps().len()).sum();
        steps + self.earlier.len()
    }

    pub(crate) fn redoable(&self) -> usize {
        self.later.iter().chain(&self.current).map(Game::redoable).sum::<usize>() + self.later.len()
    }

    /// Takes back up to `count` steps and loads.
    pub(crate) fn undo(&mut self, mut count: usize) {
        while let Some(game) = &mut self.current {
            let steps = count.min(game.steps().len());
            game.undo(steps);
            count -= steps;
            let Some(former) = self.earlier.pop_if(|_| count > 0) else { return };
            self.later.push(std::mem::replace(game, former));
            self.loads += 1;
            count -= 1;
        }
    }

    /// Takes up to `count` undone steps and loads again.
    pub(crate) fn redo(&mut self, mut count: usize) {
        while let Some(game) = &mut self.current {
            let steps = count.min(game.redoable());
            game.redo(steps);
            count -= steps;
            let Some(next) = self.later.pop_if(|_| count > 0) else { return };
            self.earlier.push(std::mem::replace(game, next));
            self.loads += 1;
            count -= 1;
        }
    }
}
