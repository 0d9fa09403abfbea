mod companions;
mod mazes;
mod notes;
mod other_programs;
mod pictures;
mod reactions;
mod refusals;
mod remarks;
mod respellings;
mod round_trips;
mod variants;

use super::{Format, Hint, ReadOptions, Reading, Wanted, drawing, read};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::rules::{Board, Kind};

const MAZE: &str = "xxxxxx\nx1--gx\nx-x-2x\nxxxxxx\n";
const CLASSIC: &str = "4---\n3---\n--24\n2-3-\n";
const SIGNS: &str = "\
4 > - > - < -
v   v   ^   v
3 > - < - > -
v   ^   v   ^
- < - > 2 < 4
^   ^   ^   v
2 < - > 3 > -
";
const MAZE_TUPLE: &str =
    "(\n\"rdl\",\n[\n\"xxxxxx\",\n\"x1--gx\",\n\"x-x-2x\",\n\"xxxxxx\"\n]\n)\n";
const SIGNS_TUPLE: &str = r#"([16,8],[2,4],["4---","3---","--24","2-3-"],
[[-1,-1,1,-1],[-1,1,-1,1],[1,1,1,-1]],
[[-1,-1,1],[-1,1,-1],[1,-1,1],[1,-1,-1]])
"#;
const SIGNS_PROLOG: &str = "[16,8].\n[2,4].\n[4,-,-,-].\n[3,-,-,-].\n[-,-,2,4].\n[2,-,3,-].\n\
    [-1,-1,1,-1].\n[-1,1,-1,1].\n[1,1,1,-1].\n[-1,-1,1].\n[-1,1,-1].\n[1,-1,1].\n[1,-1,-1].\n";

/// A text in each format that is read, and the drawing of its board.
const SAMPLES: [(&str, &str); 13] = [
    (MAZE, MAZE),
    (CLASSIC, CLASSIC),
    (SIGNS, SIGNS),
    (MAZE_TUPLE, MAZE),
    (SIGNS_TUPLE, SIGNS),
    (SIGNS_PROLOG, SIGNS),
    ("[r,d].\n[x,1,-].\n[g,-,-].\n", "x1-\ng--\n"),
    ("\"Result\"\n\"x1-\"\n\"g--\"\n\"END\"\n", "x1-\ng--\n"),
    ("x,1,-\ng,-,-\n", "x1-\ng--\n"),
    ("..0.\nS..F\n", "--x-\n1--g\n"),
    ("4...3.....242.3.\n", CLASSIC),
    ("3:0,0L,0,0,0,0U,2,0,0,\n", "- < -   -\n        ^\n-   -   -\n\n2   -   -\n"),
    ("{\"version\": 1,\n\"game\": \"maze\",\n\"rows\": [\"1-g\"]}\n", "1-g\n"),
];

fn read_as(text: &str, hint: Hint) -> Result<Reading, Diagnostic> {
    read(&Source::new("sample", text), ReadOptions { hint, ..ReadOptions::default() })
}

#[track_caller]
fn first_in(text: &str) -> Reading {
    let options = ReadOptions { wanted: Wanted::First, ..ReadOptions::default() };
    read(&Source::new("sample", text), options).unwrap()
}

fn game(kind: Kind) -> Hint {
    Hint { kind: Some(kind), format: None }
}

fn format(format: Format) -> Hint {
    Hint { format: Some(format), kind: None }
}

#[track_caller]
fn reading(text: &str) -> Reading {
    read_as(text, Hint::default()).unwrap_or_else(|error| panic!("{}:\n{text}", error.message))
}

#[track_caller]
fn board(text: &str) -> Board {
    let mut boards = reading(text).boards;
    assert_eq!(boards.len(), 1, "{text}");
    boards.remove(0)
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    assert_eq!(drawing(&board(text)), expected, "from:\n{text}");
}

#[track_caller]
fn warnings(text: &str) -> Vec<Code> {
    reading(text).warnings.iter().map(|warning| warning.code).collect()
}

/// The text that a diagnostic points at first.
fn pointed_at(diagnostic: &Diagnostic) -> &str {
    let label = &diagnostic.labels[0];
    &label.source.as_ref().expect("every label has its file").text[label.span.range()]
}

#[track_caller]
fn refusal(text: &str, hint: Hint) -> Diagnostic {
    read_as(text, hint).map(|reading| drawing(&reading.boards[0])).expect_err(text)
}
