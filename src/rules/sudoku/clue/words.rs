//! Clues and rules in words, for hints, play, pictures and pages.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Clue, Figure, Numbers, Order};
use crate::diagnostic::{Code, Diagnostic, capitalised, joined, one_of};
use crate::rules::{Cell, Sudoku};

const DIAGONAL_RULE: &str = "No value repeats on a long diagonal that is marked by a line.";
const POINTER_RULE: &str =
    "A number outside the grid is the sum of the diagonal that its arrow points along.";
/// The most rows of a table that are spelt out.
const MOST_ROWS_TOLD: usize = 40;

impl Clue {
    /// How a sentence points to it: `the 10 cage at r1c1`, `the thermo r1c1-r1c4`.
    pub fn name(&self) -> String {
        match (self.cells(), self.kind().order) {
            ([], _) if self.style().name().is_some() => format!("the {}", self.noun()),
            ([], _) => format!("the {} rule", self.noun()),
            (&[a, b], _) if a.direction_to(b).is_some() => self.part_name(a, b),
            (&[a, .., b], Order::Fixed | Order::Reversible) if a != b => self.part_name(a, b),
            _ => format!("the {} at {}", self.noun(), self.0.normal_cells[0]),
        }
    }

    /// The name of a stretch of it, such as one of the diagonals.
    pub fn part_name(&self, first: Cell, last: Cell) -> String {
        format!("the {} {first}-{last}", self.noun())
    }

    /// What it demands, as the words that follow its name.
    pub fn demand(&self) -> String {
        match self.style().says().filter(|_| self.row_length().is_some()) {
            Some(rule) => format!("has the rule \"{}\"", rule.trim_end_matches('.')),
            None => self.filled_in(self.kind().says),
        }
    }

    fn noun(&self) -> String {
        self.style().name().map_or_else(|| self.filled_in(self.kind().noun), String::from)
    }

    /// The rows that a custom rule allows, or those that it rules out, if either are few.
    fn rows_in_words(&self) -> Option<String> {
        let rows = self.numbers().chunks(self.row_length()?);
        if self.kind().numbers == Numbers::Rows && rows.len() <= MOST_ROWS_TOLD {
            return Some(format!("one of these lists of values: {}", listed(rows)));
        }
        let [allowed, rejected] = self.sorted_fillings()?;
        let few = |rows: &Vec<Vec<u8>>| rows.len() <= MOST_ROWS_TOLD;
        match (few(&allowed), few(&rejected)) {
            (true, _) => Some(format!("one of these lists of values: {}", listed(allowed))),
            (_, true) if rejected.is_empty() => Some("any values".to_owned()),
            (_, true) => Some(format!("none of these lists of values: {}", listed(rejected))),
            _ => None,
        }
    }

    fn filled_in(&self, words: &str) -> String {
        match self.row_length() {
            Some(_) => words.to_owned(),
            None => words.replace("{}", &one_of(self.numbers(), "and")),
        }
    }

    /// The sentence that explains the figure of its kind, if that is how it is drawn.
    fn usual_rule(&self, numbered_kinds: &FxHashSet<&str>) -> Option<String> {
        let usual = self.kind().usual_number(self.0.shape.size()).unwrap_or(0).to_string();
        let is_numbered = numbered_kinds.contains(self.kind().name);
        let exception = if is_numbered { " A number on it replaces the {}." } else { "" };
        match (self.figure(), self.drawn_figure()) {
            (Figure::Letter, _) => None,
            (Figure::Diagonal, Figure::Diagonal) => Some(DIAGONAL_RULE.to_owned()),
            (Figure::Pointer, Figure::Pointer) => Some(POINTER_RULE.to_owned()),
            (Figure::Cage(_), Figure::Cage(_)) => Some(self.kind().rule.to_owned()),
            (own, drawn) if own != drawn => None,
            _ => Some([self.kind().rule, exception].concat().replace("{}", &usual)),
        }
    }
}

fn listed<T: std::fmt::Display>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
) -> String {
    joined(rows.into_iter().map(|row| joined(row, ",")), " ")
}

