//! An easier game, in which one piece moves and the others are wherever it would like them.

use super::space::Space;
use super::spread::{GONE, Spread};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Halt, Pieces, Slide, Stride, Win};

const NO_NODE: u32 = u32::MAX;

/// The cells where players, or crates, might come to rest, and the slides that might take them there.
pub(crate) struct Graph {
    cols: usize,
    /// Each cell's node.
    nodes: Vec<u32>,
    /// Each node's cell.
    pub cells: Vec<Cell>,
    /// Sorted.
    edges: Vec<Edge>,
    /// Where the edges to each node start among them.
    first_edges: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    to: u32,
    pub from: u32,
    /// Which of the first 64 gems it may take.
    pub gems: u64,
}

/// Follows one piece over a board that has only the players who stand still.
struct Scout<'a> {
    space: &'a Space<'a>,
    board: Spread,
    /// Whether anything else moves, and so might stop the piece anywhere or block a portal.
    is_crowded: bool,
    strides: Vec<Stride>,
}

impl Graph {
    pub(crate) fn of_players(space: &Space, meter: &mut Meter) -> Result<Self, Stopped> {
        let starts = space.movers.iter().filter_map(|&player| space.maze.position(player));
        Self::new(space, starts, |_, _| true, meter)
    }

    pub(crate) fn of_crates(space: &Space, meter: &mut Meter) -> Result<Self, Stopped> {
        let (maze, terrain) = (space.maze, space.maze.terrain());
        let can_be_pushed = |cell: Cell, direction: Direction| {
            let behind = cell.step(direction.opposite());
            maze.contains(behind)
                && !terrain.is_barrier(behind)
                && terrain.step(behind, direction).is_ok()
        };
        Self::new(space, maze.state().crates().iter().copied(), can_be_pushed, meter)
    }

    fn new(
        space: &Space,
        starts: impl Iterator<Item = Cell>,
        can_leave: impl Fn(Cell, Direction) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (cols, mut scout) = (space.maze.cols(), Scout::new(space, meter)?);
        let nodes = meter.filled(space.maze.rows() * cols, NO_NODE)?;
        let (cells, edges, first_edges) = Default::default();
        let mut graph = Self { cols, nodes, cells, edges, first_edges };
        for start in starts {
            graph.add(start, meter)?;
        }
        let mut from = 0;
        while let Some(&cell) = graph.cells.get(from as usize) {
            for direction in Direction::ALL.into_iter().filter(|&way| can_leave(cell, way)) {
                scout.visit_stops(cell, direction, meter, |stop, gems, meter| {
                    let to = graph.add(stop, meter)?;
                    meter.push(&mut graph.edges, Edge { to, from, gems })
                })?;
            }
            from += 1;
        }
        scout.board.release(meter);
        meter.tick(2 * graph.edges.len())?;
        graph.edges.sort_unstable();
        graph.edges.dedup();
        for node in 0..=from {
            meter
                .push(&mut graph.first_edges, graph.edges.partition_point(|edge| edge.to < node))?;
        }
        Ok(graph)
    }

    /// `None` for a cell that no such piece can be on.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> Option<usize> {
        let node = if cell == GONE { NO_NODE } else { self.nodes[cell.index(self.cols)] };
        (node != NO_NODE).then_some(node as usize)
    }

    #[inline]
    pub(crate) fn edges_to(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edges[node]..self.first_edges[node + 1]]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn add(&mut self, cell: Cell, meter: &mut Meter) -> Result<u32, Stopped> {
        let node = &mut self.nodes[cell.index(self.cols)];
        if *node == NO_NODE {
            *node = self.cells.len() as u32;
            meter.push(&mut self.cells, cell)?;
        }
        Ok(*node)
    }
}

impl<'a> Scout<'a> {
    fn new(space: &'a Space<'a>, meter: &mut Meter) -> Result<Self, Stopped> {
        let (maze, mut board) = (space.maze, Spread::empty(space.maze, meter)?);
        for player in maze.players().filter(|player| !space.movers.contains(player)) {
            board.move_player(player, maze.position(player).unwrap_or(GONE));
        }
        let is_crowded = space.movers.len() + maze.state().crates().len() > 1;
        Ok(Self { space, board, is_crowded, strides: Vec::new() })
    }

    /// Visits each cell where a slide might end, with the gems that it might have taken by then.
    fn visit_stops(
        &mut self,
        from: Cell,
        direction: Direction,
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, u64, &mut Meter) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        // The slide itself, and then its ways on from portals whose twins may be taken.
        let (mut legs, mut done) = (vec![(from, direction)], 0);
        while let Some(&(mut at, direction)) = legs.get(done) {
            let halt = self.follow(at, direction, meter)?;
            let gem = |cell| {
                self.board.gem_at(cell).and_then(|gem| 1_u64.checked_shl(gem.into())).unwrap_or(0)
            };
            // An endless slide may end at a goal on a later lap, with every gem on its way.
            let lap =
                self.strides.iter().filter(|_| halt == Halt::Endless).map(|stride| gem(stride.to));
            let mut gems = lap.fold(if done == 0 { 0 } else { u64::MAX }, |all, gem| all | gem);
            let stops = self.strides.len() - usize::from(halt == Halt::Hole);
            for (count, stride) in (1..).zip(&self.strides[..stops]) {
                if stride.is_jump && self.is_crowded && !legs.contains(&(at, stride.direction)) {
                    legs.push((at, stride.direction));
                }
                (at, gems) = (stride.to, gems | gem(stride.to));
                let is_last = count == self.strides.len() && halt != Halt::Endless;
                if self.is_crowded || is_last || self.space.maze.terrain().is_goal(at) {
                    visit(at, gems, meter)?;
                }
            }
            done += 1;
        }
        Ok(())
    }

    /// Slides the piece, with no goal to stop it, and keeps its strides.
    fn follow(
        &mut self,
        from: Cell,
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<Halt, Stopped> {
        let (terrain, player) = (self.space.maze.terrain(), self.space.movers[0]);
        self.strides.clear();
        self.board.move_player(player, from);
        let visit = |stride| self.strides.push(stride);
        let motion = Win::Gems.slide(terrain, &mut self.board, Slide { player, direction }, visit);
        self.board.move_player(player, GONE);
        meter.tick(4 + self.strides.len())?;
        Ok(motion.map_or(Halt::Endless, |motion| motion.player.halt))
    }
}
