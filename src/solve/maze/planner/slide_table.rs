//! A table of how far a slide goes from each cell in each direction.

use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Maze, Tile};
use crate::solve::maze::objective::Objective;

/// A cell as an index into a slide table, whose rows are a power of two wide.
pub(crate) type CellIndex = u32;

/// The sides by which a cell can be left, one bit for each direction. A barrier has no bit at all.
type Sides = u8;

/// The barriers and walls of a maze, arranged so that a slide costs a few instructions.
pub(crate) struct SlideTable {
    /// How many cells a lone player slides from each cell in each direction, up to `LONG_RUN`.
    runs: Vec<[u8; 4]>,
    column_bits: u32,
    pub goal: CellIndex,
}

impl SlideTable {
    /// A run of this length may go on from where it ends.
    const LONG_RUN: u8 = u8::MAX;

    /// Players that don't move count as barriers.
    pub(crate) fn new(
        maze: &Maze,
        objective: Objective,
        goal: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (rows, cols) = (maze.rows(), maze.cols());
        let width = cols.next_power_of_two();
        let runs = meter.filled(rows * width, [0; 4])?;
        let mut table = Self { runs, column_bits: width.ilog2(), goal: CellIndex::MAX };
        let mut open = meter.filled(table.len(), 0)?;
        for (row, open) in open.chunks_mut(width).enumerate() {
            for (sides, tile) in open.iter_mut().zip(maze.terrain().row(row)) {
                *sides = if tile == Tile::Barrier { 0 } else { Sides::MAX };
            }
        }
        for (a, b) in maze.terrain().walls() {
            let side = if a.row == b.row { Direction::Right } else { Direction::Down };
            open[table.index(a) as usize] &= !(1 << side as u8);
            open[table.index(b) as usize] &= !(1 << side.opposite() as u8);
        }
        let still = maze.players().filter(|&player| !objective.moves(maze, player));
        for cell in still.filter_map(|player| maze.position(player)) {
            open[table.index(cell) as usize] = 0;
        }
        table.goal = goal.map_or(CellIndex::MAX, |goal| table.index(goal));
        table.measure_runs(&open, cols, meter)?;
        Ok(table)
    }

    /// Each run is one longer than the run of the cell ahead, so two sweeps find them all.
    fn measure_runs(
        &mut self,
        open: &[Sides],
        cols: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let joins = |cell: usize, ahead: usize, side: Direction| {
            (open[cell] >> side as u8 & 1 == 1) & (open[ahead] != 0)
        };
        let width = 1 << self.column_bits;
        let goal = self.goal as usize;
        let runs = &mut self.runs[..];
        let mut extend = |cell: usize, ahead: usize, direction: Direction| {
            let slides = joins(cell, ahead, direction) & (cell != goal);
            let run = runs[ahead][direction as usize].saturating_add(1);
            runs[cell][direction as usize] = run * u8::from(slides);
        };
        let last_row = open.len() - width;
        for top in (0..open.len()).step_by(width) {
            let bottom = last_row - top;
            if top > 0 {
                (top..top + cols).for_each(|cell| extend(cell, cell - width, Direction::Up));
                (bottom..bottom + cols)
                    .for_each(|cell| extend(cell, cell + width, Direction::Down));
            }
            (top + 1..top + cols).for_each(|cell| extend(cell, cell - 1, Direction::Left));
            (top..top + cols - 1).rev().for_each(|cell| extend(cell, cell + 1, Direction::Right));
            meter.tick(cols / 2)?;
        }
        // Nobody slides off the goal, but a walk backward must be able to start there.
        for direction in Direction::ALL.into_iter().filter(|_| goal < open.len()) {
            let cell = self.cell(self.goal).step(direction);
            if cell.is_within(open.len() / width, cols)
                && joins(goal, self.index(cell) as usize, direction)
            {
                let beyond = self.runs[self.index(cell) as usize][direction as usize];
                self.runs[goal][direction as usize] = beyond.saturating_add(1);
            }
        }
        Ok(())
    }

    /// The length of a table with an entry for every cell.
    pub(crate) fn len(&self) -> usize {
        self.runs.len()
    }

    pub(crate) fn index(&self, cell: Cell) -> CellIndex {
        cell.index(1 << self.column_bits) as CellIndex
    }

    pub(crate) fn cell(&self, index: CellIndex) -> Cell {
        Cell::from_index(index as usize, 1 << self.column_bits)
    }

    /// The column and the row of a cell, from 0.
    #[inline]
    pub(crate) fn lines(&self, cell: CellIndex) -> [u32; 2] {
        [cell & ((1 << self.column_bits) - 1), cell >> self.column_bits]
    }

    /// What one cell in this direction adds to a cell, wrapping.
    #[inline]
    pub(crate) fn step(&self, direction: Direction) -> u32 {
        let (down, right) = direction.offset();
        ((i32::from(down) << self.column_bits) + i32::from(right)).cast_unsigned()
    }

    /// The cell that lies `distance` cells further on.
    #[inline]
    pub(crate) fn ahead(&self, from: CellIndex, direction: Direction, distance: u32) -> CellIndex {
        from.wrapping_add(distance.wrapping_mul(self.step(direction)))
    }

    /// Whether a barrier or the edge is next to `cell` in this direction.
    #[inline]
    pub(crate) fn is_walled(&self, cell: CellIndex, direction: Direction) -> bool {
        self.runs[cell as usize][direction as usize] == 0
    }

    /// How many cells a slide covers, with players on the cells `taken`.
    #[inline(always)]
    pub(crate) fn run(&self, from: CellIndex, direction: Direction, taken: &[CellIndex]) -> u32 {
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
        from: CellIndex,
        direction: Direction,
        taken: &[CellIndex],
    ) -> u32 {
        self.run(from, direction, taken).min(self.gap(from, direction, self.goal))
    }

    /// Where a slide ends, with players on the cells `taken`.
    #[inline(always)]
    pub(crate) fn slide(
        &self,
        from: CellIndex,
        direction: Direction,
        taken: &[CellIndex],
    ) -> CellIndex {
        self.ahead(from, direction, self.run(from, direction, taken))
    }

    /// The cells that a lone player's slide passes or ends on, nearest first.
    #[inline]
    pub(crate) fn path(
        &self,
        from: CellIndex,
        direction: Direction,
    ) -> impl Iterator<Item = CellIndex> {
        (0..self.run(from, direction, &[])).map(move |n| self.ahead(from, direction, n + 1))
    }

    /// How many cells lie between `from` and `other`; more than any run unless `other` is ahead.
    ///
    /// The rotation moves a difference in column to the top bits, which spares a branch.
    #[inline]
    fn gap(&self, from: CellIndex, direction: Direction, other: CellIndex) -> u32 {
        let distance = match direction {
            Direction::Up => from.wrapping_sub(other).rotate_right(self.column_bits),
            Direction::Down => other.wrapping_sub(from).rotate_right(self.column_bits),
            Direction::Left => from.wrapping_sub(other),
            Direction::Right => other.wrapping_sub(from),
        };
        distance.wrapping_sub(1)
    }
}
