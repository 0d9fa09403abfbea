use proptest::prelude::*;

use super::oracle;
use super::scenarios::Ingredients::{Reactions, Tiles, Walls};
use super::scenarios::any_scenario;
use crate::meter::Budget;
use crate::rules::samples::{maze, seeded};
use crate::rules::{Direction, Effect, Ending, Maze, Mode, Player, Rules, Slide};
use crate::solve::maze::{Objective, Prospect, best_move, forced_win};

fn contest() -> impl Strategy<Value = (Maze, Player)> {
    let mazes = prop_oneof![
        any_scenario(Walls, 400),
        any_scenario(Tiles, 400),
        any_scenario(Reactions, 300)
    ];
    mazes.prop_map(|(maze, hero)| match maze.rules() {
        rules @ Rules { mode: Mode::Team | Mode::Together, .. } => {
            (maze.with_rules(Rules { mode: Mode::Turns, ..rules }).unwrap(), hero)
        }
        _ => (maze, hero),
    })
}

/// What follows a move of the side, looking `within` so many turns from before it.
fn prospect(maze: &Maze, side: &[Player], slide: Slide, within: u32) -> Prospect {
    let mut next = maze.clone();
    next.slide(slide).unwrap();
    let others: Vec<Player> = maze.players().filter(|player| !side.contains(player)).collect();
    let wins = |ending| matches!(ending, Ending::Won(winner) if side.contains(&winner));
    let loses = |ending| match ending {
        Ending::Won(winner) => others.contains(&winner),
        Ending::Fell(player) => side.contains(&player),
        Ending::Lost | Ending::OutOfMoves | Ending::NoGoal => false,
    };
    let soon = |turns: Option<u32>| turns.map(|turns| turns + 1).filter(|&turns| turns <= within);
    let win = soon(oracle::forced(&next, side, wins)).map(Prospect::Wins);
    win.or_else(|| soon(oracle::forced(&next, &others, loses)).map(Prospect::Loses))
        .unwrap_or(Prospect::Open(within))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn forced_wins_match_brute_force((maze, hero) in contest(), within in 0..12_u32) {
        let turns = oracle::forced(&maze, &[hero], |ending| ending == Ending::Won(hero));
        let edge = turns.unwrap_or(1);
        for within in [within, edge - 1, edge, u32::MAX] {
            let found = forced_win(&maze, hero, within, Budget::default());
            prop_assert_eq!(found, Ok(turns.filter(|&turns| turns <= within)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_best_move_wins_soonest_or_holds_out_longest((maze, ally) in contest(), within in 1..9_u32) {
        // The oracle's ending does not tell whose move it was that a reaction lost.
        if maze.rulebook().effects().any(|(_, effect)| effect == Effect::Lose) {
            return Ok(());
        }
        let (player, within) = (maze.turn(), within.min(maze.rules().within.unwrap_or(9)));
        let side = [player, ally];
        let prospects = Direction::ALL.map(|direction| prospect(&maze, &side, Slide { player, direction }, within));
        let soonest = prospects.iter().filter(|prospect| matches!(prospect, Prospect::Wins(_))).min();
        let best = *soonest.or(prospects.iter().max()).unwrap();
        let found = best_move(&maze, &side, Some(within), Budget::default()).unwrap().unwrap();
        prop_assert_eq!((found.prospect, prospects[found.slide.direction as usize]), (best, best));
    }
}

#[test]
fn the_opponent_beats_a_player_who_dawdles() {
    let mut maze =
        maze("1x-----x-- xx--x----- ---x---x-- -x----x--- ----x---2- -g-x----x- x---x-----");
    let [idler, computer] = [1, 2].map(|number| Player::new(number).unwrap());
    let par = oracle::shortest_ways(&maze, Objective::alone(computer), 1).1[0].len();
    for _ in 0..par {
        maze.slide(Slide { player: idler, direction: Direction::Up });
        let choice = best_move(&maze, &[computer], None, Budget::default()).unwrap().unwrap();
        maze.slide(choice.slide);
    }
    assert_eq!(maze.winner(), Some(computer));
    assert_eq!(best_move(&maze, &[computer], None, Budget::default()), Ok(None));
}
