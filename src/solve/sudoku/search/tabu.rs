//! Tabu search, a local search for large grids with few givens. Such a grid has many solutions,
//! but a tree search may keep reaching dead ends when it has filled two thirds of the cells.
//!
//! Every cell always holds a value. Each move changes the one value that leaves the fewest broken
//! rules, and the old value is then forbidden ("tabu") for a few moves. It finds solutions, but can
//! never show that there are no more.

use rustc_hash::FxHashSet;

use super::bits::ones;
use super::model::{BinaryTable, ConstraintModel, FlatMdd};
use super::puzzle::{FullGrid, ValueMask};
use super::solution_set::SolutionSet;
use crate::meter::{Meter, Stopped};
use crate::solve::Random;
use crate::solve::sudoku::peers::Peers;

/// An old value is tabu for up to this many moves, and one more for every three cells in conflict.
const TENURE: usize = 4;
/// More changes than any diagram could need.
const UNREACHABLE: i32 = 1000;

/// A value is given by its index here: 0 stands for 1.
pub(crate) struct TabuSearch<'a> {
    pub solutions: SolutionSet,
    /// The fewest cells that have been in conflict at once.
    pub fewest_conflicts: usize,
    seen: FxHashSet<FullGrid>,
    size: usize,
    domains: Vec<ValueMask>,
    peers: Peers,
    /// For each cell, its rules about one other cell: that cell, and what each value forbids there.
    pairs: Vec<Vec<(usize, Vec<ValueMask>)>>,
    /// The rules about more cells, each with its present share of `costs`.
    diagrams: Vec<(&'a FlatMdd, Vec<i32>)>,
    diagrams_of: Vec<Vec<usize>>,
    values: Vec<usize>,
    /// For each cell and value, how many other cells would have to change if it took that value.
    costs: Vec<i32>,
    /// For each cell and value, the last move at which it is tabu.
    tabu_until: Vec<u64>,
    moves: u64,
    random: Random,
}

impl<'a> TabuSearch<'a> {
    /// Starts from random values among `domains`. Every rule of the model must have a diagram.
    pub(crate) fn new(
        model: &'a ConstraintModel,
        domains: &[ValueMask],
        solutions: SolutionSet,
    ) -> Self {
        let (size, count, mut random) = (model.size(), domains.len(), Random::new(0));
        let any_of = |&values: &ValueMask| random.pick(&Vec::from_iter(ones(values))).copied();
        let mut search = Self {
            solutions,
            fewest_conflicts: count,
            seen: FxHashSet::default(),
            size,
            domains: domains.to_vec(),
            peers: model.peers(),
            pairs: vec![Vec::new(); count],
            diagrams: Vec::new(),
            diagrams_of: vec![Vec::new(); count],
            values: domains.iter().map(any_of).map(Option::unwrap_or_default).collect(),
            costs: vec![0; count * size],
            tabu_until: vec![0; count * size],
            moves: 0,
            random,
        };
        model.orders.iter().for_each(|&cells| search.add_pair(cells, |low, high| low < high));
        for diagram in model.diagrams() {
            if let [a, b] = diagram.cells[..] {
                let table = BinaryTable::new(diagram, size);
                search.add_pair([a, b], |first, second| table.allows(first, second));
            } else {
                let id = search.diagrams.len();
                diagram.cells.iter().for_each(|&cell| search.diagrams_of[cell].push(id));
                search.diagrams.push((diagram, vec![0; diagram.cells.len() * size]));
                search.charge_diagram(id);
            }
        }
        (0..count).for_each(|cell| search.charge_neighbours(cell, 1));
        search
    }

    fn add_pair(&mut self, [a, b]: [usize; 2], allows: impl Fn(usize, usize) -> bool) {
        let forbidden = |allows: &dyn Fn(usize, usize) -> bool| {
            let mask = |own| (0..self.size).map(|it| ValueMask::from(!allows(own, it)) << it).sum();
            (0..self.size).map(mask).collect()
        };
        let (in_b, in_a) = (forbidden(&allows), forbidden(&|second, first| allows(first, second)));
        self.pairs[a].push((b, in_b));
        self.pairs[b].push((a, in_a));
    }

