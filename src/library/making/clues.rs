//! Clues in a script: adding them, taking them away and listing them.

use super::edit::make_edit;
use super::{custom_rule, setting};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::library::convert;
use crate::rules::{Cell, Clue, ClueKind, CluePart, ClueStyle, Edit, Sudoku};
use crate::runtime::Role::{Command, Function, Query};
use crate::runtime::{Argument, Arguments, Builtin, Context, Map, Parameter, Result, Topic, Value};

const KIND: Parameter =
    Parameter::new("KIND").one_of(|| ClueKind::all().map(|kind| kind.name).collect());
const PARTS: Parameter = Parameter::new("PART").optional().repeated();
const START: Parameter = Parameter::option("start");
const ACCEPT: Parameter = Parameter::option("accept");
const STYLE: [Parameter; 4] = [
    Parameter::option("name"),
    Parameter::option("says"),
    Parameter::option("look"),
    Parameter::option("label"),
];
const PARAMETERS: &[Parameter] =
    &[KIND, PARTS, START, ACCEPT, STYLE[0], STYLE[1], STYLE[2], STYLE[3]];
const CELL: Parameter = Parameter::new("cell").optional();
/// A table's rows are in a list, which may be in the list that `clues` gives.
const DEEPEST_LIST: usize = 4;
/// Enough for the largest table that a function can state.
const MOST_PARTS: u64 = 40 * Clue::MOST_ROWS as u64;

pub(crate) const TOPIC: Topic = Topic {
    title: "Clues",
    samples: r#"clue "cage", 10, [r1c1, r1c2]    clue "diagonals"    clues    show as possible    clash()"#,
    builtins: &[
        Builtin {
            name: "clue",
            role: Command(PARAMETERS),
            help: "Adds a clue to a sudoku: give its kind, its numbers, then its cells, one by one or in lists. `help KIND`, such as `help thermo`, explains a kind. For a rule of your own, give a function in place of the kind. The function takes a value for each cell, or all the values as one list, and returns `true` or `false`: `clue fn(a, b) { a + b == 3 }, r1c1, r1c2`. If you give `start`, the function is a state machine instead, which reads one cell at a time. It takes the state so far (at first `start`) and the cell's value, and returns the next state, or `none` if the rule is broken. `accept` then tests the last state. `name` is what hints call the clue, and `says` is its rule for players. `look` is `line`, `cage`, `shade`, `circle`, `square`, `dot`, `outside` or `none`, with an optional colour, and `label` is a short text drawn with it.",
            example: (
                "load blank_sudoku(4)\nclue \"cage\", 3, [r1c1, r1c2]\nprint count_solutions()",
                "48\n",
            ),
            run: |cx, args| {
                let clue = clue(cx, args)?;
                make_edit(cx, Edit::AddClue(clue))
            },
        },
        Builtin {
            name: "unclue",
            role: Command(PARAMETERS),
            help: "Removes a clue. Write it as for `clue`, or give an item of `clues`, as in `unclue clues[2]`. For a clue that has a `name`, you can give that name and enough of its cells to tell it from others.",
            example: (
                "load blank_sudoku(4)\nclue \"odd\", r1c1\nunclue \"odd\", r1c1\nprint clues",
                "[]\n",
            ),
            run: unclue,
        },
        Builtin {
            name: "clues",
            role: Query(None),
            help: "The sudoku's clues in the order given, each as a list of its kind, its numbers and its cells. In a `table` clue, each allowed combination of values is a list. A clue with a `name`, `says`, `look` or `label` ends with a map of them. `clue` and `unclue` take such a list.",
            example: (
                "load blank_sudoku(4)\nclue \"cage\", 3, r1c1, r1c2\nprint clues",
                "[[\"cage\", 3, r1c1, r1c2]]\n",
            ),
            run: |cx, _| {
                cx.game()?.cached("clues", || {
                    let clues = convert::sudoku(cx)?.clues().iter().map(as_list);
                    Value::list(clues.collect::<Result<Vec<_>>>()?)
                })
            },
        },
        Builtin {
            name: "possible",
            role: Function(&[CELL]),
            help: "The values that a cell has in at least one solution, sorted. With no cell, a map of them for every cell, which is much faster than asking cell by cell. `show as possible` prints them in the grid.",
            example: (
                "load blank_sudoku(4)\nclue \"thermo\", r1c1, r1c2, r1c3\nprint possible(r1c2)",
                "[2, 3]\n",
            ),
            run: |cx, args| setting::possible(cx, args.optional(CELL)),
        },
        Builtin {
            name: "clash",
            role: Function(&[]),
            help: "Why the sudoku has no solution: a list of clues, signs and givens that can't all hold. Without any one of them, the rest could hold. It is `none` if there is a solution. Each is an item of `clues`, `[\"sign\", lesser, greater]` or `[\"given\", value, cell]`.",
            example: (
                "load blank_sudoku(4)\nclue \"odd\", r1c1\nedit r1c1 2\nedit r4c4 1\nprint clash()",
                "[[\"odd\", r1c1], [\"given\", 2, r1c1]]\n",
            ),
            run: |cx, _| setting::clash(cx),
        },
        Builtin {
            name: "redundant",
            role: Function(&[]),
            help: "Every clue, sign and given whose removal would not change the solutions. Each is tested by itself, so removing two may change them. They are written as for `clash`.",
            example: (
                "load blank_sudoku(4)\nclue \"odd\", r1c1\nedit r1c1 3\nprint redundant()",
                "[[\"odd\", r1c1]]\n",
            ),
            run: |cx, _| setting::redundant(cx),
        },
    ],
};

