//! The hero against everyone else.
//!
//! The graph of positions is grown only along the best defence known: every move of the hero is
//! followed, but one move of each opponent. A defence that holds is so proven without a look at any
//! other, and when it fails the next best takes its place.

use std::cmp::Reverse;

use super::game::{After, Game};
use super::meter::Meter;
use super::position::{NEVER, Position};
use super::roam;
use super::table::{Id, Table};
use crate::solve::Stopped;

/// A move as `4 * id + direction`.
type Edge = u32;
const NO_EDGE: Edge = Edge::MAX;

/// The ends of the game, in place of a position's id.
const WON: Id = Id::MAX;
const LOST: Id = Id::MAX - 1;

#[derive(Clone, Copy)]
struct Node {
    /// The hero is proven to win within this many turns.
    turns: u32,
    /// Where each direction leads, once the node is expanded.
    children: Option<[Id; 4]>,
    /// The moves that lead here form a list: this is its head, and `siblings` are its links.
    first_parent: Edge,
    siblings: [Edge; 4],
    last_sweep: u32,
}

struct Contest<'a, const N: usize> {
    game: &'a Game<N>,
    nodes: Table<N, Node>,
    /// Empty if the hero has no opponent.
    slides_to_goal: Vec<u8>,
    sweeps: u32,
    /// Scratch space, kept for its capacity.
    layers: [Vec<Id>; 2],
    stale: Vec<Id>,
}

/// The fewest turns in which the hero wins against the best defence, if that is `within` reach.
pub fn forced_win<const N: usize>(
    game: &Game<N>,
    within: u64,
    meter: &mut Meter,
) -> Result<Option<u64>, Stopped> {
    let nodes = Table::new();
    let slides_to_goal =
        if game.seats > 1 { roam::slides_to_goal(&game.rink, meter)? } else { Vec::new() };
    let mut contest = Contest {
        game,
        nodes,
        slides_to_goal,
        sweeps: 0,
        layers: Default::default(),
        stale: Vec::new(),
    };
    let start = contest.node(game.start, meter)?;
    while contest.sweep(start, within, meter)? {}
    let turns = contest.nodes[start].turns;
    Ok((turns != NEVER && u64::from(turns) <= within).then_some(turns.into()))
}

impl<const N: usize> Contest<'_, N> {
    /// Plays out the best defence known for as long as a win would be news. False if that met
    /// nothing new, which proves that the defence holds.
    fn sweep(&mut self, start: Id, within: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        self.sweeps += 1;
        let [mut layer, mut next] = std::mem::take(&mut self.layers);
        layer.clear();
        meter.push(&mut layer, start)?;
        let (mut grew, mut turn) = (false, 1);
        while !layer.is_empty() && u64::from(turn) <= within && turn < self.nodes[start].turns {
            for id in layer.drain(..) {
                meter.tick(4)?;
                grew |= self.nodes[id].children.is_none();
                let children = self.expand(id, meter)?;
                let defence = (!self.is_heros_turn(id)).then(|| self.best_defence(id, children));
                for child in children {
                    let followed = child < LOST && defence.is_none_or(|defence| defence == child);
                    if followed && self.nodes[child].last_sweep != self.sweeps {
                        self.nodes[child].last_sweep = self.sweeps;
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
    /// one that ends the game, is already explored, races to the goal, or stands still.
    fn best_defence(&self, id: Id, children: [Id; 4]) -> Id {
        if children.contains(&LOST) {
            return LOST;
        }
        let position = self.nodes.position(id);
        let merit = |&child: &Id| {
            let mover = position.turn as usize;
            let to = self.nodes.position(child).spots[mover];
            let Node { turns, children, .. } = self.nodes[child];
            let nearness = Reverse(self.slides_to_goal[to as usize]);
            (turns, children.is_some(), nearness, to == position.spots[mover])
        };
        children.into_iter().max_by_key(merit).unwrap_or(LOST)
    }

    fn expand(&mut self, id: Id, meter: &mut Meter) -> Result<[Id; 4], Stopped> {
        if let Some(children) = self.nodes[id].children {
            return Ok(children);
        }
        let position = self.nodes.position(id);
        let mut children = [LOST; 4];
        for (direction, chosen) in self.game.moves(&position).enumerate() {
            children[direction] = match self.game.play(&position, chosen) {
                After::Won => WON,
                After::Lost => LOST,
                After::Position(next) => {
                    let child = self.node(next, meter)?;
                    self.nodes[id].siblings[direction] = self.nodes[child].first_parent;
                    self.nodes[child].first_parent = 4 * id + direction as Edge;
                    child
                }
            };
        }
        self.nodes[id].children = Some(children);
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
            let options = self.nodes[id].children.into_iter().flatten().map(|id| self.turns(id));
            let chosen = if self.is_heros_turn(id) { options.min() } else { options.max() };
            let turns = chosen.unwrap_or(NEVER).saturating_add(1);
            if turns < self.nodes[id].turns {
                self.nodes[id].turns = turns;
                let mut edge = self.nodes[id].first_parent;
                while edge != NO_EDGE {
                    meter.push(&mut self.stale, edge / 4)?;
                    edge = self.nodes[edge / 4].siblings[edge as usize % 4];
                }
            }
        }
        Ok(())
    }

    fn node(&mut self, position: Position<N>, meter: &mut Meter) -> Result<Id, Stopped> {
        let unexplored = Node {
            turns: NEVER,
            children: None,
            first_parent: NO_EDGE,
            siblings: [NO_EDGE; 4],
            last_sweep: 0,
        };
        self.nodes.find_or_add(position, unexplored, meter)
    }

    fn turns(&self, id: Id) -> u32 {
        match id {
            WON => 0,
            LOST => NEVER,
            _ => self.nodes[id].turns,
        }
    }

    fn is_heros_turn(&self, id: Id) -> bool {
        self.game.may_win(self.nodes.position(id).turn as usize)
    }
}
