//! `play`, and its loop.

use std::ops::ControlFlow;

use crate::diagnostic::{Code, Diagnostic};
use crate::library::convert::{self, each, present};
use crate::play::TerminalPlayer;
use crate::rules::{Mode, Player};
use crate::runtime::{Argument, Arguments, Context, Parameter, Result, Takes, Value};
use crate::session::{PlayOptions, Session};

pub(crate) const AGAINST: Parameter = Parameter::option("against").takes(Takes::Player);
pub(crate) const UNTIL: Parameter = Parameter::option("until").takes(Takes::Function);

pub(crate) fn play(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    cx.game()?;
    let until = args.optional(UNTIL).map(Argument::function).transpose()?;
    until.map(|until| cx.check_arity(until, 0)).transpose()?;
    let options = PlayOptions {
        against: args.optional(AGAINST).map_or(Ok(Vec::new()), |players| opponents(cx, players))?,
        has_own_win: until.is_some(),
        starts_here: !cx.host.is_at_prompt(),
    };
    let screen = cx.host.screen().unwrap_or_else(|| Err(no_terminal()))?;
    let session = Session::new(cx.game()?, options.clone());
    let mut player = TerminalPlayer::new(session, &*screen, cx.settings.budget());
    let mut judged = None;
    loop {
        let revision = cx.games.revision();
        if let Some(until) = until.filter(|_| judged != Some(revision)) {
            let (steps, is_won) = (cx.game()?.steps().len(), cx.holds(until, &[])?);
            let (is_same_game, now) =
                (cx.games.revision().game == revision.game, cx.game()?.steps().len());
            if !is_same_game || now < steps || now > steps && judged.is_none() {
                // The function has loaded another game, taken steps back, or added to the setup.
                player.session = Session::new(cx.game()?, options.clone());
            } else if now > steps {
                // What the function did in answer to an action is undone with that action.
                cx.game_mut()?.join_from(steps.saturating_sub(1));
            }
            if is_won {
                return player.celebrate(cx.game()?).map(Value::from);
            }
            judged = Some(cx.games.revision());
        }
        match player.wait(cx.game()?)? {
            ControlFlow::Continue(stimulus) => cx.games.lend(|game| player.take(stimulus, game)),
            ControlFlow::Break(_) => return Ok(Value::None),
        };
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
