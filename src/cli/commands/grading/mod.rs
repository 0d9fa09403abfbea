//! `pz cases`, `pz verify` and `pz grade`, and what they share: their cases, and how a failure is explained.

pub(crate) mod cases;
mod comparison;
mod explanation;
mod feedback;
pub(crate) mod grade;
mod gradebook;
mod sheet;
pub(crate) mod verify;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::Console;
use crate::cli::arguments::{CaseOptions, ExamOptions, InputLayout};
use crate::diagnostic::count;
use crate::formats::{Format, Hint};
use crate::rules::CourseFunction;
use crate::runtime::{FileKind, Host, Result};
use crate::solve::course::CasePlan;
use crate::tools::Disk;
use crate::tools::grading::{Case, Oracle, ReferenceScript, read_cases};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

fn plan(options: &CaseOptions, function: CourseFunction) -> CasePlan {
    CasePlan {
        size: options.size.clone(),
        players: options.players.clone(),
        moves: options.moves.clone(),
        is_beyond: options.beyond,
        ..CasePlan::new(function, options.seed.unwrap_or(0))
    }
}

fn oracle<'a>(options: &CaseOptions, plan: &'a CasePlan, console: &Console) -> Result<Oracle<'a>> {
    plan.check()?;
    let layout = match options.inputs {
        InputLayout::Tuple => Format::Tuple,
        InputLayout::Csv => Format::Csv,
        InputLayout::Prolog => Format::Prolog,
    };
    let reference = options.reference.as_deref().map(|path| -> Result<ReferenceScript> {
        let path = path.to_str().map_or(path.into(), |path| PathBuf::from(for_part(path, plan)));
        let source = console.files().read_source(&path, FileKind::Script)?;
        let timeout = console.timeout.unwrap_or(USUAL_TIMEOUT);
        Ok(ReferenceScript { path, source, settings: console.settings.clone(), timeout })
    });
    Ok(Oracle { plan, layout, reference: reference.transpose()? })
}

/// A line that counts the default cases that are larger than the assignment's figures, if any are.
fn beyond_the_figures<'a>(plan: &CasePlan, cases: impl IntoIterator<Item = &'a Case>) -> String {
    let boards = cases.into_iter().filter_map(|case| case.board.as_ref());
    let beyond = boards.filter(|board| plan.is_beyond_the_figures(board)).count();
    let (how, size) = match plan.function.is_for_mazes() {
        true => ("with a maze over 17×21 or over 20 moves", "--size 6..17x6..21 --moves 1..20"),
        false => ("with a 9×9 grid", "--size 4"),
    };
    let verb = if beyond == 1 { "goes" } else { "go" };
    match beyond {
        0 => String::new(),
        _ => format!(
            "Note: for {}, {} {verb} beyond the assignment's figures, {how}.\n\
             The same rules apply there. To use only smaller cases, add {size}\n",
            plan.function.name(),
            count(beyond, "case"),
        ),
    }
}

fn for_part(word: &str, plan: &CasePlan) -> String {
    word.replace("{part}", &plan.part())
}

/// The cases of `--cases`, if it is given.
fn teachers_cases(
    options: &ExamOptions,
    oracle: &Oracle<'_>,
    is_only_function: bool,
    scratch: &Path,
    console: &mut Console,
) -> Result<Option<Vec<Case>>> {
    let disk = Disk::new(&console.settings.stop);
    let read_board = |path: &Path| console.load(|loader| loader.first(path, Hint::default()));
    let cases = options.cases.as_deref();
    cases
        .map(|folder| read_cases(folder, oracle, is_only_function, &disk, scratch, read_board))
        .transpose()
}
