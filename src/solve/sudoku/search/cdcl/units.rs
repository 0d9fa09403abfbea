//! The rules that look at a whole row, column or box, which must hold every value once.

use std::ops::Range;

use super::antecedent::Antecedent;
use super::literal::DomainLiteral;
use super::network::Network;
use super::trail::{Conflict, Trail};
use crate::solve::sudoku::search::bits::{is_single, ones};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// The most lines in a band: the columns of the 2×11 boxes of a 22×22 grid.
const WIDEST_BAND: usize = 11;

/// Which values have been seen in some sets, and which in several.
#[derive(Clone, Copy, Default)]
struct Seen {
    once: ValueMask,
    twice: ValueMask,
}

impl Seen {
    fn add(&mut self, values: ValueMask) {
        self.twice |= self.once & values;
        self.once |= values;
    }
}

/// A value that only one cell of a unit can hold goes there.
pub(crate) fn fill_only_places(
    unit: usize,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    let (mut seen, mut placed) = (Seen::default(), 0);
    for values in network.cells_of(unit).map(|cell| trail.candidates()[cell]) {
        seen.add(values);
        placed |= if is_single(values) { values } else { 0 };
    }
    for value in ones(network.all_values & !seen.twice & !placed).map(|index| 1 << index) {
        // A value with no place at all is a conflict in whichever cell is asked to take it.
        let home = network.cells_of(unit).find(|&cell| trail.candidates()[cell] & value != 0);
        let cell = home.unwrap_or(network.member(unit, 0));
        trail.enforce(
            DomainLiteral::new(cell, value),
            Antecedent::OnlyPlace { unit: unit as u8, value },
        )?;
    }
    Ok(())
}

/// Where a line crosses a box, a value that one has nowhere else leaves the rest of the other.
pub(crate) fn confine(
    band: Range<usize>,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    // As many boxes cross a band as it has lines.
    let (count, length) = (band.len(), network.size / band.len());
    let mut crossings = [[0; WIDEST_BAND]; WIDEST_BAND];
    let mut in_line = [Seen::default(); WIDEST_BAND];
    let mut in_box = [Seen::default(); WIDEST_BAND];
    for (i, line) in band.clone().enumerate() {
        let mut cells = network.cells_of(line);
        for j in 0..count {
            let values =
                cells.by_ref().take(length).fold(0, |all, cell| all | trail.candidates()[cell]);
            crossings[i][j] = values;
            in_line[i].add(values);
            in_box[j].add(values);
        }
    }
    for (i, line) in band.enumerate() {
        for j in 0..count {
            let confined = crossings[i][j] & (in_line[i].twice ^ in_box[j].twice);
            if confined == 0 {
                continue;
            }
            let crossed = network.box_of(network.member(line, j * length));
            clear_outside(line, crossed, confined & in_box[j].twice, network, trail)?;
            clear_outside(crossed, line, confined & in_line[i].twice, network, trail)?;
        }
    }
    Ok(())
}

/// Takes values that `unit` has only in `crossing` from the rest of `crossing`.
fn clear_outside(
    unit: usize,
    crossing: usize,
    values: ValueMask,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    if values == 0 {
        return Ok(());
    }
    let reason = Antecedent::Confined { unit: unit as u8, crossing: crossing as u8 };
    let mut rest = network.cells_outside(crossing, unit);
    rest.try_for_each(|cell| trail.enforce(DomainLiteral::new(cell, !values), reason))
}

/// When k cells of a unit are limited to its k lowest, or highest, free values, they get them.
///
/// The simpler rules must be done, so that there are as many free values as open cells.
pub(crate) fn reserve_extremes(
    unit: usize,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    // How many open cells have each value as their least candidate, and as their greatest.
    let (mut starting, mut ending, mut free) = ([0u8; 32], [0u8; 32], 0);
    for values in network.cells_of(unit).map(|cell| trail.candidates()[cell]) {
        let open = !is_single(values);
        starting[values.trailing_zeros() as usize % 32] += u8::from(open);
        ending[(values | 1).ilog2() as usize] += u8::from(open);
        free |= if open { values } else { 0 };
    }
    let (mut started, mut ended) = (0, 0);
    for (index, count) in ones(free).zip(1..) {
        started += starting[index];
        ended += ending[index];
        let settled = started == count && ended == count;
        if !settled && (ended >= count || started <= count) {
            let low = (2 << index) - 1;
            return reserve(unit, free & if ended >= count { low } else { !low }, network, trail);
        }
    }
    Ok(())
}

/// Keeps some values for the cells of a unit that are limited to them, which are at least as many.
fn reserve(
    unit: usize,
    values: ValueMask,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    let limited = network.places(unit, |cell| trail.implies(DomainLiteral::new(cell, values)));
    let crowd = ones(limited).take(values.count_ones() as usize);
    let places = crowd.fold(0, |places, place| places | 1 << place);
    let reason = Antecedent::Crowded { unit: unit as u8, places, values };
    for place in ones(network.all_values & !places) {
        trail.enforce(DomainLiteral::new(network.member(unit, place), !values), reason)?;
    }
    Ok(())
}
