use std::ops::Range;

use crate::solve::Stopped;
use crate::solve::maze::game::{After, Game, Move};
use crate::solve::maze::meter::Meter;
use crate::solve::maze::position::Position;
use crate::solve::maze::table::{Id, Table};
use crate::solve::maze::tally::Tally;

/// A position on the way being walked.
struct Step<const N: usize> {
    position: Position<N>,
    id: Id,
    /// The move being followed is the one just before these.
    untried: Range<Move>,
    count_on_arrival: u64,
}

/// A position has so many `ways` to win in so many moves `left`, and none in fewer.
#[derive(Clone, Copy)]
struct Known {
    left: u32,
    ways: u64,
}

/// Tallies the solutions of `length` moves, in order, given that none is shorter.
///
/// It enters only those positions whose canonical form is `promising` with so many moves left.
pub fn walk<const N: usize>(
    game: &Game<N>,
    length: u32,
    promising: impl Fn(&Position<N>, u32) -> bool,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let step = |position, id, count_on_arrival| Step {
        position,
        id,
        untried: game.moves(&position),
        count_on_arrival,
    };
    let mut known = Table::new();
    let unexplored = Known { left: 0, ways: 0 };
    let start =
        known.find_or_add(game.canonical(game.start), Known { left: length, ways: 0 }, meter)?;
    let mut way = Vec::new();
    meter.push(&mut way, step(game.start, start, 0))?;
    while !tally.is_full() {
        meter.tick(game.seats)?;
        let left = length - way.len() as u32;
        let Some(last) = way.last_mut() else { break };
        let Some(chosen) = last.untried.next() else {
            known[last.id].ways = tally.count - last.count_on_arrival;
            way.pop();
            continue;
        };
        match game.play(&last.position, chosen) {
            After::Won => {
                tally.add(way.iter().map(|step| game.slide(step.untried.start - 1)), meter)?;
            }
            After::Position(next) if left > 0 => {
                let key = game.canonical(next);
                let before = known.find(&key).map_or(unexplored, |id| known[id]);
                let settled =
                    left < before.left || (left == before.left && tally.add_unlisted(before.ways));
                if !settled && promising(&key, left) {
                    let id = known.find_or_add(key, unexplored, meter)?;
                    known[id].left = left;
                    meter.push(&mut way, step(next, id, tally.count))?;
                }
            }
            After::Position(_) | After::Lost => {}
        }
    }
    known.release(meter);
    meter.release(way);
    Ok(())
}
