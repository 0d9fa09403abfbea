use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Halt, Maze, Motion, Piece, Pieces, Player};

/// In place of a cell, for a piece that is not on the board. It sorts first.
pub(crate) const GONE: Cell = Cell::new(0, 0);

/// One position spread out over the board, so that a slide finds what is in a cell at once.
pub(crate) struct Spread {
    cols: usize,
    contents: Vec<Contents>,
    pub players: [Cell; Player::COUNT],
    /// In no order, and with those that are [`GONE`].
    pub crates: Vec<Cell>,
    /// A bit for each gem that is left, by its number.
    pub gems: Vec<u64>,
    /// By their numbers.
    gem_cells: Vec<Cell>,
    /// The numbers of the gems taken since the last [`Spread::take_back`].
    taken: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Contents {
    piece: Option<Piece>,
    gem: u16,
}

const NO_GEM: u16 = u16::MAX;

impl Spread {
    /// The board of a maze with nothing on it, though it knows where the gems belong.
    pub(crate) fn empty(maze: &Maze, meter: &mut Meter) -> Result<Self, Stopped> {
        let cols = maze.cols();
        let mut contents =
            meter.filled(maze.rows() * cols, Contents { piece: None, gem: NO_GEM })?;
        // Gems with neighbouring numbers should lie far apart, for the sake of lower bounds.
        let mut gem_cells: Vec<_> = (0_u16..).zip(maze.state().gems().iter().copied()).collect();
        gem_cells.sort_by_key(|(rank, _)| rank.reverse_bits());
        let gem_cells: Vec<Cell> = gem_cells.into_iter().map(|(_, cell)| cell).collect();
        for (number, cell) in (0..).zip(&gem_cells) {
            contents[cell.index(cols)].gem = number;
        }
        let (players, gems) = ([GONE; Player::COUNT], vec![0; gem_cells.len().div_ceil(64)]);
        Ok(Self { cols, contents, players, crates: Vec::new(), gems, gem_cells, taken: Vec::new() })
    }

    pub(crate) fn new(maze: &Maze, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut spread = Self::empty(maze, meter)?;
        spread.copy_pieces(maze);
        Ok(spread)
    }

    /// Sets everything as it is in the maze that it was made from.
    pub(crate) fn copy_pieces(&mut self, maze: &Maze) {
        self.rearrange(|spread| {
            spread.gems.fill(0);
            for player in maze.players() {
                spread.players[player.index()] = maze.position(player).unwrap_or(GONE);
            }
            spread.crates = maze.state().crates().to_vec();
            (0..spread.gem_cells.len()).for_each(|gem| spread.flip(gem as u16));
        });
    }

    pub(crate) fn release(self, meter: &mut Meter) {
        meter.release(self.contents);
    }

    /// Lets `change` set the public fields.
    #[inline]
    pub(crate) fn rearrange(&mut self, change: impl FnOnce(&mut Self)) {
        self.mark_pieces(|_| None);
        change(self);
        self.mark_pieces(Some);
    }

    /// The number of the gem that belongs in a cell, whether it is still there or not.
    #[inline]
    pub(crate) fn gem_at(&self, cell: Cell) -> Option<u16> {
        Some(self.contents[cell.index(self.cols)].gem).filter(|&gem| gem != NO_GEM)
    }

    /// Reverses the latest slide.
    #[inline]
    pub(crate) fn take_back(&mut self, player: Player, motion: &Motion) {
        match motion.pushed {
            Some(pushed) if pushed.halt == Halt::Hole => self.move_crate(GONE, Some(pushed.from)),
            Some(pushed) => self.move_crate(pushed.to, Some(pushed.from)),
            None => {}
        }
        self.move_player(player, motion.player.from);
        self.return_gems(motion.gems);
    }

    /// This position of a maze, which `mover` has brought about with the last of so many moves.
    pub(crate) fn as_maze(&self, start: &Maze, moves: u32, mover: Player) -> Maze {
        let crates = self.crates.iter().copied().filter(|&cell| cell != GONE);
        let gems = (0..).zip(&self.gem_cells).filter(|&(gem, _)| self.has_gem(gem));
        start.after(moves, mover, self, crates, gems.map(|(_, &cell)| cell))
    }

    #[inline]
    fn mark_pieces(&mut self, mark: impl Fn(Piece) -> Option<Piece>) {
        for player in Player::all() {
            self.mark(self.players[player.index()], mark(Piece::Player(player)));
        }
        (0..self.crates.len()).for_each(|at| self.mark(self.crates[at], mark(Piece::Crate)));
    }

    #[inline]
    fn mark(&mut self, cell: Cell, piece: Option<Piece>) {
        if cell != GONE {
            self.contents[cell.index(self.cols)].piece = piece;
        }
    }

    #[inline]
    fn has_gem(&self, gem: u16) -> bool {
        self.gems[usize::from(gem / 64)] >> (gem % 64) & 1 == 1
    }

    #[inline]
    fn flip(&mut self, gem: u16) {
        self.gems[usize::from(gem / 64)] ^= 1 << (gem % 64);
    }
}

impl Pieces for Spread {
    #[inline]
    fn position(&self, player: Player) -> Option<Cell> {
        Some(self.players[player.index()]).filter(|&cell| cell != GONE)
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.contents[cell.index(self.cols)].piece
    }

    #[inline]
    fn has_gems(&self) -> bool {
        self.gems.iter().any(|&gems| gems != 0)
    }

    #[inline]
    fn take_gem(&mut self, cell: Cell) -> bool {
        let Some(gem) = self.gem_at(cell).filter(|&gem| self.has_gem(gem)) else { return false };
        self.flip(gem);
        self.taken.push(gem);
        true
    }

    #[inline]
    fn return_gems(&mut self, count: u16) {
        for _ in 0..count {
            self.taken.pop().into_iter().for_each(|gem| self.flip(gem));
        }
    }

    #[inline]
    fn move_player(&mut self, player: Player, to: Cell) {
        let from = std::mem::replace(&mut self.players[player.index()], to);
        self.mark(from, None);
        self.mark(to, Some(Piece::Player(player)));
    }

    #[inline]
    fn move_crate(&mut self, from: Cell, to: Option<Cell>) {
        let to = to.unwrap_or(GONE);
        self.crates.iter_mut().filter(|cell| **cell == from).take(1).for_each(|cell| *cell = to);
        self.mark(from, None);
        self.mark(to, Some(Piece::Crate));
    }
}
