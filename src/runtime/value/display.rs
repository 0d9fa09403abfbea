//! Values as text: as `print` shows them, and as a script would write them.

use std::fmt::{self, Write};

use super::{Text, Value, decimal};
use crate::diagnostic::Diagnostic;
use crate::formats;
use crate::meter::{self, memory};
use crate::runtime::Result;
use crate::syntax::{as_quoted, write_quoted};

/// How much is written between two checks for a time-out, Ctrl-C or the end of the memory.
const POLL_BYTES: usize = 1 << 16;

/// A string that refuses to grow past a limit or once the run is stopped, which ends the walk over a
/// huge value.
struct BoundedString<'a> {
    text: &'a mut String,
    limit: usize,
    /// Why it refused to grow, unless the limit was the cause.
    failure: Option<Diagnostic>,
}

impl Write for BoundedString<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let before = self.text.len();
        let fitting = &more[..more.floor_char_boundary(self.limit.saturating_sub(before))];
        if before / POLL_BYTES != (before + fitting.len()) / POLL_BYTES {
            self.failure = meter::poll().and_then(|()| memory::afford(fitting.len())).err();
        }
        if self.failure.is_none() {
            *self.text += fitting;
        }
        if self.failure.is_none() && fitting.len() == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Value {
    /// Adds the value as `print` shows it: a string bare, a board drawn, the rest as written.
    pub fn append_to(&self, text: &mut String) -> Result {
        let mut out = BoundedString { text, limit: Text::MAX_BYTES, failure: None };
        let written = match self {
            Self::Text(bare) => out.write_str(bare),
            Self::Board(board) => out.write_str(&formats::drawing(board)),
            _ => self.write_literal(&mut out),
        };
        written.or_else(|_| out.failure.map_or_else(|| Text::check_len(u64::MAX), Err))
    }

    pub fn to_text(&self) -> Result<String> {
        let mut text = String::new();
        self.append_to(&mut text).map(|()| text)
    }

    /// The value as a script would write it, if that takes at most `limit` bytes; else its start.
    pub fn literal(&self, limit: usize) -> std::result::Result<String, String> {
        let mut text = String::new();
        match self.write_literal(&mut BoundedString { text: &mut text, limit, failure: None }) {
            Ok(()) => Ok(text),
            Err(_) => Err(text),
        }
    }

    /// The literal, cut short for a message.
    pub fn preview(&self, limit: usize) -> String {
        self.literal(limit).unwrap_or_else(|start| start + "…")
    }

    fn write_literal(&self, out: &mut BoundedString<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("none"),
            Self::Bool(it) => write!(out, "{it}"),
            Self::Integer(it) => write!(out, "{it}"),
            Self::Decimal(it) => decimal::write(out, *it),
            Self::Function(it) => out.write_str(&it.name),
            Self::Player(it) => write!(out, "{it}"),
            Self::Direction(it) => write!(out, "{it}"),
            Self::Cell(it) if it.row < 0 || it.col < 0 => {
                write!(out, "cell({}, {})", it.row, it.col)
            }
            Self::Cell(it) => write!(out, "{it}"),
            Self::Text(it) => write_quoted(&it[..it.ceil_char_boundary(out.limit)], out),
            Self::Board(it) => {
                write!(out, "{}({})", it.kind().name(), as_quoted(&formats::drawing(it)))
            }
            Self::Range(it) => {
                it.item(it.first).write_literal(out)?;
                out.write_str("..")?;
                it.item(it.last).write_literal(out)
            }
            Self::List(list) => {
                write_bracketed(out, list.iter(), |out, item| item.write_literal(out))
            }
            Self::Map(map) if map.is_empty() => out.write_str("[:]"),
            Self::Map(map) => write_bracketed(out, map.entries(), |out, (key, value)| {
                key.write_literal(out)?;
                out.write_str(": ")?;
                value.write_literal(out)
            }),
        }
    }
}

fn write_bracketed<T>(
    out: &mut BoundedString<'_>,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut BoundedString<'_>, T) -> fmt::Result,
) -> fmt::Result {
    out.write_char('[')?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        write_item(out, item)?;
    }
    out.write_char(']')
}
