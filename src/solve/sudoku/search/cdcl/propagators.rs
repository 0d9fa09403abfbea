//! Enforces the tables and sums, and tells afterwards what each removal rested on.

use super::antecedent::Antecedent;
use super::bounds;
use super::lists::AdjacencyLists;
use super::literal::DomainLiteral;
use super::trail::{Conflict, Trail};
use crate::solve::sudoku::search::model::{
    BinaryTable, ConstraintModel, FlatMdd, Propagator, Sum, Tracer,
};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// A sum with a larger diagram is kept by its bounds alone, which tell less for far less work.
const MOST_EDGES: usize = 1500;

enum Method<'a> {
    Paths(&'a FlatMdd),
    BinaryTable(BinaryTable),
    Bounds(&'a Sum),
}

pub(crate) struct Propagators<'a> {
    /// Each rule's cells and method, the cheapest first.
    rules: Vec<(&'a [usize], Method<'a>)>,
    /// The rules about each cell.
    watchers: AdjacencyLists,
    /// The rules whose cells have changed since they were last enforced, one bit each.
    due: Vec<u64>,
    tracer: Tracer<bool>,
    /// The values of one rule's cells.
    open: Vec<ValueMask>,
    others: Vec<ValueMask>,
}

impl Method<'_> {
    fn work(&self) -> usize {
        match self {
            Self::Paths(diagram) => 8 + diagram.edge_count() / 3,
            Self::BinaryTable(_) => 6,
            Self::Bounds(sum) => 4 + sum.cells.len(),
        }
    }
}

impl<'a> Propagators<'a> {
    pub(crate) fn new(model: &'a ConstraintModel) -> Self {
        let method = |rule: &'a Propagator| match rule {
            Propagator::Sum(_, Some(diagram)) if diagram.edge_count() <= MOST_EDGES => {
                Method::Paths(diagram)
            }
            Propagator::Sum(sum, _) => Method::Bounds(sum),
            Propagator::Table(diagram) if diagram.cells.len() == 2 => {
                Method::BinaryTable(BinaryTable::new(diagram, model.size()))
            }
            Propagator::Table(diagram) => Method::Paths(diagram),
        };
        let mut rules: Vec<_> =
            model.rules.iter().map(|rule| (rule.cells(), method(rule))).collect();
        rules.sort_by_key(|(_, method)| method.work());
        let entries = (rules.iter().enumerate())
            .flat_map(|(id, (cells, _))| cells.iter().map(move |&cell| (cell, id)));
        let mut due = vec![0; rules.len().div_ceil(64)];
        (0..rules.len()).for_each(|id| due[id / 64] |= 1 << (id % 64));
        let watchers = AdjacencyLists::new(model.domains.len(), entries);
        Self {
            rules,
            watchers,
            due,
            tracer: Tracer::new(model.diagrams(), model.size(), false),
            open: Vec::new(),
            others: Vec::new(),
        }
    }

    /// Marks as due the rules about a cell that has lost candidates.
    #[inline]
    pub(crate) fn wake(&mut self, cell: usize, reason: Antecedent) {
        for id in self.watchers.of(cell) {
            // Only bounds may find more when they are applied again.
            let is_own = reason == Antecedent::Rule(id as u32)
                && !matches!(self.rules[id].1, Method::Bounds(_));
            self.due[id / 64] |= u64::from(!is_own) << (id % 64);
        }
    }

    pub(crate) fn take_due(&mut self) -> Option<usize> {
        let at = self.due.iter().position(|&word| word != 0)?;
        let word = &mut self.due[at];
        let id = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(id)
    }

    pub(crate) fn enforce(
        &mut self,
        id: usize,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        let (cells, ref method) = self.rules[id];
        let reason = Antecedent::Rule(id as u32);
        *work += method.work();
        self.open.clear();
        self.open.extend(cells.iter().map(|&cell| trail.candidates()[cell]));
        match method {
            Method::Paths(diagram) => self.tracer.narrow(diagram, &mut self.open),
            Method::BinaryTable(pair) => pair.narrow(&mut self.open),
            Method::Bounds(sum) if bounds::narrow(sum, &mut self.open) => {}
            Method::Bounds(_) => return Err(Conflict { cell: cells[0], reason }),
        }
        let mut kept = cells.iter().zip(&self.open);
        kept.try_for_each(|(&cell, &values)| {
            trail.enforce(DomainLiteral::new(cell, values), reason)
        })
    }

    /// Names enough of the losses between `unguessed` and `before` to make a rule force `lost`.
    pub(crate) fn explain(
        &mut self,
        id: usize,
        lost: DomainLiteral,
        [unguessed, before]: [&[ValueMask]; 2],
        mut premise: impl FnMut(DomainLiteral),
    ) -> usize {
        let (cells, ref method) = self.rules[id];
        let supposing = |candidates: &[ValueMask], cell| {
            if cell == lost.cell() { lost.values } else { candidates[cell] }
        };
        self.open.clear();
        self.open.extend(cells.iter().map(|&cell| supposing(before, cell)));
        self.others.clear();
        self.others.extend(cells.iter().map(|&cell| supposing(unguessed, cell)));
        match method {
            Method::Paths(diagram) => self.tracer.widen(diagram, &mut self.open, &self.others),
            Method::BinaryTable(pair) => pair.widen(&mut self.open, &self.others),
            Method::Bounds(sum) => bounds::widen(sum, &mut self.open, &self.others),
        }
        for ((&cell, open), others) in cells.iter().zip(&self.open).zip(&self.others) {
            premise(DomainLiteral::new(cell, others & !open));
        }
        method.work()
    }
}
