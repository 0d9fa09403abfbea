//! The propagation loop, which runs the cheapest propagators first.

use super::antecedent::Antecedent;
use super::clauses::Clauses;
use super::literal::DomainLiteral;
use super::network::Network;
use super::propagators::Propagators;
use super::trail::{Conflict, Removal, Trail};
use super::units;
use crate::solve::sudoku::search::bits::{above_lowest, below_highest, is_single, lowest, ones};
use crate::solve::sudoku::search::model::Units;

/// Goes on until nothing more follows.
///
/// The clauses and the costlier rules only save guesses, and are left out unless `thorough`.
pub(crate) fn propagate(
    thorough: bool,
    network: &Network,
    clauses: &mut Clauses,
    rules: &mut Propagators,
    trail: &mut Trail,
    work: &mut usize,
) -> Result<(), Conflict> {
    let mut next_for_clauses = trail.followed();
    // The units that have changed since each rule last looked at them.
    let (mut for_places, mut for_bands, mut for_extremes): (Units, Units, Units) = (0, 0, 0);
    let unit_cost = network.size / 4;
    loop {
        if let Some(Removal { lost, reason }) = trail.next_to_follow() {
            *work += 3;
            for_places |= network.unit_sets[lost.cell()];
            rules.wake(lost.cell(), reason);
            tell_neighbours(lost, network, trail)?;
        } else if let Some(unit) = take_first(&mut for_places) {
            *work += unit_cost;
            units::fill_only_places(unit, network, trail)?;
            if thorough {
                for_bands |= 1 << unit;
                for_extremes |= 1 << unit;
            }
        } else if thorough && let Some(removal) = trail.removals().get(next_for_clauses) {
            next_for_clauses += 1;
            clauses.follow(removal.lost, trail, work)?;
        } else if let Some(rule) = rules.take_due() {
            rules.enforce(rule, trail, work)?;
        } else if let Some(line) = take_first(&mut for_bands) {
            if let Some(band) = network.band_of(line) {
                *work += unit_cost * band.len();
                for_bands &= Units::MAX << band.end;
                units::confine(band, network, trail)?;
            }
        } else if let Some(unit) = take_first(&mut for_extremes) {
            *work += unit_cost;
            units::reserve_extremes(unit, network, trail)?;
        } else {
            return Ok(());
        }
    }
}

fn take_first(units: &mut Units) -> Option<usize> {
    let first = (*units != 0).then(|| units.trailing_zeros() as usize);
    *units &= units.wrapping_sub(1);
    first
}

/// Passes a cell's new bounds across its signs, and its value, if it now has one, to its peers.
fn tell_neighbours(
    lost: DomainLiteral,
    network: &Network,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    let cell = lost.cell();
    let left = trail.candidates()[cell];
    if lowest(lost.values) < lowest(left) {
        let reason = Antecedent::GreaterThan(cell as u16);
        for greater in network.greater.of(cell) {
            trail.enforce(DomainLiteral::new(greater, above_lowest(left)), reason)?;
        }
    }
    if lost.values > left {
        let reason = Antecedent::LessThan(cell as u16);
        for lesser in network.lesser.of(cell) {
            trail.enforce(DomainLiteral::new(lesser, below_highest(left)), reason)?;
        }
    }
    if is_single(left) {
        let reason = Antecedent::TakenBy(cell as u16);
        for rival in network.rivals.of(cell) {
            trail.enforce(DomainLiteral::new(rival, !left), reason)?;
        }
        for unit in network.units_of.of(cell) {
            let rivals = network
                .places(unit, |peer| (trail.candidates()[peer] & left != 0) & (peer != cell));
            for place in ones(rivals) {
                trail.enforce(DomainLiteral::new(network.member(unit, place), !left), reason)?;
            }
        }
    }
    Ok(())
}
