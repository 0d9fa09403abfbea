//! One constraint, as f-puzzles writes it under its key.

use serde::{Deserialize, Serialize};

use crate::rules::Cell;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ConstraintEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<CellName>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<CellName>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clone_cells: Vec<CellName>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Vec<CellName>>,
    /// Of a little killer: `DR` for down and right, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<LabelValue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<i64>,
    /// Our own mark on a thermometer that stands for a sign. Other programs ignore it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sign: bool,
}

/// A cell, as `R2C3`. One just outside the grid is in row or column 0, or one past the last.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct CellName(pub Cell);

/// What is written on a constraint. The site keeps it as text, and some other programs as a number.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a value that is no whole number and no text")]
pub(crate) enum LabelValue {
    Number(i64),
    Text(String),
}

impl ConstraintEntry {
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        let lists = self.cell.iter().chain(&self.cells).chain(&self.clone_cells);
        lists.chain(self.lines.iter().flatten()).map(|name| name.0)
    }

    /// Its value, unless that is blank.
    pub(crate) fn label(&self) -> Option<String> {
        match self.value.as_ref()? {
            LabelValue::Number(number) => Some(number.to_string()),
            LabelValue::Text(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        }
    }
}

pub(crate) fn cells(names: &[CellName]) -> Vec<Cell> {
    names.iter().map(|name| name.0).collect()
}

pub(crate) fn names(cells: &[Cell]) -> Vec<CellName> {
    cells.iter().copied().map(CellName).collect()
}

impl TryFrom<String> for CellName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Cell::named(&text).map(Self).ok_or_else(|| format!("{text:?} is no cell, such as \"R2C3\""))
    }
}

impl From<CellName> for String {
    fn from(name: CellName) -> Self {
        name.0.to_string().to_uppercase()
    }
}
