//! Each technique short of a trial, as a sweep that applies it wherever it fits on the grid.

mod box_and_line;
mod checks;
mod fish;
mod fork;
mod locked_sets;
mod pointing;
mod signs;
mod singles;
mod subsets;
#[cfg(test)]
mod tests;
mod wing;

pub(crate) use singles::open_singles;

use super::{Difficulty, Pencil, Technique};

pub(crate) struct Sweep {
    technique: Technique,
    apply: fn(&mut Pencil),
    /// Roughly the work that it takes for ten cells.
    cost: u64,
}

/// The sweeps that fill cells.
pub(crate) const SINGLES: &[Sweep] = SWEEPS.split_at(2).0;
/// The sweeps that only rule values out, simplest first.
pub(crate) const ELIMINATIONS: &[Sweep] = SWEEPS.split_at(2).1;

const SWEEPS: &[Sweep] = &[
    Sweep::new(Technique::NakedSingle, singles::naked, 2),
    Sweep::new(Technique::HiddenSingle, singles::hidden, 5),
    Sweep::new(Technique::Sign, signs::bounds, 0),
    Sweep::new(Technique::Clue, checks::clues, 0),
    Sweep::new(Technique::Fork, fork::bounds, 0),
    Sweep::new(Technique::NakedPair, |pencil| subsets::naked(pencil, 2, Technique::NakedPair), 15),
    Sweep::new(
        Technique::HiddenPair,
        |pencil| subsets::hidden(pencil, 2, Technique::HiddenPair),
        30,
    ),
    Sweep::new(Technique::BoxAndLine, box_and_line::confine, 20),
    Sweep::new(Technique::InniesAndOuties, checks::leftovers, 0),
    Sweep::new(Technique::Pointing, pointing::exclude, 0),
    Sweep::new(
        Technique::NakedTriple,
        |pencil| subsets::naked(pencil, 3, Technique::NakedTriple),
        20,
    ),
    Sweep::new(
        Technique::HiddenTriple,
        |pencil| subsets::hidden(pencil, 3, Technique::HiddenTriple),
        30,
    ),
    Sweep::new(Technique::XWing, |pencil| fish::confine(pencil, 2, Technique::XWing), 25),
    Sweep::new(Technique::Swordfish, |pencil| fish::confine(pencil, 3, Technique::Swordfish), 25),
    Sweep::new(Technique::XyWing, wing::pincers, 15),
];

impl Sweep {
    const fn new(technique: Technique, apply: fn(&mut Pencil), cost: u64) -> Self {
        Self { technique, apply, cost }
    }

    /// Whether it made progress, or came to a dead end.
    pub(crate) fn run(&self, pencil: &mut Pencil) -> bool {
        let before = pencil.deductions();
        (self.apply)(pencil);
        pencil.work += self.cost * pencil.map.shape.cell_count() as u64 / 10;
        pencil.deductions() > before || pencil.dead_end().is_some()
    }
}

impl Pencil<'_> {
    /// Reasons as far as techniques up to `ceiling` go, and returns the hardest grade needed.
    pub(crate) fn settle(&mut self, ceiling: Difficulty) -> Difficulty {
        let mut hardest = Difficulty::Easy;
        while let Some(technique) = self.advance(ceiling) {
            hardest = hardest.max(technique.grade());
        }
        hardest
    }

    /// Applies the simplest technique up to `ceiling` that gets further, and returns it.
    pub(super) fn advance(&mut self, ceiling: Difficulty) -> Option<Technique> {
        if self.is_solved() {
            // Singles fill cells without asking the clues.
            checks::clues(self);
        }
        if self.is_finished() { None } else { self.first_to_work(SWEEPS, ceiling) }
    }

    pub(super) fn first_to_work(
        &mut self,
        sweeps: &[Sweep],
        ceiling: Difficulty,
    ) -> Option<Technique> {
        let mut allowed = sweeps.iter().take_while(|sweep| sweep.technique.grade() <= ceiling);
        allowed.find(|sweep| sweep.run(self)).map(|sweep| sweep.technique)
    }
}
