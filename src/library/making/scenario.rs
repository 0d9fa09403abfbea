//! The built-ins that set a maze's rules, notes and thin walls, and ask what lies in it.

use super::edit::make_edit;
use super::{CELL, OTHER_CELL};
use crate::diagnostic::{Code, one_of};
use crate::formats;
use crate::game::Step;
use crate::library::convert::{self, cell_on, present};
use crate::rules::{Board, Edit, Maze, MazeEdit, Mode, Played, Rules, Stride, Term, Tile, Win};
use crate::runtime::Role::{Command, Function, Query};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, List, Map, ParamType, Parameter, Result, Topic, Value,
};

pub(crate) const MODE: Parameter =
    Parameter::option("mode").one_of(|| Mode::ALL.map(Mode::name).into());
pub(crate) const WIN: Parameter =
    Parameter::option("win").takes(ParamType::Player).one_of(|| Win::WORDS.into());
const NOTE: Parameter = Parameter::new("TEXT");
const ANY_CELL: Parameter = Parameter::new("c");
const WITHIN: Parameter = Parameter::option("within");

pub(crate) const TOPIC: Topic = Topic {
    title: "Maze rules",
    samples: r#"edit r2c3 "stop"    note "on bump: lose"    rules within: 8"#,
    builtins: &[
        Builtin {
            name: "rules",
            role: Command(&[MODE, WIN, WITHIN]),
            help: "Sets one or more of a maze's built-in rules, as one step that `undo` takes back. `mode` is `\"turns\"`, `\"team\"`, `\"alone\"` or `\"together\"`. `win` is a player, `\"any\"`, `\"all\"`, `\"crates\"`, `\"gems\"`, or a condition such as `\"p1 on exit\"`. `within` is the number of moves left. Give `none` to restore a rule's default.",
            example: (
                "load sample_maze()\nrules mode: \"alone\", within: 1\nslide right\nprint outcome",
                "lost\n",
            ),
            run: set_rules,
        },
        Builtin {
            name: "rules",
            role: Query(None),
            help: "A maze's `mode`, `win` and `within`, as a map.",
            example: (
                "load sample_maze()\nprint rules",
                "[\"mode\": \"turns\", \"win\": \"any\", \"within\": none]\n",
            ),
            run: |cx, _| rules(convert::maze(cx)?),
        },
        Builtin {
            name: "note",
            role: Command(&[NOTE]),
            help: "Adds a note to the maze, as one step that `undo` takes back. The text can be any line that you could write under `where` (see `help where`). If it contradicts an earlier note, it replaces that one: `note \"within 5\"` replaces `within 3`.",
            example: (
                "load maze(\"1-g\")\nnote \"k is ice called key\"\nedit r1c2 \"key\"\nshow",
                "1kg\nwhere\n  k is ice called key\n",
            ),
            run: |cx, args| set_note(cx, args.get(NOTE), true),
        },
        Builtin {
            name: "unnote",
            role: Command(&[NOTE]),
            help: "Removes a note from the maze, as one step that `undo` takes back.",
            example: (
                "load maze(\"1-g\\nwhere\\n  within 3\")\nunnote \"within 3\"\nshow",
                "1-g\n",
            ),
            run: |cx, args| set_note(cx, args.get(NOTE), false),
        },
        Builtin {
            name: "tile",
            role: Function(&[ANY_CELL]),
            help: "The tile in a maze's cell, even if a piece stands on it. The result is the tile's name if it has one, or else its definition, such as `\"ice\"` or `\"right left down up\"`. `help is` lists the possible words.",
            example: (
                "load maze(\"1xg\")\nprint [tile(c) for c in cells]",
                "[\"ice\", \"barrier\", \"goal\"]\n",
            ),
            run: |cx, args| {
                let maze = convert::maze(cx)?;
                Value::text(maze.word(maze.tile_under(cell_on(cx.board()?, args.get(ANY_CELL))?)))
            },
        },
        Builtin {
            name: "piece",
            role: Function(&[ANY_CELL]),
            help: "The piece in a maze's cell, or `none`. A player is returned as a player, such as `p1`. For another piece you get its name, or `\"crate\"`, `\"box\"` or `\"creature\"` if it has none.",
            example: (
                "load maze(\"1cg\\nwhere\\n  c is crate\")\nprint [piece(c) for c in cells]",
                "[p1, \"crate\", none]\n",
            ),
            run: |cx, args| {
                let maze = convert::maze(cx)?;
                match maze.tile(cell_on(cx.board()?, args.get(ANY_CELL))?) {
                    Tile::Player(player) => Ok(player.into()),
                    entity @ Tile::Entity(_) => Value::text(maze.word(entity)),
                    _ => Ok(Value::None),
                }
            },
        },
        Builtin {
            name: "held",
            role: Query(None),
            help: "What the players hold, as a map from each count's name to its value. Counts of 0 are left out. Reactions change the counts: see `help gain`.",
            example: (
                "load maze(\"1-g\")\nnote \"on move: gain step\"\nslide left\nprint held",
                "[\"step\": 1]\n",
            ),
            run: |cx, _| held(convert::maze(cx)?),
        },
        Builtin {
            name: "path",
            role: Query(None),
            help: "The cells that the player entered during the last move, in order. It is empty before the first move.",
            example: ("load maze(\"1--xg\")\nslide right\nprint path", "[r1c2, r1c3]\n"),
            run: |cx, _| path(cx),
        },
        Builtin {
            name: "wall",
            role: Command(&[CELL, OTHER_CELL]),
            help: "Puts a thin wall between two neighbouring cells of a maze.",
            example: (
                "load maze(\"1--g\")\nwall r1c2 r1c3\nshow",
                "+-+-+-+-+\n|1 .|. g|\n+-+-+-+-+\n",
            ),
            run: |cx, args| set_wall(cx, args, true),
        },
        Builtin {
            name: "unwall",
            role: Command(&[CELL, OTHER_CELL]),
            help: "Removes the thin wall between two neighbouring cells.",
            example: ("load maze(\"1-g\")\nwall r1c1 r1c2\nunwall r1c1 r1c2\nshow", "1-g\n"),
            run: |cx, args| set_wall(cx, args, false),
        },
        Builtin {
            name: "walls",
            role: Query(None),
            help: "The maze's thin walls, sorted. Each is the pair of cells that it stands between.",
            example: ("load maze(\"1-g\")\nwall r1c2 r1c1\nprint walls", "[[r1c1, r1c2]]\n"),
            run: |cx, _| {
                cx.game()?.cached("walls", || {
                    Value::list(
                        convert::maze(cx)?.terrain().walls().map(|(a, b)| Value::pair(a, b)),
                    )
                })
            },
        },
        Builtin {
            name: "goals",
            role: Query(None),
            help: "The cells of all the goals, sorted.",
            example: ("load maze(\"1-g\")\nedit r1c2 \"goal\"\nprint goals", "[r1c2, r1c3]\n"),
            run: |cx, _| {
                cx.game()?
                    .cached("goals", || Value::list(convert::maze(cx)?.goals().iter().copied()))
            },
        },
        Builtin {
            name: "gems",
            role: Query(None),
            help: "The cells of the gems that are left, sorted.",
            example: ("load maze(\"1-g\")\nedit r1c2 \"gem\"\nprint gems", "[r1c2]\n"),
            run: |cx, _| cx.game()?.cached("gems", || Value::list(convert::maze(cx)?.gems())),
        },
        Builtin {
            name: "crates",
            role: Query(None),
            help: "The cells that crates and boxes stand on, sorted.",
            example: (
                "load maze(\"1--g-\")\nedit r1c3 \"crate\"\nslide right\nprint crates",
                "[r1c5]\n",
            ),
            run: |cx, _| cx.game()?.cached("crates", || Value::list(convert::maze(cx)?.crates())),
        },
    ],
};

