//! One line under `where`, cut into words.

use crate::diagnostic::{Code, Diagnostic, Span, one_of};
use crate::formats::build::quoted;
use crate::formats::text::{Slice, is_space};

/// The notes that go with either game.
pub(crate) const SHARED_KEYWORDS: [&str; 2] = ["title", "story"];

/// One fact, without its comment.
pub(crate) struct Note<'a> {
    pub line: Slice<'a>,
    /// Never empty.
    pub words: Vec<Slice<'a>>,
}

impl<'a> Note<'a> {
    /// `None` if the line has only a comment.
    pub(crate) fn new(line: Slice<'a>) -> Option<Self> {
        let words: Vec<_> = line.words(is_space).take_while(|word| word.text != "#").collect();
        Some(Self { line: line.through(*words.last()?).trim(), words })
    }

    /// The error for a note that starts with none of its game's `keywords`.
    pub(crate) fn unknown(&self, keywords: impl IntoIterator<Item = &'static str>) -> Diagnostic {
        let keywords: Vec<&str> = keywords.into_iter().chain(SHARED_KEYWORDS).collect();
        let first = self.words[0];
        let listed = one_of(keywords.iter().map(|keyword| format!("`{keyword}`")), "and");
        bad_note(self.line, format!("no note starts with {}", quoted(first)), "not a note")
            .help(format!("there are {listed}; start a comment with `# `"))
            .suggest(first.text, keywords)
    }
}

pub(crate) fn bad_note(
    place: impl Into<Span>,
    message: impl Into<String>,
    label: impl Into<String>,
) -> Diagnostic {
    Diagnostic::new(Code::BadNote, message).label(place, label)
}
