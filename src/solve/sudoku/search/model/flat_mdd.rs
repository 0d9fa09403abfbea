//! A multi-valued decision diagram (MDD) laid out for propagation: one array of edges, with one
//! value on each. Every path is a way to fill the cells of a table or a sum.

use rustc_hash::FxHashMap;

use super::sum::Sum;
use crate::rules::Mdd;
use crate::solve::sudoku::search::bits::ones;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// A graph with a layer of edges for each cell. Paths run from the last node to one of the first.
#[derive(Clone)]
pub(crate) struct FlatMdd {
    pub cells: Vec<usize>,
    /// For cells that all differ, the set of values that leads to each end. Else there is one end.
    pub combinations: Vec<ValueMask>,
    pub nodes: usize,
    edges: Vec<FlatEdge>,
    /// Where each layer starts among the edges, and then where the last one ends.
    layer_starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct FlatEdge {
    pub from: u32,
    pub to: u32,
    /// The cell's place in the diagram times the size of the grid, and then the value's index.
    pub choice: u32,
}

impl FlatEdge {
    fn new(from: usize, to: usize, choice: usize) -> Self {
        Self { from: from as u32, to: to as u32, choice: choice as u32 }
    }
}

impl FlatMdd {
    pub(crate) fn of_table(cells: &[usize], table: &Mdd, domains: &[ValueMask]) -> Self {
        let (size, mut edges, mut layer_starts) = (domains.len().isqrt(), Vec::new(), vec![0]);
        for (place, layer) in table.layers().iter().enumerate().rev() {
            for edge in layer {
                let taken = ones(edge.values.bits() >> 1 & domains[cells[place]]);
                edges.extend(taken.map(|index| {
                    FlatEdge::new(edge.from as usize, edge.to as usize, place * size + index)
                }));
            }
            layer_starts.push(edges.len());
        }
        Self {
            cells: cells.to_vec(),
            combinations: Vec::new(),
            nodes: table.nodes(),
            edges,
            layer_starts,
        }
    }

    /// Cells that all differ and hold one of the combinations. A node is the set of values so far.
    pub(crate) fn of_combinations(
        cells: Vec<usize>,
        combinations: Vec<ValueMask>,
        domains: &[ValueMask],
        most_edges: usize,
    ) -> Option<Self> {
        let (size, mut edges, mut layer_starts) = (domains.len().isqrt(), Vec::new(), vec![0]);
        let (mut sets, mut layer) = (combinations.clone(), 0..combinations.len());
        let mut node_of = FxHashMap::default();
        for (place, &cell) in cells.iter().enumerate().rev() {
            for to in layer.clone() {
                for index in ones(sets[to] & domains[cell]) {
                    let before = sets[to] ^ 1 << index;
                    let from = *node_of.entry(before).or_insert_with(|| {
                        sets.push(before);
                        sets.len() - 1
                    });
                    edges.push(FlatEdge::new(from, to, place * size + index));
                }
            }
            if edges.len() > most_edges {
                return None;
            }
            layer_starts.push(edges.len());
            layer = layer.end..sets.len();
        }
        Some(Self { cells, combinations, nodes: layer.start.max(1) + 1, edges, layer_starts })
    }

    /// A node is the sum so far.
    pub(crate) fn of_sum(sum: &Sum, domains: &[ValueMask], most_edges: usize) -> Option<Self> {
        let size = domains.len().isqrt();
        let spans = sum.partial_sums(size);
        if spans.iter().map(|span| span.len() * size).sum::<usize>() > most_edges {
            return None;
        }
        let (mut nodes, mut edges, mut layer_starts) = (0, Vec::new(), vec![0]);
        for (place, (&cell, weight)) in sum.cells.iter().zip(&sum.weights).enumerate().rev() {
            let (before, after) = (&spans[place], &spans[place + 1]);
            let first_from = nodes + after.len().max(1);
            for (to, sum) in (nodes..).zip(after.clone()) {
                for index in ones(domains[cell]) {
                    let earlier = sum - weight * (index as i32 + 1);
                    if before.contains(&earlier) {
                        let from = first_from + (earlier - before.start) as usize;
                        edges.push(FlatEdge::new(from, to, place * size + index));
                    }
                }
            }
            layer_starts.push(edges.len());
            nodes = first_from;
        }
        Some(Self {
            cells: sum.cells.clone(),
            combinations: Vec::new(),
            nodes: nodes + 1,
            edges,
            layer_starts,
        })
    }

    /// Layer by layer, the last cell's first.
    #[inline(always)]
    pub(crate) fn edges(&self) -> &[FlatEdge] {
        &self.edges
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Each cell's place and edges, the last cell's first.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (usize, &[FlatEdge])> {
        let layers = self.layer_starts.array_windows().map(|&[start, end]| &self.edges[start..end]);
        (0..self.cells.len()).rev().zip(layers)
    }
}
