//! Strings, and files as text.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Role::Function;
use crate::runtime::{
    Arguments, Builtin, Context, FileKind, List, Parameter, Result, Takes, Text, Topic, Value,
};

const S: Parameter = Parameter::new("s");
const PATH: Parameter = Parameter::new("path").takes(Takes::Path);
const X: Parameter = Parameter::new("x");
const XS: Parameter = Parameter::new("xs");
const SEPARATOR: Parameter = Parameter::new("sep");
const OLD: Parameter = Parameter::new("old");
const NEW: Parameter = Parameter::new("new");
const NUMBER: Parameter = Parameter::new("n");
const WIDTH: Parameter = Parameter::new("width");
const TEXT: Parameter = Parameter::new("text");
const GLOB: Parameter = Parameter::new("glob").takes(Takes::Path);

pub const TOPIC: Topic = Topic {
    title: "Text and files",
    taste: "",
    builtins: &[
        Builtin {
            name: "str",
            role: Function(&[X]),
            help: "Any value as `print` shows it.",
            example: ("print str([p1, up]) + \"!\"", "[p1, up]!\n"),
            run: |_, args| args.get(X).value.to_text().map(Value::from),
        },
        Builtin {
            name: "int",
            role: Function(&[X]),
            help: "The integer that a string spells, or a player's number.",
            example: ("print int(\"41\") + int(p1)", "42\n"),
            run: int,
        },
        Builtin {
            name: "join",
            role: Function(&[XS, SEPARATOR]),
            help: "The items as one string, with `sep` between them.",
            example: ("print join(1..3, \", \")", "1, 2, 3\n"),
            run: join,
        },
        Builtin {
            name: "split",
            role: Function(&[S, SEPARATOR]),
            help: "The parts of a string between each `sep`. An empty `sep` gives the characters.",
            example: ("print split(\"a,b\", \",\")", "[\"a\", \"b\"]\n"),
            run: |_, args| match (args.get(S).text()?, args.get(SEPARATOR).text()?) {
                (_, "") => Value::list(args.get(S).built()?),
                (text, separator) => parts(text.split(separator)),
            },
        },
        Builtin {
            name: "replace",
            role: Function(&[S, OLD, NEW]),
            help: "A string with every `old` turned into `new`.",
            example: ("print replace(\"x--x\", \"-\", \".\")", "x..x\n"),
            run: replace,
        },
        Builtin {
            name: "pad",
            role: Function(&[NUMBER, WIDTH]),
            help: "An integer with zeros in front, up to a width. A string gets spaces in front.",
            example: ("print pad(7, 3)", "007\n"),
            run: pad,
        },
        Builtin {
            name: "lines",
            role: Function(&[S]),
            help: "A string's lines, without their ends.",
            example: ("print lines(\"a\\nb\\n\")", "[\"a\", \"b\"]\n"),
            run: |_, args| parts(args.get(S).text()?.lines()),
        },
        Builtin {
            name: "trim",
            role: Function(&[S]),
            help: "A string without the white space around it.",
            example: ("print [trim(\"  a b \\n\")]", "[\"a b\"]\n"),
            run: |_, args| Ok(args.get(S).text()?.trim().into()),
        },
        Builtin {
            name: "read",
            role: Function(&[PATH]),
            help: "A file's text, with `\\n` for every line end. The path `\"-\"` is standard input.",
            example: ("write(\"note.txt\", \"hello\")\nprint read(\"note.txt\")", "hello\n"),
            run: read,
        },
        Builtin {
            name: "write",
            role: Function(&[PATH, TEXT]),
            help: "Replaces a file with some text, whole or not at all, and creates the folders that it needs.",
            example: (
                "write(\"out/squares.txt\", join([n * n for n in 1..3], \" \"))\nprint read(\"out/squares.txt\")",
                "1 4 9\n",
            ),
            run: |cx, args| {
                cx.write(&cx.path(args.get(PATH).text()?), args.get(TEXT).text()?).map(Value::from)
            },
        },
        Builtin {
            name: "files",
            role: Function(&[GLOB]),
            help: "The files that match a pattern, sorted. `*` is any part of a name, and `**` any run of folders.",
            example: (
                "for name in \"ba\" { write(\"levels/{name}.txt\", \"1-g\") }\nprint files(\"levels/*.txt\")",
                "[\"levels/a.txt\", \"levels/b.txt\"]\n",
            ),
            run: files,
        },
        Builtin {
            name: "absolute",
            role: Function(&[PATH]),
            help: "A path taken from the working folder, not the script's. Use it on paths in `args`.",
            example: ("print absolute(\"a.txt\") == \"a.txt\"", "false\n"),
            run: |cx, args| match args.get(PATH).text()? {
                "-" => Ok("-".into()),
                path => Ok((*absolute(cx, Path::new(path))?.to_string_lossy()).into()),
            },
        },
    ],
};

