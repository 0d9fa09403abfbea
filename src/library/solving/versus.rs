//! One player of a maze against the others.

use super::{LOOK_AHEAD, WHO, WITHIN};
use crate::diagnostic::{Code, Diagnostic};
use crate::library::{convert, hint, moves};
use crate::rules::{Maze, Mode, Move};
use crate::runtime::{Argument, Arguments, Context, Result, Value};
use crate::session::advice;
use crate::solve::maze::{self, ChosenMove, Objective};

pub(crate) fn forced_win(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = contested(cx)?;
    let (player, within) = (convert::present(maze, args.get(WHO))?, turns(args.get(WITHIN), 0)?);
    let found = cx.search(|budget| maze::forced_win(maze, player, within, budget))?;
    Ok(found.map(|turns| turns as usize).into())
}

pub(crate) fn best_move(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let within = args.optional(LOOK_AHEAD).map(|within| turns(within, 1)).transpose()?;
    let (choice, board) = (choose(cx, args.get(WHO), within)?, cx.board()?);
    Ok(choice.map_or(Value::None, |choice| moves::pair(board, Move::Slide(choice.slide))))
}

/// The words of `hint p2`.
pub(crate) fn hint(cx: &Context<'_>, who: Argument<'_>) -> Result<String> {
    let maze = convert::maze(cx)?;
    let player = convert::movable(maze, who)?;
    let movers = maze.players().filter(|&player| maze.may_move(player)).count();
    if maze.is_over() || movers == 1 || maze.rules().mode == Mode::Together {
        return hint::advice(cx);
    }
    if maze.rules().mode == Mode::Team {
        let objective = Objective::named(maze, Some(player), None);
        let way = cx.search(|budget| maze::solution(maze, objective, budget))?;
        let hopeless =
            || format!("There is no way for {player} to win, even with the team's help.");
        let advice = advice::first_move(maze, &way.unwrap_or_default());
        return Ok(advice.unwrap_or_else(hopeless) + "\n");
    }
    choose(cx, who, None)?.map_or_else(|| hint::advice(cx), |it| Ok(advice::reply(it) + "\n"))
}

fn choose(cx: &Context<'_>, who: Argument<'_>, within: Option<u32>) -> Result<Option<ChosenMove>> {
    let maze = contested(cx)?;
    let player = convert::movable(maze, who)?;
    let Some(maze) = maze.clone().with_turn(player) else { return Ok(None) };
    cx.search(|budget| maze::best_move(&maze, &[player], within, budget))
}

/// The current maze, if it is plain whose turn it is.
fn contested<'a>(cx: &'a Context<'_>) -> Result<&'a Maze> {
    let maze = convert::maze(cx)?;
    let mode = maze.rules().mode;
    if matches!(mode, Mode::Team | Mode::Together) && maze.players().count() > 1 {
        let message =
            format!("in mode {} the players take no turns, and have no opponents", mode.name());
        let help = "`solution(p)` plays with the team, and `rules mode: \"turns\"` makes a contest";
        return Err(Diagnostic::new(Code::WrongGame, message).help(help));
    }
    Ok(maze)
}

fn turns(argument: Argument<'_>, least: usize) -> Result<u32> {
    let turns = argument.within(least..=usize::MAX, "the number of turns")?;
    Ok(turns.try_into().unwrap_or(u32::MAX))
}
