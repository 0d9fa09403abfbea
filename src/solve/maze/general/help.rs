//! Whether a team can save its hero slides: a breadth-first search in which helpers move for free.

use super::space::{Merge, Space};
use crate::meter::{Meter, Stopped};
use crate::rules::{Maze, Mode, Player};
use crate::solve::maze::graph::Outcome;
use crate::solve::maze::objective::Objective;

/// Whether `hero` can win with at most so many slides of its own, however many its team makes.
pub(crate) fn wins_with_help(
    maze: &Maze,
    hero: Player,
    slides: usize,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let objective = Objective { mode: Mode::Team, winner: Some(hero) };
    let mut space = Space::new(maze, objective, Merge::AlikeHelpers, meter)?;
    let mut first = 0;
    // The positions from `first` on are those that take so many slides of the hero.
    for made in 0..=slides {
        let mut end = first;
        for is_heros in [false, true].into_iter().filter(|&is_heros| !is_heros || made < slides) {
            let mut id = first;
            while id < if is_heros { end } else { space.len() } {
                space.load(id);
                for chosen in space.slides() {
                    let is_due = (space.slide(chosen).player == hero) == is_heros;
                    if is_due && space.outcome(chosen, meter)? == Some(Outcome::Won(hero)) {
                        return Ok(true);
                    }
                }
                id += 1;
            }
            end = id;
        }
        first = end;
    }
    Ok(false)
}
