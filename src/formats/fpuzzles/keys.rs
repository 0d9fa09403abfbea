//! An object's values, each parsed when it is asked for, so that an error has its place.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::check_nesting;
use crate::formats::text::Slice;
use crate::meter::memory;

pub(crate) struct Keys<'a> {
    pub whole: Slice<'a>,
    values: BTreeMap<String, &'a RawValue>,
}

impl<'a> Keys<'a> {
    /// The object that a text starts with.
    pub(crate) fn first_in(text: Slice<'a>) -> Result<Self> {
        let mut stream = serde_json::Deserializer::from_str(text.text).into_iter();
        let values = stream.next().transpose().map_err(|error| malformed(&error, text))?;
        Ok(Self { whole: text.cut(0..stream.byte_offset()), values: values.unwrap_or_default() })
    }

    /// Refuses an object with more cells and clues than notes may have, or than memory can hold.
    pub(crate) fn check_size(&self) -> Result {
        const BYTES_AN_ITEM: usize = 32;
        let json = self.whole.text.as_bytes();
        if memchr::memchr2_iter(b'{', b'[', json).count() > 1_000_000 {
            let error = Diagnostic::new(Code::Limit, "a puzzle may have at most a million parts");
            return Err(error.label(self.whole, "this one has more"));
        }
        memory::afford(memchr::memchr_iter(b',', json).count().saturating_mul(BYTES_AN_ITEM))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.values.get(key).is_some_and(|value| value.get() == "true")
    }

    /// Where a key's value is, or else the whole object.
    pub(crate) fn place(&self, key: &str) -> Slice<'a> {
        self.values.get(key).map_or(self.whole, |value| self.whole.part(value.get()))
    }

    /// The default if the key is left out or `null`.
    pub(crate) fn get<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T> {
        let value: Option<T> = if self.has(key) { parse(self.place(key))? } else { None };
        Ok(value.unwrap_or_default())
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: Slice<'a>) -> Result<T> {
    serde_json::from_str(text.text).map_err(|error| malformed(&error, text))
}

/// The items of a list, unparsed.
pub(crate) fn items(list: Slice<'_>) -> Result<Vec<Slice<'_>>> {
    Ok(parse::<Vec<&RawValue>>(list)?.into_iter().map(|item| list.part(item.get())).collect())
}

fn malformed(error: &serde_json::Error, place: Slice<'_>) -> Diagnostic {
    let reason = error.to_string();
    // What follows is a place in this part alone, or in the terms of Rust's types.
    let cause = reason.split(" at line ").flat_map(|part| part.split(", expected")).next();
    let cause: String = cause.unwrap_or_default().chars().take(80).collect();
    check_nesting(place).err().unwrap_or_else(|| bad(place, &cause))
}

pub(crate) fn bad(place: Slice<'_>, cause: &str) -> Diagnostic {
    Diagnostic::at(Code::BadFile, place, format!("this is not a puzzle of f-puzzles: {cause}"))
}
