//! Mazes made to order, by small changes to a random scatter of barriers.

mod draft;
mod judge;
mod request;

use draft::Draft;
use judge::{Judge, Verdict};
pub use request::Request;

use crate::rules::Maze;
use crate::solve::Unmet;
use crate::solve::{Budget, Random};

/// So many changes without a new best mean that a fresh start is the better bet.
const PATIENCE: usize = 4000;
/// How often, in percent, a change for the slightly worse is kept, as a way off a local peak.
const TOLERANCE: usize = 2;

/// A maze that meets the request. The same random stream gives the same maze under any budget that
/// lets it finish.
pub fn generate(request: &Request, random: &mut Random, budget: Budget) -> Result<Maze, Unmet> {
    if request.inside() <= request.players {
        let pieces = request.players + 1;
        return Err(Unmet::Nearest(format!(
            "a maze with no room for {pieces} pieces inside its walls"
        )));
    }
    let mut judge = Judge::new(request, budget)?;
    while judge.has_work_left() {
        let draft = Draft::scatter(request, random, || judge.report())?;
        if let Some(maze) = climb(draft, request, &mut judge, random)? {
            return Ok(maze);
        }
    }
    Err(Unmet::Nearest(judge.nearest()))
}

/// Improves one draft until it meets the request, or stops getting nearer.
fn climb(
    mut draft: Draft,
    request: &Request,
    judge: &mut Judge,
    random: &mut Random,
) -> Result<Option<Maze>, Unmet> {
    let mut verdict = judge.assess(&draft)?;
    let (mut best, mut fruitless) = (verdict.miss, 0);
    while verdict.miss > 0 {
        if fruitless == PATIENCE || !judge.has_work_left() {
            return Ok(None);
        }
        fruitless += 1;
        let changed = change(&draft, &verdict, request, random);
        let new = judge.assess(&changed)?;
        let slack = if random.chance(TOLERANCE) { request.players } else { 0 };
        if new.miss <= verdict.miss.saturating_add(slack) {
            (draft, verdict) = (changed, new);
        }
        if verdict.miss < best {
            (best, fruitless) = (verdict.miss, 0);
        }
    }
    Ok(Some(draft.maze()))
}

fn change(draft: &Draft, verdict: &Verdict, request: &Request, random: &mut Random) -> Draft {
    let mut draft = draft.clone();
    let (least, most) = (*request.slides.start(), *request.slides.end());
    if verdict.way.len() > most && (request.traps || random.chance(20)) {
        // What is left of a shortest way is a shortest way, so this hits the length exactly.
        let length = least + random.below(most - least + 1);
        draft.play(&verdict.way[..verdict.way.len() - length]);
    } else if random.chance(if verdict.has_stuck_player { 70 } else { 20 }) {
        draft.move_a_piece(random);
    } else {
        let sore_spot = random.pick(&verdict.sore_spots).copied().filter(|_| random.chance(60));
        draft.change_barriers(sore_spot, random);
    }
    draft
}
