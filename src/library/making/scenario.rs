//! A maze's own rules and thin walls, and what lies in it.

use super::edit::make_edit;
use super::{CELL, OTHER_CELL};
use crate::diagnostic::{Code, one_of};
use crate::library::convert::{self, cell_on, present};
use crate::rules::{Edit, Maze, MazeEdit, Mode, Rules, Win};
use crate::runtime::Role::{Command, Query};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, Map, Parameter, Result, Takes, Topic, Value,
};

pub(crate) const MODE: Parameter =
    Parameter::option("mode").one_of(|| Mode::ALL.map(Mode::name).into());
pub(crate) const WIN: Parameter =
    Parameter::option("win").takes(Takes::Player).one_of(|| Win::WORDS.into());
const WITHIN: Parameter = Parameter::option("within");

pub(crate) const TOPIC: Topic = Topic {
    title: "Maze rules",
    samples: r#"edit r2c3 "stop"    wall r2c3 r2c4    rules within: 8"#,
    builtins: &[
        Builtin {
            name: "rules",
            role: Command(&[MODE, WIN, WITHIN]),
            help: "Sets any of a maze's rules, as one step. `mode` is `\"turns\"`, `\"team\"`, `\"alone\"` or `\"together\"`. `win` is a player, `\"any\"`, `\"all\"`, `\"crates\"` or `\"gems\"`. `within` is the number of moves left. `none` clears a rule.",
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
            name: "wall",
            role: Command(&[CELL, OTHER_CELL]),
            help: "Puts a thin wall between two neighbours in a maze.",
            example: (
                "load maze(\"1--g\")\nwall r1c2 r1c3\nshow",
                "+-+-+-+-+\n|1 .|. g|\n+-+-+-+-+\n",
            ),
            run: |cx, args| set_wall(cx, args, true),
        },
        Builtin {
            name: "unwall",
            role: Command(&[CELL, OTHER_CELL]),
            help: "Removes the thin wall between two neighbours.",
            example: ("load maze(\"1-g\")\nwall r1c1 r1c2\nunwall r1c1 r1c2\nshow", "1-g\n"),
            run: |cx, args| set_wall(cx, args, false),
        },
        Builtin {
            name: "walls",
            role: Query(None),
            help: "Every thin wall, as the pair of cells beside it, sorted.",
            example: ("load maze(\"1-g\")\nwall r1c2 r1c1\nprint walls", "[[r1c1, r1c2]]\n"),
            run: |cx, _| {
                Value::list(convert::maze(cx)?.terrain().walls().map(|(a, b)| Value::pair(a, b)))
            },
        },
        Builtin {
            name: "goals",
            role: Query(None),
            help: "The cells of all the goals, sorted.",
            example: ("load maze(\"1-g\")\nedit r1c2 \"goal\"\nprint goals", "[r1c2, r1c3]\n"),
            run: |cx, _| Value::list(convert::maze(cx)?.goals().iter().copied()),
        },
        Builtin {
            name: "gems",
            role: Query(None),
            help: "The cells of the gems that are left, sorted.",
            example: ("load maze(\"1-g\")\nedit r1c2 \"gem\"\nprint gems", "[r1c2]\n"),
            run: |cx, _| Value::list(convert::maze(cx)?.gems()),
        },
        Builtin {
            name: "crates",
            role: Query(None),
            help: "The cells that crates stand on, sorted.",
            example: (
                "load maze(\"1--g-\")\nedit r1c3 \"crate\"\nslide right\nprint crates",
                "[r1c5]\n",
            ),
            run: |cx, _| Value::list(convert::maze(cx)?.crates()),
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

fn set_rules(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let maze = convert::maze(cx)?;
    let mut rules = maze.rules();
    set(&mut rules.mode, args.given(MODE), |mode| mode.choice(&Mode::ALL, Mode::name))?;
    set(&mut rules.win, args.given(WIN), |argument| win(maze, argument))?;
    set(&mut rules.within, args.given(WITHIN), |left| {
        Ok(Some(left.within(0..=u32::MAX as usize, "`within`")? as u32))
    })?;
    make_edit(cx, Edit::Maze(MazeEdit::Rules(rules)))
}

/// Sets a rule if it is given. `none` brings back the course's.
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

fn win(maze: &Maze, argument: Argument<'_>) -> Result<Win> {
    let win = named_win(argument)?;
    win.player().map(|hero| present(maze, argument.part(&hero.into()))).transpose()?;
    Ok(win)
}

fn set_wall(cx: &mut Context<'_>, args: Arguments<'_>, stands: bool) -> Result<Value> {
    let board = convert::maze(cx).and(cx.board())?;
    let (a, b) = (cell_on(board, args.get(CELL))?, cell_on(board, args.get(OTHER_CELL))?);
    make_edit(cx, Edit::Maze(MazeEdit::Wall(a, b, stands)))
}
