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

use super::parser::{NoteParser, name, player, says, within};
use crate::diagnostic::Result;
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::Slice;
use crate::rules::{
    Answer, CountId, Direction, Effect, Gait, Limit, Piece, Reaction, Rulebook, Selector, Term,
    Tile, TileCode, Trigger, Way, Who,
};

pub(super) const EVENTS: [&str; 4] = ["enter", "leave", "bump", "move"];

/// What a word of a rule can stand for.
#[derive(Clone, Copy)]
enum Noun {
    Tile(TileCode),
    Who(Who),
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

impl NoteParser<'_, '_> {
    /// What follows `win`, if that is a condition.
    pub(super) fn win(&mut self) -> Result<Vec<Term>> {
        let condition = self.list("and", Self::term)?;
        let help = match self.sees("or") {
            true => {
                "conditions have no `or`; write `on move if …: gain done` for each way to win, and then `win have done`"
            }
            false => "put `and` between the terms of a condition",
        };
        self.end().map(|()| condition).map_err(|error| error.help(help))
    }

    /// What follows `on`.
    pub(super) fn reaction(&mut self) -> Result<Reaction> {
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
        let condition = if self.take("if") { self.list("and", Self::term)? } else { Vec::new() };
        let help = match self.sees("or") {
            true => "reactions have no `or`; write one reaction for each case",
            false => "a reaction reads `on EVENT by WHO if TERM and TERM: EFFECT, EFFECT`",
        };
        self.one_of(&[":"]).map_err(|error| error.help(help))?;
        let effects = self.list(",", |parser| parser.effect(trigger, by))?;
        self.end().map_err(|error| error.help("put `,` between the effects of a reaction"))?;
        Ok(Reaction { trigger, by, condition, effects })
    }

    fn effect(&mut self, trigger: Trigger, by: Who) -> Result<Effect> {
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

    fn mover_effect(&mut self, trigger: Trigger, by: Who) -> Result<Effect> {
        if trigger == Trigger::Move {
            return Err(self.refuse("`on move` has no `mover`", "name the pieces, such as `p1`"));
        } else if self.sees("becomes") {
            return self.piece_becomes(Selector::Mover, by);
        }
        let verb = self.one_of(&["stops", "turns", "becomes"])?;
        if !matches!(trigger, Trigger::Enter(_)) {
            let message = format!("`mover {verb}` works only in `on enter`");
            return Err(self.refuse(&message, "it replaces what the tile that is entered would do"));
        }
        let directions = Direction::ALL.map(Direction::name);
        let word = if verb == "turns" { self.one_of(&directions)? } else { "stop" };
        Ok(Effect::Answer(Answer::named(word).unwrap_or(Answer::Stop)))
    }

    fn movement(&mut self, who: Who, trigger: Trigger) -> Result<Effect> {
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
            _ => Way::Toward(self.word("a player such as `p1`", [], player)?),
        };
        Ok(Effect::Moves(who, if verb == "steps" { Gait::Step } else { Gait::Slide }, way))
    }

    /// `from` is the tile that the picked cells have.
    fn tile_becomes(&mut self, picked: Option<TileCode>, from: TileCode) -> Result<Effect> {
        self.check_changeable(from)?;
        self.one_of(&["becomes"])?;
        if self.take("nothing") {
            return Err(self.refuse("a tile can't become nothing", "write `becomes ground`"));
        }
        let to = self.tile()?;
        self.check_changeable(to).map(|()| Effect::TileBecomes(picked, to))
    }

