//! Generalised arc consistency on an MDD, by a forward and a backward pass over its edges. It works
//! on one position or, with vectors of bits, on many at once.

use std::ops::{BitAnd, BitOr, Not};

use super::flat_mdd::{FlatEdge, FlatMdd};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// One bit per search position.
pub(crate) trait LaneBits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>> LaneBits for T {}

/// Scratch space for propagation. It holds the results for the diagram that was traced last.
pub(crate) struct Tracer<T> {
    /// For each cell of the diagram in turn, whether it may take each value.
    pub open: Vec<T>,
    /// Likewise, whether it takes the value on some path of open values.
    pub used: Vec<T>,
    visits: Vec<NodeState<T>>,
    size: usize,
    no: T,
}

#[derive(Clone, Copy)]
struct NodeState<T> {
    /// Whether open values lead to the node from the start.
    reached: T,
    /// Whether they also lead on to an end.
    passed: T,
}

impl<T: LaneBits> Tracer<T> {
    /// With room for any of these diagrams.
    pub(crate) fn new<'a>(diagrams: impl Iterator<Item = &'a FlatMdd>, size: usize, no: T) -> Self {
        let (cells, nodes) = diagrams.fold((0, 0), |(cells, nodes), diagram| {
            (diagram.cells.len().max(cells), diagram.nodes.max(nodes))
        });
        let visits = vec![NodeState { reached: no, passed: no }; nodes];
        Self { open: vec![no; cells * size], used: vec![no; cells * size], visits, size, no }
    }

    /// Works out [`Self::used`] from [`Self::open`].
    #[inline(always)]
    pub(crate) fn trace(&mut self, diagram: &FlatMdd) {
        self.reach(diagram);
        let (open, visits) = (&self.open[..], &mut self.visits[..]);
        let used = &mut self.used[..open.len()];
        used[..diagram.cells.len() * self.size].fill(self.no);
        let (fours, rest) = diagram.edges().as_chunks();
        for &[a, b, c, d] in fours {
            go_back(a, open, used, visits);
            go_back(b, open, used, visits);
            go_back(c, open, used, visits);
            go_back(d, open, used, visits);
        }
        for &edge in rest {
            go_back(edge, open, used, visits);
        }
    }

    /// Whether some path of open values leads to this end.
    #[inline(always)]
    pub(crate) fn reaches(&self, end: usize) -> T {
        self.visits[end].reached
    }

    /// Edges are read four at a time, ahead of the stores that they would otherwise wait for.
    #[inline(always)]
    fn reach(&mut self, diagram: &FlatMdd) {
        let (open, visits) = (&self.open[..], &mut self.visits[..diagram.nodes]);
        visits.fill(NodeState { reached: self.no, passed: self.no });
        visits[diagram.nodes - 1].reached = !self.no;
        let (rest, fours) = diagram.edges().as_rchunks();
        for &[a, b, c, d] in fours.iter().rev() {
            go_on(d, open, visits);
            go_on(c, open, visits);
            go_on(b, open, visits);
            go_on(a, open, visits);
        }
        for &edge in rest.iter().rev() {
            go_on(edge, open, visits);
        }
        for end in &mut visits[..diagram.combinations.len().max(1)] {
            end.passed = !self.no;
        }
    }
}

impl Tracer<bool> {
    /// Keeps of each cell's values those that lie on a path.
    pub(crate) fn narrow(&mut self, diagram: &FlatMdd, cells: &mut [ValueMask]) {
        self.spread(cells);
        self.trace(diagram);
        for (values, used) in cells.iter_mut().zip(self.used.chunks(self.size)) {
            *values = used.iter().rfold(0, |values, &used| values << 1 | ValueMask::from(used));
        }
    }

    /// Generalises a failure: `cells` leave no path, and get back as many of `others` as keep it so.
    pub(crate) fn widen(
        &mut self,
        diagram: &FlatMdd,
        cells: &mut [ValueMask],
        others: &[ValueMask],
    ) {
        self.spread(cells);
        self.reach(diagram);
        let visits = &mut self.visits;
        for (place, layer) in diagram.layers() {
            let value = |edge: &FlatEdge| 1 << (edge.choice as usize - place * self.size);
            let joining = layer.iter().fold(0, |joining, edge| {
                let joins = visits[edge.from as usize].reached & visits[edge.to as usize].passed;
                joining | (value(edge) * ValueMask::from(joins))
            });
            cells[place] |= others[place] & !joining;
            for edge in layer {
                let leads = visits[edge.to as usize].passed & (cells[place] & value(edge) != 0);
                visits[edge.from as usize].passed |= leads;
            }
        }
    }

    fn spread(&mut self, cells: &[ValueMask]) {
        for (values, open) in cells.iter().zip(self.open.chunks_mut(self.size)) {
            open.iter_mut().enumerate().for_each(|(index, open)| *open = values >> index & 1 == 1);
        }
    }
}

#[inline(always)]
fn go_on<T: LaneBits>(edge: FlatEdge, open: &[T], visits: &mut [NodeState<T>]) {
    let arriving = visits[edge.from as usize].reached & open[edge.choice as usize];
    let to = &mut visits[edge.to as usize];
    to.reached = to.reached | arriving;
}

#[inline(always)]
fn go_back<T: LaneBits>(edge: FlatEdge, open: &[T], used: &mut [T], visits: &mut [NodeState<T>]) {
    let choice = edge.choice as usize;
    let onward = visits[edge.to as usize].passed & open[choice];
    let from = &mut visits[edge.from as usize];
    let through = from.reached & onward;
    from.passed = from.passed | through;
    used[choice] = used[choice] | through;
}
