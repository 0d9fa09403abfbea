//! Runs one file as a regression test.

mod bless;
mod options;
mod program;
mod recorder;
mod results;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashSet;

use bless::Observations;
pub(crate) use options::{Selection, TestOptions};
pub(crate) use program::run_program;
use recorder::Recorder;
use results::TOP_LEVEL;
pub(crate) use results::{FileResult, TestResult};

use super::{Disk, Found, ScriptFile, Timer};
use crate::diagnostic::{Diagnostic, Label};
use crate::library::LIBRARY;
use crate::runtime::{FileKind, Files, Result, RunMode, RunOutcome, Runtime, Settings, diff};
use crate::syntax::tree::StatementKind;
use crate::syntax::{self, TokenKind};

/// A file met in a folder is run only if it checks something, or if it is broken.
pub(crate) fn is_worth_running(found: &Found) -> bool {
    let files: &dyn Files = &Disk::default();
    if found.is_named {
        return true;
    }
    let (mut waiting, mut seen) = (vec![found.path.clone()], FxHashSet::default());
    // Its checks may all be in the helpers that it imports.
    while let Some(path) = waiting.pop() {
        let Ok(source) = files.read_source(&path, FileKind::Script) else { return true };
        if syntax::tokens(&source.text)
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Test | TokenKind::Expect))
        {
            return true;
        }
        let parsed = syntax::parse(&source.text);
        if !parsed.errors.is_empty() {
            return true;
        }
        let imports = parsed.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Import { path: imported, .. } => {
                Some(path.with_file_name(imported.as_text()?))
            }
            _ => None,
        });
        waiting.extend(imports.filter(|path| seen.insert(files.identity(path))));
    }
    false
}

pub(crate) fn run_file(path: &Path, options: &TestOptions<'_>) -> FileResult {
    let started = Instant::now();
    try_file(path, options).unwrap_or_else(|error| {
        let failed = TestResult {
            name: TOP_LEVEL.into(),
            skipped: None,
            failures: vec![error],
            output: String::new(),
            time: started.elapsed(),
        };
        FileResult { tests: vec![failed], ..FileResult::default() }
    })
}

fn try_file(path: &Path, options: &TestOptions<'_>) -> Result<FileResult> {
    let disk = Disk::new(&options.settings.stop);
    let file = ScriptFile::read(&disk, path)?;
    let (result, mut observations) = run_once(&file, path, options);
    if !observations.went_past_a_failure() {
        return Ok(result);
    }
    let mut was_cut_short = result.was_cut_short();
    if !options.selection.is_everything() {
        // The tests that were left out may run the same lines, and must agree too.
        let (whole, all) = run_once(
            &file,
            path,
            &TestOptions { selection: Selection::default(), ..options.clone() },
        );
        observations.keep_agreed_in(&all);
        was_cut_short |= whole.was_cut_short();
    }
    let blessed = observations.rewrite(&file.source.text);
    let is_changed = !was_cut_short && blessed != file.source.text;
    if is_changed {
        file.replace(&disk, &blessed)?;
    }
    // Only an ordinary run of the file as it now stands can say what passes.
    let (result, _) = run_once(
        &ScriptFile::read(&disk, path)?,
        path,
        &TestOptions { bless: false, ..options.clone() },
    );
    let name = file.source.name.as_str();
    Ok(FileResult {
        blessed: is_changed.then(|| diff::unified([name, name], &file.source.text, &blessed)),
        ..result
    })
}

fn run_once(
    file: &ScriptFile,
    path: &Path,
    options: &TestOptions<'_>,
) -> (FileResult, Observations) {
    // A time-out is this file's own, so it needs a flag of its own. Ctrl-C ends the whole process.
    let stop =
        if options.timeout.is_some() { Arc::default() } else { Arc::clone(&options.settings.stop) };
    let _timer = options.timeout.map(|limit| Timer::start(&stop, limit));
    let mut recorder = Recorder::new(Disk::new(&stop), &file.source, options);
    let settings = Settings { stop: Arc::clone(&stop), ..options.settings.beside(path) };
    let ending = Runtime::new(LIBRARY, settings).run(&file.source, RunMode::File, &mut recorder);
    let failures = match ending {
        RunOutcome::Failed(errors) => errors,
        RunOutcome::Quit(status, place) if status != 0 || !is_last_statement(&place, file) => {
            let advice =
                "what follows it was never checked: under `pz test`, let a file run to its end";
            vec![place.help(advice)]
        }
        RunOutcome::Finished | RunOutcome::Quit(..) => stop.check().err().into_iter().collect(),
    };
    recorder.finish(failures)
}

/// Whether a `quit` skipped nothing.
fn is_last_statement(quit: &Diagnostic, file: &ScriptFile) -> bool {
    let last = syntax::parse(&file.source.text).statements.pop().map(|statement| statement.span);
    let [Label { source: Some(source), span, .. }] = &quit.labels[..] else { return false };
    Arc::ptr_eq(source, &file.source) && Some(*span) == last
}
