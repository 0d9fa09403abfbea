use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use super::rectangle::Rectangle;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Maze, MazeBuilder, Rules, Symbols, Tile};

/// A thin wall, as the cell above it or to its left, and that cell's side.
pub(crate) type Wall = (Cell, Direction);

/// A walled maze in the making.
#[derive(Clone)]
pub(crate) struct Draft {
    pub rows: usize,
    pub cols: usize,
    /// Its drawing, row by row.
    pub tiles: Vec<Tile>,
    /// Where all is that is neither floor nor barrier, in the order of `Request::things`.
    pub things: Vec<Cell>,
    pub walls: BTreeSet<Wall>,
    /// Where the changes are made: on a large maze, a short solution never gets far.
    pub stage: Rectangle,
}

/// A kind of thing that a maze can be tried without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ingredient {
    /// A portal stands for them all.
    Tile(Tile),
    Walls,
}

impl Draft {
    pub(crate) fn inside(&self) -> Rectangle {
        Rectangle::inside(self.rows, self.cols)
    }

    /// A player that the rules name must not be left out.
    pub(crate) fn maze(
        &self,
        rules: Rules,
        without: Option<Ingredient>,
        meter: &mut Meter,
    ) -> Result<Maze, Stopped> {
        /// The steps that it takes to set up any maze and its search.
        const OVERHEAD: usize = 200;
        meter.tick(OVERHEAD + self.tiles.len() / 2 + 2 * self.walls.len())?;
        let kind = |tile| {
            Ingredient::Tile(if let Tile::Portal(_) = tile { Tile::Portal(0) } else { tile })
        };
        let build = || {
            let mut builder = MazeBuilder::new(self.rows, self.cols)?;
            for (cell, &tile) in Cell::all(self.rows, self.cols).zip(&self.tiles) {
                if tile != Tile::Floor && Some(kind(tile)) != without {
                    builder.add(cell, tile)?;
                }
            }
            if without != Some(Ingredient::Walls) {
                self.walls.iter().for_each(|&(cell, side)| builder.add_wall(cell, side));
            }
            builder.finish(rules, Symbols::default())
        };
        Ok(build().expect("a request keeps to what a maze can hold"))
    }

    /// The cells that can be walked to from one that is no barrier, each with the side by which the
    /// walk enters it.
    pub(crate) fn flood(
        &self,
        from: Cell,
        meter: &mut Meter,
    ) -> Result<Vec<Option<Direction>>, Stopped> {
        let (mut entered, mut stack) = (vec![None; self.tiles.len()], vec![from]);
        entered[from.index(self.cols)] = Some(Direction::Up);
        while let Some(cell) = stack.pop() {
            meter.tick(1)?;
            for side in Direction::ALL {
                let next = cell.step(side);
                let is_new =
                    self[next] != Tile::Barrier && entered[next.index(self.cols)].is_none();
                if is_new && !self.walls.contains(&wall(cell, side)) {
                    entered[next.index(self.cols)] = Some(side.opposite());
                    stack.push(next);
                }
            }
        }
        Ok(entered)
    }

    /// Whether barriers and walls cut some of the floor off from the rest.
    pub(crate) fn has_sealed_floor(&self, meter: &mut Meter) -> Result<bool, Stopped> {
        let entered = self.flood(self.things[0], meter)?;
        Ok(self
            .tiles
            .iter()
            .zip(entered)
            .any(|(&tile, side)| tile != Tile::Barrier && side.is_none()))
    }

    /// Whether a wall would stand between two cells that are no barriers.
    pub(crate) fn is_open(&self, (cell, side): Wall) -> bool {
        self[cell] != Tile::Barrier && self[cell.step(side)] != Tile::Barrier
    }

    /// Whether a barrier could stand in a cell without hiding anything, a thin wall included.
    pub(crate) fn is_bare(&self, cell: Cell) -> bool {
        let is_walled = |side| self.walls.contains(&wall(cell, side));
        self[cell] == Tile::Floor && !Direction::ALL.into_iter().any(is_walled)
    }
}

/// The wall on a side of a cell.
pub(crate) fn wall(cell: Cell, side: Direction) -> Wall {
    match side {
        Direction::Down | Direction::Right => (cell, side),
        Direction::Up | Direction::Left => (cell.step(side), side.opposite()),
    }
}

impl Index<Cell> for Draft {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.index(self.cols)]
    }
}

impl IndexMut<Cell> for Draft {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.tiles[cell.index(self.cols)]
    }
}
