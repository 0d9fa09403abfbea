//! The forward half of the search: breadth first from the start.

use std::ops::Range;

use super::last_slide::LastSlide;
use super::map::PositionMap;
use super::position::Position;
use super::problem::PlanningProblem;
use super::regression::regress;
use crate::meter::{Meter, Stopped};
use crate::rules::Direction;
use crate::solve::maze::index::Id;

/// Every position that the first moves of a game lead to, found breadth first.
pub(crate) struct ForwardSearch<'a, const N: usize> {
    problem: &'a PlanningProblem<N>,
    /// Canonical, and in order of depth.
    positions: PositionMap<N, LastSlide>,
    /// Where each depth starts among them.
    layers: Vec<Id>,
    /// The meter's reading when the last layer was found.
    deepened_at: u64,
    /// Work that a deeper forward search would have saved, less what was since spent on deepening.
    credit: u64,
}

impl<'a, const N: usize> ForwardSearch<'a, N> {
    /// How many new positions are looked up together.
    const BATCH: usize = 64;

    pub(crate) fn new(problem: &'a PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let (mut positions, mut layers) = (PositionMap::new(), Vec::new());
        let start =
            positions.find_or_add(problem.canonical(problem.start), LastSlide::NONE, meter)?;
        meter.push(&mut layers, start)?;
        Ok(Self { problem, positions, layers, deepened_at: meter.work(), credit: 0 })
    }

    pub(crate) fn depth(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    fn layer(&self, depth: u32) -> Range<Id> {
        let start =
            |depth| self.layers.get(depth as usize).copied().unwrap_or(self.positions.len());
        start(depth)..start(depth + 1)
    }

    /// The deepest positions.
    fn frontier(&self) -> Range<Id> {
        self.layer(self.depth())
    }

    /// Records work that a deeper forward search would have saved.
    pub(crate) fn note_waste(&mut self, work: u64) {
        self.credit += work;
    }

    /// Whether one more layer costs less than the other work done since the last layer, plus the
    /// work that is `pending`.
    pub(crate) fn is_worth_deepening(&self, pending: u64, meter: &Meter) -> bool {
        self.cost_to_deepen() < meter.work() - self.deepened_at + pending + self.credit
    }

    fn cost_to_deepen(&self) -> u64 {
        // In turns the backward search prunes so well that this one seldom helps, so it costs more.
        let cost_of_each = if self.problem.is_team { 4 * self.problem.seats } else { 64 };
        (self.frontier().len() * cost_of_each) as u64
    }

    /// Adds a layer, whose depth must be too small for a win. False if it has no new position.
    pub(crate) fn deepen(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.credit = self.credit.saturating_sub(self.cost_to_deepen());
        let (movers, ends) = (self.problem.movers_after(self.depth()), self.frontier());
        meter.push(&mut self.layers, ends.end)?;
        let mut batch = Vec::with_capacity(Self::BATCH + 4 * N);
        for id in ends.clone() {
            meter.tick(4 * movers.len())?;
            let position = self.positions.position(id);
            let open_axes = self.positions[id].open_axes(self.problem, &position);
            for seat in movers.clone() {
                let [vertical, horizontal] = open_axes(seat);
                if vertical {
                    self.slide(&position, seat, Direction::Up, &mut batch);
                    self.slide(&position, seat, Direction::Down, &mut batch);
                }
                if horizontal {
                    self.slide(&position, seat, Direction::Left, &mut batch);
                    self.slide(&position, seat, Direction::Right, &mut batch);
                }
            }
            if batch.len() >= Self::BATCH || id + 1 == ends.end {
                self.positions.add_all(&mut batch, meter)?;
            }
        }
        self.deepened_at = meter.work();
        Ok(!self.frontier().is_empty())
    }

    /// Inlined so that each direction is a constant.
    #[inline(always)]
    fn slide(
        &self,
        position: &Position<N>,
        seat: usize,
        direction: Direction,
        batch: &mut Vec<(Position<N>, LastSlide)>,
    ) {
        let (problem, from) = (self.problem, position.cells[seat]);
        let table = problem.table_of(seat);
        let to = table.slide(from, direction, &position.cells);
        if to != table.goal && (to != from || !problem.is_team) {
            let next = Position { turn: problem.turn_after(seat), ..position.with(seat, to) };
            batch.push((problem.canonical(next), LastSlide { from, to }));
        }
    }

    /// The positions whose shortest way from the start has `depth` moves.
    pub(crate) fn positions_at(&self, depth: u32) -> impl Iterator<Item = Position<N>> {
        self.layer(depth).map(|id| self.positions.position(id))
    }

    /// Whether any position of the deepest layer is `wanted`.
    pub(crate) fn reaches(
        &self,
        wanted: impl Fn(&Position<N>) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        for id in self.frontier() {
            meter.tick(self.problem.seats)?;
            if wanted(&self.positions.position(id)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The depth of each position on a shortest way to a `wanted` position of the deepest layer.
    pub(crate) fn lines_to(
        &self,
        wanted: impl Fn(&Position<N>) -> bool,
        meter: &mut Meter,
    ) -> Result<PositionMap<N, u32>, Stopped> {
        let mut lines = PositionMap::new();
        for end in self.positions_at(self.depth()) {
            meter.tick(self.problem.seats)?;
            if wanted(&end) {
                lines.find_or_add(end, self.depth(), meter)?;
            }
        }
        let mut id = 0;
        while id < lines.len() && lines[id] > 0 {
            let depth = lines[id] - 1;
            regress(self.problem, lines.position(id), |predecessors| {
                for from in predecessors.origins() {
                    meter.tick(2)?;
                    let before = self.problem.canonical(predecessors.from(from));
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
