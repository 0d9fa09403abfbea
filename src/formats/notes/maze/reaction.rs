//! Parses reactions and conditions by recursive descent, and checks them as it goes.
//!
//! ```text
//! reaction  = "on" event ["by" WHO] ["if" condition] ":" effect {"," effect}
//! event     = "enter" TILE | "leave" TILE | "bump" [TILE | WHO] | "move"
//! effect    = ("it" | TILE) "becomes" TILE
//!           | ("it" | "mover" | WHO) "becomes" (NAME | "nothing")
//!           | ("gain" | "spend") COUNT | "mover" ("stops" | "turns" DIRECTION) | "lose"
//!           | WHO ("slides" | "steps") (DIRECTION | "along" | "back" | "toward" PLAYER)
//! condition = term {"and" term}
//! term      = ("some" | "no") (TILE | WHO) | ["some" | "no"] WHO ("on" TILE | "beside" WHO)
//!           | "all" (WHO "on" TILE | TILE "under" WHO) | "have" ["no" | NUMBER] COUNT
//! ```

use super::facts::listed;
use super::words::{self, says, within};
use crate::diagnostic::Diagnostic;
use crate::formats::build::quoted;
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::Slice;
use crate::rules::{
    Answer, CountId, Direction, Effect, Gait, Limit, Piece, Reaction, Rulebook, Selector, Term,
    Tile, TileCode, Trigger, Way, Who,
};

pub(super) const EVENTS: [&str; 4] = ["enter", "leave", "bump", "move"];

type ParsedReaction<T> = Result<T, Diagnostic>;

/// What a word of a rule can stand for.
#[derive(Clone, Copy)]
enum Noun {
    Tile(TileCode),
    Who(Who),
}

pub(super) struct RuleParser<'r, 'a> {
    rulebook: &'r Rulebook,
    tokens: Vec<Slice<'a>>,
    next: usize,
}

/// A note's words, with each `:` and `,` as a word of its own.
pub(super) fn tokens<'a>(note: &Note<'a>) -> Vec<Slice<'a>> {
    let mut tokens = Vec::new();
    for mut word in note.words.iter().copied() {
        while let Some(mark) = word.find(|it| it == ':' || it == ',') {
            tokens.extend([word.before(mark), mark]);
            word = word.after(mark);
        }
        tokens.push(word);
    }
    tokens.retain(|token| !token.text.is_empty());
    tokens
}

impl<'r, 'a> RuleParser<'r, 'a> {
    /// It starts after the note's first word, which is `on` or `win`.
    pub(super) fn new(note: &Note<'a>, rulebook: &'r Rulebook) -> Self {
        Self { rulebook, tokens: tokens(note), next: 1 }
    }

    pub(super) fn win(mut self) -> ParsedReaction<Vec<Term>> {
        let condition = self.condition()?;
        self.end("`and`").map(|()| condition)
    }

    pub(super) fn reaction(mut self) -> ParsedReaction<Reaction> {
        let trigger = match self.one_of(&EVENTS)? {
            "enter" => Trigger::Enter(self.tile()?),
            "leave" => Trigger::Leave(self.tile()?),
            "move" => Trigger::Move,
            _ if self.peek().is_none() || ["by", "if", ":"].iter().any(|it| self.sees(it)) => {
                Trigger::Bump
            }
            _ => match self.noun(&[])? {
                Noun::Tile(tile) => Trigger::BumpTile(tile),
                Noun::Who(who) => Trigger::BumpPiece(who),
            },
        };
        let by = match self.take("by") {
            true if trigger == Trigger::Move => {
                return Err(self.refuse("`on move` takes no `by`", "it happens after every move"));
            }
            true => self.who()?,
            false => Who::Pieces,
        };
        let condition = if self.take("if") { self.condition()? } else { Vec::new() };
        self.one_of(&[":"]).map_err(|error| {
            error.help("a reaction reads `on EVENT by WHO if CONDITION: EFFECT, EFFECT`")
        })?;
        let effects = self.list(",", |parser| parser.effect(trigger, by))?;
        self.end("`,`").map(|()| Reaction { trigger, by, condition, effects })
    }

