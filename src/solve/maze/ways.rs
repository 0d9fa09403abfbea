//! Counts and lists the shortest solutions, once their length is proven.

use std::ops::Range;

use super::game::{After, Game, Move};
use super::meter::Meter;
use super::position::Position;
use super::shortest::Shortest;
use super::table::Id;
use crate::rules::Slide;
use crate::solve::Stopped;

/// A position on the way being walked.
struct Step<const N: usize> {
    position: Position<N>,
    id: Id,
    /// The move being followed is the one just before these.
    untried: Range<Move>,
    /// How many ways had been found on arrival.
    found_before: u64,
}

/// Counts the shortest ways up to `limit`, and adds each to `list` if there is one.
///
/// The walk is depth first in the order of the moves, so the list comes out sorted. A position is
/// entered a second time only to list the ways that are known to go on from it.
pub fn walk<const N: usize>(
    game: &Game<N>,
    Shortest { length, mut seen }: Shortest<N>,
    limit: u64,
    mut list: Option<&mut Vec<Vec<Slide>>>,
    meter: &mut Meter,
) -> Result<u64, Stopped> {
    let step = |position, id, found_before| Step {
        position,
        id,
        untried: game.moves(&position),
        found_before,
    };
    let (mut way, mut found) = (Vec::new(), 0_u64);
    meter.push(&mut way, step(game.start, 0, 0))?;
    while found < limit {
        meter.tick(2)?;
        let depth = way.len() as u32;
        let Some(last) = way.last_mut() else { break };
        let Some(chosen) = last.untried.next() else {
            seen[last.id].ways = Some(found - last.found_before);
            way.pop();
            continue;
        };
        match game.play(&last.position, chosen) {
            After::Won => {
                found += 1;
                if let Some(list) = &mut list {
                    record(game, &way, list, meter)?;
                }
            }
            After::Position(next) if depth < length => {
                let Some(id) = seen.find(&game.canonical(next)) else { continue };
                match seen[id].ways {
                    _ if seen[id].depth < depth => {}
                    Some(ways) if ways == 0 || list.is_none() => found = found.saturating_add(ways),
                    _ => meter.push(&mut way, step(next, id, found))?,
                }
            }
            After::Position(_) | After::Lost => {}
        }
    }
    Ok(found.min(limit))
}

fn record<const N: usize>(
    game: &Game<N>,
    way: &[Step<N>],
    list: &mut Vec<Vec<Slide>>,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    const ALLOCATOR_OVERHEAD: usize = 32;
    meter.claim(way.len() * size_of::<Slide>() + ALLOCATOR_OVERHEAD)?;
    meter.tick(way.len() / 4)?;
    meter.push(list, way.iter().map(|step| game.slide(step.untried.start - 1)).collect())
}
