//! The kinds of clue that take more than a line to lower. Most are state machines, which read the
//! cells one by one and are unrolled into an MDD.

use super::lowering::{Constraints, Lowering, Unfit, equal_sums, weighted_sum};
use crate::rules::{Cell, Constraint, Mdd, Set};

/// Up to this many different values, a machine can afford to remember which of them it has met.
const FEW_VALUES: usize = 9;

/// Adds a value to those that a machine has met, and rejects a repeat, if the clue's cells must
/// differ and the grid is small. That changes no solution, but the MDD then rules out more.
fn memory(clue: &Lowering) -> impl Fn(Set, u8) -> Option<Set> + use<> {
    let remembers = clue.size() <= FEW_VALUES && clue.must_differ();
    move |met, value| {
        (!met.contains(value)).then(|| if remembers { met | Set::of(value) } else { met })
    }
}

pub(crate) fn diagonals(clue: &Lowering) -> Constraints {
    let size = clue.size();
    let falling = (0..size).map(|row| row * size + row).collect();
    let rising = (0..size).map(|row| row * size + size - 1 - row).collect();
    Ok(vec![Constraint::Differ(falling), Constraint::Differ(rising)])
}

pub(crate) fn arrow(clue: &Lowering) -> Constraints {
    let (head, size) = (clue.numbers.first().map_or(1, |&count| count as usize), clue.size());
    if head == 1 || size < 10 {
        let weight = |at: usize| if at < head { -10_i32.pow((head - 1 - at) as u32) } else { 1 };
        let terms = clue.cells.iter().enumerate().map(|(at, &cell)| (cell, weight(at)));
        return Ok(Vec::from_iter(weighted_sum(terms, 0)));
    }
    // A value of two digits spells two, so no weights will do. The state is what the rest owe.
    let read = |&owed: &usize, at: usize, value: u8| {
        let value = usize::from(value);
        let shift = if value < 10 { 10 } else { 100 };
        let owed = if at < head { owed * shift + value } else { owed.checked_sub(value)? };
        (owed <= size * (clue.cells.len() - head.max(at + 1))).then_some(owed)
    };
    clue.machine(&clue.cells, 0, read, |&owed| owed == 0)
}

pub(crate) fn sandwich(clue: &Lowering) -> Constraints {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Stage {
        Before,
        Inside { opener: u8, owed: u32, met: Set },
        After,
    }
    let (size, meet) = (clue.size(), memory(clue));
    let read = |stage: &Stage, _, value: u8| match (stage, value == 1 || value == size as u8) {
        (Stage::Before, true) => {
            Some(Stage::Inside { opener: value, owed: clue.number(), met: Set::EMPTY })
        }
        (&Stage::Inside { opener, owed, .. }, true) => {
            (value != opener && owed == 0).then_some(Stage::After)
        }
        (&Stage::Inside { opener, owed, met }, false) => {
            let (owed, met) = (owed.checked_sub(value.into())?, meet(met, value)?);
            Some(Stage::Inside { opener, owed, met })
        }
        (Stage::After, true) => None,
        (outside, false) => Some(outside.clone()),
    };
    clue.machine(&clue.cells, Stage::Before, read, |stage| *stage == Stage::After)
}

/// The ends differ by `gap` or more, and each inner value `fits` the lower and the higher end.
pub(crate) fn by_ends(clue: &Lowering, gap: u32, fits: fn(u8, u8, u8) -> bool) -> Constraints {
    // With the two ends read first, they are all that there is to remember.
    let mut cells = clue.cells.clone();
    cells.rotate_right(1);
    let read = |&(low, high): &(u8, u8), at, value: u8| match at {
        0 => Some((value, value)),
        1 => (u32::from(low.abs_diff(value)) >= gap).then_some((low.min(value), high.max(value))),
        _ => fits(low, value, high).then_some((low, high)),
    };
    clue.machine(&cells, (0, 0), read, |_| true)
}