    fn effect(&mut self, trigger: Trigger, by: Who) -> ParsedReaction<Effect> {
        const STARTS: [&str; 5] = ["it", "mover", "gain", "spend", "lose"];
        match STARTS.into_iter().find(|word| self.take(word)) {
            Some("lose") => Ok(Effect::Lose),
            Some("gain") => Ok(Effect::Add(self.count()?, 1)),
            Some("spend") => Ok(Effect::Add(self.count()?, -1)),
            Some("mover") => self.mover_effect(trigger, by),
            Some(_) => match (trigger, trigger.tile()) {
                (Trigger::BumpPiece(who), _) => self.piece_becomes(Selector::It, who),
                (_, Some(tile)) => self.tile_becomes(None, tile),
                (_, None) => Err(self.refuse(
                    "this event has no `it`",
                    "`it` is the cell or the piece in `on enter TILE`, `on leave TILE`, `on bump TILE` or `on bump WHO`",
                )),
            },
            None => match self.noun(&STARTS)? {
                Noun::Tile(tile) => self.tile_becomes(Some(tile), tile),
                Noun::Who(who) if self.sees("becomes") => self.piece_becomes(Selector::Every(who), who),
                Noun::Who(who) => self.movement(who, trigger),
            },
        }
    }

    fn mover_effect(&mut self, trigger: Trigger, by: Who) -> ParsedReaction<Effect> {
        if trigger == Trigger::Move {
            return Err(self.refuse("`on move` has no `mover`", "name the pieces, such as `p1`"));
        } else if self.sees("becomes") {
            return self.piece_becomes(Selector::Mover, by);
        }
        let verb = self.one_of(&["stops", "turns", "becomes"])?;
        if !matches!(trigger, Trigger::Enter(_)) {
            let message = format!("`mover {verb}` works only in `on enter`");
            return Err(self.refuse(&message, "it replaces the answer of the tile that is entered"));
        }
        let directions = Direction::ALL.map(Direction::name);
        let word = if verb == "turns" { self.one_of(&directions)? } else { "stop" };
        Ok(Effect::Answer(Answer::named(word).unwrap_or(Answer::Stop)))
    }

    fn movement(&mut self, who: Who, trigger: Trigger) -> ParsedReaction<Effect> {
        let verb = self.one_of(&["slides", "steps", "becomes"])?;
        if trigger != Trigger::Move {
            let message = format!("`{verb}` works only in `on move`");
            return Err(self.refuse(&message, "in `on enter`, `mover turns left` steers a piece"));
        }
        let word = self.one_of(&["up", "down", "left", "right", "along", "back", "toward"])?;
        let way = match (word, Answer::named(word)) {
            (_, Some(Answer::Turn(direction))) => Way::Fixed(direction),
            ("along", _) => Way::Along,
            ("back", _) => Way::Back,
            _ => Way::Toward(self.word("a player such as `p1`", [], words::player)?),
        };
        Ok(Effect::Moves(who, if verb == "steps" { Gait::Step } else { Gait::Slide }, way))
    }

    /// `from` is the tile that the picked cells have.
    fn tile_becomes(&mut self, picked: Option<TileCode>, from: TileCode) -> ParsedReaction<Effect> {
        self.check_changeable(from)?;
        self.one_of(&["becomes"])?;
        if self.take("nothing") {
            return Err(self.refuse("a tile can't become nothing", "write `becomes ground`"));
        }
        let to = self.tile()?;
        self.check_changeable(to).map(|()| Effect::TileBecomes(picked, to))
    }

    fn check_changeable(&self, tile: TileCode) -> ParsedReaction<()> {
        if ![TileCode::GEM, TileCode::GOAL, TileCode::PORTAL].contains(&tile) {
            return Ok(());
        }
        let word = self.rulebook.tile(tile).in_words();
        Err(self.refuse(
            &format!("a {word} can't be part of a `becomes`"),
            "use a named tile in its place, such as `k is ice called coin`",
        ))
    }

