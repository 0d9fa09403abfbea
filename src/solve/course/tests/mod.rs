mod bugs;

use std::collections::BTreeSet;

use super::*;
use crate::rules::{Cell, CourseFunction, Player, Tile};

fn assert_is_a_course_input(board: &Board) {
    match board {
        Board::Maze(maze) => {
            let is_edge = |cell: &Cell| {
                [1, maze.rows() as i16].contains(&cell.row)
                    || [1, maze.cols() as i16].contains(&cell.col)
            };
            assert!(
                Cell::all(maze.rows(), maze.cols())
                    .filter(is_edge)
                    .all(|cell| maze.tile(cell) == Tile::Barrier)
            );
            assert!(maze.players().eq(Player::all().take(maze.players().count())));
            assert!(!maze.is_over() && !maze.moves.is_empty());
        }
        Board::Sudoku(sudoku) => {
            assert_eq!(sudoku.signs().count(), sudoku.shape().neighbour_pairs().count());
            assert!(sudoku.conflicts().is_empty() && !sudoku.moves.is_empty());
        }
    }
}

#[test]
fn the_first_ten_cases_cover_every_outcome_that_their_function_can_have() {
    for (function, seed) in CourseFunction::ALL
        .into_iter()
        .flat_map(|function| (0..10).map(move |seed| (function, seed)))
    {
        let mut outcomes = BTreeSet::new();
        for index in 0..10 {
            function.play(&board(&CasePlan::new(function, seed), index), |played| {
                outcomes.extend([played.outcome()]);
            });
        }
        let wanted: &[&str] = match function {
            CourseFunction::OnePlayerOneSlide => &["blocked", "moved", "won"],
            _ if function.is_for_mazes() => &["blocked", "moved", "over", "won"],
            _ => &["box", "column", "full", "placed", "row", "sign"],
        };
        assert_eq!(Vec::from_iter(outcomes), wanted, "{function:?}, seed {seed}");
    }
}

#[test]
fn cases_and_their_smaller_versions_are_course_inputs() {
    for function in CourseFunction::ALL {
        let sizes = if function.is_for_mazes() {
            [None, Some(5), Some(30)]
        } else {
            [None, Some(2), Some(12)]
        };
        for (size, index) in
            sizes.into_iter().flat_map(|size| (0..10).map(move |index| (size, index)))
        {
            let plan = CasePlan {
                size: size.map(|side| [side..=side, side..=side]),
                ..CasePlan::new(function, 1)
            };
            let board = board(&plan, index);
            for board in simpler(&board, &plan).unwrap().iter().chain([&board]) {
                assert_is_a_course_input(board);
                if let (CourseFunction::ManyPlayersOneSlide, Board::Maze(maze)) = (function, board)
                {
                    assert!(maze.moves.len() >= maze.players().count());
                }
            }
        }
    }
}

#[test]
fn the_usual_cases_need_the_twentieth_move_and_the_twentieth_column() {
    for function in [CourseFunction::OnePlayerManySlides, CourseFunction::ManyPlayersManySlides] {
        for seed in 0..10 {
            let is_telling = |index| {
                let start = board(&CasePlan::new(function, seed), index);
                let Board::Maze(maze) = &start else { return false };
                let cut = maze.clone().with_moves(&maze.moves[..maze.moves.len().min(19)]);
                maze.rows() >= 17
                    && maze.cols() >= 21
                    && function.result(&Board::Maze(cut)) != function.result(&start)
            };
            assert!((0..25).any(is_telling), "{function:?}, seed {seed}");
        }
    }
}
