//! Editing puzzles, and generating them to order.

pub(crate) mod clues;
mod create;
mod custom_rule;
mod edit;
mod grid_request;
mod maze_request;
pub(crate) mod scenario;
pub(super) mod setting;
mod tiles;

use create::{blank_maze, shape};
pub(crate) use edit::make_edit;
use edit::{edit, set_sign, sign};
use grid_request::{GRID_REQUEST, generate_grid};

use crate::rules::{Board, Shape, Sudoku};
use crate::runtime::Role::{Command, Function};
use crate::runtime::{Builtin, ParamType, Parameter, Topic};
use crate::solve::sudoku::Signs;

const SEED: Parameter = Parameter::option("seed");
const SIDE: Parameter = Parameter::new("n");
const OTHER_CELL: Parameter = CELL.another();
const THING: Parameter = Parameter::new("THING").one_of(tiles::things);
const INEQUALITY: Parameter = Parameter::new("CELL < CELL").takes(ParamType::Inequality);
const CELL: Parameter = Parameter::new("CELL");
const ROWS: Parameter = Parameter::new("rows");
const COLS: Parameter = Parameter::new("cols");
const SIZE: Parameter = Parameter::option("size");

pub(crate) const TOPIC: Topic = Topic {
    title: "Make",
    samples: r#"load generate_maze()    edit r2c3 "x"    sign r1c1 < r1c2"#,
    builtins: &[
        Builtin {
            name: "edit",
            role: Command(&[CELL, THING]),
            help: "Changes a cell, without regard to the rules of play. In a sudoku, THING is a given value, or `none` to empty the cell. In a maze, CELL may be a list of cells, and THING is `\"x\"`, `\"-\"`, a player, a symbol or a name from the notes, or a tile such as `\"stop\"`, `\"gem\"` or `\"right left down up\"`. A player who is already on the board moves to the cell. `\"goal\"` adds a goal, while `\"g\"` makes the cell the only goal. `\"portal\"` needs a list of two cells.",
            example: (
                "load blank_maze(4, 5)\nedit r2c4 \"x\"\nedit r3c2 p2\nshow",
                "xxxxx\nx1-xx\nx2-gx\nxxxxx\n",
            ),
            run: edit,
        },
        Builtin {
            name: "sign",
            role: Command(&[INEQUALITY]),
            help: "Puts a sign between two neighbours, with `<` or `>`.",
            example: ("load blank_futoshiki(2)\nsign r1c1 > r1c2\nshow", "- > -\n\n-   -\n"),
            run: sign,
        },
        Builtin {
            name: "unsign",
            role: Command(&[CELL, OTHER_CELL]),
            help: "Removes the sign between two neighbours.",
            example: ("load sample_sudoku()\nunsign r1c1 r1c2\nprint len(signs)", "23\n"),
            run: |cx, args| set_sign(cx, args.get(CELL), args.get(OTHER_CELL), None),
        },
        Builtin {
            name: "blank_maze",
            role: Function(&[ROWS, COLS]),
            help: "A walled, empty maze with `p1` top left and the goal bottom right.",
            example: ("show blank_maze(4, 6)", "xxxxxx\nx1---x\nx---gx\nxxxxxx\n"),
            run: blank_maze,
        },
        Builtin {
            name: "blank_sudoku",
            role: Function(&[SIDE]),
            help: "An empty n×n sudoku, from 2 to 25. A prime size has no boxes.",
            example: ("show blank_sudoku(4)", "----\n----\n----\n----\n"),
            run: |_, args| {
                Ok(Board::Sudoku(Sudoku::blank(shape(Some(args.get(SIDE)), Shape::sudoku)?)).into())
            },
        },
        Builtin {
            name: "blank_futoshiki",
            role: Function(&[SIDE]),
            help: "An empty n×n grid without boxes.",
            example: ("show blank_futoshiki(4)", "futoshiki\n----\n----\n----\n----\n"),
            run: |_, args| {
                Ok(Board::Sudoku(Sudoku::blank(shape(Some(args.get(SIDE)), Shape::futoshiki)?))
                    .into())
            },
        },
        maze_request::GENERATE_MAZE,
        Builtin {
            name: "generate_sudoku",
            role: Function(GRID_REQUEST),
            help: "A new sudoku with exactly one solution, by default 9×9. `signs` is `\"all\"` (the default), `\"boxes\"` (only inside boxes), `\"few\"` (none can be removed) or `\"none\"`. `givens` is a number or a range; left out, none can be removed. `difficulty` is a grade. `from` is a board to keep and add to, and `cages: true` makes a killer; with either, `signs` is `\"none\"` by default. `symmetry` is `\"rotate\"` or `\"mirror\"`, for the places of the givens.",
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
