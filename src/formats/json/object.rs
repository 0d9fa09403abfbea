//! A JSON object whose values are parsed when they are asked for, so that an error has its place.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::formats::build::{check_nesting, quoted};
use crate::formats::text::Slice;
use crate::meter::{self, memory};

const SEE_A_SAMPLE: &str = "`show as json` prints a board in the layout that pz reads";
/// Among so many keys, one is surely unknown or repeated, so the rest need not be kept.
const MOST_KEYS: usize = 1000;

pub(crate) struct Object<'a> {
    pub whole: Slice<'a>,
    /// Each key, without its quotes, and its value, in order and with any repeats.
    entries: Vec<(Slice<'a>, Slice<'a>)>,
}

impl<'a> Object<'a> {
    /// The object that a text starts with.
    pub(crate) fn first_in(text: Slice<'a>) -> Result<Self> {
        let entries = serde_json::Deserializer::from_str(text.text).deserialize_map(Entries(text));
        let entries = entries.map_err(|error| unparsed(&error, text))?;
        let rest = entries.last().map_or(text, |&(_, value)| text.after(value));
        Ok(Self { whole: text.through(rest.find(|c| c == '}').unwrap_or(rest)), entries })
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// The keys in order. Fails if there are so many that some were not kept.
    pub(crate) fn keys(&self) -> Result<impl Iterator<Item = &'a str>> {
        if self.entries.len() > MOST_KEYS {
            let message = format!("an object may have at most {MOST_KEYS} keys");
            return Err(Diagnostic::at(Code::Limit, self.whole.cut(0..1), message));
        }
        Ok(self.entries.iter().map(|(key, _)| key.text))
    }

    /// The text of a key's value, or else of the whole object. Of repeated keys, the last counts.
    pub(crate) fn value(&self, key: &str) -> Slice<'a> {
        self.entries.iter().rfind(|(name, _)| name.text == key).map_or(self.whole, |it| it.1)
    }

    pub(crate) fn required<T: Deserialize<'a>>(&self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| self.wrong(key, "is missing"))
    }

    /// `None` if the key is left out or `null`.
    pub(crate) fn optional<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>> {
        let Some((_, value)) = self.entry(key) else { return Ok(None) };
        check_size(key, value)?;
        parse(value)
    }

    /// The items of a list, or none if the key is left out.
    pub(crate) fn list<T: Deserialize<'a>>(&self, key: &str) -> Result<Vec<T>> {
        self.optional(key).map(Option::unwrap_or_default)
    }

    /// The strings of a list, each with where it starts in the file. A place after an escape
    /// is then a little early.
    pub(crate) fn strings(&self, key: &str) -> Result<Vec<(usize, String)>> {
        let start = |raw: &'a RawValue| self.whole.part(raw.get()).span().start() + 1;
        Ok(self.list(key)?.into_iter().map(start).zip(self.list(key)?).collect())
    }

    /// Refuses a key that is repeated or unknown, since it may be a slip for a known one.
    pub(crate) fn check_keys(&self, known: &[&str]) -> Result {
        for &(key, _) in &self.entries {
            let refuse =
                |fault| Diagnostic::at(Code::BadFile, key, format!("{fault} key {}", quoted(key)));
            if !known.contains(&key.text) {
                let error = refuse("unknown").help(SEE_A_SAMPLE);
                return Err(error.suggest(key.text, known.iter().copied()));
            } else if self.place(key.text) != key.span() {
                return Err(refuse("duplicate").help("keep one of the two"));
            }
        }
        Ok(())
    }

    /// Where a key is, or else where the object starts.
    pub(crate) fn place(&self, key: &str) -> Span {
        self.entry(key).map_or(self.whole.cut(0..1), |(key, _)| key).span()
    }

    /// The error that a key's value breaks a rule, such as "must be a player".
    pub(crate) fn wrong(&self, key: &str, rule: &str) -> Diagnostic {
        Diagnostic::at(Code::BadFile, self.place(key), format!("\"{key}\" {rule}"))
            .help(SEE_A_SAMPLE)
    }

    fn entry(&self, key: &str) -> Option<(Slice<'a>, Slice<'a>)> {
        self.entries.iter().copied().find(|(name, _)| name.text == key)
    }
}

/// Finds the keys and values of the object that starts this text.
struct Entries<'a>(Slice<'a>);

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Vec<(Slice<'a>, Slice<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            // The last entry is always kept, since the object ends right after it.
            entries.truncate(MOST_KEYS);
            entries.push((self.0.part(key.get().trim_matches('"')), self.0.part(value.get())));
        }
        Ok(entries)
    }
}

/// Holds a value to the limits on notes and lines, and to the memory budget, before it is built.
fn check_size(key: &str, value: Slice<'_>) -> Result {
    /// About the most that a number, a string or a word takes in a list.
    const BYTES_AN_ITEM: usize = 32;
    if value.text.len() < 1 << 16 || matches!(key, "title" | "story") {
        return Ok(());
    }
    meter::poll()?;
    // Any other list stands for notes, and any other string for a line.
    let is_notes = !matches!(key, "moves" | "walls");
    let length = parse::<Vec<IgnoredAny>>(value).map_or(0, |items| items.len());
    let limit = if length > 20_000_000 {
        "20 million items"
    } else if is_notes && length > 1_000_000 {
        "a million items"
    } else if is_notes && value.text.split('"').skip(1).step_by(2).any(|it| it.len() > 4 << 20) {
        "4 MiB in one string"
    } else {
        let separators = value.text.bytes().filter(|&it| it == b',' || is_notes && it == b' ');
        return memory::afford(separators.count().saturating_mul(BYTES_AN_ITEM));
    };
    let message = format!("\"{key}\" exceeds the limit of {limit}");
    Err(Diagnostic::at(Code::Limit, value.cut(0..1), message))
}

fn parse<'a, T: Deserialize<'a>>(text: Slice<'a>) -> Result<T> {
    serde_json::from_str(text.text).map_err(|error| unparsed(&error, text))
}

fn unparsed(error: &serde_json::Error, text: Slice<'_>) -> Diagnostic {
    let lines = text.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = (lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
    let place = text.cut(text.text.floor_char_boundary(at)..text.text.ceil_char_boundary(at + 1));
    // The rest is in the terms of Rust's types, or a place in this value alone.
    let reason = error.to_string().replace("field", "key");
    let cause = reason.split(" at line ").flat_map(|it| it.split(", expected")).next();
    let message = match (error.is_eof(), error.is_syntax(), cause.unwrap_or_default()) {
        (true, _, _) => "this JSON stops before its end".to_owned(),
        (_, true, cause) => format!("this is not valid JSON: {cause:.80}"),
        (_, _, cause) => format!("this value does not fit: {cause:.80}"),
    };
    let error = Diagnostic::at(Code::BadFile, place, message).help(SEE_A_SAMPLE);
    check_nesting(text).err().unwrap_or(error)
}
