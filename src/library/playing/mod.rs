//! Making moves and taking them back.

mod keys;

use super::convert::{self, cell_on, each, make_room, movable, value_in};
use super::making::make_edit;
use super::moves::{self, RequestedSlide};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::game::{Step, narrate};
use crate::meter::memory;
use crate::rules::{Address, Board, Edit, Move, Placement, Slide};
use crate::runtime::Role::Command;
use crate::runtime::{
    Argument, Arguments, Builtin, Context, ParamType, Parameter, Result, Topic, Value,
};

const MOVES: Parameter = Parameter::new("MOVES").takes(ParamType::Word);
const STEPS: Parameter = Parameter::new("N").optional();
const PLAYER: Parameter = Parameter::new("PLAYER").takes(ParamType::Player).optional();
const DIRECTION: Parameter = Parameter::new("DIRECTION").takes(ParamType::Direction);
const PLAYERS: Parameter = Parameter::new("PLAYERS").takes(ParamType::Player);
const VALUE: Parameter = Parameter::new("VALUE");
const CELL: Parameter = Parameter::new("CELL");
const AT_CELL: Parameter = Parameter::new("CELL").after("at");

pub(crate) const TOPIC: Topic = Topic {
    title: "Play",
    samples: r#"slide p1 up    apply "dlrr"    place 3 at r1c2    undo    play"#,
    builtins: &[
        Builtin {
            name: "slide",
            role: Command(&[PLAYER, DIRECTION]),
            help: "Slides a player `up`, `down`, `left` or `right` until something stops it. If you name no player, it slides the one whose turn it is.",
            example: (
                "load sample_maze()\nslide p1 right\nprint position(p1), outcome",
                "r2c8 moved\n",
            ),
            run: slide,
        },
        Builtin {
            name: "apply",
            role: Command(&[MOVES]),
            help: "Plays a list of moves, in either game. In a maze you can also give just directions, such as `\"dlrr\"`, and the players make them in turn.",
            example: (
                "load sample_maze()\napply \"dl\"\nprint history",
                "[[p1, down], [p2, left]]\n",
            ),
            run: apply,
        },
        Builtin {
            name: "players",
            role: Command(&[PLAYERS, MOVES.after("apply")]),
            help: "Plays some directions with the players that you name: one player, a list or a range. They take turns in the order given.",
            example: (
                "load sample_maze()\nplayers [2, 1] apply \"udl\"\nprint history",
                "[[p2, up], [p1, down], [p2, left]]\n",
            ),
            run: deal,
        },
        Builtin {
            name: "place",
            role: Command(&[VALUE, AT_CELL]),
            help: "Puts a value in a cell or a numbered space. If a rule refuses the value, the grid stays as it is and `outcome` names the rule. A value that is out of range, or a cell that is off the board, is an error here, while `apply` only refuses it with the outcome `\"range\"`. Given a list of values and a list of cells, it puts the first value in the first cell, and so on.",
            example: (
                "load sample_sudoku()\nplace 4 at r1c2\nprint outcome\nplace 2 at r1c2\nprint outcome",
                "row\nplaced\n",
            ),
            run: place,
        },
        Builtin {
            name: "erase",
            role: Command(&[CELL]),
            help: "Removes a value that was placed in a cell. It counts as one step for `undo`. It does not remove a given.",
            example: (
                "load sample_sudoku()\nplace 2 at r1c2\nerase r1c2\nerase r1c1\nprint content(r1c2), content(r1c1)",
                "none 4\n",
            ),
            run: erase,
        },
        Builtin {
            name: "undo",
            role: Command(&[STEPS]),
            help: "Takes back the last step, or the last N. Each edit is a step, and so is each move, even a blocked or refused one. At the prompt, `load` is a step too.",
            example: (
                "load sample_maze()\napply \"rlu\"\nundo 2\nprint history",
                "[[p1, right]]\n",
            ),
            run: undo,
        },
        Builtin {
            name: "redo",
            role: Command(&[STEPS]),
            help: "Repeats the last step that `undo` took back, or the last N.",
            example: (
                "load sample_maze()\napply \"rl\"\nundo 2\nredo\nprint history",
                "[[p1, right]]\n",
            ),
            run: redo,
        },
        Builtin {
            name: "reset",
            role: Command(&[]),
            help: "Takes back every step since the board was loaded.",
            example: (
                "load sample_maze()\napply \"rl\"\nreset\nprint board == sample_maze()",
                "true\n",
            ),
            run: reset,
        },
        Builtin {
            name: "play",
            role: Command(&[keys::AGAINST, keys::UNTIL]),
            help: "Lets you play the board with the keyboard, in a terminal. It returns when you leave, or press Enter after the game is over. `against:` names a player, or a list of players, for the computer to move. `until:` is a function, and the game ends as soon as it returns true.",
            example: ("load sample_maze()\nexpect error \"at the prompt\" { play }", ""),
            run: keys::play,
        },
    ],
};

