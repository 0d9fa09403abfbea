//! The parts of a puzzle that pz does not read, and when it may be solved without them.
//!
//! A drawing may stand for a rule that only the setter's words tell. Leaving out a rule can only
//! add solutions, so if the rest has exactly one, that is the puzzle's.

use serde::Deserialize;

use super::entry::ConstraintEntry;
use super::import::Importer;
use super::keys::{items, parse};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::text::Slice;

/// The keys whose entries are drawn, but state no rule.
pub(super) const DRAWINGS: [&str; 8] =
    ["line", "circle", "rectangle", "text", "cage", "fogofwar", "foglight", "triggereffect"];
/// The key that only pz writes, and its tag on the drawings that it adds.
pub(super) const OWN_KEY: &str = "pz";
pub(super) const LOAD_ANYWAY: &str = "to load it without, write `as partial` after its path, or \
    `--as partial`; then `print story` shows the setter's words, and `clue` adds a rule";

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
    pub(crate) fn judge(&self, solutions: Option<&[Vec<u8>]>) -> Result<Diagnostic, Diagnostic> {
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
            .label(self.place, "that may stand for a rule which only the setter's words tell")
            .help("`print story` shows those words, and `clue` adds a rule")
    }
}

/// The tags on a drawing that shows a constraint to programs which don't know that constraint.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tags {
    #[serde(default)]
    is_new_constraint: bool,
    from_constraint: Option<String>,
}

impl Importer<'_> {
    /// Leaves out the drawings under a key, but for those that show a constraint that was read.
    pub(super) fn drawings(&mut self, key: &str) -> Result<(), Diagnostic> {
        let list = self.keys.place(key);
        for place in if list.text.starts_with('[') { items(list)? } else { Vec::new() } {
            self.stop.check()?;
            let entry: ConstraintEntry = parse(place).unwrap_or_default();
            // SudokuPad keeps facts such as `solution: 1234…` in cages that have no cells.
            let label = entry.label().filter(|_| key == "cage").unwrap_or_default();
            match label.split_once(": ") {
                Some(("solution", digits)) => self.store_text(digits),
                Some((name, _)) if name.bytes().all(|byte| byte.is_ascii_lowercase()) => {}
                _ if self.shows_a_constraint(place, &entry) => {}
                _ => self.leave_out(format!("`{key}` drawings")),
            }
        }
        Ok(())
    }

    fn shows_a_constraint(&self, place: Slice<'_>, drawing: &ConstraintEntry) -> bool {
        let Ok(Tags { is_new_constraint, from_constraint }) = parse(place) else { return false };
        // A tag is the key with capitals and spaces, and at times a word more: `German Whispers`.
        let tag = from_constraint.unwrap_or_default().to_lowercase().replace(' ', "");
        let is_shown = |(key, entry): &(&str, ConstraintEntry)| {
            (is_new_constraint || tag.contains(key))
                && drawing.all_cells().all(|cell| entry.all_cells().any(|own| own == cell))
        };
        tag == OWN_KEY && self.keys.has(OWN_KEY) || self.stated.iter().any(is_shown)
    }
}
