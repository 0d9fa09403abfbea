//! New boards: blank, or generated to order.

use super::{COLS, ROWS};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Budget;
use crate::rules::{Board, Maze, Shape};
use crate::runtime::{Argument, Arguments, Context, Result, Value};
use crate::solve::{Random, Unmet};
use std::ops::RangeInclusive;

/// A size from `least` up; past `most` lies one of pz's limits.
pub(crate) fn size(argument: Argument<'_>, least: usize, most: usize, what: &str) -> Result<usize> {
    match argument.integer()? {
        size if size > most as i64 => {
            Err(argument
                .error(Code::Limit, format!("{what} of {size} is past the limit of {most}")))
        }
        _ => argument.within(least..=most, what),
    }
}

pub(crate) fn side(argument: Argument<'_>) -> Result<usize> {
    size(argument, 3, Maze::MAX_SIDE, "a maze's side")
}

pub(crate) fn shape(
    argument: Option<Argument<'_>>,
    of_size: fn(usize) -> Option<Shape>,
) -> Result<Shape> {
    let size = argument
        .map_or(Ok(9), |n| size(n, *Shape::SIZES.start(), *Shape::SIZES.end(), "a size"))?;
    of_size(size)
        .ok_or_else(|| Diagnostic::new(Code::BadValue, format!("no grid has a size of {size}")))
}

pub(crate) fn blank_maze(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = Maze::blank(side(args.get(ROWS))?, side(args.get(COLS))?);
    let no_room = || {
        Diagnostic::new(
            Code::BadValue,
            "a 3×3 maze has no room inside its walls for both a player and the goal",
        )
    };
    Ok(Board::Maze(maze.ok_or_else(no_room)?).into())
}

/// A number, or a range of them.
pub(crate) fn amounts(
    argument: Argument<'_>,
    least: usize,
    what: &str,
) -> Result<RangeInclusive<usize>> {
    let number = |value: &Value| argument.part(value).within(least..=usize::MAX, what);
    match argument.value {
        Value::Range(range) if range.len() == 0 => {
            Err(argument.error(Code::BadValue, "this range is empty"))
        }
        Value::Range(range) if !range.of_players => {
            Ok(number(&range.first.into())?..=number(&range.last.into())?)
        }
        Value::Integer(_) => number(argument.value).map(|number| number..=number),
        _ => Err(argument.is_not("a number or a range")),
    }
}

/// Without a seed, one is drawn from the script's stream, and only a success moves the stream on.
pub(crate) fn generate(
    cx: &mut Context<'_>,
    seed: Option<Argument<'_>>,
    make: impl FnOnce(&mut Random, Budget<'_>) -> std::result::Result<Board, Unmet>,
) -> Result<Value> {
    let mut stream = cx.random.clone();
    let mut random = Random::new(match seed {
        Some(seed) => seed.integer()? as u64,
        None => stream.next_u64(),
    });
    let made = cx.search(|budget| match make(&mut random, budget) {
        Ok(board) => Ok(Ok(board)),
        Err(Unmet::Nearest(nearest)) => Ok(Err(nearest)),
        Err(Unmet::Stopped(stopped)) => Err(stopped),
    })?;
    let board = made.map_err(|nearest| {
        Diagnostic::new(Code::UnmetRequest, format!("no such puzzle was found; nearest: {nearest}"))
            .help("ask for less, give a range, or try another seed")
    })?;
    *cx.random = stream;
    Ok(board.into())
}
