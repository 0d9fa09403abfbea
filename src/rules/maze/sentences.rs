//! A maker's reactions and conditions as English sentences, for players who have not read the notes.
//!
//! Names are not always nouns (`shut`, `red`), so a named tile is "a shut tile", and nothing is plural.

use super::{
    Answer, Effect, Gait, Maze, Piece, Reaction, Selector, Term, Tile, TileCode, Trigger, Way, Who,
};
use crate::diagnostic::one_of;

impl Maze {
    /// Such as "When a player enters a key tile, every door tile becomes plain ice."
    pub fn reaction_in_words(&self, reaction: &Reaction) -> String {
        let mover = self.a_piece(reaction.by);
        let event = match reaction.trigger {
            Trigger::Enter(tile) => format!("When {mover} enters {}", self.a_tile(tile)),
            Trigger::Leave(tile) => format!("When {mover} leaves {}", self.a_tile(tile)),
            Trigger::BumpTile(tile) => format!("When {mover} runs into {}", self.a_tile(tile)),
            Trigger::BumpPiece(who) => format!("When {mover} runs into {}", self.a_piece(who)),
            Trigger::Bump => format!("When {mover} runs into anything"),
            Trigger::Move => "After each move".into(),
        };
        let condition = match &reaction.condition[..] {
            [] => String::new(),
            terms => format!(", if {}", self.condition_in_words(terms)),
        };
        let effects = reaction.effects.iter().map(|&it| self.effect_in_words(it, reaction.by));
        // An effect that is written twice in a row, as for a monster's two steps, is said once.
        let effects = Vec::from_iter(effects);
        let effects = effects.chunk_by(String::eq).map(|same| match same.len() {
            1 => same[0].clone(),
            2 => format!("{} twice", same[0]),
            times => format!("{} {times} times", same[0]),
        });
        format!("{event}{condition}, {}.", one_of(effects, "and"))
    }

    /// Such as "p1 is on an exit tile and there is no coin tile".
    pub fn condition_in_words(&self, terms: &[Term]) -> String {
        let subject_is = |is_some, who| match (is_some, who) {
            (true, _) => format!("{} is", self.a_piece(who)),
            (false, Who::Only(Piece::Player(player))) => format!("{player} is not"),
            (false, _) => format!("no {} is", self.piece_noun(who)),
        };
        let count = |count| self.rulebook.spell_count(count);
        let clauses = terms.iter().map(|&term| match term {
            Term::Tile(true, tile) => format!("there is {}", self.a_tile(tile)),
            Term::Tile(false, tile) => format!("no {} is left", self.tile_noun(tile)),
            Term::Piece(is_some, who) => format!("{} on the board", subject_is(is_some, who)),
            Term::On(is_some, who, tile) => {
                format!("{} on {}", subject_is(is_some, who), self.a_tile(tile))
            }
            Term::Beside(is_some, who, other) => {
                format!("{} beside {}", subject_is(is_some, who), self.a_piece(other))
            }
            Term::AllOn(who, tile) => format!("{} is on {}", self.every(who), self.a_tile(tile)),
            Term::AllUnder(tile, who) => {
                format!("every {} has {} on it", self.tile_noun(tile), self.a_piece(who))
            }
            Term::Have(id, least) => format!("your {} count is at least {least}", count(id)),
            Term::HaveNo(id) => format!("your {} count is 0", count(id)),
        });
        one_of(clauses, "and")
    }

    fn effect_in_words(&self, effect: Effect, by: Who) -> String {
        let mover = match by {
            Who::Only(Piece::Player(player)) => player.to_string(),
            _ => format!("that {}", self.piece_noun(by)),
        };
        match effect {
            Effect::TileBecomes(from, to) => {
                let from = from.map(|tile| format!("every {}", self.tile_noun(tile)));
                let to = if to == TileCode::FLOOR {
                    self.ground_in_words().into()
                } else {
                    self.a_tile(to)
                };
                format!("{} becomes {to}", from.as_deref().unwrap_or("that tile"))
            }
            Effect::PieceBecomes(selector, to) => {
                let subject = match selector {
                    Selector::It => "the piece that was hit".into(),
                    Selector::Mover => mover,
                    Selector::Every(who) => self.every(who),
                };
                let to = to.map(|entity| with_article(&self.word(Tile::Entity(entity))));
                subject + &to.map_or_else(|| " disappears".into(), |to| format!(" becomes {to}"))
            }
            Effect::Add(count, amount) => {
                let verb = if amount > 0 { "gain" } else { "spend" };
                format!("you {verb} 1 {}", self.rulebook.spell_count(count))
            }
            Effect::Answer(Answer::Turn(direction)) => format!("{mover} is sent {direction}"),
            Effect::Answer(_) => format!("{mover} stops there"),
            Effect::Lose => "you lose".into(),
            Effect::Moves(who, gait, way) => {
                let way = match way {
                    Way::Fixed(direction) => direction.to_string(),
                    Way::Along => "in the direction of the move".into(),
                    Way::Back => "against the direction of the move".into(),
                    Way::Toward(player) => format!("toward {player} (sideways if it can)"),
                };
                let verb = if gait == Gait::Step { "steps" } else { "slides" };
                format!("{} {verb} {way}", self.every(who))
            }
        }
    }

    /// Players have not read the notes, so they don't know that `ground` may be ice.
    pub fn ground_in_words(&self) -> &'static str {
        if self.rulebook.ground() == Answer::Ice { "plain ice" } else { "bare ground" }
    }

    /// Such as "hole", "key tile" or "plain ice tile".
    pub fn tile_noun(&self, code: TileCode) -> String {
        match self.rulebook.tile(code) {
            Tile::Floor => format!("{} tile", self.ground_in_words()),
            tile @ (Tile::Named(..) | Tile::Custom(_)) if tile != Tile::HOLE => {
                format!("{} tile", self.word(tile))
            }
            tile => self.word(tile),
        }
    }

    fn a_tile(&self, code: TileCode) -> String {
        with_article(&self.tile_noun(code))
    }

    fn piece_noun(&self, who: Who) -> String {
        match who {
            Who::Pieces if self.entities().is_empty() => "player".into(),
            Who::Pieces => "piece".into(),
            Who::Players => "player".into(),
            Who::Crates if self.kinds().any(|tile| tile == Tile::BOX) => "box or crate".into(),
            Who::Crates => "crate".into(),
            Who::Creatures => "creature".into(),
            Who::Only(piece) => self.word(piece.into()),
        }
    }

    /// Such as "p1", "a player" or "a guard".
    pub fn a_piece(&self, who: Who) -> String {
        match who {
            Who::Only(Piece::Player(player)) => player.to_string(),
            _ => with_article(&self.piece_noun(who)),
        }
    }

    fn every(&self, who: Who) -> String {
        match who {
            Who::Only(Piece::Player(player)) => player.to_string(),
            _ => format!("every {}", self.piece_noun(who)),
        }
    }
}

fn with_article(noun: &str) -> String {
    let is_vowel = |c: char| "aeiou".contains(c.to_ascii_lowercase());
    format!("{} {noun}", if noun.starts_with(is_vowel) { "an" } else { "a" })
}
