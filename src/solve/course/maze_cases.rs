//! Mazes whose moves test one rule each, found by generate-and-test. Random moves rarely win or meet
//! another player, so candidates are tried until one meets its case's aim.

use std::ops::RangeInclusive;

use super::plan::{CasePlan, draw};
use crate::rules::{
    Board, Cell, Direction, Halt, Maze, Obstacle, Played, Player, SlideOutcome, SlideRecord, Tile,
};
use crate::solve::Random;

const TRIES: usize = 600;
const BARRIER_PERCENT: usize = 22;
/// From the largest of the assignment's figures up: its rows, its columns and its moves.
const FULL_SIZE: [RangeInclusive<usize>; 3] = [17..=22, 21..=24, 20..=24];

/// What a case is meant to test.
#[derive(Clone, Copy, PartialEq)]
enum MazeAim {
    /// A win with open floor behind the goal, and moves left over.
    WinInTheOpen,
    /// A blocked move, and play goes on after it.
    Blocked,
    /// Nobody wins, and the last move slides up to a barrier that is no part of the outer wall.
    Wander,
    StopAtPlayer,
    /// A player other than the first wins, and the next move would have changed the board.
    WinByAnother,
    BlockedByPlayer,
    /// A win on the last move that is played.
    WinAtLast,
    /// Fewer moves than players.
    ShortRound,
    /// As large and as long as the assignment's figures, and neither the last columns nor the last
    /// moves can be left out.
    FullSize,
    /// The last move that is played goes this way and wins, with open floor behind the goal.
    WinGoing(Direction),
    /// The last move that is played goes this way, and another player stops it.
    Bump(Direction),
    /// The first player slides this way from wall to wall, along a long and narrow maze.
    Cross(Direction),
}

const FOR_ONE: &[MazeAim] = &[
    MazeAim::WinInTheOpen,
    MazeAim::Blocked,
    MazeAim::Wander,
    MazeAim::WinAtLast,
    MazeAim::FullSize,
];
const FOR_SEVERAL: &[MazeAim] = &[
    MazeAim::WinInTheOpen,
    MazeAim::Blocked,
    MazeAim::StopAtPlayer,
    MazeAim::WinByAnother,
    MazeAim::Wander,
    MazeAim::BlockedByPlayer,
    MazeAim::WinAtLast,
    MazeAim::FullSize,
    MazeAim::ShortRound,
];

pub(crate) fn make(plan: &CasePlan, index: usize, random: &mut Random) -> Maze {
    let mut aims = if *plan.players().end() > 1 { FOR_SEVERAL } else { FOR_ONE }.to_vec();
    aims.retain(|&aim| aim != MazeAim::ShortRound || plan.least_moves(2) < 2);
    let (place, round) = (index % aims.len(), index / aims.len());
    // Students write each direction on its own, so each can have its own bug.
    for way in Direction::ALL {
        aims.extend([MazeAim::WinGoing(way), MazeAim::Cross(way)]);
        aims.extend(plan.function.takes_turns().then_some(MazeAim::Bump(way)));
    }
    let aim = aims[index % aims.len()];
    let most_moves = plan.moves.as_ref().map_or(usize::MAX, |moves| *moves.end());
    let choices: Vec<usize> =
        plan.players().filter(|&players| plan.least_moves(players) <= most_moves).collect();
    // In a single round, it takes three players for one to move after another than the first has won.
    let choice = if aim == MazeAim::WinByAnother { choices.len() - 1 } else { place + round };
    let players = choices[choice % choices.len()];
    // Early cases are small, so that the first that a program gets wrong is easy to read.
    let small = 6..=8 + (4 * round).min(12);
    let [rows, cols] = [0, 1].map(|axis| match (&plan.size, aim) {
        (Some(size), _) => draw(&size[axis], random),
        (None, MazeAim::FullSize) => draw(&FULL_SIZE[axis], random),
        (None, MazeAim::Cross(way)) if axis == axis_of(way) => *FULL_SIZE[axis].start(),
        (None, MazeAim::Cross(_)) => draw(&(6..=8), random),
        (None, _) => draw(&small, random),
    });
    let lengths = match (&plan.moves, aim) {
        (Some(moves), _) => plan.least_moves(players).max(*moves.start())..=most_moves,
        (None, MazeAim::FullSize) => FULL_SIZE[2].clone(),
        (None, MazeAim::ShortRound) => 1..=players.max(2) - 1,
        (None, MazeAim::Cross(_)) => players..=players,
        (None, _) => players + 1..=players + 4 + 4 * round.min(4),
    };
    let mut tries = 0;
    loop {
        let moves = draw(&lengths, random);
        let mut tiles = scatter(rows, cols, players, aim, random);
        let mut directions: Vec<Direction> =
            (0..moves).map(|_| Direction::ALL[random.below(4)]).collect();
        let movers = if plan.function.takes_turns() { players } else { 1 };
        let last = if plan.function.plays_one_round() { moves.min(movers) } else { moves } - 1;
        match aim {
            MazeAim::WinGoing(way) | MazeAim::Bump(way) => directions[last] = way,
            MazeAim::Cross(way) => {
                directions[0] = way;
                clear_lane(&mut tiles, rows, cols, way);
            }
            _ => {}
        }
        let build = |tiles: &[Tile]| {
            Maze::new(rows, cols, tiles.iter().copied())
                .ok()
                .map(|maze| maze.with_moves(&directions[..]))
        };
        if matches!(
            aim,
            MazeAim::WinInTheOpen
                | MazeAim::WinByAnother
                | MazeAim::WinAtLast
                | MazeAim::WinGoing(_)
        ) && let Some(maze) = build(&tiles)
        {
            let (slides, first) =
                (slides(plan, &maze), if let MazeAim::WinGoing(_) = aim { last } else { 0 });
            put_goal_in_the_way(&mut tiles, cols, &slides[first..], random);
        }
        tries += 1;
        if let Some(maze) =
            build(&tiles).filter(|maze| tries > TRIES || aim.is_met(maze, &slides(plan, maze)))
        {
            return maze;
        }
    }
}