fn rules(maze: &Maze) -> Result<Value> {
    let Rules { mode, win, within } = maze.rules();
    let win = win.player().map_or_else(|| Value::text(maze.win_words()), |hero| Ok(hero.into()))?;
    let mut map = Map::default();
    for (name, value) in
        [("mode", mode.name().into()), ("win", win), ("within", within.map(i64::from).into())]
    {
        map.insert(name.into(), value)?;
    }
    Ok(map.into())
}

fn held(maze: &Maze) -> Result<Value> {
    let mut map = Map::default();
    let counts = maze.rulebook().counts().iter().zip(maze.pieces().counts());
    for (name, &count) in counts.filter(|&(_, &count)| count > 0) {
        map.insert(name.as_str().into(), i64::from(count).into())?;
    }
    Ok(map.into())
}

fn path(cx: &Context<'_>) -> Result<Value> {
    let (game, mut maze) = (cx.game()?, convert::maze(cx)?);
    let mut steps = game.steps().iter().rev().enumerate();
    let last = steps.find_map(|(later, step)| match step {
        Step::Move(Played::Slid(record)) => Some((later, record)),
        _ => None,
    });
    let Some((later, record)) = last else { return Ok(List::default().into()) };
    // The move is followed again, so the edits since then must be taken back.
    let then = (later > 0).then(|| game.undone(later).into_board());
    maze = then.as_ref().and_then(Board::maze).unwrap_or(maze);
    let is_own = |stride: &Stride| stride.piece.player() == Some(record.slide.player);
    Value::list(
        maze.path_taken(record)
            .into_iter()
            .filter(is_own)
            .map(|stride| stride.to)
            .collect::<Vec<_>>(),
    )
}

