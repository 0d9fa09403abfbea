//! Whatever its reactions, a maze reads back as it was written, and the solver agrees with a brute force.
#![no_main]

#[path = "../../src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/meter/mod.rs"]
mod meter;
#[path = "../../src/solve/maze/tests/oracle.rs"]
mod oracle;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/rules/maze/samples/reactions.rs"]
mod samples;
#[path = "../../src/solve/mod.rs"]
mod solve;

use diagnostic::Source;
use meter::Budget;
use rules::Board;
use solve::maze::{Objective, count_solutions, solution};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = bytes.iter().map(|&byte| usize::from(byte));
    let maze = samples::maze_with_reactions(&mut |limit| choices.next().unwrap_or(0) % limit);
    let board = Board::Maze(maze.clone());
    let again = formats::read(&Source::new("again", formats::drawing(&board)), Default::default());
    assert_eq!(again.unwrap().boards, [board]);

    let objective = Objective::of(&maze);
    if !maze.is_over() && oracle::closure(&maze, objective, 2_000).is_some() {
        let (count, first) = oracle::shortest_ways(&maze, objective, 1);
        let way = solution(&maze, objective, Budget::default()).unwrap();
        assert_eq!(way.map(|way| way.len()), first.first().map(Vec::len));
        assert_eq!(count_solutions(&maze, objective, None, Budget::default()), Ok(count));
    }
});
