//! Lower bounds on the moves to a win, from how far each piece has to go in the easier game.

use super::distances::Distances;
use super::relaxed::{Gems, Graph};
use super::space::Space;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Player, Win};

/// More tables of one kind would cost more to look in than they save.
const MOST_TABLES: usize = 12;
const MOST_GEM_TABLES: u32 = 3;
/// The most entries of a table of gems.
const MOST_ENTRIES: u64 = 1 << 28;

/// Knows nothing at first.
#[derive(Default)]
pub(crate) struct Bounds(Option<Tables>);

struct Tables {
    players: Graph,
    goals: Goals,
    gems: Vec<Distances>,
    /// How many gems each of those tables knows of.
    gems_each: u32,
}

/// What the goals ask for.
enum Goals {
    Nothing,
    /// One of these movers, by their ranks, must be on a goal.
    Reached(Vec<usize>, Distances),
    ByPlayers(Cover),
    ByCrates(Graph, Cover),
}

/// The distances to some goals that must each hold a piece.
struct Cover {
    goals: usize,
    to_nearest: Distances,
    to_each: Vec<Distances>,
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
        Ok(tables.learn_gems(space, allowance, meter)? || is_better)
    }

    /// For the position that is spread out, in which the game goes on. `None` if it can't be won.
    #[inline]
    pub(crate) fn moves_to_win(&self, space: &Space) -> Option<u32> {
        self.0.as_ref().map_or(Some(1), |tables| tables.moves_to_win(space))
    }
}

impl Tables {
    fn new(space: &Space, meter: &mut Meter) -> Result<Self, Stopped> {
        let (maze, players) = (space.maze, Graph::of_players(space, meter)?);
        let is_still = |player: &Player| !space.movers.contains(player);
        let held: Vec<Cell> =
            maze.players().filter(is_still).filter_map(|player| maze.position(player)).collect();
        let open: Vec<Cell> =
            maze.goals().iter().copied().filter(|goal| !held.contains(goal)).collect();
        let goals = match maze.rules().win {
            Win::Gems => Goals::Nothing,
            // A player who stands still on a goal may win when the last gem goes.
            Win::Any | Win::Player(_) if open.len() < maze.goals().len() => Goals::Nothing,
            Win::Any | Win::Player(_) => {
                let hero = space.objective.hero(maze);
                let may_win = |&rank: &usize| hero.is_none_or(|hero| hero == space.movers[rank]);
                let to_goal =
                    Distances::new(&players, 0..0, &|cell| maze.terrain().is_goal(cell), meter)?;
                Goals::Reached((0..space.movers.len()).filter(may_win).collect(), to_goal)
            }
            Win::All => Goals::ByPlayers(Cover::new(&players, &open, meter)?),
            Win::Crates => {
                let crates = Graph::of_crates(space, meter)?;
                let cover = Cover::new(&crates, maze.goals(), meter)?;
                Goals::ByCrates(crates, cover)
            }
        };
        Ok(Self { players, goals, gems: Vec::new(), gems_each: 0 })
    }

    /// Makes tables of as many gems each as the allowance pays for. Several players may share the
    /// gems among them, so there a table knows of only one.
    fn learn_gems(
        &mut self,
        space: &Space,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let gems = (space.maze.state().gems().len() as u32).min(Gems::BITS);
        let is_alone = space.movers.len() == 1;
        let most_tables = if is_alone { MOST_GEM_TABLES } else { MOST_TABLES as u32 };
        let tables = |each: u32| gems.div_ceil(each).min(most_tables);
        let (nodes, cost_of_a_set) =
            (self.players.cells.len() as u64, Distances::cost(&self.players));
        let cost = |each: u32| (u64::from(tables(each)) * cost_of_a_set) << each;
        let is_affordable = |&each: &u32| cost(each) <= allowance && nodes << each <= MOST_ENTRIES;
        let affordable = (1..=if is_alone { gems } else { gems.min(1) }).take_while(is_affordable);
        let Some(each) = affordable.last().filter(|&each| each > self.gems_each) else {
            return Ok(false);
        };
        let ends_on_goal = is_alone && matches!(self.goals, Goals::Reached(..));
        let is_end = |cell| !ends_on_goal || space.maze.terrain().is_goal(cell);
        let build = |meter: &mut Meter| {
            let firsts = (0..tables(each)).map(|table| (table * each).min(gems - each));
            firsts
                .map(|first| Distances::new(&self.players, first..first + each, &is_end, meter))
                .collect()
        };
        let Some(better) = meter.attempt(allowance.saturating_mul(2), build)? else {
            return Ok(false);
        };
        std::mem::replace(&mut self.gems, better)
            .into_iter()
            .for_each(|table| table.release(meter));
        self.gems_each = each;
        Ok(true)
    }

    #[inline]
    fn moves_to_win(&self, space: &Space) -> Option<u32> {
        let (spread, movers) = (&space.spread, space.movers.len());
        let node = |rank: usize| self.players.node(spread.players[space.movers[rank].index()]);
        let gems = spread.gems.first().map_or(0, |&gems| gems as Gems);
        // In turns, a player waits for the others before each slide.
        let moves = |table: &Distances, rank: usize| match table.from(node(rank)?, gems)? {
            slides @ 1.. if space.takes_turns => Some(
                (slides - 1) * movers as u32 + ((rank + movers - space.turn) % movers) as u32 + 1,
            ),
            slides => Some(slides),
        };
        let for_goals = match &self.goals {
            Goals::Nothing => 0,
            Goals::Reached(ranks, table) => {
                ranks.iter().filter_map(|&rank| moves(table, rank)).min()?
            }
            Goals::ByPlayers(cover) => cover.slides((0..movers).filter_map(node))?,
            Goals::ByCrates(graph, cover) => {
                cover.slides(spread.crates.iter().filter_map(|&cell| graph.node(cell)))?
            }
        };
        self.gems.iter().try_fold(for_goals.max(1), |most, table| {
            Some(most.max((0..movers).filter_map(|rank| moves(table, rank)).min()?))
        })
    }
}

impl Cover {
    fn new(graph: &Graph, goals: &[Cell], meter: &mut Meter) -> Result<Self, Stopped> {
        let to_nearest =
            Distances::new(graph, 0..0, &|cell| goals.binary_search(&cell).is_ok(), meter)?;
        let to_each = goals
            .iter()
            .take(MOST_TABLES)
            .map(|&goal| Distances::new(graph, 0..0, &|cell| cell == goal, meter));
        Ok(Self { goals: goals.len(), to_nearest, to_each: to_each.collect::<Result<_, _>>()? })
    }

    /// Each move shifts at most one of the pieces, so their slides add up.
    #[inline]
    fn slides(&self, pieces: impl Iterator<Item = usize> + Clone) -> Option<u32> {
        let useful = pieces.clone().filter_map(|node| self.to_nearest.from(node, 0));
        let (count, sum) = useful.fold((0, 0), |(count, sum), slides| (count + 1, sum + slides));
        let by_pieces = if usize::checked_sub(count, self.goals)? == 0 { sum } else { 0 };
        let nearest = |goal: &Distances| pieces.clone().filter_map(|node| goal.from(node, 0)).min();
        Some(by_pieces.max(self.to_each.iter().map(nearest).sum::<Option<u32>>()?))
    }
}
