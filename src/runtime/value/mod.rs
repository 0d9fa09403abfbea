//! A script's values. They are reference-counted and copied on write, so changing one never changes
//! another.

mod access;
mod arithmetic;
mod compare;
mod decimal;
mod display;
mod equality;
mod function;
mod list;
mod map;
mod overlay;
mod sequence;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::rc::Rc;

pub(crate) use access::Mutation;
pub(crate) use arithmetic::on_integers;
pub(crate) use decimal::{as_integer, on_decimals};
pub(crate) use function::{Body, Function};
pub(crate) use list::List;
pub(crate) use map::Map;
pub(crate) use sequence::{Range, Sequence};
pub(crate) use text::Text;

use super::Result;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Board, Cell, Direction, Player};

const ROUND_IT: &str = "`round(x)` and `int(x)` make an integer of a decimal";

/// Two words: a whole word for the tag lets the machine test and write it in one step.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Integer(i64),
    Decimal(f64),
    Player(Player),
    Direction(Direction),
    Cell(Cell),
    Text(Rc<Text>),
    List(Rc<List>),
    Range(Rc<Range>),
    Map(Rc<Map>),
    Board(Rc<Board>),
    Function(Rc<Function>),
}

impl Value {
    /// The kind, as a message names it.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Bool(_) => "a boolean",
            Self::Integer(_) => "an integer",
            Self::Decimal(_) => "a decimal",
            Self::Player(_) => "a player",
            Self::Direction(_) => "a direction",
            Self::Cell(_) => "a cell",
            Self::Text(_) => "a string",
            Self::List(_) | Self::Range(_) => "a list",
            Self::Map(_) => "a map",
            Self::Board(_) => "a board",
            Self::Function(_) => "a function",
        }
    }

    /// The kind and, where that helps, the value.
    pub fn described(&self) -> String {
        match self {
            Self::None | Self::Board(_) => self.kind().into(),
            _ => format!("{} ({})", self.kind(), self.preview(40)),
        }
    }

    /// The error for finding this value where `wanted` is needed.
    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        let message = format!("this must be {wanted}, but it is {}", self.described());
        let error = Diagnostic::new(Code::WrongKind, message);
        match self {
            Self::Function(function) => error.help(function.how_to_call()),
            Self::Decimal(_) if wanted.contains("integer") => error.help(ROUND_IT),
            _ => error,
        }
    }

    pub const fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    #[inline(always)]
    pub(super) const fn is_shared(&self) -> bool {
        matches!(
            self,
            Self::Text(_)
                | Self::List(_)
                | Self::Range(_)
                | Self::Map(_)
                | Self::Board(_)
                | Self::Function(_)
        )
    }

    /// Assigns, with no call to the destructor where there is nothing to free.
    #[inline(always)]
    pub(super) fn set(&mut self, value: Self) {
        self.set_with(|| value);
    }

    /// The value is made after the old one is freed, so that it goes straight to its place. Built
    /// first and then copied, its two words would stall the processor on being read as one.
    #[inline(always)]
    pub(super) fn set_with(&mut self, make: impl FnOnce() -> Self) {
        self.free();
        std::mem::forget(std::mem::replace(self, make()));
    }

    /// Lets go of whatever it shares. A plain value may stay.
    #[inline(always)]
    pub(super) fn free(&mut self) {
        if self.is_shared() {
            std::hint::cold_path();
            self.release();
        }
    }

    #[inline(never)]
    fn release(&mut self) {
        *self = Self::None;
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self> {
        let mut items = items.into_iter();
        List::afford(items.size_hint().0 as u64)?;
        let items = items.by_ref().take(List::MAX_LEN + 1).map(Into::into).collect();
        List::new(items).map(Self::from)
    }

    /// A list of two values that hold no others.
    pub fn pair(first: impl Into<Self>, second: impl Into<Self>) -> Self {
        List::flat(vec![first.into(), second.into()]).into()
    }

    /// A map with a few named fields.
    pub fn record<const N: usize>(fields: [(&str, Self); N]) -> Result<Self> {
        let mut map = Map::default();
        fields.into_iter().try_for_each(|(name, value)| map.insert(name.into(), value))?;
        Ok(map.into())
    }

    /// A string that may be over the limit.
    pub fn text(text: String) -> Result<Self> {
        Text::check_len(text.len() as u64).map(|()| text.into())
    }

    /// What a loop over this value sees.
    pub fn items(&self) -> Option<Box<dyn Iterator<Item = Self> + '_>> {
        Some(match self {
            Self::Text(text) => Box::new(text.chars().map(Self::from)),
            Self::Map(map) => Box::new(map.keys().cloned()),
            _ => Box::new(self.sequence()?.iter()),
        })
    }

    pub fn count(&self) -> Option<u64> {
        match self {
            Self::Text(text) => Some(text.char_count() as u64),
            Self::Map(map) => Some(map.len() as u64),
            Self::List(list) => Some(list.len() as u64),
            _ => self.sequence().map(Sequence::len),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => |$it:ident| $value:expr;)*) => {$(
        impl From<$from> for Value {
            fn from($it: $from) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    () => |_nothing| Self::None;
    bool => |it| Self::Bool(it);
    i64 => |it| Self::Integer(it);
    i16 => |it| Self::Integer(it.into());
    u8 => |it| Self::Integer(it.into());
    usize => |it| Self::Integer(it as i64);
    Player => |it| Self::Player(it);
    Direction => |it| Self::Direction(it);
    Cell => |it| Self::Cell(it);
    String => |it| Self::Text(Rc::new(Text::new(it)));
    &str => |it| it.to_owned().into();
    char => |it| it.to_string().into();
    List => |it| Self::List(Rc::new(it));
    Range => |it| Self::Range(Rc::new(it));
    Map => |it| Self::Map(Rc::new(it));
    Text => |it| Self::Text(Rc::new(it));
    Function => |it| Self::Function(Rc::new(it));
    Board => |it| Self::Board(Rc::new(it));
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::None, Into::into)
    }
}
