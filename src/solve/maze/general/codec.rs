use super::spread::Spread;
use crate::rules::{Cell, Maze, Player};

const TURN_BITS: u32 = 4;

/// Packs a position into a key of as few words as it takes, which is one for most mazes.
///
/// Crates are all alike, and so may players be. Pieces that are alike are packed in order, so one
/// key stands for every way to swap them.
pub(crate) struct Codec {
    /// The players that move. Those from `first_alike` on are alike.
    players: Vec<Player>,
    first_alike: usize,
    column_bits: u32,
    /// One for each of the players, and then each crate.
    pieces: Vec<Field>,
    /// One for each word of gems.
    gems: Vec<Field>,
    turn: Field,
    pub words: usize,
    /// Scratch space, kept for its capacity.
    cells: Vec<u32>,
}

/// Some bits of one word of a key.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    fn get(self, key: &[u64]) -> u64 {
        key[self.word] >> self.shift & self.mask
    }

    #[inline]
    fn set(self, key: &mut [u64], value: u64) {
        key[self.word] |= value << self.shift;
    }
}

impl Codec {
    pub(crate) fn new(maze: &Maze, distinct: &[Player], alike: &[Player]) -> Self {
        let (mut word, mut used) = (0, 0);
        let mut field = |bits: u32| {
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, mask: u64::MAX >> (u64::BITS - bits) }
        };
        let players = [distinct, alike].concat();
        let (column_bits, row_bits) = (maze.cols().ilog2() + 1, maze.rows().ilog2() + 1);
        let pieces = players.len() + maze.state().crates().len();
        let pieces = (0..pieces).map(|_| field(row_bits + column_bits)).collect();
        let gems = maze.state().gems().chunks(64).map(|gems| field(gems.len() as u32)).collect();
        let turn = field(TURN_BITS);
        let (first_alike, words) = (distinct.len(), turn.word + 1);
        Self { players, first_alike, column_bits, pieces, gems, turn, words, cells: Vec::new() }
    }

    #[inline]
    pub(crate) fn pack(&mut self, spread: &Spread, turn: usize, key: &mut [u64]) {
        let code = |cell: &Cell| (cell.row as u32) << self.column_bits | cell.col as u32;
        self.cells.clear();
        self.cells.extend(self.players.iter().map(|player| code(&spread.players[player.index()])));
        self.cells.extend(spread.crates.iter().map(code));
        let (players, crates) = self.cells.split_at_mut(self.players.len());
        players[self.first_alike..].sort_unstable();
        crates.sort_unstable();
        key.fill(0);
        self.pieces.iter().zip(&self.cells).for_each(|(field, &cell)| field.set(key, cell.into()));
        self.gems.iter().zip(&spread.gems).for_each(|(field, &gems)| field.set(key, gems));
        self.turn.set(key, turn as u64);
    }

    #[inline]
    pub(crate) fn unpack(&self, key: &[u64], spread: &mut Spread) {
        let cell = |field: &Field| {
            let code = field.get(key);
            Cell::new(
                (code >> self.column_bits) as i16,
                (code & ((1 << self.column_bits) - 1)) as i16,
            )
        };
        let (players, crates) = self.pieces.split_at(self.players.len());
        spread.rearrange(|spread| {
            for (player, field) in self.players.iter().zip(players) {
                spread.players[player.index()] = cell(field);
            }
            spread.crates.iter_mut().zip(crates).for_each(|(to, field)| *to = cell(field));
            spread.gems.iter_mut().zip(&self.gems).for_each(|(to, field)| *to = field.get(key));
        });
    }

    #[inline]
    pub(crate) fn turn(&self, key: &[u64]) -> usize {
        self.turn.get(key) as usize
    }
}
