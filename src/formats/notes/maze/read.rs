//! Reads a maze's notes into [`Facts`]. Notes may come in any order, so it takes two passes: the first
//! gathers every name, and the second parses the notes that use names.

use unicode_segmentation::UnicodeSegmentation;

use super::facts::{Facts, only_symbol};
use super::fence;
use super::parser::{NoteParser, listed, name, player, says, within};
use super::reaction::{EVENTS, tokens};
use crate::diagnostic::{Diagnostic, Result, count};
use crate::formats::build::{Drawing, quoted};
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Answer, Cell, Limit, Looks, Maze, Mode, Player, Rulebook, Tile, Win};

pub(crate) const KEYWORDS: [&str; 6] = ["mode", "win", "within", "on", "have", "lost"];

/// The forms of a maze's notes, which their first two words tell apart.
#[derive(Clone, Copy)]
enum Form {
    /// `SYMBOL is …`
    Symbol,
    /// `CELL is …`
    Under(Cell),
    Fell(Player),
    Looks,
    Keyword(&'static str),
    /// `win`, with more than one word after it.
    Condition,
}

impl Form {
    fn of(note: &Note<'_>) -> Option<Self> {
        let (&first, rest) = note.words.split_first()?;
        match *rest {
            [_, _, ..] if says(first, "win") => Some(Self::Condition),
            _ if let Some(keyword) = KEYWORDS.into_iter().find(|it| says(first, it)) => {
                Some(Self::Keyword(keyword))
            }
            [is, ..] if says(is, "is") => {
                Some(Cell::named(first.text).map_or(Self::Symbol, Self::Under))
            }
            [fell] if says(fell, "fell") => player(first).map(Self::Fell),
            [looks, ..] if says(looks, "looks") => Some(Self::Looks),
            _ => None,
        }
    }

    /// A parser for what follows the words that tell the form.
    fn parser<'r, 'a>(self, note: &Note<'a>, rulebook: &'r Rulebook) -> NoteParser<'r, 'a> {
        match self {
            Self::Keyword(_) | Self::Condition => {
                NoteParser { rulebook, words: tokens(note), next: 1 }
            }
            _ => NoteParser { rulebook, words: note.words.clone(), next: 2 },
        }
    }
}

/// Whether a line has the form of a maze's note, even if a value in it is wrong.
pub(crate) fn claims(note: &Note<'_>) -> bool {
    Form::of(note).is_some()
}

/// Whether a line that is not under a `where` is a rule. Where a title may stand, only a valid `mode`,
/// `win` or `within` is one.
pub(crate) fn is_a_rule(note: &Note<'_>, may_be_a_title: bool) -> bool {
    let is_valid = || Facts::default().learn(std::slice::from_ref(note)).is_ok();
    match (Form::of(note), &note.words[1..]) {
        (Some(Form::Keyword("mode" | "win" | "within")), [_]) => !may_be_a_title || is_valid(),
        _ if may_be_a_title => false,
        (Some(Form::Keyword("on")), [event, ..]) => {
            EVENTS.iter().any(|it| says(event.trim_by(|c| c == ':'), it))
        }
        (Some(Form::Condition), _) => note.words[0].text == "win",
        (Some(Form::Keyword("have")), [number, _]) => number.text.parse::<u8>().is_ok(),
        (Some(Form::Symbol | Form::Under(_) | Form::Fell(_)), _) => is_valid(),
        _ => false,
    }
}

/// What a note is about. Two different notes on one subject can't both hold. A reaction has none.
pub(super) fn subject(note: &Note<'_>) -> Option<String> {
    let (first, last) = (note.words[0], note.words.last()?);
    Some(match Form::of(note)? {
        Form::Symbol => format!("{} is", only_symbol(first)?),
        Form::Under(cell) => cell.to_string(),
        Form::Fell(_) => "fell".into(),
        Form::Looks => format!("{} looks", first.text.to_ascii_lowercase()),
        Form::Keyword("on") => return None,
        Form::Keyword("have") => format!("have {}", last.text.to_ascii_lowercase()),
        Form::Keyword(_) | Form::Condition => first.text.to_ascii_lowercase(),
    })
}

/// The maze in some lines, and its warnings. `notes` is `None` if no `where` follows them.
pub(crate) fn read(text: Slice<'_>, notes: Option<&[Note<'_>]>) -> Result<(Maze, Vec<Diagnostic>)> {
    let mut facts = Facts::default();
    facts.learn(notes.unwrap_or_default())?;
    let (lines, place) = (Vec::from_iter(text.lines()), text.trim().span());
    let fenced_rows = Vec::from_iter(lines.iter().copied().skip(1).step_by(2));
    let drawing = if text.trim().text.starts_with(['+', '|']) {
        let walls = fence::walls(&lines)?;
        Drawing { walls, ..Drawing::new(&fenced_rows, Dialect::Fenced, place) }
    } else {
        Drawing::new(&lines, Dialect::of(lines[0]), place)
    };
    let maze = facts.maze(&drawing, notes.is_some())?;
    let warnings = facts.warnings(&maze);
    Ok((maze, warnings))
}