    /// `who` holds every piece that the selector could pick.
    fn piece_becomes(&mut self, selector: Selector, who: Who) -> ParsedReaction<Effect> {
        if who.has_players() {
            return Err(self.refuse(
                "this could be a player, and players never become anything",
                match selector {
                    Selector::Mover => "limit the reaction to other pieces, as in `by crate`",
                    _ => "name other pieces, such as `crate`; `lose` ends the game",
                },
            ));
        }
        self.one_of(&["becomes"])?;
        let rulebook = self.rulebook;
        let pieces = || rulebook.names().iter().filter(|named| named.tile.is_piece());
        let near = pieces().map(|named| named.name.as_str()).chain(["nothing"]);
        let to = self.word("a named piece or `nothing`", near, |word| {
            let named = pieces().find(|named| says(word, &named.name));
            let entity = named.map(|named| named.tile.piece().and_then(Piece::entity));
            entity.or(says(word, "nothing").then_some(None))
        })?;
        Ok(Effect::PieceBecomes(selector, to))
    }

    fn condition(&mut self) -> ParsedReaction<Vec<Term>> {
        self.list("and", Self::term)
    }

    fn term(&mut self) -> ParsedReaction<Term> {
        const STARTS: [&str; 4] = ["some", "no", "all", "have"];
        let start = STARTS.into_iter().find(|word| self.take(word));
        if start == Some("have") {
            return self.have();
        }
        let some = start != Some("no");
        Ok(match (start, self.noun(if start.is_none() { &STARTS } else { &[] })?) {
            (Some("all"), Noun::Tile(tile)) => {
                self.one_of(&["under"]).and_then(|_| Ok(Term::AllUnder(tile, self.who()?)))?
            }
            (Some("all"), Noun::Who(who)) => {
                self.one_of(&["on"]).and_then(|_| Ok(Term::AllOn(who, self.tile()?)))?
            }
            (None, Noun::Tile(_)) => {
                let word = self.tokens[self.next - 1].text;
                let help = format!("write `some {word}`, `no {word}` or `p1 on {word}`");
                return Err(self.refuse("a tile alone is no condition", &help));
            }
            (_, Noun::Tile(tile)) => Term::Tile(some, tile),
            (Some(_), Noun::Who(who)) if !self.sees("on") && !self.sees("beside") => {
                Term::Piece(some, who)
            }
            (_, Noun::Who(who)) => match self.one_of(&["on", "beside"])? {
                "on" => Term::On(some, who, self.tile()?),
                _ => Term::Beside(some, who, self.who()?),
            },
        })
    }

