//! Mazes made to order, by small changes to a random scatter.

mod change;
mod draft;
mod flaw;
mod judge;
mod rectangle;
mod request;
mod scatter;
mod tidy;

use change::change;
use draft::Draft;
use judge::{Assessment, Judge};
pub(crate) use request::Request;
use scatter::{room_for_walls, scatter};
use tidy::tidy;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Maze, Tile};
use crate::solve::{Random, Unmet};

/// The steps of work that a request for a maze of the usual size gets: about ten seconds' worth.
const ALLOWANCE: u64 = 900_000_000;
/// Smaller mazes have far fewer arrangements to try, and get less.
const USUAL_INSIDE: u64 = 100;
/// The steps that may go into ridding a finished draft's solution of blocked moves.
const POLISHING: u64 = 1_000_000;
/// The copies of a maze's cells that may exist at once outside a search.
const COPIES: usize = 5;
/// So many changes without a new best mean that a fresh start is the better bet.
const PATIENCE: usize = 4000;
/// How often, in percent, a change for the slightly worse is kept, as a way off a local peak.
const TOLERANCE: usize = 2;

/// A maze that meets the request. The same random stream gives the same maze under any budget that
/// lets it finish.
pub(crate) fn generate(
    request: &Request,
    random: &mut Random,
    budget: Budget,
) -> Result<Maze, Unmet> {
    let (things, inside) = (request.thing_count(), request.inside() as u64);
    let no_room =
        |what| Err(Unmet::Nearest(format!("a maze with no room for {what} inside its walls")));
    if things > request.inside() {
        return no_room(format!(
            "{things} pieces{}",
            if request.tiles.is_empty() { "" } else { " and tiles" }
        ));
    }
    if request.walls > room_for_walls(request) {
        return no_room(format!("more than {} thin walls", room_for_walls(request)));
    }
    let allowance =
        ALLOWANCE * inside.min(USUAL_INSIDE).pow(3) / USUAL_INSIDE.pow(3) + 1000 * inside;
    let meter = &mut Meter::new(budget, Task::Generating { allowance });
    meter.claim::<Tile>(COPIES * request.rows * request.cols)?;
    let judge = Judge::new(request, request.fair_lengths(random));
    let mut maker = Maker { request, judge, random };
    let mut made = meter.within(allowance / 2, |meter| maker.make(meter))?;
    if made.is_none() {
        maker.judge.lengths = request.lengths();
        made = meter.within(allowance / 2, |meter| maker.make(meter))?;
    }
    made.ok_or_else(|| Unmet::Nearest(maker.judge.nearest()))
}

struct Maker<'a> {
    request: &'a Request,
    judge: Judge<'a>,
    random: &'a mut Random,
}

impl Maker<'_> {
    /// Goes on until it succeeds or the meter stops it.
    fn make(&mut self, meter: &mut Meter) -> Result<Maze, Stopped> {
        loop {
            let draft = scatter(self.request, self.random, meter)?;
            if let Some(draft) = self.climb(draft, meter)? {
                return draft.maze(self.request.rules(), None, meter);
            }
        }
    }

    /// Improves one draft until it meets the request, or stops getting nearer.
    fn climb(&mut self, mut draft: Draft, meter: &mut Meter) -> Result<Option<Draft>, Stopped> {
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
            let changed = change(&draft, &assessment, self.request, self.random, meter)?;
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

    /// Spends a little on changes that keep to the request, and pad the solution less.
    fn polish(
        &mut self,
        draft: &mut Draft,
        assessment: &mut Assessment,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        meter.within(POLISHING, |meter| {
            while assessment.blocked > 0 {
                let changed = change(draft, assessment, self.request, self.random, meter)?;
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
