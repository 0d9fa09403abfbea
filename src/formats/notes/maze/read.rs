//! Reads a maze's notes: tells each line's form, and states what it says as a fact.

use super::facts::{Facts, listed, only_symbol};
use super::fence;
use super::reaction::EVENTS;
use super::rulebook::RuleNotes;
use super::words::{self, says};
use crate::diagnostic::{Diagnostic, count};
use crate::formats::build::{Drawing, quoted};
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Answer, Cell, Maze, Mode, Player, Rulebook, Tile, Win};

pub(crate) const KEYWORDS: [&str; 6] = ["mode", "win", "within", "on", "have", "lost"];

/// The forms of a maze's notes.
enum Form<'n, 'a> {
    Symbol(Slice<'a>, &'n [Slice<'a>]),
    Under(Cell, &'n [Slice<'a>]),
    Fell(Player),
    Looks,
    Rule(&'static str, &'n [Slice<'a>]),
}

impl<'n, 'a> Form<'n, 'a> {
    fn of(note: &'n Note<'a>) -> Option<Self> {
        let (&first, rest) = note.words.split_first()?;
        match rest {
            _ if let Some(keyword) = KEYWORDS.into_iter().find(|it| says(first, it)) => {
                Some(Self::Rule(keyword, rest))
            }
            [is, words @ ..] if says(*is, "is") => Some(match Cell::named(first.text) {
                Some(cell) => Self::Under(cell, words),
                None => Self::Symbol(first, words),
            }),
            [fell] if says(*fell, "fell") => words::player(first).map(Self::Fell),
            [looks, ..] if says(*looks, "looks") => Some(Self::Looks),
            _ => None,
        }
    }
}

/// Whether a line has the form of a maze's note, if perhaps with a wrong value.
pub(crate) fn claims(note: &Note<'_>) -> bool {
    Form::of(note).is_some()
}

/// Whether a line that no `where` opens is a rule. Where a title may stand, only a valid `mode`,
/// `win` or `within` is one.
pub(crate) fn is_a_rule(note: &Note<'_>, may_be_a_title: bool) -> bool {
    let is_valid = || Facts::default().learn(std::slice::from_ref(note)).is_ok();
    match Form::of(note) {
        Some(Form::Rule("mode" | "win" | "within", [_])) => !may_be_a_title || is_valid(),
        _ if may_be_a_title => false,
        Some(Form::Rule("on", [event, ..])) => {
            EVENTS.iter().any(|it| says(event.trim_by(|c| c == ':'), it))
        }
        Some(Form::Rule("win", [_, _, ..])) => note.words[0].text == "win",
        Some(Form::Rule("have", [number, _])) => number.text.parse::<u8>().is_ok(),
        Some(Form::Symbol(..) | Form::Under(..) | Form::Fell(_)) => is_valid(),
        _ => false,
    }
}

/// What a note is about, such that two notes on one subject can't both hold. A reaction has none.
pub(super) fn subject(note: &Note<'_>) -> Option<String> {
    let first = note.words[0].text;
    Some(match Form::of(note)? {
        Form::Symbol(symbol, _) => format!("{} is", only_symbol(symbol)?),
        Form::Under(cell, _) => cell.to_string(),
        Form::Fell(_) => "fell".into(),
        Form::Looks => format!("{} looks", first.to_ascii_lowercase()),
        Form::Rule("on", _) => return None,
        Form::Rule("have", words) => format!("have {}", words.last()?.text.to_ascii_lowercase()),
        Form::Rule(keyword, _) => keyword.into(),
    })
}

/// The maze in some lines, and its warnings. `notes` is `None` if no `where` follows them.
pub(crate) fn read(
    text: Slice<'_>,
    notes: Option<&[Note<'_>]>,
) -> Result<(Maze, Vec<Diagnostic>), Diagnostic> {
    let mut facts = Facts::default();
    let warnings = facts.learn(notes.unwrap_or_default())?;
    let (lines, place) = (Vec::from_iter(text.lines()), text.trim().span());
    let fenced_rows = Vec::from_iter(lines.iter().copied().skip(1).step_by(2));
    let drawing = if text.trim().text.starts_with(['+', '|']) {
        Drawing {
            walls: fence::walls(&lines)?,
            ..Drawing::new(&fenced_rows, Dialect::Fenced, place)
        }
    } else {
        Drawing::new(&lines, Dialect::of(lines[0]), place)
    };
    Ok((facts.maze(&drawing, notes.is_some())?, warnings))
}

impl Facts {
    /// Takes in all of a maze's notes, after any other facts. The result is the warnings.
    pub(crate) fn learn(&mut self, notes: &[Note<'_>]) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut rules = RuleNotes::default();
        notes.iter().try_for_each(|note| learn(note, self, &mut rules))?;
        self.compile(&rules)
    }
}

fn learn<'n, 'a>(
    note: &'n Note<'a>,
    facts: &mut Facts,
    rules: &mut RuleNotes<'n, 'a>,
) -> Result<(), Diagnostic> {
    let place = note.line.span();
    match Form::of(note).ok_or_else(|| unknown(note))? {
        Form::Symbol(symbol, words) if symbol.text == "-" => {
            let (grounds, wanted) = (["ice", "stop"], "`ice` or `stop`");
            let parse = |word| grounds.iter().position(|ground| says(word, ground));
            facts.is_walked.state(value(note, words, wanted, grounds, parse)? == 1, place)?;
        }
        Form::Symbol(symbol, words) => facts.define(symbol, tile(words, note)?, place)?,
        Form::Under(cell, words) => {
            let symbol = value(note, words, "a symbol of the notes, or `g`", [], only_symbol)?;
            facts.put_under(cell, symbol, place)?;
        }
        Form::Fell(player) => facts.fallen.state(player, place)?,
        Form::Looks => rules.looks.push(note),
        Form::Rule("on", _) => rules.reactions.push(note),
        Form::Rule("lost", []) => facts.is_lost = true,
        Form::Rule("lost", [extra, ..]) => return Err(too_long(note, *extra)),
        Form::Rule("have", words) => {
            let (held, name) = holding(note, words)?;
            facts.held.entry(name.text.to_ascii_lowercase()).or_default().state(held, place)?;
            rules.held.push(name);
        }
        Form::Rule("mode", words) => {
            let modes = Mode::ALL.map(Mode::name);
            let mode = value(note, words, &listed(modes), modes, |word| Mode::named(word.text))?;
            facts.mode.state(mode, place)?;
        }
        Form::Rule("win", [_, _, ..]) => {
            facts.win.state(Win::Condition, place)?;
            rules.wins.push(note);
        }
        Form::Rule("win", words) => {
            let wanted = format!("a condition, a player such as `p2`, {}", listed(Win::WORDS));
            let win = value(note, words, &wanted, Win::WORDS, |word| Win::named(word.text))?;
            facts.win.state(win, place)?;
        }
        Form::Rule(_, words) => {
            let wanted = format!("a number of moves, from 0 to {}", u32::MAX);
            let left = value(note, words, &wanted, [], |word| word.text.parse().ok())?;
            facts.within.state(left, place)?;
        }
    }
    Ok(())
}

/// What follows `have`: a name, which may come after a number or `no`.
fn holding<'a>(note: &Note<'a>, words: &[Slice<'a>]) -> Result<(u8, Slice<'a>), Diagnostic> {
    let (number, name) = words.split_at(usize::from(words.len() > 1));
    let parse = |word: Slice<'_>| {
        let held = if says(word, "no") { Some(0) } else { word.text.parse().ok() };
        held.filter(|&held| held <= Rulebook::MOST_HELD)
    };
    let held = if number.is_empty() {
        1
    } else {
        value(note, number, "a number from 0 to 99", [], parse)?
    };
    Ok((held, value(note, name, "a count's name", [], Some)?))
}

fn too_long(note: &Note<'_>, extra: Slice<'_>) -> Diagnostic {
    bad_note(note.line.from(extra), "this note goes on too long", "too much")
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
        [_, extra, ..] => Err(too_long(note, extra).help(help)),
    }
}

/// What a text such as `ice called key` defines, if it is well formed.
pub(crate) fn tile_in(text: &str) -> Option<(Tile, Option<String>)> {
    let note = Note::new(Slice::whole(text))?;
    tile(&note.words, &note).ok()
}

/// `WORDS` or `WORDS called NAME`.
pub(super) fn tile(
    words: &[Slice<'_>],
    note: &Note<'_>,
) -> Result<(Tile, Option<String>), Diagnostic> {
    let Some(at) = words.iter().position(|&word| says(word, "called")) else {
        return Ok((unnamed_tile(words, note)?, None));
    };
    let like = unnamed_tile(&words[..at], note)?;
    if matches!(like, Tile::Gem | Tile::Portal(_)) {
        let message = format!("a {} can't have a name", like.in_words());
        return Err(bad_note(words[at], message, "here")
            .help("name an ordinary tile, and give it reactions: `k is ice called coin`"));
    }
    Ok((like, Some(words::name(value(note, &words[at + 1..], "a name", [], Some)?)?)))
}

fn unnamed_tile(words: &[Slice<'_>], note: &Note<'_>) -> Result<Tile, Diagnostic> {
    let texts: Vec<&str> = words.iter().map(|word| word.text).collect();
    Tile::from_words(&texts).ok_or_else(|| {
        let answers = Answer::ALL.map(Answer::name);
        let (known, what) = match words {
            [_] => (Tile::words().collect(), "tile"),
            [_, _, _] => (Tile::words().chain(["called"]).collect(), "word of a tile's note"),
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
