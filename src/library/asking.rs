//! What a script can ask about the game.

use super::convert::{self, cell_on, present, wrong_game};
use super::{moves, playing, record};
use crate::diagnostic::Code;
use crate::rules::{Board, Cell, CourseFunction, Direction};
use crate::runtime::Role::{Function, GrowingQuery, Query};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, ParamType, Parameter, Result, Topic, Value,
};

const CELL: Parameter = Parameter::new("c");
const PLAYER: Parameter = Parameter::new("p").takes(ParamType::Player);
pub(super) const FUNCTION: Parameter =
    Parameter::new("name").one_of(|| CourseFunction::ALL.map(CourseFunction::name).into());
const MOVES: Parameter = Parameter::new("moves").takes(ParamType::Word);
const ROW: Parameter = Parameter::new("row");
const COL: Parameter = Parameter::new("col");
const NUMBER: Parameter = Parameter::new("n");

pub(crate) const TOPIC: Topic = Topic {
    title: "Ask",
    samples: "turn    position(p1)    candidates(r1c2)    history",
    builtins: &[
        Builtin {
            name: "board",
            role: Query(None),
            help: "The current board. Two boards are equal when their drawings and rules are.",
            example: (
                "load sample_maze()\nlet before = board\nslide p1 up\nprint board == before",
                "true\n",
            ),
            run: |cx, _| Ok(cx.board()?.clone().into()),
        },
        Builtin {
            name: "rows",
            role: Query(None),
            help: "How many rows the board has, its border included.",
            example: ("load sample_maze()\nprint rows", "7\n"),
            run: |cx, _| Ok(cx.board()?.rows().into()),
        },
        Builtin {
            name: "cols",
            role: Query(None),
            help: "How many columns the board has.",
            example: ("load sample_maze()\nprint cols", "9\n"),
            run: |cx, _| Ok(cx.board()?.cols().into()),
        },
        Builtin {
            name: "moves",
            role: GrowingQuery { set: record::set_moves, append: record::add_moves },
            help: "The moves that came with the file, which `load` does not play. They are a string for a maze, and `[space, value]` pairs for a sudoku. Assign to it to set what `save` writes.",
            example: (
                "load maze('(\"rd\", [\"1-\", \"xg\"])')\napply moves\nprint moves, winner",
                "rd p1\n",
            ),
            run: record::moves,
        },
        Builtin {
            name: "history",
            role: Query(None),
            help: "Every move tried since the load and not undone.",
            example: ("load sample_sudoku()\nplace 2 at 5\nprint history", "[[r1c2, 2]]\n"),
            run: record::history,
        },
        Builtin {
            name: "outcome",
            role: Query(None),
            help: "The result of the last move, or `none`. In a maze it is `\"moved\"`, `\"blocked\"`, `\"won\"`, `\"lost\"` or `\"over\"` (the game had already ended). In a sudoku it is `\"placed\"`, or the rule that refused the move: `\"range\"` (the value or cell is out of range), `\"full\"` (the cell has a value), `\"row\"`, `\"column\"`, `\"box\"`, `\"sign\"` or `\"clue\"`.",
            example: ("load sample_maze()\nslide p1 up\nprint outcome", "blocked\n"),
            run: |cx, _| match cx.game()?.moves_since(0).next() {
                Some(played) => Ok(played.outcome().into()),
                None => cx.played_game("outcome").map(|_| Value::None),
            },
        },
        Builtin {
            name: "over",
            role: Query(None),
            help: "Whether the game has ended. A maze has ended if it is won or lost, or if it needs a goal and has none. A sudoku has ended if it is full and breaks no rule.",
            example: ("load maze(\"1--g\")\nslide right\nprint over", "true\n"),
            run: |cx, _| Ok(cx.board()?.is_over().into()),
        },
        Builtin {
            name: "players",
            role: Query(None),
            help: "The players in the maze, in rising order.",
            example: ("load sample_maze()\nprint players", "[p1, p2]\n"),
            run: |cx, _| Value::list(convert::maze(cx)?.players()),
        },
        Builtin {
            name: "turn",
            role: Query(None),
            help: "The player whose turn it is.",
            example: ("load sample_maze()\nslide down\nprint turn", "p2\n"),
            run: |cx, _| Ok(convert::maze(cx)?.turn().into()),
        },
        Builtin {
            name: "winner",
            role: Query(None),
            help: "The player who has won, or `none`.",
            example: ("load maze(\"1-g-2\")\nslide p2 left\nprint winner", "p2\n"),
            run: |cx, _| Ok(convert::maze(cx)?.winner().into()),
        },
        Builtin {
            name: "goal",
            role: Query(None),
            help: "The goal's cell, even when the winner is standing on it, or `none` if there is no goal. If there are several, it is the first of `goals`.",
            example: ("load sample_maze()\nprint goal", "r6c5\n"),
            run: |cx, _| Ok(convert::maze(cx)?.goal().into()),
        },
        Builtin {
            name: "position",
            role: Function(&[PLAYER]),
            help: "The cell that a player stands on.",
            example: ("load sample_maze()\nprint position(p2)", "r5c7\n"),
            run: |cx, args| {
                convert::maze(cx)
                    .and_then(|maze| Ok(maze.position(present(maze, args.get(PLAYER))?).into()))
            },
        },
        Builtin {
            name: "cells",
            role: Query(None),
            help: "Every cell of the board, row by row.",
            example: ("load blank_futoshiki(2)\nprint cells", "[r1c1, r1c2, r2c1, r2c2]\n"),
            run: |cx, _| cx.cells(),
        },
        Builtin {
            name: "neighbours",
            role: Function(&[CELL]),
            help: "The cells on the board that are next to a cell: above, below, left and right.",
            example: ("load sample_sudoku()\nprint neighbours(r1c2)", "[r2c2, r1c1, r1c3]\n"),
            run: neighbours,
        },
        Builtin {
            name: "content",
            role: Function(&[CELL]),
            help: "What a cell holds: in a maze its character, in a sudoku its value or `none`.",
            example: ("load sample_sudoku()\nprint content(r1c1), content(r1c2)", "4 none\n"),
            run: content,
        },
        Builtin {
            name: "candidates",
            role: Function(&[CELL]),
            help: "The values that `place` would accept in a cell. It checks only the grid as it is now, so a value may be listed that leads to no solution; see `possible`.",
            example: ("load sample_sudoku()\nprint candidates(r1c4)", "[2, 3]\n"),
            run: |cx, args| {
                Value::list(convert::sudoku(cx)?.candidates(cell_on(cx.board()?, args.get(CELL))?))
            },
        },
        Builtin {
            name: "space",
            role: Function(&[CELL]),
            help: "A cell's space number. The course counts down the first column, then down the second.",
            example: ("load sample_sudoku()\nprint space(r1c2)", "5\n"),
            run: |cx, args| {
                Ok(convert::sudoku(cx)?
                    .shape()
                    .space_of(cell_on(cx.board()?, args.get(CELL))?)
                    .into())
            },
        },
        Builtin {
            name: "signs",
            role: Query(None),
            help: "Every sign, as a `[lesser, greater]` pair of cells.",
            example: ("load sample_sudoku()\nprint signs[1..2]", "[[r1c2, r1c1], [r2c1, r1c1]]\n"),
            run: |cx, _| {
                cx.game()?.cached("signs", || {
                    Value::list(convert::sudoku(cx)?.signs().map(|(a, b)| Value::pair(a, b)))
                })
            },
        },
        Builtin {
            name: "conflicts",
            role: Query(None),
            help: "Every pair of filled cells that breaks a rule.",
            example: (
                "load sample_sudoku()\nedit r1c4 4\nprint conflicts",
                "[[r1c1, r1c4], [r1c4, r3c4]]\n",
            ),
            run: |cx, _| {
                cx.game()?.cached("conflicts", || {
                    Value::list(
                        convert::sudoku(cx)?
                            .conflicts()
                            .into_iter()
                            .map(|(a, b)| Value::pair(a, b)),
                    )
                })
            },
        },
        Builtin {
            name: "course",
            role: Function(&[FUNCTION, MOVES]),
            help: "The board that one of the assignments' six functions must return for the current board and these moves. It changes nothing. `name` is a function's name, such as `\"onePlayerOneSlide\"`, or `\"part01\"` to `\"part04\"` for the maze functions.",
            example: (
                "load maze(\"1--x2--g\")\nshow course(\"onePlayerManySlides\", \"rr\")",
                "--1x2--g\n",
            ),
            run: course,
        },
        Builtin {
            name: "cell",
            role: Function(&[ROW, COL]),
            help: "The cell in that row and column.",
            example: ("print cell(2, 3)", "r2c3\n"),
            run: |_, args| {
                Ok(Cell::new(coordinate(args.get(ROW))?, coordinate(args.get(COL))?).into())
            },
        },
        Builtin {
            name: "row",
            role: Function(&[CELL]),
            help: "A cell's row.",
            example: ("print row(r2c3)", "2\n"),
            run: |cx, args| Ok(any_cell(cx, args.get(CELL))?.row.into()),
        },
        Builtin {
            name: "col",
            role: Function(&[CELL]),
            help: "A cell's column.",
            example: ("print col(r2c3)", "3\n"),
            run: |cx, args| Ok(any_cell(cx, args.get(CELL))?.col.into()),
        },
        Builtin {
            name: "player",
            role: Function(&[NUMBER]),
            help: "The player with that number.",
            example: ("print player(1 + 1)", "p2\n"),
            run: |_, args| Ok(args.get(NUMBER).player()?.into()),
        },
    ],
};

