//! Testing other programs, and looking around at the prompt.

use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic};
use crate::library::asking::{FUNCTION, course_function};
use crate::runtime::Role::{Function, Query, Word};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, Parameter, ProgramCall, Result, RunMode, Topic, Value,
};

const WORDS: Parameter = Parameter::new("words");
const INPUT: Parameter = Parameter::option("input");
const TIMEOUT: Parameter = Parameter::option("timeout");

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) const TOPIC: Topic = Topic {
    title: "Test and debug",
    samples: "",
    builtins: &[
        Builtin {
            name: "random_case",
            role: Function(&[FUNCTION]),
            help: "A random input for one of the six course functions: a board with its `moves`, like the test cases that the command `pz cases` writes. In a test with `runs:`, a failing one is shrunk.",
            example: (
                "load random_case(\"onePlayerManySlides\")\nprint players, len(moves) > 0",
                "[p1] true\n",
            ),
            run: |cx, args| {
                let board = cx.random.case(course_function(args)?);
                cx.meter.charge(board.rows() * board.cols()).map(|()| board.into())
            },
        },
        Builtin {
            name: "run",
            role: Function(&[WORDS, INPUT, TIMEOUT]),
            help: "Runs a program, and returns a map with its `status`, `output` and `errors`. `words` is a list of the program and its arguments; no shell is used. The program starts in the script's folder, with `input` as its standard input. `run` raises an error if the program is missing, prints over 1 MiB, or takes over `timeout` seconds (5 by default).",
            example: (
                "print try { run([\"./part04\", \"case.scm\"]).output } catch e { e.code }",
                "cannot-run\n",
            ),
            run,
        },
        Builtin {
            name: "breakpoint",
            role: Word,
            help: "Pauses the script and opens the prompt, with the local variables and the game. There `continue` resumes the script, `next` runs one statement, and `quit` ends the run. Without a terminal it is an error.",
            example: ("for n in 1..3 { if n > 5 { breakpoint } }", ""),
            run: |cx, _| cx.break_here().map(Value::from),
        },
        Builtin {
            name: "vars",
            role: Word,
            help: "At the prompt, lists your variables with their values.",
            example: ("expect error \"only at the prompt\" { vars }", ""),
            run: |cx, _| {
                check_at_prompt(cx, "vars")?;
                let line =
                    |(name, value): (&str, &Value)| format!("{name} = {}\n", value.preview(70));
                let lines: String = cx.variables().into_iter().map(line).collect();
                cx.print(if lines.is_empty() { "There are no variables yet.\n" } else { &lines })
                    .map(Value::from)
            },
        },
        Builtin {
            name: "clear",
            role: Word,
            help: "At the prompt, clears the screen.",
            example: ("expect error \"only at the prompt\" { clear }", ""),
            run: |cx, _| {
                check_at_prompt(cx, "clear").and_then(|()| cx.host.clear_screen()).map(Value::from)
            },
        },
        Builtin {
            name: "_",
            role: Query(None),
            help: "At the prompt, the last value that was shown. After `6 * 7`, `_ + 1` is 43.",
            example: ("expect error \"only at the prompt\" { print _ }", ""),
            run: |cx, _| check_at_prompt(cx, "_").map(|()| cx.last_shown.clone()),
        },
    ],
};

fn check_at_prompt(cx: &Context<'_>, name: &str) -> Result {
    match cx.mode {
        RunMode::Prompt => Ok(()),
        _ => Err(Diagnostic::new(Code::Misplaced, format!("`{name}` works only at the prompt"))),
    }
}

fn run(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    const EXAMPLE: &str =
        r#"list the program and its arguments, as in `run(["./part04", "case.scm"])`"#;
    let list = args.get(WORDS);
    if list.sequence().map_err(|error| error.help(EXAMPLE))?.len() == 0 {
        return Err(list.error(Code::BadValue, "this list names no program").help(EXAMPLE));
    }
    let word = |item: &Value| match item {
        Value::Integer(_) | Value::Decimal(_) => item.to_text(),
        _ => list.item(item, "a string", Argument::text).map(String::from),
    };
    let words = cx.items(list)?.iter().map(word).collect::<Result<Vec<_>>>()?;
    let timeout = match args.optional(TIMEOUT) {
        Some(seconds) => Duration::try_from_secs_f64(seconds.number()?)
            .ok()
            .filter(|timeout| !timeout.is_zero())
            .ok_or_else(|| {
                seconds.error(Code::BadValue, "the time-out must be a number of seconds above 0")
            })?,
        None => DEFAULT_TIMEOUT,
    };
    let input = args.optional(INPUT).map_or(Ok(""), Argument::text)?;
    let run = cx.host.run_program(ProgramCall {
        words: &words,
        input,
        timeout,
        settings: cx.settings,
    })?;
    let (status, output, errors) = (run.status.into(), run.output.into(), run.errors.into());
    Value::record([("status", status), ("output", output), ("errors", errors)])
}