fn set_note(cx: &mut Context<'_>, note: Argument<'_>, is_added: bool) -> Result<Value> {
    let edit = formats::note_edit(convert::maze(cx)?, note.text()?, is_added);
    let (edit, warnings) = edit.map_err(|error| note.blame(error))?;
    cx.warnings.extend(warnings);
    make_edit(cx, Edit::Maze(edit))
}

fn set_rules(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = convert::maze(cx)?;
    let mut rules = maze.rules();
    set(&mut rules.mode, args.given(MODE), |mode| mode.choice(&Mode::ALL, Mode::name))?;
    let mut win = (rules.win, maze.rulebook().win().to_vec());
    set(&mut win, args.given(WIN), |argument| win_in(maze, argument))?;
    set(&mut rules.within, args.given(WITHIN), |left| {
        Ok(Some(left.within(0..=u32::MAX as usize, "`within`")? as u32))
    })?;
    make_edit(cx, Edit::Maze(MazeEdit::Rules(Rules { win: win.0, ..rules }, win.1)))
}

/// Sets a rule if it is given. `none` restores the default.
fn set<T: Default>(
    rule: &mut T,
    given: Option<Argument<'_>>,
    convert: impl Fn(Argument<'_>) -> Result<T>,
) -> Result {
    if let Some(argument) = given {
        *rule = if argument.value.is_none() { T::default() } else { convert(argument)? };
    }
    Ok(())
}

pub(crate) fn named_win(argument: Argument<'_>) -> Result<Win> {
    Ok(match argument.value {
        Value::Text(word) => Win::named(word).ok_or_else(|| {
            let words = one_of(Win::WORDS.map(|word| format!("\"{word}\"")), "or");
            let message =
                format!("`win` must be a player, {words}, not {}", argument.value.preview(40));
            argument.error(Code::BadValue, message).suggest(word, Win::WORDS)
        })?,
        _ => Win::Player(argument.player()?),
    })
}

/// As in a note, a win of several words is a condition. The terms are empty for any other win.
fn win_in(maze: &Maze, argument: Argument<'_>) -> Result<(Win, Vec<Term>)> {
    if let Value::Text(words) = argument.value
        && words.trim().contains(' ')
    {
        let condition = formats::win_condition(maze, words).map_err(|it| argument.blame(it))?;
        return Ok((Win::Condition, condition));
    }
    let win = named_win(argument)?;
    win.player().map(|hero| present(maze, argument.part(&hero.into()))).transpose()?;
    Ok((win, Vec::new()))
}

fn set_wall(cx: &mut Context<'_>, args: Arguments<'_>, stands: bool) -> Result<Value> {
    let board = convert::maze(cx).and(cx.board())?;
    let (a, b) = (cell_on(board, args.get(CELL))?, cell_on(board, args.get(OTHER_CELL))?);
    make_edit(cx, Edit::Maze(MazeEdit::Wall(a, b, stands)))
}
