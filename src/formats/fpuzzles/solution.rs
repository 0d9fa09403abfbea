//! The solution that a setter stored with a puzzle. It checks that pz has read the rules right.

use serde_json::Value;

use super::import::Importer;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Square;

impl Importer<'_> {
    /// Takes the key `solution`, or the one in `metadata`: a list of values, or a text of them.
    pub(super) fn store_solution(&mut self) -> Result<(), Diagnostic> {
        let metadata: Value = self.keys.get("metadata")?;
        for solution in [&metadata["solution"], &self.keys.get("solution")?] {
            match solution {
                Value::String(text) => self.store_text(text),
                Value::Array(items) => self.store(items.iter().map(|item| match item {
                    Value::String(text) => text.parse().ok(),
                    _ => item.as_u64()?.try_into().ok(),
                })),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn store_text(&mut self, text: &str) {
        if text.contains(',') {
            self.store(text.split(',').map(|value| value.trim().parse().ok()));
        } else {
            self.store(text.chars().map(|digit| Some(digit.to_digit(10)? as u8)));
        }
    }

    /// Values that do not match the cells one to one are no solution.
    pub(super) fn store(&mut self, values: impl Iterator<Item = Option<u8>>) {
        let cells = self.sudoku.shape().cell_count();
        let values: Vec<u8> = values.take(cells + 1).map(|value| value.unwrap_or(0)).collect();
        if values.len() == cells && values.iter().any(|&value| value > 0) {
            self.stored = values;
        }
    }

    pub(super) fn check_solution(&self) -> Result<(), Diagnostic> {
        self.broken_rule().map_or(Ok(()), |rule| {
            Err(Diagnostic::new(Code::BadClue, format!("the stored solution breaks {rule}"))
                .label(self.keys.place("solution"), "so the setter means another rule than pz read")
                .help("to load it without its solution, write `as partial`, or `--as partial`"))
        })
    }

    fn broken_rule(&self) -> Option<String> {
        let mut solved = self.sudoku.clone();
        for (cell, &value) in solved.shape().cells().zip(&self.stored) {
            match solved.square(cell) {
                _ if value == 0 => {}
                Square::Given(given) if given != value => {
                    return Some(format!("the given {given} in {cell}"));
                }
                _ if !solved.is_value(value) => {
                    return Some(format!("the range of values, with {value} in {cell}"));
                }
                _ => solved.set_square(cell, Square::Given(value)),
            }
        }
        if self.stored.is_empty() {
            return None;
        } else if let Some(&(clue, _)) = solved.clue_conflicts().first() {
            return Some(solved.clues()[clue].name());
        }
        let &(a, b) = solved.conflicts().first()?;
        Some(match solved.sign(a, b) {
            Some(_) => format!("the sign between {a} and {b}"),
            None => format!("the rule that {a} and {b} differ"),
        })
    }
}
