use super::estimate::Estimate;
use crate::rules::Direction;
use crate::solve::Stopped;
use crate::solve::maze::game::Game;
use crate::solve::maze::meter::Meter;
use crate::solve::maze::position::{ANYWHERE, NEVER, Position, Seats};
use crate::solve::maze::table::{Id, Table};

/// Patterns from which the game can be won, if the players they leave out are never in the way.
///
/// Once they are complete for a horizon, every position of every solution that is no longer than the
/// horizon matches one of them.
pub struct Plans<'a, const N: usize> {
    game: &'a Game<N>,
    estimate: Estimate<'a, N>,
    table: Table<N, Plan>,
    /// The plans that have yet to be followed back at this horizon.
    pending: Vec<Id>,
    horizon: u32,
    /// The most players that any pattern places.
    widest: u32,
    match_start: bool,
    exhausted: bool,
}

#[derive(Clone, Copy)]
struct Plan {
    /// The moves from here to the win.
    left: u32,
    /// The lowest horizon that could admit a predecessor not yet admitted; 0 until it is followed.
    due: u32,
}

impl<'a, const N: usize> Plans<'a, N> {
    /// Starts at the lowest horizon that could hold a win. `None` if there is plainly none.
    pub fn new(game: &'a Game<N>, meter: &mut Meter) -> Result<Option<Self>, Stopped> {
        let mut estimate = Estimate::new(game, meter)?;
        let Some(horizon) = estimate.win(meter)? else { return Ok(None) };
        let (mut table, mut pending) = (Table::new(meter)?, Vec::new());
        for winner in (0..N).filter(|&seat| game.may_win(seat)) {
            let nobody = Position { spots: [ANYWHERE; N], turn: game.turn_after(winner) };
            let won = nobody.with(winner, game.rink.goal);
            let (id, _) = table.find_or_add(won, Plan { left: 0, due: 0 }, meter)?;
            meter.push(&mut pending, id)?;
        }
        let (widest, match_start, exhausted) = (1, false, false);
        Ok(Some(Self { game, estimate, table, pending, horizon, widest, match_start, exhausted }))
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    pub fn match_start(&self) -> bool {
        self.match_start
    }

    /// Whether no horizon would add to the plans.
    pub fn are_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Adds plans for about `work` steps, or until the first one that matches the start. True if
    /// they are now complete for the horizon.
    pub fn extend(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        let (until, matched) = (meter.work() + work, self.match_start);
        while meter.work() < until
            && self.match_start == matched
            && let Some(id) = self.pending.pop()
        {
            self.follow_back(id, meter)?;
        }
        Ok(self.pending.is_empty())
    }

    /// Moves complete plans on to the next horizon. False if they prove that there is no solution.
    pub fn widen(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.horizon += 1;
        while !self.game.movers_after(self.horizon - 1).any(|seat| self.game.may_win(seat)) {
            self.horizon += 1;
        }
        self.estimate.refine(self.horizon, meter)?;
        self.exhausted = true;
        for id in 0..self.table.len() {
            meter.tick(1)?;
            self.exhausted &= self.table[id].due == NEVER;
            if self.table[id].due <= self.horizon {
                meter.push(&mut self.pending, id)?;
            }
        }
        Ok(self.match_start || !self.exhausted)
    }

    /// Whether a plan of at most `left` moves matches a position, or all that a pattern matches.
    #[inline]
    pub fn cover(&self, position: &Position<N>, left: u32) -> bool {
        let hero = Seats::from(self.game.has_hero);
        let optional = position.placed() & !hero;
        let mut chosen = optional;
        loop {
            if (chosen | hero).count_ones() <= self.widest {
                let pattern = self.game.canonical(position.keeping(chosen | hero));
                if self.table.find(&pattern).is_some_and(|id| self.table[id].left <= left) {
                    return true;
                }
            }
            if chosen == 0 {
                return false;
            }
            chosen = (chosen - 1) & optional;
        }
    }

    /// Admits the patterns that are one move before a plan and fit the horizon.
    fn follow_back(&mut self, id: Id, meter: &mut Meter) -> Result<(), Stopped> {
        let (game, horizon) = (self.game, self.horizon);
        let Plan { left, due: admitted_below } = self.table[id];
        if admitted_below > horizon {
            return Ok(());
        }
        let (left, mut due) = (left + 1, NEVER);
        predecessors(game, self.table.position(id), |pattern| {
            meter.tick(1)?;
            let from_start = self.estimate.of(&pattern, horizon.saturating_sub(left));
            let length = from_start.saturating_add(left);
            if length > horizon {
                due = due.min(length);
            } else if length >= admitted_below {
                self.admit(pattern, left, meter)?;
                self.match_start |= from_start == 0;
            }
            Ok(())
        })?;
        self.table[id].due = due;
        Ok(())
    }

    fn admit(&mut self, pattern: Position<N>, left: u32, meter: &mut Meter) -> Result<(), Stopped> {
        meter.tick(1 << pattern.placed().count_ones())?;
        if self.cover(&pattern, left) {
            return Ok(());
        }
        let plan = Plan { left, due: 0 };
        let (id, _) = self.table.find_or_add(self.game.canonical(pattern), plan, meter)?;
        self.table[id] = plan;
        self.widest = self.widest.max(pattern.placed().count_ones());
        meter.push(&mut self.pending, id)
    }
}

/// Visits the patterns from which one move leads to `pattern`.
#[inline]
fn predecessors<const N: usize>(
    game: &Game<N>,
    pattern: Position<N>,
    mut visit: impl FnMut(Position<N>) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let rink = &game.rink;
    let last_mover = (pattern.turn as usize + N - 1) % N;
    let (movers, turn) =
        if game.is_team { (0..N, 0) } else { (last_mover..last_mover + 1, last_mover as u32) };
    let before = Position { turn, ..pattern };
    for mover in movers {
        let to = pattern.spots[mover];
        if to == ANYWHERE {
            if !game.is_team {
                visit(before)?;
            }
            continue;
        }
        for direction in Direction::ALL {
            let mut slides = |before: Position<N>| {
                if !game.is_team && to != rink.goal {
                    visit(before)?;
                }
                rink.path(to, direction.opposite(), &pattern.spots)
                    .filter(|&from| from != rink.goal)
                    .try_for_each(|from| visit(before.with(mover, from)))
            };
            if to == rink.goal || rink.is_walled(to, direction) {
                slides(before)?;
                continue;
            }
            let barrier = rink.ahead(to, direction, 1);
            if pattern.spots.contains(&barrier) {
                slides(before)?;
            } else if barrier != rink.goal {
                let free = (0..N).filter(|&seat| pattern.spots[seat] == ANYWHERE);
                for helper in free.take(if game.is_team { 1 } else { N }) {
                    slides(before.with(helper, barrier))?;
                }
            }
        }
    }
    Ok(())
}