impl Facts {
    /// Takes in all of a maze's notes. Call it once, after stating any other facts.
    pub(crate) fn learn(&mut self, notes: &[Note<'_>]) -> Result {
        let forms = notes.iter().map(|note| Form::of(note).ok_or_else(|| unknown(note)));
        let (forms, mut counts) = (forms.collect::<Result<Vec<Form>>>()?, Vec::new());
        for (note, &form) in notes.iter().zip(&forms) {
            self.declare(note, form, &mut counts)?;
        }
        let mut rulebook = self.rulebook_with(counts)?;
        for (note, &form) in notes.iter().zip(&forms) {
            self.add_rule(note, form, &mut rulebook)?;
        }
        self.adopt(rulebook);
        Ok(())
    }

    /// The first pass. It adds the counts that the note gains or holds to `counts`.
    fn declare(&mut self, note: &Note<'_>, form: Form, counts: &mut Vec<String>) -> Result {
        let (place, no_names) = (note.line.span(), Rulebook::default());
        let mut parser = form.parser(note, &no_names);
        match form {
            Form::Symbol if note.words[0].text == "-" => {
                self.is_walked.state(parser.one_of(&["ice", "stop"])? == "stop", place)?;
            }
            Form::Symbol => self.define(note.words[0], parser.definition(note)?, place)?,
            Form::Under(cell) => {
                let symbol = parser.word("a symbol of the notes, or `g`", [], only_symbol)?;
                self.put_under(cell, symbol, place)?;
            }
            Form::Fell(player) => self.fallen.state(player, place)?,
            Form::Keyword("lost") => self.is_lost = true,
            Form::Keyword("mode") => {
                let modes = Mode::ALL.map(Mode::name);
                let mode = parser.word(&listed(modes), modes, |word| Mode::named(word.text))?;
                self.mode.state(mode, place)?;
            }
            Form::Keyword("win") => {
                let wanted = format!("a condition, a player such as `p2`, {}", listed(Win::WORDS));
                let win = parser.word(&wanted, Win::WORDS, |word| Win::named(word.text))?;
                self.win.state(win, place)?;
            }
            Form::Keyword("within") => {
                let wanted = format!("a number of moves, from 0 to {}", u32::MAX);
                self.within.state(parser.word(&wanted, [], |it| it.text.parse().ok())?, place)?;
            }
            Form::Keyword("have") => {
                let is_name =
                    |it: &&Slice| it.text.contains(char::is_alphabetic) && !says(**it, "no");
                return add_counts(parser.words[1..].iter().find(is_name).copied(), counts);
            }
            Form::Keyword(_) => {
                let gains = parser.words.windows(2).filter(|pair| says(pair[0], "gain"));
                return add_counts(gains.map(|pair| pair[1]), counts);
            }
            Form::Condition => return self.win.state(Win::Condition, place),
            Form::Looks => return Ok(()),
        }
        parser.end()
    }

    /// The second pass.
    fn add_rule(&mut self, note: &Note<'_>, form: Form, rulebook: &mut Rulebook) -> Result {
        let (place, mut parser) = (note.line.span(), form.parser(note, rulebook));
        match form {
            Form::Keyword("on") => {
                self.reactions.push(place);
                within(Limit::Reactions, self.reactions.len(), place)?;
                rulebook.add_reaction(parser.reaction()?);
            }
            Form::Keyword("have") => {
                let (count, held) = parser.amount(0)?;
                parser.end()?;
                self.held.entry(count.0).or_default().state(held, place)?;
            }
            Form::Condition => {
                let stated = self.condition.state(parser.win()?, place);
                stated.map_err(|error| error.help("keep one of them, or join them with `and`"))?;
            }
            Form::Looks => {
                let name = note.words[0];
                let named = rulebook.names().iter().position(|named| says(name, &named.name));
                let index = named.ok_or_else(|| parser.unknown_name(name, &[]))?;
                parser.word("a character or a colour", [], Some)?;
                let looks = rulebook.looks_mut(index);
                note.words[2..].iter().try_for_each(|&word| add_look(looks, word))?;
            }
            _ => {}
        }
        Ok(())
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

fn add_counts<'a>(words: impl IntoIterator<Item = Slice<'a>>, counts: &mut Vec<String>) -> Result {
    for word in words {
        if !counts.iter().any(|count| says(word, count)) {
            within(Limit::Counts, counts.len() + 1, word.span())?;
            counts.push(name(word)?);
        }
    }
    Ok(())
}

/// Adds one word of `NAME looks …`: a colour, or else a character.
fn add_look(looks: &mut Looks, word: Slice<'_>) -> Result {
    let text = word.text;
    let is_visible = |first: char| first.is_ascii_graphic() || first.escape_debug().len() == 1;
    let is_glyph =
        text.graphemes(true).count() == 1 && text.len() <= 64 && text.starts_with(is_visible);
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

/// What a text such as `ice called key` defines, if it is well formed.
pub(crate) fn tile_in(text: &str) -> Option<(Tile, Option<String>)> {
    let (note, no_names) = (Note::new(Slice::whole(text))?, Rulebook::default());
    let mut parser = NoteParser { rulebook: &no_names, words: note.words.clone(), next: 0 };
    parser.definition(&note).ok().filter(|_| parser.peek().is_none())
}

impl NoteParser<'_, '_> {
    /// `WORDS` or `WORDS called NAME`.
    fn definition(&mut self, note: &Note<'_>) -> Result<(Tile, Option<String>)> {
        let words = self.words[self.next..].split(|&word| says(word, "called")).next();
        let like = unnamed_tile(words.unwrap_or_default(), note)?;
        self.next += words.map_or(0, <[_]>::len);
        if !self.take("called") {
            return Ok((like, None));
        } else if matches!(like, Tile::Gem | Tile::Portal(_)) {
            let help = "name an ordinary tile, and give it reactions: `k is ice called coin`";
            return Err(self.refuse(&format!("a {} can't have a name", like.in_words()), help));
        }
        Ok((like, Some(name(self.word("a name", [], Some)?)?)))
    }
}

fn unnamed_tile(words: &[Slice<'_>], note: &Note<'_>) -> Result<Tile> {
    Tile::from_words(&Vec::from_iter(words.iter().map(|word| word.text))).ok_or_else(|| {
        let known: Vec<&str> = match words {
            [_] => Tile::words().collect(),
            [_, _, _] => Tile::words().chain(["called"]).collect(),
            _ => Answer::ALL.map(Answer::name).into(),
        };
        match words.iter().find(|&&word| !known.iter().any(|it| says(word, it))) {
            Some(&word) => bad_note(word, format!("a tile can't be {}", quoted(word)), "this word")
                .help(format!("write {}", listed(&known)))
                .suggest(word.text, known),
            None => {
                let label = format!("this has {}", count(words.len(), "word"));
                bad_note(note.line, "a tile is one word, or four", label)
                    .help("four words say what it does to a piece moving up, down, left and right")
            }
        }
    })
}
