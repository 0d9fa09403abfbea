//! How a setter wants a clue to be named, worded and drawn.

use super::{Figure, LineEnds, Patch};
use crate::diagnostic::one_of;

const SHAPES: [&str; 8] = ["line", "cage", "shade", "circle", "square", "dot", "outside", "none"];

/// Apart from black, values can be read on all of these.
const COLOURS: [(&str, &str); 18] = [
    ("red", "#f08080"),
    ("orange", "#f8b060"),
    ("yellow", "#f0e060"),
    ("gold", "#e0c040"),
    ("lime", "#c0e860"),
    ("green", "#70c878"),
    ("teal", "#58c0b8"),
    ("cyan", "#78e0f0"),
    ("blue", "#80b0f0"),
    ("purple", "#b890e0"),
    ("violet", "#d8a8f0"),
    ("magenta", "#e880d8"),
    ("pink", "#f8b0d0"),
    ("brown", "#c09870"),
    ("grey", "#b8b8b8"),
    ("gray", "#b8b8b8"),
    ("white", "#fff"),
    ("black", "#000"),
];

/// The text of each of [`Style::KEYS`], if it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style([Option<String>; 4]);

impl Style {
    pub const KEYS: [&str; 4] = ["name", "says", "look", "label"];
    /// The most characters in the text of each key.
    const LONGEST: [usize; 4] = [60, 2000, 30, 12];

    /// What hints and errors call the clue.
    pub fn name(&self) -> Option<&str> {
        self.0[0].as_deref()
    }

    /// The rule as players read it.
    pub fn says(&self) -> Option<&str> {
        self.0[1].as_deref()
    }

    pub fn look(&self) -> Option<Figure<'_>> {
        figure(self.0[2].as_deref()?)
    }

    pub fn label(&self) -> Option<&str> {
        self.0[3].as_deref()
    }

    /// The keys that were given, with their texts.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        Self::KEYS.into_iter().zip(&self.0).filter_map(|(key, text)| Some((key, text.as_deref()?)))
    }

    /// Sets a key, with single spaces between its words. The error is a message.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let Some(at) = Self::KEYS.iter().position(|&own| own == key) else {
            let keys = one_of(Self::KEYS.map(|key| format!("`{key}:`")), "and");
            return Err(format!("a clue has no option {key:.40?}; it takes {keys}"));
        };
        let (text, longest) =
            (Vec::from_iter(text.split_whitespace()).join(" "), Self::LONGEST[at]);
        if !(1..=longest).contains(&text.chars().count()) || text.contains(char::is_control) {
            return Err(format!("`{key}:` takes from 1 to {longest} printable characters"));
        } else if key == "look" && figure(&text).is_none() {
            let (shapes, colours) =
                (one_of(SHAPES, "or"), COLOURS.map(|(name, _)| name).join(", "));
            return Err(format!(
                "{text:?} is not a look: write {shapes}, and then perhaps a colour: {colours}, or \
                 one such as #ffa040"
            ));
        }
        self.0[at] = Some(text);
        Ok(())
    }
}

fn figure(look: &str) -> Option<Figure<'_>> {
    let (shape, given) = match look.split_once(' ') {
        Some((shape, word)) => (shape, Some(colour(word)?)),
        None => (look, None),
    };
    let (fill, ink) = (given.unwrap_or("#b8b8b8"), given.unwrap_or("#000"));
    Some(match shape {
        "line" => Figure::Line { colour: fill, width: 12, ends: LineEnds::Plain },
        "cage" => Figure::Cage(ink),
        "shade" => Figure::Shade(Patch::Cell, fill),
        "circle" => Figure::Shade(Patch::Circle, fill),
        "square" => Figure::Shade(Patch::Square, fill),
        "dot" => Figure::Dot(fill),
        "outside" => Figure::Outside(None, ink),
        "none" => Figure::None,
        _ => return None,
    })
}

fn colour(word: &str) -> Option<&str> {
    let is_hex = |digits: &str| {
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let named = COLOURS.iter().find(|(name, _)| *name == word).map(|&(_, code)| code);
    named.or_else(|| word.strip_prefix('#').is_some_and(is_hex).then_some(word))
}
