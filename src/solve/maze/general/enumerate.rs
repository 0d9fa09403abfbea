//! Lists or counts all the shortest solutions, by a depth-first walk that remembers its counts.

use std::ops::Range;

use super::shortest::Search;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::graph::Outcome;
use crate::solve::maze::index::Id;
use crate::solve::maze::solutions::Solutions;

/// A position on the way being walked.
struct Visit {
    id: Id,
    /// The move being followed is the one just before these.
    untried: Range<usize>,
    count_on_arrival: u64,
}

/// A position that was walked from at some depth, and had so many `ways` to win from there.
#[derive(Clone, Copy)]
struct Walked {
    depth: u32,
    ways: u64,
}

/// Adds the solutions of `length` moves, in order, given that the search found none shorter.
pub(crate) fn enumerate(
    mut search: Search,
    length: u32,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let (mut walked, mut way) = (Vec::new(), Vec::new());
    let unwalked = Walked { depth: u32::MAX, ways: 0 };
    search.space.load(0);
    meter.push(&mut walked, Walked { depth: 0, ways: 0 })?;
    meter.push(&mut way, Visit { id: 0, untried: search.space.slides(), count_on_arrival: 0 })?;
    while !solutions.is_full() {
        let depth = way.len() as u32;
        let Some(last) = way.last_mut() else { break };
        let Some(chosen) = last.untried.next() else {
            walked[last.id as usize].ways = solutions.count - last.count_on_arrival;
            way.pop();
            way.last().into_iter().for_each(|last| search.space.load(last.id));
            continue;
        };
        let Some(tried) = search.space.play(chosen, meter)? else { continue };
        let mut next = None;
        match tried.outcome {
            Outcome::Won(winner) if search.space.objective.accepts(winner) => {
                let slides = way.iter().map(|visit| search.space.slide(visit.untried.start - 1));
                solutions.add(slides, meter)?;
            }
            Outcome::Position(()) => {
                let moves = search.bounds.moves_to_win(&search.space);
                if moves.is_some_and(|moves| depth + moves <= length) {
                    next = Some(search.space.add(meter)?);
                }
            }
            Outcome::Won(_) | Outcome::Lost(_) => {}
        }
        search.space.take_back(&tried);
        let Some(id) = next.filter(|&id| search.depth(id).is_none_or(|known| depth <= known))
        else {
            continue;
        };
        (walked.len()..=id as usize).try_for_each(|_| meter.push(&mut walked, unwalked))?;
        let before = &mut walked[id as usize];
        if depth < before.depth || (depth == before.depth && !solutions.add_unlisted(before.ways)) {
            before.depth = depth;
            search.space.load(id);
            let untried = search.space.slides();
            meter.push(&mut way, Visit { id, untried, count_on_arrival: solutions.count })?;
        }
    }
    Ok(())
}
