//! Editing puzzles, and generating them to order.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::convert::{self, cell_on, value_in};
use super::playing::make_room;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::narrate;
use crate::rules::{Board, Edit, EditError, Maze, Player, Shape, Sudoku, Tile};
use crate::runtime::Role::{Command, Function};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, Parameter, Result, Takes, Topic, Value,
};
use crate::solve::sudoku::{Difficulty, Signs};
use crate::solve::{Budget, Random, Unmet, maze, sudoku};

const SEED: Parameter = Parameter::option("seed");
const SIZE: &[Parameter] = &[Parameter::new("n")];
const GRID_REQUEST: &[Parameter] = &[
    Parameter::option("size"),
    Parameter::option("signs").takes(Takes::Word),
    Parameter::option("givens"),
    Parameter::option("difficulty").takes(Takes::Word),
    SEED,
];

pub const TOPIC: Topic = Topic {
    title: "Make",
    taste: r#"load generate_maze()    edit r2c3 "x"    sign r1c1 < r1c2"#,
    builtins: &[
        Builtin {
            name: "edit",
            role: Command(&[Parameter::new("CELL"), Parameter::new("THING").takes(Takes::Word)]),
            help: "Changes a cell, past the rules of play. In a maze the thing is `\"x\"`, `\"-\"`, `\"g\"` or a player; the goal and players move there. In a sudoku it is a value, or `none`.",
            example: (
                "load blank_maze(4, 5)\nedit r2c4 \"x\"\nedit r3c2 p2\nshow",
                "xxxxx\nx1-xx\nx2-gx\nxxxxx\n",
            ),
            run: edit,
        },
        Builtin {
            name: "sign",
            role: Command(&[Parameter::new("CELL < CELL").takes(Takes::Inequality)]),
            help: "Puts a sign between two neighbours, with `<` or `>`.",
            example: ("load blank_futoshiki(2)\nsign r1c1 > r1c2\nshow", "- > -\n\n-   -\n"),
            run: sign,
        },
        Builtin {
            name: "unsign",
            role: Command(&[Parameter::new("CELL"), Parameter::new("CELL")]),
            help: "Removes the sign between two neighbours.",
            example: ("load sample_sudoku()\nunsign r1c1 r1c2\nprint len(signs)", "23\n"),
            run: |cx, args| set_sign(cx, args.get(0), args.get(1), None),
        },
        Builtin {
            name: "blank_maze",
            role: Function(&[Parameter::new("rows"), Parameter::new("cols")]),
            help: "A walled, empty maze with `p1` top left and the goal bottom right.",
            example: ("show blank_maze(4, 6)", "xxxxxx\nx1---x\nx---gx\nxxxxxx\n"),
            run: blank_maze,
        },
        Builtin {
            name: "blank_sudoku",
            role: Function(SIZE),
            help: "An empty n×n sudoku, from 2 to 25. A prime size has no boxes.",
            example: ("show blank_sudoku(4)", "----\n----\n----\n----\n"),
            run: |_, args| {
                Ok(Board::Sudoku(Sudoku::blank(shape(Some(args.get(0)), Shape::sudoku)?)).into())
            },
        },
        Builtin {
            name: "blank_futoshiki",
            role: Function(SIZE),
            help: "An empty n×n grid without boxes.",
            example: ("show blank_futoshiki(4)", "futoshiki\n----\n----\n----\n----\n"),
            run: |_, args| {
                Ok(Board::Sudoku(Sudoku::blank(shape(Some(args.get(0)), Shape::futoshiki)?)).into())
            },
        },
        Builtin {
            name: "generate_maze",
            role: Function(&[
                Parameter::option("rows"),
                Parameter::option("cols"),
                Parameter::option("players"),
                Parameter::option("slides"),
                Parameter::option("traps"),
                SEED,
            ]),
            help: "A new maze, by default of 17 rows, 14 columns, one player and 8 slides. `slides`, a number or a range, is the length of `solution()`. `traps: false` asks that no player can get stuck. Without `seed` it draws on the script's random stream.",
            example: ("load generate_maze(players: 2, slides: 12)\nprint len(solution())", "12\n"),
            run: generate_maze,
        },
        Builtin {
            name: "generate_sudoku",
            role: Function(GRID_REQUEST),
            help: "A new sudoku with exactly one solution, by default 9×9. `signs` is `\"all\"` (the default), `\"boxes\"` (only inside boxes), `\"few\"` (none can be removed) or `\"none\"`. `givens` is a number or a range; left out, none can be removed. `difficulty` is a grade.",
            example: (
                "load generate_sudoku(size: 6, difficulty: \"medium\")\nprint count_solutions(), difficulty()",
                "1 medium\n",
            ),
            run: |cx, args| generate_grid(cx, args, Shape::sudoku, Signs::All),
        },
        Builtin {
            name: "generate_futoshiki",
            role: Function(GRID_REQUEST),
            help: "The same without boxes. `signs` is `\"few\"` by default.",
            example: (
                "load generate_futoshiki(size: 5, seed: 7)\nprint rows, count_solutions()",
                "5 1\n",
            ),
            run: |cx, args| generate_grid(cx, args, Shape::futoshiki, Signs::Few),
        },
    ],
};