/// Whether a cell is within the outer wall.
pub(super) fn is_inside(cell: Cell, rows: usize, cols: usize) -> bool {
    Cell::new(cell.row - 1, cell.col - 1).is_within(rows - 2, cols - 2)
}

fn scatter(
    rows: usize,
    cols: usize,
    players: usize,
    aim: MazeAim,
    random: &mut Random,
) -> Vec<Tile> {
    let is_inside = |cell: &Cell| is_inside(*cell, rows, cols);
    let tile = |cell| {
        if !is_inside(&cell) || random.chance(BARRIER_PERCENT) {
            Tile::Barrier
        } else {
            Tile::Floor
        }
    };
    let mut tiles: Vec<Tile> = Cell::all(rows, cols).map(tile).collect();
    // Players start near each other, or on a large board they would never meet.
    let mut start = |side: usize| {
        let last = side.saturating_sub(6);
        2 + if aim == MazeAim::FullSize { last } else { random.below(last + 1) } as i16
    };
    let corner = Cell::new(start(rows), start(cols));
    let mut near: Vec<Cell> = Cell::all(5, 5)
        .map(|cell| Cell::new(corner.row + cell.row - 1, corner.col + cell.col - 1))
        .filter(is_inside)
        .collect();
    random.shuffle(&mut near);
    for (cell, player) in near.into_iter().zip(Player::all().take(players)) {
        tiles[cell.index(cols)] = Tile::Player(player);
    }
    let free: Vec<Cell> = Cell::all(rows, cols)
        .filter(|cell| is_inside(cell) && !matches!(tiles[cell.index(cols)], Tile::Player(_)))
        .collect();
    if let Some(goal) = random.pick(&free) {
        tiles[goal.index(cols)] = Tile::Goal;
    }
    tiles
}

/// 0 for a slide along a column, whose length is the number of rows, and 1 for one along a row.
const fn axis_of(way: Direction) -> usize {
    matches!(way, Direction::Left | Direction::Right) as usize
}

/// Clears the barriers from the first player's row or column, and moves the player to its start.
fn clear_lane(tiles: &mut [Tile], rows: usize, cols: usize, way: Direction) {
    let first = |cell: &Cell| tiles[cell.index(cols)] == Tile::Player(Player::FIRST);
    let Some(player) = Cell::all(rows, cols).find(first) else { return };
    let is_inside = |cell: &Cell| is_inside(*cell, rows, cols);
    let ray = |from, way| {
        std::iter::successors(Some(from), move |cell: &Cell| Some(cell.step(way)))
            .take_while(is_inside)
    };
    let start = ray(player, way.opposite()).last().unwrap_or(player);
    tiles.swap(player.index(cols), start.index(cols));
    for index in ray(start, way).map(|cell| cell.index(cols)) {
        if tiles[index] == Tile::Barrier {
            tiles[index] = Tile::Floor;
        }
    }
}

