//! Getting boards in and out.

use std::path::Path;

use super::caption;
use super::literal::{read_literal, read_text};
use super::loading::{Loader, hint_named, hint_names};
use super::making::setting::possible_grid;
use super::overwriting::Saving;
use super::printing::{self, COLOUR, LABELS, TITLE};
use super::writing::{Writer, format_for, format_names};
use crate::diagnostic::Code;
use crate::formats::{Format, Hint, ReadOptions, SvgOptions, Wanted};
use crate::game::Game;
use crate::rules::Kind;
use crate::runtime::Role::{Command, Function};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, ParamType, Parameter, Result, Topic, Value,
};

const AS_FORMAT: Parameter =
    Parameter::new("FORMAT").takes(ParamType::Format).one_of(format_names).after("as").optional();
const TEXT: Parameter = Parameter::new("text");
const SOURCE: Parameter = Parameter::new("PATH|BOARD").takes(ParamType::PathOrBoard);
const BOARD: Parameter = Parameter::new("BOARD").takes(ParamType::Board).optional();
const TARGET: Parameter = Parameter::new("PATH").takes(ParamType::Path);
const BOARDS: Parameter = Parameter::option("boards");
const PATH: Parameter = Parameter::new("path").takes(ParamType::Path);
const FORMAT: Parameter = Parameter::new("format").takes(ParamType::Format).one_of(format_names);

