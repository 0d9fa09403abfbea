//! Clues and rules in words, for hints, play and pages.

use rustc_hash::FxHashMap;

use super::{Clue, Figure, Numbers, Order};
use crate::diagnostic::{joined, one_of};
use crate::rules::{Cell, Sudoku};

const POINTER_RULE: &str =
    "A number outside the grid is the sum of the diagonal that its arrow points along.";
/// The most rows of a table that are spelt out.
const MOST_ROWS_TOLD: usize = 40;

impl Clue {
    /// How a sentence points to it: `the 10 cage at r1c1`, `the thermo r1c1-r1c4`.
    pub fn name(&self) -> String {
        let noun = self.filled_in(self.kind().noun);
        match (self.cells(), self.kind().order) {
            ([], _) => format!("the {noun} rule"),
            (&[a, b], _) if a.direction_to(b).is_some() => self.part_name(a, b),
            ([a, .., b], Order::Fixed | Order::Reversible) => self.part_name(*a, *b),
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

    /// All that it says: what to call it, with its cells where their order matters, and the rest.
    fn in_words(&self, size: usize) -> (String, String) {
        let (noun, cells) = (self.filled_in(self.kind().noun), joined(self.cells(), " "));
        match (self.kind().order, self.rows_in_words(size)) {
            (_, Some(rows)) => (cells, format!("hold {rows}")),
            (Order::Any, _) => (self.name(), self.demand()),
            _ => (format!("the {noun} {cells}"), self.demand()),
        }
    }

    /// The rows that a table has, or those that it lacks, if either are few.
    fn rows_in_words(&self, size: usize) -> Option<String> {
        let width = Some(self.cells().len()).filter(|_| self.kind().numbers == Numbers::Rows)?;
        let rows: Vec<&[u16]> = self.numbers().chunks(width).collect();
        if rows.len() <= MOST_ROWS_TOLD {
            let rows = joined(rows.iter().map(|row| joined(*row, ",")), " ");
            return Some(format!("one of the rows {rows}"));
        }
        size.checked_pow(width as u32).filter(|all| all - rows.len() <= MOST_ROWS_TOLD)?;
        let lacking =
            Self::choices(size, width).filter(|row| rows.binary_search(&&row[..]).is_err());
        Some(format!("none of the rows {}", joined(lacking.map(|row| joined(row, ",")), " ")))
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
        for clue in self.clues() {
            let usual = clue.kind().usual_number(size).unwrap_or(0);
            let rule = match clue.figure(size) {
                Figure::Letter => continue,
                Figure::Pointer => POINTER_RULE.to_owned(),
                _ => clue.kind().rule.replace("{}", &usual.to_string()),
            };
            rules.extend((!rules.contains(&rule)).then_some(rule));
        }
        // One rule of a setter's own is often put on many cells, and its rows are long.
        let mut told: FxHashMap<String, String> = FxHashMap::default();
        for (letter, clue) in self.lettered_clues() {
            let (subject, mut demand) = clue.in_words(size);
            if clue.kind().numbers == Numbers::Rows && demand != clue.demand() {
                let first = told.entry(demand.clone()).or_insert_with(|| letter.clone());
                if *first != letter {
                    demand = format!("keep the same rule as those marked {first}");
                }
            }
            rules.push(format!("Cells marked {letter}: {subject} {demand}."));
        }
        rules
    }
}
