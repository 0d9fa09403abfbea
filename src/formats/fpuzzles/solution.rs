//! The solution that a setter stored with a puzzle. It checks that pz has read the rules right.

use serde_json::Value;

use super::entry::value_of;
use super::import::Importer;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::rules::Square;

impl Importer<'_> {
    /// Takes the key `solution`, or the one in `metadata`: a list of values, or a text of them.
    pub(super) fn read_solution(&mut self) -> Result {
        let metadata: Value = value_of(self.keys, "metadata")?;
        for solution in [&metadata["solution"], &value_of(self.keys, "solution")?] {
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

    /// Keeps the solution with the puzzle, or gives the error that names the rule that it breaks.
    pub(super) fn keep_solution(&mut self) -> Result {
        if let Some(rule) = self.broken_rule() {
            return Err(Diagnostic::new(
                Code::BadClue,
                format!("the stored solution breaks {rule}"),
            )
            .label(self.keys.value("solution"), "so the setter means another rule than pz read")
            .help("to load it without its solution, write `as partial`, or use `--as partial`"));
        }
        self.sudoku.store_solution(&self.stored);
        Ok(())
    }

    fn broken_rule(&self) -> Option<String> {
        let mut values = Some(&self.stored).filter(|stored| !stored.is_empty())?.clone();
        for (cell, value) in self.sudoku.shape().cells().zip(&mut values) {
            match self.sudoku.square(cell) {
                Square::Given(given) if *value == 0 => *value = given,
                Square::Given(given) if given != *value => {
                    return Some(format!("the given {given} in {cell}"));
                }
                _ if usize::from(*value) > self.sudoku.size() => {
                    return Some(format!("the range of values, with {value} in {cell}"));
                }
                _ => {}
            }
        }
        let solved = self.sudoku.with_givens(values.into_iter());
        if let Some(&(clue, _)) = solved.clue_conflicts().first() {
            return Some(solved.clues()[clue].name());
        }
        let &(a, b) = solved.conflicts().first()?;
        Some(match solved.sign(a, b) {
            Some(_) => format!("the sign between {a} and {b}"),
            None => format!("the rule that {a} and {b} differ"),
        })
    }
}
