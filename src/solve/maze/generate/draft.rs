use std::ops::RangeInclusive;

use super::Request;
use crate::rules::{Cell, Maze, Player, Slide, Tile};
use crate::solve::{Random, Stopped};

/// The share of barriers inside the walls, in percent, as in the course's own mazes.
const DENSITY: usize = 25;
/// How far changes may take it. Any denser, and the floor falls apart into corridors.
const DENSITIES: RangeInclusive<usize> = 21..=28;

/// A walled maze in the making.
#[derive(Clone)]
pub struct Draft {
    rows: usize,
    cols: usize,
    /// Only barriers and floor.
    ground: Vec<Tile>,
    /// The players in order, and then the goal.
    pieces: Vec<Cell>,
    /// Where the changes are made: on a large maze, a short solution never gets far.
    stage: Area,
    barriers_inside: usize,
}

#[derive(Clone)]
struct Area {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

impl Area {
    /// The part of this area within `radius` of a cell that is in it.
    fn around(&self, centre: Cell, radius: usize) -> Self {
        let clip = |span: &RangeInclusive<usize>, middle: usize| {
            middle.saturating_sub(radius).max(*span.start())
                ..=middle.saturating_add(radius).min(*span.end())
        };
        Self {
            rows: clip(&self.rows, centre.row as usize),
            cols: clip(&self.cols, centre.col as usize),
        }
    }

    fn any_cell(&self, random: &mut Random) -> Cell {
        let mut any = |span: &RangeInclusive<usize>| {
            (span.start() + random.below(span.end() - span.start() + 1)) as i16
        };
        Cell::new(any(&self.rows), any(&self.cols))
    }
}

impl Draft {
    /// Random barriers and pieces, which must have room. Calls `report` for every row.
    pub fn scatter(
        request: &Request,
        random: &mut Random,
        report: impl Fn() -> Result<(), Stopped>,
    ) -> Result<Self, Stopped> {
        let (rows, cols) = (request.rows, request.cols);
        let inside = inside(rows, cols);
        let radius =
            (request.slides.start() / request.players).saturating_mul(2).saturating_add(16);
        let stage = inside.around(inside.any_cell(random), radius);
        let mut pieces = Vec::new();
        while pieces.len() <= request.players {
            let cell = stage.any_cell(random);
            if !pieces.contains(&cell) {
                pieces.push(cell);
            }
        }
        let ground = vec![Tile::Barrier; rows * cols];
        let mut draft =
            Self { rows, cols, ground, pieces, stage, barriers_inside: request.inside() };
        for row in inside.rows {
            report()?;
            for cell in inside.cols.clone().map(|col| Cell::new(row as i16, col as i16)) {
                if !random.chance(DENSITY) || draft.pieces.contains(&cell) {
                    draft.toggle(cell);
                }
            }
        }
        Ok(draft)
    }

    pub fn maze(&self) -> Maze {
        let mut tiles = self.ground.clone();
        let players = Player::all().take(self.pieces.len() - 1).map(Tile::Player);
        for (cell, piece) in self.pieces.iter().zip(players.chain([Tile::Goal])) {
            tiles[cell.index(self.cols)] = piece;
        }
        Maze::new(self.rows, self.cols, tiles).expect("a draft has each of its pieces once")
    }

    /// Plays some turns, and renumbers the players so that the next to move is the first.
    pub fn play(&mut self, turns: &[Slide]) {
        let mut maze = self.maze();
        for &slide in turns {
            maze.slide(slide);
        }
        let players = self.pieces.len() - 1;
        self.pieces.splice(..players, maze.players().filter_map(|player| maze.position(player)));
        self.pieces[..players].rotate_left(turns.len() % players);
    }

    pub fn move_a_piece(&mut self, random: &mut Random) {
        let cell = self.stage.any_cell(random);
        let piece = random.below(self.pieces.len());
        if let Some(other) = self.pieces.iter().position(|&taken| taken == cell) {
            self.pieces.swap(piece, other);
        } else if self.is_barrier(cell) {
            self.toggle(cell);
            self.toggle(self.pieces[piece]);
        }
        self.pieces[piece] = cell;
    }

    /// Adds, removes or moves a barrier, `near` a cell if one is given.
    pub fn change_barriers(&mut self, near: Option<Cell>, random: &mut Random) {
        let area = near.map(|cell| inside(self.rows, self.cols).around(cell, 1));
        let first = area.as_ref().unwrap_or(&self.stage).any_cell(random);
        if self.pieces.contains(&first) {
            return;
        }
        self.toggle(first);
        let added = self.is_barrier(first);
        let density = 100 * self.barriers_inside / ((self.rows - 2) * (self.cols - 2));
        let too_far = if added { density > *DENSITIES.end() } else { density < *DENSITIES.start() };
        if too_far {
            let can_undo =
                |&cell: &Cell| self.is_barrier(cell) == added && !self.pieces.contains(&cell);
            let second = (0..32).map(|_| self.stage.any_cell(random)).find(can_undo);
            self.toggle(second.unwrap_or(first));
        }
    }

    fn is_barrier(&self, cell: Cell) -> bool {
        self.ground[cell.index(self.cols)] == Tile::Barrier
    }

    fn toggle(&mut self, cell: Cell) {
        let (tile, barriers) = if self.is_barrier(cell) {
            (Tile::Floor, self.barriers_inside - 1)
        } else {
            (Tile::Barrier, self.barriers_inside + 1)
        };
        (self.ground[cell.index(self.cols)], self.barriers_inside) = (tile, barriers);
    }
}

fn inside(rows: usize, cols: usize) -> Area {
    Area { rows: 2..=rows - 1, cols: 2..=cols - 1 }
}
