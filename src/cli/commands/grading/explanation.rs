//! Explains what a program did with a case that it failed.

use std::ffi::OsStr;
use std::io::ErrorKind;

use super::comparison::{beside, compare};
use crate::cli::commands::course::tell_moves;
use crate::formats::{self, Format};
use crate::rules::{Board, CourseFunction};
use crate::tools::grading::{Case, CaseVerdict, Counterexample, Shrinking};
use crate::tools::sandbox::Resource;
use crate::tools::{Run, Termination};

/// Of a long text, this many lines are shown from its start, and as many from its end.
const LINES_SHOWN: usize = 12;

/// What a run did, to follow "the program" or "the build".
pub(crate) fn what_happened(run: &Run) -> String {
    match run.termination {
        Termination::Exited(_) if run.is_success() => "gave a wrong answer".into(),
        Termination::Exited(status) => format!("crashed ({status})"),
        Termination::Hung(limit) => {
            format!("timed out: it had not ended after {} s", limit.as_millis() as f64 / 1e3)
        }
        Termination::Flooded => "flooded its output: it printed too much, and was stopped".into(),
        Termination::Exceeded(Resource::Memory) => "used too much memory, and was stopped".into(),
        Termination::Exceeded(Resource::Processes) => {
            "started too many processes or threads, and was stopped".into()
        }
        Termination::Exceeded(Resource::Disk) => {
            "filled its folder past the limit, and was stopped".into()
        }
        Termination::NotStarted(ErrorKind::NotFound) => {
            "could not be started: it is not there".into()
        }
        Termination::NotStarted(cause) => format!("could not be started: {cause}"),
    }
}

/// The rest of the report, after the sentence with the verdict.
pub(crate) fn details(example: &Counterexample, function: CourseFunction) -> String {
    let Counterexample { case, attempt, shrinking } = example;
    let mut text = String::from(match shrinking {
        Shrinking::None => "",
        Shrinking::Partial => "This is a smaller input on which it fails in the same way.\n",
        Shrinking::Complete => "This is the smallest such input that was found.\n",
    });
    let errors = section("The program's standard error", &attempt.run.errors);
    let rules = section("By the rules", &narration(case, function));
    if attempt.verdict == CaseVerdict::Wrong {
        text += &format!(
            "\n{}{rules}{errors}",
            compare(&input(case), &case.answer, &attempt.run.output)
        );
    } else {
        let printed = section("What it had printed", &attempt.run.output);
        let table = beside(&input(case), &case.answer);
        text += &format!("{errors}{printed}\n{table}{rules}");
    }
    text
}

/// The moves, and under them the board, so that its rows stand beside those of the answers.
fn input(case: &Case) -> String {
    let Some(board) = &case.board else { return String::from_utf8_lossy(&case.inputs[0].1).into() };
    let moves: Vec<String> = match board {
        Board::Maze(maze) => vec![maze.spelled_moves()],
        Board::Sudoku(sudoku) => {
            sudoku.moves.iter().map(|(space, value)| format!("{value} at space {space}")).collect()
        }
    };
    format!("moves: {}\n{}", moves.join(", "), formats::drawing(board))
}

/// Whether the answer shows the board that the rules give. A teacher's own answer may not.
pub(crate) fn follows_the_rules(case: &Case, function: CourseFunction) -> bool {
    let cells = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
    let result = case.board.as_ref().and_then(|board| function.result(board));
    let written = result.and_then(|result| formats::write(&result, Format::Result).ok());
    written.is_some_and(|written| {
        let rows = written.lines().skip(1).take(written.lines().count() - 2);
        cells(&case.answer).contains(&cells(&rows.collect::<String>()))
    })
}

fn narration(case: &Case, function: CourseFunction) -> String {
    let mut story = String::new();
    if let Some(board) = case.board.as_ref().filter(|_| follows_the_rules(case, function)) {
        tell_moves(function, board, |line| story += &(line + "\n"));
    }
    story
}

/// Some text under a title, or nothing if there is none. The cause of a crash may come first or last.
pub(crate) fn section(title: &str, text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().trim_start_matches('\n').lines().collect();
    let indented = |lines: &[&str]| -> String {
        lines.iter().map(|line| format!("  {line:.200}").trim_end().to_owned() + "\n").collect()
    };
    match lines.len().saturating_sub(2 * LINES_SHOWN) {
        _ if lines.is_empty() => String::new(),
        0 | 1 => format!("\n{title}:\n{}", indented(&lines)),
        left_out => format!(
            "\n{title}:\n{}  ({left_out} more lines)\n{}",
            indented(&lines[..LINES_SHOWN]),
            indented(&lines[LINES_SHOWN + left_out..])
        ),
    }
}

/// Quoted for a shell, so that it can be pasted whatever the words hold.
pub(crate) fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let words: Vec<String> =
        words.into_iter().map(|word| word.as_ref().to_string_lossy().into()).collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
