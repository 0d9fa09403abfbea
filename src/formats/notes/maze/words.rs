//! The words of a maze's notes: which are the grammar's, and what a name or a look may be.

use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::quoted;
use crate::formats::notes::note::bad_note;
use crate::formats::text::Slice;
use crate::rules::{Cell, Limit, Looks, Mode, Player, Tile, Win};

/// With the words for tiles, modes and wins, these can't be names.
const GRAMMAR: &str = "on enter leave bump move by if it becomes mover nothing gain spend stops \
    turns lose slides steps along back toward some no under beside have and is called looks ground \
    goal piece player mode win within lost fell title story where";

pub(super) fn says(word: Slice<'_>, wanted: &str) -> bool {
    word.text.eq_ignore_ascii_case(wanted)
}

pub(super) fn player(word: Slice<'_>) -> Option<Player> {
    Win::named(word.text)?.player()
}

/// Checks a word that a note gives to a tile, a piece or a count.
pub(super) fn name(word: Slice<'_>) -> Result<String, Diagnostic> {
    let text = word.text;
    within(Limit::NameLength, text.chars().count(), word.span())?;
    let is_taken = GRAMMAR.split(' ').chain(Tile::words()).any(|own| says(word, own))
        || Mode::named(text).is_some()
        || Win::named(text).is_some()
        || Cell::named(text).is_some();
    let is_spelled_well = text.contains(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    let (label, help) = match (is_taken, is_spelled_well) {
        (false, true) => return Ok(text.into()),
        (true, _) => ("notes already use this word", format!("try another, such as `my-{text}`")),
        _ => ("not a name", "a name is letters, digits and hyphens, such as `red-key2`".into()),
    };
    Err(bad_note(word, format!("{} can't be a name", quoted(word)), label).help(help))
}

/// Adds one word of `NAME looks …`: a colour, or else a character.
pub(super) fn add_look(looks: &mut Looks, word: Slice<'_>) -> Result<(), Diagnostic> {
    let text = word.text;
    let is_glyph = text.graphemes(true).count() == 1
        && text.len() <= 64
        && text
            .starts_with(|first: char| first.is_ascii_graphic() || first.escape_debug().len() == 1);
    let is_new = match Looks::rgb(text) {
        Some(rgb) => looks.colour.get_or_insert_with(|| (text.into(), rgb)).1 == rgb,
        None if is_glyph => looks.glyph.get_or_insert_with(|| text.into()) == text,
        None => {
            let message = format!("{} is neither one character nor a colour", quoted(word));
            return Err(bad_note(word, message, "not a look").help(
                "write one character or emoji, a CSS colour such as `gold` or `#ffd700`, or both",
            ));
        }
    };
    is_new.then_some(()).ok_or_else(|| {
        bad_note(word, "this name already has another look", "one too many")
            .help("a name may have one character and one colour")
    })
}

/// Refuses a note that brings the number of some things past their limit.
pub(super) fn within(limit: Limit, number: usize, place: Span) -> Result<(), Diagnostic> {
    limit.allows(number).map_err(|limit| {
        Diagnostic::new(Code::Limit, limit.in_words()).label(place, "there are more by here")
    })
}
