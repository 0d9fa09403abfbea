//! One position laid out over the whole board, so that the engine finds what is in a cell at once.

use super::codec::{Field, KeyLayout};
use super::potential::Potential;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Maze, MazeState, PieceId, Pieces, Terrain, TileCode};

/// One bit for each of the first collectables. Lower bounds know of no others.
pub(crate) type Loot = u32;

pub(crate) struct DenseState {
    terrain: Terrain,
    pieces: Pieces,
    occupants: Vec<Option<PieceId>>,
    /// The cells whose tile can change. The collectables come first.
    variables: Vec<StateVariable>,
    /// For each cell that is one of those, which. Empty if there are none.
    variable_at: Vec<u32>,
    /// For each bit of `tile_bits` that is in use, which variable it belongs to.
    variable_of_bit: Vec<u32>,
    /// The tiles' part of the position's key. It is kept up to date as they change.
    tile_bits: Vec<u64>,
    /// Which bits of those words are in use.
    tile_masks: Vec<u64>,
    /// By a variable's first tile, the tiles that the values of its field stand for.
    futures: Vec<Vec<TileCode>>,
    /// Which of the first variables still have their first tile.
    untouched: Loot,
    collectables: usize,
}

#[derive(Clone, Copy)]
struct StateVariable {
    cell: Cell,
    first_tile: TileCode,
    field: Field,
}

impl DenseState {
    /// The maze as it stands. Its tiles take the first fields of the layout.
    pub(crate) fn new(
        maze: &Maze,
        potential: &Potential,
        layout: &mut KeyLayout,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (terrain, cells) = (maze.terrain(), maze.rows() * maze.cols());
        let (mut wanted, mut others) = (Vec::new(), Vec::new());
        for tile in terrain.palette().filter(|&tile| !potential.is_permanent(tile)) {
            let list =
                if potential.collectables.contains(&tile) { &mut wanted } else { &mut others };
            terrain
                .cells_with(tile)
                .try_for_each(|cell| meter.push(list, (list.len() as u32, cell)))?;
        }
        // A lower bound takes collectables with neighbouring numbers, and is best if they lie far apart.
        wanted.sort_by_key(|(rank, _)| rank.reverse_bits());
        let mut state = Self {
            terrain: terrain.clone(),
            pieces: maze.pieces().clone(),
            occupants: meter.filled(cells, None)?,
            variables: Vec::new(),
            variable_at: meter
                .filled(if wanted.len() + others.len() > 0 { cells } else { 0 }, 0)?,
            variable_of_bit: Vec::new(),
            tile_bits: Vec::new(),
            tile_masks: Vec::new(),
            futures: terrain.palette().map(|tile| potential.futures(tile).to_vec()).collect(),
            untouched: Loot::MAX,
            collectables: wanted.len().min(Loot::BITS as usize),
        };
        for (index, (_, cell)) in (0..).zip(wanted.into_iter().chain(others)) {
            meter.tick(4)?;
            let first_tile = terrain.code(cell);
            let field = layout.field_for(potential.futures(first_tile).len());
            state.variable_at[cell.index(maze.cols())] = index;
            state.variable_of_bit.resize(layout.bits(), index);
            state.tile_masks.resize(layout.words(), 0);
            field.set(&mut state.tile_masks, field.mask);
            meter.push(&mut state.variables, StateVariable { cell, first_tile, field })?;
        }
        state.tile_bits = vec![0; state.tile_masks.len()];
        maze.pieces().iter().for_each(|(id, cell, _)| state.place(id, cell));
        Ok(state)
    }

    #[inline]
    pub(crate) fn tile_bits(&self) -> &[u64] {
        &self.tile_bits
    }

    /// Sets the tiles as a key has them. Only those that differ are touched.
    #[inline]
    pub(crate) fn load_tiles(&mut self, key: &[u64]) {
        for word in 0..self.tile_bits.len() {
            while let differing @ 1.. = (key[word] ^ self.tile_bits[word]) & self.tile_masks[word] {
                let index = self.variable_of_bit[64 * word + differing.trailing_zeros() as usize];
                self.assign(index, self.variables[index as usize].field.get(key) as usize);
            }
        }
    }

    /// Whether no piece is in the cell with this index.
    #[inline]
    pub(crate) fn is_vacant(&self, index: usize) -> bool {
        self.occupants[index].is_none()
    }

    pub(crate) fn variable_cells(&self) -> impl Iterator<Item = Cell> {
        self.variables.iter().map(|variable| variable.cell)
    }

    /// How many collectables have a bit in [`Loot`].
    pub(crate) const fn collectables(&self) -> u32 {
        self.collectables as u32
    }

    /// Which collectables are still there. Bits past [`Self::collectables`] mean nothing.
    #[inline]
    pub(crate) const fn loot_left(&self) -> Loot {
        self.untouched
    }

    /// The bit of the collectable that began in a cell, or 0.
    #[inline]
    pub(crate) fn loot_at(&self, cell: Cell) -> Loot {
        let index = self.variable_at.get(cell.index(self.terrain.cols())).map(|&it| it as usize);
        let index = index.filter(|&it| it < self.collectables && self.variables[it].cell == cell);
        index.map_or(0, |index| 1 << index)
    }

    #[inline]
    fn assign(&mut self, index: u32, value: usize) {
        let StateVariable { cell, first_tile, field } = self.variables[index as usize];
        self.terrain.set_code(cell, self.futures[first_tile.index()][value]);
        field.replace(&mut self.tile_bits, value as u64);
        let bit = Loot::checked_shl(1, index).unwrap_or(0);
        self.untouched = if value == 0 { self.untouched | bit } else { self.untouched & !bit };
    }
}

impl MazeState for DenseState {
    #[inline]
    fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    #[inline]
    fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    #[inline]
    fn pieces_mut(&mut self) -> &mut Pieces {
        &mut self.pieces
    }

    fn set_tile(&mut self, cell: Cell, tile: TileCode) {
        let index = self.variable_at[cell.index(self.terrain.cols())];
        let futures = &self.futures[self.variables[index as usize].first_tile.index()];
        let value = futures.iter().position(|&future| future == tile);
        self.assign(index, value.expect("the analysis foresees every tile that a cell can hold"));
    }

    #[inline]
    fn occupant(&self, cell: Cell) -> Option<PieceId> {
        self.occupants[cell.index(self.terrain.cols())]
    }

    #[inline(always)]
    fn place(&mut self, id: PieceId, to: Cell) {
        let (from, cols) = (self.pieces.place(id, to), self.terrain.cols());
        if from != Pieces::NOWHERE && self.occupants[from.index(cols)] == Some(id) {
            self.occupants[from.index(cols)] = None;
        }
        if to != Pieces::NOWHERE {
            self.occupants[to.index(cols)] = Some(id);
        }
    }
}
