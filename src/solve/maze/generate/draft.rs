//! The generator's candidate solution: what it has added to the base maze so far.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::MazeRequest;
use super::rectangle::Rectangle;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Maze, MazeBuilder, Rules, Symbols, Tile};

/// A thin wall, as the cell above it or to its left, and that cell's side.
pub(crate) type ThinWall = (Cell, Direction);

#[derive(Clone)]
pub(crate) struct MazeDraft<'a> {
    pub request: &'a MazeRequest,
    /// Row by row, every barrier and all that was added. What else the base has is `Floor` here.
    pub tiles: Vec<Tile>,
    /// The cell of each of `MazeRequest::things`.
    pub things: Vec<Cell>,
    /// The walls that were added.
    pub walls: BTreeSet<ThinWall>,
    /// Where the changes are made: in a large maze, a short solution never gets far.
    pub stage: Rectangle,
    fixed: Rc<Fixed>,
}

/// The part of a draft that never changes.
#[derive(Default)]
struct Fixed {
    /// For each cell, whether it must stay as it is.
    cells: Vec<bool>,
    /// The cells of the base's pieces, goals and tiles.
    things: Vec<Cell>,
    /// How many separate regions of floor those lie in.
    regions: usize,
    /// How many cells are left to fill.
    room: usize,
}

/// A kind of thing that a maze can be tried without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ingredient {
    /// One portal stands for all those that were added.
    Tile(Tile),
    Walls,
}

impl<'a> MazeDraft<'a> {
    /// The base, or else a border, with nothing added.
    pub(crate) fn empty(request: &'a MazeRequest, meter: &mut Meter) -> Result<Self, Stopped> {
        let (rows, cols) = (request.rows, request.cols);
        let stage = Rectangle::inside(rows, cols, usize::from(request.base.is_none()));
        let tiles = meter.filled(rows * cols, Tile::Barrier)?;
        let (things, walls, fixed) = Default::default();
        let mut draft = Self { request, tiles, things, walls, stage, fixed };
        let mut fixed = Fixed { cells: vec![true; rows * cols], ..Fixed::default() };
        for cell in draft.stage.cells() {
            meter.tick(1)?;
            let tile = request.base.as_ref().map_or(Tile::Floor, |base| base.tile(cell));
            draft[cell] = if tile == Tile::Barrier { tile } else { Tile::Floor };
            fixed.cells[cell.index(cols)] = tile != Tile::Floor;
            fixed.things.extend((tile != draft[cell]).then_some(cell));
        }
        // Floor that the base itself seals off is left alone.
        let (entered, regions) = draft.flood(&fixed.things, meter)?;
        for (is_fixed, side) in fixed.cells.iter_mut().zip(entered) {
            *is_fixed |= regions > 0 && side.is_none();
        }
        fixed.room = fixed.cells.iter().filter(|&&is_fixed| !is_fixed).count();
        draft.fixed = Rc::new(Fixed { regions: regions.max(1), ..fixed });
        Ok(draft)
    }

    /// The cells that are no part of a generated border.
    pub(crate) fn inside(&self) -> Rectangle {
        let MazeRequest { rows, cols, base, .. } = self.request;
        Rectangle::inside(*rows, *cols, usize::from(base.is_none()))
    }

    /// How many cells the generator may fill.
    pub(crate) fn room(&self) -> usize {
        self.fixed.room
    }

    pub(crate) fn is_fixed(&self, cell: Cell) -> bool {
        self.fixed.cells[cell.index(self.request.cols)]
    }

    /// How many barriers were added.
    pub(crate) fn barriers(&self) -> usize {
        let cells = self.tiles.iter().zip(&self.fixed.cells);
        cells.filter(|&(&tile, &is_fixed)| tile == Tile::Barrier && !is_fixed).count()
    }

