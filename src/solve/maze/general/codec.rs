//! Packs a position into a key of as few words as it takes, which is one for most mazes.
//!
//! A key holds only what can change: some cells' tiles, the pieces that can move, the counts and the
//! turn. Pieces that are alike are packed in order, so one key stands for every way to swap them.

use std::collections::BTreeSet;

use super::dense::DenseState;
use super::potential::Potential;
use crate::rules::{Cell, CountId, Entity, Maze, MazeState, PieceId, Pieces, Player, Rulebook};

/// Some bits of one word of a key.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    word: u32,
    shift: u32,
    pub mask: u64,
}

impl Field {
    #[inline]
    pub(crate) fn get(self, key: &[u64]) -> u64 {
        key[self.word as usize] >> self.shift & self.mask
    }

    /// The field must be 0.
    #[inline]
    pub(crate) fn set(self, key: &mut [u64], value: u64) {
        key[self.word as usize] |= value << self.shift;
    }

    #[inline]
    pub(crate) fn replace(self, key: &mut [u64], value: u64) {
        key[self.word as usize] ^= (self.get(key) ^ value) << self.shift;
    }
}

/// Hands out the fields of a key, one after the other. None straddles two words.
#[derive(Default)]
pub(crate) struct KeyLayout {
    bits: usize,
}

impl KeyLayout {
    /// A field that can hold so many different values.
    pub(crate) fn field_for(&mut self, values: usize) -> Field {
        self.field(values.next_power_of_two().ilog2())
    }

    fn field(&mut self, bits: u32) -> Field {
        if bits == 0 {
            return Field { word: 0, shift: 0, mask: 0 };
        } else if self.bits % 64 + bits as usize > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let (word, shift) = ((self.bits / 64) as u32, (self.bits % 64) as u32);
        self.bits += bits as usize;
        Field { word, shift, mask: (1 << bits) - 1 }
    }

    pub(crate) const fn bits(&self) -> usize {
        self.bits
    }

    pub(crate) const fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }
}

pub(crate) struct Codec {
    /// The players that can move. Those from `first_alike` on are alike.
    players: Vec<Player>,
    first_alike: usize,
    column_bits: u32,
    /// A piece's code is its cell, and above these bits an entity's index in `kinds`.
    cell_bits: u32,
    kinds: Vec<Entity>,
    /// One for each of the players, and then each entity.
    pieces: Vec<Field>,
    counts: Vec<Field>,
    turn: Field,
    pub words: usize,
    /// Scratch space, with a code for each of the pieces.
    codes: Vec<u64>,
}

impl Codec {
    /// The layout already has the fields of the tiles.
    pub(crate) fn new(
        maze: &Maze,
        potential: &Potential,
        [distinct, alike]: [Vec<Player>; 2],
        turns: usize,
        mut layout: KeyLayout,
    ) -> Self {
        let (first_alike, players) = (distinct.len(), [distinct, alike].concat());
        let column_bits = maze.cols().ilog2() + 1;
        let cell_bits = column_bits + maze.rows().ilog2() + 1;
        // A removed piece keeps its slot and its kind, and packing may sort another piece into that slot.
        let slots = maze.pieces().entities().iter().map(|&(_, entity)| entity);
        let kinds: BTreeSet<Entity> = potential.entities.iter().copied().chain(slots).collect();
        let kinds = Vec::from_iter(kinds);
        let entity_bits = cell_bits + kinds.len().next_power_of_two().ilog2();
        let widths = players.iter().map(|_| cell_bits);
        let widths = widths.chain(maze.pieces().entities().iter().map(|_| entity_bits));
        let pieces: Vec<Field> = widths.map(|bits| layout.field(bits)).collect();
        let counts = maze.pieces().counts().iter();
        let counts =
            counts.map(|_| layout.field_for(usize::from(Rulebook::MOST_HELD) + 1)).collect();
        let (turn, codes) = (layout.field_for(turns), vec![0; pieces.len()]);
        let words = layout.words();
        Self {
            players,
            first_alike,
            column_bits,
            cell_bits,
            kinds,
            pieces,
            counts,
            turn,
            words,
            codes,
        }
    }

    /// Adds a position's key to a list of keys.
    #[inline(always)]
    pub(crate) fn pack(&mut self, state: &DenseState, turn: usize, keys: &mut Vec<u64>) {
        let (pieces, tiles) = (state.pieces(), state.tile_bits());
        let code = |cell: Cell| (cell.row as u64) << self.column_bits | cell.col as u64;
        let (players, entities) = self.codes.split_at_mut(self.players.len());
        for (packed, &player) in players.iter_mut().zip(&self.players) {
            *packed = code(pieces.get(PieceId::of(player)).0);
        }
        for (packed, &(cell, entity)) in entities.iter_mut().zip(pieces.entities()) {
            let has_kind = self.kinds.len() > 1 && cell != Pieces::NOWHERE;
            let kind = if has_kind { self.kinds.partition_point(|&it| it < entity) } else { 0 };
            *packed = (kind as u64) << self.cell_bits | code(cell);
        }
        sort_few(&mut players[self.first_alike..]);
        sort_few(entities);
        let start = keys.len();
        (0..self.words).for_each(|index| keys.push(tiles.get(index).copied().unwrap_or(0)));
        let key = &mut keys[start..];
        self.pieces.iter().zip(&self.codes).for_each(|(field, &code)| field.set(key, code));
        self.counts.iter().zip(pieces.counts()).for_each(|(field, &it)| field.set(key, it.into()));
        self.turn.set(key, turn as u64);
    }

    #[inline]
    pub(crate) fn unpack(&self, key: &[u64], state: &mut DenseState) {
        let cell = |code: u64| {
            let row = (code & ((1 << self.cell_bits) - 1)) >> self.column_bits;
            Cell::new(row as i16, (code & ((1 << self.column_bits) - 1)) as i16)
        };
        let (players, entities) = self.pieces.split_at(self.players.len());
        for (&player, field) in self.players.iter().zip(players) {
            state.place(PieceId::of(player), cell(field.get(key)));
        }
        for (index, field) in entities.iter().enumerate() {
            let (id, code) = (PieceId::entity(index), field.get(key));
            // Most moves shift no entity, and few shift two.
            if state.pieces().entities()[index].0 != cell(code) {
                state.place(id, cell(code));
            }
            if self.kinds.len() > 1 {
                state.pieces_mut().transform(id, self.kinds[(code >> self.cell_bits) as usize]);
            }
        }
        for (field, count) in self.counts.iter().zip(0..) {
            state.pieces_mut().set_count(CountId(count), field.get(key) as u8);
        }
        state.load_tiles(key);
    }

    #[inline]
    pub(crate) fn turn(&self, key: &[u64]) -> usize {
        self.turn.get(key) as usize
    }
}

/// Sorts codes of which all but a few are in order already, as they are after one move.
#[inline(always)]
fn sort_few(codes: &mut [u64]) {
    for end in 1..codes.len() {
        for at in (0..end).rev() {
            if codes[at] <= codes[at + 1] {
                break;
            }
            codes.swap(at, at + 1);
        }
    }
}
