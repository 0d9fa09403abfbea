//! `solution(until:, avoid:)`: a search that asks the script about each position.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::{AVOID, UNTIL, maze_question};
use crate::library::moves::Pairs;
use crate::meter::Budget;
use crate::rules::{Board, Maze, Move};
use crate::runtime::{Argument, Arguments, Context, Result, Value};
use crate::solve::maze::{self, Condition};

pub(crate) fn solution(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let [until, avoid] =
        [UNTIL, AVOID].map(|it| args.optional(it).map(Argument::function).transpose());
    let (until, avoid, board) = (until?, avoid?, cx.board()?.clone());
    until.into_iter().chain(avoid).try_for_each(|function| cx.check_arity(function, 0))?;
    let (maze, objective) = maze_question(&board, args)?;
    let settings = cx.settings;
    // The search calls on these one at a time.
    let cx = &RefCell::new(cx);
    let watch = |progress| {
        cx.borrow().host.progress(Some(progress));
        ControlFlow::Continue(())
    };
    let [mut until, mut avoid] = [until, avoid].map(|function| {
        function
            .map(|it| move |maze: &Maze| cx.borrow_mut().holds_on(it, &Board::Maze(maze.clone())))
    });
    let [until, avoid] =
        [&mut until, &mut avoid].map(|it| it.as_mut().map(|it| it as Condition<_>));
    let budget = Budget { watch: &watch, ..settings.budget() };
    let found = maze::solution_until(maze, objective, until, avoid, budget);
    cx.borrow().host.progress(None);
    let way = found.map_err(|stopped| settings.stop.explain(stopped))??;
    way.map_or(Ok(Value::None), |way| Pairs::new(&board).list(way.into_iter().map(Move::Slide)))
}
