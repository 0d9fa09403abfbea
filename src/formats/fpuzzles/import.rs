//! Reads one puzzle's keys: its grid, its words, and each key that may be a constraint.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::entry::{ConstraintEntry, bad, items, parse, value_of};
use super::omission::{DRAWINGS, OWN_KEY};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build;
use crate::formats::json::Object;
use crate::meter::{Stop, memory};
use crate::rules::{Caption, Cell, Kind, Shape, Square, Sudoku};

/// Lists and flags that are no constraints.
const HARMLESS: [&str; 5] =
    ["grid", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"];
/// How a story's first line names the author.
pub(super) const BYLINE: &str = "By ";

/// A puzzle while it is being read.
pub(super) struct Importer<'a> {
    pub keys: &'a Object<'a>,
    pub stop: &'a Stop,
    /// Whether the user asked for as much of the puzzle as pz can read.
    pub is_partial: bool,
    pub sudoku: Sudoku,
    /// The file's own regions, each in reading order.
    pub regions: Vec<Vec<Cell>>,
    /// Each constraint that was read, with its key.
    pub stated: Vec<(&'a str, ConstraintEntry)>,
    /// The stored solution, row by row; empty if there is none.
    pub stored: Vec<u8>,
    /// What was not read, in words.
    pub left_out: BTreeSet<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GridCell {
    value: Option<u8>,
    given: Option<bool>,
    /// Left out, it is the usual box; `null` is no region at all.
    #[serde(deserialize_with = "present")]
    region: Option<Option<i32>>,
    given_pencil_marks: Option<Vec<i64>>,
    /// Its colour, or its colours.
    c: Value,
    c_array: Option<Vec<Value>>,
}

fn present<'de, D: Deserializer<'de>>(
    value: D,
) -> std::result::Result<Option<Option<i32>>, D::Error> {
    Option::deserialize(value).map(Some)
}

impl<'a> Importer<'a> {
    pub(super) fn read(keys: &'a Object<'a>, is_partial: bool, stop: &'a Stop) -> Result<Self> {
        check_size(keys)?;
        let (boxed, cells) = grid_cells(keys)?;
        let regions = regions(boxed, &cells);
        let is_box = |cells: &Vec<Cell>| boxed.box_around(cells[0]).eq(cells.iter().copied());
        let has_boxes = regions.len() == boxed.size() && regions.iter().all(is_box);
        let sudoku = Sudoku::blank(if has_boxes { boxed } else { boxed.without_boxes() });
        let (stated, stored, left_out) = Default::default();
        let mut this = Self { keys, stop, is_partial, sudoku, regions, stated, stored, left_out };
        if !has_boxes {
            this.add_regions(this.regions.clone(), keys.value("grid"))?;
        }
        this.fill(cells)?;
        let (drawings, constraints): (BTreeSet<_>, BTreeSet<_>) = (keys.keys()?)
            .filter(|key| !HARMLESS.contains(key))
            .partition(|key| DRAWINGS.contains(key));
        constraints.into_iter().try_for_each(|key| this.constraint(key))?;
        drawings.into_iter().try_for_each(|key| this.drawings(key))?;
        this.sudoku.caption = caption(keys)?;
        if !is_partial {
            this.read_solution()?;
            this.keep_solution()?;
        }
        Ok(this)
    }

    pub(super) fn leave_out(&mut self, part: impl Into<String>) {
        self.left_out.insert(part.into());
    }

    fn fill(&mut self, cells: Vec<GridCell>) -> Result {
        let (place, size) = (self.keys.value("grid"), self.sudoku.size());
        // A setter stores the answer as values that are not given, in every cell.
        let is_answer =
            cells.iter().all(|cell| cell.value > Some(0)) && !is_written_by_pz(self.keys);
        if is_answer {
            self.store(cells.iter().map(|cell| cell.value));
        }
        for (cell, entry) in self.sudoku.shape().cells().zip(cells) {
            let square = match entry.value.unwrap_or(0) {
                0 => Square::Empty,
                value if !self.sudoku.is_value(value) => {
                    let cause = format!("{cell} has {value}, but values end at {size}");
                    return Err(bad(place, &cause));
                }
                value if entry.given == Some(true) => Square::Given(value),
                _ if is_answer => Square::Empty,
                value => Square::Placed(value),
            };
            self.sudoku.set_square(cell, square);
            if let Some(values) = entry.given_pencil_marks.filter(|values| !values.is_empty()) {
                self.add("among", &values, vec![cell], place)?;
            }
            if !entry.c.is_null() || entry.c_array.is_some_and(|colours| !colours.is_empty()) {
                self.leave_out("cell colours");
            }
            if entry.region.flatten().is_some_and(i32::is_negative) {
                self.leave_out("negative `region` numbers");
            }
        }
        Ok(())
    }
}

/// Refuses a puzzle with more cells and clues than notes may have, or than memory can hold.
fn check_size(keys: &Object<'_>) -> Result {
    const BYTES_AN_ITEM: usize = 32;
    let json = keys.whole.text.as_bytes();
    if memchr::memchr2_iter(b'{', b'[', json).count() > 1_000_000 {
        let error = Diagnostic::new(Code::Limit, "a puzzle may have at most a million parts");
        return Err(error.label(keys.whole, "this one has more"));
    }
    memory::afford(memchr::memchr_iter(b',', json).count().saturating_mul(BYTES_AN_ITEM))
}

/// The shape that the grid has with the usual boxes, and its cells in reading order.
fn grid_cells(keys: &Object<'_>) -> Result<(Shape, Vec<GridCell>)> {
    let place = keys.value("grid");
    let rows = if keys.has("grid") { items(place)? } else { Err(bad(place, "it has no `grid`"))? };
    let boxed = build::shape(rows.len(), Some(Kind::Sudoku), place.span())?;
    let size = boxed.size();
    if value_of::<Option<usize>>(keys, "size")?.is_some_and(|said| said != size) {
        let cause = format!("its grid has {size} rows, unlike its `size`");
        return Err(bad(keys.value("size"), &cause));
    }
    let mut cells = Vec::new();
    for row in rows {
        let own = items(row)?;
        if own.len() != size {
            return Err(bad(row, &format!("a row of its grid does not have {size} cells")));
        }
        for place in own {
            cells.push(parse(place)?);
        }
    }
    Ok((boxed, cells))
}

fn regions(boxed: Shape, cells: &[GridCell]) -> Vec<Vec<Cell>> {
    let mut regions: BTreeMap<i32, Vec<Cell>> = BTreeMap::new();
    for (cell, entry) in boxed.cells().zip(cells) {
        let usual = boxed.box_of(cell).unwrap_or(cell.row as usize - 1) as i32;
        if let Some(number @ 0..) = entry.region.unwrap_or(Some(usual)) {
            regions.entry(number).or_default().push(cell);
        }
    }
    regions.into_values().collect()
}

/// Release 0.2 wrote no key of its own. Unlike the site, it sorted all keys and left no spaces.
fn is_written_by_pz(keys: &Object<'_>) -> bool {
    let is_as_0_2_wrote = || {
        keys.has("ruleset")
            && parse::<Value>(keys.whole).is_ok_and(|it| *it.to_string() == *keys.whole.text)
    };
    keys.has(OWN_KEY) || is_as_0_2_wrote()
}

/// The author and the setter's rules make the story. pz keeps its story apart from its rules.
fn caption(keys: &Object<'_>) -> Result<Caption> {
    let one_line = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let author = one_line(&value_of::<String>(keys, "author")?);
    let byline = (!author.is_empty()).then(|| format!("{BYLINE}{author}"));
    let (own, rules): (Value, String) = (value_of(keys, OWN_KEY)?, value_of(keys, "ruleset")?);
    let lines = own["story"].as_str().unwrap_or(&rules).lines().map(one_line);
    let story: Vec<String> = byline.into_iter().chain(lines).filter(|it| !it.is_empty()).collect();
    Ok(Caption::new(Some(one_line(&value_of::<String>(keys, "title")?)), Some(story.join("\n"))))
}
