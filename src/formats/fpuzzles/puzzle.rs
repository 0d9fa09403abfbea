//! One puzzle's keys: its grid, its words, and each key that may be a constraint.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::clues::{self, add};
use super::keys::{Keys, bad, items, parse};
use crate::diagnostic::{Diagnostic, one_of};
use crate::formats::build;
use crate::formats::text::Slice;
use crate::meter::Stop;
use crate::rules::{Caption, Cell, Kind, Shape, Square, Sudoku};

/// Lists and flags that say nothing about the rules.
const HARMLESS: [&str; 5] =
    ["grid", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"];
const DECORATION: [&str; 7] =
    ["line", "circle", "rectangle", "text", "cage", "fogofwar", "foglight"];
/// How a story's first line names the author.
pub(crate) const BYLINE: &str = "By ";

pub(crate) struct Imported {
    pub sudoku: Sudoku,
    /// The keys that were left out, in words.
    pub decoration: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GridCell {
    value: Option<u8>,
    given: Option<bool>,
    /// Left out, it is the usual box; `null` is no region at all.
    #[serde(deserialize_with = "present")]
    region: Option<Option<u16>>,
    given_pencil_marks: Option<Vec<i64>>,
}

/// The marks on a decoration that only draws a constraint, for programs that don't know it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Decoration {
    is_new_constraint: Option<bool>,
    from_constraint: Option<String>,
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<u16>>, D::Error> {
    Option::deserialize(value).map(Some)
}

pub(crate) fn read(keys: &Keys<'_>, stop: &Stop) -> Result<Imported, Diagnostic> {
    let mut sudoku = grid(keys)?;
    let mut decoration = Vec::new();
    for key in keys.names().filter(|key| !HARMLESS.contains(key)) {
        let value = keys.place(key);
        let entries = if value.text.starts_with('[') { items(value)? } else { Vec::new() };
        if DECORATION.contains(&key) {
            let is_own = |&entry: &Slice<'_>| {
                parse(entry).is_ok_and(|it: Decoration| {
                    it.is_new_constraint.is_some() || it.from_constraint.is_some()
                })
            };
            decoration.extend((!entries.iter().all(is_own)).then(|| format!("`{key}`")));
        } else if keys.is_set(key) || !entries.is_empty() || clues::is_misshapen(key, value) {
            clues::read(key, keys, &mut sudoku, stop)?;
        }
    }
    sudoku.caption = caption(keys)?;
    Ok(Imported { sudoku, decoration: (!decoration.is_empty()).then(|| one_of(decoration, "and")) })
}

fn grid(keys: &Keys<'_>) -> Result<Sudoku, Diagnostic> {
    let place = keys.place("grid");
    let rows = if keys.has("grid") { items(place)? } else { Err(bad(place, "it has no `grid`"))? };
    let boxed = build::shape(rows.len(), Some(Kind::Sudoku), place.span())?;
    let size = boxed.size();
    if keys.get::<Option<usize>>("size")?.is_some_and(|said| said != size) {
        return Err(bad(
            keys.place("size"),
            &format!("its grid has {size} rows, unlike its `size`"),
        ));
    }
    let mut cells = Vec::new();
    for row in rows {
        let own = items(row)?;
        if own.len() != size {
            return Err(bad(row, &format!("a row of its grid does not have {size} cells")));
        }
        for place in own {
            cells.push((place, parse::<GridCell>(place)?));
        }
    }
    let (shape, regions) = regions(boxed, cells.iter().map(|(_, entry)| entry.region));
    let mut sudoku = Sudoku::blank(shape);
    regions.into_iter().try_for_each(|region| add(&mut sudoku, "region", &[], region, place))?;
    for (cell, (place, entry)) in shape.cells().zip(cells) {
        match entry.value.unwrap_or(0) {
            0 => {}
            value if !sudoku.is_value(value) => {
                return Err(bad(place, &format!("{cell} has {value}, but values end at {size}")));
            }
            value if entry.given == Some(true) => sudoku.set_square(cell, Square::Given(value)),
            value => sudoku.set_square(cell, Square::Placed(value)),
        }
        if let Some(values) = entry.given_pencil_marks.filter(|values| !values.is_empty()) {
            add(&mut sudoku, "among", &values, vec![cell], place)?;
        }
    }
    Ok(sudoku)
}

/// The grid with its boxes if those are its regions, and else a futoshiki and the regions.
fn regions(
    boxed: Shape,
    numbers: impl Iterator<Item = Option<Option<u16>>>,
) -> (Shape, Vec<Vec<Cell>>) {
    let mut regions: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
    for (cell, number) in boxed.cells().zip(numbers) {
        let usual = boxed.box_of(cell).unwrap_or(cell.row as usize - 1) as u16;
        if let Some(number) = number.unwrap_or(Some(usual)) {
            regions.entry(number).or_default().push(cell);
        }
    }
    let regions: Vec<Vec<Cell>> = regions.into_values().filter(|cells| cells.len() > 1).collect();
    let is_box = |cells: &Vec<Cell>| boxed.box_around(cells[0]).eq(cells.iter().copied());
    let is_in_a_line = |cells: &Vec<Cell>| {
        cells.iter().all(|cell| cell.row == cells[0].row)
            || cells.iter().all(|cell| cell.col == cells[0].col)
    };
    if regions.len() == boxed.size() && regions.iter().all(is_box) {
        (boxed, Vec::new())
    } else {
        (boxed.without_boxes(), if regions.iter().all(is_in_a_line) { Vec::new() } else { regions })
    }
}

/// The author and the setter's rules make the story.
fn caption(keys: &Keys<'_>) -> Result<Caption, Diagnostic> {
    let one_line = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let author = one_line(&keys.get::<String>("author")?);
    let byline = (!author.is_empty()).then(|| format!("{BYLINE}{author}"));
    let rules: String = keys.get("ruleset")?;
    let story: Vec<String> = byline
        .into_iter()
        .chain(rules.lines().map(one_line))
        .filter(|line| !line.is_empty())
        .collect();
    Ok(Caption::new(Some(one_line(&keys.get::<String>("title")?)), Some(story.join("\n"))))
}
