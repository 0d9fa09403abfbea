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
    /// The nodes that the edges come from, in the order of those that they lead to.
    edges: Vec<u32>,
    /// Where the edges to each node start among them.
    first_edges: Vec<u32>,
    pub pickups: Vec<Pickup>,
}

/// An edge that may take some gems.
pub(crate) struct Pickup {
    pub from: u32,
    pub to: u32,
    pub gems: Gems,
}

/// A bit for each of the first gems. Bounds know of no others.
pub(crate) type Gems = u32;

/// Follows one piece over a board that has only the players who stand still.
struct Scout<'a> {
    space: &'a Space<'a>,
    board: Spread,
    /// Whether anything else moves, and so might stop the piece anywhere or block a portal.
    is_crowded: bool,
    /// Scratch space, kept for its capacity.
    strides: Vec<Stride>,
    legs: Vec<(Cell, Direction)>,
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
        let (cells, edges, first_edges, pickups) = Default::default();
        let mut graph = Self { cols, nodes, cells, edges, first_edges, pickups };
        let (mut waiting, mut slides) = (Vec::new(), Vec::new());
        for start in starts {
            graph.add(start, &mut waiting, meter)?;
        }
        while let Some(from) = waiting.pop() {
            let cell = graph.cells[from as usize];
            for direction in Direction::ALL.into_iter().filter(|&way| can_leave(cell, way)) {
                scout.visit_stops(cell, direction, meter, |stop, gems, meter| {
                    let to = graph.add(stop, &mut waiting, meter)?;
                    if gems != 0 {
                        meter.push(&mut graph.pickups, Pickup { from, to, gems })?;
                    }
                    meter.push(&mut slides, [from, to])
                })?;
            }
        }
        scout.board.release(meter);
        meter.release(waiting);
        graph.renumber(&mut slides, meter)?;
        graph.file(&slides, meter)?;
        meter.release(slides);
        Ok(graph)
    }

    /// Numbers the nodes block by block, so that cells near each other are so in memory too.
    fn renumber(&mut self, slides: &mut [[u32; 2]], meter: &mut Meter) -> Result<(), Stopped> {
        const BLOCK: usize = 16;
        let mut renamed = meter.filled(self.cells.len(), 0)?;
        self.cells.clear();
        for (band, nodes) in self.nodes.chunks_mut(BLOCK * self.cols).enumerate() {
            meter.tick(nodes.len() / 4)?;
            for left in (0..self.cols).step_by(BLOCK) {
                for (row, nodes) in (band * BLOCK + 1..).zip(nodes.chunks_mut(self.cols)) {
                    let block = (left + 1..).zip(&mut nodes[left..]).take(BLOCK);
                    for (col, node) in block.filter(|(_, node)| **node != NO_NODE) {
                        renamed[*node as usize] = self.cells.len() as u32;
                        *node = self.cells.len() as u32;
                        self.cells.push(Cell::new(row as i16, col as i16));
                    }
                }
            }
        }
        let ends = self.pickups.iter_mut().flat_map(|Pickup { from, to, .. }| [from, to]);
        ends.chain(slides.as_flattened_mut()).for_each(|node| *node = renamed[*node as usize]);
        meter.release(renamed);
        Ok(())
    }

    /// Files slides under the nodes that they lead to, by a counting sort.
    fn file(&mut self, slides: &[[u32; 2]], meter: &mut Meter) -> Result<(), Stopped> {
        u32::try_from(slides.len()).map_err(|_| meter.out_of_memory())?;
        let mut starts = meter.filled(self.cells.len() + 1, 0)?;
        slides.iter().for_each(|&[_, to]| starts[to as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        self.edges = meter.filled(slides.len(), 0)?;
        for &[from, to] in slides {
            meter.tick(1)?;
            starts[to as usize] -= 1;
            self.edges[starts[to as usize] as usize] = from;
        }
        self.first_edges = starts;
        Ok(())
    }

    /// `None` for a cell that no such piece can be on.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> Option<usize> {
        let node = if cell == GONE { NO_NODE } else { self.nodes[cell.index(self.cols)] };
        (node != NO_NODE).then_some(node as usize)
    }

    #[inline]
    pub(crate) fn edges_to(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The node of a cell. A new one waits to be explored.
    #[inline]
    fn add(
        &mut self,
        cell: Cell,
        waiting: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<u32, Stopped> {
        let node = &mut self.nodes[cell.index(self.cols)];
        if *node == NO_NODE {
            *node = self.cells.len() as u32;
            meter.push(&mut self.cells, cell)?;
            meter.push(waiting, *node)?;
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
        Ok(Self {
            space,
            board,
            is_crowded: !space.is_lone(),
            strides: Vec::new(),
            legs: Vec::new(),
        })
    }

    /// Visits each cell where a slide might end, with the gems that it might have taken by then.
    fn visit_stops(
        &mut self,
        from: Cell,
        direction: Direction,
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, Gems, &mut Meter) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        // The slide itself, and then its ways on from portals whose twins may be taken.
        self.legs.clear();
        self.legs.push((from, direction));
        let mut done = 0;
        while let Some(&(mut at, direction)) = self.legs.get(done) {
            let halt = self.follow(at, direction, meter)?;
            let gem = |cell| {
                self.board
                    .gem_at(cell)
                    .and_then(|gem| Gems::checked_shl(1, gem.into()))
                    .unwrap_or(0)
            };
            // An endless slide may end at a goal on a later lap, with every gem on its way.
            let lap =
                self.strides.iter().filter(|_| halt == Halt::Endless).map(|stride| gem(stride.to));
            let mut gems = lap.fold(if done == 0 { 0 } else { Gems::MAX }, |all, gem| all | gem);
            let stops = self.strides.len() - usize::from(halt == Halt::Hole);
            for (count, stride) in (1..).zip(&self.strides[..stops]) {
                if stride.is_jump && self.is_crowded && !self.legs.contains(&(at, stride.direction))
                {
                    self.legs.push((at, stride.direction));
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
