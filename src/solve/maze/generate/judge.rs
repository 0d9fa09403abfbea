//! The cost function of the local search: how far a draft is from its request.

use std::ops::RangeInclusive;

use super::MazeRequest;
use super::draft::{Ingredient, MazeDraft};
use super::flaw::Flaw;
use crate::diagnostic::{count, joined};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Maze, MazeEdit, Mode, Player, Rules, Slide, SlideOutcome, Tile};
use crate::solve::maze::solutions::{Solutions, SolutionsWanted};
use crate::solve::maze::{Objective, gate, general, planner};

/// A draft that takes more steps than this to judge, beyond reading it, is rejected.
const MOST_FOR_A_DRAFT: u64 = 2_000_000;

/// Measures drafts against a request.
pub(crate) struct Judge<'a> {
    request: &'a MazeRequest,
    /// The lengths that will do for now.
    pub lengths: RangeInclusive<usize>,
    /// The miss, the length and the flaws of the best draft so far.
    nearest: Option<(usize, usize, Vec<Flaw>)>,
}

#[derive(Default)]
pub(crate) struct Assessment {
    /// How far the draft is from the request, `tidy` aside. It is 0 if the draft meets it.
    pub miss: usize,
    /// A shortest solution, if one was found.
    pub way: Vec<Slide>,
    /// How many moves too long that is, and how many of them are blocked.
    pub excess: usize,
    pub blocked: usize,
    /// Where a change is most likely to help: at a trap, or else on the way.
    pub sore_spots: Vec<Cell>,
    pub has_stuck_player: bool,
    flaws: Vec<Flaw>,
}

impl Assessment {
    fn unsolved() -> Self {
        Self { miss: usize::MAX, has_stuck_player: true, ..Self::default() }
    }

    fn add(&mut self, flaw: Flaw) {
        self.miss += flaw.weight();
        self.flaws.push(flaw);
    }
}

impl<'a> Judge<'a> {
    pub(crate) fn new(request: &'a MazeRequest, lengths: RangeInclusive<usize>) -> Self {
        Self { request, lengths, nearest: None }
    }

    /// Once the miss is over `ceiling` it looks no further, so the true one may be higher still.
    pub(crate) fn assess(
        &mut self,
        draft: &MazeDraft,
        ceiling: usize,
        meter: &mut Meter,
    ) -> Result<Assessment, Stopped> {
        let examine = |meter: &mut Meter| self.examine(draft, ceiling, meter);
        let assessment =
            meter.within(self.allowance(), examine)?.flatten().unwrap_or_else(Assessment::unsolved);
        let is_nearest =
            assessment.miss < self.nearest.as_ref().map_or(usize::MAX, |nearest| nearest.0);
        if is_nearest && assessment.miss <= ceiling {
            let untidy = (self.request.tidy && assessment.miss == 0).then_some(Flaw::Untidy);
            let flaws = assessment.flaws.iter().copied().chain(untidy).collect();
            self.nearest = Some((assessment.miss, assessment.way.len(), flaws));
        }
        Ok(assessment)
    }

    /// A phrase for the draft that came nearest.
    pub(crate) fn nearest(&self) -> String {
        let Some((_, slides, flaws)) = &self.nearest else {
            return "a maze with no solution".into();
        };
        let flaws =
            flaws.iter().map(|flaw| format!(" {}", flaw.in_words(self.request.base.as_ref())));
        format!("a maze of {}{}", count(*slides, "slide"), joined(flaws, " and"))
    }

    /// The length and the number of the shortest solutions, if they have at most `within` moves.
    /// `None` if that is too hard to tell.
    pub(crate) fn count_shortest(
        &self,
        draft: &MazeDraft,
        within: usize,
        meter: &mut Meter,
    ) -> Result<Option<(usize, u64)>, Stopped> {
        let count = |meter: &mut Meter| {
            self.search(draft, None, within, SolutionsWanted::Count(u64::MAX), meter)
        };
        Ok(meter.within(self.allowance(), count)?.map(|found| (found.length, found.count)))
    }

    fn allowance(&self) -> u64 {
        let MazeRequest { rows, cols, players, tiles, .. } = self.request;
        MOST_FOR_A_DRAFT + (4 * rows * cols * (4 + 3 * players + tiles.len())) as u64
    }

    fn search(
        &self,
        draft: &MazeDraft,
        without: Option<Ingredient>,
        within: usize,
        wanted: SolutionsWanted,
        meter: &mut Meter,
    ) -> Result<Solutions, Stopped> {
        let rules = Rules { within: within.try_into().ok(), ..self.request.rules() };
        let maze = draft.maze(rules, without, meter)?;
        gate::shortest(&maze, Objective::of(&maze), wanted, meter)
    }

