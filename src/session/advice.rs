//! What the solvers tell a player: hints from where the game stands, and whether all is still well.

use super::givens;
use super::query::Counsel;
use crate::diagnostic::{count, one_of};
use crate::meter::{Budget, Stopped};
use crate::rules::{Cell, Maze, Player, Slide, Square, Sudoku};
use crate::solve::maze::{self, Objective, Prospect};
use crate::solve::sudoku::{self, Advice};

type SearchResult<T> = Result<T, Stopped>;

const LOST: &str = "This can't be won any more.";
const NO_SOLUTION: &str = "This puzzle has no solution.";
/// More wrong values than this are only counted.
const MOST_NAMED: usize = 6;

/// A shortest solution under the maze's own rules.
pub(super) fn way(maze: &Maze, budget: Budget<'_>) -> SearchResult<Option<Vec<Slide>>> {
    maze::solution(maze, Objective::of(maze), budget)
}

/// One move from the position after the `slides`, or else how many of them to undo.
pub(super) fn next_slide(
    puzzle: &Maze,
    slides: &[Slide],
    budget: Budget<'_>,
) -> SearchResult<Counsel> {
    let after = |made: usize| {
        let mut maze = puzzle.clone();
        for &slide in &slides[..made] {
            maze.slide(slide);
        }
        maze
    };
    let maze = after(slides.len());
    if let Some([slide, rest @ ..]) = way(&maze, budget)?.as_deref() {
        return Ok(match rest.len() {
            0 => told(*slide, "that wins", &maze),
            more => told(*slide, &format!("a win is then {} away", count(more, "move")), &maze),
        });
    }
    // A game that can be won could also be won before, so a binary search finds the wrong move.
    let (mut low, mut high) = (0, slides.len());
    while low < high {
        let middle = low.midpoint(high);
        if way(&after(middle), budget)?.is_some() { low = middle + 1 } else { high = middle }
    }
    if low == 0 {
        let reason = if puzzle.is_over() { None } else { maze::why_unsolvable(puzzle, budget)? };
        return Ok(
            reason.map_or_else(|| NO_SOLUTION.into(), |why| format!("{NO_SOLUTION} {why}").into())
        );
    }
    Ok(format!("{LOST} Undo {}, and it can.", count(slides.len() + 1 - low, "move")).into())
}

/// The best move against the computer.
pub(super) fn best_reply(
    maze: &Maze,
    against: &[Player],
    budget: Budget<'_>,
) -> SearchResult<Counsel> {
    let Some(choice) = maze::best_move(maze, &humans(maze, against), None, budget)? else {
        return Ok("The game is over: undo, or start again.".into());
    };
    let why = match choice.prospect {
        Prospect::Wins(_) => "that forces a win",
        Prospect::Open(_) => "the game stays open",
        Prospect::Loses(_) => "that holds out longest",
    };
    Ok(told(choice.slide, why, maze))
}

fn told(Slide { player, direction }: Slide, why: &str, maze: &Maze) -> Counsel {
    Counsel {
        target: maze.position(player),
        ..format!("Slide {player} {direction}: {why}.").into()
    }
}

fn humans(maze: &Maze, against: &[Player]) -> Vec<Player> {
    maze.players().filter(|player| !against.contains(player)).collect()
}

/// Whether the game can still be won.
pub(super) fn chances(maze: &Maze, against: &[Player], budget: Budget<'_>) -> SearchResult<String> {
    if against.is_empty() {
        let lost = || format!("{LOST} A hint says how far to undo.");
        return Ok(way(maze, budget)?.map_or_else(lost, |_| "This can still be won.".into()));
    }
    let players = humans(maze, against);
    match maze::best_move(maze, &players, None, budget)?.map(|choice| choice.prospect) {
        Some(Prospect::Wins(_)) => return Ok("You can force a win.".into()),
        Some(Prospect::Loses(_)) => {
            return Ok("The computer can force a win: undo, or start again.".into());
        }
        _ => {}
    }
    for player in players {
        let objective = Objective { winner: Some(player), ..Objective::of(maze) };
        if maze::solution(maze, objective, budget)?.is_some() {
            return Ok("This can still be won, if the computer lets you.".into());
        }
    }
    Ok(LOST.into())
}

/// Where to look, the technique, and the step; or else the values that are in the way.
pub(super) fn next_value(grid: &Sudoku, budget: Budget<'_>) -> SearchResult<Counsel> {
    let Some(advice) = sudoku::hint(grid, budget)?.and_then(|steps| Advice::of(&steps)) else {
        return mistakes(grid, budget);
    };
    let stages = vec![advice.look, advice.technique, advice.reasons.join(" ")];
    Ok(Counsel { stages, lit: advice.cells, wrong: Vec::new(), target: Some(advice.placed.0) })
}

pub(super) fn mistakes(grid: &Sudoku, budget: Budget<'_>) -> SearchResult<Counsel> {
    let Some(wrong) = wrong_values(grid, budget)? else { return Ok(NO_SOLUTION.into()) };
    let words = match wrong.len() {
        0 => "Every value so far is right.".into(),
        1 => format!("1 value is wrong: {}.", wrong[0]),
        many @ ..=MOST_NAMED => format!("{many} values are wrong: {}.", one_of(&wrong, "and")),
        many => format!("{many} values are wrong, and are marked."),
    };
    Ok(Counsel { wrong, ..words.into() })
}

/// The placed values that no solution has along with the right ones before them. `None` if the
/// givens have no solution.
fn wrong_values(grid: &Sudoku, budget: Budget<'_>) -> SearchResult<Option<Vec<Cell>>> {
    let mut right = givens(grid);
    let Some(mut solution) = sudoku::solution(&right, budget)? else { return Ok(None) };
    let mut wrong = Vec::new();
    for cell in grid.shape().cells().filter(|&it| matches!(grid.square(it), Square::Placed(_))) {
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
