//! Where one player can go while the others stand still, by a breadth-first search of all positions.
//! In `mode together` the others move along.

use std::iter::successors;

use super::space::{Merge, Space};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Maze, MazeState, PieceId, Player, Slide};
use crate::solve::maze::graph::Outcome;
use crate::solve::maze::index::Id;
use crate::solve::maze::objective::{Objective, moves_left};

/// The cells where `player` can be at rest in an unfinished maze, sorted. Cells where it would
/// fall or lose are not included.
pub(crate) fn reachable(
    maze: &Maze,
    player: Player,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    let reach = Reach::explore(maze, Objective::roaming(maze, player), player, false, meter)?;
    let cells = reach.positions.iter().map(|position| position.cell);
    sorted(maze, cells.chain(reach.wins.iter().map(|win| win.cell)), meter)
}

/// The cells where `player` can come to rest with no way left to win alone, though it came there
/// in the fewest moves.
pub(crate) fn traps(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    let objective = Objective::roaming(maze, player);
    let reach = Reach::explore(maze, objective, player, true, meter)?;
    let to_win = reach.moves_to_win(objective, meter)?;
    let is_trap = |&(position, to_win): &(&Visited, u32)| {
        to_win == NEVER || position.depth + to_win > moves_left(maze)
    };
    let stuck =
        reach.positions.iter().zip(to_win).filter(is_trap).map(|(position, _)| position.cell);
    let beaten = reach.wins.iter().filter(|win| !objective.accepts(win.winner)).map(|win| win.cell);
    sorted(maze, stuck.chain(beaten), meter)
}

/// The moves to each position where an unfinished game has just become unwinnable, shortest first. If
/// it is unwinnable already, that is one list of no moves.
pub(crate) fn dead_ends(
    maze: &Maze,
    objective: Objective,
    limit: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<Slide>>, Stopped> {
    let reach = Reach::explore(maze, objective, maze.turn(), true, meter)?;
    let (to_win, left) = (reach.moves_to_win(objective, meter)?, moves_left(maze));
    let depth = |id: usize| reach.positions[id].depth;
    let can_win = |id: usize| to_win[id] != NEVER && depth(id) + to_win[id] <= left;
    let mut mistakes = Vec::new();
    for id in (0..reach.positions.len()).filter(|&id| !can_win(id) && depth(id) < left) {
        meter.tick(4)?;
        mistakes.extend(reach.edges_to(id).filter(|edge| can_win(edge.from as usize)).last());
    }
    mistakes.sort_by_key(|edge| (edge.from, edge.slide));
    let mut ways = if can_win(0) { Vec::new() } else { vec![Vec::new()] };
    for &mistake in mistakes.iter().take(limit) {
        let earlier =
            |edge: &&MoveEdge| reach.edges_to(edge.from as usize).last().filter(|_| edge.from > 0);
        let mut way = Vec::from_iter(successors(Some(mistake), earlier).map(|edge| edge.slide));
        meter.tick(4 * way.len())?;
        way.reverse();
        ways.push(way);
    }
    ways.truncate(limit);
    Ok(ways)
}

const NEVER: u32 = u32::MAX;
const NO_EDGE: usize = usize::MAX;

/// Every position that play can bring about.
#[derive(Default)]
struct Reach {
    /// By their ids, and so in order of depth.
    positions: Vec<Visited>,
    edges: Vec<MoveEdge>,
    wins: Vec<WinningMove>,
}

struct Visited {
    cell: Cell,
    depth: u32,
    first_edge: usize,
}

/// A move between two positions. Those into one position form a linked list, the latest found first.
struct MoveEdge {
    from: Id,
    slide: Slide,
    next: usize,
}

struct WinningMove {
    from: Id,
    cell: Cell,
    winner: Player,
}

impl Reach {
    /// It notes the cell of `player` in each position.
    fn explore(
        maze: &Maze,
        objective: Objective,
        player: Player,
        keeps_edges: bool,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let mut space = Space::new(maze, objective, Merge::SameArrangement, meter)?;
        let cell = |space: &Space| space.state.pieces().get(PieceId::of(player)).0;
        let (mut reach, mut from) = (Self::default(), 0);
        meter.push(
            &mut reach.positions,
            Visited { cell: cell(&space), depth: 0, first_edge: NO_EDGE },
        )?;
        while from < space.len() && reach.positions[from as usize].depth < moves_left(maze) {
            let depth = reach.positions[from as usize].depth + 1;
            space.load(from);
            for chosen in space.slides() {
                let Some(tried) = space.play(chosen, meter)? else { continue };
                let cell = cell(&space);
                match tried.outcome {
                    Outcome::Position(()) => {
                        let to = space.add(meter)? as usize;
                        if to == reach.positions.len() {
                            meter.push(
                                &mut reach.positions,
                                Visited { cell, depth, first_edge: NO_EDGE },
                            )?;
                        }
                        if keeps_edges {
                            let next = std::mem::replace(
                                &mut reach.positions[to].first_edge,
                                reach.edges.len(),
                            );
                            meter.push(
                                &mut reach.edges,
                                MoveEdge { from, slide: tried.slide, next },
                            )?;
                        }
                    }
                    Outcome::Won(winner) => {
                        meter.push(&mut reach.wins, WinningMove { from, cell, winner })?;
                    }
                    Outcome::Lost(_) => {}
                }
                space.take_back(&tried);
            }
            from += 1;
        }
        Ok(reach)
    }

    /// The last of them ends a shortest way there.
    fn edges_to(&self, id: usize) -> impl Iterator<Item = &MoveEdge> {
        successors(self.edges.get(self.positions[id].first_edge), |edge| self.edges.get(edge.next))
    }

    /// From each position, found backward from the wins.
    fn moves_to_win(&self, objective: Objective, meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let (mut moves, mut queue, mut done) =
            (meter.filled(self.positions.len(), NEVER)?, Vec::new(), 0);
        for win in self.wins.iter().filter(|win| objective.accepts(win.winner)) {
            moves[win.from as usize] = 1;
            meter.push(&mut queue, win.from)?;
        }
        while let Some(&id) = queue.get(done) {
            for &MoveEdge { from, .. } in self.edges_to(id as usize) {
                meter.tick(2)?;
                if moves[from as usize] == NEVER {
                    moves[from as usize] = moves[id as usize] + 1;
                    meter.push(&mut queue, from)?;
                }
            }
            done += 1;
        }
        Ok(moves)
    }
}

/// Each of the cells once, in order.
fn sorted(
    maze: &Maze,
    cells: impl Iterator<Item = Cell>,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    let (mut is_among, mut sorted) = (meter.filled(maze.rows() * maze.cols(), false)?, Vec::new());
    cells.for_each(|cell| is_among[cell.index(maze.cols())] = true);
    for cell in Cell::all(maze.rows(), maze.cols()).filter(|cell| is_among[cell.index(maze.cols())])
    {
        meter.push(&mut sorted, cell)?;
    }
    Ok(sorted)
}
