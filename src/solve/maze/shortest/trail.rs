use std::ops::Range;

use crate::solve::maze::game::Game;
use crate::solve::maze::position::{ANYWHERE, Position};
use crate::solve::maze::rink::{Axis, Spot};

/// The slide by which a position was first reached.
#[derive(Clone, Copy)]
pub struct Trail {
    pub from: Spot,
    pub to: Spot,
}

impl Trail {
    /// That of the start, which rules nothing out.
    pub const NONE: Self = Self { from: 0, to: ANYWHERE };

    /// For each seat of a team, the axes along which a slide could lead somewhere new.
    ///
    /// Two slides that cannot touch may come in either order, so only one order is tried: the hero
    /// first, then the helpers by spot. A breadth-first search that tries slides in that same order
    /// still finds every position at its true depth.
    #[inline]
    pub fn open_axes<const N: usize>(
        self,
        game: &Game<N>,
        position: &Position<N>,
    ) -> impl Fn(usize, Axis) -> bool {
        let rink = &game.rink;
        // A slide along an axis keeps to one line, and these are the lines that cross the trail.
        let touched = |axis| touched(rink.line(self.from, axis), rink.line(self.to, axis));
        let crossing = [touched(Axis::Vertical), touched(Axis::Horizontal)];
        move |seat, axis| {
            let spot = position.spots[seat];
            if spot == self.to {
                return rink.line(self.from, axis) != rink.line(self.to, axis);
            }
            let comes_first = self.to != ANYWHERE
                && self.to != position.spots[0]
                && (seat == 0 || spot < self.from);
            !comes_first || crossing[axis as usize].contains(&rink.line(spot, axis))
        }
    }
}

/// The lines that a slide passes over or comes to rest against.
fn touched(from: u32, to: u32) -> Range<u32> {
    if to < from { to.saturating_sub(1)..from + 1 } else { from..to + 1 + u32::from(to > from) }
}