/// Plays `count` moves that have been checked. If it is interrupted, it takes them all back.
pub(crate) fn play(
    cx: &mut Context<'_>,
    count: usize,
    mut nth: impl FnMut(&Board, usize) -> Move,
) -> Result<Value> {
    make_room(cx.game()?, count)?;
    memory::afford(count.saturating_sub(cx.game()?.redoable()) * size_of::<Step>())?;
    let Some(game) = cx.games.current_mut() else { return Ok(Value::None) };
    let steps = steps_a_move(game.board());
    for index in 0..count {
        let attempt = nth(game.board(), index);
        let mut charge = |steps| cx.meter.charge(steps);
        charge(steps)
            .and_then(|()| game.play_charged(attempt, &mut charge))
            .inspect_err(|_| game.undo(index))?;
        if cx.settings.trace {
            cx.host.trace(&narrate(game));
        }
    }
    Ok(Value::None)
}

/// About how much work a move on this board is.
pub(crate) fn steps_a_move(board: &Board) -> usize {
    1 + board.rows().max(board.cols()) / 64
}

fn play_slides(cx: &mut Context<'_>, requests: &[RequestedSlide]) -> Result<Value> {
    let lowest = convert::maze(cx)?.lowest_player();
    play(cx, requests.len(), |board, index| {
        let (player, direction) = requests[index];
        Move::Slide(Slide { player: player.or(board.turn()).unwrap_or(lowest), direction })
    })
}

fn slide(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = convert::maze(cx)?;
    let player = args.given(PLAYER).map(|player| movable(maze, player)).transpose()?;
    let direction =
        args.get(DIRECTION).direction().map_err(|error| match args.get(DIRECTION).value {
            Value::Player(player) => error.help(format!("say which way: `slide {player} up`")),
            Value::Text(_) => error.help("`apply` plays several moves"),
            _ => error,
        })?;
    play_slides(cx, &[(player, direction)])
}

fn apply(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let argument = args.get(MOVES);
    let Board::Maze(maze) = cx.board()? else {
        let placements = moves::placements(argument)?;
        return play(cx, placements.len(), |_, index| Move::Place(placements[index]));
    };
    let requests = moves::slides(argument)?;
    for player in requests.iter().filter_map(|&(player, _)| player) {
        movable(maze, argument.part(&player.into()))?;
    }
    play_slides(cx, &requests)
}

fn deal(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = convert::maze(cx)?;
    let players = each(args.get(PLAYERS), |player| movable(maze, player))?;
    if players.is_empty() {
        return Err(args
            .get(PLAYERS)
            .error(Code::BadValue, "there are no players here to deal the moves to"));
    }
    let mut requests = moves::slides(args.get(MOVES))?;
    for ((named, _), &player) in requests.iter_mut().zip(players.iter().cycle()) {
        if named.replace(player).is_some() {
            let error =
                args.get(MOVES).error(Code::BadMove, "these moves already say who makes them");
            return Err(error.help("play them with `apply` alone, or take their `letters(…)`"));
        }
    }
    play_slides(cx, &requests)
}

fn place(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (sudoku, board) = (convert::sudoku(cx)?, cx.board()?);
    let values = each(args.get(VALUE), |value| {
        value_in(sudoku, value).map_err(|error| match value.value {
            Value::Cell(cell) => error.help(format!("the value comes first: `place 1 at {cell}`")),
            _ => error,
        })
    })?;
    let cells = each(args.get(AT_CELL), |cell| cell_on(board, cell))?;
    if values.len() != cells.len() {
        let message = format!(
            "{} can't be paired with {}",
            count(values.len(), "value"),
            count(cells.len(), "cell")
        );
        return Err(Diagnostic::new(Code::BadValue, message));
    }
    play(cx, cells.len(), |_, index| {
        Move::Place(Placement { address: Address::Cell(cells[index]), value: values[index].into() })
    })
}

fn erase(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    convert::sudoku(cx)?;
    let cell = cell_on(cx.board()?, args.get(CELL))?;
    make_edit(cx, Edit::Erase(cell))
}

/// How many steps `undo` or `redo` is asked for, if there are that many.
fn steps(asked: Option<Argument<'_>>, available: usize, code: Code, verb: &str) -> Result<usize> {
    let asked =
        asked.map_or(Ok(1), |number| number.within(0..=usize::MAX, "the number of steps"))?;
    match available {
        _ if asked <= available => Ok(asked),
        0 => Err(Diagnostic::new(code, format!("there is nothing to {verb}"))),
        _ => Err(Diagnostic::new(code, format!("can't {verb} {asked} steps, only {available}"))),
    }
}

fn undo(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    cx.game()?;
    take_back(cx, steps(args.given(STEPS), cx.games.undoable(), Code::NothingToUndo, "undo")?)
}

fn take_back(cx: &mut Context<'_>, count: usize) -> Result<Value> {
    cx.meter.charge(count)?;
    cx.games.undo(count);
    Ok(Value::None)
}

fn redo(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let work = steps_a_move(cx.board()?);
    for done in 0..steps(args.given(STEPS), cx.games.redoable(), Code::NothingToRedo, "redo")? {
        cx.meter.charge(work).inspect_err(|_| cx.games.undo(done))?;
        cx.games.redo(1);
    }
    Ok(Value::None)
}

fn reset(cx: &mut Context<'_>, _: Arguments<'_>) -> Result<Value> {
    take_back(cx, cx.game()?.steps().len())
}
