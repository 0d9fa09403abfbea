//! A set of rows of values, kept as a reduced multi-valued decision diagram (MDD).
//!
//! There is a layer of edges for each cell, and the rows are the paths from the root to the end.
//! Rows share their beginnings and their endings, so a rule with far too many rows to list, such as
//! a sandwich's, stays small if its state machine has few states.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Set;

/// The most edges that a table may take while it is built.
const MOST_EDGES: usize = 5_000_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Mdd {
    layers: Vec<Vec<MddEdge>>,
    /// Node 0 is the end, and the last is the root.
    nodes: usize,
}

/// The values of one cell that lead from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MddEdge {
    pub from: u32,
    pub to: u32,
    pub values: Set,
}

/// A table would take too much memory.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

impl Mdd {
    /// The rows of `width` values up to `size` that `read` takes from `start` to an accepted state.
    ///
    /// `read` is given a state, a position in the row and the value there. If it gives several
    /// states, the diagram is nondeterministic too: a row may have several paths.
    pub fn of_machine<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        (size, width): (usize, usize),
        start: S,
        read: impl Fn(&S, usize, u8) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let (mut states, mut layers, mut room) = (vec![start], Vec::new(), MOST_EDGES);
        for position in 0..width {
            let (mut reached, mut numbers) = (Vec::new(), FxHashMap::default());
            let mut edges = Vec::new();
            for (from, state) in (0..).zip(&states) {
                let steps =
                    |value| read(state, position, value).into_iter().map(move |it| (value, it));
                for (value, next) in (1..=size as u8).flat_map(steps) {
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        reached.push(next.clone());
                        reached.len() as u32 - 1
                    });
                    edges.push(MddEdge { from, to, values: Set::of(value) });
                    room = room.checked_sub(1).ok_or(TooLarge)?;
                }
            }
            layers.push(edges);
            states = reached;
        }
        Ok(Self::reduced(layers, states.iter().map(|state| accepts(state).then_some(0)).collect()))
    }

    /// The rows of a short `width` that pass a test.
    pub fn of_test(shape: (usize, usize), holds: impl Fn(&[u8]) -> bool) -> Result<Self, TooLarge> {
        let longer = |row: &Vec<u8>, _, value| Some([row, &[value][..]].concat());
        Self::of_machine(shape, Vec::new(), longer, |row| holds(row))
    }

    /// The rows that it lacks.
    pub fn complement(&self, size: usize) -> Result<Self, TooLarge> {
        let read = |nodes: &Vec<u32>, at, value| Some(self.follow(nodes, at, value));
        Self::of_machine((size, self.layers.len()), vec![self.root()], read, Vec::is_empty)
    }

    /// The same rule over each of `cells` once, where some of them come several times.
    ///
    /// The state is a node, and the values of the cells that are still to come again.
    pub fn without_repeats(
        &self,
        size: usize,
        cells: &[usize],
    ) -> Result<(Vec<usize>, Self), TooLarge> {
        let last_visit: FxHashMap<usize, usize> = cells.iter().copied().zip(0..).collect();
        let firsts: Vec<usize> =
            (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at])).collect();
        let read = |(node, kept): &(u32, Vec<(usize, u8)>), index: usize, value| {
            let (start, end) = (firsts[index], firsts.get(index + 1).map_or(cells.len(), |&at| at));
            let mut kept = [kept, &[(cells[start], value)][..]].concat();
            let nodes = (start..end).fold(vec![*node], |nodes, at| {
                let known = kept.iter().find(|&&(cell, _)| cell == cells[at]);
                self.follow(&nodes, at, known.map_or(value, |&(_, value)| value))
            });
            kept.retain(|(cell, _)| last_visit[cell] >= end);
            nodes.into_iter().map(move |node| (node, kept.clone()))
        };
        let start = (self.root(), Vec::new());
        let merged = Self::of_machine((size, firsts.len()), start, read, |_| true)?;
        Ok((firsts.iter().map(|&at| cells[at]).collect(), merged))
    }

    pub fn has_row(&self, row: &[u8]) -> bool {
        let follow = |nodes: Vec<u32>, (at, &value): (usize, &u8)| self.follow(&nodes, at, value);
        !row.iter().enumerate().fold(vec![self.root()], follow).is_empty()
    }

    /// For each node, layer by layer, where each value leads: 0 if nowhere, or else to a node of
    /// the next layer. Those are numbered from 1 as they are first reached, so that equal sets of
    /// rows give equal transitions. The diagram must be deterministic.
    pub fn transitions(&self, size: usize) -> Vec<i64> {
        let (mut all, mut nodes) = (Vec::new(), vec![self.root()]);
        for at in 0..self.layers.len() {
            let (mut reached, mut numbers) = (Vec::new(), FxHashMap::default());
            for node in nodes {
                all.extend((1..=size as u8).map(|value| {
                    let Some(next) = self.follow(&[node], at, value).pop() else { return 0 };
                    *numbers.entry(next).or_insert_with(|| {
                        reached.push(next);
                        reached.len() as i64
                    })
                }));
            }
            nodes = reached;
        }
        all
    }

    const fn root(&self) -> u32 {
        self.nodes as u32 - 1
    }

    /// The nodes that a value leads to from some nodes of the layer `at`, in order.
    fn follow(&self, nodes: &[u32], at: usize, value: u8) -> Vec<u32> {
        let layer = &self.layers[at];
        let edges = nodes.iter().flat_map(|&node| {
            let later = layer[layer.partition_point(|edge| edge.from < node)..].iter();
            later.take_while(move |edge| edge.from == node)
        });
        let mut next = Vec::from_iter(edges.filter(|it| it.values.contains(value)).map(|it| it.to));
        next.sort_unstable();
        next.dedup();
        next
    }

    /// Drops the states that lead nowhere and merges those with the same future, from the end back.
    fn reduced(mut layers: Vec<Vec<MddEdge>>, mut node_of: Vec<Option<u32>>) -> Self {
        let mut nodes = 1;
        for layer in layers.iter_mut().rev() {
            let mut earlier = vec![None; layer.last().map_or(0, |edge| edge.from as usize + 1)];
            let (mut known, mut kept) = (FxHashMap::default(), Vec::new());
            for of_one in layer.chunk_by(|a, b| a.from == b.from) {
                let future = future(of_one, &node_of);
                if !future.is_empty() {
                    let node = *known.entry(future).or_insert_with_key(|future| {
                        let from = nodes;
                        nodes += 1;
                        kept.extend(future.iter().map(|&(to, values)| MddEdge {
                            from,
                            to,
                            values,
                        }));
                        from
                    });
                    earlier[of_one[0].from as usize] = Some(node);
                }
            }
            (*layer, node_of) = (kept, earlier);
        }
        Self { layers, nodes: nodes as usize }
    }

    /// For each cell its edges, those of one node together. All are on some path.
    pub fn layers(&self) -> &[Vec<MddEdge>] {
        &self.layers
    }

    /// How many nodes the edges name. Paths start at the last one and end at 0.
    pub const fn nodes(&self) -> usize {
        self.nodes
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Keeps of each cell's open values those that some row of open values has. False if none has.
    pub fn narrow(&self, open: &mut [Set]) -> bool {
        const REACHED: u8 = 1;
        const ON_A_PATH: u8 = 2;
        let mut marks = vec![0; self.nodes];
        marks[self.nodes - 1] = REACHED;
        for (layer, &open) in self.layers.iter().zip(&*open) {
            for edge in layer.iter().filter(|edge| edge.values.meets(open)) {
                marks[edge.to as usize] |= marks[edge.from as usize];
            }
        }
        marks[0] |= ON_A_PATH;
        for (layer, open) in self.layers.iter().zip(&mut *open).rev() {
            let mut used = Set::EMPTY;
            for edge in layer.iter().filter(|edge| edge.values.meets(*open)) {
                if marks[edge.from as usize] != 0 && marks[edge.to as usize] & ON_A_PATH != 0 {
                    marks[edge.from as usize] |= ON_A_PATH;
                    used |= edge.values;
                }
            }
            *open = *open & used;
        }
        !open[0].is_empty()
    }
}

impl Hash for Mdd {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nodes.hash(state);
    }
}

/// The nodes that one state's edges lead to, each with all its values, in order of the lowest.
fn future(edges: &[MddEdge], node_of: &[Option<u32>]) -> Vec<(u32, Set)> {
    let mut future: Vec<(u32, Set)> = Vec::new();
    for edge in edges {
        let Some(&Some(to)) = node_of.get(edge.to as usize) else { continue };
        match future.iter_mut().find(|(node, _)| *node == to) {
            Some((_, values)) => *values |= edge.values,
            None => future.push((to, edge.values)),
        }
    }
    future
}
