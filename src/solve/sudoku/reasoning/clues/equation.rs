//! Narrows the cells of a sum as a person would: by listing its combinations, by trying the last
//! few cells, or else by its bounds.

use crate::rules::Set;
use crate::solve::sudoku::peers::Peers;
use crate::solve::sudoku::reasoning::Side;

/// The most part-made combinations that anyone would list.
const MOST_TRIES: usize = 2_000;
/// Up to this many undecided cells, every choice of their values is tried.
const FEW_CELLS: usize = 3;

/// A weighted sum of cells, which go by their position in it.
#[derive(Debug)]
pub(crate) struct SumCheck {
    pub weights: Vec<i32>,
    pub total: i32,
    /// For each cell, the earlier ones that it must differ from.
    peers: Vec<Vec<usize>>,
    /// The cells, parted into groups of one weight that all differ.
    groups: Vec<Vec<usize>>,
}

impl SumCheck {
    pub(crate) fn new(terms: &[(usize, i32)], total: i32, all: &Peers) -> Self {
        let weights: Vec<i32> = terms.iter().map(|&(_, weight)| weight).collect();
        let (mut peers, mut groups) = (Vec::new(), Vec::<Vec<usize>>::new());
        for (at, &(cell, weight)) in terms.iter().enumerate() {
            let own: Vec<usize> = (0..at).filter(|&i| all.differ(cell, terms[i].0)).collect();
            let fits =
                |group: &[usize]| group.iter().all(|i| weights[*i] == weight && own.contains(i));
            match groups.iter_mut().find(|group| fits(group)) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
            peers.push(own);
        }
        Self { weights, total, peers, groups }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 1)
    }

    pub(crate) fn narrow(&self, open: &mut [Set]) -> bool {
        let mut kept = vec![Set::EMPTY; open.len()];
        if !self.each_combination(open, |_, fitted| keep(&mut kept, fitted.iter().copied())) {
            if open.iter().filter(|values| values.has_several()).count() <= FEW_CELLS {
                self.try_all(open, &mut Vec::new(), &mut kept);
            } else {
                kept = self.within_bounds(open);
            }
        }
        open.copy_from_slice(&kept);
        !open.contains(&Set::EMPTY)
    }

    /// Visits each set of values that could fill it, with what that leaves open to each cell.
    /// False if its cells may repeat a value, or the sets are too many.
    pub(crate) fn each_combination(
        &self,
        open: &[Set],
        mut visit: impl FnMut(Set, &[Set]),
    ) -> bool {
        if self.groups.len() > 1 || !self.is_plain() {
            return false;
        }
        let (decided, pool) =
            open.iter().fold((Set::EMPTY, Set::EMPTY), |(decided, pool), &own| {
                (if own.has_several() { decided } else { decided | own }, pool | own)
            });
        let (mut fitted, mut tries) = (open.to_vec(), MOST_TRIES);
        let mut offer = |values: Set| {
            fitted.iter_mut().zip(open).for_each(|(fitted, &own)| *fitted = own & values);
            if deal(values, &mut fitted) {
                visit(values, &fitted);
            }
        };
        let wanted = (open.len() - decided.len(), self.total - sum(decided.iter()));
        combine(decided, pool - decided, wanted, &mut tries, &mut offer);
        tries > 0
    }

    fn try_all(&self, open: &[Set], chosen: &mut Vec<u8>, kept: &mut [Set]) {
        let at = chosen.len();
        let Some(&own) = open.get(at) else {
            let terms = chosen.iter().zip(&self.weights);
            if terms.map(|(&value, weight)| i32::from(value) * weight).sum::<i32>() == self.total {
                keep(kept, chosen.iter().map(|&value| Set::of(value)));
            }
            return;
        };
        for value in (own - self.peers[at].iter().map(|&peer| chosen[peer]).collect()).iter() {
            chosen.push(value);
            self.try_all(open, chosen, kept);
            chosen.pop();
        }
    }

    /// The values that the others can make up for, each group at its lowest or its highest.
    fn within_bounds(&self, open: &[Set]) -> Vec<Set> {
        let reach = |group: &[usize], fixed: Option<(usize, u8)>| {
            let (own, taken) = fixed.map_or((0, Set::EMPTY), |(_, v)| (v.into(), Set::of(v)));
            let free = group.iter().filter(|&&at| fixed.is_none_or(|(it, _)| it != at));
            let free = free.map(|&at| open[at] - taken);
            let [low, high] = Side::BOTH
                .map(|side| (own + extreme_sum(side, free.clone())) * self.weights[group[0]]);
            (low.min(high), low.max(high))
        };
        let reaches: Vec<_> = self.groups.iter().map(|group| reach(group, None)).collect();
        let (least, most) = reaches.iter().fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        let mut kept = open.to_vec();
        for (group, &(low, high)) in self.groups.iter().zip(&reaches) {
            for &at in group {
                let is_possible = |&value: &u8| {
                    let (own_low, own_high) = reach(group, Some((at, value)));
                    (least - low + own_low..=most - high + own_high).contains(&self.total)
                };
                kept[at] = open[at].iter().filter(is_possible).collect();
            }
        }
        kept
    }
}