pub(crate) const TOPIC: Topic = Topic {
    title: "Open and save",
    samples: r#"load sample_maze()    load "maze.txt"    show    save "game.pz""#,
    builtins: &[
        Builtin {
            name: "load",
            role: Command(&[SOURCE, AS_FORMAT.one_of(hint_names)]),
            help: "Starts a new game from a puzzle file or a board. pz detects the file's format from its content. To overrule that, add `as` and a format, or `as maze`, `as sudoku` or `as futoshiki`. A game saved as `.pz` comes back with its history. It is run with limits: it can't write files or start programs, and it can open other files only with `load` and `import`.",
            example: (
                "write(\"tiny.txt\", \"1--x\\n--g-\")\nload \"tiny.txt\"\nprint goal",
                "r2c3\n",
            ),
            run: load,
        },
        Builtin {
            name: "show",
            role: Command(&[BOARD, AS_FORMAT.one_of(shown_names)]),
            help: "Prints the current board, or the board you give it. The formats are `grid`, `rows`, `tuple`, `result`, `csv`, `prolog`, `line`, `unequal`, `fpuzzles`, `json`, `svg`, `html` and `pz`. `show as possible` prints a sudoku with the `possible` values in its cells.",
            example: (
                "show sample_sudoku() as result",
                "\"Result\"\n\"4---\"\n\"3---\"\n\"--24\"\n\"2-3-\"\n\"\"\n",
            ),
            run: show,
        },
        Builtin {
            name: "save",
            role: Command(&[TARGET, AS_FORMAT, BOARDS, TITLE, LABELS, COLOUR]),
            help: "Writes the game to a file. The extension picks the format: `.txt` is the drawing, `.scm` and `.gts` are the course's input with its moves, `.pz` keeps the edits and the moves, `.svg` is a picture, and `.html` is a page to play and print. With `boards: LIST`, it writes those boards to one file instead of the current game. A picture takes the options of `render`, and a page takes `title`. `save` refuses to replace a file if a script, other puzzles or comments would be lost, and never leaves a file half written.",
            example: (
                "load sample_maze(); apply \"rl\"\nsave \"game.pz\"\nload \"game.pz\"\nprint history",
                "[[p1, right], [p2, left]]\n",
            ),
            run: save,
        },
        caption::TITLE,
        caption::STORY,
        Builtin {
            name: "render",
            role: Function(&[FORMAT.one_of(shown_names), TITLE, LABELS, COLOUR]),
            help: "The text that `show as FORMAT` prints. For `\"svg\"`, `title` is a string, or `true` for the board's own; `labels: true` names the rows and columns; and `colour: true` paints it.",
            example: ("load blank_sudoku(4)\nprint trim(render(\"line\"))", "................\n"),
            run: render,
        },
        Builtin {
            name: "boards",
            role: Function(&[PATH, FORMAT.one_of(hint_names).optional()]),
            help: "Every puzzle in a file, as a list of boards. `format` is what `load` takes after `as`.",
            example: (
                "write(\"two.txt\", \"1-g\\nxxx\\n\\ng-1\\nxxx\")\nprint len(boards(\"two.txt\"))",
                "2\n",
            ),
            run: boards,
        },
        Builtin {
            name: "maze",
            role: Function(&[TEXT.takes(ParamType::Drawing(Kind::Maze))]),
            help: "The maze that some text holds, in any format.",
            example: ("show maze(\"S..0\\n00F.\")", "1--x\nxxg-\n"),
            run: |cx, args| from_text(cx, args, Kind::Maze),
        },
        Builtin {
            name: "sudoku",
            role: Function(&[TEXT.takes(ParamType::Drawing(Kind::Sudoku))]),
            help: "The sudoku that some text holds, in any format.",
            example: (
                "show sudoku(\"1...\" + \"..2.\" + \".3..\" + \"...4\")",
                "1---\n--2-\n-3--\n---4\n",
            ),
            run: |cx, args| from_text(cx, args, Kind::Sudoku),
        },
        Builtin {
            name: "futoshiki",
            role: Function(&[TEXT.takes(ParamType::Drawing(Kind::Futoshiki))]),
            help: "The futoshiki that some text holds, in any format. A futoshiki has no boxes.",
            example: ("show futoshiki(\"2:0R,0,0,0,\")", "- > -\n\n-   -\n"),
            run: |cx, args| from_text(cx, args, Kind::Futoshiki),
        },
        Builtin {
            name: "sample_maze",
            role: Function(&[]),
            help: "A small maze for two players, to try things on.",
            example: (
                "show sample_maze()",
                "xxxxxxxxx\nx1------x\nx--x--x-x\nxx--xxx-x\nx--x-x2-x\nx---gx--x\nxxxxxxxxx\n",
            ),
            run: |_, _| sample(include_str!("../../examples/small-maze.txt")),
        },
        Builtin {
            name: "sample_sudoku",
            role: Function(&[]),
            help: "A 4×4 Greater Than Sudoku, to try things on.",
            example: (
                "show sample_sudoku()",
                "4 > - > - < -\nv   v   ^   v\n3 > - < - > -\nv   ^   v   ^\n- < - > 2 < 4\n^   ^   ^   v\n2 < - > 3 > -\n",
            ),
            run: |_, _| sample(include_str!("../../examples/sudoku.txt")),
        },
    ],
};

fn loader<'a>(cx: &'a mut Context<'_>) -> Loader<'a> {
    Loader { host: cx.host, settings: cx.settings, warnings: &mut cx.warnings }
}

fn hint(argument: Option<Argument<'_>>) -> Result<Hint> {
    argument.map_or(Ok(Hint::default()), |name| {
        hint_named(name.text()?).map_err(|error| name.blame(error))
    })
}

fn format(argument: Option<Argument<'_>>, path: &Path) -> Result<Format> {
    let Some(name) = argument else { return format_for(None, path) };
    format_for(Some(name.text()?), path).map_err(|error| name.blame(error))
}

fn load(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let what = args.get(SOURCE);
    let game = match (what.value, args.optional(AS_FORMAT)) {
        (Value::Board(board), None) => Game::new((**board).clone(), None),
        (Value::Board(_), Some(name)) => {
            return Err(name.error(Code::BadArguments, "`as` is for files: a board has no format"));
        }
        (Value::Text(text), _) if text.contains('\n') => {
            let error = what.error(Code::CannotRead, "this text is neither a path nor a board");
            return Err(error.help("make a board of a drawing with `maze(…)` or `sudoku(…)`"));
        }
        (Value::Text(path), name) => {
            let path = cx.path(path);
            let game = loader(cx).game(&path, hint(name)?)?;
            cx.meter.charge(game.board().rows() * game.board().cols() / 8)?;
            game
        }
        (Value::List(_), _) => {
            let help = "pick one item, as in `boards(path)[1]`";
            return Err(what.is_not("a path or a board").help(help));
        }
        _ => return Err(what.is_not("a path or a board")),
    };
    cx.games.load(game);
    Ok(Value::None)
}

