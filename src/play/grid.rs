//! The keys of a sudoku.

use super::{Key, Session};
use crate::game::{Game, Games, narrate};
use crate::rules::{Address, Board, Cell, Edit, Move, PlaceOutcome, Placement, Square, Sudoku};

impl Session<'_> {
    pub(super) fn press_in_grid(&mut self, key: Key, games: &mut Games) {
        let Some(game) = games.current() else { return };
        match key {
            Key::Arrow(direction) if game.board().contains(self.cursor.step(direction)) => {
                self.cursor = self.cursor.step(direction);
            }
            Key::Char(' ') => self.is_pencilling ^= true,
            Key::Delete | Key::Backspace | Key::Char('0') => self.change(games, Self::clear),
            Key::Char('*') => self.change(games, |_, game, sudoku| {
                let values = || 1..=sudoku.size() as u8;
                let empty = sudoku.shape().cells().filter(|&cell| sudoku.value(cell).is_none());
                let fitting = |cell| values().filter(|&value| fits(sudoku, cell, value)).collect();
                game.marks = empty.map(|cell| (cell, fitting(cell))).collect();
                Ok("each empty cell is marked with the values that it can take".into())
            }),
            _ => {}
        }
    }

    /// A value's key.
    pub(super) fn enter(&mut self, value: u8, games: &mut Games) {
        self.change(games, |this, game, sudoku| match sudoku.square(this.cursor) {
            Square::Given(_) => Err(format!("{} is a given, and stays", this.cursor)),
            Square::Placed(old) if old == value || this.is_pencilling => {
                Err(format!("{} holds {old}; Delete clears it", this.cursor))
            }
            Square::Empty if this.is_pencilling => Ok(toggle_mark(game, this.cursor, value)),
            Square::Empty => Ok(place(game, this.cursor, value)),
            Square::Placed(_) => replace(game, this.cursor, value),
        });
    }

    fn clear(&self, game: &mut Game, sudoku: &Sudoku) -> Result<String, String> {
        let cell = self.cursor;
        match sudoku.square(cell) {
            Square::Given(_) => Err(format!("{cell} is a given, and stays")),
            Square::Placed(_) if game.edit(Edit::Erase(cell)).is_ok() => Ok(narrate(game)),
            _ if game.marks.remove(&cell).is_some() => {
                Ok(format!("{cell} has no pencil marks now"))
            }
            _ => Err(format!("{cell} is empty")),
        }
    }

    /// Makes one change that `u` takes back. `attempt` tells what it did, or why it did nothing.
    fn change(
        &mut self,
        games: &mut Games,
        attempt: impl FnOnce(&Self, &mut Game, &Sudoku) -> Result<String, String>,
    ) {
        let Some(before) = games.current().cloned() else { return };
        let (Some(game), Board::Sudoku(sudoku)) = (games.current_mut(), before.board()) else {
            return;
        };
        match attempt(self, game, sudoku) {
            Ok(news) => {
                self.timeline.note(&before);
                // The other wrong values stay marked while they are mended one by one.
                let mut wrong = std::mem::take(&mut self.overlay.wrong);
                wrong.retain(|&cell| cell != self.cursor);
                self.changed(news);
                self.shows_step = game.steps().len() > before.steps().len();
                self.overlay.wrong = wrong;
            }
            Err(refusal) => self.news = refusal.into(),
        }
    }
}

fn toggle_mark(game: &mut Game, cell: Cell, value: u8) -> String {
    let marks = game.marks.entry(cell).or_default();
    let was_there = !marks.insert(value) && marks.remove(&value);
    game.marks.retain(|_, marks| !marks.is_empty());
    format!("{value} {} at {cell}", if was_there { "rubbed out" } else { "pencilled in" })
}

/// Tries a value, and rubs out the marks that it rules out.
fn place(game: &mut Game, cell: Cell, value: u8) -> String {
    let before = game.board().clone();
    game.play(Move::Place(Placement { address: Address::Cell(cell), value: value.into() }));
    if let (Board::Sudoku(before), Board::Sudoku(after)) = (before, game.board().clone()) {
        game.marks.retain(|&cell, marks| {
            marks.retain(|&mark| fits(&after, cell, mark) || !fits(&before, cell, mark));
            !marks.is_empty() && after.value(cell).is_none()
        });
    }
    narrate(game)
}

/// The old value stays if the new one is refused.
fn replace(game: &mut Game, cell: Cell, value: u8) -> Result<String, String> {
    let mut trial = game.clone();
    trial.edit(Edit::Erase(cell)).ok();
    let is_allowed = matches!(trial.board(), Board::Sudoku(sudoku) if fits(sudoku, cell, value));
    let news = place(&mut trial, cell, value);
    if !is_allowed {
        return Err(news);
    }
    *game = trial;
    Ok(news)
}

fn fits(sudoku: &Sudoku, cell: Cell, value: u8) -> bool {
    sudoku.judge(cell, value) == PlaceOutcome::Placed
}
