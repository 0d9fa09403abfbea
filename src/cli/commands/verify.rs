//! `pz verify`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::course::tell_moves;
use crate::cli::{Console, status};
use crate::diagnostic::count;
use crate::formats;
use crate::report::printable;
use crate::rules::Board;
use crate::runtime::{Host, Result, side_by_side};
use crate::tools::Scratch;
use crate::tools::course::{Difference, Plan, Program, Verdict, verify};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);
const LINES_SHOWN: usize = 12;

pub fn run(
    plan: Plan,
    cases: usize,
    words: &[OsString],
    out: Option<PathBuf>,
    console: &mut Console,
) -> Result<u8> {
    let (scratch, stop) = (Scratch::new("verify")?, Arc::clone(&console.settings.stop));
    let program = Program { words, timeout: console.timeout.unwrap_or(USUAL_TIMEOUT), stop: &stop };
    let found = verify(plan, cases, &program, console.files(), scratch.path(), &|news| {
        console.progress.update(news)
    })?;
    let Some(difference) = found else {
        console.print(&format!(
            "{}: the program got all {} right\n",
            plan.function.name(),
            count(cases, "case")
        ))?;
        return Ok(status::SUCCESS);
    };
    let folder = out.map_or_else(|| Scratch::new("verify").map(Scratch::keep), Ok)?;
    let path = folder.join(plan.file_name(difference.index));
    difference.case.save(&path, console.files())?;
    // The status is the verdict, whether or not anyone reads the rest.
    console.print(&printable(&account(&difference, plan, &program, &path))).ok();
    Ok(status::NEGATIVE)
}

fn account(difference: &Difference, plan: Plan, program: &Program<'_>, path: &Path) -> String {
    let Difference { index, board, case, run } = difference;
    let verdict = match run.verdict {
        Verdict::Right | Verdict::Wrong => "gave a wrong answer".into(),
        Verdict::Crashed(status) => format!("crashed ({status})"),
        Verdict::Hung => format!(
            "timed out: it had not ended after {:?} (--timeout allows more)",
            program.timeout
        ),
        Verdict::Flooded => "flooded its output: it printed too much, and was stopped".into(),
    };
    let mut text = format!(
        "{}, case {}: the program {verdict}.\nThis is the smallest such input that was found.\n\n",
        plan.function.name(),
        index + 1
    );
    let actual: String =
        run.output.split_inclusive('\n').take(case.answer.lines().count() + 3).collect();
    text += &side_by_side(["input", "expected", "actual"], [&input(board), &case.answer, &actual]);
    if run.verdict == Verdict::Wrong
        && run.output.split_whitespace().eq(case.answer.split_whitespace())
    {
        text += "\nOnly white space differs: each line must end with one line break, and no line may follow.\n";
    }
    let mut story = Vec::new();
    tell_moves(plan.function, board, |line| story.push(line));
    text += &section("By the rules", story.iter().map(String::as_str));
    text += &section("The program's standard error", run.errors.lines());
    let path = path.as_os_str();
    let again = command_line(program.words.iter().map(OsString::as_os_str).chain([path]));
    let ours = command_line(
        ["pz", "course", "--trace", plan.function.name()]
            .map(std::ffi::OsStr::new)
            .into_iter()
            .chain([path]),
    );
    text + &format!("\nTo run this case again:\n  {again}\nTo see the right answer:\n  {ours}\n")
}

/// The moves, and under them the board, so that its rows stand beside those of the answers.
fn input(board: &Board) -> String {
    let moves: Vec<String> = match board {
        Board::Maze(maze) => vec![maze.spelled_moves()],
        Board::Sudoku(sudoku) => {
            sudoku.moves.iter().map(|(space, value)| format!("{value} at space {space}")).collect()
        }
    };
    format!("moves: {}\n{}", moves.join(", "), formats::drawing(board))
}

fn section<'a>(title: &str, lines: impl Iterator<Item = &'a str>) -> String {
    let lines: String = lines.take(LINES_SHOWN).map(|line| format!("  {line:.200}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{title}:\n{lines}") }
}

/// Quoted for a shell, so that it can be pasted whatever the words hold.
fn command_line<'a>(words: impl Iterator<Item = &'a std::ffi::OsStr>) -> String {
    let words: Vec<Cow<'_, str>> = words.map(|word| word.to_string_lossy()).collect();
    shlex::try_join(words.iter().map(|word| &**word)).unwrap_or_default()
}
