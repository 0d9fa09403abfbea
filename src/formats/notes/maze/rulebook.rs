//! Compiles a maze's rulebook from its notes, and warns of reactions that can never happen.
//!
//! Notes may come in any order, so all names and counts are gathered before any rule is parsed.

use super::reaction::{RuleParser, tokens};
use super::words::{self, says, within};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::quoted;
use crate::formats::notes::note::{Note, bad_note};
use crate::formats::text::Slice;
use crate::rules::{Answer, Effect, Limit, Looks, Reaction, Rulebook, Term, Tile, Trigger, Who};

/// The notes that can be understood only once every name is known.
#[derive(Default)]
pub(super) struct RuleNotes<'n, 'a> {
    pub looks: Vec<&'n Note<'a>>,
    pub reactions: Vec<&'n Note<'a>>,
    pub wins: Vec<&'n Note<'a>>,
    /// The names in notes such as `have 2 key`.
    pub held: Vec<Slice<'a>>,
}

impl RuleNotes<'_, '_> {
    /// `names` has each name once, with the unnamed tile or piece that it acts like.
    pub(super) fn compile(
        &self,
        is_walked: bool,
        names: Vec<(String, Tile)>,
    ) -> Result<(Rulebook, Vec<Diagnostic>), Diagnostic> {
        let mut rulebook = Rulebook::new(is_walked, self.with_looks(names)?, self.counts()?);
        for (note, number) in self.reactions.iter().zip(1..) {
            within(Limit::Reactions, number, note.line.span())?;
            rulebook.add_reaction(RuleParser::new(note, &rulebook).reaction()?);
        }
        for note in &self.wins {
            let condition = RuleParser::new(note, &rulebook).win()?;
            if !rulebook.win().is_empty() && rulebook.win() != condition {
                return Err(super::facts::contradiction(
                    note.line.span(),
                    self.wins[0].line.span(),
                )
                .help("keep one of them, or join their terms with `and`"));
            }
            rulebook.set_win(condition);
        }
        let warnings = rulebook.reactions().iter().zip(&self.reactions).filter_map(|(it, note)| {
            let warning = Diagnostic::new(Code::IdleReaction, "this reaction can never happen");
            why_idle(it, &rulebook).map(|(why, help)| warning.label(note.line, why).help(help))
        });
        let warnings = warnings.collect();
        Ok((rulebook, warnings))
    }

    fn with_looks(
        &self,
        names: Vec<(String, Tile)>,
    ) -> Result<Vec<(String, Tile, Looks)>, Diagnostic> {
        let mut names = Vec::from_iter(names.into_iter().map(|it| (it.0, it.1, Looks::default())));
        names.sort_by_key(|named| named.0.to_ascii_lowercase());
        for note in &self.looks {
            let (name, looks) = (note.words[0], &note.words[2..]);
            let Some(at) = names.iter().position(|named| says(name, &named.0)) else {
                let message = format!("no tile or piece is called {}", quoted(name));
                return Err(bad_note(name, message, "only what has a name can have a look")
                    .help("a note such as `k is ice called key` gives a name")
                    .suggest(name.text, names.iter().map(|named| named.0.as_str())));
            };
            if looks.is_empty() {
                let label = "a character or a colour must follow";
                return Err(bad_note(note.line, "this note stops too soon", label));
            }
            looks.iter().try_for_each(|&word| words::add_look(&mut names[at].2, word))?;
        }
        Ok(names)
    }

    /// The counts that are held or gained, sorted.
    fn counts(&self) -> Result<Vec<String>, Diagnostic> {
        let tokens: Vec<_> = self.reactions.iter().map(|note| tokens(note)).collect();
        let pairs = tokens.iter().flat_map(|tokens| tokens.windows(2));
        let gained = pairs.filter(|pair| says(pair[0], "gain")).map(|pair| pair[1]);
        let mut counts: Vec<String> = Vec::new();
        for word in gained.chain(self.held.iter().copied()) {
            if !counts.iter().any(|count| says(word, count)) {
                within(Limit::Counts, counts.len() + 1, word.span())?;
                counts.push(words::name(word)?);
            }
        }
        counts.sort_by_key(|count| count.to_ascii_lowercase());
        Ok(counts)
    }
}

/// Why the rules never let a reaction run, whatever is drawn, and what to do about it.
fn why_idle(reaction: &Reaction, rulebook: &Rulebook) -> Option<(&'static str, &'static str)> {
    let answers = |tile| rulebook.tile(tile).answers(rulebook.ground());
    let effects = || rulebook.effects().map(|(_, effect)| effect);
    let is_still = match reaction.by {
        Who::Creatures => true,
        Who::Only(piece) => Who::Creatures.includes(piece),
        Who::Pieces | Who::Players | Who::Crates => false,
    };
    // Another piece that moves may become the one in question on its way.
    let moves_it = |effect| match effect {
        Effect::Moves(who, ..) => !who.has_players() || who == Who::Pieces,
        Effect::PieceBecomes(_, to) => to.is_some(),
        _ => false,
    };
    let saves_it = |effect| matches!(effect, Effect::Answer(_) | Effect::Moves(..));
    let opens = |tile| effects().any(|it| matches!(it, Effect::TileBecomes(_, to) if to == tile));
    let condition = &reaction.condition;
    let is_denied = |&term: &Term| match term {
        Term::Have(count, _) => condition.contains(&Term::HaveNo(count)),
        Term::Tile(true, tile) => condition.contains(&Term::Tile(false, tile)),
        Term::Piece(true, who) => condition.contains(&Term::Piece(false, who)),
        Term::On(true, who, tile) => condition.contains(&Term::On(false, who, tile)),
        Term::Beside(true, a, b) => condition.contains(&Term::Beside(false, a, b)),
        term => term == Term::Piece(false, Who::Players),
    };
    Some(match reaction.trigger {
        Trigger::Enter(tile) if answers(tile) == [Answer::Barrier; 4] => {
            ("no piece can enter a barrier", "`on bump` happens when a barrier stops a piece")
        }
        Trigger::BumpTile(tile) if !answers(tile).contains(&Answer::Barrier) => (
            "this tile is no barrier, so nothing bumps it",
            "`on enter` happens when a piece slides in",
        ),
        Trigger::Leave(tile)
            if answers(tile) == [Answer::Hole; 4] && !opens(tile) && !effects().any(saves_it) =>
        {
            ("a piece that enters a hole falls", "`on enter` happens just before it falls")
        }
        _ if is_still && !effects().any(moves_it) => (
            "no reaction moves this creature",
            "add one such as `on move: creature steps toward p1`",
        ),
        _ if condition.iter().any(is_denied) => {
            ("its condition never holds", "all the terms that `and` joins must hold at once")
        }
        _ => return None,
    })
}
