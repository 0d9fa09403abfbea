//! A pattern database for boxes on walked ground, found by retrograde analysis.
//!
//! It has the fewest moves that bring any few boxes home if the rest are taken off the board. Where
//! every piece moves one cell at a time, another box can only be in the way, so that is a lower
//! bound. A pattern with no entry is a deadlock, such as two boxes side by side along a wall.

use super::distances::Distances;
use super::relaxed::Graph;
use super::space::Space;
use crate::meter::{Meter, Stopped};
use crate::rules::{Answer, Direction, Effect, EntityKind, MazeState, PieceId, TileCode};

const NEVER: u16 = u16::MAX;
/// The most boxes in a pattern, entries in a table, and patterns to look up for one position.
const MOST_BOXES: usize = 6;
const MOST_ENTRIES: u64 = 1 << 27;
const MOST_LOOKUPS: u64 = 128;
/// In place of the number of a live cell, which is one from which a box could get home.
const DEAD: u8 = u8::MAX;

/// The numbers of some live cells in rising order, and then [`DEAD`].
type BoxPattern = [u8; MOST_BOXES];

pub(crate) struct BoxTable {
    /// How many boxes a pattern has.
    pub size: usize,
    /// For each cell, its number if it is live.
    live: Vec<u8>,
    /// `ranks[i][n]` is n choose i + 1, so that a pattern's rank is a sum of these. `DEAD` adds 0.
    ranks: [[u32; 256]; MOST_BOXES],
    /// Each way to pick a pattern from all the boxes.
    picks: Vec<BoxPattern>,
    nodes: usize,
    /// By a pattern's rank, and then the player's node.
    moves: Vec<u16>,
}

/// A step that ends on one of the player's nodes.
#[derive(Clone, Copy)]
struct NodeStep {
    from: u16,
    /// The live cells that it starts from and that it would push a box to, or [`DEAD`].
    behind: u8,
    ahead: u8,
}

impl BoxTable {
    /// Whether one player pushes nothing but boxes, and every slide is one step.
    pub(crate) fn suits(space: &Space) -> bool {
        let (potential, terrain, book) =
            (&space.potential, space.maze.terrain(), space.maze.rulebook());
        let is_walked = |tile| {
            Direction::ALL
                .into_iter()
                .all(|way| potential.answers(tile, way).onward(way).next().is_none())
        };
        // A barrier that closed behind a box would keep the player from following.
        let closes = |effect| matches!(effect, Effect::TileBecomes(_, to) if terrain.answers(to).contains(&Answer::Barrier));
        potential.mobile.len() == 1
            && !(potential.drives_players || potential.drives_entities || potential.changes_pieces)
            && potential.entities.iter().all(|entity| entity.kind == EntityKind::Box)
            && terrain.count(TileCode::PORTAL) == 0
            && terrain.palette().filter(|&tile| terrain.count(tile) > 0).all(is_walked)
            && !book.effects().any(|(_, effect)| closes(effect))
    }