pub(crate) fn renban(clue: &Lowering) -> Constraints {
    let clue = clue.as_set();
    let read = |&met: &Set, _, value: u8| {
        let all = Some(met | Set::of(value)).filter(|&all| all != met)?;
        let (lowest, highest) = (all.lowest()?, all.highest()?);
        let kept = if clue.size() <= FEW_VALUES { all } else { Set::of(lowest) | Set::of(highest) };
        (usize::from(highest - lowest) < clue.cells.len()).then_some(kept)
    };
    Ok([vec![clue.differ()], clue.machine(&clue.cells, Set::EMPTY, read, |_| true)?].concat())
}

pub(crate) fn nabner(clue: &Lowering) -> Constraints {
    /// On a larger grid, the sets of barred values are too many.
    const LARGEST: usize = 16;
    let clue = clue.as_set();
    let read = |&barred: &Set, _, value: u8| {
        (!barred.contains(value)).then(|| barred | Set::from_bits(0b111 << (value - 1)))
    };
    let apart = if clue.size() <= LARGEST {
        clue.machine(&clue.cells, Set::EMPTY, read, |_| true)?
    } else {
        clue.pairs(clue.within(clue.size()), |a, b| a.abs_diff(b) > 1)?
    };
    Ok([vec![clue.differ()], apart].concat())
}

pub(crate) fn quad(clue: &Lowering) -> Constraints {
    let mut values = clue.numbers.to_vec();
    values.sort_unstable();
    let together = values.len() <= FEW_VALUES;
    let read = |missing: &Vec<i64>, _, value: u8| {
        let mut missing = missing.clone();
        if let Ok(at) = missing.binary_search(&value.into()) {
            missing.remove(at);
        }
        Some(missing)
    };
    let parts = (values.chunk_by(|a, b| together || a == b))
        .map(|wanted| clue.machine(&clue.cells, wanted.to_vec(), read, Vec::is_empty));
    Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
}

pub(crate) fn skyscraper(clue: &Lowering) -> Constraints {
    let differ = clue.must_differ();
    let read = |&(tallest, unseen): &(u8, u32), at: usize, value: u8| {
        let next =
            if value > tallest { (value, unseen.checked_sub(1)?) } else { (tallest, unseen) };
        // Among so many different values, the tallest is at least their number.
        (!differ || value != tallest && usize::from(next.0) > at).then_some(next)
    };
    clue.machine(&clue.cells, (0, clue.number()), read, |&(_, unseen)| unseen == 0)
}

pub(crate) fn xsum(clue: &Lowering) -> Constraints {
    let meet = memory(clue);
    // The state is how many cells are still to be added, what they owe, and the values so far.
    let read = |&(left, owed, met): &(u8, u32, Set), at, value: u8| {
        let Some(left) = if at == 0 { value } else { left }.checked_sub(1) else {
            return Some((0, 0, Set::EMPTY));
        };
        let (owed, met) = (owed.checked_sub(value.into())?, meet(met, value)?);
        (left > 0 || owed == 0).then_some((left, owed, met))
    };
    clue.machine(&clue.cells, (0, clue.number(), Set::EMPTY), read, |&(left, ..)| left == 0)
}

/// The X-th value is the clue's number, where X is the value at the place `pointer`, from 1.
pub(crate) fn lookup(clue: &Lowering, pointer: u32) -> Constraints {
    let pointer = (pointer as usize).checked_sub(1).and_then(|at| clue.cells.get(at));
    let pointer = pointer.ok_or(Unfit("needs a number from 1 to the count of its cells"))?;
    let differ = clue.must_differ();
    let read = |&place: &usize, at: usize, value: u8| {
        let is_wanted = u32::from(value) == clue.number();
        match at {
            0 => Some(usize::from(value)).filter(|&place| place <= clue.cells.len()),
            _ if at == place => is_wanted.then_some(place),
            _ => (!differ || !is_wanted).then_some(place),
        }
    };
    clue.machine(&[&[*pointer][..], &clue.cells].concat(), 0, read, |_| true)
}

pub(crate) fn entropic(clue: &Lowering) -> Constraints {
    if !clue.size().is_multiple_of(3) {
        return Err(Unfit("needs a grid whose size is a multiple of 3"));
    }
    periodic(clue, 3, |value| (value - 1) / (clue.size() as u32 / 3))
}

