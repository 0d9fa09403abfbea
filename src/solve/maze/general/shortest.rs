//! A* over a space. It starts blind, as a breadth-first search, and takes up better lower bounds
//! whenever the work that it has done would have paid for them.

use super::bounds::Bounds;
use super::dense::DenseState;
use super::space::{Space, Successor};
use crate::meter::{Meter, Stopped};
use crate::rules::{Player, Slide};
use crate::solve::maze::graph::Outcome;
use crate::solve::maze::index::Id;
use crate::solve::maze::objective::{Objective, moves_left};

/// The steps of work after which bounds are first tried, and how that grows for each later try.
/// Tests try at once, and generously, since their mazes are too small ever to pay for bounds.
const FIRST_TRY: u64 = if cfg!(test) { 1 << 4 } else { 1 << 14 };
const GROWTH: u64 = 4;
/// For a lone player the relaxed game is exact, and far quicker to search than the real one. So its
/// bounds get this many steps for each cell in advance, enough for a table of six collectables.
const LONE_ADVANCE: u64 = 144;

/// What the caller makes of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GoalTest {
    Arrived,
    Open,
    DeadEnd,
}

impl GoalTest {
    #[inline]
    pub(crate) fn by_the_rules(objective: Objective, outcome: Outcome<()>) -> Self {
        match outcome {
            Outcome::Position(()) => Self::Open,
            Outcome::Won(winner) if objective.accepts(winner) => Self::Arrived,
            Outcome::Won(_) | Outcome::Lost(_) => Self::DeadEnd,
        }
    }
}

/// How the search reached a position.
pub(crate) struct Arrival {
    pub moves: u32,
    pub mover: Player,
    pub outcome: Outcome<()>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The fewest moves known to lead there; 0 for a dead end, so that no way improves on it.
    depth: u32,
    parent: Id,
}