/// Moves the goal to a free cell that one of the slides passes.
fn put_goal_in_the_way(
    tiles: &mut [Tile],
    cols: usize,
    slides: &[SlideRecord],
    random: &mut Random,
) {
    let Some(slid) = random.pick(slides) else { return };
    let (from, to) = slid.glide().map(|glide| (glide.from, glide.to)).unzip();
    let onward = |&at: &Cell| (Some(at) != to).then(|| at.step(slid.slide.direction));
    let free: Vec<usize> = std::iter::successors(from, onward)
        .map(|cell| cell.index(cols))
        .filter(|&index| tiles[index] == Tile::Floor)
        .collect();
    if let (Some(&new), Some(old)) =
        (random.pick(&free), tiles.iter().position(|&tile| tile == Tile::Goal))
    {
        tiles.swap(new, old);
    }
}

fn slides(plan: &CasePlan, maze: &Maze) -> Vec<SlideRecord> {
    let mut slides = Vec::new();
    plan.function.play(&Board::Maze(maze.clone()), |played| {
        if let Played::Slid(slid) = played {
            slides.push(slid);
        }
    });
    slides
}

impl MazeAim {
    fn is_met(self, maze: &Maze, slides: &[SlideRecord]) -> bool {
        use SlideOutcome::{Blocked, Moved, Won};
        let end_of = |player| {
            let own = slides.iter().filter(|slid| slid.slide.player == player);
            let last = own.filter_map(SlideRecord::glide).next_back();
            last.map(|glide| glide.to).or(maze.position(player))
        };
        // The cell that a slide's player would enter next, once play has ended.
        let ahead =
            |slid: &SlideRecord| Some(end_of(slid.slide.player)?.step(slid.slide.direction));
        let is_barrier = |cell: Cell| maze.terrain().is_barrier(cell);
        let is_open = |slid: &SlideRecord| {
            ahead(slid).is_some_and(|cell| {
                !is_barrier(cell) && maze.players().all(|other| end_of(other) != Some(cell))
            })
        };
        let win = slides.iter().position(|slid| slid.outcome == Won);
        let with = |outcome| slides.iter().filter(move |slid| slid.outcome == outcome);
        let meets_a_player = |outcome| {
            let mut glides = with(outcome).filter_map(SlideRecord::glide);
            glides.any(|glide| matches!(glide.halt, Halt::Against(Obstacle::Player(_))))
        };
        let ends_moving = slides.last().is_some_and(|slid| slid.outcome == Moved);
        // With a single slide, there is nothing after it to ask anything of.
        let next_could_move =
            |at: usize| slides.len() == 1 || slides.get(at + 1).is_some_and(is_open);
        match self {
            Self::WinInTheOpen => win.is_some_and(|at| is_open(&slides[at]) && next_could_move(at)),
            Self::WinByAnother => win.is_some_and(|at| {
                slides[at].slide.player != Player::FIRST
                    && (slides.len() <= 2 || next_could_move(at))
            }),
            Self::WinAtLast => win.is_some_and(|at| at + 1 == slides.len()),
            Self::Blocked => with(Blocked).next().is_some() && (ends_moving || slides.len() == 1),
            Self::StopAtPlayer => meets_a_player(Moved),
            Self::BlockedByPlayer => meets_a_player(Blocked),
            Self::ShortRound => ends_moving,
            Self::Wander => {
                let obstacle = slides.last().and_then(ahead);
                ends_moving
                    && obstacle.is_some_and(|cell| {
                        is_barrier(cell) && is_inside(cell, maze.rows(), maze.cols())
                    })
            }
            Self::WinGoing(_) => {
                win.is_some_and(|at| at + 1 == slides.len() && is_open(&slides[at]))
            }
            Self::Bump(_) => slides
                .last()
                .and_then(|slid| slid.glide())
                .is_some_and(|glide| matches!(glide.halt, Halt::Against(Obstacle::Player(_)))),
            Self::Cross(_) => slides[0].glide().is_some_and(|glide| {
                let beyond = glide.to.step(slides[0].slide.direction);
                win.is_none() && !is_inside(beyond, maze.rows(), maze.cols())
            }),
            Self::FullSize => {
                let glides = || slides.iter().filter_map(SlideRecord::glide);
                let end = glides().next_back().map(|glide| glide.to);
                let is_new = glides().all(|glide| Some(glide.from) != end);
                let last_col = maze.cols() as i16 - 1;
                ends_moving && is_new && glides().any(|glide| glide.to.col == last_col)
            }
        }
    }
}
