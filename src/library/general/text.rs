//! Strings, and files as text.

use std::path::Path;
use std::sync::Arc;

use super::json;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Direction;
use crate::runtime::Role::{Function, Procedure};
use crate::runtime::{
    Arguments, Builtin, Context, FileKind, List, ParamType, Parameter, Result, Text, Topic, Value,
};

const S: Parameter = Parameter::new("s");
const PATH: Parameter = Parameter::new("path").takes(ParamType::Path);
const X: Parameter = Parameter::new("x");
const XS: Parameter = Parameter::new("xs");
const SEPARATOR: Parameter = Parameter::new("sep");
const OLD: Parameter = Parameter::new("old");
const NEW: Parameter = Parameter::new("new");
const NUMBER: Parameter = Parameter::new("n");
const WIDTH: Parameter = Parameter::new("width");
const SIDE: Parameter = Parameter::new("side").takes(ParamType::Direction);
const TEXT: Parameter = Parameter::new("text");
const GLOB: Parameter = Parameter::new("glob").takes(ParamType::Path);

pub(crate) const TOPIC: Topic = Topic {
    title: "Text and files",
    samples: "",
    builtins: &[
        Builtin {
            name: "str",
            role: Function(&[X]),
            help: "Any value as `print` shows it.",
            example: ("print str([p1, up]) + \"!\"", "[p1, up]!\n"),
            run: |_, args| args.get(X).value.to_text().map(Value::from),
        },
        Builtin {
            name: "kind",
            role: Function(&[X]),
            help: "The name of a value's kind: `\"integer\"`, `\"decimal\"`, `\"boolean\"`, `\"nothing\"`, `\"string\"`, `\"list\"`, `\"range\"`, `\"map\"`, `\"player\"`, `\"direction\"`, `\"cell\"`, `\"board\"` or `\"function\"`.",
            example: ("print kind(7), kind([p1]), kind(none)", "integer list nothing\n"),
            run: |_, args| match args.get(X).value {
                Value::None => Ok("nothing".into()),
                Value::Range(_) => Ok("range".into()),
                other => Ok(other.kind().rsplit(' ').next().into()),
            },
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
            run: |cx, args| match (args.get(S).text()?, args.get(SEPARATOR).text()?) {
                (_, "") => cx.items(args.get(S)).and_then(Value::list),
                (text, separator) => parts(cx, text, text.split(separator)),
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
            help: "Pads a number to a width with leading zeros, or a string with leading spaces.",
            example: ("print pad(7, 3)", "007\n"),
            run: pad,
        },
        Builtin {
            name: "align",
            role: Function(&[X, WIDTH, SIDE]),
            help: "Pads any value with spaces to a width, aligned `left` or `right`.",
            example: ("print align(\"par\", 5, left) + align(7, 3, right)", "par    7\n"),
            run: align,
        },
        Builtin {
            name: "lines",
            role: Function(&[S]),
            help: "A string's lines, without the line breaks.",
            example: ("print lines(\"a\\nb\\n\")", "[\"a\", \"b\"]\n"),
            run: |cx, args| args.get(S).text().and_then(|text| parts(cx, text, text.lines())),
        },
        Builtin {
            name: "trim",
            role: Function(&[S]),
            help: "A string without the white space around it.",
            example: ("print [trim(\"  a b \\n\")]", "[\"a b\"]\n"),
            run: |cx, args| {
                args.get(S)
                    .text()
                    .and_then(|text| cx.charge_reading(text).map(|()| text.trim().into()))
            },
        },
        Builtin {
            name: "upper",
            role: Function(&[S]),
            help: "A string in upper case.",
            example: ("print upper(\"dlr é\")", "DLR É\n"),
            run: |cx, args| recased(cx, args.get(S).text()?, str::to_uppercase),
        },
        Builtin {
            name: "lower",
            role: Function(&[S]),
            help: "A string in lower case.",
            example: ("print lower(\"DLR É\")", "dlr é\n"),
            run: |cx, args| recased(cx, args.get(S).text()?, str::to_lowercase),
        },
        Builtin {
            name: "json",
            role: Function(&[X]),
            help: "A value as JSON, on one line. Players, directions, cells, boards and keys are written as the strings that they print as.",
            example: (
                "print json([\"way\": [[p1, up]], \"par\": none])",
                "{\"way\":[[\"p1\",\"up\"]],\"par\":null}\n",
            ),
            run: |cx, args| json::write(args.get(X).value, &mut cx.meter),
        },
        Builtin {
            name: "parse_json",
            role: Function(&[TEXT]),
            help: "Converts JSON text to a value. An object becomes a map, and `null` becomes `none`.",
            example: ("print parse_json('{\"a\": [1, 2.5, null]}')", "[\"a\": [1, 2.5, none]]\n"),
            run: |cx, args| json::read(args.get(TEXT), &mut cx.meter),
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
            role: Procedure(&[PATH, TEXT]),
            help: "Writes text to a file, and creates any missing folders. If the write fails, the old file is left as it was.",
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
            help: "The files that match a pattern, sorted. `*` matches any part of a name, and `**` matches any number of folders.",
            example: (
                "for name in \"ba\" { write(\"levels/{name}.txt\", \"1-g\") }\nprint files(\"levels/*.txt\")",
                "[\"levels/a.txt\", \"levels/b.txt\"]\n",
            ),
            run: files,
        },
        Builtin {
            name: "absolute",
            role: Function(&[PATH]),
            help: "Makes a path absolute, starting from the working folder. Other relative paths start at the script's folder, so use this on paths from `args`.",
            example: ("print absolute(\"a.txt\") == \"a.txt\"", "false\n"),
            run: |cx, args| match args.get(PATH).text()? {
                "-" => Ok("-".into()),
                path => Ok((*absolute(cx, Path::new(path))?.to_string_lossy()).into()),
            },
        },
    ],
};

fn join(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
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
        cx.meter.charge(1)?;
        item.append_to(&mut text)?;
    }
    Ok(text.into())
}

