use super::game::{After, Game};
use super::meter::Meter;
use super::table::Table;
use crate::solve::Stopped;

/// What a search knows of a position.
#[derive(Clone, Copy)]
pub struct Seen {
    /// The fewest moves known to lead there.
    pub depth: u32,
    /// How many shortest ways go on from there, once they are counted.
    pub ways: Option<u64>,
}

/// The proof of how long a shortest solution is.
pub struct Shortest<const N: usize> {
    pub length: u32,
    pub seen: Table<N, Seen>,
}

pub fn search<const N: usize>(
    game: &Game<N>,
    meter: &mut Meter,
) -> Result<Option<Shortest<N>>, Stopped> {
    let mut seen = Table::new(meter)?;
    seen.find_or_add(game.canonical(game.start), Seen { depth: 0, ways: None }, meter)?;
    let mut id = 0;
    while id < seen.len() {
        let (position, depth) = (seen.position(id), seen[id].depth + 1);
        meter.depth = depth as usize;
        for chosen in game.moves(&position) {
            meter.tick(2)?;
            match game.play(&position, chosen) {
                After::Won => return Ok(Some(Shortest { length: depth, seen })),
                After::Lost => {}
                After::Position(next) => {
                    seen.find_or_add(game.canonical(next), Seen { depth, ways: None }, meter)?;
                }
            }
        }
        id += 1;
    }
    Ok(None)
}
