//! Styled text that names no terminal: each front end paints it in its own way.

use std::ops::{Add, AddAssign};

use textwrap::{Options, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A colour of the reader's own palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Faint,
    Normal,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub colour: Option<Colour>,
    pub weight: Weight,
    /// The colour is the background's.
    pub is_inverted: bool,
}

/// Runs of text, each in its look.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line(Vec<(Look, String)>);

impl Colour {
    /// The one with the nearest hue, or `None` for a grey.
    pub(crate) fn nearest(rgb: [u8; 3]) -> Option<Self> {
        let (least, most) = (rgb.into_iter().min()?, rgb.into_iter().max()?);
        // Orange counts as yellow.
        match rgb.map(|part| part - least > (most - least) / 5 * 2) {
            _ if most - least < 32 => None,
            [true, true, _] => Some(Self::Yellow),
            [true, _, true] => Some(Self::Magenta),
            [false, true, true]
                if rgb[2] - least > (rgb[1] - least).saturating_add((most - least) / 4) =>
            {
                Some(Self::Blue)
            }
            [_, true, true] => Some(Self::Cyan),
            [true, ..] => Some(Self::Red),
            [_, true, _] => Some(Self::Green),
            _ => Some(Self::Blue),
        }
    }
}

impl Look {
    pub(crate) const PLAIN: Self =
        Self { colour: None, weight: Weight::Normal, is_inverted: false };
    pub(crate) const FAINT: Self = Self { weight: Weight::Faint, ..Self::PLAIN };
    pub(crate) const BOLD: Self = Self { weight: Weight::Bold, ..Self::PLAIN };

    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    pub(crate) const fn inverted(self) -> Self {
        Self { is_inverted: true, ..self }
    }

    pub(crate) fn on(self, text: impl Into<String>) -> Line {
        Line(vec![(self, text.into())])
    }
}

impl Line {
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Look, &str)> {
        self.0.iter().map(|(look, text)| (*look, text.as_str()))
    }

    /// In a terminal's columns.
    pub(crate) fn width(&self) -> usize {
        self.runs().map(|(_, text)| text.width()).sum()
    }

    /// No wider than this, with `…` for what is cut off.
    pub(crate) fn clipped(&self, width: usize) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let mut used = 0;
        let kept = self.chars().take_while(|&(_, c)| {
            used += width_of(c);
            used < width
        });
        kept.map(|(look, c)| look.on(c)).collect::<Self>() + "…".repeat(width.min(1))
    }

    /// Lines no wider than this, broken at each line end and, where they can be, at a space.
    pub(crate) fn wrapped(&self, width: usize) -> Vec<Self> {
        let text: String = self.runs().map(|(_, text)| text).collect();
        let options = Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
        let mut chars = self.chars();
        // Wrapping drops some spaces and line ends, and every other character keeps its look.
        let mut styled = |c| chars.find(|&(_, own)| own == c).map(|(look, c)| look.on(c));
        let lines = textwrap::wrap(&text, options).into_iter().filter(|line| !line.is_empty());
        lines.map(|line| line.chars().filter_map(&mut styled).collect()).collect()
    }

    fn chars(&self) -> impl Iterator<Item = (Look, char)> {
        self.runs().flat_map(|(look, text)| text.chars().map(move |c| (look, c)))
    }
}

/// Entries side by side, as many on a line as fit.
pub(crate) fn flowed(entries: &[Line], width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + entry.width() <= width => {
                *line += Line::from("  ") + entry.clone();
            }
            _ => lines.extend(entry.wrapped(width)),
        }
    }
    lines
}

/// A control character is shown as a picture of itself.
fn width_of(c: char) -> usize {
    c.width().unwrap_or(1)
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