fn show(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let other = args.given(BOARD);
    let game = match other {
        Some(board) => Game::new(board.board()?.clone(), None),
        None => cx.game()?.clone(),
    };
    let name = args.optional(AS_FORMAT);
    let text = if name.is_some_and(is_possible) {
        possible_grid(cx, game.board())?
    } else if name.is_none()
        && let Some(picture) = cx.picture(game.board(), other.is_none())
    {
        picture
    } else {
        let format = format(name, Path::new(""))?;
        with_writer(cx, format, &SvgOptions::default(), |writer| writer.view(&game))?
    };
    cx.print(&text).map(Value::from)
}

fn save(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let path = cx.path(args.get(TARGET).text()?);
    let format = format(args.optional(AS_FORMAT), &path)?;
    let games = match args.optional(BOARDS) {
        None => vec![cx.game()?.clone()],
        Some(list) => {
            let game = |item: Value| Ok(Game::new(list.part(&item).board()?.clone(), None));
            list.items()?.map(game).collect::<Result<_>>()?
        }
    };
    let Some(first) = games.first() else {
        return Err(args.get(BOARDS).error(Code::NoPuzzle, "there is no board in this list"));
    };
    let options = printing::options(first.board(), format, args)?;
    let files = with_writer(cx, format, &options, |writer| writer.files(&games, &path))?;
    let is_a_list = args.optional(BOARDS).is_some();
    let saving = Saving { games: &games, is_a_list, format, files: &files, input: None };
    loader(cx).check_replaceable(&saving)?;
    for (path, text) in files {
        cx.write(&path, &text)?;
    }
    Ok(Value::None)
}

fn render(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    if is_possible(args.get(FORMAT)) {
        return Value::text(possible_grid(cx, cx.board()?)?);
    }
    let (game, format) = (cx.game()?, format(Some(args.get(FORMAT)), Path::new(""))?);
    let options = printing::options(game.board(), format, args)?;
    Value::text(with_writer(cx, format, &options, |writer| writer.view(game))?)
}

/// `show` takes `possible` where it takes a format, but no file can be saved as that.
fn is_possible(format: Argument<'_>) -> bool {
    format.text().is_ok_and(|name| name == "possible")
}

fn shown_names() -> Vec<&'static str> {
    [format_names(), vec!["possible"]].concat()
}

fn with_writer<T>(
    cx: &Context<'_>,
    format: Format,
    options: &SvgOptions,
    write: impl FnOnce(Writer<'_>) -> Result<T>,
) -> Result<T> {
    cx.search(|budget| Ok(write(Writer { format, options, budget })))?
}

fn boards(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let path = cx.path(args.get(PATH).text()?);
    Value::list(loader(cx).boards(&path, hint(args.optional(FORMAT))?, Wanted::Boards)?)
}

fn from_text(cx: &mut Context<'_>, args: Arguments<'_>, kind: Kind) -> Result<Value> {
    let text = args.get(TEXT);
    cx.charge_reading(text.text()?)?;
    let (board, warnings) = match args.is_literal(TEXT) {
        true => read_literal(text.text()?, kind, text.span, args.script)?,
        false => {
            let hint = Hint { format: None, kind: Some(kind) };
            let options = ReadOptions { hint, stop: &cx.settings.stop, ..ReadOptions::default() };
            read_text(text.text()?, options)?
        }
    };
    cx.warnings.extend(warnings);
    Ok(board.into())
}

fn sample(text: &str) -> Result<Value> {
    read_text(text, ReadOptions::default()).map(|(board, _)| board.into())
}
