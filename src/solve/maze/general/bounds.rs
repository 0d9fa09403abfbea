//! Admissible lower bounds on the moves to a win, which also find positions that can't be won.
//!
//! Whatever wins the maze is restated as demands that certain pieces reach certain cells, and as
//! collectables that a player must visit. Each is measured in the relaxed game.

use super::boxes::BoxTable;
use super::distances::Distances;
use super::relaxed::Graph;
use super::space::Space;
use crate::meter::{Meter, Stopped};
use crate::rules::{
    Answer, Cell, Direction, MazeState, Mode, Piece, PieceId, Player, Term, TileCode, Who, Win,
};

/// More tables of one kind would cost more to look in than they save.
const MOST_TABLES: usize = 12;
/// The distances to so many cells are compared at once, as one vector.
const MOST_TARGETS: usize = 16;
const MOST_LOOT_TABLES: u32 = 3;
/// The most entries of a table of collectables.
const MOST_ENTRIES: u64 = 1 << 28;

/// It has no tables at first, and then every bound is 1.
#[derive(Default)]
pub(crate) struct Bounds(Option<Tables>);

struct Tables {
    players: Graph,
    entities: Option<Graph>,
    demands: Vec<Demand>,
    loot: Vec<Distances>,
    /// How many collectables each of those tables knows of.
    loot_each: u32,
    boxes: Option<BoxTable>,
}

/// Some pieces, all players or all entities, must be on cells that could hold a tile.
struct Demand {
    who: Who,
    tile: TileCode,
    quota: Quota,
    to_nearest: Distances,
    /// For [`Quota::Cells`]: from each node, the slides to each of the first cells.
    to_each: Vec<[i16; MOST_TARGETS]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quota {
    OnePiece,
    EveryPiece,
    /// Each of the cells, of which there are this many, must hold one of the pieces.
    Cells(usize),
}

impl Bounds {
    /// Builds what it can in about so many steps of work. False if it learned nothing.
    pub(crate) fn improve(
        &mut self,
        space: &Space,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let mut is_better = false;
        if self.0.is_none() {
            self.0 = meter.attempt(allowance, |meter| Tables::new(space, meter))?;
            is_better = self.0.is_some();
        }
        let Some(tables) = &mut self.0 else { return Ok(false) };
        is_better |= tables.learn_boxes(space, allowance, meter)?;
        Ok(tables.learn_loot(space, allowance, meter)? || is_better)
    }

    pub(crate) fn boxes(&self) -> Option<&BoxTable> {
        self.0.as_ref()?.boxes.as_ref()
    }

    /// For the position that is loaded, in which the game goes on. `None` if it can't be won.
    #[inline]
    pub(crate) fn moves_to_win(&self, space: &Space) -> Option<u32> {
        let Some(tables) = &self.0 else { return Some(1) };
        tables.moves_to_win(space)
    }
}

/// What must hold in a won position, as terms of a condition.
fn win_terms(space: &Space) -> Vec<Term> {
    let hero = space.objective.hero(space.maze);
    let hero = hero.map_or(Who::Players, |hero| Who::Only(Piece::Player(hero)));
    match space.maze.rules().win {
        Win::Any | Win::Player(_) => vec![Term::On(true, hero, TileCode::GOAL)],
        Win::All => vec![Term::AllUnder(TileCode::GOAL, Who::Players)],
        Win::Crates => vec![Term::AllUnder(TileCode::GOAL, Who::Crates)],
        Win::Gems => Vec::new(),
        Win::Condition => space.maze.rulebook().win().to_vec(),
    }
}

/// The demand that every position which satisfies a term must meet, if there is one.
fn demand_of(term: Term, space: &Space) -> Option<(Who, TileCode, Quota)> {
    let (potential, terrain) = (&space.potential, space.maze.terrain());
    let has_holes = terrain.palette().filter(|&tile| terrain.count(tile) > 0).any(|tile| {
        Direction::ALL.into_iter().any(|way| potential.answers(tile, way).has(Answer::Hole))
    });
    let (who, tile, quota) = match term {
        Term::On(true, who, tile) => (who, tile, Quota::OnePiece),
        Term::AllOn(who, tile) => (who, tile, Quota::EveryPiece),
        Term::AllUnder(tile, who) if potential.is_permanent(tile) => {
            (who, tile, Quota::Cells(terrain.count(tile)))
        }
        _ => return None,
    };
    match who {
        Who::Pieces if potential.entities.is_empty() => Some((Who::Players, tile, quota)),
        Who::Pieces => None,
        _ if who.has_players() => Some((who, tile, quota)),
        // An entity that can vanish need not get anywhere.
        _ if quota == Quota::EveryPiece && (has_holes || potential.changes_pieces) => None,
        _ => Some((who, tile, quota)),
    }
}

impl Tables {
    fn new(space: &Space, meter: &mut Meter) -> Result<Self, Stopped> {
        let (terrain, players) = (space.maze.terrain(), Graph::of_players(space, meter)?);
        let (mut entities, mut demands) = (None, Vec::new());
        let terms = win_terms(space).into_iter();
        for (who, tile, quota) in terms.filter_map(|it| demand_of(it, space)).take(MOST_TABLES) {
            let graph = match &mut entities {
                _ if who.has_players() => &players,
                Some(graph) => graph,
                None => entities.insert(Graph::of_entities(space, &players, meter)?),
            };
            let is_cells = matches!(quota, Quota::Cells(_));
            let is_target = |cell| match terrain.code(cell) {
                own if is_cells => own == tile,
                own => space.potential.futures(own).contains(&tile),
            };
            let to_nearest = Distances::new(graph, 0..0, &is_target, meter)?;
            let mut to_each = meter.filled(if is_cells { graph.cells.len() } else { 0 }, [0; _])?;
            let targets = terrain.cells_with(tile).filter(|_| is_cells);
            for (lane, target) in targets.take(MOST_TARGETS).enumerate() {
                let table = Distances::new(graph, 0..0, &|cell| cell == target, meter)?;
                for (node, slides) in to_each.iter_mut().enumerate() {
                    let capped = |it: u32| it.min(i16::MAX as u32 - 1) as i16;
                    slides[lane] = table.from(node, 0).map_or(i16::MAX, capped);
                }
            }
            demands.push(Demand { who, tile, quota, to_nearest, to_each });
        }
        Ok(Self { players, entities, demands, loot: Vec::new(), loot_each: 0, boxes: None })
    }

