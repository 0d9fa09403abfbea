//! The maze generator: stochastic hill climbing with random restarts.
//!
//! `scatter` makes a random draft, `change` mutates it, and `judge` solves it to measure how far it is
//! from the request. Only the solver knows the rules, so it works for any that a maze can have.

mod change;
mod draft;
mod flaw;
mod judge;
mod rectangle;
mod request;
mod scatter;
mod tidy;

use change::change;
use draft::MazeDraft;
use judge::{Assessment, Judge};
pub(crate) use request::MazeRequest;
use scatter::scatter;
use tidy::tidy;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::Maze;
use crate::solve::{Random, Unmet};

/// The steps of work that a request for a maze of the usual size gets: about ten seconds' worth.
const ALLOWANCE: u64 = 900_000_000;
/// The free cells of a maze of the usual size. A smaller one has far fewer arrangements, and gets
/// less work.
const USUAL_INSIDE: u64 = 100;
/// The steps that may go into ridding a finished draft's solution of blocked moves.
const POLISHING: u64 = 1_000_000;
/// The climb restarts after this many changes without a new best.
const PATIENCE: usize = 4000;
/// How often, in percent, a change for the slightly worse is kept, to escape a local optimum.
const TOLERANCE: usize = 2;

/// A maze that meets the request. The same random stream gives the same maze under any budget that
/// lets it finish.
pub(crate) fn generate(
    request: &MazeRequest,
    random: &mut Random,
    budget: Budget,
) -> Result<Maze, Unmet> {
    let (things, rows, cols) = (request.thing_count(), request.rows, request.cols);
    let border = usize::from(request.base.is_none());
    let inside = ((rows - 2 * border) * (cols - 2 * border)) as u64;
    // A base leaves less freedom, and a search under its rules costs more.
    let size = if request.base.is_some() { 2 * inside } else { inside };
    let allowance = ALLOWANCE * size.min(USUAL_INSIDE).pow(3) / USUAL_INSIDE.pow(3) + 1000 * inside;
    let meter = &mut Meter::new(budget, Task::Generating { allowance });
    let empty = MazeDraft::empty(request, meter)?;
    let no_room =
        |what| Err(Unmet::Nearest(format!("a maze with no room for {what} inside its walls")));
    if things > empty.room() {
        let tiles = if request.tiles.is_empty() { "" } else { " and tiles" };
        return no_room(format!("{things} pieces{tiles}"));
    }
    // More walls than this would seal off some floor.
    let most_walls = (rows - 2 * border - 1) * (cols - 2 * border - 1);
    if request.walls > most_walls {
        return no_room(format!("more than {most_walls} thin walls"));
    }
    let judge = Judge::new(request, request.fair_lengths(random));
    let mut climber = HillClimber { request, empty, judge, random };
    let mut made = meter.within(allowance / 2, |meter| climber.make(meter))?;
    if made.is_none() {
        climber.judge.lengths = request.lengths();
        made = meter.within(allowance / 2, |meter| climber.make(meter))?;
    }
    made.ok_or_else(|| Unmet::Nearest(climber.judge.nearest()))
}

struct HillClimber<'a> {
    request: &'a MazeRequest,
    empty: MazeDraft<'a>,
    judge: Judge<'a>,
    random: &'a mut Random,
}

impl<'a> HillClimber<'a> {
    /// Goes on until it succeeds or the meter stops it.
    fn make(&mut self, meter: &mut Meter) -> Result<Maze, Stopped> {
        loop {
            let draft = scatter(&self.empty, self.random, meter)?;
            if let Some(draft) = self.climb(draft, meter)? {
                return draft.maze(self.request.rules(), None, meter);
            }
        }
    }

    /// Improves one draft until it meets the request, or stops getting nearer.
    fn climb(
        &mut self,
        mut draft: MazeDraft<'a>,
        meter: &mut Meter,
    ) -> Result<Option<MazeDraft<'a>>, Stopped> {
        let mut assessment = self.judge.assess(&draft, usize::MAX, meter)?;
        let (mut best, mut fruitless) = (assessment.miss, 0);
        while fruitless < PATIENCE {
            if assessment.miss == 0 {
                self.polish(&mut draft, &mut assessment, meter)?;
                if !self.request.tidy {
                    return Ok(Some(draft));
                }
                if !tidy(&mut draft, assessment.way.len(), &self.judge, self.random, meter)? {
                    break;
                }
                assessment = self.judge.assess(&draft, usize::MAX, meter)?;
                if assessment.miss == 0 {
                    return Ok(Some(draft));
                }
            }
            fruitless += 1;
            let slack = if self.random.chance(TOLERANCE) { 2 * self.request.players } else { 0 };
            let ceiling = assessment.miss.saturating_add(slack);
            let changed = change(&draft, &assessment, self.random, meter)?;
            let new = self.judge.assess(&changed, ceiling, meter)?;
            // Until there is a solution, any change will do that seals nothing off.
            if new.miss <= ceiling && (new.miss < usize::MAX || !changed.has_sealed_floor(meter)?) {
                (draft, assessment) = (changed, new);
            }
            if assessment.miss < best {
                (best, fruitless) = (assessment.miss, 0);
            }
        }
        Ok(None)
    }

    /// Spends a little on changes that still meet the request, and leave fewer blocked moves.
    fn polish(
        &mut self,
        draft: &mut MazeDraft<'a>,
        assessment: &mut Assessment,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        meter.within(POLISHING, |meter| {
            while assessment.blocked > 0 {
                let changed = change(draft, assessment, self.random, meter)?;
                let new = self.judge.assess(&changed, 0, meter)?;
                if new.miss == 0 && new.blocked <= assessment.blocked {
                    (*draft, *assessment) = (changed, new);
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
