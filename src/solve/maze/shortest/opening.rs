use std::ops::Range;

use super::approach::approaches;
use super::trail::Trail;
use crate::rules::Direction;
use crate::solve::Stopped;
use crate::solve::maze::game::Game;
use crate::solve::maze::meter::Meter;
use crate::solve::maze::position::Position;
use crate::solve::maze::table::{Id, Table};

/// Every position that the first moves of a game lead to, found breadth first.
pub struct Opening<'a, const N: usize> {
    game: &'a Game<N>,
    /// Canonical, and in order of depth.
    positions: Table<N, Trail>,
    /// Where each depth starts among them.
    layers: Vec<Id>,
    /// The meter's reading when the last layer was found.
    deepened_at: u64,
    /// Work that a deeper opening would have spared, less what was since spent on deepening.
    credit: u64,
}

impl<'a, const N: usize> Opening<'a, N> {
    pub fn new(game: &'a Game<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let (mut positions, mut layers) = (Table::new(), Vec::new());
        let start = positions.find_or_add(game.canonical(game.start), Trail::NONE, meter)?;
        meter.push(&mut layers, start)?;
        Ok(Self { game, positions, layers, deepened_at: meter.work(), credit: 0 })
    }

    pub fn depth(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    fn layer(&self, depth: u32) -> Range<Id> {
        let start =
            |depth| self.layers.get(depth as usize).copied().unwrap_or(self.positions.len());
        start(depth)..start(depth + 1)
    }

    /// The deepest positions.
    fn ends(&self) -> Range<Id> {
        self.layer(self.depth())
    }

    /// Notes work that was lost for want of a deeper opening.
    pub fn regret(&mut self, work: u64) {
        self.credit += work;
    }

    /// Whether one more move costs less than the other work since the last, with that now `at_hand`.
    pub fn is_worth_deepening(&self, at_hand: u64, meter: &Meter) -> bool {
        self.cost_to_deepen() < meter.work() - self.deepened_at + at_hand + self.credit
    }

    fn cost_to_deepen(&self) -> u64 {
        // Plans prune so well in turns that the opening seldom helps, so there it is charged more.
        let cost_of_each = if self.game.is_team { 4 * self.game.seats } else { 64 };
        (self.ends().len() * cost_of_each) as u64
    }

    /// Goes one move further, which must be too few to win. False if that leads nowhere new.
    pub fn deepen(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.credit = self.credit.saturating_sub(self.cost_to_deepen());
        let (movers, ends) = (self.game.movers_after(self.depth()), self.ends());
        meter.push(&mut self.layers, ends.end)?;
        for id in ends {
            meter.tick(4 * movers.len())?;
            let position = self.positions.position(id);
            let open_axes = self.positions[id].open_axes(self.game, &position);
            for seat in movers.clone() {
                let [vertical, horizontal] = open_axes(seat);
                if vertical {
                    self.add_slide(&position, seat, Direction::Up, meter)?;
                    self.add_slide(&position, seat, Direction::Down, meter)?;
                }
                if horizontal {
                    self.add_slide(&position, seat, Direction::Left, meter)?;
                    self.add_slide(&position, seat, Direction::Right, meter)?;
                }
            }
        }
        self.deepened_at = meter.work();
        Ok(!self.ends().is_empty())
    }

    /// Inlined so that each direction is a constant.
    #[inline(always)]
    fn add_slide(
        &mut self,
        position: &Position<N>,
        seat: usize,
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (game, from) = (self.game, position.spots[seat]);
        let to = game.rink.slide(from, direction, &position.spots);
        if to != game.rink.goal && (to != from || !game.is_team) {
            let next = Position { turn: game.turn_after(seat), ..position.with(seat, to) };
            self.positions.find_or_add(game.canonical(next), Trail { from, to }, meter)?;
        }
        Ok(())
    }

    /// Whether it ends in any position that is `wanted`.
    pub fn reaches(
        &self,
        wanted: impl Fn(&Position<N>) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        for id in self.ends() {
            meter.tick(self.game.seats)?;
            if wanted(&self.positions.position(id)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The depth of each position on a shortest way to an end that is `wanted`.
    pub fn lines_to(
        &self,
        wanted: impl Fn(&Position<N>) -> bool,
        meter: &mut Meter,
    ) -> Result<Table<N, u32>, Stopped> {
        let mut lines = Table::new();
        for end in self.ends().map(|id| self.positions.position(id)) {
            meter.tick(self.game.seats)?;
            if wanted(&end) {
                lines.find_or_add(end, self.depth(), meter)?;
            }
        }
        let mut id = 0;
        while id < lines.len() && lines[id] > 0 {
            let depth = lines[id] - 1;
            approaches(self.game, lines.position(id), |approach| {
                for from in approach.origins() {
                    meter.tick(2)?;
                    let before = self.game.canonical(approach.from(from));
                    if self
                        .positions
                        .find(&before)
                        .is_some_and(|id| self.layer(depth).contains(&id))
                    {
                        lines.find_or_add(before, depth, meter)?;
                    }
                }
                Ok(())
            })?;
            id += 1;
        }
        Ok(lines)
    }
}
