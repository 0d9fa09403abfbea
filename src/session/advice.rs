//! Hints and checks in words, for a session and for the `hint` command.

use super::givens;
use super::query::Counsel;
use crate::diagnostic::{count, one_of};
use crate::meter::{Budget, Stopped};
use crate::rules::{Cell, Maze, Player, Slide, Square, Sudoku};
use crate::solve::maze::{self, ChosenMove, Objective, Prospect};
use crate::solve::sudoku::{self, Advice};

type SearchResult<T> = Result<T, Stopped>;

const LOST: &str = "This can't be won any more.";
const NO_SOLUTION: &str = "This puzzle has no solution.";
/// More wrong values than this are only counted.
const MOST_NAMED: usize = 6;

/// A shortest solution under the maze's own rules.
pub(crate) fn way(maze: &Maze, budget: Budget<'_>) -> SearchResult<Option<Vec<Slide>>> {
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
    if let Some(way @ [slide, ..]) = way(&maze, budget)?.as_deref() {
        let target = maze.position(slide.player);
        return Ok(Counsel { target, ..first_move(&maze, way).unwrap_or_default().into() });
    }
    let is_solvable = |undone| way(&after(slides.len() - undone), budget).map(|it| it.is_some());
    if let Some(moves) = steps_to_undo(slides.len(), is_solvable)? {
        return Ok(format!("{LOST} Undo {} to recover.", count(moves, "move")).into());
    }
    let reason = maze::why_unsolvable(puzzle, budget)?;
    Ok(reason.map_or_else(|| NO_SOLUTION.into(), |why| format!("{NO_SOLUTION} {why}").into()))
}

/// A sentence on the first move of a solution. `None` if it has no moves.
pub(crate) fn first_move(maze: &Maze, way: &[Slide]) -> Option<String> {
    let end = if maze.is_course() { "the goal" } else { "the win" };
    let reason = match way.len() {
        1 => "that wins".into(),
        moves => format!("{end} is {moves} moves away, this one included"),
    };
    way.first().map(|slide| format!("Slide {} {}: {reason}.", slide.player, slide.direction))
}

/// How many of an unsolvable game's `steps` to undo to make it solvable, if any number does.
///
/// It is a galloping search, so a long game needs few solves. An edit can make a game solvable again,
/// so the latest steps are tried one by one.
pub(crate) fn steps_to_undo<E>(
    steps: usize,
    is_solvable: impl Fn(usize) -> Result<bool, E>,
) -> Result<Option<usize>, E> {
    let (mut too_few, mut enough) = (0, 1);
    while too_few < steps && !is_solvable(enough)? {
        (too_few, enough) = (enough, steps.min(if enough < 16 { enough + 1 } else { enough * 2 }));
    }
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        *(if is_solvable(middle)? { &mut enough } else { &mut too_few }) = middle;
    }
    Ok((too_few < steps).then_some(enough))
}

/// The best move against the computer.
pub(super) fn best_reply(
    maze: &Maze,
    against: &[Player],
    budget: Budget<'_>,
) -> SearchResult<Counsel> {
    Ok(match maze::best_move(maze, &humans(maze, against), None, budget)? {
        Some(choice) => Counsel { target: maze.position(maze.turn()), ..reply(choice).into() },
        None => "The game is over: undo, or start again.".into(),
    })
}

/// A sentence on a move against opponents, and on what follows from it.
pub(crate) fn reply(ChosenMove { slide, prospect }: ChosenMove) -> String {
    let Slide { player, direction } = slide;
    let reason = match prospect {
        Prospect::Wins(1) => "that wins".into(),
        Prospect::Wins(turns) => {
            format!("that wins in {turns} turns, this one included, whatever the others do")
        }
        Prospect::Open(1) => "no move wins at once, and this one does not lose".into(),
        Prospect::Open(turns) => {
            format!("neither side can then force a win in the next {turns} turns")
        }
        Prospect::Loses(1) => "every move loses at once".into(),
        Prospect::Loses(turns) => format!(
            "that holds out longest, but {player} can be beaten in {turns} turns, this one included"
        ),
    };
    format!("Slide {player} {direction}: {reason}.")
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
