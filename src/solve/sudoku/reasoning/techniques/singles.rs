use crate::solve::sudoku::reasoning::inference::{DeadEnd, Reason};
use crate::solve::sudoku::reasoning::notes::Argument;
use crate::solve::sudoku::reasoning::{Pencil, Set, Technique};

pub fn naked(pencil: &mut Pencil) {
    for cell in 0..pencil.map.shape.cell_count() {
        if let Some(value) = pencil.open_marks(cell).only() {
            pencil.place(cell, value, |pencil| Argument {
                technique: Technique::NakedSingle,
                reason: Reason::NakedSingle {
                    rivals: Vec::new(),
                    has_box: pencil.map.shape.boxes().is_some(),
                },
                cells: vec![cell],
                premises: vec![Pencil::only(cell, Set::of(value))],
            });
        }
    }
}

pub fn hidden(pencil: &mut Pencil) {
    let map = pencil.map;
    // Boxes come last among the units, but are where a person looks first.
    for unit in map.units.iter().rev() {
        let (mut once, mut twice, mut open) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        for &cell in &unit.cells {
            twice |= once & pencil.marks(cell);
            once |= pencil.marks(cell);
            open |= pencil.open_marks(cell);
        }
        if let Some(homeless) = (Set::values(map.size()) - once).lowest() {
            return pencil.give_up(DeadEnd::NoPlace(unit.name, homeless));
        }
        for value in (open - twice).iter() {
            let place = unit.positions(|cell| pencil.open_marks(cell).contains(value));
            let Some(cell) = unit.at(place).next() else { continue };
            pencil.place(cell, value, |_| Argument {
                technique: Technique::HiddenSingle,
                reason: Reason::HiddenSingle { unit: unit.name, rivals: Vec::new() },
                cells: vec![cell],
                premises: unit.outside(place).map(|other| (other, Set::of(value))).collect(),
            });
        }
    }
}