fn keep(kept: &mut [Set], values: impl Iterator<Item = Set>) {
    kept.iter_mut().zip(values).for_each(|(kept, values)| *kept |= values);
}

fn sum(values: impl Iterator<Item = u8>) -> i32 {
    values.map(i32::from).sum()
}

/// The sum of as many as `count` of the values, from one end.
fn sum_from(side: Side, mut values: Set, count: usize) -> i32 {
    let next = || side.extreme(values).inspect(|&value| values -= Set::of(value));
    sum(std::iter::from_fn(next).take(count))
}

/// How far towards a side the sum of cells that differ can go, at best.
fn extreme_sum(side: Side, cells: impl Iterator<Item = Set> + Clone) -> i32 {
    let (count, pool) = cells.clone().fold((0, Set::EMPTY), |(n, pool), own| (n + 1, pool | own));
    let (apart, alone) =
        (sum_from(side, pool, count), sum(cells.filter_map(|own| side.extreme(own))));
    if side == Side::Low { apart.max(alone) } else { apart.min(alone) }
}

/// Offers `chosen` with each `count` values of `pool` that add up to `owed`, while tries last.
fn combine(
    chosen: Set,
    pool: Set,
    (count, owed): (usize, i32),
    tries: &mut usize,
    offer: &mut impl FnMut(Set),
) {
    *tries = tries.saturating_sub(1);
    let within = sum_from(Side::Low, pool, count)..=sum_from(Side::High, pool, count);
    if *tries == 0 || pool.len() < count || !within.contains(&owed) {
        return;
    }
    match count {
        0 => offer(chosen),
        1 if pool.contains(owed as u8) => offer(chosen | Set::of(owed as u8)),
        1 => {}
        _ => pool.iter().for_each(|value| {
            let rest = (count - 1, owed - i32::from(value));
            combine(chosen | Set::of(value), pool - Set::up_to(value), rest, tries, offer);
        }),
    }
}

/// Settles the singles among cells that must take these values, one each. False if they can't.
fn deal(values: Set, cells: &mut [Set]) -> bool {
    loop {
        let (mut once, mut twice, mut decided) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        for &own in &*cells {
            if !own.has_several() {
                if own.is_empty() || decided.meets(own) {
                    return false;
                }
                decided |= own;
            }
            twice |= once & own;
            once |= own;
        }
        let mut is_changed = false;
        for own in cells.iter_mut().filter(|own| own.has_several()) {
            let alone = *own - twice;
            let left = if alone.is_empty() { *own - decided } else { alone };
            if alone.has_several() {
                return false;
            }
            is_changed |= std::mem::replace(own, left) != left;
        }
        if once != values || !is_changed {
            return once == values;
        }
    }
}
