use std::ops::ControlFlow;

use super::generating::request;
use crate::meter::{Budget, Progress, Stopped};
use crate::rules::samples::maze;
use crate::rules::{Cell, Maze, MazeEdit, Player, Tile};
use crate::solve::Random;
use crate::solve::Unmet;
use crate::solve::maze::{
    Objective, count_solutions, forced_win, generate, reachable, solution, solutions, traps,
};

const P1: Player = Player::FIRST;

/// How each kind of search of a large maze ends.
fn stops(budget: Budget) -> Vec<Option<Stopped>> {
    let plain = Maze::blank(700, 700).unwrap();
    let mut with_gem = plain.clone();
    with_gem.edit(MazeEdit::Tile(Cell::new(2, 9), Tile::Gem)).unwrap();
    [plain, with_gem]
        .map(|maze| {
            [
                solution(&maze, Objective::alone(P1), budget).err(),
                forced_win(&maze, P1, 9, budget).err(),
                reachable(&maze, P1, budget).err(),
                traps(&maze, P1, budget).err(),
            ]
        })
        .concat()
}

#[test]
fn the_watcher_cancels_every_search() {
    let budget = Budget { watch: &|_| ControlFlow::Break(()), ..Budget::default() };
    assert!(stops(budget).iter().all(|stop| matches!(stop, Some(Stopped::Cancelled(_)))));
    let stopped = Stopped::Cancelled(Progress::Generating { percent: 0 });
    let made = generate(&request(400, 1, 5..=5), &mut Random::new(0), budget);
    assert_eq!(made, Err(Unmet::Stopped(stopped)));
}

#[test]
fn too_little_memory_is_never_taken_for_no_solution() {
    let budget = Budget { memory: 100_000, ..Budget::default() };
    assert!(stops(budget).iter().all(|stop| matches!(stop, Some(Stopped::OutOfMemory(_)))));
    let made = generate(&request(400, 1, 5..=5), &mut Random::new(0), budget);
    assert!(matches!(made, Err(Unmet::Stopped(Stopped::OutOfMemory(_)))));
}

/// Player 1 needs ten slides, while four others are walled in with four ways each to pass a turn.
#[test]
fn countless_solutions_saturate_the_count_and_overflow_a_list() {
    let maze = maze("1-xxxx2 x--xxxx xx--xx3 xxx--xx 4xxx--x xx5xxgx");
    let (objective, budget) =
        (Objective::of(&maze), Budget { memory: 1 << 20, ..Budget::default() });
    assert_eq!(count_solutions(&maze, objective, None, budget), Ok(u64::MAX));
    assert_eq!(solutions(&maze, objective, Some(3), budget).map(|ways| ways.len()), Ok(3));
    let all = solutions(&maze, objective, None, budget);
    assert!(matches!(all, Err(Stopped::OutOfMemory(Progress::Maze { depth: 46, .. }))));
}
