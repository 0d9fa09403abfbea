//! The pencil marks on which every technique works.

use std::iter;
use std::rc::Rc;

use super::inference::{DeadEnd, Inference};
use super::proof::{Deduction, Exclusion, Justification, ProofLog};
use super::sign_map::SignMap;
use super::unit_map::UnitMap;
use super::{Set, Side};
use crate::meter::{Meter, Stopped};
use crate::rules::Sudoku;

/// A puzzle part way solved, with the values still open to each cell pencilled in.
///
/// Justifications are passed as closures and built only while notes are taken, so that grading a
/// puzzle and explaining it share every technique, and grading pays nothing for it.
#[derive(Clone, Debug)]
pub(crate) struct Pencil<'a> {
    pub map: &'a UnitMap,
    pub(super) signs: Rc<SignMap>,
    /// A filled cell keeps its value as its one mark.
    marks: Vec<Set>,
    filled: Vec<bool>,
    empty_cells: usize,
    dead_end: Option<DeadEnd>,
    deductions: usize,
    /// For each check, the fingerprint of its marks when it was last made.
    checked: Vec<u64>,
    pub(super) notes: Option<ProofLog>,
    /// The work done so far, in the units of the search's probes.
    pub(super) work: u64,
}

impl<'a> Pencil<'a> {
    /// Starts from the values that the rules of play would accept in each cell.
    pub(crate) fn new(map: &'a UnitMap, sudoku: &Sudoku) -> Self {
        let (size, count) = (map.size(), map.shape.cell_count());
        let signs = SignMap::new(sudoku);
        let mut marks = vec![Set::values(size); count];
        for &(lesser, greater) in &signs.pairs {
            marks[lesser] -= Set::of(size as u8);
            marks[greater] -= Set::of(1);
        }
        let blank = marks.iter().position(|values| values.is_empty());
        let mut pencil = Self {
            map,
            work: (count + signs.pairs.len()) as u64,
            signs: Rc::new(signs),
            marks,
            filled: vec![false; count],
            empty_cells: count,
            dead_end: blank.map(|cell| DeadEnd::NoValue(map.cell(cell))),
            deductions: 0,
            checked: Vec::new(),
            notes: None,
        };
        for (cell, square) in sudoku.squares().iter().enumerate() {
            if let Some(value) = square.value() {
                pencil.fill(cell, value);
            }
        }
        pencil
    }

    /// A copy that records its deductions from here on.
    pub(super) fn taking_notes(&self) -> Self {
        let notes = ProofLog { start: self.marks.clone(), deductions: Vec::new() };
        Self { notes: Some(notes), ..self.scratch() }
    }

    /// A copy that records nothing, and has done no work yet.
    pub(super) fn scratch(&self) -> Self {
        let (marks, filled) = (self.marks.clone(), self.filled.clone());
        let (checked, dead_end) = (self.checked.clone(), self.dead_end.clone());
        Self {
            signs: Rc::clone(&self.signs),
            checked,
            dead_end,
            marks,
            filled,
            notes: None,
            work: 0,
            ..*self
        }
    }

    /// Moves the work done so far onto a meter.
    pub(crate) fn charge(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        meter.tick(std::mem::take(&mut self.work) as usize)
    }

    pub(crate) fn marks(&self, cell: usize) -> Set {
        self.marks[cell]
    }

    pub(super) fn marks_of(&self, cells: &[usize]) -> Vec<Set> {
        cells.iter().map(|&cell| self.marks[cell]).collect()
    }

    /// Whether a check's marks have changed since this was last asked.
    pub(super) fn has_news_for(&mut self, check: usize, fingerprint: u64) -> bool {
        self.checked.resize(self.checked.len().max(check + 1), 0);
        std::mem::replace(&mut self.checked[check], fingerprint) != fingerprint
    }

    /// The marks of an empty cell; nothing for a filled one.
    pub(super) fn open_marks(&self, cell: usize) -> Set {
        if self.filled[cell] { Set::EMPTY } else { self.marks[cell] }
    }

