//! One board's keys, each parsed when it is asked for. A key that nobody asks for is an error,
//! since it may be a slip for a known one.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::bounded::{Bounded, TOO_LONG};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{check_nesting, quoted};
use crate::formats::text::Slice;
use crate::meter::{self, memory};

const SEE_A_SAMPLE: &str = "`show as json` prints a board in the layout that pz reads";
/// Among so many, one is surely unknown or there twice, so the rest need not be kept.
const MOST_KEYS: usize = 100;

pub(crate) struct Object<'a> {
    pub whole: Slice<'a>,
    /// Each key, in its quotes, and its value.
    entries: Vec<(Slice<'a>, Slice<'a>)>,
    asked_for: Vec<&'static str>,
}

impl<'a> Object<'a> {
    /// The object that a text starts with.
    pub(crate) fn first_in(text: Slice<'a>) -> Result<Self, Diagnostic> {
        let mut stream = serde_json::Deserializer::from_str(text.text).into_iter();
        let Entries(entries) = match stream.next() {
            Some(entries) => entries.map_err(|error| unparsed(&error, text))?,
            None => return Err(Diagnostic::new(Code::NoPuzzle, "there is no JSON in this text")),
        };
        let whole = text.cut(0..stream.byte_offset());
        let place = |raw: &'a RawValue| whole.part(raw.get());
        let entries = entries.into_iter().map(|(key, value)| (place(key), place(value))).collect();
        Ok(Self { whole, entries, asked_for: Vec::new() })
    }

    pub(crate) fn required<T: Deserialize<'a>>(
        &mut self,
        key: &'static str,
    ) -> Result<T, Diagnostic> {
        self.optional(key)?.ok_or_else(|| {
            let end = self.whole.cut(self.whole.text.len() - 1..self.whole.text.len());
            not_a_board(&format!("missing key `{key}`"), end)
        })
    }

    /// `None` if the key is left out or `null`.
    pub(crate) fn optional<T: Deserialize<'a>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, Diagnostic> {
        self.asked_for.push(key);
        let mut entries = self.entries_named(key);
        let Some((_, value)) = entries.next() else { return Ok(None) };
        if let Some((again, _)) = entries.next() {
            return Err(not_a_board(&format!("duplicate key `{key}`"), again));
        }
        check_size(key, value)?;
        serde_json::from_str(value.text).map_err(|error| unparsed(&error, value))
    }

    /// An optional key that the layout has had since `version`.
    pub(crate) fn since<T: Deserialize<'a>>(
        &mut self,
        version: u64,
        key: &'static str,
    ) -> Result<Option<T>, Diagnostic> {
        if self.entries_named(key).next().is_some() && self.required::<u64>("version")? < version {
            let error = self.wrong(key, &format!("needs version {version} or later"));
            return Err(error.help(format!("write `\"version\": {version}`")));
        }
        self.optional(key)
    }

    /// Hands `read` a list of strings, so that its errors point into them. Where a string has
    /// escapes, they point at the key.
    pub(crate) fn with_strings<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&[Slice<'_>]) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.entries_named(key).all(|(_, value)| !value.text.contains('\\')) {
            let Bounded(strings) = self.required::<Bounded<&str>>(key)?;
            return read(&Vec::from_iter(strings.into_iter().map(|text| self.whole.part(text))));
        }
        let Bounded(strings) = self.required::<Bounded<String>>(key)?;
        read(&Vec::from_iter(strings.iter().map(|text| Slice::whole(text)))).map_err(|mut error| {
            error.labels.truncate(1);
            error.labels.iter_mut().for_each(|label| label.span = self.place(key));
            error
        })
    }

    /// Refuses the first key that was not asked for.
    pub(crate) fn finish(&self) -> Result<(), Diagnostic> {
        let is_known = |key: Slice<'_>| self.asked_for.contains(&unquoted(key).text);
        self.entries.iter().find(|&&(key, _)| !is_known(key)).map_or(Ok(()), |&(key, _)| {
            Err(not_a_board(&format!("unknown key {}", quoted(unquoted(key))), key)
                .suggest(unquoted(key).text, self.asked_for.iter().copied()))
        })
    }

    /// Where a key is, or else where the object starts.
    pub(crate) fn place(&self, key: &str) -> Span {
        self.entries_named(key).next().map_or(self.whole.cut(0..1), |(key, _)| key).span()
    }

    /// The error that a key's value breaks a rule, such as "must be a player".
    pub(crate) fn wrong(&self, key: &str, rule: &str) -> Diagnostic {
        Diagnostic::new(Code::BadFile, format!("\"{key}\" {rule}"))
            .label(self.place(key), "here")
            .help(SEE_A_SAMPLE)
    }

    fn entries_named(&self, key: &str) -> impl Iterator<Item = (Slice<'a>, Slice<'a>)> {
        self.entries.iter().copied().filter(move |&(name, _)| unquoted(name).text == key)
    }
}

/// An object's keys and values as they are written, in order and with any repeats.
struct Entries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.extend((self.0.len() < MOST_KEYS).then_some(entry));
        }
        Ok(self)
    }
}

/// Holds a value to the limits on notes and lines, and to the memory budget, before it is built.
fn check_size(key: &str, value: Slice<'_>) -> Result<(), Diagnostic> {
    /// About the most that a number, a string or a word takes in a list.
    const BYTES_AN_ITEM: usize = 32;
    if value.text.len() < 1 << 16 || matches!(key, "title" | "story") {
        return Ok(());
    }
    meter::poll()?;
    // Any other list stands for notes, and any other string for a line.
    let is_notes = !matches!(key, "moves" | "walls");
    let length = serde_json::from_str::<Vec<IgnoredAny>>(value.text).map_or(0, |items| items.len());
    let mut strings = value.text.split('"').skip(1).step_by(2);
    let limit = if length > 20_000_000 {
        "20 million items"
    } else if is_notes && length > 1_000_000 {
        "a million items"
    } else if is_notes && strings.any(|string| string.len() > 4 << 20) {
        "4 MiB in one string"
    } else {
        let separators = value.text.bytes().filter(|&it| it == b',' || is_notes && it == b' ');
        return memory::afford(separators.count().saturating_mul(BYTES_AN_ITEM));
    };
    let message = format!("\"{key}\" passes the limit of {limit}");
    Err(Diagnostic::new(Code::Limit, message).label(value.cut(0..1), "here"))
}

fn unquoted(key: Slice<'_>) -> Slice<'_> {
    key.cut(1..key.text.len() - 1)
}

fn not_a_board(cause: &str, place: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadFile, format!("this JSON is not a pz board: {cause}"))
        .label(place, "here")
        .help(SEE_A_SAMPLE)
}

fn unparsed(error: &serde_json::Error, text: Slice<'_>) -> Diagnostic {
    if let Err(too_deep) = check_nesting(text) {
        return too_deep;
    }
    let line_start: usize =
        text.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let place = text.cut(at..text.text.ceil_char_boundary(at + 1));
    let reason = error.to_string();
    let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
    // What follows "expected" is in the terms of Rust's types.
    let cause: String =
        reason.split(", expected").next().unwrap_or(reason).chars().take(80).collect();
    let (code, message) = match cause.as_str() {
        TOO_LONG => (Code::Limit, cause),
        _ if error.is_eof() => (Code::BadFile, "this JSON stops before its end".to_owned()),
        _ if error.is_syntax() => (Code::BadFile, format!("this is not valid JSON: {cause}")),
        _ => return not_a_board(&cause.replace("field", "key"), place),
    };
    Diagnostic::new(code, message).label(place, "here").help(SEE_A_SAMPLE)
}