fn int(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let argument = args.get(X);
    match argument.value {
        Value::Integer(_) => Ok(argument.value.clone()),
        Value::Player(player) => Ok(player.number().into()),
        Value::Text(text) => text.trim().parse::<i64>().map(Value::from).map_err(|_| {
            argument
                .error(Code::BadValue, format!("{} is not an integer", argument.value.preview(40)))
        }),
        _ => Err(argument.is_not("a string, a player or an integer")),
    }
}

fn join(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (list, separator) = (args.get(XS), args.get(SEPARATOR));
    Text::check_len(
        list.value
            .count()
            .unwrap_or(0)
            .saturating_sub(1)
            .saturating_mul(separator.text()?.len().max(1) as u64),
    )?;
    let mut text = String::new();
    for (index, item) in list.items()?.enumerate() {
        if index > 0 {
            separator.value.append_to(&mut text)?;
        }
        item.append_to(&mut text)?;
    }
    Ok(text.into())
}

/// Counts the parts first: building too many would take gigabytes.
fn parts<'a>(parts: impl Iterator<Item = &'a str> + Clone) -> Result<Value> {
    List::check_len(parts.clone().count() as u64)?;
    Value::list(parts)
}

fn replace(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (text, old, new) = (args.get(S).text()?, args.get(OLD).text()?, args.get(NEW).text()?);
    if old.is_empty() {
        return Err(args.get(OLD).error(Code::BadValue, "the text to replace can't be empty"));
    }
    let found = text.matches(old).count();
    Text::check_len((text.len() - found * old.len()) as u64 + found as u64 * new.len() as u64)?;
    Ok(text.replace(old, new).into())
}

fn pad(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (sign, filler, body) = match args.get(NUMBER).value {
        Value::Text(text) => ("", " ", text.to_string()),
        _ => args
            .get(NUMBER)
            .integer()
            .map(|n| (if n < 0 { "-" } else { "" }, "0", n.unsigned_abs().to_string()))?,
    };
    let missing = args
        .get(WIDTH)
        .within(0..=usize::MAX, "the width")?
        .saturating_sub(sign.len() + body.chars().count());
    Text::check_len(missing as u64 + body.len() as u64)?;
    Ok([sign, &filler.repeat(missing), &body].concat().into())
}

fn read(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let source = cx.host.files().read_source(&cx.path(args.get(PATH).text()?), FileKind::Data)?;
    Value::text(source.text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn files(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let pattern = args.get(GLOB).text()?;
    let folder =
        if Path::new(pattern).is_absolute() { "".into() } else { absolute(cx, &cx.path("."))? };
    let full_pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let mut paths = cx.host.files().matching(&full_pattern.to_string_lossy()).map_err(|cause| {
        args.get(GLOB).error(Code::BadValue, format!("can't look for {pattern}: {cause}"))
    })?;
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Value::list(
        paths
            .iter()
            .map(|path| path.strip_prefix(&folder).unwrap_or(path).to_string_lossy().into_owned()),
    )
}

fn absolute(cx: &Context<'_>, path: &Path) -> Result<std::path::PathBuf> {
    cx.host.files().absolute(path).map_err(|cause| {
        Diagnostic::new(Code::CannotRead, format!("can't make {path:?} absolute: {cause}"))
    })
}
