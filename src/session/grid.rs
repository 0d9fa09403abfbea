//! A player's actions in a grid.
//!
//! Placing a value removes no pencil mark. The marks that it rules out are only hidden, so they are
//! back as soon as the value is corrected.

use serde::{Deserialize, Serialize};

use super::{Action, Event, Session};
use crate::game::{Game, Mark, narrate};
use crate::rules::{Address, Board, Cell, Edit, Move, PlaceOutcome, Placement, Square, Sudoku};

/// What a value's key writes: the value itself, or a mark in the centre or a corner of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PencilMode {
    Off,
    Centre,
    Corner,
}

/// What was done, or why nothing was.
type Report = Result<String, String>;

impl Session {
    pub(super) fn act_in_grid(&mut self, action: Action, game: &mut Game) {
        let (Board::Sudoku(grid), before) = (game.board().clone(), game.steps().len()) else {
            return;
        };
        let report = match action {
            Action::Touch { cell, extends } => return self.select(cell, extends),
            Action::MoveCursor { direction, extends } => {
                return self.select(self.cursor().step(direction), extends);
            }
            Action::SelectAll => {
                return self.selection = grid.shape().cells().collect();
            }
            Action::TakePencil(pencil) => return self.pencil = pencil,
            Action::Write { value, pencil } if grid.is_value(value) => {
                match pencil.unwrap_or(self.pencil) {
                    PencilMode::Off => self.write(value, game),
                    pencil => self.mark(value, pencil == PencilMode::Corner, &grid, game),
                }
            }
            Action::Clear => self.clear(&grid, game),
            Action::MarkAll => mark_all(&grid, game),
            _ => return,
        };
        match report {
            Ok(news) => {
                game.join_from(before);
                // The other wrong values stay marked while they are mended one by one.
                let mut wrong = std::mem::take(&mut self.counsel.wrong);
                wrong.retain(|cell| !self.selection.contains(cell));
                self.changed(game, news);
                self.counsel.wrong = wrong;
                self.note_result(game);
            }
            Err(refusal) => self.news = refusal,
        }
        if let Action::Write { value, pencil: None } = action {
            self.just_written = (self.pencil == PencilMode::Off).then_some((value, before));
        }
    }

    pub(super) fn cursor(&self) -> Cell {
        self.selection[self.selection.len() - 1]
    }

    fn select(&mut self, cell: Cell, extends: bool) {
        if self.puzzle.contains(cell) {
            self.selection.retain(|&other| extends && other != cell);
            self.selection.push(cell);
        }
    }

    /// Why the cell under the cursor was left as it is.
    fn unchanged(&self, grid: &Sudoku) -> String {
        let cell = self.cursor();
        match grid.square(cell) {
            Square::Given(_) => format!("{cell} is a given, and stays"),
            Square::Placed(old) => format!("{cell} holds {old}; clear it first"),
            Square::Empty => format!("{cell} is empty"),
        }
    }

    fn write(&mut self, value: u8, game: &mut Game) -> Report {
        let (before, mut news) = (game.steps().len(), None);
        for cell in self.selection.clone() {
            news = self.place(cell, value, game).or(news);
        }
        let Board::Sudoku(grid) = game.board() else { return Err(String::new()) };
        let news = news.unwrap_or_else(|| self.unchanged(grid));
        if game.steps().len() > before { Ok(news) } else { Err(news) }
    }

    /// Tries a value in a cell that it could change. A placed value stays if the new one is refused.
    fn place(&mut self, cell: Cell, value: u8, game: &mut Game) -> Option<String> {
        let Board::Sudoku(mut grid) = game.board().clone() else { return None };
        let old = grid.square(cell);
        if matches!(old, Square::Given(_)) || old == Square::Placed(value) {
            return None;
        }
        grid.set_square(cell, Square::Empty);
        let outcome = grid.judge(cell, value);
        let mut trial = Game::new(Board::Sudoku(grid), None);
        if outcome != PlaceOutcome::Placed {
            self.events.push(Event::Refused { cell, value, clash: outcome.clash() });
        } else if old != Square::Empty {
            game.edit(Edit::Erase(cell)).ok();
        }
        let is_tried = outcome == PlaceOutcome::Placed || old == Square::Empty;
        let game = if is_tried { game } else { &mut trial };
        game.play(placement(cell, value));
        Some(narrate(game))
    }

    /// Adds the mark to the selected cells, or takes it out if they all have it.
    fn mark(&self, value: u8, is_corner: bool, grid: &Sudoku, game: &mut Game) -> Report {
        let empty = self.selection.iter().filter(|&&cell| grid.value(cell).is_none());
        let mut marks: Vec<Mark> = empty.map(|&cell| Mark { cell, is_corner, value }).collect();
        if marks.is_empty() {
            return Err(self.unchanged(grid));
        }
        let bare = givens(grid);
        marks.retain(|&mark| is_shown(mark, grid, &bare));
        if marks.is_empty() {
            return Err(format!("a value that you placed rules {value} out there"));
        }
        if !marks.iter().all(|mark| game.marks().contains(mark)) {
            marks.retain(|mark| !game.marks().contains(mark));
        }
        game.toggle_marks(&marks);
        Ok(narrate(game))
    }

    /// Takes out the selected cells' placed values, or their marks if they have none.
    fn clear(&self, grid: &Sudoku, game: &mut Game) -> Report {
        let is_placed = |&&cell: &&Cell| matches!(grid.square(cell), Square::Placed(_));
        let is_selected = |mark: &&Mark| self.selection.contains(&mark.cell);
        let marks: Vec<Mark> = game.marks().iter().filter(is_selected).copied().collect();
        if self.selection.iter().any(|cell| is_placed(&cell)) {
            for &cell in self.selection.iter().filter(is_placed) {
                game.edit(Edit::Erase(cell)).ok();
            }
        } else if marks.is_empty() {
            return Err(self.unchanged(grid));
        } else {
            game.toggle_marks(&marks);
        }
        Ok(narrate(game))
    }
}

pub(super) fn placement(cell: Cell, value: u8) -> Move {
    Move::Place(Placement { address: Address::Cell(cell), value: value.into() })
}

/// The grid without its placed values.
pub(crate) fn givens(grid: &Sudoku) -> Sudoku {
    let given = |square: &Square| if let Square::Given(value) = square { *value } else { 0 };
    grid.with_givens(grid.squares().iter().map(given))
}

/// Whether a mark is in an empty cell, and no placed value is what rules it out.
pub(super) fn is_shown(Mark { cell, value, .. }: Mark, grid: &Sudoku, givens: &Sudoku) -> bool {
    let fits = |grid: &Sudoku| grid.judge(cell, value) == PlaceOutcome::Placed;
    grid.value(cell).is_none() && (fits(grid) || !fits(givens))
}

/// Gives the cells that have no centre marks every value that the givens allow. Marks that the
/// player has narrowed down stay as they are.
fn mark_all(grid: &Sudoku, game: &mut Game) -> Report {
    let bare = givens(grid);
    let centre = |cell, value| Mark { cell, is_corner: false, value };
    let is_unmarked =
        |&cell: &Cell| game.marks().range(centre(cell, 0)..centre(cell, u8::MAX)).next().is_none();
    let cells = grid.shape().cells().filter(is_unmarked);
    let marks: Vec<Mark> =
        cells.flat_map(|cell| bare.candidates(cell).map(move |it| centre(cell, it))).collect();
    if marks.is_empty() {
        return Err("every empty cell has its marks already".into());
    }
    game.toggle_marks(&marks);
    Ok("each unmarked cell is marked with the values that it can take".into())
}
