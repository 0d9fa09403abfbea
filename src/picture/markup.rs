//! Styled text that names no terminal: each front end paints it in its own way.

use std::ops::{Add, AddAssign};

/// A colour of the reader's own palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Faint,
    Normal,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colour: Option<Colour>,
    pub weight: Weight,
    /// The colour is the background's.
    pub is_inverted: bool,
}

/// Runs of text, each in its look.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<(Look, String)>);

impl Look {
    pub const PLAIN: Self = Self { colour: None, weight: Weight::Normal, is_inverted: false };
    pub const FAINT: Self = Self { weight: Weight::Faint, ..Self::PLAIN };
    pub const BOLD: Self = Self { weight: Weight::Bold, ..Self::PLAIN };

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    pub const fn inverted(self) -> Self {
        Self { is_inverted: true, ..self }
    }

    pub fn on(self, text: impl Into<String>) -> Line {
        Line(vec![(self, text.into())])
    }
}

impl Line {
    pub fn runs(&self) -> impl Iterator<Item = (Look, &str)> {
        self.0.iter().map(|(look, text)| (*look, text.as_str()))
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Look::PLAIN.on(text)
    }
}

impl<T: Into<Self>> AddAssign<T> for Line {
    fn add_assign(&mut self, more: T) {
        for (look, text) in more.into().0 {
            match self.0.last_mut() {
                Some((last, run)) if *last == look => *run += &text,
                _ => self.0.push((look, text)),
            }
        }
    }
}

impl<T: Into<Self>> Add<T> for Line {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl FromIterator<Self> for Line {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}
