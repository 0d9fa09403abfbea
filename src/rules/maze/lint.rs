//! Warnings for a maker's rules that are valid, but can never take effect.

use super::{Answer, Effect, Maze, Piece, Player, Reaction, Rulebook, Term, Trigger, Who};
use crate::diagnostic::{Code, Diagnostic, Span};

impl Maze {
    /// The warning for a reaction that is written at `place`, if it needs one.
    pub fn lint_reaction(&self, reaction: &Reaction, place: Span) -> Option<Diagnostic> {
        let idle = why_idle(reaction, &self.rulebook).map(|(why, help)| {
            let warning = Diagnostic::new(Code::IdleReaction, "this reaction can never happen");
            warning.label(place, why).help(help)
        });
        idle.or_else(|| self.absent_player(|piece| reaction.mentions(piece), place))
    }

    /// The same for the win condition.
    pub fn lint_win(&self, place: Span) -> Option<Diagnostic> {
        self.absent_player(|piece| self.rulebook.win().iter().any(|it| it.mentions(piece)), place)
    }

    /// It is no error, since an edit may take a player away, and that maze must still read back.
    fn absent_player(&self, is_named: impl Fn(Piece) -> bool, place: Span) -> Option<Diagnostic> {
        let absent =
            Player::all().find(|&it| is_named(Piece::Player(it)) && self.position(it).is_none())?;
        let message = format!("this rule is about {absent}, who is not in the maze");
        Some(
            Diagnostic::new(Code::IdleReaction, message)
                .label(place, format!("the drawing has no `{}`", absent.number()))
                .help("add that player, or write `player` to mean any player"),
        )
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
