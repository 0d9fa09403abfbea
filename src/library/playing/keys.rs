//! `play`.

use crate::diagnostic::{Code, Diagnostic};
use crate::library::convert::{self, each, present};
use crate::play::{Options, Session};
use crate::rules::{Mode, Player};
use crate::runtime::{Argument, Arguments, Context, Parameter, Result, Takes, Value};

pub(crate) const AGAINST: Parameter = Parameter::option("against").takes(Takes::Player);
pub(crate) const UNTIL: Parameter = Parameter::option("until").takes(Takes::Function);

pub(crate) fn play(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    cx.game()?;
    let until = args.optional(UNTIL).map(Argument::function).transpose()?;
    until.map(|until| cx.check_arity(until, 0)).transpose()?;
    let options = Options {
        against: args.optional(AGAINST).map_or(Ok(Vec::new()), |players| opponents(cx, players))?,
        has_own_win: until.is_some(),
        starts_here: !cx.host.is_at_prompt(),
        heading: None,
    };
    let screen = cx.host.screen().unwrap_or_else(|| Err(no_terminal()))?;
    let mut session = Session::new(cx.game()?, options.clone(), &*screen, cx.settings.budget());
    let mut judged = None;
    loop {
        let revision = cx.games.revision();
        if let Some(until) = until.filter(|_| judged != Some(revision)) {
            let (steps, is_won) = (cx.game()?.steps().len(), cx.holds(until, &[])?);
            if cx.games.revision().game != revision.game || cx.game()?.steps().len() < steps {
                // The function has loaded another game, or taken steps back.
                session = Session::new(cx.game()?, options.clone(), &*screen, cx.settings.budget());
            }
            if is_won {
                return session.celebrate(cx.game()?).map(Value::from);
            }
            judged = Some(cx.games.revision());
        }
        if session.advance(cx.games)?.is_some() {
            return Ok(Value::None);
        }
    }
}

fn opponents(cx: &Context<'_>, players: Argument<'_>) -> Result<Vec<Player>> {
    let maze = convert::maze(cx)?;
    let opponents = each(players, |player| present(maze, player))?;
    if maze.rules().mode != Mode::Turns && !opponents.is_empty() {
        let message = format!(
            "an opponent needs turns, and this maze's mode is \"{}\"",
            maze.rules().mode.name()
        );
        return Err(players
            .error(Code::BadValue, message)
            .help("`rules mode: \"turns\"` changes that"));
    }
    Ok(opponents)
}

fn no_terminal() -> Diagnostic {
    let message = "`play` needs a terminal that can redraw, at the prompt or in a script";
    Diagnostic::new(Code::Misplaced, message).help("elsewhere, use `slide`, `place` and `apply`")
}
