//! The relaxed game behind the lower bounds: one piece slides, and whatever could change or move is
//! wherever that piece would like it. Every real slide is an edge of this game's graph.

use rustc_hash::FxHashSet;

use super::dense::Loot;
use super::potential::AnswerSet;
use super::space::Space;
use crate::meter::{Meter, Stopped};
use crate::rules::{Answer, Cell, Direction, Pieces, TileCode};

const NO_NODE: u32 = u32::MAX;

/// The cells where players, or other pieces, might come to rest, and the slides that might take them there.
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

/// An edge that may take some collectables.
pub(crate) struct Pickup {
    pub from: u32,
    pub to: u32,
    pub loot: Loot,
}

/// Follows every path that one slide could take in the relaxed game.
struct SlideTracer<'a> {
    space: &'a Space<'a>,
    /// The cells of the players who never move.
    still: Vec<Cell>,
    /// Whether the piece might be stopped anywhere, or find a portal blocked.
    is_crowded: bool,
    /// The cells where the slide could end, with what it could have taken by then.
    stops: Vec<(Cell, Loot)>,
    /// Straight stretches that are yet to be followed, and those that were ever among them.
    legs: Vec<(Cell, Direction)>,
    seen: FxHashSet<(Cell, Direction)>,
}

impl Graph {
    pub(crate) fn of_players(space: &Space, meter: &mut Meter) -> Result<Self, Stopped> {
        let starts = space.maze.players().filter_map(|player| space.maze.position(player));
        Self::new(space, starts, |_, _| true, meter)
    }

    pub(crate) fn of_entities(
        space: &Space,
        players: &Self,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (potential, terrain) = (&space.potential, space.maze.terrain());
        let can_leave = |cell: Cell, way: Direction| {
            let behind = terrain.neighbour(cell, way.opposite());
            potential.drives_entities
                || behind.is_ok_and(|behind| players.node(behind).is_some())
                    && potential.answers(terrain.code(cell), way) != AnswerSet::of(Answer::Barrier)
        };
        Self::new(space, space.maze.entities().into_iter().map(|it| it.0), can_leave, meter)
    }

    fn new(
        space: &Space,
        starts: impl Iterator<Item = Cell>,
        can_leave: impl Fn(Cell, Direction) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (cols, mut tracer) = (space.maze.cols(), SlideTracer::new(space));
        let nodes = meter.filled(space.maze.rows() * cols, NO_NODE)?;
        let (cells, edges, first_edges, pickups) = Default::default();
        let mut graph = Self { cols, nodes, cells, edges, first_edges, pickups };
        let (mut waiting, mut slides) = (Vec::new(), Vec::new());
        for start in starts {
            graph.add(start, &mut waiting, meter)?;
        }
        while let Some(from) = waiting.pop() {
            let cell = graph.cells[from as usize];
            let is_mobile = !tracer.still.contains(&cell);
            for way in Direction::ALL.into_iter().filter(|&way| is_mobile && can_leave(cell, way)) {
                for &(stop, loot) in tracer.stops(cell, way, meter)? {
                    let to = graph.add(stop, &mut waiting, meter)?;
                    if loot != 0 {
                        meter.push(&mut graph.pickups, Pickup { from, to, loot })?;
                    }
                    meter.push(&mut slides, [from, to])?;
                }
            }
        }
        graph.renumber(&mut slides, meter)?;
        graph.file(&slides, meter)?;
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
        let node =
            if cell == Pieces::NOWHERE { NO_NODE } else { self.nodes[cell.index(self.cols)] };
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

impl<'a> SlideTracer<'a> {
    fn new(space: &'a Space<'a>) -> Self {
        let (maze, potential) = (space.maze, &space.potential);
        let still = maze.players().filter(|player| !potential.mobile.contains(player));
        let still = still.filter_map(|player| maze.position(player)).collect();
        let is_crowded = !potential.is_lone() || potential.drives_players;
        let (stops, legs, seen) = Default::default();
        Self { space, still, is_crowded, stops, legs, seen }
    }

    /// Each cell where a slide could end, with what it could have taken by then.
    fn stops(
        &mut self,
        from: Cell,
        way: Direction,
        meter: &mut Meter,
    ) -> Result<&[(Cell, Loot)], Stopped> {
        let Space { maze, potential, state, .. } = self.space;
        let terrain = maze.terrain();
        self.stops.clear();
        self.seen.clear();
        // A tile that goes when it is left may lie under the piece at the start.
        let (mut loot, mut has_moved, mut ways_meet) = (state.loot_at(from), false, false);
        let mut ahead = Some((from, way));
        while let Some((at, way)) = ahead.take().or_else(|| self.legs.pop()) {
            meter.tick(1)?;
            let next = terrain.neighbour(at, way).ok().filter(|next| !self.still.contains(next));
            let answers = next.map_or(AnswerSet::of(Answer::Barrier), |it| {
                potential.answers(terrain.code(it), way)
            });
            if answers.has(Answer::Barrier) && has_moved && !self.is_crowded {
                self.stops.push((at, loot));
            }
            let Some(next) = next.filter(|_| answers.admit()) else { continue };
            (loot, has_moved) = (loot | state.loot_at(next), true);
            let tile = terrain.code(next);
            let twin = if tile == TileCode::PORTAL { terrain.twin(next) } else { None };
            let twin = twin.filter(|twin| !self.still.contains(twin));
            let may_stay =
                twin.is_none() || self.is_crowded || !maze.rulebook().on_enter(tile).is_empty();
            for landing in may_stay.then_some(next).into_iter().chain(twin) {
                if self.is_crowded || answers.has(Answer::Stop) || tile == TileCode::GOAL {
                    self.stops.push((landing, loot));
                }
                for onward in answers.onward(way) {
                    match (landing, onward) {
                        leg if leg == (next, way) => ahead = Some(leg),
                        leg if self.seen.insert(leg) => self.legs.push(leg),
                        _ => ways_meet = true,
                    }
                }
            }
        }
        // After a lap or a detour, the piece could come to any of its stops with all that it passed.
        if ways_meet {
            self.stops.iter_mut().for_each(|stop| stop.1 = loot);
        }
        Ok(&self.stops)
    }
}
