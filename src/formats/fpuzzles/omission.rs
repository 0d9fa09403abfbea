//! The parts of a puzzle that pz does not read, and when it may be solved without them.
//!
//! A drawing may stand for a rule that is stated only in the setter's text. Leaving out a rule can only
//! add solutions, so if the rest has exactly one, that is the puzzle's.

use super::entry::{ConstraintEntry, items, parse};
use super::import::Importer;
use crate::diagnostic::{Code, Diagnostic, Result, Span};

/// The keys whose entries are drawn, but state no rule.
pub(super) const DRAWINGS: [&str; 8] =
    ["line", "circle", "rectangle", "text", "cage", "fogofwar", "foglight", "triggereffect"];
/// The key that only pz writes, and its tag on the drawings that it adds.
pub(super) const OWN_KEY: &str = "pz";
pub(super) const LOAD_ANYWAY: &str = "to load the rest, write `as partial` after the path, or use \
    `--as partial`. Then `print story` shows the setter's rules, and `clue` can add what is missing";

/// What was left out of one puzzle. The reader has no solver, so its caller must `judge` it.
#[derive(Debug)]
pub(crate) struct Omission {
    /// The puzzle's index among the boards that were read.
    pub board: usize,
    pub(super) parts: String,
    pub(super) place: Span,
    /// The stored solution row by row, with 0 where it has no value.
    pub(super) stored: Vec<u8>,
}

impl Omission {
    /// Gives a warning if the puzzle may be used, from up to two solutions of what was read.
    /// `None` means that the search was given up.
    pub(crate) fn judge(&self, solutions: Option<&[Vec<u8>]>) -> Result<Diagnostic> {
        let agrees = |found: &[u8]| self.stored.iter().zip(found).all(|(&a, &b)| a == 0 || a == b);
        let outcome = match solutions {
            Some([only]) if agrees(only) => return Ok(self.warning()),
            Some([_]) => "its one solution is not the stored one",
            Some([]) => "it has no solution",
            Some(_) => "it has more than one solution",
            None => "it takes too long to solve here",
        };
        let message = format!("pz can't read this puzzle's {}, and may lack a rule", self.parts);
        Err(Diagnostic::new(Code::BadClue, message)
            .label(self.place, format!("without that, {outcome}"))
            .help(LOAD_ANYWAY))
    }

    pub(super) fn warning(&self) -> Diagnostic {
        Diagnostic::new(Code::ScratchText, format!("pz left out this puzzle's {}", self.parts))
            .label(self.place, "what was left out may stand for a rule")
            .help("`print story` shows the setter's rules, and `clue` can add what is missing")
    }
}

impl Importer<'_> {
    /// Leaves out the drawings under a key, but for those that show a constraint that was read.
    pub(super) fn drawings(&mut self, key: &str) -> Result {
        let list = self.keys.value(key);
        for place in if list.text.starts_with('[') { items(list)? } else { Vec::new() } {
            self.stop.check()?;
            let entry: ConstraintEntry = parse(place).unwrap_or_default();
            // SudokuPad keeps facts such as `solution: 1234…` in cages that have no cells.
            let label = entry.label().filter(|_| key == "cage").unwrap_or_default();
            match label.split_once(": ") {
                Some(("solution", digits)) => self.store_text(digits),
                Some((name, _)) if name.bytes().all(|byte| byte.is_ascii_lowercase()) => {}
                _ if self.shows_a_constraint(&entry) => {}
                _ => self.leave_out(format!("`{key}` drawings")),
            }
        }
        Ok(())
    }

    fn shows_a_constraint(&self, drawing: &ConstraintEntry) -> bool {
        // A tag is the key with capitals and spaces, and at times a word more: `German Whispers`.
        let tag = drawing.from_constraint.as_deref().unwrap_or("").to_lowercase().replace(' ', "");
        let is_shown = |(key, entry): &(&str, ConstraintEntry)| {
            (drawing.is_new_constraint == Some(true) || tag.contains(key))
                && drawing.all_cells().all(|cell| entry.all_cells().any(|own| own == cell))
        };
        tag == OWN_KEY && self.keys.has(OWN_KEY) || self.stated.iter().any(is_shown)
    }
}