/// What follows the command's word, with its lists spread out.
#[derive(Default)]
struct ClueArguments {
    kind: Option<&'static ClueKind>,
    numbers: Vec<i64>,
    cells: Vec<Cell>,
    /// Each argument, with how many numbers and cells there are up to its end.
    arguments: Vec<(Span, usize, usize)>,
    /// How many items and lists have been met.
    parts: u64,
    /// The lengths of the lists of numbers.
    row_lengths: Vec<usize>,
    style: ClueStyle,
}

fn clue(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Clue> {
    let (first, shape) = (args.get(KIND), convert::sudoku(cx)?.shape());
    let is_function = matches!(first.value, Value::Function(_));
    let (start, accept) = (args.given(START), args.optional(ACCEPT));
    if let Some(option) = start.filter(|_| !is_function).or(accept.filter(|_| start.is_none())) {
        let message = "a state machine needs a function in place of the kind, and a `start:`";
        return Err(option.error(Code::BadClue, message));
    }
    let own_kind = if start.is_some() { ClueKind::DIAGRAM } else { ClueKind::TABLE };
    let mut written = ClueArguments { kind: is_function.then_some(own_kind), ..Default::default() };
    for argument in [first].into_iter().chain(args.each(PARTS)).skip(is_function.into()) {
        written.take(argument, 0)?;
        written.arguments.push((argument.span, written.numbers.len(), written.cells.len()));
    }
    for (option, key) in STYLE.into_iter().zip(ClueStyle::KEYS) {
        args.optional(option).map_or(Ok(()), |text| written.set_style(key, text))?;
    }
    let whole = first.span.to(args.each(PARTS).last().unwrap_or(first).span);
    let mut kind = written.kind.ok_or_else(|| first.is_not("a kind of clue"))?;
    if is_function {
        if !written.numbers.is_empty() {
            return Err(
                first.error(Code::BadClue, "only cells can follow the function, not numbers")
            );
        }
        // The cells are checked, on a rule that allows nothing, before the function is called.
        written.numbers = vec![0; if start.is_some() { shape.size() } else { 0 }];
        written.clue(kind, convert::sudoku(cx)?, whole)?;
        let cells = &written.cells;
        (kind, written.numbers) = match start {
            Some(start) => (kind, custom_rule::unroll(cx, [first, start], accept, cells.len())?),
            None => {
                let rows = custom_rule::tabulate(cx, first, cells)?;
                Clue::for_rows(rows, cells, shape).map_err(|error| error.at(whole))?
            }
        };
    }
    let clue = written.clue(kind, convert::sudoku(cx)?, whole)?;
    cx.meter.charge(clue.weight())?;
    Ok(clue.styled(written.style))
}

impl ClueArguments {
    fn take(&mut self, part: Argument<'_>, depth: usize) -> Result<()> {
        let length = part.value.sequence().map_or(1, |items| items.len());
        self.parts = self.parts.saturating_add(length);
        if self.parts > MOST_PARTS {
            return Err(part.error(Code::Limit, "this clue is too large"));
        }
        match (part.value, part.value.sequence()) {
            (_, Some(items)) if depth < DEEPEST_LIST => {
                items.iter().try_for_each(|item| self.take(part.part(&item), depth + 1))?;
                let is_row = items.iter().all(|item| matches!(item, Value::Integer(_)));
                if is_row && depth > 0 && items.len() > 0 {
                    self.row_lengths.push(items.len() as usize);
                }
            }
            (Value::Text(name), _) if self.kind.is_none() => self.kind = Some(kind(name, part)?),
            _ if self.kind.is_none() => return Err(part.is_not("a kind of clue, or a function")),
            (&Value::Integer(number), _) if self.cells.is_empty() => self.numbers.push(number),
            (&Value::Cell(cell), _) => self.cells.push(cell),
            (Value::Map(style), _) => {
                for (key, text) in style.entries() {
                    self.set_style(part.part(key).text()?, part.part(text))?;
                }
            }
            _ if self.cells.is_empty() => return Err(part.is_not("an integer or a cell")),
            _ => return Err(part.is_not("a cell").help("a clue's numbers come before its cells")),
        }
        Ok(())
    }

    fn set_style(&mut self, key: &str, text: Argument<'_>) -> Result<()> {
        let set = match text.value {
            Value::Integer(number) if key == "label" => self.style.set(key, &number.to_string()),
            _ => self.style.set(key, text.text()?),
        };
        set.map_err(|message| text.error(Code::BadClue, message))
    }

    fn clue(&self, kind: &'static ClueKind, sudoku: &Sudoku, whole: Span) -> Result<Clue> {
        if let Some(wanted) = kind.row_length(self.cells.len(), sudoku.size())
            && let Some(length) = self.row_lengths.iter().find(|&&length| length != wanted)
        {
            let message =
                format!("each row of this `{}` needs {wanted} values, not {length}", kind.name);
            return Err(Diagnostic::new(Code::BadClue, message).label(whole, "here"));
        }
        sudoku.new_clue(kind, &self.numbers, self.cells.clone()).map_err(|error| {
            let holder = self.arguments.iter().find(|&&(_, numbers, cells)| match error.part {
                CluePart::Whole => false,
                CluePart::Number(at) => at < numbers,
                CluePart::Cell(at) => at < cells,
            });
            error.at(holder.map_or(whole, |&(span, ..)| span)).help(kind.how_to_write())
        })
    }
}

fn kind(name: &str, argument: Argument<'_>) -> Result<&'static ClueKind> {
    ClueKind::named(name).ok_or_else(|| argument.blame(ClueKind::unknown(name)))
}

fn unclue(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let clue = match args.get(KIND).value {
        Value::Text(name) if ClueKind::named(name).is_none() => named_clue(cx, name, args)?,
        _ => clue(cx, args)?,
    };
    if !convert::sudoku(cx)?.has_clue(&clue) {
        let message = format!("the grid has no such clue as {}", clue.name());
        return Err(args
            .get(KIND)
            .error(Code::BadClue, message)
            .help("`clues` lists the grid's clues"));
    }
    make_edit(cx, Edit::RemoveClue(clue))
}

/// The one clue that has this `name:` and all the cells that follow it.
fn named_clue(cx: &Context<'_>, name: &str, args: Arguments<'_>) -> Result<Clue> {
    let mut written = ClueArguments { kind: Some(ClueKind::TABLE), ..Default::default() };
    args.each(PARTS).try_for_each(|part| written.take(part, 0))?;
    let (first, clues) = (args.get(KIND), convert::sudoku(cx)?.clues());
    let mut named = Vec::from_iter(clues.iter().filter(|clue| clue.style().name() == Some(name)));
    if named.is_empty() {
        return Err(first.blame(ClueKind::unknown(name)));
    }
    named.retain(|clue| written.cells.iter().all(|cell| clue.cells().contains(cell)));
    let exact = named.iter().find(|clue| clue.cells() == written.cells);
    let message = match (exact, &named[..]) {
        (Some(&clue), _) | (_, &[clue]) => return Ok(clue.clone()),
        (_, []) => format!("no clue called {name:?} has all of these cells"),
        _ => format!("this fits {} clues called {name:?}", named.len()),
    };
    Err(first.error(Code::BadClue, message).help("after the name, give the cells of one clue"))
}

pub(super) fn as_list(clue: &Clue) -> Result<Value> {
    let mut items = vec![Value::from(clue.kind().name)];
    match clue.row_length() {
        None => items.extend(clue.numbers().iter().copied().map(Value::from)),
        Some(length) => {
            for row in clue.numbers().chunks(length) {
                items.push(Value::list(row.iter().copied())?);
            }
        }
    }
    items.extend(clue.cells().iter().copied().map(Value::from));
    let mut style = Map::default();
    clue.style().entries().try_for_each(|(key, text)| style.insert(key.into(), text.into()))?;
    items.extend((!style.is_empty()).then(|| style.into()));
    Value::list(items)
}
