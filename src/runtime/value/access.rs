//! Reading and writing the parts of a value: `xs[i]`, `xs[2..-2]`, `m[key]`.

use super::overlay::make_mut;
use super::{Map, Range, Value};
use crate::diagnostic::{Code, Diagnostic, count, one_of};
use crate::meter::Meter;
use crate::runtime::Result;
use crate::syntax::tree::Arithmetic;

const NO_METHODS: &str =
    "only a map has fields, and nothing has methods: write `len(xs)`, not `xs.len()`";

/// What an assignment does to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutation {
    Set,
    Apply(Arithmetic),
    /// `+= [item]`, given the item alone.
    Push,
}

impl Mutation {
    /// Whether it is a `+=`.
    pub const fn adds(self) -> bool {
        matches!(self, Self::Push | Self::Apply(Arithmetic::Add))
    }
}

impl Value {
    pub fn index(&self, key: &Self, meter: &mut Meter<'_>) -> Result<Self> {
        if let Self::Map(map) = self {
            return map.get_cloned(key, meter)?.ok_or_else(|| missing_key(key, Some(map)));
        }
        let len = self.count().ok_or_else(|| self.has_no_parts())?;
        let (start, end) = match key {
            Self::Range(range) if !range.of_players => slice_bounds(range, len)?,
            _ => self.position(key, len).map(|at| (at, at + 1))?,
        };
        match (self, key) {
            (Self::Text(text), _) => Ok(text.slice(start as usize, end as usize).into()),
            (Self::List(list), Self::Range(_)) => {
                Ok(list.slice(start as usize, end as usize).into())
            }
            (Self::List(list), _) => Ok(list.item(start as usize)),
            (Self::Range(range), Self::Range(_)) => Ok(range.slice(start, end)),
            _ => self.sequence().map(|items| items.item(start)).ok_or_else(|| self.has_no_parts()),
        }
    }

    /// Changes the part that `keys` lead to, in place. On an error, nothing has changed.
    pub fn change(
        &mut self,
        keys: &[Self],
        change: Mutation,
        value: Self,
        meter: &mut Meter<'_>,
    ) -> Result {
        let Some((last, outer)) = keys.split_last() else {
            return self.change_whole(change, value);
        };
        let wrapping = usize::from(change == Mutation::Push);
        let depth = (value.depth_inside(keys.len() + wrapping)? + wrapping)
            .max(last.depth_inside(keys.len())?);
        let mut holder = self;
        for (level, key) in outer.iter().enumerate() {
            holder = holder.part_mut(key, depth + outer.len() - level, meter)?;
        }
        match holder {
            Self::Map(map) if change == Mutation::Set => {
                make_mut(map).set(last.clone(), value, meter)
            }
            _ => holder.part_mut(last, depth, meter)?.change_whole(change, value),
        }
    }

    fn change_whole(&mut self, change: Mutation, value: Self) -> Result {
        match change {
            Mutation::Set => *self = value,
            Mutation::Apply(operator) => self.apply(operator, &value)?,
            Mutation::Push => self.push(value)?,
        }
        Ok(())
    }

    fn part_mut(&mut self, key: &Self, depth: usize, meter: &mut Meter<'_>) -> Result<&mut Self> {
        match self {
            Self::Map(map) => {
                make_mut(map).value_mut(key, depth, meter)?.ok_or_else(|| missing_key(key, None))
            }
            Self::Text(_) => Err(Diagnostic::new(
                Code::WrongKind,
                "a string's characters can't be changed one by one",
            )
            .help("build a new string from slices, or use `replace`")),
            _ => {
                let at = self.position(key, self.count().ok_or_else(|| self.has_no_parts())?)?;
                self.list_mut()?.item_mut(at as usize, depth)
            }
        }
    }

    /// The index from 0 for one that counts from 1, or from -1 at the end.
    fn position(&self, key: &Self, len: u64) -> Result<u64> {
        let &Self::Integer(index) = key else {
            let message = format!("an index must be an integer, but this is {}", key.described());
            let mut error = Diagnostic::new(Code::WrongKind, message);
            error.help = match key {
                Self::Decimal(_) => Some(super::ROUND_IT.into()),
                Self::Text(_) => Some(NO_METHODS.into()),
                _ => None,
            };
            return Err(error);
        };
        match index.unsigned_abs() {
            0 => Err(index_zero()),
            distance if distance <= len => {
                Ok(if index > 0 { distance - 1 } else { len - distance })
            }
            _ => {
                let size =
                    count(len, if matches!(self, Self::Text(_)) { "character" } else { "item" });
                Err(Diagnostic::new(
                    Code::BadIndex,
                    format!("index {index} is outside {} of {size}", self.kind()),
                ))
            }
        }
    }

    fn has_no_parts(&self) -> Diagnostic {
        let error =
            Diagnostic::new(Code::WrongKind, format!("{} can't be indexed", self.described()));
        match self {
            Self::Board(_) => {
                error.help("ask the current board with `content(r2c3)`, and change it with `edit`")
            }
            Self::Function(function) => error.help(function.how_to_call()),
            Self::Cell(_) => error.help("use `row(c)` and `col(c)`"),
            _ => error.help("only a list, a string or a map can"),
        }
    }
}

fn slice_bounds(range: &Range, len: u64) -> Result<(u64, u64)> {
    let start = match range.first {
        0 => return Err(index_zero()),
        first @ 1.. => (first as u64 - 1).min(len),
        first => len.saturating_sub(first.unsigned_abs()),
    };
    let end = match range.last {
        last @ 0.. => (last as u64).min(len),
        last => (len + 1).saturating_sub(last.unsigned_abs()),
    };
    Ok((start, end.max(start)))
}

fn index_zero() -> Diagnostic {
    Diagnostic::new(Code::BadIndex, "there is no index 0: everything counts from 1")
        .help("the first item is `xs[1]`, and the last is `xs[-1]`")
}

#[cold]
fn missing_key(key: &Value, map: Option<&Map>) -> Diagnostic {
    const MOST_LISTED: usize = 6;
    let listed = map.filter(|map| (1..=MOST_LISTED).contains(&map.len())).map(|map| {
        format!("it has only {}; ", one_of(map.keys().map(|key| key.preview(20)), "and"))
    });
    let advice = "check first with `key in m`, or use `get(m, key, default)`";
    Diagnostic::new(Code::MissingKey, format!("this map has no key {}", key.preview(60)))
        .help(listed.unwrap_or_default() + advice)
}