    fn examine(
        &self,
        draft: &MazeDraft,
        ceiling: usize,
        meter: &mut Meter,
    ) -> Result<Option<Assessment>, Stopped> {
        let (request, (least, most)) = (self.request, self.lengths.clone().into_inner());
        let maze = draft.maze(request.rules(), None, meter)?;
        let Some(way) = self.solve(&maze, ceiling, meter)? else { return Ok(None) };
        let (length, excess) = (way.len(), way.len().saturating_sub(most));
        let miss = 2 * (excess + least.saturating_sub(length)).min(1 << 24);
        let mut assessment = Assessment { miss, way, excess, ..Assessment::default() };
        if assessment.miss > ceiling || draft.has_sealed_floor(meter)? {
            return Ok(None);
        }
        if request.unique {
            let count =
                self.search(draft, None, length, SolutionsWanted::Count(u64::MAX), meter)?.count;
            (count > 1).then(|| assessment.add(Flaw::Ambiguous(count)));
        }
        let kinds = request.tiles.iter().map(|&(kind, _)| kind).filter(|&kind| kind != Tile::Goal);
        let tiles = kinds.map(Ingredient::Tile);
        for ingredient in tiles.chain((request.walls > 0).then_some(Ingredient::Walls)) {
            if assessment.miss <= ceiling
                && self.search(draft, Some(ingredient), length, SolutionsWanted::Any, meter)?.length
                    == length
            {
                assessment.add(Flaw::Needless(ingredient));
            }
        }
        let winner = replay(maze.clone(), &mut assessment);
        for other in maze.players().filter(|&other| request.teamwork && other != winner) {
            if assessment.miss <= ceiling
                && self.does_without(&maze, winner, other, &assessment, meter)?
            {
                assessment.add(Flaw::Bystander(other));
            }
        }
        if !request.traps && assessment.miss <= ceiling {
            find_traps(&maze, &mut assessment, meter)?;
        }
        Ok(Some(assessment))
    }

    /// A shortest solution. The general search is slow to prove that there is none, so it looks
    /// only as far as could be of use.
    fn solve(
        &self,
        maze: &Maze,
        ceiling: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Slide>>, Stopped> {
        let objective = Objective::of(maze);
        let is_cheap = planner::takes(maze, objective) && maze.rules().mode != Mode::Team;
        let most = self.lengths.end().saturating_add((ceiling / 2).min(2 * self.request.players));
        let within = most.try_into().ok().filter(|_| !is_cheap);
        let within = within.into_iter().chain(maze.rules().within).min();
        let Some(maze) = maze.clone().with_rules(Rules { within, ..maze.rules() }) else {
            return Ok(None);
        };
        Ok(gate::shortest(&maze, objective, SolutionsWanted::Any, meter)?
            .ways
            .pop()
            .filter(|way| !way.is_empty()))
    }

    /// Whether the winner can win with no more slides of its own, once another player is gone.
    fn does_without(
        &self,
        maze: &Maze,
        winner: Player,
        other: Player,
        assessment: &Assessment,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let own = assessment.way.iter().filter(|slide| slide.player == winner).count();
        let (mode, left) = (self.request.mode, self.request.players - 1);
        let round = if matches!(mode, Mode::Alone | Mode::Together) { 1 } else { left };
        let rules = Rules { within: (own * round).try_into().ok(), ..self.request.rules() };
        let Some(maze) = without_player(maze, other).and_then(|maze| maze.with_rules(rules)) else {
            return Ok(false);
        };
        let objective = Objective { mode, winner: Some(winner) };
        let found = gate::shortest(&maze, objective, SolutionsWanted::Any, meter)?.ways.pop();
        if found.is_some_and(|way| way.iter().filter(|slide| slide.player == winner).count() <= own)
        {
            return Ok(true);
        }
        // A longer way of a team may still spare the winner. That is slow to rule out, so it waits.
        let may_be_spared = mode == Mode::Team && left > 1 && assessment.miss == 0;
        Ok(may_be_spared && general::wins_with_help(&maze, winner, own, meter)?)
    }
}

fn without_player(maze: &Maze, player: Player) -> Option<Maze> {
    let (mut maze, cell) = (maze.clone(), maze.position(player)?);
    maze.edit(MazeEdit::Tiles(vec![cell], maze.tile_under(cell))).ok()?;
    Some(maze)
}

/// Notes where an assessment's way goes and how often it is blocked, and returns its winner.
fn replay(mut maze: Maze, assessment: &mut Assessment) -> Player {
    for &slide in &assessment.way {
        assessment.sore_spots.extend(maze.path(slide).iter().map(|stride| stride.to));
        let record = maze.slide(slide);
        assessment.blocked +=
            usize::from(record.is_some_and(|it| it.outcome == SlideOutcome::Blocked));
    }
    maze.winner().unwrap_or_else(|| maze.turn())
}

/// Only a player who may move and win can be trapped.
fn find_traps(maze: &Maze, assessment: &mut Assessment, meter: &mut Meter) -> Result<(), Stopped> {
    let may_win = |player| maze.rules().win.player().is_none_or(|hero| hero == player);
    let (mut traps, mut stuck) = (Vec::new(), 0);
    for player in maze.players().filter(|&player| maze.may_move(player) && may_win(player)) {
        let found = gate::traps(maze, player, meter)?;
        stuck += usize::from(maze.position(player).is_some_and(|own| found.contains(&own)));
        traps.extend(found);
    }
    if !traps.is_empty() {
        assessment.add(Flaw::Traps { count: traps.len(), stuck });
        (assessment.sore_spots, assessment.has_stuck_player) = (traps, stuck > 0);
    }
    Ok(())
}
