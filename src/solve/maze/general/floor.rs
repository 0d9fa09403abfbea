//! Macro moves for a lone player who pushes things about on walked ground, as in Sokoban.
//!
//! Most of its moves are plain steps that change nothing but its own cell. The search need not store
//! the positions between them. A flood fill finds how far the player must walk to each move that
//! could do more, and the engine plays only those.

use super::dense::DenseState;
use super::potential::Potential;
use crate::rules::{
    Answer, Cell, Direction, Maze, MazeState, PieceId, Player, Term, TileCode, Who, Win,
};

/// A flood of a larger floor for each position would cost more than storing the steps.
const MOST_CELLS: usize = 1 << 12;
/// In place of the index of the cell that a step leads to.
const BLOCKED: u16 = u16::MAX;
const EVENTFUL: u16 = u16::MAX - 1;
const UNREACHED: u16 = u16::MAX;

pub(crate) struct Floor {
    player: Player,
    watches_bumps: bool,
    cols: usize,
    cells: Vec<Cell>,
    /// For each cell and direction, where a move leads if no piece is in its way.
    steps: Vec<[u16; 4]>,
    /// For each cell, whether a box there could never get home. Empty until that is known.
    pub dead: Vec<bool>,
    /// These are the latest flood's: each cell's distance, and the cells in the order reached.
    distances: Vec<u16>,
    reached: Vec<u16>,
    /// The moves that it found, nearest first.
    pub departures: Vec<Departure>,
}

/// A walk of some plain steps to a cell, and a move from there.
#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub cell: Cell,
    pub steps: u16,
    pub direction: Direction,
}

impl Floor {
    /// `None` unless the rules guarantee that plain steps are harmless, and there is use in that.
    pub(crate) fn of(maze: &Maze, potential: &Potential) -> Option<Self> {
        let (rulebook, terrain, cols) = (maze.rulebook(), maze.terrain(), maze.cols());
        let &[player] = &potential.mobile[..] else { return None };
        let minds_players = |term: &&Term| term.sets().into_iter().flatten().any(Who::has_players);
        let mut watched = Vec::new();
        for term in rulebook.win().iter().filter(minds_players) {
            match *term {
                Term::On(_, _, tile) | Term::AllOn(_, tile) | Term::AllUnder(tile, _) => {
                    watched.push(tile);
                }
                Term::Beside(..) => return None,
                _ => {}
            }
        }
        if matches!(maze.rules().win, Win::Any | Win::Player(_) | Win::All) {
            watched.push(TileCode::GOAL);
        }
        let is_worth_it = rulebook.ground() == Answer::Stop
            && !potential.entities.is_empty()
            && maze.rows() * cols <= MOST_CELLS;
        if !is_worth_it || !rulebook.on_move().is_empty() || potential.may_stand_on_pits {
            return None;
        }
        let is_plain = |tile: TileCode| {
            potential.is_permanent(tile)
                && tile != TileCode::PORTAL
                && !watched.contains(&tile)
                && rulebook.on_enter(tile).is_empty()
                && rulebook.on_leave(tile).is_empty()
        };
        let step = |cell: Cell, way: Direction| {
            let next = terrain.neighbour(cell, way).ok();
            let tile = next.map_or(TileCode::BARRIER, |next| terrain.code(next));
            match (next, terrain.answers(tile)[way as usize]) {
                _ if next.is_some() && !is_plain(tile) => EVENTFUL,
                (_, Answer::Barrier) if !rulebook.watches_bumps() => BLOCKED,
                (Some(next), Answer::Stop) if is_plain(terrain.code(cell)) => {
                    next.index(cols) as u16
                }
                _ => EVENTFUL,
            }
        };
        let cells: Vec<Cell> = Cell::all(maze.rows(), cols).collect();
        let steps = cells.iter().map(|&cell| Direction::ALL.map(|way| step(cell, way))).collect();
        let (distances, reached, departures) =
            (vec![UNREACHED; cells.len()], Vec::new(), Vec::new());
        let watches_bumps = rulebook.watches_bumps();
        Some(Self {
            player,
            watches_bumps,
            cols,
            cells,
            steps,
            dead: Vec::new(),
            distances,
            reached,
            departures,
        })
    }

    /// Finds the departures of a position, breadth first. The result is how many cells it reached.
    pub(crate) fn flood(&mut self, state: &DenseState) -> usize {
        self.reached.drain(..).for_each(|index| self.distances[usize::from(index)] = UNREACHED);
        self.departures.clear();
        let start = state.pieces().get(PieceId::of(self.player)).0.index(self.cols);
        self.reached.push(start as u16);
        self.distances[start] = 0;
        let mut done = 0;
        while let Some(index) = self.reached.get(done).map(|&index| usize::from(index)) {
            let steps = self.distances[index];
            for (next, direction) in self.steps[index].into_iter().zip(Direction::ALL) {
                match self.distances.get(usize::from(next)) {
                    Some(&known) if known != UNREACHED => {}
                    Some(_) if state.is_vacant(next.into()) => {
                        self.distances[usize::from(next)] = steps + 1;
                        self.reached.push(next);
                    }
                    Some(_) if self.is_futile(next, direction, state) => {}
                    _ if next == BLOCKED => {}
                    _ => self.departures.push(Departure {
                        cell: self.cells[index],
                        steps,
                        direction,
                    }),
                }
            }
            done += 1;
        }
        done
    }

    /// Whether running into the piece in a cell surely does nothing, or pushes it into a dead cell.
    #[inline]
    fn is_futile(&self, cell: u16, direction: Direction, state: &DenseState) -> bool {
        let beyond = self.steps[usize::from(cell)][direction as usize];
        // The player's own cell, where the flood began, is empty by then.
        let is_taken = || beyond != self.reached[0] && !state.is_vacant(beyond.into());
        let is_dead = self.dead.get(usize::from(beyond)) == Some(&true);
        !self.watches_bumps && (is_dead || beyond == BLOCKED || beyond != EVENTFUL && is_taken())
    }

    /// The plain steps by which the latest flood came to a cell.
    pub(crate) fn way_to(&self, cell: Cell) -> Vec<Direction> {
        let (mut way, mut at) = (Vec::new(), cell.index(self.cols) as u16);
        for &from in self.reached.iter().rev() {
            let is_before =
                self.distances[usize::from(from)] + 1 == self.distances[usize::from(at)];
            let step = self.steps[usize::from(from)].iter().position(|&to| is_before && to == at);
            if let Some(direction) = step {
                way.push(Direction::ALL[direction]);
                at = from;
            }
        }
        way.reverse();
        way
    }
}
