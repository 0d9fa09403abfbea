//! `pz cases`, `pz verify` and `pz grade`, and what they share: their cases, and how a failure is told.

mod account;
pub(crate) mod cases;
mod comparison;
pub(crate) mod grade;
mod handout;
pub(crate) mod verify;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::Console;
use crate::cli::arguments::{CaseOptions, ExamOptions, InputLayout};
use crate::formats::{Format, Hint};
use crate::rules::CourseFunction;
use crate::runtime::{FileKind, Host, Result};
use crate::solve::course::CasePlan;
use crate::tools::Disk;
use crate::tools::grading::{Case, Oracle, Reference, read_cases};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

fn plan(options: &CaseOptions, function: CourseFunction) -> CasePlan {
    CasePlan {
        size: options.size.clone(),
        players: options.players.clone(),
        moves: options.moves.clone(),
        is_beyond: options.beyond,
        ..CasePlan::new(function, options.seed)
    }
}

fn oracle<'a>(options: &CaseOptions, plan: &'a CasePlan, console: &Console) -> Result<Oracle<'a>> {
    plan.check()?;
    let layout = match options.inputs {
        InputLayout::Tuple => Format::Tuple,
        InputLayout::Csv => Format::Csv,
        InputLayout::Prolog => Format::Prolog,
    };
    let reference = options.reference.as_deref().map(|path| -> Result<Reference> {
        let path = path.to_str().map_or(path.into(), |path| PathBuf::from(for_part(path, plan)));
        let source = console.files().read_source(&path, FileKind::Script)?;
        let timeout = console.timeout.unwrap_or(USUAL_TIMEOUT);
        Ok(Reference { path, source, settings: console.settings.clone(), timeout })
    });
    Ok(Oracle { plan, layout, reference: reference.transpose()? })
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