    /// Makes a pattern database of boxes, if the win needs every box on a target.
    fn learn_boxes(
        &mut self,
        space: &Space,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let boxes = space.maze.entities();
        let needs_all = |demand: &&Demand| {
            [Quota::EveryPiece, Quota::Cells(boxes.len())].contains(&demand.quota)
                && !demand.who.has_players()
                && boxes.iter().all(|&(_, entity)| demand.who.includes(Piece::Entity(entity)))
        };
        let demand = self.demands.iter().find(needs_all).filter(|_| BoxTable::suits(space));
        let Some((demand, graph)) = demand.zip(self.entities.as_ref()) else { return Ok(false) };
        let (known, graphs) = (self.boxes.as_ref().map_or(0, |it| it.size), [&self.players, graph]);
        let table = BoxTable::larger(known, space, graphs, &demand.to_nearest, allowance, meter)?;
        Ok(table.map(|table| self.boxes = Some(table)).is_some())
    }

    /// Makes pattern databases of as many collectables each as the allowance pays for. Several
    /// players may share the collecting, so for them a table knows of only one.
    fn learn_loot(
        &mut self,
        space: &Space,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let (items, is_alone) = (space.state.collectables(), space.potential.mobile.len() == 1);
        let most_tables = if is_alone { MOST_LOOT_TABLES } else { MOST_TABLES as u32 };
        let tables = |each: u32| items.div_ceil(each).min(most_tables);
        let (nodes, cost_of_a_set) =
            (self.players.cells.len() as u64, Distances::cost(&self.players));
        let cost = |each: u32| (u64::from(tables(each)) * cost_of_a_set) << each;
        let is_affordable = |&each: &u32| cost(each) <= allowance && nodes << each <= MOST_ENTRIES;
        let affordable =
            (1..=if is_alone { items } else { items.min(1) }).take_while(is_affordable);
        let Some(each) = affordable.last().filter(|&each| each > self.loot_each) else {
            return Ok(false);
        };
        // Where the only player must also end on a tile, the tables count the way there too.
        let binds_it = |demand: &&Demand| {
            let players = space.maze.players().filter(|&it| demand.who.includes(Piece::Player(it)));
            demand.quota == Quota::OnePiece && players.eq(space.potential.mobile.iter().copied())
        };
        let end = self.demands.iter().find(binds_it).filter(|_| is_alone).map(|it| it.tile);
        let futures = |cell| space.potential.futures(space.maze.terrain().code(cell));
        let is_end = |cell: Cell| end.is_none_or(|tile| futures(cell).contains(&tile));
        let build = |meter: &mut Meter| {
            let firsts = (0..tables(each)).map(|table| (table * each).min(items - each));
            firsts
                .map(|first| Distances::new(&self.players, first..first + each, &is_end, meter))
                .collect()
        };
        let Some(better) = meter.attempt(allowance.saturating_mul(2), build)? else {
            return Ok(false);
        };
        (self.loot, self.loot_each) = (better, each);
        Ok(true)
    }

