//! Rules in the words of a maze's notes, and the canonical text of a whole maze.

use std::fmt::Write;

use super::{
    Answer, CountId, Effect, Gait, Maze, Reaction, Rulebook, Selector, Term, Tile, TileCode,
    Trigger, Way, Who, Win,
};
use crate::rules::Cell;

impl Rulebook {
    /// Such as `on bump door if have key: it becomes ground, spend key`.
    pub fn spell_reaction(&self, reaction: &Reaction) -> String {
        let mut text = match reaction.trigger {
            Trigger::Enter(tile) => format!("on enter {}", self.spell_tile(tile)),
            Trigger::Leave(tile) => format!("on leave {}", self.spell_tile(tile)),
            Trigger::BumpTile(tile) => format!("on bump {}", self.spell_tile(tile)),
            Trigger::BumpPiece(who) => format!("on bump {}", self.spell_who(who)),
            Trigger::Bump => "on bump".into(),
            Trigger::Move => "on move".into(),
        };
        if reaction.by != Who::Pieces {
            text += &format!(" by {}", self.spell_who(reaction.by));
        }
        if !reaction.condition.is_empty() {
            text += &format!(" if {}", self.spell_condition(&reaction.condition));
        }
        let effects = reaction.effects.iter().map(|&effect| self.spell_effect(effect));
        format!("{text}: {}", Vec::from_iter(effects).join(", "))
    }

    pub fn spell_condition(&self, terms: &[Term]) -> String {
        let (tile, who) = (|it| self.spell_tile(it), |it| self.spell_who(it));
        let some = |some| if some { "some" } else { "no" };
        let subject = |is_there, set: Who| match set {
            Who::Only(piece) if is_there && piece.player().is_some() => who(set),
            _ => format!("{} {}", some(is_there), who(set)),
        };
        let terms = terms.iter().map(|&term| match term {
            Term::Tile(is_there, it) => format!("{} {}", some(is_there), tile(it)),
            Term::Piece(is_there, set) => format!("{} {}", some(is_there), who(set)),
            Term::On(is_there, set, it) => format!("{} on {}", subject(is_there, set), tile(it)),
            Term::Beside(is_there, a, b) => format!("{} beside {}", subject(is_there, a), who(b)),
            Term::AllOn(set, it) => format!("all {} on {}", who(set), tile(it)),
            Term::AllUnder(it, set) => format!("all {} under {}", tile(it), who(set)),
            Term::Have(count, 1) => format!("have {}", self.spell_count(count)),
            Term::Have(count, least) => format!("have {least} {}", self.spell_count(count)),
            Term::HaveNo(count) => format!("have no {}", self.spell_count(count)),
        });
        Vec::from_iter(terms).join(" and ")
    }

    fn spell_effect(&self, effect: Effect) -> String {
        match effect {
            Effect::TileBecomes(from, to) => {
                let from = from.map_or("it".into(), |tile| self.spell_tile(tile));
                format!("{from} becomes {}", self.spell_tile(to))
            }
            Effect::PieceBecomes(selector, to) => {
                let from = match selector {
                    Selector::It => "it".into(),
                    Selector::Mover => "mover".into(),
                    Selector::Every(who) => self.spell_who(who),
                };
                let to = to.map_or("nothing".into(), |entity| self.word(Tile::Entity(entity)));
                format!("{from} becomes {to}")
            }
            Effect::Add(count, 1) => format!("gain {}", self.spell_count(count)),
            Effect::Add(count, _) => format!("spend {}", self.spell_count(count)),
            Effect::Answer(Answer::Turn(direction)) => format!("mover turns {direction}"),
            Effect::Answer(_) => "mover stops".into(),
            Effect::Lose => "lose".into(),
            Effect::Moves(who, gait, way) => {
                let verb = if gait == Gait::Step { "steps" } else { "slides" };
                let way = match way {
                    Way::Fixed(direction) => direction.name().into(),
                    Way::Along => "along".into(),
                    Way::Back => "back".into(),
                    Way::Toward(player) => format!("toward {player}"),
                };
                format!("{} {verb} {way}", self.spell_who(who))
            }
        }
    }

    pub fn spell_tile(&self, tile: TileCode) -> String {
        if tile == TileCode::FLOOR { "ground".into() } else { self.word(self.tile(tile)) }
    }

    pub fn spell_who(&self, who: Who) -> String {
        match who {
            Who::Only(piece) => self.word(piece.into()),
            _ => Who::WORDS.iter().filter(|set| set.1 == who).map(|set| set.0).collect(),
        }
    }

    pub fn spell_count(&self, count: CountId) -> &str {
        &self.counts()[count.index()]
    }
}

impl Maze {
    /// What follows `is` in the note for a tile's symbol, such as `ice called key`.
    pub fn definition(&self, tile: Tile) -> String {
        match self.rulebook.named(tile) {
            Some(named) => format!("{} called {}", tile.in_words(), named.name),
            None => self.word(tile),
        }
    }

    /// What follows `win` in its notes.
    pub fn win_words(&self) -> String {
        match self.rules.win {
            Win::Condition => self.rulebook.spell_condition(self.rulebook.win()),
            win => win.to_string(),
        }
    }

    /// A text that two mazes share exactly when they are equal. Saved progress is filed under its
    /// hash, so the text of an existing maze must never change.
    pub fn canonical(&self) -> String {
        let (book, terrain) = (&self.rulebook, self.terrain());
        let (mode, win, ground) = (self.rules.mode.name(), self.win_words(), book.ground().name());
        let size = format!("maze {} {}", self.rows(), self.cols());
        let mut facts = vec![size, format!("mode {mode}"), format!("win {win}")];
        facts.push(format!("ground {ground}"));
        facts.extend(self.rules.within.map(|left| format!("within {left}")));
        facts.extend(self.is_lost().then(|| "lost".into()));
        facts.extend(book.names().iter().map(|named| self.definition(named.tile)));
        facts.extend(book.reactions().iter().map(|reaction| book.spell_reaction(reaction)));
        let counts = book.counts().iter().zip(self.pieces().counts());
        facts.extend(counts.map(|(name, held)| format!("have {held} {name}")));
        facts.extend(self.visible_goals().iter().map(|goal| format!("goal {goal}")));
        facts.extend(terrain.walls().map(|(a, b)| format!("wall {a} {b}")));
        let mut pieces = Vec::from_iter(self.pieces().iter().map(|(_, cell, it)| (cell, it)));
        pieces.sort_unstable();
        facts.extend(pieces.iter().map(|&(cell, it)| format!("{} {cell}", self.word(it.into()))));
        let mut text = facts.join("\n");
        for cell in Cell::all(self.rows(), self.cols()) {
            _ = match (terrain.code(cell), terrain.twin(cell)) {
                (TileCode::FLOOR | TileCode::GOAL, _) => Ok(()),
                (_, Some(twin)) => write!(text, "\n{cell} portal {twin}"),
                (_, None) => write!(text, "\n{cell} {}", self.word(terrain.tile(cell))),
            };
        }
        text
    }
}
