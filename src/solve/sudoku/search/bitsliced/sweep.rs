//! The propagators, on bit planes. A cell is named by the index of its first plane.

use fearless_simd::prelude::*;

use super::planes::{Plane, WIDEST};
use super::schedule::{Intersection, Pass};
use crate::solve::sudoku::search::bits::ones;
use crate::solve::sudoku::search::model::{ConstraintModel, FlatMdd, Tracer};

/// A plane for each value, or for each cell of a unit.
type PlaneRow<S> = [Plane<S>; WIDEST];

pub(crate) struct BatchPropagator<S: Simd> {
    pub planes: Vec<Plane<S>>,
    /// The lanes in which no contradiction has been seen.
    pub alive: Plane<S>,
    pub none: Plane<S>,
    pub tracer: Tracer<Plane<S>>,
    size: usize,
}

impl<S: Simd> BatchPropagator<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, model: &ConstraintModel, planes: usize) -> Self {
        let (none, size) = (Plane::splat(simd, 0), model.size());
        let tracer = Tracer::new(model.diagrams(), size, none);
        Self { planes: vec![none; planes], alive: none, none, tracer, size }
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, pass: &Pass) {
        match pass {
            Pass::Differ(cells) => self.clear_peers(cells),
            Pass::Unit(cells) => self.fill_only_places(cells),
            Pass::Order(cells) => self.order(*cells),
            Pass::Intersection(crossing) => self.confine(crossing, [self.none; WIDEST]),
            Pass::Paths { diagram, cells, crossings } => {
                self.trace(diagram, cells);
                if !crossings.is_empty() {
                    let spared = self.spared_by(diagram);
                    for crossing in crossings {
                        self.confine(crossing, spared);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn cell(&mut self, start: usize) -> &mut [Plane<S>] {
        &mut self.planes[start..][..self.size]
    }

    /// A value that one of the cells has for certain leaves the others.
    #[inline(always)]
    fn clear_peers(&mut self, cells: &[usize]) {
        let none = self.none;
        let (mut taken, mut open, mut clash): (PlaneRow<S>, PlaneRow<S>, _) =
            ([none; WIDEST], [none; WIDEST], none);
        for (&cell, open) in cells.iter().zip(&mut open) {
            let (mut once, mut twice) = (none, none);
            for &plane in &*self.cell(cell) {
                twice |= once & plane;
                once |= plane;
            }
            *open = twice;
            for (&plane, taken) in self.cell(cell).iter().zip(&mut taken) {
                clash |= *taken & plane & !twice;
                *taken |= plane & !twice;
            }
        }
        for (&cell, &open) in cells.iter().zip(&open) {
            for (plane, &taken) in self.cell(cell).iter_mut().zip(&taken) {
                *plane &= !(taken & open);
            }
        }
        self.alive &= !clash;
    }

    /// A value that only one cell of a unit can hold goes there.
    #[inline(always)]
    fn fill_only_places(&mut self, cells: &[usize]) {
        let (none, mut alive) = (self.none, self.alive);
        let mut shared = [none; WIDEST];
        for (index, shared) in shared[..self.size].iter_mut().enumerate() {
            let (mut once, mut twice) = (none, none);
            for &cell in cells {
                twice |= once & self.planes[cell + index];
                once |= self.planes[cell + index];
            }
            *shared = twice;
            alive &= once;
        }
        for &cell in cells {
            let mut needed = none;
            for (&plane, &shared) in self.cell(cell).iter().zip(&shared) {
                alive &= !(needed & plane & !shared);
                needed |= plane & !shared;
            }
            for (plane, &shared) in self.cell(cell).iter_mut().zip(&shared) {
                *plane &= !(needed & shared);
            }
        }
        self.alive = alive;
    }

    #[inline(always)]
    fn order(&mut self, [lesser, greater]: [usize; 2]) {
        let (mut below, mut above) = (self.none, self.none);
        for (up, down) in (0..self.size).zip((0..self.size).rev()) {
            self.planes[greater + up] &= below;
            below |= self.planes[lesser + up];
            self.planes[lesser + down] &= above;
            above |= self.planes[greater + down];
        }
    }

    /// A value that some cells need, and have only where they cross a unit, leaves the rest of it.
    #[inline(always)]
    fn confine(&mut self, crossing: &Intersection, mut spared: PlaneRow<S>) {
        for &cell in &crossing.own {
            for (spared, &plane) in spared.iter_mut().zip(&*self.cell(cell)) {
                *spared |= plane;
            }
        }
        for &cell in &crossing.theirs {
            for (&spared, plane) in spared.iter().zip(self.cell(cell)) {
                *plane &= spared;
            }
        }
    }

    /// Keeps the values that lie on a path.
    #[inline(always)]
    fn trace(&mut self, diagram: &FlatMdd, cells: &[usize]) {
        let size = self.size;
        for (&cell, open) in cells.iter().zip(self.tracer.open.chunks_exact_mut(size)) {
            open.copy_from_slice(&self.planes[cell..][..size]);
        }
        self.tracer.trace(diagram);
        for (&cell, used) in cells.iter().zip(self.tracer.used.chunks_exact(size)) {
            self.planes[cell..][..size].copy_from_slice(used);
        }
    }

    /// For each value, whether the cage just traced can do without it.
    #[inline(always)]
    fn spared_by(&self, cage: &FlatMdd) -> PlaneRow<S> {
        let mut spared = [self.none; WIDEST];
        for (end, &combination) in cage.combinations.iter().enumerate() {
            for index in ones(!combination & ((1 << self.size) - 1)) {
                spared[index] |= self.tracer.reaches(end);
            }
        }
        spared
    }
}
