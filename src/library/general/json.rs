//! Values to JSON and back.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::{Meter, memory};
use crate::runtime::{Argument, List, Map, Result, Text, Value};

pub(crate) fn write(value: &Value, meter: &mut Meter<'_>) -> Result<Value> {
    let mut writer = JsonWriter { text: Text::default(), meter };
    writer.value(value).map(|()| writer.text.into())
}

struct JsonWriter<'m, 'a> {
    text: Text,
    meter: &'m mut Meter<'a>,
}

impl JsonWriter<'_, '_> {
    fn value(&mut self, value: &Value) -> Result {
        self.meter.charge(1)?;
        match value {
            Value::None => self.text.append("null"),
            Value::Bool(_) | Value::Integer(_) | Value::Decimal(_) => {
                self.text.append(&value.to_text()?)
            }
            Value::Function(function) => Err(function.cannot("be written as JSON")),
            Value::Map(map) => self.object(map),
            _ if let Some(items) = value.sequence() => {
                List::check_len(items.len())?;
                self.bracketed(["[", "]"], items.iter(), |this, item| this.value(&item))
            }
            _ => self.string(&value.to_text()?),
        }
    }

    /// A key that is no string is written as it prints, which must not make two keys one.
    fn object(&mut self, map: &Map) -> Result {
        let mut names = Map::default();
        self.bracketed(["{", "}"], map.entries(), |this, (key, value)| {
            let (name, earlier) = (key.to_text()?, names.len());
            this.string(&name)?;
            if names.place(name.into(), Value::None, this.meter)? < earlier {
                let message =
                    format!("{} and another key are the same string in JSON", key.preview(40));
                return Err(Diagnostic::new(Code::BadValue, message));
            }
            this.text.append(":")?;
            this.value(value)
        })
    }

    fn bracketed<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result,
    ) -> Result {
        self.text.append(open)?;
        for (index, item) in items.enumerate() {
            self.text.append(if index == 0 { "" } else { "," })?;
            write(self, item)?;
        }
        self.text.append(close)
    }

    fn string(&mut self, text: &str) -> Result {
        // An escape takes up to six bytes.
        memory::afford(text.len() + 5 * text.bytes().filter(|&byte| byte < b' ').count())?;
        self.text.append(&serde_json::Value::from(text).to_string())
    }
}

pub(crate) fn read(argument: Argument<'_>, meter: &mut Meter<'_>) -> Result<Value> {
    let mut json =
        serde_json::Deserializer::from_str(argument.text()?.trim_start_matches('\u{feff}'));
    let mut reader = JsonReader { meter, failure: None };
    let value = (&mut reader).deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    value.map_err(|cause| {
        reader.failure.unwrap_or_else(|| match cause.to_string() {
            cause if cause.starts_with("recursion limit") => {
                argument.error(Code::Limit, "this JSON is nested more than 127 levels deep")
            }
            cause => argument.error(Code::BadValue, format!("this is not JSON: {cause}")),
        })
    })
}

struct JsonReader<'m, 'a> {
    meter: &'m mut Meter<'a>,
    /// One of pz's own limits, which serde's error can't carry.
    failure: Option<Diagnostic>,
}

impl JsonReader<'_, '_> {
    /// Counts the work of adding an item, unless that has failed.
    fn added<E: de::Error>(&mut self, outcome: Result) -> std::result::Result<(), E> {
        let outcome = outcome.and_then(|()| memory::settle(self.meter));
        self.failure = outcome.and_then(|()| self.meter.charge(1)).err();
        if self.failure.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

type Read<E> = std::result::Result<Value, E>;

impl<'de> DeserializeSeed<'de> for &mut JsonReader<'_, '_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Read<D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonReader<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Read<E> {
        Ok(Value::None)
    }

    fn visit_bool<E>(self, it: bool) -> Read<E> {
        Ok(it.into())
    }

    fn visit_i64<E>(self, it: i64) -> Read<E> {
        Ok(it.into())
    }

    fn visit_u64<E>(self, it: u64) -> Read<E> {
        Ok(i64::try_from(it).map_or(Value::Decimal(it as f64), Value::from))
    }

    fn visit_f64<E>(self, it: f64) -> Read<E> {
        Ok(Value::Decimal(it))
    }

    fn visit_str<E>(self, it: &str) -> Read<E> {
        Ok(it.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Read<A::Error> {
        let mut list = List::default();
        while let Some(item) = items.next_element_seed(&mut *self)? {
            self.added(list.push(item))?;
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Read<A::Error> {
        let mut map = Map::default();
        while let Some(key) = entries.next_key_seed(&mut *self)? {
            let value = entries.next_value_seed(&mut *self)?;
            let outcome = map.set(key, value, self.meter);
            self.added(outcome)?;
        }
        Ok(map.into())
    }
}
