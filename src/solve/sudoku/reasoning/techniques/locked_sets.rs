//! Finds Hall sets: k things with only k options between them. Subsets and fish both use it.

use crate::solve::sudoku::reasoning::Set;
use crate::solve::sudoku::reasoning::unit_map::LONGEST;

/// The options of each of several things: of cells their values, or of values their places.
pub(crate) type OptionSets = [Set; LONGEST + 1];
pub(crate) const NO_OPTIONS: OptionSets = [Set::EMPTY; LONGEST + 1];

/// Visits every `size` things that have just `size` options between them, and so use those up.
pub(crate) fn each(options: &[Set], size: usize, mut visit: impl FnMut(Set, Set)) {
    let (mut undecided, mut narrow) = (0, Set::EMPTY);
    for (thing, &own) in (0..).zip(options) {
        undecided += usize::from(!own.is_empty());
        if own.has_several() && own.len() <= size {
            narrow |= Set::of(thing);
        }
    }
    // Among fewer, the rest would make a smaller locked set that rules out the same.
    if undecided >= 2 * size && narrow.len() >= size {
        extend(options, size, narrow, (Set::EMPTY, Set::EMPTY), &mut visit);
    }
}

fn extend(
    options: &[Set],
    size: usize,
    pool: Set,
    (things, used): (Set, Set),
    visit: &mut impl FnMut(Set, Set),
) {
    if things.len() == size {
        if used.len() == size {
            visit(things, used);
        }
        return;
    }
    for thing in pool.iter() {
        let used = used | options[usize::from(thing)];
        if used.len() <= size {
            extend(options, size, pool - Set::up_to(thing), (things | Set::of(thing), used), visit);
        }
    }
}