fn make_edit(cx: &mut Context<'_>, edit: Edit) -> Result<Value> {
    make_room(cx.game()?, 1)?;
    cx.game_mut()?.edit(edit).map_err(|error| {
        let (message, help) = match error {
            EditError::CoversGoal => {
                ("this would cover the goal".into(), "move the goal first, with `edit CELL \"g\"`")
            }
            EditError::CoversLastPlayer(player) => (
                format!("this would cover {player}, the last player"),
                "move it first, with `edit CELL PLAYER`",
            ),
            EditError::NotNeighbours(a, b) => (
                format!("{a} and {b} are not neighbours"),
                "a sign stands between two cells that touch",
            ),
            EditError::OtherGame => (
                "this edit belongs to the other game".into(),
                "`help edit` tells what each game takes",
            ),
        };
        Diagnostic::new(Code::BadEdit, message).help(help)
    })?;
    if cx.settings.trace {
        cx.host.trace(&narrate(cx.game()?));
    }
    Ok(Value::None)
}

fn edit(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = cx.board()?;
    let cell = cell_on(board, args.get(0))?;
    let edit = match board {
        Board::Maze(_) => Edit::Tile(cell, tile(args.get(1))?),
        Board::Sudoku(sudoku) => {
            Edit::Given(cell, args.optional(1).map(|value| value_in(sudoku, value)).transpose()?)
        }
    };
    make_edit(cx, edit)
}

fn tile(thing: Argument<'_>) -> Result<Tile> {
    const WANTED: &str = r#""x", "-", "g" or a player"#;
    match thing.value {
        Value::Player(_) | Value::Integer(_) => thing.player().map(Tile::Player),
        Value::Text(text) => {
            text.to_lowercase().parse().ok().and_then(Tile::from_symbol).ok_or_else(|| {
                thing.error(
                    Code::BadValue,
                    format!("a maze cell holds {WANTED}, not {}", thing.value.preview(40)),
                )
            })
        }
        _ => Err(thing.is_not(WANTED)),
    }
}

fn sign(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (written, pair) = (args.get(0), args.get(0).sequence()?);
    set_sign(cx, written.part(&pair.item(0)), written.part(&pair.item(1)), Some(Ordering::Less))
}

fn set_sign(
    cx: &mut Context<'_>,
    a: Argument<'_>,
    b: Argument<'_>,
    order: Option<Ordering>,
) -> Result<Value> {
    convert::sudoku(cx)?;
    make_edit(cx, Edit::Sign(cell_on(cx.board()?, a)?, cell_on(cx.board()?, b)?, order))
}

/// A size from `least` up; past `most` lies one of pz's limits.
fn size(argument: Argument<'_>, least: usize, most: usize, what: &str) -> Result<usize> {
    match argument.integer()? {
        size if size > most as i64 => {
            Err(argument
                .error(Code::Limit, format!("{what} of {size} is past the limit of {most}")))
        }
        _ => argument.within(least..=most, what),
    }
}

fn side(argument: Argument<'_>) -> Result<usize> {
    size(argument, 3, Maze::MAX_SIDE, "a maze's side")
}

fn shape(argument: Option<Argument<'_>>, of_size: fn(usize) -> Option<Shape>) -> Result<Shape> {
    let size = argument
        .map_or(Ok(9), |n| size(n, *Shape::SIZES.start(), *Shape::SIZES.end(), "a size"))?;
    of_size(size)
        .ok_or_else(|| Diagnostic::new(Code::BadValue, format!("no grid has a size of {size}")))
}

fn blank_maze(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = Maze::blank(side(args.get(0))?, side(args.get(1))?);
    let no_room = || {
        Diagnostic::new(
            Code::BadValue,
            "a 3×3 maze has no room inside its walls for both a player and the goal",
        )
    };
    Ok(Board::Maze(maze.ok_or_else(no_room)?).into())
}

/// A number, or a range of them.
fn amounts(argument: Argument<'_>, least: usize, what: &str) -> Result<RangeInclusive<usize>> {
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

fn generate_maze(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let request = maze::Request {
        rows: args.optional(0).map_or(Ok(17), side)?,
        cols: args.optional(1).map_or(Ok(14), side)?,
        players: args
            .optional(2)
            .map_or(Ok(1), |n| size(n, 1, Player::COUNT, "a number of players"))?,
        slides: args
            .optional(3)
            .map_or(Ok(8..=8), |slides| amounts(slides, 1, "the number of slides"))?,
        traps: args.optional(4).map_or(Ok(true), Argument::boolean)?,
    };
    generate(cx, args.optional(5), |random, budget| {
        maze::generate(&request, random, budget).map(Board::Maze)
    })
}

fn generate_grid(
    cx: &mut Context<'_>,
    args: Arguments<'_>,
    of_size: fn(usize) -> Option<Shape>,
    usual: Signs,
) -> Result<Value> {
    let request = sudoku::Request {
        shape: shape(args.optional(0), of_size)?,
        signs: args
            .optional(1)
            .map_or(Ok(usual), |signs| signs.choice(&Signs::ALL, Signs::name))?,
        givens: args
            .optional(2)
            .map(|givens| amounts(givens, 0, "the number of givens"))
            .transpose()?,
        difficulty: args
            .optional(3)
            .map(|grade| grade.choice(&Difficulty::ALL, Difficulty::name))
            .transpose()?,
    };
    if request.signs == Signs::Boxes && request.shape.boxes().is_none() {
        return Err(args
            .get(1)
            .error(Code::BadValue, "this grid has no boxes to put the signs in"));
    }
    generate(cx, args.optional(4), |random, budget| {
        sudoku::generate(&request, random, budget).map(Board::Sudoku)
    })
}

/// Without a seed, one is drawn from the script's stream, and only a success moves the stream on.
fn generate(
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