pub(crate) struct Search<'a> {
    pub space: Space<'a>,
    pub bounds: Bounds,
    /// By their ids in the space.
    nodes: Vec<Node>,
    /// The positions to expand, each with the depth that it had then, by the fewest moves that a
    /// solution through them could have.
    queues: Vec<Vec<(Id, u32)>>,
    /// No solution is shorter, and the queues before this one are empty.
    length: usize,
    started_at: u64,
    /// How much work the search will have done when it next tries for better bounds.
    next_try: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(space: Space<'a>, meter: &mut Meter) -> Result<Self, Stopped> {
        let nodes = meter.filled(1, Node { depth: 0, parent: 0 })?;
        let (bounds, queues, started_at) = (Bounds::default(), Vec::new(), meter.work());
        let mut search =
            Self { space, bounds, nodes, queues, length: 0, started_at, next_try: u64::MAX };
        search.enqueue(0, 0, meter)?;
        Ok(search)
    }

    /// Promises that only a win will count as having arrived, which lets bounds guide the search.
    pub(crate) fn for_a_win(self) -> Self {
        Self { next_try: FIRST_TRY.max(self.lone_cells() / 2), ..self }
    }

    /// The size of the maze if one player is all that moves in it, and else 0.
    fn lone_cells(&self) -> u64 {
        let maze = self.space.maze;
        if self.space.potential.is_lone() { (maze.rows() * maze.cols()) as u64 } else { 0 }
    }

    /// The fewest moves that are known to lead to a position that the search has met.
    pub(crate) fn depth(&self, id: Id) -> Option<u32> {
        self.nodes.get(id as usize).map(|node| node.depth)
    }

    /// A shortest way to a position at which `judge` says that it has arrived. It is asked once
    /// about each position in which the game goes on.
    pub(crate) fn run(
        &mut self,
        meter: &mut Meter,
        mut judge: impl FnMut(&DenseState, Arrival) -> GoalTest,
    ) -> Result<Option<Vec<Slide>>, Stopped> {
        // The last move of the shortest way found. After a macro move, a shorter one may yet turn up.
        let mut best: Option<(u32, [Id; 2], Outcome<()>)> = None;
        let mut successors = Vec::new();
        'search: while let Some((id, depth)) = self.next(meter)? {
            if best.is_some_and(|(moves, ..)| moves as usize <= self.length) {
                break;
            }
            self.space.expand(id, &mut successors, meter)?;
            for successor in successors.drain(..) {
                let Successor { mover, outcome, .. } = successor;
                let (next, moves) = (self.space.id_of(&successor, meter)?, depth + successor.moves);
                // Who wins a position may depend on the mover, so each win is judged anew.
                let known = self.depth(next).filter(|_| outcome == Outcome::Position(()));
                if known.is_some_and(|known| known <= moves) {
                    continue;
                }
                self.space.load(next);
                let verdict = match known {
                    Some(_) => GoalTest::Open,
                    None => judge(&self.space.state, Arrival { moves, mover, outcome }),
                };
                let most = best.map_or(moves_left(self.space.maze), |(moves, ..)| moves - 1);
                let is_open = verdict == GoalTest::Open;
                self.record(
                    next,
                    Node { depth: if is_open { moves } else { 0 }, parent: id },
                    meter,
                )?;
                if is_open {
                    self.enqueue(next, moves, meter)?;
                } else if verdict == GoalTest::Arrived && moves <= most {
                    best = Some((moves, [id, next], outcome));
                    if moves as usize <= self.length {
                        break 'search;
                    }
                }
            }
        }
        best.map(|(_, end, outcome)| self.way_to(end, outcome, meter)).transpose()
    }

    /// The most promising position, and its depth.
    #[inline]
    fn next(&mut self, meter: &mut Meter) -> Result<Option<(Id, u32)>, Stopped> {
        if meter.work() - self.started_at > self.next_try {
            self.improve_bounds(meter)?;
        }
        while let Some(queue) = self.queues.get_mut(self.length) {
            match queue.pop() {
                Some((id, depth)) if self.nodes[id as usize].depth == depth => {
                    return Ok(Some((id, depth)));
                }
                Some(_) => {}
                None => {
                    *queue = Vec::new();
                    self.length += 1;
                    meter.depth = self.length;
                    // This makes a blind search try moves in order, so it finds the first shortest solution.
                    self.queues.get_mut(self.length).into_iter().for_each(|queue| queue.reverse());
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn record(&mut self, id: Id, node: Node, meter: &mut Meter) -> Result<(), Stopped> {
        match self.nodes.get_mut(id as usize) {
            Some(known) => *known = node,
            None => meter.push(&mut self.nodes, node)?,
        }
        Ok(())
    }

    /// Queues the position that is loaded, unless it can't be won in the moves that are left.
    #[inline]
    fn enqueue(&mut self, id: Id, depth: u32, meter: &mut Meter) -> Result<(), Stopped> {
        let length = self.bounds.moves_to_win(&self.space).map(|moves| depth + moves);
        let Some(length) = length.filter(|&length| length <= moves_left(self.space.maze)) else {
            return Ok(());
        };
        let length = self.length.max(length as usize);
        while self.queues.len() <= length {
            meter.push(&mut self.queues, Vec::new())?;
        }
        meter.push(&mut self.queues[length], (id, depth))
    }

    #[cold]
    fn improve_bounds(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let paid = self.next_try.max(LONE_ADVANCE * self.lone_cells());
        let allowance = if cfg!(test) { paid << 8 } else { paid };
        self.next_try = paid.saturating_mul(GROWTH);
        if !self.bounds.improve(&self.space, allowance, meter)? {
            return Ok(());
        }
        if let Some((floor, boxes)) = self.space.floor.as_mut().zip(self.bounds.boxes()) {
            floor.dead = boxes.dead_cells();
        }
        for length in (self.length..self.queues.len()).rev() {
            for (id, depth) in std::mem::take(&mut self.queues[length]) {
                meter.tick(2)?;
                if self.nodes[id as usize].depth == depth {
                    self.space.load(id);
                    self.enqueue(id, depth, meter)?;
                }
            }
        }
        Ok(())
    }

    /// The moves to a position, and on to the end by a move with this outcome.
    fn way_to(
        &mut self,
        [mut id, end]: [Id; 2],
        last: Outcome<()>,
        meter: &mut Meter,
    ) -> Result<Vec<Slide>, Stopped> {
        let mut positions = vec![end];
        while id != 0 {
            meter.push(&mut positions, id)?;
            id = self.nodes[id as usize].parent;
        }
        self.space.retrace(positions.into_iter().rev(), last, meter)
    }
}