    fn have(&mut self) -> ParsedReaction<Term> {
        if self.take("no") {
            return self.count().map(Term::HaveNo);
        }
        let is_number = self.peek().is_some_and(|word| !word.text.contains(char::is_alphabetic));
        let number = |word: Slice<'_>| {
            word.text.parse().ok().filter(|least| (1..=Rulebook::MOST_HELD).contains(least))
        };
        let wanted = "a count, `no`, or a number from 1 to 99";
        let least = if is_number { self.word(wanted, [], number)? } else { 1 };
        Ok(Term::Have(self.count()?, least))
    }

    fn count(&mut self) -> ParsedReaction<CountId> {
        let (counts, word) = (self.rulebook.counts(), self.word("a count's name", [], Some)?);
        let name = words::name(word)?;
        let index = counts.iter().position(|count| says(word, count)).ok_or_else(|| {
            bad_note(word, format!("nothing gains the count `{name}`"), "so it is always 0")
                .help(format!(
                    "add the effect `gain {name}` to a reaction, or the note `have 1 {name}`"
                ))
                .suggest(word.text, counts.iter().map(String::as_str))
        })?;
        Ok(CountId(index as u8))
    }

    fn tile(&mut self) -> ParsedReaction<TileCode> {
        match self.noun(&[])? {
            Noun::Tile(tile) => Ok(tile),
            Noun::Who(_) => Err(self.refuse(
                "a tile belongs here, and this is a piece",
                "pieces meet in `on bump WHO` and in `WHO beside WHO`",
            )),
        }
    }

    fn who(&mut self) -> ParsedReaction<Who> {
        match self.noun(&[])? {
            Noun::Who(who) => Ok(who),
            Noun::Tile(_) => Err(self.refuse(
                "a piece belongs here, and this is a tile",
                "write `player`, `p1`, `crate`, `creature`, `piece` or a piece's name",
            )),
        }
    }

    /// `others` are the keywords that could have stood here too.
    fn noun(&mut self, others: &[&'static str]) -> ParsedReaction<Noun> {
        let (rulebook, word) = (self.rulebook, self.word("a tile or a piece", [], Some)?);
        let set = Who::WORDS.into_iter().find(|set| says(word, set.0)).map(|set| set.1);
        let tile =
            words::player(word).map(Tile::Player).or_else(|| rulebook.tile_called(word.text));
        match (set, tile) {
            (Some(who), _) => Ok(Noun::Who(who)),
            (_, Some(Tile::BOX)) => Err(self.refuse(
                "`box` is no set of pieces",
                "`crate` includes boxes; to tell them apart, name them: `b is box called keg`",
            )),
            (_, Some(tile)) if let Some(piece) = tile.piece() => Ok(Noun::Who(Who::Only(piece))),
            (_, Some(tile)) if let Some(code) = rulebook.code(tile) => Ok(Noun::Tile(code)),
            _ => {
                let names = rulebook.names().iter().map(|named| named.name.as_str());
                let words = others.iter().copied().chain(Tile::words());
                let words = words.chain(["ground", "goal", "player", "piece"]).collect::<Vec<_>>();
                let message = format!("no tile or piece is called {}", quoted(word));
                Err(bad_note(word, message, "unknown name")
                    .help("a note such as `k is ice called key` gives a name")
                    .suggest(word.text, names.chain(words)))
            }
        }
    }

    fn list<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> ParsedReaction<T>,
    ) -> ParsedReaction<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(separator) {
            within(Limit::Parts, items.len() + 1, self.tokens[self.next - 1].span())?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn one_of(&mut self, words: &[&'static str]) -> ParsedReaction<&'static str> {
        let find = |found| words.iter().copied().find(|word| says(found, word));
        self.word(&listed(words), words.iter().copied(), find)
    }

    /// Takes the next word, which `parse` must accept.
    fn word<'n, T>(
        &mut self,
        wanted: &str,
        near: impl IntoIterator<Item = &'n str>,
        parse: impl FnOnce(Slice<'a>) -> Option<T>,
    ) -> ParsedReaction<T> {
        let Some(word) = self.peek() else {
            let last = self.tokens[self.next - 1];
            return Err(bad_note(
                last,
                "this note stops too soon",
                format!("{wanted} must follow"),
            ));
        };
        self.next += 1;
        parse(word).ok_or_else(|| {
            bad_note(word, format!("this must be {wanted}, not {}", quoted(word)), "here")
                .suggest(word.text, near)
        })
    }

    fn end(&self, joint: &str) -> ParsedReaction<()> {
        self.peek().map_or(Ok(()), |extra| {
            Err(bad_note(extra, "this note goes on too long", "it should end before this")
                .help(format!("put {joint} between its parts")))
        })
    }

    fn peek(&self) -> Option<Slice<'a>> {
        self.tokens.get(self.next).copied()
    }

    fn sees(&self, word: &str) -> bool {
        self.peek().is_some_and(|next| says(next, word))
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.sees(word);
        self.next += usize::from(is_there);
        is_there
    }

    /// An error at the word that was taken last.
    fn refuse(&self, message: &str, help: &str) -> Diagnostic {
        bad_note(self.tokens[self.next - 1], message, "here").help(help)
    }
}
