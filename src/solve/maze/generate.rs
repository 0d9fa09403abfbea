//! Mazes made to order, by local search from a random scatter of barriers.

use std::ops::RangeInclusive;

use super::meter::Meter;
use super::{Mode, roam};
use crate::rules::{Cell, Maze, Player, Tile};
use crate::solve::{Budget, Progress, Random, Stopped};

/// The maze that is wanted: 3 to 4096 cells a side, 1 to 9 players, and at least one slide.
#[derive(Clone, Debug)]
pub struct Request {
    pub rows: usize,
    pub cols: usize,
    pub players: usize,
    /// The length of a shortest solution in mode turns.
    pub slides: RangeInclusive<usize>,
    /// Whether a player may have traps.
    pub traps: bool,
}

/// Why no maze was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unmet {
    Stopped(Stopped),
    /// A phrase that names the nearest maze found, or says why there can be none.
    Nearest(String),
}

impl From<Stopped> for Unmet {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

pub fn generate(request: &Request, random: &mut Random, budget: Budget) -> Result<Maze, Unmet> {
    let (rows, cols) = (request.rows, request.cols);
    let inside = (rows - 2) * (cols - 2);
    if inside <= request.players {
        return Err(Unmet::Nearest("no room for the players and the goal".into()));
    }
    let any_cell = |random: &mut Random| {
        Cell::new(2 + random.below(rows - 2) as i16, 2 + random.below(cols - 2) as i16)
    };
    let allowance = (inside as u64 * 4_000_000).min(1_000_000_000);
    let (mut work, mut nearest) = (0, None::<(usize, usize)>);
    while work < allowance {
        let mut tiles: Vec<Tile> = Cell::all(rows, cols)
            .map(|cell| {
                let border = cell.row == 1 || cell.col == 1 || !cell.is_within(rows - 1, cols - 1);
                if border || random.chance(25) { Tile::Barrier } else { Tile::Floor }
            })
            .collect();
        for piece in Player::all().take(request.players).map(Tile::Player).chain([Tile::Goal]) {
            loop {
                let tile = &mut tiles[any_cell(random).index(cols)];
                if matches!(tile, Tile::Barrier | Tile::Floor) {
                    *tile = piece;
                    break;
                }
            }
        }
        let mut miss = usize::MAX;
        for _ in 0..3000 {
            let (a, b) = (any_cell(random).index(cols), any_cell(random).index(cols));
            tiles.swap(a, b);
            let Ok(maze) = Maze::new(rows, cols, tiles.iter().copied()) else { break };
            budget.check(Progress::Generating { percent: (100 * work / allowance) as u8 })?;
            let meter = &mut Meter::new(budget);
            let length = super::tally(&maze, Mode::Turns(None), super::Wanted::Any, meter)?
                .ways
                .pop()
                .map(|way| way.len());
            let mut traps = 0;
            for player in maze.players().filter(|_| !request.traps) {
                traps += roam::traps(&maze, player, meter)?.len();
            }
            work += meter.work() + 100;
            let (least, most) = (*request.slides.start(), *request.slides.end());
            let new = length.map_or(usize::MAX, |n| n.abs_diff(n.clamp(least, most)) + traps);
            if new == 0 {
                return Ok(maze);
            }
            if new <= miss {
                miss = new;
                nearest = nearest.into_iter().chain(length.map(|n| (new, n))).min();
            } else {
                tiles.swap(a, b);
            }
            if work >= allowance {
                break;
            }
        }
    }
    Err(Unmet::Nearest(match nearest {
        Some((_, slides)) => format!("a maze of {slides} slides"),
        None => "a maze with no solution".into(),
    }))
}
