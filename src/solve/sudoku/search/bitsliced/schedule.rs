//! The fixed list of propagation passes that one sweep applies to a batch.

use super::planes::Packing;
use crate::solve::sudoku::search::model::{ConstraintModel, FlatMdd};

/// What one sweep over a batch does. A cell goes by the index of its first plane.
pub(crate) struct Schedule<'a> {
    pub packing: Packing,
    pub passes: Vec<Pass<'a>>,
    /// What a sweep counts for on the meter.
    pub work: usize,
}

pub(crate) enum Pass<'a> {
    Differ(Vec<usize>),
    /// Cells that hold every value.
    Unit(Vec<usize>),
    Order([usize; 2]),
    /// Of a unit with another.
    Intersection(Intersection),
    /// With its crossings, if it is a cage.
    Paths {
        diagram: &'a FlatMdd,
        cells: Vec<usize>,
        crossings: Vec<Intersection>,
    },
}

/// Where some cells that all differ have several in a unit: the cells of each that are left over.
pub(crate) struct Intersection {
    pub own: Vec<usize>,
    pub theirs: Vec<usize>,
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(model: &'a ConstraintModel) -> Self {
        let packing = Packing::new(model.size());
        let starts = |cells: &[usize]| -> Vec<usize> {
            cells.iter().map(|&cell| packing.starts[cell]).collect()
        };
        let units: Vec<_> = model.units.iter().map(|unit| starts(unit)).collect();
        let crossings = |cells: &[usize]| -> Vec<Intersection> {
            let outside = |a: &[usize], b: &[usize]| {
                a.iter().copied().filter(|cell| !b.contains(cell)).collect()
            };
            let shared = |unit: &[usize]| cells.iter().filter(|cell| unit.contains(cell)).count();
            let crossed = units.iter().filter(|unit| (2..unit.len()).contains(&shared(unit)));
            crossed
                .map(|unit| Intersection {
                    own: outside(cells, unit),
                    theirs: outside(unit, cells),
                })
                .collect()
        };
        let mut passes = Vec::new();
        passes.extend(
            units.iter().flat_map(|unit| [Pass::Differ(unit.clone()), Pass::Unit(unit.clone())]),
        );
        let is_cage = |cells: &Vec<usize>| {
            model.diagrams().any(|cage| !cage.combinations.is_empty() && cage.cells == *cells)
        };
        let regions = model.regions.iter().filter(|cells| cells.len() < 3 || !is_cage(cells));
        passes.extend(regions.map(|cells| Pass::Differ(starts(cells))));
        passes.extend(units.iter().flat_map(|unit| crossings(unit)).map(Pass::Intersection));
        passes.extend(
            model.orders.iter().map(|cells| Pass::Order(cells.map(|cell| packing.starts[cell]))),
        );
        passes.extend(model.diagrams().map(|diagram| {
            let cells = starts(&diagram.cells);
            let crossings =
                if diagram.combinations.is_empty() { Vec::new() } else { crossings(&cells) };
            Pass::Paths { diagram, cells, crossings }
        }));
        let work = passes.iter().map(|pass| pass.work(model.size())).sum();
        Self { packing, passes, work }
    }
}

impl Pass<'_> {
    fn work(&self, size: usize) -> usize {
        let crossing = size * size / 8;
        match self {
            Self::Differ(cells) | Self::Unit(cells) => cells.len() * size / 5,
            Self::Order(_) => size / 3,
            Self::Intersection(_) => crossing,
            Self::Paths { diagram, crossings, .. } => {
                size + diagram.edge_count() / 3 + crossings.len() * crossing
            }
        }
    }
}
