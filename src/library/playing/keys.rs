//! `play`, and its loop.

use std::ops::ControlFlow;

use crate::diagnostic::Code;
use crate::library::convert::{self, each, present};
use crate::play::TerminalPlayer;
use crate::rules::{Mode, Player};
use crate::runtime::{Argument, Arguments, Context, ParamType, Parameter, Result, Value};
use crate::session::{PlayOptions, Session};

pub(crate) const AGAINST: Parameter = Parameter::option("against").takes(ParamType::Player);
pub(crate) const UNTIL: Parameter = Parameter::option("until").takes(ParamType::Function);

pub(crate) fn play(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    cx.game()?;
    let until = args.optional(UNTIL).map(Argument::function).transpose()?;
    until.map(|until| cx.check_arity(until, 0)).transpose()?;
    let options = PlayOptions {
        against: args.optional(AGAINST).map_or(Ok(Vec::new()), |players| opponents(cx, players))?,
        has_own_win: until.is_some(),
        starts_here: !cx.host.is_at_prompt(),
    };
    let screen = cx.host.screen().transpose()?;
    let session = Session::new(cx.game()?, options.clone());
    let mut terminal =
        screen.as_deref().map(|screen| TerminalPlayer::new(session, screen, cx.settings.budget()));
    let (mut judged, mut start) = (None, Some(options.clone()));
    loop {
        let (revision, mut is_over) = (cx.games.revision(), false);
        if let Some(until) = until.filter(|_| judged != Some(revision)) {
            let (steps, is_won) = (cx.game()?.steps().len(), cx.holds(until, &[])?);
            let (is_same_game, now) =
                (cx.games.revision().game == revision.game, cx.game()?.steps().len());
            if !is_same_game || now < steps || now > steps && judged.is_none() {
                // The function has loaded another game, taken steps back, or added to the setup.
                start = Some(options.clone());
            } else if now > steps {
                // What the function did in answer to an action is undone with that action.
                cx.game_mut()?.join_from(steps.saturating_sub(1));
            }
            is_over = is_won;
            judged = Some(cx.games.revision());
        }
        let Some(player) = &mut terminal else {
            if is_over || !cx.host.play(cx.games, start.take())? {
                return Ok(Value::None);
            }
            continue;
        };
        if let Some(options) = start.take() {
            player.session = Session::new(cx.game()?, options);
        }
        if is_over {
            return player.celebrate(cx.game()?).map(Value::from);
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