pub(crate) fn modular(clue: &Lowering) -> Constraints {
    match clue.number() {
        0 => Err(Unfit("needs a number of 1 or more")),
        modulus => periodic(clue, modulus as usize, |value| value % modulus),
    }
}

/// Any `period` cells in a row hold values of different classes, of which there are as many.
fn periodic(clue: &Lowering, period: usize, class: impl Fn(u32) -> u32) -> Constraints {
    if period > FEW_VALUES {
        // A window of more cells than there are values fails already.
        return clue.pairs(clue.within(period.min(clue.size() + 1)), |a, b| class(a) != class(b));
    }
    // The class of a cell comes back every `period` cells, so those cells are read together.
    let mut places: Vec<usize> = (0..clue.cells.len()).collect();
    places.sort_by_key(|at| at % period);
    let read = |&(used, current): &(Set, u8), at: usize, value: u8| {
        let own = class(value.into()) as u8;
        let fits = if places[at] < period { !used.contains(own) } else { own == current };
        fits.then_some((used | Set::of(own), own))
    };
    let cells: Vec<usize> = places.iter().map(|&at| clue.cells[at]).collect();
    clue.machine(&cells, (Set::EMPTY, 0), read, |_| true)
}

/// On a closed line, the last stretch runs on into the first.
pub(crate) fn sumline(clue: &Lowering) -> Constraints {
    let (total, cells) = (clue.number(), clue.as_loop().unwrap_or(&clue.cells));
    if total == 0 || total as usize > cells.len() * clue.size() {
        return clue.each(|_| false);
    }
    // The state is what the stretch had before the first cell, and what it has now. A closed line
    // may start anywhere in a stretch, so its first step guesses where.
    let starts = if clue.as_loop().is_some() { 0..total } else { 0..1 };
    let read = |&(start, sum): &(u32, u32), at, value: u8| {
        let guesses = if at == 0 { starts.clone() } else { start..start + 1 };
        guesses.filter_map(move |start| {
            let sum = if at == 0 { start } else { sum } + u32::from(value);
            (sum <= total).then_some((start, sum % total))
        })
    };
    let table = Mdd::of_machine((clue.size(), cells.len()), (0, 0), read, |(a, b)| a == b)?;
    Ok(vec![clue.over(cells, table)?])
}

pub(crate) fn product(clue: &Lowering) -> Constraints {
    let meet = memory(clue);
    let read = |&(owed, met): &(i64, Set), _, value: u8| {
        let factor = i64::from(value);
        (owed % factor == 0).then_some((owed / factor, meet(met, value)?))
    };
    clue.machine(&clue.cells, (clue.numbers[0], Set::EMPTY), read, |&(owed, _)| owed == 1)
}

/// Every stretch inside one box has the same sum. On a closed line, the last runs on into the first.
pub(crate) fn equal_in_each_box(
    clue: &Lowering,
    box_of: impl Fn(Cell) -> Option<usize>,
) -> Vec<Constraint> {
    let share_a_box = |&a: &usize, &b: &usize| {
        box_of(Cell::from_index(a, clue.size())) == box_of(Cell::from_index(b, clue.size()))
    };
    let mut cells = clue.as_loop().unwrap_or(&clue.cells).to_vec();
    if clue.as_loop().is_some() {
        let first_stretch = cells.iter().take_while(|cell| share_a_box(cell, &cells[0])).count();
        cells.rotate_left(first_stretch);
    }
    equal_sums(cells.chunk_by(share_a_box).map(Vec::from).collect())
}

pub(crate) fn zipper(clue: &Lowering) -> Constraints {
    let length = clue.cells.len();
    let middle = (length % 2 == 1).then(|| vec![clue.cells[length / 2]]);
    Ok(equal_sums(clue.mirrored().map(Vec::from).chain(middle).collect()))
}

pub(crate) fn double_arrow(clue: &Lowering) -> Constraints {
    let (cells, last) = (&clue.cells, clue.cells.len() - 1);
    Ok(equal_sums(vec![vec![cells[0], cells[last]], cells[1..last].into()]))
}