/// Counts the parts first: building too many would take gigabytes.
fn parts<'a>(
    cx: &mut Context<'_>,
    whole: &str,
    parts: impl Iterator<Item = &'a str> + Clone,
) -> Result<Value> {
    cx.charge_reading(whole)?;
    let mut count = 0;
    for _ in parts.clone() {
        count += 1;
        List::check_len(count).and_then(|()| cx.meter.charge(1))?;
    }
    cx.list(parts.map(|part| Ok(part.into())))
}

fn replace(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (text, old, new) = (args.get(S).text()?, args.get(OLD).text()?, args.get(NEW).text()?);
    if old.is_empty() {
        return Err(args.get(OLD).error(Code::BadValue, "the text to replace can't be empty"));
    }
    cx.charge_reading(text)?;
    let places = text.matches(old).count() as u64;
    Text::check_len(text.len() as u64 - places * old.len() as u64 + places * new.len() as u64)?;
    let mut replaced = Text::default();
    for (index, kept) in text.split(old).enumerate() {
        cx.meter.charge(1)?;
        replaced.append(if index == 0 { "" } else { new })?;
        replaced.append(kept)?;
    }
    Ok(replaced.into())
}

fn recased(cx: &mut Context<'_>, text: &str, recase: fn(&str) -> String) -> Result<Value> {
    cx.charge_reading(text)?;
    Text::afford(text.len() as u64).and_then(|()| Value::text(recase(text)))
}

fn align(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (text, side) = (args.get(X).value.to_text()?, args.get(SIDE));
    let spaces = " ".repeat(shortfall(args, &text)?);
    match side.direction() {
        Ok(Direction::Left) => Ok((text + &spaces).into()),
        Ok(Direction::Right) => Ok((spaces + &text).into()),
        _ => Err(side.error(
            Code::BadValue,
            format!("this must be `left` or `right`, not {}", side.value.preview(40)),
        )),
    }
}

/// How many characters a text lacks to be as wide as asked.
fn shortfall(args: Arguments<'_>, text: &str) -> Result<usize> {
    let width = args.get(WIDTH).within(0..=usize::MAX, "the width")?;
    let missing = width.saturating_sub(text.chars().count());
    Text::afford(missing as u64 + text.len() as u64).map(|()| missing)
}

fn pad(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let number = args.get(NUMBER);
    let text = match number.value {
        Value::Text(text) => return Ok((" ".repeat(shortfall(args, text)?) + text).into()),
        _ => number.number().and_then(|_| number.value.to_text())?,
    };
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    Ok([sign, &"0".repeat(shortfall(args, &text)?), digits].concat().into())
}

fn read(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let source = cx.host.files().read_source(&cx.path(args.get(PATH).text()?), FileKind::Data)?;
    let mut text = Arc::into_inner(source).map(|source| source.text).unwrap_or_default();
    for line_end in ["\r\n", "\r"] {
        if text.contains(line_end) {
            Text::afford(text.len() as u64)?;
            text = text.replace(line_end, "\n");
        }
    }
    Value::text(text)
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
