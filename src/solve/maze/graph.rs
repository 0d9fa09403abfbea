//! A maze as a graph of positions, which both solvers offer to the search against opponents.

use super::index::Id;
use crate::meter::{Meter, Stopped};
use crate::rules::Player;

/// What a move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome<Position> {
    Position(Position),
    Won(Player),
    /// This player fell, or made the move in which a reaction said `lose`.
    Lost(Player),
}

/// The positions of a game in turns, numbered as they are met from 0, which is the start.
pub(crate) trait GameGraph {
    fn mover(&self, id: Id) -> Player;

    /// Where each direction leads.
    fn outcomes(&mut self, id: Id, meter: &mut Meter) -> Result<[Outcome<Id>; 4], Stopped>;

    /// Move ordering: a guess at how good a move is for its mover: the lower, the better.
    fn rank(&self, from: Id, to: Id) -> u32;
}
