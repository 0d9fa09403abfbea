//! The shortest solutions of a game.
//!
//! Most positions differ only in players who have no part in the solution, so searching them all is
//! waste. Three steps avoid it:
//!
//! 1. [`estimate`] finds, player by player, how soon each could be on each spot.
//! 2. [`plans`] works back from the goal over patterns, which place a player only once it is needed
//!    as a barrier, and drops those that cannot come about within a horizon of so many moves.
//! 3. [`walk`] plays real moves from the start, but only into positions that match a plan. It fails
//!    when the players that the plans leave out cannot keep out of the way.
//!
//! The horizon grows a move at a time until a walk succeeds or the plans run out. A [`blind`] search
//! gets a small share of the work, as it wins where few positions exist, and always comes to an end.

mod arrivals;
mod blind;
mod estimate;
mod paged;
mod plans;
mod rook;
mod walk;

use blind::{Blind, Verdict};
use plans::Plans;
use walk::walk;

use super::game::Game;
use super::meter::Meter;
use super::tally::{Tally, Wanted};
use crate::solve::Stopped;

/// The work that is done before the blind search starts, and at least between two of its goes.
const HEAD_START: u64 = 1 << 14;
/// Planning and walking get this many steps of work for each of the blind search's.
const BLIND_HANDICAP: u64 = 8;

/// Fills an empty tally, or leaves it empty if there is no solution.
pub fn search<const N: usize>(
    game: &Game<N>,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let Some(mut plans) = Plans::new(game, meter)? else { return Ok(()) };
    let mut blind = Blind::new(game, meter)?;
    let set_up = meter.work();
    loop {
        let horizon = plans.horizon();
        meter.depth = meter.depth.max(horizon as usize);
        let complete = plans.extend(HEAD_START.max((meter.work() - set_up) / 8), meter)?;
        // Every lower horizon has failed, so even some of the plans can only give a shortest way.
        if plans.match_start() && (complete || tally.wanted == Wanted::Any) {
            walk(game, horizon, |position, left| plans.cover(position, left), tally, meter)?;
            if tally.count > 0 {
                return Ok(());
            }
        }
        if complete && !plans.widen(meter)? {
            return Ok(());
        }

        let share = (meter.work() - set_up).saturating_sub(HEAD_START) / BLIND_HANDICAP;
        // With nothing left to plan, the walks may go on failing at every horizon.
        let share = if plans.are_exhausted() { share * (BLIND_HANDICAP - 1) } else { share };
        match blind.advance(share, meter)? {
            Verdict::Open => {}
            Verdict::Unsolvable => return Ok(()),
            Verdict::Solvable(length) => {
                let is_on_time = |position: &_, left| blind.depth(position) == Some(length - left);
                return walk(game, length, is_on_time, tally, meter);
            }
        }
    }
}
