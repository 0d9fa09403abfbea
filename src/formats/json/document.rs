//! The layout as it is read. An unknown key is an error, since it may be a slip for a known one.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::rules::Maze;

/// What every version has, whatever else it adds.
#[derive(Deserialize)]
pub struct Header {
    pub version: u64,
    pub game: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MazeDocument<'a> {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "game")]
    _game: IgnoredAny,
    #[serde(borrow)]
    pub rows: Bounded<&'a str>,
    pub turn: Option<i64>,
    pub winner: Option<i64>,
    pub moves: Option<&'a str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SudokuDocument {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "game")]
    _game: IgnoredAny,
    pub givens: Values,
    pub placed: Option<Values>,
    pub signs: Option<Bounded<Sign>>,
    #[serde(default)]
    pub moves: Vec<(i64, i64)>,
}

/// Rows of values, with 0 for none.
pub type Values = Bounded<Bounded<u8>>;

/// Two cells, each as its row and column.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub lesser: (u8, u8),
    pub greater: (u8, u8),
}

/// What the error says when a [`Bounded`] list is too long.
pub const TOO_LONG: &str = "this list is longer than any board";

/// A list that is refused as soon as it outgrows the largest board.
pub struct Bounded<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Bounded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(BoundedVisitor(PhantomData))
    }
}

struct BoundedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedVisitor<T> {
    type Value = Bounded<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == Maze::MAX_SIDE {
                return Err(A::Error::custom(TOO_LONG));
            }
            items.push(item);
        }
        Ok(Bounded(items))
    }
}
