use std::ops::Range;

use super::relaxed::Graph;
use crate::meter::{Meter, Stopped};
use crate::rules::Cell;

const NEVER: u8 = u8::MAX;

/// How many slides of the easier game take a piece over some gems, and then to a target: a pattern
/// database. All that need very many count alike.
pub(crate) struct Distances {
    /// The numbers of the gems that it knows of.
    gems: Range<u32>,
    /// By node, and then by which of those gems are left.
    slides: Vec<u8>,
}

impl Distances {
    pub(crate) fn new(
        graph: &Graph,
        gems: Range<u32>,
        is_target: impl Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let bits = gems.len();
        let mut table = Self { gems, slides: meter.filled(graph.cells.len() << bits, NEVER)? };
        let (mut layer, mut next, mut slides) = (Vec::new(), Vec::new(), 0);
        for node in (0..graph.cells.len()).filter(|&node| is_target(graph.cells[node])) {
            table.slides[node << bits] = 0;
            meter.push(&mut layer, (node << bits) as u32)?;
        }
        while !layer.is_empty() {
            slides = (slides + 1).min(NEVER - 1);
            for entry in layer.drain(..).map(|entry| entry as usize) {
                let (edges, left) = (graph.edges_to(entry >> bits), entry & ((1 << bits) - 1));
                meter.tick(1 + edges.len() / 2)?;
                for edge in edges {
                    let on_the_way = table.own(edge.gems) & !left;
                    let mut taken = on_the_way;
                    loop {
                        let before = (edge.from as usize) << bits | left | taken;
                        if table.slides[before] == NEVER {
                            table.slides[before] = slides;
                            meter.push(&mut next, before as u32)?;
                        }
                        let Some(fewer) = taken.checked_sub(1) else { break };
                        taken = fewer & on_the_way;
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        meter.release(layer);
        meter.release(next);
        Ok(table)
    }

    pub(crate) fn release(self, meter: &mut Meter) {
        meter.release(self.slides);
    }

    /// From a node, with these of the first 64 gems left. `None` if there is no way.
    #[inline]
    pub(crate) fn from(&self, node: usize, gems: u64) -> Option<u32> {
        let slides = self.slides[node << self.gems.len() | self.own(gems)];
        (slides != NEVER).then_some(slides.into())
    }

    #[inline]
    fn own(&self, gems: u64) -> usize {
        (gems >> self.gems.start) as usize & ((1 << self.gems.len()) - 1)
    }
}