impl Sudoku {
    /// The rules that it plays by, as sentences about its picture, each once.
    pub fn rules_in_words(&self) -> Vec<String> {
        let size = self.size();
        let units =
            if self.shape.boxes().is_some() { "row, column and box" } else { "row and column" };
        let mut rules = IndexSet::new();
        rules.insert(format!("Each {units} holds the values 1 to {size}, once each."));
        if self.has_signs() {
            rules.insert("A sign points to the lesser of its two cells.".to_owned());
        }
        let (says, letters) = (self.sayings(), self.lettered_clues().map(|(a, b)| (b, a)));
        let letters: FxHashMap<&Clue, String> = letters.collect();
        let is_unusual = |clue: &&Clue| {
            clue.kind().usual_number(size).is_some_and(|usual| clue.numbers() != [usual])
        };
        let numbered_kinds: FxHashSet<&str> =
            self.clues().iter().filter(is_unusual).map(|clue| clue.kind().name).collect();
        // The letters that share each explanation, and the first letter of each list of rows.
        let mut shared: IndexMap<String, Vec<&str>> = IndexMap::new();
        let mut first_with: FxHashMap<String, &str> = FxHashMap::default();
        for clue in self.clues() {
            let (letter, cells) = (letters.get(clue), joined(clue.cells(), " "));
            let rows = says(clue).is_none().then(|| clue.rows_in_words()).flatten();
            let rule = match (says(clue), letter, rows) {
                (Some(rule), Some(letter), _) => {
                    shared.entry(rule.to_owned()).or_default().push(letter);
                    continue;
                }
                (Some(rule), None, _) => rule.to_owned(),
                (_, Some(letter), Some(rows)) => match first_with.get(&rows) {
                    Some(first) => format!("{cells} keep the same rule as those marked {first}."),
                    None => {
                        first_with.insert(rows.clone(), letter);
                        format!("{cells} hold {rows}.")
                    }
                },
                (_, None, Some(rows)) => format!("The cells {cells} hold {rows}."),
                (_, None, _) if let Some(rule) = clue.usual_rule(&numbered_kinds) => rule,
                (_, Some(letter), _) if clue.is_a_set() => {
                    let rule =
                        format!("each letter marks one {}, which {}.", clue.noun(), clue.demand());
                    shared.entry(rule).or_default().push(letter);
                    continue;
                }
                _ if clue.cells().is_empty() => format!("{} {}.", clue.name(), clue.demand()),
                _ => format!("the {} {cells} {}.", clue.noun(), clue.demand()),
            };
            rules.insert(match letter {
                Some(letter) => format!("Cells marked {letter}: {rule}"),
                None if says(clue).is_some() => rule,
                None => capitalised(&rule),
            });
        }
        let marked = |(rule, letters)| format!("Cells marked {}: {rule}", one_of(letters, "or"));
        rules.into_iter().chain(shared.into_iter().map(marked)).collect()
    }

    /// Refuses a grid whose picture or page would leave a player without one of its rules.
    pub fn check_rules_are_told(&self) -> Result<(), Diagnostic> {
        let says = self.sayings();
        let untold = self.clues().iter().find(|&clue| {
            clue.row_length().is_some() && says(clue).is_none() && clue.rows_in_words().is_none()
        });
        untold.map_or(Ok(()), |clue| {
            let message =
                format!("{} is too large to list, so players need its `says:`", clue.name());
            Err(Diagnostic::new(Code::BadClue, message).help(
                "state the rule after the clue's cells, as in `says: \"The line adds up to 20.\"`",
            ))
        })
    }

    /// Gives a clue's `says:`, or else that of another clue with its name.
    fn sayings<'a>(&'a self) -> impl Fn(&'a Clue) -> Option<&'a str> {
        let named = |clue: &'a Clue| clue.style().name().zip(clue.style().says());
        let by_name: FxHashMap<&str, &str> = self.clues().iter().rev().filter_map(named).collect();
        move |clue| clue.style().says().or_else(|| by_name.get(clue.style().name()?).copied())
    }
}
