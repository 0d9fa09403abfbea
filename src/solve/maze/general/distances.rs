//! Distances in the relaxed game, by backward breadth-first search.

use std::ops::Range;

use super::dense::Loot;
use super::relaxed::Graph;
use crate::meter::{Meter, Stopped};
use crate::rules::Cell;

const NEVER: u16 = u16::MAX;

/// How many slides of the relaxed game take a piece over some collectables, and then to a target: a pattern
/// database. Very large distances are all stored as one value.
pub(crate) struct Distances {
    /// The numbers of the collectables that it knows of.
    loot: Range<u32>,
    nodes: usize,
    /// By which of those collectables are left, and then by node.
    slides: Vec<u16>,
}

impl Distances {
    /// Works on one set of collectables at a time, after those that taking one would leave.
    pub(crate) fn new(
        graph: &Graph,
        loot: Range<u32>,
        is_target: &dyn Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (nodes, sets) = (graph.cells.len(), 1 << loot.len());
        let mut table = Self { loot, nodes, slides: meter.filled(sets * nodes, NEVER)? };
        let (mut sources, mut layers) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (node, _) in (0..).zip(&graph.cells).filter(|&(_, &cell)| is_target(cell)) {
            meter.push(&mut sources, (0, node))?;
        }
        for left in 0..sets {
            meter.tick(graph.pickups.len())?;
            for pickup in &graph.pickups {
                let after = left & !table.own(pickup.loot);
                let onward = table.slides[after * nodes + pickup.to as usize];
                if onward != NEVER {
                    meter.push(&mut sources, (one_more(onward), pickup.from))?;
                }
            }
            sources.sort_unstable();
            flood(graph, &sources, &mut table.slides[left * nodes..][..nodes], &mut layers, meter)?;
            sources.clear();
        }
        Ok(table)
    }

    /// About the steps of work that it takes for each set of collectables.
    pub(crate) fn cost(graph: &Graph) -> u64 {
        (graph.cells.len() + graph.edge_count() / 4 + graph.pickups.len()) as u64
    }

    /// From a node, with these collectables left. `None` if there is no way.
    #[inline]
    pub(crate) fn from(&self, node: usize, loot: Loot) -> Option<u32> {
        let slides = self.slides[self.own(loot) * self.nodes + node];
        (slides != NEVER).then_some(slides.into())
    }

    #[inline]
    fn own(&self, loot: Loot) -> usize {
        (loot >> self.loot.start) as usize & ((1 << self.loot.len()) - 1)
    }
}

/// Searches backward, breadth first, from sorted nodes that each start with so many slides.
fn flood(
    graph: &Graph,
    mut sources: &[(u16, u32)],
    slides: &mut [u16],
    layers: &mut [Vec<u32>; 2],
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let ([layer, next], mut count) = (layers, 0);
    while let Some(first) = layer.first().map(|_| count).or(sources.first().map(|it| it.0)) {
        let (due, later) = sources.split_at(sources.partition_point(|it| it.0 <= first));
        for &(_, node) in due {
            reach(node, first, slides, layer, meter)?;
        }
        (sources, count) = (later, one_more(first));
        // On a large maze the time goes into waiting for the edges, so they are all fetched at once.
        let fetched = layer.iter().filter_map(|&node| graph.edges_to(node).first());
        std::hint::black_box(fetched.fold(0, |all, from| all ^ from));
        for node in layer.drain(..) {
            let edges = graph.edges_to(node);
            meter.tick(1 + edges.len() / 4)?;
            edges.iter().try_for_each(|&from| reach(from, count, slides, next, meter))?;
        }
        std::mem::swap(layer, next);
    }
    Ok(())
}

/// Adds a node to a layer, if it is new.
#[inline]
fn reach(
    node: u32,
    count: u16,
    slides: &mut [u16],
    layer: &mut Vec<u32>,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    if slides[node as usize] != NEVER {
        return Ok(());
    }
    slides[node as usize] = count;
    meter.push(layer, node)
}

fn one_more(slides: u16) -> u16 {
    (slides + 1).min(NEVER - 1)
}
