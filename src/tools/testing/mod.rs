//! Runs one file as a regression test.

mod bless;
mod recorder;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use recorder::Recorder;
use rustc_hash::FxHashSet;

use super::{Disk, Found, ScriptFile, Timer};
use crate::diagnostic::{Code, Diagnostic};
use crate::library::LIBRARY;
use crate::meter::Stop;
use crate::runtime::{Ending, FileKind, Files, Interpreter, Mode, Result, Settings, diff};
use crate::syntax::tree::StatementKind;
use crate::syntax::{self, Kind};

/// The name under which a file's `expect`s outside any test, and its errors there, are counted.
pub(crate) const TOP_LEVEL: &str = "(top level)";

#[derive(Clone)]
pub(crate) struct Options {
    pub settings: Settings,
    pub timeout: Option<Duration>,
    /// Only tests whose name holds this are run.
    pub filter: Option<String>,
    pub only_list: bool,
    pub fail_fast: bool,
    pub bless: bool,
}

pub(crate) struct TestResult {
    pub name: String,
    /// Empty if it passed.
    pub failures: Vec<Diagnostic>,
    pub output: String,
    pub time: Duration,
}

#[derive(Default)]
pub(crate) struct FileResult {
    pub tests: Vec<TestResult>,
    pub warnings: Vec<Diagnostic>,
    /// What `--bless` changed, as a diff.
    pub blessed: Option<String>,
    pub paths_read: BTreeSet<PathBuf>,
}

impl FileResult {
    fn was_cut_short(&self) -> bool {
        let mut failures = self.tests.iter().flat_map(|test| &test.failures);
        failures.any(|failure| matches!(failure.code, Code::Timeout | Code::Interrupted))
    }
}

/// A file met in a folder is run only if it checks something, or if it is broken.
pub(crate) fn is_worth_running(found: &Found) -> bool {
    let files: &dyn Files = &Disk::default();
    let (mut waiting, mut seen) = (vec![found.path.clone()], FxHashSet::default());
    // Its checks may all be in the helpers that it imports.
    while let Some(path) = waiting.pop().filter(|_| !found.is_named) {
        let Ok(source) = files.read_source(&path, FileKind::Script) else { return true };
        if syntax::tokens(&source.text)
            .iter()
            .any(|token| matches!(token.kind, Kind::Test | Kind::Expect))
        {
            return true;
        }
        let parsed = syntax::parse(&source.text);
        if !parsed.errors.is_empty() {
            return true;
        }
        let imports = parsed.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Import(imported) => Some(path.with_file_name(imported.as_text()?)),
            _ => None,
        });
        waiting.extend(imports.filter(|path| seen.insert(files.identity(path))));
    }
    found.is_named
}

pub(crate) fn run_file(path: &Path, options: &Options) -> FileResult {
    let started = Instant::now();
    try_file(path, options).unwrap_or_else(|error| {
        let failed = TestResult {
            name: TOP_LEVEL.into(),
            failures: vec![error],
            output: String::new(),
            time: started.elapsed(),
        };
        FileResult { tests: vec![failed], ..FileResult::default() }
    })
}

fn try_file(path: &Path, options: &Options) -> Result<FileResult> {
    let disk = Disk::new(&options.settings.stop);
    let file = ScriptFile::read(&disk, path)?;
    let (result, mut observations) = run_once(&file, path, options);
    if !observations.went_past_a_failure() {
        return Ok(result);
    }
    let mut was_cut_short = result.was_cut_short();
    if options.filter.is_some() {
        // The tests that were left out may run the same lines, and must agree too.
        let (whole, all) = run_once(&file, path, &Options { filter: None, ..options.clone() });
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
        &Options { bless: false, ..options.clone() },
    );
    let name = file.source.name.as_str();
    Ok(FileResult {
        blessed: is_changed.then(|| diff([name, name], &file.source.text, &blessed)),
        ..result
    })
}

fn run_once(
    file: &ScriptFile,
    path: &Path,
    options: &Options,
) -> (FileResult, bless::Observations) {
    // A time-out is this file's own, so it needs a flag of its own. Ctrl-C ends the whole process.
    let stop = options
        .timeout
        .map_or_else(|| Arc::clone(&options.settings.stop), |_| Arc::<Stop>::default());
    let _timer = options.timeout.map(|limit| Timer::start(&stop, limit));
    let mut recorder = Recorder::new(Disk::new(&stop), &file.source, options);
    let settings = Settings { stop: Arc::clone(&stop), ..options.settings.beside(path) };
    let failures =
        match Interpreter::new(LIBRARY, settings).run(&file.source, Mode::File, &mut recorder) {
            Ending::Finished => stop.check().err().into_iter().collect(),
            Ending::Failed(errors) => errors,
            Ending::Quit(0, place) if is_last_statement(&place, file) => {
                stop.check().err().into_iter().collect()
            }
            Ending::Quit(_, place) => vec![place.help(
                "what follows it was never checked: under `pz test`, let a file run to its end",
            )],
        };
    recorder.finish(failures)
}

/// Whether a `quit` skipped nothing.
fn is_last_statement(quit: &Diagnostic, file: &ScriptFile) -> bool {
    let last = syntax::parse(&file.source.text).statements.pop().map(|statement| statement.span);
    matches!(&quit.labels[..], [place] if Some(place.span) == last && place.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, &file.source)))
}
