use super::signs::Signs;
use crate::rules::{Cell, Direction, Shape, Square, Sudoku};
use crate::solve::sudoku::Grid;

/// One thing that a puzzle may tell about its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Given(Cell),
    Sign(Cell, Cell),
}

/// A puzzle in the making, and the solution that all its facts are true of.
#[derive(Clone, Debug)]
pub struct Draft {
    pub puzzle: Sudoku,
    grid: Grid,
}

impl Draft {
    /// Every sign of the kind, and no givens.
    pub fn new(shape: Shape, signs: Signs, grid: Grid) -> Self {
        let mut draft = Self { puzzle: Sudoku::blank(shape), grid };
        for (a, b) in shape.neighbour_pairs().filter(|&(a, b)| signs.allows(shape, a, b)) {
            draft.add(Fact::Sign(a, b));
        }
        draft
    }

    pub fn grid(&self) -> &[u8] {
        &self.grid
    }

    pub fn answer(&self, cell: Cell) -> u8 {
        self.grid[cell.index(self.puzzle.size())]
    }

    pub fn has(&self, fact: Fact) -> bool {
        match fact {
            Fact::Given(cell) => self.puzzle.value(cell).is_some(),
            Fact::Sign(a, b) => self.puzzle.sign(a, b).is_some(),
        }
    }

    pub fn add(&mut self, fact: Fact) {
        match fact {
            Fact::Given(cell) => self.puzzle.set_square(cell, Square::Given(self.answer(cell))),
            Fact::Sign(a, b) => {
                self.puzzle.set_sign(a, b, Some(self.answer(a).cmp(&self.answer(b))))
            }
        }
    }

    pub fn remove(&mut self, fact: Fact) {
        match fact {
            Fact::Given(cell) => self.puzzle.set_square(cell, Square::Empty),
            Fact::Sign(a, b) => self.puzzle.set_sign(a, b, None),
        }
    }

    pub fn without(&self, fact: Fact) -> Self {
        let mut rest = self.clone();
        rest.remove(fact);
        rest
    }

    pub fn give_all(&mut self) {
        self.blanks().into_iter().for_each(|fact| self.add(fact));
    }

    pub fn givens(&self) -> Vec<Fact> {
        self.puzzle.shape().cells().map(Fact::Given).filter(|&fact| self.has(fact)).collect()
    }

    /// The givens that it could have besides.
    pub fn blanks(&self) -> Vec<Fact> {
        self.puzzle.shape().cells().map(Fact::Given).filter(|&fact| !self.has(fact)).collect()
    }

    pub fn signs(&self) -> Vec<Fact> {
        self.puzzle.signs().map(|(a, b)| Fact::Sign(a, b)).collect()
    }

    /// The same facts, told of a changed solution.
    pub fn with_grid(&self, grid: Grid) -> Self {
        let mut changed = Self { puzzle: self.puzzle.clone(), grid };
        let shape = self.puzzle.shape();
        for cell in shape.cells() {
            if changed.answer(cell) != self.answer(cell) {
                let told = Fact::about(cell, shape).filter(|&fact| self.has(fact));
                told.for_each(|fact| changed.add(fact));
            }
        }
        changed
    }
}

impl Fact {
    /// A cell's given, and the signs on its sides.
    pub fn about(cell: Cell, shape: Shape) -> impl Iterator<Item = Self> {
        let neighbours = Direction::ALL.map(|way| cell.step(way)).into_iter();
        let signs = neighbours.filter(move |&other| shape.contains(other));
        signs.map(move |other| Self::Sign(cell, other)).chain([Self::Given(cell)])
    }
}