    /// Goes on for about so much work. True once it has found enough solutions.
    pub(crate) fn run(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        let (end, mut best) = (meter.work().saturating_add(work), Vec::new());
        while !self.solutions.are_enough() && meter.work() < end {
            self.moves += 1;
            let conflicts = self.find_best_moves(&mut best);
            self.fewest_conflicts = self.fewest_conflicts.min(conflicts);
            if conflicts == 0 {
                let grid: FullGrid = self.values.iter().map(|&index| index as u8 + 1).collect();
                if self.seen.insert(grid.clone()) {
                    self.solutions.record(meter, || grid)?;
                }
                // Any change leads away, towards another solution.
                let cell = self.random.below(self.values.len());
                best.extend(ones(self.domains[cell]).map(|value| (cell, value)));
            }
            let mut work = self.values.len() / 8 + conflicts * self.size / 6;
            if let Some(&(cell, value)) = self.random.pick(&best) {
                let tenure = 1 + self.random.below(TENURE) + conflicts / 3;
                self.tabu_until[cell * self.size + self.values[cell]] = self.moves + tenure as u64;
                work += self.change(cell, value);
            }
            meter.tick(work)?;
        }
        Ok(self.solutions.are_enough())
    }

    /// Lists the moves that lower the cost most, and returns how many cells are in conflict.
    fn find_best_moves(&self, best: &mut Vec<(usize, usize)>) -> usize {
        let (mut conflicts, mut least) = (0, i32::MAX);
        best.clear();
        for (cell, (costs, &own)) in self.costs.chunks(self.size).zip(&self.values).enumerate() {
            if costs[own] == 0 {
                continue;
            }
            conflicts += 1;
            for value in ones(self.domains[cell] & !(1 << own)) {
                let rise = costs[value] - costs[own];
                if rise <= least && self.tabu_until[cell * self.size + value] < self.moves {
                    if rise < least {
                        best.clear();
                        least = rise;
                    }
                    best.push((cell, value));
                }
            }
        }
        conflicts
    }

    /// Gives a cell another value, and returns the work that this took.
    fn change(&mut self, cell: usize, value: usize) -> usize {
        self.charge_neighbours(cell, -1);
        self.values[cell] = value;
        self.charge_neighbours(cell, 1);
        let rules = 0..self.diagrams_of[cell].len();
        self.size + rules.map(|at| self.charge_diagram(self.diagrams_of[cell][at])).sum::<usize>()
    }

    /// Adds to the cost of every value that a cell's own value forbids in another cell.
    fn charge_neighbours(&mut self, cell: usize, amount: i32) {
        let (size, value) = (self.size, self.values[cell]);
        self.peers.of(cell).for_each(|peer| self.costs[peer * size + value] += amount);
        for (other, forbidden) in &self.pairs[cell] {
            ones(forbidden[value]).for_each(|index| self.costs[other * size + index] += amount);
        }
    }

    /// Renews a diagram's share of the costs, and returns the work that this took.
    fn charge_diagram(&mut self, id: usize) -> usize {
        let (diagram, old) = &mut self.diagrams[id];
        let new = changes_needed(diagram, &self.values, self.size);
        for (choice, (new, old)) in new.iter().zip(&*old).enumerate() {
            let cell = diagram.cells[choice / self.size];
            self.costs[cell * self.size + choice % self.size] += new - old;
        }
        *old = new;
        old.len() / 2 + diagram.edge_count() / 2
    }
}

/// For each cell of a diagram and each value: how many of the other cells must change if the cell
/// takes that value. This is a shortest path, on which each edge of another value costs 1.
fn changes_needed(diagram: &FlatMdd, values: &[usize], size: usize) -> Vec<i32> {
    let mut price = vec![1; diagram.cells.len() * size];
    (diagram.cells.iter().enumerate()).for_each(|(at, &cell)| price[at * size + values[cell]] = 0);
    let (mut before, mut after) =
        (vec![UNREACHABLE; diagram.nodes], vec![UNREACHABLE; diagram.nodes]);
    before[diagram.nodes - 1] = 0;
    after[..diagram.combinations.len().max(1)].fill(0);
    for edge in diagram.edges().iter().rev() {
        let (from, to) = (edge.from as usize, edge.to as usize);
        before[to] = before[to].min(before[from] + price[edge.choice as usize]);
    }
    let mut changes = vec![UNREACHABLE; price.len()];
    for edge in diagram.edges() {
        let (from, to, choice) = (edge.from as usize, edge.to as usize, edge.choice as usize);
        after[from] = after[from].min(after[to] + price[choice]);
        changes[choice] = changes[choice].min(before[from] + after[to]);
    }
    // At worst, the cell itself must change once more.
    for own in changes.chunks_mut(size) {
        let most = own.iter().min().map_or(0, |least| least + 1);
        own.iter_mut().for_each(|changes| *changes = most.min(*changes));
    }
    changes
}
