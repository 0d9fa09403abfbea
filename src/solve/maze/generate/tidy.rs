//! Removes needless barriers from a draft, by delta debugging.

use super::draft::MazeDraft;
use super::judge::Judge;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Tile};
use crate::solve::Random;

/// Takes away added barriers until each that is left affects the length or the number of the
/// shortest solutions, which have `length` moves. False if that was too hard to tell.
pub(crate) fn tidy(
    draft: &mut MazeDraft,
    length: usize,
    judge: &Judge,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let Some(shortest) = judge.count_shortest(draft, length, meter)? else { return Ok(false) };
    let mut barriers: Vec<Cell> = draft
        .inside()
        .cells()
        .filter(|&cell| draft[cell] == Tile::Barrier && !draft.is_fixed(cell))
        .collect();
    random.shuffle(&mut barriers);
    // Most of a large maze's barriers are needless, so they go in batches of falling size.
    let mut batch = barriers.len().div_ceil(16).max(1);
    loop {
        let before = barriers.len();
        for cells in barriers.chunks(batch) {
            cells.iter().for_each(|&cell| draft[cell] = Tile::Floor);
            let Some(without) = judge.count_shortest(draft, length, meter)? else {
                return Ok(false);
            };
            if without != shortest {
                cells.iter().for_each(|&cell| draft[cell] = Tile::Barrier);
            }
        }
        barriers.retain(|&cell| draft[cell] == Tile::Barrier);
        if batch == 1 && barriers.len() == before {
            return Ok(true);
        }
        batch = batch.div_ceil(4);
    }
}
