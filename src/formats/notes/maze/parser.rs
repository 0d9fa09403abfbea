//! A recursive-descent parser over the words of one note. This file has the cursor, and the parts that
//! several kinds of note share. `reaction` adds the grammar of rules.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, Result, Span, one_of};
use crate::formats::build::quoted;
use crate::formats::notes::note::bad_note;
use crate::formats::text::Slice;
use crate::rules::{Cell, Limit, Mode, Player, Rulebook, Tile, Win};

/// These can't be names, and nor can the words for tiles, modes and wins.
const RESERVED: &str = "on enter leave bump move by if it becomes mover nothing gain spend stops \
    turns lose slides steps along back toward some no under beside have and is called looks ground \
    goal piece player mode win within lost fell title story where";

pub(super) struct NoteParser<'r, 'a> {
    pub rulebook: &'r Rulebook,
    pub words: Vec<Slice<'a>>,
    pub next: usize,
}

impl<'a> NoteParser<'_, 'a> {
    pub(super) fn peek(&self) -> Option<Slice<'a>> {
        self.words.get(self.next).copied()
    }

    /// The word that was taken last.
    pub(super) fn last(&self) -> Slice<'a> {
        self.words[self.next - 1]
    }

    pub(super) fn sees(&self, word: &str) -> bool {
        self.peek().is_some_and(|next| says(next, word))
    }

    pub(super) fn take(&mut self, word: &str) -> bool {
        let is_there = self.sees(word);
        self.next += usize::from(is_there);
        is_there
    }

    /// Takes the next word, which `parse` must accept. `near` are the words to suggest if it doesn't.
    pub(super) fn word<'n, T>(
        &mut self,
        wanted: &str,
        near: impl IntoIterator<Item = &'n str>,
        parse: impl FnOnce(Slice<'a>) -> Option<T>,
    ) -> Result<T> {
        let too_soon = |label| bad_note(self.last(), "this note stops too soon", label);
        let word = self.peek().ok_or_else(|| too_soon(format!("{wanted} must follow")))?;
        self.next += 1;
        parse(word).ok_or_else(|| {
            let message = format!("this must be {wanted}, not {}", quoted(word));
            Diagnostic::at(Code::BadNote, word, message).suggest(word.text, near)
        })
    }

    pub(super) fn one_of(&mut self, words: &[&'static str]) -> Result<&'static str> {
        let find = |found| words.iter().copied().find(|word| says(found, word));
        self.word(&listed(words), words.iter().copied(), find)
    }

    /// Refuses any word that is left.
    pub(super) fn end(&self) -> Result {
        self.peek().map_or(Ok(()), |extra| {
            Err(bad_note(extra, "this note is too long", "it should end before this word"))
        })
    }

    /// An error at the word that was taken last.
    pub(super) fn refuse(&self, message: &str, help: &str) -> Diagnostic {
        Diagnostic::at(Code::BadNote, self.last(), message).help(help)
    }

    /// The error for a word that names nothing. It may suggest one of the maze's names, or of `words`.
    pub(super) fn unknown_name(&self, word: Slice<'_>, words: &[&str]) -> Diagnostic {
        let names = self.rulebook.names().iter().map(|named| named.name.as_str());
        bad_note(word, format!("no tile or piece is called {}", quoted(word)), "unknown name")
            .help("a note such as `k is ice called key` gives a name")
            .suggest(word.text, names.chain(words.iter().copied()))
    }
}

pub(super) fn says(word: Slice<'_>, wanted: &str) -> bool {
    word.text.eq_ignore_ascii_case(wanted)
}

pub(super) fn player(word: Slice<'_>) -> Option<Player> {
    Win::named(word.text)?.player()
}

/// Checks a word that a note gives to a tile, a piece or a count.
pub(super) fn name(word: Slice<'_>) -> Result<String> {
    let text = word.text;
    within(Limit::NameLength, text.chars().count(), word.span())?;
    let is_taken = RESERVED.split(' ').chain(Tile::words()).any(|own| says(word, own))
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

/// Refuses a note that brings the number of some things past their limit.
pub(super) fn within(limit: Limit, number: usize, place: Span) -> Result {
    limit.allows(number).map_err(|limit| {
        Diagnostic::new(Code::Limit, limit.in_words()).label(place, "this passes the limit")
    })
}

pub(super) fn listed(words: impl IntoIterator<Item = impl Display>) -> String {
    one_of(words.into_iter().map(|word| format!("`{word}`")), "or")
}
