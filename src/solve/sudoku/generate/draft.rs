//! A puzzle under construction, together with its solution.

use std::rc::Rc;

use super::symmetry::Symmetry;
use crate::rules::{Cell, Clue, ClueKind, Direction, Set, Shape, Square, Sudoku};
use crate::solve::sudoku::FullGrid;
use crate::solve::sudoku::reasoning::UnitMap;

/// A fact that a puzzle may show about its solution: a given or a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disclosure {
    /// The value of a cell, and that of its partner under the symmetry.
    Given(Cell),
    Sign(Cell, Cell),
}

/// A puzzle in the making, and the solution that all its facts are true of.
#[derive(Clone, Debug)]
pub(crate) struct GridDraft {
    pub puzzle: Sudoku,
    pub map: Rc<UnitMap>,
    grid: FullGrid,
    symmetry: Symmetry,
    /// The cages that the generator added. They are the last of the puzzle's clues.
    cages: Rc<[Clue]>,
}

impl GridDraft {
    /// The board, with its values as givens. The map must be its own, and the grid complete it.
    pub(crate) fn new(
        board: &Sudoku,
        map: Rc<UnitMap>,
        grid: FullGrid,
        symmetry: Symmetry,
    ) -> Self {
        let puzzle = board.clone().with_moves(Vec::new());
        let mut draft = Self { puzzle, map, grid, symmetry, cages: Rc::default() };
        let filled = board.shape().cells().filter(|&cell| board.value(cell).is_some());
        filled.for_each(|cell| draft.add(Disclosure::Given(cell)));
        draft
    }

    pub(crate) fn grid(&self) -> &[u8] {
        &self.grid
    }

    pub(crate) fn answer(&self, cell: Cell) -> u8 {
        self.grid[cell.index(self.puzzle.size())]
    }

    /// The cells that are given together with this one, itself first.
    pub(crate) fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.symmetry.orbit(cell, self.puzzle.size())
    }

    /// How many givens a fact comes to.
    pub(crate) fn weight(&self, fact: Disclosure) -> usize {
        match fact {
            Disclosure::Given(cell) => self.orbit(cell).count(),
            Disclosure::Sign(..) => 0,
        }
    }

    pub(crate) fn has(&self, fact: Disclosure) -> bool {
        match fact {
            Disclosure::Given(cell) => self.puzzle.value(cell).is_some(),
            Disclosure::Sign(a, b) => self.puzzle.sign(a, b).is_some(),
        }
    }

    pub(crate) fn add(&mut self, fact: Disclosure) {
        match fact {
            Disclosure::Given(cell) => {
                for cell in self.orbit(cell) {
                    self.puzzle.set_square(cell, Square::Given(self.answer(cell)));
                }
            }
            Disclosure::Sign(a, b) => {
                self.puzzle.set_sign(a, b, Some(self.answer(a).cmp(&self.answer(b))));
            }
        }
    }

    pub(crate) fn remove(&mut self, fact: Disclosure) {
        match fact {
            Disclosure::Given(cell) => {
                self.orbit(cell).for_each(|cell| self.puzzle.set_square(cell, Square::Empty));
            }
            Disclosure::Sign(a, b) => self.puzzle.set_sign(a, b, None),
        }
    }

    pub(crate) fn without(&self, fact: Disclosure) -> Self {
        let mut rest = self.clone();
        rest.remove(fact);
        rest
    }

    pub(crate) fn give_all(&mut self) {
        self.blanks().into_iter().for_each(|fact| self.add(fact));
    }

    pub(crate) fn given_count(&self) -> usize {
        self.puzzle.squares().iter().filter(|square| square.value().is_some()).count()
    }

    pub(crate) fn givens(&self) -> Vec<Disclosure> {
        self.possible_givens().filter(|&fact| self.has(fact)).collect()
    }

    /// The givens that could still be added.
    pub(crate) fn blanks(&self) -> Vec<Disclosure> {
        self.possible_givens().filter(|&fact| !self.has(fact)).collect()
    }

    pub(crate) fn signs(&self) -> Vec<Disclosure> {
        self.puzzle.signs().map(|(a, b)| Disclosure::Sign(a, b)).collect()
    }

    pub(crate) fn cages(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cages.iter().map(Clue::cells)
    }

    /// The same with these cages in place of its own. `None` if a value repeats in one.
    pub(crate) fn with_cages<'a>(
        mut self,
        cages: impl Iterator<Item = &'a [Cell]>,
    ) -> Option<Self> {
        let mut told: Vec<Clue> = cages.map(|cells| self.cage(cells)).collect::<Option<_>>()?;
        told.sort_unstable_by_key(|cage| cage.cells()[0]);
        self.cages.iter().for_each(|cage| self.puzzle.remove_clue(cage));
        told.iter().for_each(|cage| self.puzzle.add_clue(cage.clone()));
        Some(Self { map: Rc::new(UnitMap::of(&self.puzzle)), cages: told.into(), ..self })
    }

    /// The draft with the same cells given, after a change to its solution. `None` if a value would repeat in a cage.
    pub(crate) fn with_grid(&self, grid: FullGrid) -> Option<Self> {
        let mut changed = Self { grid, ..self.clone() };
        let shape = self.puzzle.shape();
        for cell in shape.cells() {
            if changed.answer(cell) != self.answer(cell) {
                let told = Disclosure::about(cell, shape).filter(|&fact| self.has(fact));
                told.for_each(|fact| changed.add(fact));
            }
        }
        if self.cages.is_empty() { Some(changed) } else { changed.with_cages(self.cages()) }
    }

    fn possible_givens(&self) -> impl Iterator<Item = Disclosure> {
        let is_first = |&cell: &Cell| self.orbit(cell).all(|other| cell <= other);
        self.puzzle.shape().cells().filter(is_first).map(Disclosure::Given)
    }

    fn cage(&self, cells: &[Cell]) -> Option<Clue> {
        let values: Set = cells.iter().map(|&cell| self.answer(cell)).collect();
        let total = (values.len() == cells.len()).then(|| values.iter().map(i64::from).sum())?;
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        Clue::new(ClueKind::named("cage")?, &[total], cells, self.puzzle.shape()).ok()
    }
}

impl Disclosure {
    /// A cell's given, and the signs on its sides.
    pub(crate) fn about(cell: Cell, shape: Shape) -> impl Iterator<Item = Self> {
        let neighbours = Direction::ALL.map(|way| cell.step(way)).into_iter();
        let signs = neighbours.filter(move |&other| shape.contains(other));
        signs.map(move |other| Self::Sign(cell, other)).chain([Self::Given(cell)])
    }
}
