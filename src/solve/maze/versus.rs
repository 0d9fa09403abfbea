//! Forced wins for one side against everyone else, by best-first search of an AND/OR graph.
//!
//! The graph grows only along the best defence known: every move of an attacker is expanded, but only
//! one move of a defender. If that defence holds, no other needs a look. If it fails, the next best
//! takes its place.

use std::cmp::Reverse;

use super::graph::{GameGraph, Outcome};
use super::index::Id;
use crate::meter::{Meter, Stopped};
use crate::rules::{Direction, Player};

/// The position that a game graph starts from.
pub(crate) const START: Id = 0;
const NEVER: u32 = u32::MAX;

/// A move as `4 * id + direction`.
type EdgeId = u32;
const NO_EDGE: EdgeId = EdgeId::MAX;

/// The ends of the game, in place of a position's id.
const WON: Id = Id::MAX;
const LOST: Id = Id::MAX - 1;

#[derive(Clone, Copy)]
struct AndOrNode {
    /// The attack is proven to win within this many turns.
    turns: u32,
    /// Where each direction leads, once the node is expanded.
    children: Option<[Id; 4]>,
    /// The moves that lead here form a list: this is its head, and `siblings` are its links.
    first_parent: EdgeId,
    siblings: [EdgeId; 4],
    last_sweep: u32,
    /// Known once the node is expanded.
    is_attackers_turn: bool,
}

const UNEXPLORED: AndOrNode = AndOrNode {
    turns: NEVER,
    children: None,
    first_parent: NO_EDGE,
    siblings: [NO_EDGE; 4],
    last_sweep: 0,
    is_attackers_turn: false,
};

pub(crate) struct AndOrSearch<'a> {
    graph: &'a mut dyn GameGraph,
    attackers: &'a [Player],
    /// Whether a defender's fall counts as a win. By the rules, nobody has then won.
    wins_by_a_fall: bool,
    /// By their ids in the graph.
    nodes: Vec<AndOrNode>,
    sweeps: u32,
    /// Scratch space, kept for its capacity.
    layers: [Vec<Id>; 2],
    stale: Vec<Id>,
}

impl<'a> AndOrSearch<'a> {
    /// The attack succeeds when one of the `attackers` is the winner.
    pub(crate) fn new(graph: &'a mut dyn GameGraph, attackers: &'a [Player]) -> Self {
        let (nodes, layers, stale) = Default::default();
        Self { graph, attackers, wins_by_a_fall: false, nodes, sweeps: 0, layers, stale }
    }

    pub(crate) fn or_by_a_fall(self) -> Self {
        Self { wins_by_a_fall: true, ..self }
    }

    /// The fewest turns in which the attack wins against the best defence, if that is `within` reach.
    pub(crate) fn forced_win(
        &mut self,
        from: Id,
        within: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stopped> {
        self.include(from, meter)?;
        while self.sweep(from, within, meter)? {}
        Ok(Some(self.turns(from)).filter(|&turns| turns != NEVER && turns <= within))
    }

    /// The first move of the quickest win that is proven from the start.
    pub(crate) fn winning_move(&self) -> Option<Direction> {
        let children = self.nodes.first()?.children?;
        Direction::ALL.into_iter().min_by_key(|&direction| self.turns(children[direction as usize]))
    }

    /// Plays out the best defence known, as far as a win would be quicker than the best one proven.
    /// False if that expands no new node, which proves that the defence holds.
    fn sweep(&mut self, start: Id, within: u32, meter: &mut Meter) -> Result<bool, Stopped> {
        self.sweeps += 1;
        let [mut layer, mut next] = std::mem::take(&mut self.layers);
        layer.clear();
        meter.push(&mut layer, start)?;
        let (mut grew, mut turn) = (false, 1);
        while !layer.is_empty() && turn <= within && turn < self.nodes[start as usize].turns {
            for id in layer.drain(..) {
                meter.tick(4)?;
                grew |= self.nodes[id as usize].children.is_none();
                let children = self.expand(id, meter)?;
                let defence = (!self.nodes[id as usize].is_attackers_turn)
                    .then(|| self.best_defence(id, children));
                for child in children {
                    let followed = child < LOST && defence.is_none_or(|defence| defence == child);
                    if followed && self.nodes[child as usize].last_sweep != self.sweeps {
                        self.nodes[child as usize].last_sweep = self.sweeps;
                        meter.push(&mut next, child)?;
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
            turn += 1;
        }
        self.layers = [layer, next];
        Ok(grew)
    }

    /// The move that delays the win longest. Of equals, those that keep the graph small come first:
    /// one that ends the game, is already explored, or is good for its mover.
    fn best_defence(&self, id: Id, children: [Id; 4]) -> Id {
        if children.contains(&LOST) {
            return LOST;
        }
        let merit = |&child: &Id| {
            let AndOrNode { turns, children, .. } = self.nodes[child as usize];
            (turns, children.is_some(), Reverse(self.graph.rank(id, child)))
        };
        children.into_iter().filter(|&child| child != WON).max_by_key(merit).unwrap_or(WON)
    }

    fn expand(&mut self, id: Id, meter: &mut Meter) -> Result<[Id; 4], Stopped> {
        if let Some(children) = self.nodes[id as usize].children {
            return Ok(children);
        }
        let is_attackers_turn = self.attackers.contains(&self.graph.mover(id));
        let children = self.graph.outcomes(id, meter)?.map(|outcome| match outcome {
            Outcome::Position(child) => child,
            Outcome::Won(winner) if self.attackers.contains(&winner) => WON,
            Outcome::Lost(loser) if self.wins_by_a_fall && !self.attackers.contains(&loser) => WON,
            Outcome::Won(_) | Outcome::Lost(_) => LOST,
        });
        for (direction, child) in
            children.into_iter().enumerate().filter(|&(_, child)| child < LOST)
        {
            self.include(child, meter)?;
            self.nodes[id as usize].siblings[direction] = self.nodes[child as usize].first_parent;
            self.nodes[child as usize].first_parent = 4 * id + direction as EdgeId;
        }
        self.nodes[id as usize].children = Some(children);
        self.nodes[id as usize].is_attackers_turn = is_attackers_turn;
        self.revalue(id, meter)?;
        Ok(children)
    }

    /// Values a node from its children, and passes any gain back toward the start.
    fn revalue(&mut self, id: Id, meter: &mut Meter) -> Result<(), Stopped> {
        self.stale.clear();
        meter.push(&mut self.stale, id)?;
        let mut done = 0;
        while let Some(&id) = self.stale.get(done) {
            done += 1;
            meter.tick(4)?;
            let options =
                self.nodes[id as usize].children.into_iter().flatten().map(|id| self.turns(id));
            let chosen = if self.nodes[id as usize].is_attackers_turn {
                options.min()
            } else {
                options.max()
            };
            let turns = chosen.unwrap_or(NEVER).saturating_add(1);
            if turns < self.nodes[id as usize].turns {
                self.nodes[id as usize].turns = turns;
                let mut edge = self.nodes[id as usize].first_parent;
                while edge != NO_EDGE {
                    meter.push(&mut self.stale, edge / 4)?;
                    edge = self.nodes[edge as usize / 4].siblings[edge as usize % 4];
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, id: Id, meter: &mut Meter) -> Result<(), Stopped> {
        (self.nodes.len()..=id as usize).try_for_each(|_| meter.push(&mut self.nodes, UNEXPLORED))
    }

    fn turns(&self, id: Id) -> u32 {
        match id {
            WON => 0,
            LOST => NEVER,
            _ => self.nodes[id as usize].turns,
        }
    }
}
