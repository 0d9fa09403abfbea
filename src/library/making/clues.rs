//! Clues in a script: adding them, taking them away and listing them.

use super::edit::make_edit;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::library::convert;
use crate::rules::{Cell, Clue, ClueKind, Edit, Numbers, Part, Sudoku};
use crate::runtime::Role::{Command, Query};
use crate::runtime::{Argument, Arguments, Builtin, Context, Parameter, Result, Topic, Value};

const KIND: Parameter =
    Parameter::new("KIND").one_of(|| ClueKind::all().map(|kind| kind.name).collect());
const PARTS: Parameter = Parameter::new("PART").optional().repeated();
/// A table's rows are in a list, which may be in the list that `clues` gives.
const DEEPEST_LIST: usize = 4;
/// Enough for the largest table that a function can state.
const MOST_PARTS: u64 = 40 * Clue::MOST_ROWS as u64;

pub(crate) const TOPIC: Topic = Topic {
    title: "Clues",
    samples: r#"clue "cage", 10, [r1c1, r1c2]    clue "diagonals"    clues"#,
    builtins: &[
        Builtin {
            name: "clue",
            role: Command(&[KIND, PARTS]),
            help: "Adds a clue to a sudoku: its kind, its numbers, then its cells, with lists spread out. In place of a kind, a function of as many values as there are cells states a rule of your own, which is kept as a `table`.",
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
            role: Command(&[KIND, PARTS]),
            help: "Removes a clue, written as for `clue`.",
            example: (
                "load blank_sudoku(4)\nclue \"odd\", r1c1\nunclue \"odd\", r1c1\nprint clues",
                "[]\n",
            ),
            run: unclue,
        },
        Builtin {
            name: "clues",
            role: Query(None),
            help: "The sudoku's clues in the order given, each as a list of its kind, its numbers and its cells. A table's rows are lists.",
            example: (
                "load blank_sudoku(4)\nclue \"cage\", 3, r1c1, r1c2\nprint clues",
                "[[\"cage\", 3, r1c1, r1c2]]\n",
            ),
            run: |cx, _| {
                let clues = convert::sudoku(cx)?.clues().iter().map(as_list);
                Value::list(clues.collect::<Result<Vec<_>>>()?)
            },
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
}

fn clue(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Clue> {
    let (first, size) = (args.get(KIND), convert::sudoku(cx)?.size());
    let is_function = matches!(first.value, Value::Function(_));
    let mut written = ClueArguments {
        kind: ClueKind::named("table").filter(|_| is_function),
        ..ClueArguments::default()
    };
    for argument in args.all().skip(is_function.into()) {
        written.take(argument, 0)?;
        written.arguments.push((argument.span, written.numbers.len(), written.cells.len()));
    }
    let whole = first.span.to(args.all().last().unwrap_or(first).span);
    let kind = written.kind.ok_or_else(|| first.is_not("a kind of clue"))?;
    if is_function {
        if !written.numbers.is_empty() {
            return Err(first.error(Code::BadClue, "after a function come only cells"));
        }
        // The cells are checked before the function is called a million times.
        written.clue(kind, convert::sudoku(cx)?, whole)?;
        written.numbers = tabulate(cx, first, size, written.cells.len())?;
    }
    let clue = written.clue(kind, convert::sudoku(cx)?, whole)?;
    cx.meter.charge(clue.weight())?;
    Ok(clue)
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
            _ if self.cells.is_empty() => return Err(part.is_not("an integer or a cell")),
            _ => return Err(part.is_not("a cell").help("a clue's numbers come before its cells")),
        }
        Ok(())
    }

    fn clue(&self, kind: &'static ClueKind, sudoku: &Sudoku, whole: Span) -> Result<Clue> {
        let cells = self.cells.len();
        if let Some(length) = self.row_lengths.iter().find(|&&length| length != cells)
            && kind.numbers == Numbers::Rows
        {
            let message = format!("each row needs a value for each of {cells} cells, not {length}");
            return Err(Diagnostic::new(Code::BadClue, message).label(whole, "here"));
        }
        sudoku.new_clue(kind, &self.numbers, self.cells.clone()).map_err(|error| {
            let holder = self.arguments.iter().find(|&&(_, numbers, cells)| match error.part {
                Part::Whole => false,
                Part::Number(at) => at < numbers,
                Part::Cell(at) => at < cells,
            });
            error.at(holder.map_or(whole, |&(span, ..)| span)).help(kind.how_to_write())
        })
    }
}

fn kind(name: &str, argument: Argument<'_>) -> Result<&'static ClueKind> {
    ClueKind::named(name).ok_or_else(|| argument.blame(ClueKind::unknown(name)))
}

/// The rows of values for which a script's function is true.
fn tabulate(
    cx: &mut Context<'_>,
    function: Argument<'_>,
    size: usize,
    cells: usize,
) -> Result<Vec<i64>> {
    let choices = size.checked_pow(cells as u32).filter(|&choices| choices <= Clue::MOST_ROWS);
    choices.ok_or_else(|| {
        let message = format!("this table is too large: {cells} cells have {size}^{cells} choices");
        (function.error(Code::Limit, message))
            .help("a function is called for a million at most; state the rule in smaller parts")
    })?;
    let callback = function.function()?;
    cx.check_arity(callback, cells)?;
    let mut rows = Vec::new();
    for row in Clue::choices(size, cells) {
        let row = row.into_iter().map(i64::from);
        if cx.holds(callback, &row.clone().map(Value::from).collect::<Vec<_>>())? {
            rows.extend(row);
        }
    }
    Ok(rows)
}

fn unclue(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let clue = clue(cx, args)?;
    if !convert::sudoku(cx)?.has_clue(&clue) {
        let message = format!("the grid has no such clue as {}", clue.name());
        return Err(args.get(KIND).error(Code::BadClue, message).help("`clues` lists its own"));
    }
    make_edit(cx, Edit::RemoveClue(clue))
}

fn as_list(clue: &Clue) -> Result<Value> {
    let number = |&number: &u16| Value::from(i64::from(number));
    let numbers: Vec<Value> = if clue.kind().numbers == Numbers::Rows {
        let rows = clue.numbers().chunks(clue.cells().len());
        rows.map(|row| Value::list(row.iter().map(number))).collect::<Result<_>>()?
    } else {
        clue.numbers().iter().map(number).collect()
    };
    let cells = clue.cells().iter().map(|&cell| Value::from(cell));
    Value::list([clue.kind().name.into()].into_iter().chain(numbers).chain(cells))
}
