//! Values are spelled by hand, so that a row of the board is a line of the file.

use crate::diagnostic::joined;

/// A key, and the text of its value.
pub(crate) type Entry = (&'static str, String);

pub(crate) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub(crate) fn one_a_line(items: impl Iterator<Item = String>) -> String {
    match joined(items, ",\n    ") {
        lines if lines.is_empty() => "[]".to_owned(),
        lines => format!("[\n    {lines}\n  ]"),
    }
}