    /// The table with the largest patterns that the allowance pays for, if those have more boxes
    /// than `known`. Every box must end where `to_home` is 0.
    pub(crate) fn larger(
        known: usize,
        space: &Space,
        [players, boxes]: [&Graph; 2],
        to_home: &Distances,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stopped> {
        let pushes = |cell| to_home.from(boxes.node(cell)?, 0);
        let live_cells =
            Vec::from_iter(boxes.cells.iter().copied().filter(|&it| pushes(it).is_some()));
        let (count, nodes) = (space.maze.entities().len(), players.cells.len());
        let entries = |size| choose(live_cells.len(), size) * nodes as u64;
        let is_affordable = |&size: &usize| {
            entries(size) <= allowance.min(MOST_ENTRIES) && choose(count, size) <= MOST_LOOKUPS
        };
        let fits = live_cells.len() < DEAD.into() && nodes < NEVER.into();
        let sizes = (known + 1..=count.min(MOST_BOXES)).filter(|_| fits);
        let Some(size) = sizes.rev().find(is_affordable) else { return Ok(None) };
        meter.attempt(allowance.saturating_mul(4), |meter| {
            let cols = space.maze.cols();
            let mut live = meter.filled(space.maze.rows() * cols, DEAD)?;
            live_cells.iter().zip(0..).for_each(|(cell, number)| live[cell.index(cols)] = number);
            let ranks = std::array::from_fn(|i| {
                std::array::from_fn(|n| choose(n % usize::from(DEAD), i + 1) as u32)
            });
            let picks = patterns(&Vec::from_iter(0..count as u8), size);
            let moves = meter.filled(entries(size) as usize, NEVER)?;
            let mut table = Self { size, live, ranks, picks, nodes, moves };
            let homes = live_cells.iter().zip(0..).filter(|(cell, _)| pushes(**cell) == Some(0));
            let homes = Vec::from_iter(homes.map(|(_, number)| number));
            meter.tick(choose(homes.len(), size) as usize)?;
            table.fill(space, players, &patterns(&homes, size), meter).map(|()| table)
        })
    }

    /// Searches backward, breadth first, from the patterns that are home. Boxes are pulled.
    fn fill(
        &mut self,
        space: &Space,
        players: &Graph,
        homes: &[BoxPattern],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (terrain, cols) = (space.maze.terrain(), space.maze.cols());
        let step_to = |node: u32, from: u32| {
            let (start, end) = (players.cells[from as usize], players.cells[node as usize]);
            let ahead = start.direction_to(end).and_then(|way| terrain.neighbour(end, way).ok());
            let ahead = ahead.map_or(DEAD, |ahead| self.live[ahead.index(cols)]);
            NodeStep { from: from as u16, behind: self.live[start.index(cols)], ahead }
        };
        let steps_to =
            |node| Vec::from_iter(players.edges_to(node).iter().map(|&it| step_to(node, it)));
        let steps = Vec::from_iter((0..self.nodes as u32).map(steps_to));
        let live_at = Vec::from_iter(players.cells.iter().map(|cell| self.live[cell.index(cols)]));
        let holds = |pattern: &BoxPattern, cell| cell != DEAD && pattern.contains(&cell);
        let (mut layer, mut next, mut moves) = (Vec::new(), Vec::new(), 0);
        for home in homes {
            for node in (0..self.nodes).filter(|&node| !holds(home, live_at[node])) {
                self.reach(*home, self.rank(*home), node as u16, 0, &mut layer, meter)?;
            }
        }
        while !layer.is_empty() {
            moves = (moves + 1).min(NEVER - 1);
            for (pattern, node) in layer.drain(..) {
                meter.tick(2)?;
                let (rank, here) = (self.rank(pattern), live_at[usize::from(node)]);
                for step in steps[usize::from(node)].iter().filter(|it| !holds(&pattern, it.behind))
                {
                    self.reach(pattern, rank, step.from, moves, &mut next, meter)?;
                    if here != DEAD && holds(&pattern, step.ahead) {
                        let mut pulled = pattern.map(|it| if it == step.ahead { here } else { it });
                        pulled[..self.size].sort_unstable();
                        self.reach(pulled, self.rank(pulled), step.from, moves, &mut next, meter)?;
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(())
    }

    /// Adds an entry to a layer, if it is new.
    #[inline]
    fn reach(
        &mut self,
        pattern: BoxPattern,
        rank: usize,
        node: u16,
        moves: u16,
        layer: &mut Vec<(BoxPattern, u16)>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let entry = &mut self.moves[rank * self.nodes + usize::from(node)];
        if *entry != NEVER {
            return Ok(());
        }
        *entry = moves;
        meter.push(layer, (pattern, node))
    }

    #[inline]
    fn rank(&self, pattern: BoxPattern) -> usize {
        let parts = self.ranks.iter().zip(pattern);
        parts.map(|(ranks, cell)| ranks[usize::from(cell)] as usize).sum()
    }

    /// For each cell, whether a box there could never get home.
    pub(crate) fn dead_cells(&self) -> Vec<bool> {
        self.live.iter().map(|&number| number == DEAD).collect()
    }

    /// The most moves that any pattern of the loaded position needs. `None` for a deadlock.
    #[inline]
    pub(crate) fn moves_to_win(&self, space: &Space, players: &Graph) -> Option<u32> {
        let (pieces, mut cells) = (space.state.pieces(), [DEAD; 256]);
        let node = players.node(pieces.get(PieceId::of(space.potential.mobile[0])).0)?;
        let mut count = 0;
        for (_, cell, _) in pieces.iter().filter(|(.., piece)| piece.is_crate()) {
            cells[count] =
                Some(self.live[cell.index(space.maze.cols())]).filter(|&it| it != DEAD)?;
            count += 1;
        }
        cells[..count].sort_unstable();
        let mut most = 0;
        for pick in &self.picks {
            let mut pattern = *pick;
            pattern.iter_mut().for_each(|index| *index = cells[usize::from(*index)]);
            most = most.max(self.moves[self.rank(pattern) * self.nodes + node]);
        }
        (most != NEVER).then_some(most.into())
    }
}

/// Every pattern of `size` of some rising numbers.
fn patterns(numbers: &[u8], size: usize) -> Vec<BoxPattern> {
    let Some(last) = size.checked_sub(1) else { return vec![[DEAD; MOST_BOXES]] };
    let ending_at = |end: usize| {
        let mut patterns = patterns(&numbers[..end], last);
        patterns.iter_mut().for_each(|pattern| pattern[last] = numbers[end]);
        patterns
    };
    (last..numbers.len()).flat_map(ending_at).collect()
}

/// The binomial coefficient.
fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways: u64, i| ways.saturating_mul(n.saturating_sub(i) as u64) / (i as u64 + 1))
}
