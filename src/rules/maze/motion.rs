//! How pieces slide. Play and every search that needs the whole of the rules come through here.

use super::{Effect, Obstacle, Piece, Pieces, Player, Terrain, Win};
use crate::rules::{Cell, Direction};

/// A move in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slide {
    pub player: Player,
    pub direction: Direction,
}

/// Why a piece slid no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Against(Obstacle),
    /// A tile answered `stop`.
    Tile,
    Goal,
    Hole,
    /// It would never have stopped, so it stayed where it was.
    Endless,
}

/// One piece's part in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glide {
    pub from: Cell,
    pub to: Cell,
    pub halt: Halt,
}

/// All that a slide did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub player: Glide,
    /// The crate that the player stopped against.
    pub pushed: Option<Glide>,
    pub gems: u16,
}

/// One cell of a slide's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub piece: Piece,
    pub to: Cell,
    pub direction: Direction,
    /// Whether it came out of a portal there, rather than from the cell beside.
    pub is_jump: bool,
}

impl Glide {
    pub fn changed_anything(&self) -> bool {
        self.from != self.to || self.halt == Halt::Hole
    }
}

impl Motion {
    pub fn player_fell(&self) -> bool {
        self.player.halt == Halt::Hole
    }

    pub fn changed_anything(&self) -> bool {
        self.player.changed_anything()
            || self.gems > 0
            || self.pushed.is_some_and(|pushed| pushed.changed_anything())
    }
}

impl Win {
    /// Slides a player, and the crate that it meets. `None` if that player is absent. It allocates
    /// nothing, and leaves the turn and the verdict to the caller. `visit` sees each stride, those
    /// of a glide that turns out endless too.
    #[inline]
    pub fn slide(
        self,
        terrain: &Terrain,
        pieces: &mut impl Pieces,
        Slide { player, direction }: Slide,
        visit: impl FnMut(Stride),
    ) -> Option<Motion> {
        let from = pieces.position(player)?;
        let mut glider = Glider { win: self, terrain, pieces, visit, direction, gems: 0 };
        let glide = glider.glide(Piece::Player(player), from);
        glider.pieces.move_player(player, glide.to);
        let pushed = (glide.halt == Halt::Against(Obstacle::Crate)).then(|| {
            let pushed = glider.glide(Piece::Crate, glide.to.step(glider.direction));
            glider.pieces.move_crate(pushed.from, (pushed.halt != Halt::Hole).then_some(pushed.to));
            pushed
        });
        if glide.halt == Halt::Endless {
            glider.pieces.return_gems(std::mem::take(&mut glider.gems));
        }
        Some(Motion { player: glide, pushed, gems: glider.gems })
    }
}

/// A slide under way.
struct Glider<'a, P, V> {
    win: Win,
    terrain: &'a Terrain,
    pieces: &'a mut P,
    visit: V,
    direction: Direction,
    gems: u16,
}

impl<P: Pieces, V: FnMut(Stride)> Glider<'_, P, V> {
    /// Follows a piece to its end, taking gems. The piece itself is left at `from`.
    #[inline(always)]
    fn glide(&mut self, piece: Piece, from: Cell) -> Glide {
        let (mut at, mut laps) = (from, LapDetector::default());
        let halt = loop {
            at = self.skip_ice(piece, at);
            let (next, effect) = match self.terrain.step(at, self.direction) {
                Ok(step) => step,
                Err(obstacle) => break Halt::Against(obstacle),
            };
            match self.pieces.piece_at(next).filter(|_| next != from) {
                Some(Piece::Player(other)) => break Halt::Against(Obstacle::Player(other)),
                Some(Piece::Crate) => break Halt::Against(Obstacle::Crate),
                None => at = next,
            }
            (self.visit)(Stride { piece, to: at, direction: self.direction, is_jump: false });
            if piece != Piece::Crate && self.pieces.take_gem(at) {
                self.gems += 1;
                // A goal that it has passed may stop it on the next lap.
                laps = LapDetector::default();
            }
            match effect {
                Effect::Stop => break Halt::Tile,
                Effect::Fall => break Halt::Hole,
                Effect::Goal if self.win.goal_is_for(piece) && !self.pieces.has_gems() => {
                    break Halt::Goal;
                }
                Effect::Turn(direction) => self.direction = direction,
                Effect::Portal(to) if to == from || self.pieces.piece_at(to).is_none() => {
                    at = to;
                    (self.visit)(Stride { piece, to, direction: self.direction, is_jump: true });
                }
                // Only a turn or a jump can bring it round again.
                Effect::None | Effect::Goal | Effect::Portal(_) => continue,
            }
            if laps.has_seen((at, self.direction)) {
                at = from;
                break Halt::Endless;
            }
        };
        Glide { from, to: at, halt }
    }

    /// Carries a piece over the cells ahead where nothing can happen to it.
    #[inline(always)]
    fn skip_ice(&mut self, piece: Piece, mut at: Cell) -> Cell {
        let direction = self.direction;
        for _ in 0..self.pieces.ice_ahead(self.terrain, at, direction) {
            at = at.step(direction);
            (self.visit)(Stride { piece, to: at, direction, is_jump: false });
        }
        at
    }
}

/// Brent's cycle detection: it remembers one place, and moves that on after ever longer waits.
#[derive(Default)]
struct LapDetector {
    landmark: Option<(Cell, Direction)>,
    seen: u32,
}

impl LapDetector {
    fn has_seen(&mut self, place: (Cell, Direction)) -> bool {
        let is_lap = self.landmark == Some(place);
        self.seen += 1;
        if self.seen.is_power_of_two() {
            self.landmark = Some(place);
        }
        is_lap
    }
}
