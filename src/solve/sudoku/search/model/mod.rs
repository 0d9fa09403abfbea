//! A puzzle's constraints, compiled for every engine but `simd9`. Tables and sums become
//! multi-valued decision diagrams (MDDs), and implied sums are added.

mod binary_table;
mod flat_mdd;
mod implied;
mod linear;
mod sum;
mod tracer;

use super::puzzle::{SearchInput, ValueMask};
use crate::meter::{Meter, Stopped};
use crate::rules::{Constraint, Shape};
use crate::solve::sudoku::peers::Peers;
pub(crate) use binary_table::BinaryTable;
pub(crate) use flat_mdd::FlatMdd;
use implied::{implied, shortened, tight_unions};
use linear::LinearEquation;
pub(crate) use sum::Sum;
pub(crate) use tracer::Tracer;

/// A set of units, one bit each.
pub(crate) type Units = u128;

/// The largest diagram that a cage may take, and its most combinations. Past these it is a plain sum.
const CAGE_EDGES: usize = 6_000;
const COMBINATIONS: usize = 500;

/// The most sums that are tried in unions, which takes time as the cube of their number.
const MOST_UNITED: usize = 16;

/// The largest diagram that a sum may take.
const SUM_EDGES: usize = 200_000;

/// The constraints of a puzzle, sorted by how they are enforced, and the sums that they imply.
pub(crate) struct ConstraintModel {
    pub shape: Shape,
    pub has_clues: bool,
    /// The values that each cell may take at the start.
    pub domains: Vec<ValueMask>,
    /// Cells that hold every value once: the rows, the columns, any boxes, and then those of clues.
    pub units: Vec<Vec<usize>>,
    /// The other sets of cells that all differ.
    pub regions: Vec<Vec<usize>>,
    /// The lesser and the greater of two cells.
    pub orders: Vec<[usize; 2]>,
    pub rules: Vec<Propagator>,
}

pub(crate) enum Propagator {
    Table(FlatMdd),
    /// With its diagram, unless that would be too large.
    Sum(Sum, Option<FlatMdd>),
}

impl Propagator {
    pub(crate) fn cells(&self) -> &[usize] {
        match self {
            Self::Table(diagram) => &diagram.cells,
            Self::Sum(sum, _) => &sum.cells,
        }
    }

    pub(crate) fn diagram(&self) -> Option<&FlatMdd> {
        match self {
            Self::Table(diagram) => Some(diagram),
            Self::Sum(_, diagram) => diagram.as_ref(),
        }
    }
}

impl ConstraintModel {
    pub(crate) fn new(puzzle: SearchInput, meter: &mut Meter) -> Result<Self, Stopped> {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let domains = puzzle.open_values();
        let (units, regions, orders, rules) = Default::default();
        let has_clues = puzzle.sudoku.has_clues();
        let mut model = Self { shape, has_clues, domains, units, regions, orders, rules };
        let mut sums = Vec::new();
        meter.tick(4 * shape.cell_count())?;
        for constraint in puzzle.sudoku.constraints().chain(puzzle.extra.cloned()) {
            match constraint {
                Constraint::Differ(cells)
                    if cells.len() == size && model.units.len() < Units::BITS as usize =>
                {
                    model.units.push(cells);
                }
                Constraint::Differ(cells) if cells.len() > size => model.domains[cells[0]] = 0,
                Constraint::Differ(cells) => model.regions.push(cells),
                Constraint::Less(lesser, greater) => model.orders.push([lesser, greater]),
                Constraint::Sum { terms, total } => sums.push(LinearEquation { terms, total }),
                Constraint::Table { cells, table } => {
                    model.add(
                        Propagator::Table(FlatMdd::of_table(&cells, &table, &model.domains)),
                        meter,
                    )?;
                }
            }
        }
        if !sums.is_empty() {
            model.add_sums(&sums, meter)?;
        }
        Ok(model)
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(crate) fn diagrams(&self) -> impl Iterator<Item = &FlatMdd> {
        self.rules.iter().filter_map(Propagator::diagram)
    }

    /// False if some sum is too large for a diagram.
    pub(crate) fn has_all_diagrams(&self) -> bool {
        self.rules.iter().all(|rule| rule.diagram().is_some())
    }

    pub(crate) fn peers(&self) -> Peers {
        let groups: Vec<&[usize]> =
            self.units.iter().chain(&self.regions).map(Vec::as_slice).collect();
        Peers::new(self.domains.len(), &groups)
    }

    fn add_sums(&mut self, sums: &[LinearEquation], meter: &mut Meter) -> Result<(), Stopped> {
        let peers = self.peers();
        let may_repeat = |sum: &&LinearEquation| {
            let differ = |&(a, _): &_| sum.terms.iter().all(|&(b, _)| a == b || peers.differ(a, b));
            sum.terms.iter().all(|&(_, weight)| weight == 1) && !sum.terms.iter().all(differ)
        };
        let loose: Vec<&LinearEquation> =
            sums.iter().filter(may_repeat).take(MOST_UNITED).collect();
        let mut sums = [sums, &tight_unions(&self.units, &loose)].concat();
        sums.extend(shortened(&self.units, &sums, meter)?);
        let implied = implied(&self.units, &sums, &self.domains, meter)?;
        for LinearEquation { terms, total } in sums.iter().chain(&implied) {
            if terms.is_empty() {
                if *total != 0 {
                    self.domains[0] = 0;
                }
                continue;
            }
            let sum = Sum::new(terms, *total, &peers, &self.units);
            if terms.len() > self.size() + 2 {
                for (cells, sets) in sum.tight_runs(self.size(), COMBINATIONS) {
                    let cage = FlatMdd::of_combinations(cells, sets, &self.domains, CAGE_EDGES);
                    cage.map_or(Ok(()), |cage| self.add(Propagator::Table(cage), meter))?;
                }
            }
            let as_cage =
                |sets| FlatMdd::of_combinations(sum.cells.clone(), sets, &self.domains, CAGE_EDGES);
            let cage = sum.combinations(self.size(), COMBINATIONS).and_then(as_cage);
            let diagram = cage.or_else(|| FlatMdd::of_sum(&sum, &self.domains, SUM_EDGES));
            self.add(Propagator::Sum(sum, diagram), meter)?;
        }
        Ok(())
    }

    fn add(&mut self, rule: Propagator, meter: &mut Meter) -> Result<(), Stopped> {
        let edges = rule.diagram().map_or(0, FlatMdd::edge_count);
        self.rules.push(rule);
        meter.tick(50 + edges)
    }
}
