use std::collections::BTreeSet;

use super::shrink::simpler;
use super::*;
use crate::rules::{Cell, Tile};

fn plan(function: CourseFunction, seed: u64) -> Plan {
    Plan { function, seed, size: None, players: None }
}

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
fn the_first_six_cases_cover_every_outcome_that_their_function_can_have() {
    for (function, seed) in CourseFunction::ALL
        .into_iter()
        .flat_map(|function| (0..10).map(move |seed| (function, seed)))
    {
        let mut outcomes = BTreeSet::new();
        for index in 0..6 {
            function.play(&plan(function, seed).board(index), |played| {
                outcomes.extend([played.outcome()])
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
            let board = Plan { size, ..plan(function, 1) }.board(index);
            assert_is_a_course_input(&board);
            simpler(&board, function).iter().for_each(assert_is_a_course_input);
        }
    }
}
