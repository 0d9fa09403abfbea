use crate::solve::Stopped;
use crate::solve::maze::game::{After, Game};
use crate::solve::maze::meter::Meter;
use crate::solve::maze::position::Position;
use crate::solve::maze::table::{Id, Table};

/// A breadth-first search of every position, which can be run a little at a time.
pub struct Blind<'a, const N: usize> {
    game: &'a Game<N>,
    /// The fewest moves to each position. The order of the entries is the queue.
    depths: Table<N, u32>,
    next: Id,
    work: u64,
}

pub enum Verdict {
    Open,
    Unsolvable,
    /// In this many moves, and no fewer.
    Solvable(u32),
}

impl<'a, const N: usize> Blind<'a, N> {
    pub fn new(game: &'a Game<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut depths = Table::new(meter)?;
        depths.find_or_add(game.canonical(game.start), 0, meter)?;
        Ok(Self { game, depths, next: 0, work: 0 })
    }

    /// Searches on until it has done `share` steps of work in all.
    pub fn advance(&mut self, share: u64, meter: &mut Meter) -> Result<Verdict, Stopped> {
        while self.work < share {
            if self.next == self.depths.len() {
                return Ok(Verdict::Unsolvable);
            }
            let (position, depth) = (self.depths.position(self.next), self.depths[self.next] + 1);
            let work_before = meter.work();
            for chosen in self.game.moves(&position) {
                meter.tick(3)?;
                match self.game.play(&position, chosen) {
                    After::Won => return Ok(Verdict::Solvable(depth)),
                    After::Lost => {}
                    After::Position(next) => {
                        self.depths.find_or_add(self.game.canonical(next), depth, meter)?;
                    }
                }
            }
            self.work += meter.work() - work_before;
            self.next += 1;
        }
        Ok(Verdict::Open)
    }

    /// The fewest moves that lead to a position, if the search has come that far.
    pub fn depth(&self, position: &Position<N>) -> Option<u32> {
        self.depths.find(&self.game.canonical(*position)).map(|id| self.depths[id])
    }
}
