//! Chooses a move against other players, by iterative deepening over the AND/OR search of `versus`.

use std::cmp::Reverse;

use super::gate;
use super::graph::Outcome;
use super::objective::{Objective, moves_left};
use super::solutions::SolutionsWanted;
use super::versus::{AndOrSearch, START};
use crate::meter::{Meter, Stopped};
use crate::rules::{Direction, Maze, Mode, Player, Slide, SlideOutcome};

/// The steps of work that the opponent may spend on looking ahead, and on each look at how far a
/// win is. Together they take well under a second.
const LOOKING_AHEAD: u64 = 5_000_000;
const LOOKING_AROUND: u64 = 300_000;
/// No defence is planned further ahead than this.
const MOST_TURNS: u32 = 200;

/// A move, and what is known to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChosenMove {
    pub slide: Slide,
    pub prospect: Prospect,
}

/// How a game ends with the best play on both sides. Turns are counted from this one on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    /// The others win, or make the side fall, in so many turns.
    Loses(u32),
    /// Neither can force a win within so many turns.
    Open(u32),
    Wins(u32),
}

/// The move that wins soonest for a side, or else one that holds out longest, looking `within` so
/// many turns. The maze is unfinished and not for a team, and one of the side is to move.
pub(crate) fn best_move(
    maze: &Maze,
    side: &[Player],
    within: u32,
    meter: &mut Meter,
) -> Result<ChosenMove, Stopped> {
    let prospects = look_ahead(maze, side, within.clamp(1, moves_left(maze)), meter)?;
    choose(maze, side, prospects, meter)
}

/// The same, looking as far ahead as a fixed amount of work allows.
pub(crate) fn timely_move(
    maze: &Maze,
    side: &[Player],
    meter: &mut Meter,
) -> Result<ChosenMove, Stopped> {
    let mut prospects = Direction::ALL.map(|direction| match after(maze, direction).0 {
        next if next.winner().is_some_and(|winner| side.contains(&winner)) => Prospect::Wins(1),
        next if next.fallen().is_some_and(|loser| !side.contains(&loser)) => Prospect::Open(1),
        next if next.winner().is_some() || next.is_lost() => Prospect::Loses(1),
        _ => Prospect::Open(1),
    });
    let (mut within, most) = (1, MOST_TURNS.min(moves_left(maze)));
    meter.attempt(LOOKING_AHEAD, |meter| {
        while within < most && matches!(prospects.iter().max(), Some(Prospect::Open(_))) {
            within = (within + 2 + within / 4).min(most);
            prospects = look_ahead(maze, side, within, meter)?;
        }
        Ok(())
    })?;
    choose(maze, side, prospects, meter)
}

/// The prospect of each direction. If one wins, the rest are not looked into.
fn look_ahead(
    maze: &Maze,
    side: &[Player],
    within: u32,
    meter: &mut Meter,
) -> Result<[Prospect; 4], Stopped> {
    let mut graph = gate::graph(maze, meter)?;
    let mut prospects = [Prospect::Loses(1); 4];
    let win = {
        let mut attack = AndOrSearch::new(&mut *graph, side);
        attack.forced_win(START, within, meter)?.zip(attack.winning_move())
    };
    if let Some((turns, direction)) = win {
        prospects[direction as usize] = Prospect::Wins(turns);
        return Ok(prospects);
    }
    let others: Vec<Player> = maze.players().filter(|player| !side.contains(player)).collect();
    let outcomes = graph.outcomes(START, meter)?;
    let mut defence = AndOrSearch::new(&mut *graph, &others).or_by_a_fall();
    for (prospect, outcome) in prospects.iter_mut().zip(outcomes) {
        if let Outcome::Position(next) = outcome {
            let loss = defence.forced_win(next, within - 1, meter)?;
            *prospect = loss.map_or(Prospect::Open(within), |turns| Prospect::Loses(turns + 1));
        } else if matches!(outcome, Outcome::Lost(loser) if !side.contains(&loser)) {
            *prospect = Prospect::Open(within);
        }
    }
    Ok(prospects)
}

/// Of the moves with the best prospect, the one that leaves the side nearest to a win: by itself
/// if it can, or else with the others' help.
fn choose(
    maze: &Maze,
    side: &[Player],
    prospects: [Prospect; 4],
    meter: &mut Meter,
) -> Result<ChosenMove, Stopped> {
    let prospect = prospects.into_iter().fold(Prospect::Loses(1), Prospect::max);
    let mut best = Direction::ALL.to_vec();
    best.retain(|&direction| prospects[direction as usize] == prospect);
    let player = maze.turn();
    let hero = maze.rules().win.player().filter(|hero| side.contains(hero)).unwrap_or(player);
    let mut options = Vec::new();
    for &direction in &best {
        let (next, is_blocked) = after(maze, direction);
        let mut distance = |mode| -> Result<usize, Stopped> {
            let objective = Objective { mode, winner: Some(hero) };
            let allowance = if best.len() > 1 { LOOKING_AROUND } else { 0 };
            let found = meter.attempt(allowance, |meter| {
                gate::shortest(&next, objective, SolutionsWanted::Any, meter)
            })?;
            Ok(found.and_then(|mut found| found.ways.pop()).map_or(usize::MAX, |way| way.len()))
        };
        let merit = Reverse((distance(Mode::Alone)?, distance(maze.rules().mode)?, is_blocked));
        options.push((merit, Reverse(direction)));
    }
    let direction =
        options.into_iter().max().map_or(Direction::Up, |(_, Reverse(direction))| direction);
    Ok(ChosenMove { slide: Slide { player, direction }, prospect })
}

/// The maze after its next player's slide, and whether that was blocked.
fn after(maze: &Maze, direction: Direction) -> (Maze, bool) {
    let mut next = maze.clone();
    let slid = next.slide(Slide { player: maze.turn(), direction });
    (next, slid.is_some_and(|slid| slid.outcome == SlideOutcome::Blocked))
}
