//! One constraint or drawing, as f-puzzles writes it in the list under its key.

use serde::Deserialize;

use crate::rules::Cell;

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

    fn try_from(text: String) -> Result<Self, String> {
        Cell::named(&text).map(Self).ok_or_else(|| format!("{text:?} is not a cell like \"R2C3\""))
    }
}
