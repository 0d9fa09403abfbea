//! How a setter wants a clue to be named, worded and drawn.

use super::{Figure, LineEnds, Patch};
use crate::diagnostic::one_of;

const SHAPES: [&str; 8] = ["line", "cage", "shade", "circle", "square", "dot", "outside", "none"];

/// Apart from black, values can be read on all of these.
const COLOURS: [(&str, &str); 13] = [
    ("red", "#f08080"),
    ("orange", "#f8b060"),
    ("yellow", "#f0e060"),
    ("green", "#70c878"),
    ("teal", "#58c0b8"),
    ("blue", "#80b0f0"),
    ("purple", "#b890e0"),
    ("pink", "#f8b0d0"),
    ("brown", "#c09870"),
    ("grey", "#b8b8b8"),
    ("gray", "#b8b8b8"),
    ("white", "#fff"),
    ("black", "#000"),
];

/// The text of each of [`ClueStyle::KEYS`], if it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClueStyle([Option<String>; 4]);

impl ClueStyle {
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

    /// As a rule would speak of it: `green line`. `None` if it has no look, or is not drawn.
    pub(super) fn look_in_words(&self) -> Option<String> {
        let look = self.0[2].as_deref().filter(|_| self.look() != Some(Figure::None))?;
        let (shape, colour) = look.split_once(' ').unwrap_or((look, "grey"));
        Some(format!("{} {shape}", colour.replace("gray", "grey")))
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
            let shapes = one_of(SHAPES, "or");
            return Err(format!(
                "{text:?} is not a look: write {shapes}, and then perhaps a colour, such as orange \
                 or #ffa040"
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

/// Our own shade of a common colour. Any other CSS name or `#` code stands as it is.
fn colour(word: &str) -> Option<&str> {
    let is_plain = word.trim_start_matches('#').bytes().all(|byte| byte.is_ascii_alphanumeric());
    let own = COLOURS.iter().find(|(name, _)| *name == word).map(|&(_, code)| code);
    own.or_else(|| {
        let is_opaque = color::parse_color(word).ok()?.components[3] == 1.0;
        (is_plain && is_opaque).then_some(word)
    })
}
