//! Linear equations over cells, and linear combinations of them.

use crate::solve::sudoku::search::bits::is_single;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Cells that add up to a total, each times its weight.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinearEquation {
    pub terms: Vec<(usize, i32)>,
    pub total: i32,
}

impl LinearEquation {
    pub(crate) fn of_unit(cells: &[usize]) -> Self {
        let total = (cells.len() * (cells.len() + 1) / 2) as i32;
        Self { terms: cells.iter().map(|&cell| (cell, 1)).collect(), total }
    }

    /// This equation plus a multiple of another.
    pub(crate) fn plus(&self, factor: i32, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        terms.extend(other.terms.iter().map(|&(cell, weight)| (cell, factor * weight)));
        terms.sort_unstable();
        let merged = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|of_one| (of_one[0].0, of_one.iter().map(|it| it.1).sum()));
        let terms = merged.filter(|&(_, weight)| weight != 0).collect();
        Self { terms, total: self.total + factor * other.total }
    }

    /// The same without the cells whose values are known.
    pub(crate) fn among_open(mut self, domains: &[ValueMask]) -> Self {
        for (cell, weight) in self.terms.extract_if(.., |&mut (cell, _)| is_single(domains[cell])) {
            self.total -= weight * (domains[cell].trailing_zeros() as i32 + 1);
        }
        self
    }

    /// Whether it only adds cells and takes them away.
    pub(crate) fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight.abs() == 1)
    }
}

/// A sum of plain equations, with a weight for every cell.
#[derive(Clone)]
pub(crate) struct LinearCombination {
    weights: Vec<i8>,
    total: i32,
    /// The weights without their signs, added up.
    length: i32,
    /// A hash of the weights that adds as they do.
    hash: i64,
}

impl LinearCombination {
    pub(crate) fn new(cell_count: usize) -> Self {
        Self { weights: vec![0; cell_count], total: 0, length: 0, hash: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.weights.fill(0);
        (self.total, self.length, self.hash) = (0, 0, 0);
    }

    pub(crate) fn start_with(&mut self, equation: &LinearEquation) {
        self.clear();
        self.add(equation, 1);
    }

    pub(crate) fn copy(&mut self, other: &Self) {
        self.weights.copy_from_slice(&other.weights);
        (self.total, self.length, self.hash) = (other.total, other.length, other.hash);
    }

    pub(crate) fn add(&mut self, equation: &LinearEquation, sign: i32) {
        for &(cell, weight) in &equation.terms {
            let before = i32::from(self.weights[cell]);
            let change = weight * sign;
            self.weights[cell] = (before + change) as i8;
            self.length += (before + change).abs() - before.abs();
            self.hash = self.hash.wrapping_add(scramble(cell).wrapping_mul(change.into()));
        }
        self.total += equation.total * sign;
    }

    /// The sign with which an equation cancels the most, and by how much it would shorten this.
    pub(crate) fn saving(&self, equation: &LinearEquation) -> (i32, i32) {
        let (mut agreeing, mut shared) = (0, 0);
        for &(cell, weight) in &equation.terms {
            let sign = i32::from(self.weights[cell].signum());
            agreeing += sign * weight;
            shared += sign.abs();
        }
        (if agreeing > 0 { -1 } else { 1 }, shared + agreeing.abs() - equation.terms.len() as i32)
    }

    pub(crate) fn is_absurd(&self) -> bool {
        self.length == 0 && self.total != 0
    }

    pub(crate) fn has(&self, cell: usize) -> bool {
        self.weights[cell] != 0
    }

    pub(crate) fn length(&self) -> usize {
        self.length as usize
    }

    /// The same for an equation and for its negative.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.hash.unsigned_abs()
    }

    pub(crate) fn equation(&self) -> LinearEquation {
        let mut terms = Vec::with_capacity(self.length());
        let weighed = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        terms.extend(weighed.map(|(cell, &weight)| (cell, weight.into())));
        LinearEquation { terms, total: self.total }
    }
}

fn scramble(cell: usize) -> i64 {
    let mixed = (cell as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) as i64
}
