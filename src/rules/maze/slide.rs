use super::{Maze, Player};
use crate::rules::{Cell, Direction};

/// A move in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slide {
    pub player: Player,
    pub direction: Direction,
}

/// What a player came to rest against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Barrier,
    Player(Player),
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlideOutcome {
    Moved(Obstacle),
    Blocked(Obstacle),
    Won,
    Over,
}

impl SlideOutcome {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moved(_) => "moved",
            Self::Blocked(_) => "blocked",
            Self::Won => "won",
            Self::Over => "over",
        }
    }
}

/// A slide that was tried, with all that it takes to explain it and to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slid {
    pub slide: Slide,
    pub from: Cell,
    pub to: Cell,
    pub outcome: SlideOutcome,
    turn_before: Player,
}

impl Slid {
    /// The cells from where it started to where it stopped, both included.
    pub fn path(self) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.from), move |&at| {
            (at != self.to).then(|| at.step(self.slide.direction))
        })
    }
}

impl Maze {
    /// Plays one slide, whoever's turn it is. `None` if that player is not in the maze.
    pub fn slide(&mut self, slide: Slide) -> Option<Slid> {
        let from = self.position(slide.player)?;
        let turn_before = self.pieces.turn;
        if self.is_over() {
            return Some(Slid { slide, from, to: from, outcome: SlideOutcome::Over, turn_before });
        }
        let (to, obstacle) = self.glide(from, slide.direction);
        let outcome = match obstacle {
            None => SlideOutcome::Won,
            Some(obstacle) if to == from => SlideOutcome::Blocked(obstacle),
            Some(obstacle) => SlideOutcome::Moved(obstacle),
        };
        self.pieces.positions[slide.player.index()] = Some(to);
        self.pieces.turn = self.player_after(slide.player);
        Some(Slid { slide, from, to, outcome, turn_before })
    }

    /// Reverses the latest slide.
    pub fn take_back(&mut self, slid: &Slid) {
        self.pieces.positions[slid.slide.player.index()] = Some(slid.from);
        self.pieces.turn = slid.turn_before;
    }

    /// Where a slide ends and against what; the goal needs no obstacle.
    fn glide(&self, mut at: Cell, direction: Direction) -> (Cell, Option<Obstacle>) {
        while Some(at) != self.pieces.goal {
            let ahead = at.step(direction);
            if !self.contains(ahead) {
                return (at, Some(Obstacle::Edge));
            }
            if self.walls.is_barrier(ahead) {
                return (at, Some(Obstacle::Barrier));
            }
            if let Some(other) = self.player_at(ahead) {
                return (at, Some(Obstacle::Player(other)));
            }
            at = ahead;
        }
        (at, None)
    }
}