fn neighbours(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = cx.board()?;
    let cell = cell_on(board, args.get(CELL))?;
    Value::list(
        Direction::ALL.into_iter().map(|way| cell.step(way)).filter(|&other| board.contains(other)),
    )
}

fn content(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = cx.board()?;
    let cell = cell_on(board, args.get(CELL))?;
    Ok(match board {
        Board::Maze(maze) => maze.symbol(maze.tile(cell)).into(),
        Board::Sudoku(sudoku) => sudoku.value(cell).into(),
    })
}

fn course(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (function, board) = (course_function(args)?, cx.board()?);
    if function.is_for_mazes() != matches!(board, Board::Maze(_)) {
        return Err(args.get(FUNCTION).blame(wrong_game(
            if function.is_for_mazes() { "a maze" } else { "a sudoku" },
            board,
        )));
    }
    convert::check_course(board)?;
    let (start, steps) = (moves::with_moves(board, args.get(MOVES))?, playing::steps_a_move(board));
    cx.meter.charge(start.listed_moves())?;
    function.try_play(&start, |_| cx.meter.charge(steps)).map(Value::from)
}

/// A row or a column. It may lie off the board, so that a script can step there and ask.
fn coordinate(argument: Argument<'_>) -> Result<i16> {
    let number = argument.integer()?;
    number.try_into().map_err(|_| {
        argument.error(Code::OffBoard, format!("no board has a row or a column {number}"))
    })
}

/// A cell anywhere, or a space of the current sudoku.
fn any_cell(cx: &Context<'_>, argument: Argument<'_>) -> Result<Cell> {
    match (argument.value, cx.board()) {
        (Value::Integer(_), Ok(board)) => cell_on(board, argument),
        _ => argument.cell(),
    }
}

/// The function that the argument for [`FUNCTION`] names.
pub(super) fn course_function(args: Arguments<'_>) -> Result<CourseFunction> {
    let name = args.get(FUNCTION);
    CourseFunction::of_part(name.text()?)
        .map_or_else(|| name.choice(&CourseFunction::ALL, CourseFunction::name), Ok)
}
