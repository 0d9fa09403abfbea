//! A level as it is printed: the puzzle with its rules, and its answer.

use serde_json::{Value, json};

use super::{WorkedAnswer, bare, legend, picture};
use crate::diagnostic::{count, joined};
use crate::formats::{self, SvgOptions};
use crate::rules::{Board, Maze, Piece, Player, Slide, Square};
use crate::session::givens;

/// A longer way is too tangled to follow as arrows.
const MOST_ARROWS: usize = 14;
const MOST_STAGES: usize = 4;

pub(super) fn card(board: &Board, answer: &WorkedAnswer) -> Value {
    let on_paper = || SvgOptions { labels: true, ..bare() };
    // Each is a picture, if there is one, and its caption.
    let figures: Vec<(Option<String>, String)> = match (answer, board) {
        (WorkedAnswer::Slides(slides), Board::Maze(maze)) => {
            let slide = |&(number, direction): &(u8, _)| {
                Some(Slide { player: Player::new(number.into())?, direction })
            };
            let way: Vec<Slide> = slides.iter().filter_map(slide).collect();
            if reads_as_arrows(maze, &way) {
                vec![(Some(formats::svg(board, &way, &on_paper())), in_words(maze, &way))]
            } else {
                stages(maze, &way)
            }
        }
        (WorkedAnswer::Values { values, is_unique }, Board::Sudoku(grid)) => {
            let mut filled = givens(grid);
            for (cell, &value) in grid.shape().cells().zip(values) {
                if filled.value(cell).is_none() {
                    filled.set_square(cell, Square::Placed(value));
                }
            }
            let words = if *is_unique { "" } else { "One of several solutions." };
            vec![(Some(picture(&Board::Sudoku(filled), on_paper())), words.into())]
        }
        (WorkedAnswer::Unsolvable, _) => vec![(None, "This puzzle has no solution.".into())],
        _ => vec![(None, "This puzzle is too hard for pz to have worked its answer out.".into())],
    };
    let (rules, widest_beside_its_rules) = match board {
        Board::Maze(maze) => ([vec![super::player::SLIDING.into()], maze.key().rules].concat(), 18),
        Board::Sudoku(grid) => (grid.rules_in_words(), 12),
    };
    json!({
        "picture": picture(board, on_paper()),
        "isLarge": board.rows().max(board.cols()) > widest_beside_its_rules,
        "about": { "story": board.caption().story(), "rules": rules, "legend": legend(board, false) },
        "par": answer.par().moves().map(|par| format!("Par, the fewest moves that win: {par}.")),
        "answer": figures,
    })
}

/// Whether the way is short, and moves nothing but players.
fn reads_as_arrows(maze: &Maze, way: &[Slide]) -> bool {
    let mut maze = maze.clone();
    way.len() <= MOST_ARROWS
        && way.iter().all(|&slide| {
            let path = maze.path(slide);
            maze.slide(slide);
            path.iter().all(|stride| matches!(stride.piece, Piece::Player(_)))
        })
}

/// The maze after each part of the way, with that part's moves.
fn stages(start: &Maze, way: &[Slide]) -> Vec<(Option<String>, String)> {
    let (mut maze, mut made) = (start.clone(), 0);
    let parts = way.chunks(way.len().div_ceil(MOST_STAGES).max(2));
    let stage = |part: &[Slide]| {
        for &slide in part {
            maze.slide(slide);
        }
        made += part.len();
        let words = format!("After {}: {}", count(made, "move"), in_words(start, part));
        (Some(picture(&Board::Maze(maze.clone()), bare())), words)
    };
    parts.map(stage).collect()
}

/// Such as "p1 up, left ×3; p2 down."
fn in_words(maze: &Maze, way: &[Slide]) -> String {
    let run = |run: &[Slide]| match run.len() {
        1 => run[0].direction.to_string(),
        times => format!("{}\u{a0}×{times}", run[0].direction),
    };
    let turn = |turn: &[Slide]| {
        let name = (maze.players().count() > 1).then(|| format!("{} ", turn[0].player));
        name.unwrap_or_default() + &joined(turn.chunk_by(Slide::eq).map(run), ", ")
    };
    match way {
        [] => "No move is needed.".into(),
        _ => joined(way.chunk_by(|a, b| a.player == b.player).map(turn), "; ") + ".",
    }
}
