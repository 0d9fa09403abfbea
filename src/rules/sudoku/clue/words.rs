//! Clues and rules in words, for hints, play and pages.

use super::{Clue, Numbers, Order};
use crate::diagnostic::one_of;
use crate::rules::{Cell, Sudoku};

impl Clue {
    /// How a sentence points to it: `the 10 cage at r1c1`, `the thermo r1c1-r1c4`.
    pub fn name(&self) -> String {
        let noun = self.filled_in(self.kind().noun);
        match (self.cells(), self.kind().order) {
            ([], _) => format!("the {noun} rule"),
            ([a, b], _) | ([a, .., b], Order::Fixed | Order::Reversible) => self.part_name(*a, *b),
            _ => format!("the {noun} at {}", self.0.normal_cells[0]),
        }
    }

    /// The name of a stretch of it, such as one of the diagonals.
    pub fn part_name(&self, first: Cell, last: Cell) -> String {
        format!("the {} {first}-{last}", self.filled_in(self.kind().noun))
    }

    /// What it demands, as the words that follow its name.
    pub fn demand(&self) -> String {
        self.filled_in(self.kind().says)
    }

    fn filled_in(&self, words: &str) -> String {
        match self.kind().numbers {
            Numbers::Rows => words.to_owned(),
            _ => words.replace("{}", &one_of(self.numbers(), "and")),
        }
    }
}

impl Sudoku {
    /// The rules that it plays by, as sentences about its picture: one for each kind of clue.
    pub fn rules_in_words(&self) -> Vec<String> {
        let size = self.size();
        let units =
            if self.shape.boxes().is_some() { "row, column and box" } else { "row and column" };
        let mut rules = vec![format!("Each {units} holds the values 1 to {size}, once each.")];
        if self.has_signs() {
            rules.push("A sign points to the lesser of its two cells.".to_owned());
        }
        for kind in self.clues().iter().map(Clue::kind).filter(|kind| !kind.rule.is_empty()) {
            let rule = kind.rule.replace("{}", &kind.usual_number(size).unwrap_or(0).to_string());
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        rules
    }
}
