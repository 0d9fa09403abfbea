//! Parses the parts of a puzzle's JSON one by one, so that an error has its place.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::check_nesting;
use crate::formats::json::Object;
use crate::formats::text::Slice;
use crate::rules::Cell;

/// One constraint or drawing in the list under a key.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ConstraintEntry {
    pub cell: Option<CellName>,
    pub cells: Vec<CellName>,
    pub clone_cells: Vec<CellName>,
    pub lines: Vec<Vec<CellName>>,
    /// Of a little killer: `DR` for down and right, and so on.
    pub direction: Option<String>,
    value: Option<LabelValue>,
    pub values: Vec<i64>,
    /// pz's own mark on a thermometer that stands for a sign. Other programs ignore it.
    pub sign: bool,
    /// The two tags on a drawing that shows a constraint to programs which don't know it.
    pub is_new_constraint: Option<bool>,
    pub from_constraint: Option<String>,
}

/// A cell, as `R2C3`. One just outside the grid is in row or column 0, or one past the last.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct CellName(pub Cell);

/// What is written on a constraint. The site keeps it as text, and some other programs as a number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a value that is neither a whole number nor a text")]
enum LabelValue {
    Number(i64),
    Text(String),
}

impl ConstraintEntry {
    pub(super) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        let lists = self.cell.iter().chain(&self.cells).chain(&self.clone_cells);
        lists.chain(self.lines.iter().flatten()).map(|name| name.0)
    }

    /// Its value, unless that is blank.
    pub(super) fn label(&self) -> Option<String> {
        match self.value.as_ref()? {
            LabelValue::Number(number) => Some(number.to_string()),
            LabelValue::Text(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        }
    }
}

pub(super) fn cells(names: &[CellName]) -> Vec<Cell> {
    names.iter().map(|name| name.0).collect()
}

impl TryFrom<String> for CellName {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        Cell::named(&text).map(Self).ok_or_else(|| format!("{text:?} is not a cell like \"R2C3\""))
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: Slice<'a>) -> Result<T> {
    serde_json::from_str(text.text).map_err(|error| {
        let reason = error.to_string();
        // What follows is a place in this part alone, or in the terms of Rust's types.
        let cause = reason.split(" at line ").flat_map(|part| part.split(", expected")).next();
        let wrong = || bad(text, &format!("{:.80}", cause.unwrap_or_default()));
        check_nesting(text).err().unwrap_or_else(wrong)
    })
}

/// The default if the key is left out or `null`.
pub(super) fn value_of<'a, T: Deserialize<'a> + Default>(
    keys: &Object<'a>,
    key: &str,
) -> Result<T> {
    let value: Option<T> = if keys.has(key) { parse(keys.value(key))? } else { None };
    Ok(value.unwrap_or_default())
}

/// The items of a list, unparsed.
pub(super) fn items(list: Slice<'_>) -> Result<Vec<Slice<'_>>> {
    Ok(parse::<Vec<&RawValue>>(list)?.into_iter().map(|item| list.part(item.get())).collect())
}

pub(super) fn bad(place: Slice<'_>, cause: &str) -> Diagnostic {
    Diagnostic::at(Code::BadFile, place, format!("this is not a puzzle of f-puzzles: {cause}"))
}
