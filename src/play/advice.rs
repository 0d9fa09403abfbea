//! What the solvers tell a player: hints, and whether all is still well.

use std::ops::ControlFlow;

use super::{Result, Session};
use crate::diagnostic::count;
use crate::game::Game;
use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Cell, Maze, Player, Slide, Square, Sudoku};
use crate::solve::maze::{self, Objective, Prospect};
use crate::solve::sudoku::{self, Advice};

/// In reports of progress, about a tenth of a second: keys typed ahead don't stop quick work.
pub(super) const DEAF_AT_FIRST: u32 = 600;
const LOST: &str = "This can't be won any more: u undoes, and R starts again.";

impl Session<'_> {
    pub(super) fn give_hint(&mut self, game: &Game) -> Result {
        match game.board() {
            Board::Maze(maze) if !self.options.against.is_empty() => {
                let humans = self.humans(maze);
                self.advise(
                    game,
                    |budget| maze::best_move(maze, &humans, None, budget),
                    |_, choice| {
                        choice.map_or_else(String::new, |choice| {
                            let Slide { player, direction } = choice.slide;
                            let why = match choice.prospect {
                                Prospect::Wins(_) => "that forces a win",
                                Prospect::Open(_) => "the game stays open",
                                Prospect::Loses(_) => "that holds out longest",
                            };
                            format!("Slide {player} {direction}: {why}.")
                        })
                    },
                )
            }
            Board::Maze(_) if self.options.has_own_win => self.cannot_tell(),
            Board::Maze(maze) => self.advise(
                game,
                |budget| way(maze, budget),
                |this, way| {
                    let Some([Slide { player, direction }, rest @ ..]) = way.as_deref() else {
                        return LOST.into();
                    };
                    this.picked = Some(*player);
                    match rest.len() {
                        0 => format!("Slide {player} {direction}: that wins."),
                        more => format!(
                            "Slide {player} {direction}: a win is then {} away.",
                            count(more, "move")
                        ),
                    }
                },
            ),
            Board::Sudoku(_) if self.hint.is_some() => {
                self.news = self.next_stage().into();
                Ok(())
            }
            Board::Sudoku(grid) => self.advise(
                game,
                |budget| sudoku::hint(grid, budget),
                |this, steps| {
                    this.hint = steps.and_then(|steps| Advice::of(&steps)).map(|hint| (hint, 0));
                    this.next_stage()
                },
            ),
        }
    }

    fn next_stage(&mut self) -> String {
        let Some((hint, told)) = &mut self.hint else {
            return "The grid can't be completed as it stands: ! marks the wrong values.".into();
        };
        *told += 1;
        self.overlay.lit.clone_from(&hint.cells);
        self.overlay.focus = hint.cells.first().copied();
        match *told {
            1 => format!("{} (? tells more)", hint.look),
            2 => format!("{} (? tells more)", hint.technique),
            _ => {
                (self.cursor, self.overlay.focus) = (hint.placed.0, None);
                match &hint.reasons[..] {
                    [reason] => reason.clone(),
                    reasons => format!("{} {}", hint.answer, reasons.join(" ")),
                }
            }
        }
    }

    pub(super) fn check(&mut self, game: &Game) -> Result {
        match game.board() {
            Board::Maze(_) if self.options.has_own_win => self.cannot_tell(),
            Board::Maze(maze) if !self.options.against.is_empty() => {
                let humans = self.humans(maze);
                self.advise(
                    game,
                    |budget| chances(maze, &humans, budget),
                    |_, chances| chances.into(),
                )
            }
            Board::Maze(maze) => self.advise(
                game,
                |budget| way(maze, budget),
                |_, way| way.map_or(LOST, |_| "This can still be won.").into(),
            ),
            Board::Sudoku(grid) => self.advise(
                game,
                |budget| wrong_values(grid, budget),
                |this, wrong| {
                    let Some(wrong) = wrong else { return "This puzzle has no solution.".into() };
                    this.overlay.wrong = wrong;
                    match this.overlay.wrong.len() {
                        0 => "Every value so far is right.".into(),
                        1 => "1 value is wrong: it stands between ! and !.".into(),
                        many => format!("{many} values are wrong: they stand between ! and !."),
                    }
                },
            ),
        }
    }

    fn cannot_tell(&mut self) -> Result {
        self.news = "The script decides what wins here, so there is no advice.".into();
        Ok(())
    }

    /// Runs a search that any key stops, and makes news of its answer.
    fn advise<T>(
        &mut self,
        game: &Game,
        search: impl FnOnce(Budget<'_>) -> std::result::Result<T, Stopped>,
        words: impl FnOnce(&mut Self, T) -> String,
    ) -> Result {
        self.news = "Thinking… any key stops that.".into();
        self.show(game)?;
        self.news = match self.until_a_key(DEAF_AT_FIRST, search)? {
            Ok(answer) => words(self, answer).into(),
            Err(Stopped::Cancelled(_)) => "Stopped thinking.".into(),
            Err(Stopped::OutOfMemory(_)) => {
                "That takes more memory than --max-memory allows.".into()
            }
        };
        Ok(())
    }

    pub(super) fn until_a_key<T>(
        &self,
        deaf_for: u32,
        search: impl FnOnce(Budget<'_>) -> T,
    ) -> Result<T> {
        let reports = std::cell::Cell::new(0);
        let watch = |_| {
            let is_listening = reports.replace(reports.get() + 1) >= deaf_for;
            let must_stop = is_listening && self.screen.wait(0);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let answer = search(Budget { watch: &watch, ..self.budget });
        self.budget.stop.check().map(|()| answer)
    }
}

type Searched<T> = std::result::Result<T, Stopped>;

/// A shortest solution under the maze's own rules.
pub(super) fn way(maze: &Maze, budget: Budget<'_>) -> Searched<Option<Vec<Slide>>> {
    maze::solution(maze, Objective::of(maze), budget)
}

/// How the game stands for these players, against the computer.
fn chances(maze: &Maze, players: &[Player], budget: Budget<'_>) -> Searched<&'static str> {
    match maze::best_move(maze, players, None, budget)?.map(|choice| choice.prospect) {
        Some(Prospect::Wins(_)) => return Ok("You can force a win."),
        Some(Prospect::Loses(_)) => {
            return Ok("The computer can force a win: u undoes, and R starts again.");
        }
        _ => {}
    }
    for &player in players {
        let objective = Objective { winner: Some(player), ..Objective::of(maze) };
        if maze::solution(maze, objective, budget)?.is_some() {
            return Ok("This can still be won, if the computer lets you.");
        }
    }
    Ok(LOST)
}

/// The placed values that no solution has along with the right ones before them. `None` if the
/// givens have no solution.
fn wrong_values(grid: &Sudoku, budget: Budget<'_>) -> Searched<Option<Vec<Cell>>> {
    let placed =
        || grid.shape().cells().filter(|&cell| matches!(grid.square(cell), Square::Placed(_)));
    let mut right = grid.clone();
    placed().for_each(|cell| right.set_square(cell, Square::Empty));
    let Some(mut solution) = sudoku::solution(&right, budget)? else { return Ok(None) };
    let mut wrong = Vec::new();
    for cell in placed() {
        right.set_square(cell, grid.square(cell));
        if grid.value(cell) == Some(solution[cell.index(grid.size())]) {
            continue;
        }
        match sudoku::solution(&right, budget)? {
            Some(other) => solution = other,
            None => {
                right.set_square(cell, Square::Empty);
                wrong.push(cell);
            }
        }
    }
    Ok(Some(wrong))
}