    fn check_changeable(&self, tile: TileCode) -> Result {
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
    fn piece_becomes(&mut self, selector: Selector, who: Who) -> Result<Effect> {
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

    fn term(&mut self) -> Result<Term> {
        const STARTS: [&str; 4] = ["some", "no", "all", "have"];
        let start = STARTS.into_iter().find(|word| self.take(word));
        if start == Some("have") {
            let (count, least) = self.amount(1)?;
            return Ok(if least == 0 { Term::HaveNo(count) } else { Term::Have(count, least) });
        }
        let some = start != Some("no");
        Ok(match (start, self.noun(if start.is_none() { &STARTS } else { &[] })?) {
            (Some("all"), Noun::Tile(tile)) => {
                self.one_of(&["under"])?;
                Term::AllUnder(tile, self.who()?)
            }
            (Some("all"), Noun::Who(who)) => {
                self.one_of(&["on"])?;
                Term::AllOn(who, self.tile()?)
            }
            (None, Noun::Tile(_)) => {
                let word = self.last().text;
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

    /// What follows `have`: a count, and the number before it. That is 0 for `no`, and 1 if left out.
    pub(super) fn amount(&mut self, least: u8) -> Result<(CountId, u8)> {
        let is_number = self.peek().is_some_and(|word| !word.text.contains(char::is_alphabetic));
        let amount = if is_number {
            let is_allowed = |number: &u8| (least..=Rulebook::MOST_HELD).contains(number);
            let wanted = format!("a count, `no`, or a number from {least} to 99");
            self.word(&wanted, [], |word| word.text.parse().ok().filter(is_allowed))?
        } else {
            u8::from(!self.take("no"))
        };
        Ok((self.count()?, amount))
    }

    fn count(&mut self) -> Result<CountId> {
        let (counts, word) = (self.rulebook.counts(), self.word("a count's name", [], Some)?);
        let name = name(word)?;
        let index = counts.iter().position(|count| says(word, count)).ok_or_else(|| {
            bad_note(word, format!("nothing gains the count `{name}`"), "so it is always 0")
                .help(format!(
                    "add the effect `gain {name}` to a reaction, or the note `have 1 {name}`"
                ))
                .suggest(word.text, counts.iter().map(String::as_str))
        })?;
        Ok(CountId(index as u8))
    }

    fn tile(&mut self) -> Result<TileCode> {
        match self.noun(&[])? {
            Noun::Tile(tile) => Ok(tile),
            Noun::Who(_) => Err(self.refuse(
                "a tile belongs here, and this is a piece",
                "pieces meet in `on bump WHO` and in `WHO beside WHO`",
            )),
        }
    }

    fn who(&mut self) -> Result<Who> {
        match self.noun(&[])? {
            Noun::Who(who) => Ok(who),
            Noun::Tile(_) => Err(self.refuse(
                "a piece belongs here, and this is a tile",
                "write `player`, `p1`, `crate`, `creature`, `piece` or a piece's name",
            )),
        }
    }

    /// `others` are the keywords that could have stood here too.
    fn noun(&mut self, others: &[&'static str]) -> Result<Noun> {
        let (rulebook, word) = (self.rulebook, self.word("a tile or a piece", [], Some)?);
        let set = Who::WORDS.into_iter().find(|set| says(word, set.0)).map(|set| set.1);
        let tile = player(word).map(Tile::Player).or_else(|| rulebook.tile_called(word.text));
        match (set, tile) {
            (Some(who), _) => Ok(Noun::Who(who)),
            (_, Some(Tile::BOX)) => Err(self.refuse(
                "`box` is no set of pieces",
                "`crate` includes boxes; to tell them apart, name them: `b is box called keg`",
            )),
            (_, Some(tile)) if let Some(piece) = tile.piece() => Ok(Noun::Who(Who::Only(piece))),
            (_, Some(tile)) if let Some(code) = rulebook.code(tile) => Ok(Noun::Tile(code)),
            _ if says(word, "not") => Err(self.refuse(
                "conditions have no `not`",
                "use `no`, as in `no key`, `no crate on plate` or `have no key`",
            )),
            _ => {
                let words = others.iter().copied().chain(["ground", "goal", "player", "piece"]);
                Err(self.unknown_name(word, &Vec::from_iter(words.chain(Tile::words()))))
            }
        }
    }

    fn list<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(separator) {
            within(Limit::Parts, items.len() + 1, self.last().span())?;
            items.push(item(self)?);
        }
        Ok(items)
    }
}
