use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Maze, Tile};
use crate::solve::maze::objective::Objective;

/// A cell as an index into a rink's tables, whose rows are a power of two wide.
pub(crate) type Spot = u32;

/// The sides by which a cell can be left, one bit for each direction. A barrier has no bit at all.
type Sides = u8;

/// What stays put during a search, arranged so that a slide costs a few instructions.
pub(crate) struct Rink {
    /// How many cells a lone player slides from each spot in each direction, up to `LONG_RUN`.
    runs: Vec<[u8; 4]>,
    column_bits: u32,
    pub goal: Spot,
}

impl Rink {
    /// A run of this length may go on from where it ends.
    const LONG_RUN: u8 = u8::MAX;

    /// The barriers and walls of a maze, with a goal or none. Players that don't move are barriers.
    pub(crate) fn new(
        maze: &Maze,
        objective: Objective,
        goal: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (rows, cols) = (maze.rows(), maze.cols());
        let width = cols.next_power_of_two();
        let runs = meter.filled(rows * width, [0; 4])?;
        let mut rink = Self { runs, column_bits: width.ilog2(), goal: Spot::MAX };
        let mut open = meter.filled(rink.len(), 0)?;
        for (row, open) in open.chunks_mut(width).enumerate() {
            for (sides, tile) in open.iter_mut().zip(maze.terrain().row(row)) {
                *sides = if tile == Tile::Barrier { 0 } else { Sides::MAX };
            }
        }
        for (a, b) in maze.terrain().walls() {
            let side = if a.row == b.row { Direction::Right } else { Direction::Down };
            open[rink.spot(a) as usize] &= !(1 << side as u8);
            open[rink.spot(b) as usize] &= !(1 << side.opposite() as u8);
        }
        let still = maze.players().filter(|&player| !objective.moves(maze, player));
        for cell in still.filter_map(|player| maze.position(player)) {
            open[rink.spot(cell) as usize] = 0;
        }
        rink.goal = goal.map_or(Spot::MAX, |goal| rink.spot(goal));
        rink.measure_runs(&open, cols, meter)?;
        meter.release(open);
        Ok(rink)
    }

    /// Each run is one longer than the run of the cell ahead, so two sweeps find them all.
    fn measure_runs(
        &mut self,
        open: &[Sides],
        cols: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let joins = |spot: usize, ahead: usize, side: Direction| {
            (open[spot] >> side as u8 & 1 == 1) & (open[ahead] != 0)
        };
        let width = 1 << self.column_bits;
        let goal = self.goal as usize;
        let runs = &mut self.runs[..];
        let mut extend = |spot: usize, ahead: usize, direction: Direction| {
            let slides = joins(spot, ahead, direction) & (spot != goal);
            let run = runs[ahead][direction as usize].saturating_add(1);
            runs[spot][direction as usize] = run * u8::from(slides);
        };
        let last_row = open.len() - width;
        for top in (0..open.len()).step_by(width) {
            let bottom = last_row - top;
            if top > 0 {
                (top..top + cols).for_each(|spot| extend(spot, spot - width, Direction::Up));
                (bottom..bottom + cols)
                    .for_each(|spot| extend(spot, spot + width, Direction::Down));
            }
            (top + 1..top + cols).for_each(|spot| extend(spot, spot - 1, Direction::Left));
            (top..top + cols - 1).rev().for_each(|spot| extend(spot, spot + 1, Direction::Right));
            meter.tick(cols / 2)?;
        }
        // Nobody slides off the goal, but a walk backward must be able to start there.
        for direction in Direction::ALL.into_iter().filter(|_| goal < open.len()) {
            let cell = self.cell(self.goal).step(direction);
            if cell.is_within(open.len() / width, cols)
                && joins(goal, self.spot(cell) as usize, direction)
            {
                let beyond = self.runs[self.spot(cell) as usize][direction as usize];
                self.runs[goal][direction as usize] = beyond.saturating_add(1);
            }
        }
        Ok(())
    }

    /// The length of a table with an entry for every spot.
    pub(crate) fn len(&self) -> usize {
        self.runs.len()
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        cell.index(1 << self.column_bits) as Spot
    }

    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        Cell::from_index(spot as usize, 1 << self.column_bits)
    }

    /// The column and the row of a spot, from 0.
    #[inline]
    pub(crate) fn lines(&self, spot: Spot) -> [u32; 2] {
        [spot & ((1 << self.column_bits) - 1), spot >> self.column_bits]
    }

    /// What one cell in this direction adds to a spot, wrapping.
    #[inline]
    pub(crate) fn step(&self, direction: Direction) -> u32 {
        let (down, right) = direction.offset();
        ((i32::from(down) << self.column_bits) + i32::from(right)).cast_unsigned()
    }

    /// The spot `cells` further on.
    #[inline]
    pub(crate) fn ahead(&self, from: Spot, direction: Direction, cells: u32) -> Spot {
        from.wrapping_add(cells.wrapping_mul(self.step(direction)))
    }

    /// Whether a barrier or the edge is next to `spot` in this direction.
    #[inline]
    pub(crate) fn is_walled(&self, spot: Spot, direction: Direction) -> bool {
        self.runs[spot as usize][direction as usize] == 0
    }

    /// How many cells a slide covers, with players on the spots `taken`.
    #[inline(always)]
    pub(crate) fn run(&self, from: Spot, direction: Direction, taken: &[Spot]) -> u32 {
        let mut part = self.runs[from as usize][direction as usize];
        let mut run = u32::from(part);
        while part == Self::LONG_RUN && self.ahead(from, direction, run) != self.goal {
            part = self.runs[self.ahead(from, direction, run) as usize][direction as usize];
            run += u32::from(part);
        }
        taken.iter().fold(run, |run, &other| run.min(self.gap(from, direction, other)))
    }

    /// The same, stopping one cell before the goal.
    #[inline(always)]
    pub(crate) fn run_short_of_goal(
        &self,
        from: Spot,
        direction: Direction,
        taken: &[Spot],
    ) -> u32 {
        self.run(from, direction, taken).min(self.gap(from, direction, self.goal))
    }

    /// Where a slide ends, with players on the spots `taken`.
    #[inline(always)]
    pub(crate) fn slide(&self, from: Spot, direction: Direction, taken: &[Spot]) -> Spot {
        self.ahead(from, direction, self.run(from, direction, taken))
    }

    /// The spots that a lone player's slide passes or ends on, nearest first.
    #[inline]
    pub(crate) fn path(&self, from: Spot, direction: Direction) -> impl Iterator<Item = Spot> {
        (0..self.run(from, direction, &[])).map(move |n| self.ahead(from, direction, n + 1))
    }

    /// How many cells lie between `from` and `other`; more than any run unless `other` is ahead.
    ///
    /// The rotation moves a difference in column to the top bits, which spares a branch.
    #[inline]
    fn gap(&self, from: Spot, direction: Direction, other: Spot) -> u32 {
        let distance = match direction {
            Direction::Up => from.wrapping_sub(other).rotate_right(self.column_bits),
            Direction::Down => other.wrapping_sub(from).rotate_right(self.column_bits),
            Direction::Left => from.wrapping_sub(other),
            Direction::Right => other.wrapping_sub(from),
        };
        distance.wrapping_sub(1)
    }
}