    /// The values that are open to any of these cells.
    pub(super) fn open_values(&self, cells: impl Iterator<Item = usize>) -> Set {
        cells.fold(Set::EMPTY, |marks, cell| marks | self.open_marks(cell))
    }

    pub(crate) fn is_empty(&self, cell: usize) -> bool {
        !self.filled[cell]
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&cell| self.is_empty(cell))
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.empty_cells == 0 && self.dead_end.is_none()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.empty_cells == 0 || self.dead_end.is_some()
    }

    pub(super) const fn dead_end(&self) -> Option<&DeadEnd> {
        self.dead_end.as_ref()
    }

    /// The steps in its notes by which these cells lost marks.
    pub(super) fn steps_that_narrowed(
        &self,
        cells: impl IntoIterator<Item = usize>,
    ) -> Vec<Inference> {
        let goal = Vec::from_iter(cells.into_iter().map(|cell| Self::only(cell, self.marks[cell])));
        let prove = |notes: &ProofLog| notes.prove(&goal, notes.deductions.len(), self.map).steps;
        self.notes.as_ref().map(prove).unwrap_or_default()
    }

    /// How many deductions have been made.
    pub(super) const fn deductions(&self) -> usize {
        self.deductions
    }

    /// The premise that a cell takes none but these values.
    pub(super) fn only(cell: usize, values: Set) -> Exclusion {
        (cell, Set::FULL - values)
    }

    pub(super) fn give_up(&mut self, dead_end: DeadEnd) {
        self.dead_end.get_or_insert(dead_end);
    }

    /// Fills an empty cell, for a reason.
    pub(super) fn place(
        &mut self,
        cell: usize,
        value: u8,
        why: impl FnOnce(&Self) -> Justification,
    ) {
        if self.dead_end.is_none() {
            self.note(Some((cell, value)), self.consequences(cell, value), why);
            self.fill(cell, value);
        }
    }

    /// Rules values out, for a reason, unless that is no news.
    pub(super) fn strike(
        &mut self,
        claims: impl Iterator<Item = Exclusion> + Clone,
        why: impl FnOnce(&Self) -> Justification,
    ) {
        let is_news = claims.clone().any(|(cell, values)| self.marks[cell].meets(values));
        if is_news && self.dead_end.is_none() {
            self.note(None, claims.clone(), why);
            claims.for_each(|claim| self.erase(claim));
        }
    }

    /// Fills an empty cell without a note.
    pub(super) fn fill(&mut self, cell: usize, value: u8) {
        self.filled[cell] = true;
        self.empty_cells -= 1;
        self.work += self.map.size() as u64 / 2;
        self.consequences(cell, value).for_each(|claim| self.erase(claim));
    }

    /// Rules values out without a note.
    pub(super) fn erase(&mut self, (cell, values): Exclusion) {
        self.marks[cell] -= values;
        if self.marks[cell].is_empty() {
            self.give_up(DeadEnd::NoValue(self.map.cell(cell)));
        }
    }

    /// What the rules of play refuse once a cell holds a value.
    fn consequences(&self, cell: usize, value: u8) -> impl Iterator<Item = Exclusion> + use<'a> {
        let [lesser, greater] = Side::BOTH.map(|side| {
            self.signs.towards(side, cell).map(move |other| (other, side.opposite().through(value)))
        });
        let peers = self.map.peers.of(cell).map(move |peer| (peer, Set::of(value)));
        iter::once(Self::only(cell, Set::of(value))).chain(peers).chain(lesser).chain(greater)
    }

    fn note(
        &mut self,
        placed: Option<(usize, u8)>,
        claims: impl Iterator<Item = Exclusion>,
        why: impl FnOnce(&Self) -> Justification,
    ) {
        self.deductions += 1;
        let deduction = (self.notes.is_some())
            .then(|| Deduction::new(why(self), placed, claims.collect(), &self.marks));
        if let Some(notes) = &mut self.notes {
            notes.deductions.extend(deduction);
        }
    }
}