    #[inline]
    fn moves_to_win(&self, space: &Space) -> Option<u32> {
        let (potential, pieces) = (&space.potential, space.state.pieces());
        let node = |player| self.players.node(pieces.get(PieceId::of(player)).0);
        let player_moves = |table: &Distances, player: Player| {
            Some(moves_for(table.from(node(player)?, space.state.loot_left())?, player, space))
        };
        // How many pieces one move can shift, or 0 if there is no telling.
        let is_together = space.objective.mode == Mode::Together;
        let pushers = if is_together { potential.mobile.len() as u32 } else { 1 };
        let pace =
            |is_driven: bool| if is_driven || potential.drives_players { 0 } else { pushers };
        let in_moves = |slides: u32, pace: u32| if pace == 0 { 0 } else { slides.div_ceil(pace) };

        let (mut most, mut own_slides) = (1, [0; Player::COUNT]);
        for demand in &self.demands {
            let (who, table) = (demand.who, &demand.to_nearest);
            let players = || pieces.players().filter(move |&it| who.includes(Piece::Player(it)));
            let moves = match (&self.entities, demand.quota) {
                (Some(graph), _) if !who.has_players() => {
                    let may_count =
                        |it| potential.changes_pieces || who.includes(Piece::Entity(it));
                    let entities = pieces.entities().iter().filter(|it| may_count(it.1));
                    let slides = demand.slides(entities.filter_map(|it| graph.node(it.0)))?;
                    in_moves(slides, pace(potential.drives_entities))
                }
                (_, Quota::OnePiece) => {
                    if let Who::Only(Piece::Player(player)) = who {
                        let own = &mut own_slides[player.index()];
                        *own = table.from(node(player)?, 0)?.max(*own);
                    }
                    players().filter_map(|player| player_moves(table, player)).min()?
                }
                _ => in_moves(demand.slides(players().filter_map(node))?, pace(false)),
            };
            most = most.max(moves);
        }
        most = most.max(in_moves(own_slides.iter().sum(), pace(false)));
        if let Some(boxes) = &self.boxes {
            most = most.max(boxes.moves_to_win(space, &self.players)?);
        }
        self.loot.iter().try_fold(most, |most, table| {
            Some(most.max(potential.mobile.iter().filter_map(|&it| player_moves(table, it)).min()?))
        })
    }
}

/// The fewest moves in which a player can make so many slides.
#[inline]
fn moves_for(slides: u32, player: Player, space: &Space) -> u32 {
    if space.potential.drives_players {
        return 0;
    } else if !space.takes_turns || slides == 0 {
        return slides;
    }
    // In turns, a player waits for the others before each slide.
    let (round, rank) = (space.movers.len(), space.movers.partition_point(|&it| it < player));
    (slides - 1) * round as u32 + ((rank + round - space.turn) % round) as u32 + 1
}

impl Demand {
    /// The fewest slides, all told, of the pieces on these nodes.
    #[inline(always)]
    fn slides(&self, nodes: impl Iterator<Item = usize>) -> Option<u32> {
        let to_nearest = |node| self.to_nearest.from(node, 0);
        let cells = match self.quota {
            Quota::OnePiece => return nodes.filter_map(to_nearest).min(),
            Quota::EveryPiece => return nodes.map(to_nearest).sum(),
            Quota::Cells(0) => return Some(0),
            Quota::Cells(cells) => cells,
        };
        // Each cell needs the piece nearest to it. With no piece to spare, each piece needs a cell.
        let (mut useful, mut by_pieces, mut nearest) = (0_usize, 0, [i16::MAX; MOST_TARGETS]);
        for node in nodes {
            let Some(slides) = to_nearest(node) else { continue };
            (useful, by_pieces) = (useful + 1, by_pieces + slides);
            for (nearest, &slides) in nearest.iter_mut().zip(&self.to_each[node]) {
                *nearest = slides.min(*nearest);
            }
        }
        let furthest = nearest.into_iter().fold(0, i16::max);
        let has_spares = useful.checked_sub(cells).filter(|_| furthest < i16::MAX)? > 0;
        let by_cells = nearest.iter().map(|&slides| slides as u32).sum();
        Some(if has_spares { by_cells } else { by_pieces.max(by_cells) })
    }
}