    pub(crate) fn maze(
        &self,
        rules: Rules,
        without: Option<Ingredient>,
        meter: &mut Meter,
    ) -> Result<Maze, Stopped> {
        /// The steps that it takes to set up any maze and its search.
        const OVERHEAD: usize = 200;
        meter.tick(OVERHEAD + self.tiles.len() / 2 + 2 * self.walls.len())?;
        let MazeRequest { rows, cols, ref base, .. } = *self.request;
        let kind = |tile| {
            Ingredient::Tile(if let Tile::Portal(_) = tile { Tile::Portal(0) } else { tile })
        };
        let build = || {
            let mut builder =
                base.as_ref().map_or_else(|| MazeBuilder::new(rows, cols), |it| Ok(it.into()))?;
            for (cell, &tile) in Cell::all(rows, cols).zip(&self.tiles) {
                if tile != Tile::Floor && Some(kind(tile)) != without {
                    builder.add(cell, tile)?;
                }
            }
            if without != Some(Ingredient::Walls) {
                self.walls.iter().for_each(|&(cell, side)| builder.add_wall(cell, side));
            }
            builder.finish(
                rules,
                base.as_ref().map_or_else(Symbols::default, |it| it.symbols().clone()),
            )
        };
        Ok(build().expect("a request keeps to what a maze can hold"))
    }

    /// The cells that all floor must stay connected to: the base's things, or else `any` cell.
    pub(crate) fn roots<'s>(&'s self, any: &'s [Cell]) -> &'s [Cell] {
        if self.fixed.things.is_empty() { &any[..1] } else { &self.fixed.things }
    }

    /// A flood fill from some cells that are no barriers. It gives the side by which it enters each
    /// cell, and the number of separate regions that the `roots` lie in.
    pub(crate) fn flood(
        &self,
        roots: &[Cell],
        meter: &mut Meter,
    ) -> Result<(Vec<Option<Direction>>, usize), Stopped> {
        let cols = self.request.cols;
        let (mut entered, mut stack, mut regions) = (vec![None; self.tiles.len()], Vec::new(), 0);
        for &root in roots {
            if entered[root.index(cols)].is_none() {
                entered[root.index(cols)] = Some(Direction::Up);
                stack.push(root);
                regions += 1;
            }
            while let Some(cell) = stack.pop() {
                meter.tick(1)?;
                for side in Direction::ALL.into_iter().filter(|&side| self.is_open((cell, side))) {
                    let next = cell.step(side);
                    if entered[next.index(cols)].is_none()
                        && !self.walls.contains(&wall(cell, side))
                    {
                        entered[next.index(cols)] = Some(side.opposite());
                        stack.push(next);
                    }
                }
            }
        }
        Ok((entered, regions))
    }

    /// Whether the added barriers and walls cut some of the floor off from the rest.
    pub(crate) fn has_sealed_floor(&self, meter: &mut Meter) -> Result<bool, Stopped> {
        let (entered, regions) = self.flood(self.roots(&self.things), meter)?;
        let mut cells = self.tiles.iter().zip(entered).zip(&self.fixed.cells);
        let is_sealed = |((&tile, side), &is_fixed): ((&Tile, Option<_>), &bool)| {
            tile != Tile::Barrier && side.is_none() && !is_fixed
        };
        Ok(regions > self.fixed.regions || cells.any(is_sealed))
    }

    /// Whether a side of a cell lies between two cells that are no barriers, with no wall of the base.
    pub(crate) fn is_open(&self, (cell, side): ThinWall) -> bool {
        let ends = [cell, cell.step(side)];
        ends.iter().all(|&it| {
            it.is_within(self.request.rows, self.request.cols) && self[it] != Tile::Barrier
        }) && !self.base_has_wall(cell, side)
    }

    /// Whether a barrier could stand in a cell without hiding anything, a thin wall included.
    pub(crate) fn is_bare(&self, cell: Cell) -> bool {
        let is_walled =
            |side| self.walls.contains(&wall(cell, side)) || self.base_has_wall(cell, side);
        self[cell] == Tile::Floor
            && !self.is_fixed(cell)
            && !Direction::ALL.into_iter().any(is_walled)
    }

    fn base_has_wall(&self, cell: Cell, side: Direction) -> bool {
        self.request.base.as_ref().is_some_and(|base| base.terrain().has_wall(cell, side))
    }
}

/// The wall on a side of a cell.
pub(crate) fn wall(cell: Cell, side: Direction) -> ThinWall {
    match side {
        Direction::Down | Direction::Right => (cell, side),
        Direction::Up | Direction::Left => (cell.step(side), side.opposite()),
    }
}

impl Index<Cell> for MazeDraft<'_> {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.index(self.request.cols)]
    }
}

impl IndexMut<Cell> for MazeDraft<'_> {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.tiles[cell.index(self.request.cols)]
    }
}
