//! Printing, help, random choices, and ending a script.

use crate::diagnostic::{Code, Diagnostic};
use crate::library::manual;
use crate::runtime::Role::{Command, Function, Procedure, Query};
use crate::runtime::{
    Arguments, Builtin, Context, ParamType, Parameter, Result, Topic, Value, explain,
};

const WORD: Parameter = Parameter::new("WORD").takes(ParamType::Topic).optional();
const STATUS: Parameter = Parameter::new("STATUS").optional();
const MESSAGE: Parameter = Parameter::new("message");
const LEFT: Parameter = Parameter::new("A");
const RIGHT: Parameter = Parameter::new("B");
const XS: Parameter = Parameter::new("xs");
const SEED: Parameter = Parameter::new("n").optional();

pub(crate) const TOPIC: Topic = Topic {
    title: "Scripts",
    samples: "",
    builtins: &[
        Builtin {
            name: "print",
            role: Command(&[Parameter::new("VALUE").optional().repeated()]),
            help: "Prints values on one line, separated by spaces. Strings are printed without quotes, boards are drawn, and other values look as they do in a script.",
            example: ("print \"to\", r2c3, [1, \"a\"]", "to r2c3 [1, \"a\"]\n"),
            run: |cx, args| {
                cx.print_line(args.all().map(|argument| argument.value)).map(Value::from)
            },
        },
        Builtin {
            name: "diff",
            role: Command(&[LEFT, RIGHT]),
            help: "Prints how two values differ, as a failed `expect A == B` would, and nothing if they are equal.",
            example: (
                "diff [1, 2], [1, 3]",
                "left:  [1, 2]\nright: [1, 3]\nthey first differ at item 2: 2 on the left, 3 on the right\n",
            ),
            run: diff,
        },
        Builtin {
            name: "help",
            role: Command(&[WORD]),
            help: "Shows an overview, or explains one command, function, keyword or error code.",
            example: ("print lines(capture { help undo })[1]", "undo [N]\n"),
            run: help,
        },
        Builtin {
            name: "quit",
            role: Command(&[STATUS]),
            help: "Ends the script or the prompt, with an exit status if one is given.",
            example: ("print 1\nquit\nprint 2", "1\n"),
            run: quit,
        },
        Builtin {
            name: "fail",
            role: Function(&[MESSAGE]),
            help: "Raises an error with that message.",
            example: ("expect error \"no luck\" { fail(\"no luck\") }", ""),
            run: |_, args| Err(Diagnostic::new(Code::Failed, args.get(MESSAGE).value.to_text()?)),
        },
        Builtin {
            name: "args",
            role: Query(None),
            help: "The command-line arguments after the script's name, as strings.",
            example: ("print args", "[]\n"),
            run: |cx, _| Value::list(cx.settings.args.iter().map(String::as_str)),
        },
        Builtin {
            name: "clock",
            role: Function(&[]),
            help: "The seconds since the script began, as a decimal. A script that uses it may print differently on each run.",
            example: ("let start = clock()\nprint clock() - start >= 0", "true\n"),
            run: |cx, _| match cx.host.clock().zip(cx.began) {
                Some((now, began)) => Value::decimal(now.saturating_sub(began).as_secs_f64()),
                None => Err(Diagnostic::new(
                    Code::Misplaced,
                    "there is no clock where this script runs",
                )),
            },
        },
        Builtin {
            name: "random",
            role: Function(&[XS]),
            help: "A random item of a range or a list. The random generator starts with seed 0, so a script makes the same choices on every run; see `random_seed`.",
            example: ("print random(1..6), random([up, down])", "5 down\n"),
            run: random,
        },
        Builtin {
            name: "shuffled",
            role: Function(&[XS]),
            help: "The items as a list, in a random order.",
            example: ("print shuffled(1..5)", "[2, 1, 3, 4, 5]\n"),
            run: shuffled,
        },
        Builtin {
            name: "random_seed",
            role: Procedure(&[SEED]),
            help: "Restarts the random generator from a seed. Without an argument, it picks a new seed on every run and returns it, so that you can repeat that run later.",
            example: (
                "random_seed(7)\nlet first = random(1..1000)\nrandom_seed(7)\nprint first == random(1..1000)",
                "true\n",
            ),
            run: random_seed,
        },
    ],
};

fn diff(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (left, right) = (args.get(LEFT).value, args.get(RIGHT).value);
    if left.equals(right, &mut cx.meter)? {
        return Ok(Value::None);
    }
    let sides = match (left, right) {
        (Value::Board(_), Value::Board(_)) => String::new(),
        _ => format!("left:  {}\nright: {}\n", left.preview(100), right.preview(100)),
    };
    let detail = explain(left, right, &mut cx.meter).unwrap_or_default();
    cx.print(&(sides + &detail)).map(Value::from)
}

fn help(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let text = match args.given(WORD) {
        Some(word) => {
            manual::explain(word.text()?, cx.line_width()).map_err(|error| word.blame(error))?
        }
        None => manual::overview(cx.line_width()),
    };
    cx.print(&text).map(Value::from)
}

fn quit(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let status =
        args.given(STATUS).map_or(Ok(0), |status| status.within(0..=255, "an exit status"))?;
    cx.exit_status = Some(status as u8);
    Err(Diagnostic::new(Code::Quit, format!("the script quit with status {status}")))
}

fn random(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let choices = args.get(XS);
    let count = choices
        .value
        .count()
        .ok_or_else(|| choices.is_not("a range or a list").help("write it as `random(1..6)`"))?;
    let last = count.checked_sub(1).ok_or_else(|| {
        choices.error(Code::BadValue, "this is empty, so there is nothing to pick")
    })?;
    let index = cx.random.up_to(last);
    match choices.value.sequence() {
        Some(items) => Ok(items.item(index)),
        None if let Value::Map(map) = choices.value => cx
            .meter
            .charge(index as usize / 8)
            .map(|()| map.keys().nth(index as usize).cloned().into()),
        None => choices.value.index(&(index as usize + 1).into(), &mut cx.meter),
    }
}

fn shuffled(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let mut items = cx.items(args.get(XS))?;
    cx.random.shuffle(&mut items);
    Value::list(items)
}

fn random_seed(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    /// Short enough to copy by hand.
    const FRESH_SEEDS: u64 = 1_000_000_000;
    let given = args.given(SEED).map(|seed| seed.integer()).transpose()?;
    let seed = given.unwrap_or_else(|| (cx.host.entropy() % FRESH_SEEDS) as i64);
    cx.random.reseed(seed as u64);
    Ok(if given.is_some() { Value::None } else { seed.into() })
}
