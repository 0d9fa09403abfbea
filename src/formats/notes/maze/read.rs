use super::drawing::Drawing;
use super::facts::{Facts, free_symbol, listed, only_symbol};
use crate::diagnostic::{Diagnostic, Span, count};
use crate::formats::build::quoted;
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::{Census, Slice};
use crate::rules::{Answer, Cell, Limit, Maze, Mode, Player, Tile, Win};

const KEYWORDS: [&str; 3] = ["mode", "win", "within"];

/// The forms of a maze's notes.
enum Form<'n, 'a> {
    Symbol(Slice<'a>, &'n [Slice<'a>]),
    Under(Cell, &'n [Slice<'a>]),
    Fell(Player),
    Rule(&'static str, &'n [Slice<'a>]),
}

impl<'n, 'a> Form<'n, 'a> {
    fn of(note: &'n Note<'a>) -> Option<Self> {
        let (&first, rest) = note.words.split_first()?;
        let says = |word: &Slice<'_>, wanted| word.text.eq_ignore_ascii_case(wanted);
        match rest {
            _ if let Some(keyword) = KEYWORDS.into_iter().find(|it| says(&first, it)) => {
                Some(Self::Rule(keyword, rest))
            }
            [is, words @ ..] if says(is, "is") => Some(match Cell::named(first.text) {
                Some(cell) => Self::Under(cell, words),
                None => Self::Symbol(first, words),
            }),
            [fell] if says(fell, "fell") => Win::named(first.text)?.player().map(Self::Fell),
            _ => None,
        }
    }
}

pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.into_iter()
}

/// Whether a line is one of a maze's notes, if perhaps with a wrong value. Sentences such as
/// `x is barrier` and `S is start` explained drawings before there were notes, and are none.
pub(crate) fn claims(note: &Note<'_>) -> bool {
    match Form::of(note) {
        Some(Form::Symbol(symbol, words)) => only_symbol(symbol).is_some_and(|symbol| {
            let is_plain = |tile| matches!(tile, Tile::Barrier | Tile::Floor);
            tile(words, note).is_ok_and(|tile| !is_plain(tile) || is_new_symbol(symbol))
        }),
        Some(Form::Under(_, words)) => {
            matches!(*words, [word] if only_symbol(word).is_some_and(|it| !it.is_ascii_digit()))
        }
        Some(Form::Rule(_, words)) => words.len() == 1,
        Some(Form::Fell(_)) => true,
        None => false,
    }
}

/// Whether a line is a note that a maze of the course's symbols could have.
pub(crate) fn is_a_rule(note: &Note<'_>) -> bool {
    matches!(Form::of(note), Some(Form::Rule(..))) && learn(note, &mut Facts::default()).is_ok()
}

const fn is_new_symbol(symbol: char) -> bool {
    !matches!(symbol, 'x' | 'X' | '#' | '-' | '.' | '_' | '0')
}

/// A line such as `s is sand`, which passes for prose unless the drawing can't do without it.
pub(crate) struct Slip {
    drawing: Span,
    pub error: Diagnostic,
}

impl Slip {
    pub(crate) fn of(prose: &[Note<'_>], drawing: Slice<'_>) -> Option<Self> {
        let is_drawn = |symbol| free_symbol(symbol).is_some_and(|it| drawing.text.contains(it));
        let error =
            prose.iter().take(Limit::Kinds.most()).find_map(|note| match Form::of(note) {
                Some(Form::Symbol(symbol, words)) if is_drawn(symbol) => tile(words, note).err(),
                None if is_drawn(note.words[0]) => {
                    tile(&note.words[1..], note).ok().map(|_| unknown(note))
                }
                _ => None,
            })?;
        (!Census::of(drawing.text).shows_ice()).then(|| Self { drawing: drawing.span(), error })
    }

    /// Whether an error lies in the drawing, so that the note's own tells more.
    pub(crate) fn explains(&self, error: &Diagnostic) -> bool {
        error.labels.first().is_none_or(|label| self.drawing.range().contains(&label.span.start()))
    }
}

/// `is_noted` tells whether there is a `where`, if only with a title under it.
pub(crate) fn read(
    lines: &[Slice<'_>],
    notes: &[Note<'_>],
    is_noted: bool,
    place: Span,
) -> Result<Maze, Diagnostic> {
    let mut facts = Facts::default();
    notes.iter().try_for_each(|note| learn(note, &mut facts))?;
    facts.maze(&Drawing::new(lines, place)?, is_noted)
}

fn learn(note: &Note<'_>, facts: &mut Facts) -> Result<(), Diagnostic> {
    let place = note.line.span();
    match Form::of(note).ok_or_else(|| unknown(note))? {
        Form::Symbol(symbol, words) => facts.define(symbol, tile(words, note)?, place),
        Form::Under(cell, words) => {
            let symbol = value(note, words, "a symbol of the notes, or `g`", [], only_symbol)?;
            facts.put_under(cell, symbol, place)
        }
        Form::Fell(player) => facts.fallen.state(player, place),
        Form::Rule("mode", words) => {
            let modes = Mode::ALL.map(Mode::name);
            let mode = value(note, words, &listed(modes), modes, |word| Mode::named(word.text))?;
            facts.mode.state(mode, place)
        }
        Form::Rule("win", words) => {
            let wanted = format!("a player such as `p2`, {}", listed(Win::WORDS));
            let win = value(note, words, &wanted, Win::WORDS, |word| Win::named(word.text))?;
            facts.win.state(win, place)
        }
        Form::Rule(_, words) => {
            let wanted = format!("a number of moves, from 0 to {}", u32::MAX);
            facts
                .within
                .state(value(note, words, &wanted, [], |word| word.text.parse().ok())?, place)
        }
    }
}

fn unknown(note: &Note<'_>) -> Diagnostic {
    let error = note.unknown(KEYWORDS);
    match only_symbol(note.words[0]) {
        Some(symbol) => {
            error.help(format!("a tile's note reads `{} is stop`", symbol.escape_debug()))
        }
        None => error,
    }
}

/// The one word that ends a note.
fn value<'a, T>(
    note: &Note<'a>,
    words: &[Slice<'a>],
    wanted: &str,
    near: impl IntoIterator<Item = &'static str>,
    parse: impl Fn(Slice<'a>) -> Option<T>,
) -> Result<T, Diagnostic> {
    let help = format!("it ends with {wanted}");
    match *words {
        [] => Err(bad_note(note.line, "this note stops too soon", "a word is missing").help(help)),
        [word] => parse(word).ok_or_else(|| {
            bad_note(word, format!("this must be {wanted}, not {}", quoted(word)), "here")
                .suggest(word.text, near)
        }),
        [_, extra, ..] => {
            Err(bad_note(note.line.from(extra), "this note goes on too long", "too much")
                .help(help))
        }
    }
}

fn tile(words: &[Slice<'_>], note: &Note<'_>) -> Result<Tile, Diagnostic> {
    let texts: Vec<&str> = words.iter().map(|word| word.text).collect();
    Tile::from_words(&texts).ok_or_else(|| {
        let answers = Answer::ALL.map(Answer::name);
        let (known, what) = match words {
            [_] => (Tile::words().collect(), "tile"),
            _ => (answers.to_vec(), "answer of a tile"),
        };
        let is_unknown =
            |word: &&Slice<'_>| !known.iter().any(|it| it.eq_ignore_ascii_case(word.text));
        match words.iter().find(is_unknown) {
            Some(&word) => bad_note(word, format!("{} is no {what}", quoted(word)), "unknown word")
                .help(format!("write {}", listed(&known)))
                .suggest(word.text, known.iter().copied()),
            None => {
                let label = format!("this has {}", count(words.len(), "word"));
                bad_note(note.line, "a tile is one word, or four", label)
                    .help("four tell what it does to a piece that moves up, down, left and right")
            }
        }
    })
}
