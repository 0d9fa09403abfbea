//! `pz test`.

mod human;
mod json;
mod junit;
mod results;
mod targets;
mod watch;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use results::Results;
use targets::Targets;

use crate::cli::arguments::{TestArguments, TestFormat};
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::runtime::{Host, Result, Resume, Settings};
use crate::tools::testing::{self, Selection, TestOptions, TestResult};
use crate::tools::{Found, find_scripts, in_order};

pub(crate) fn run(arguments: &TestArguments, console: &mut Console) -> Result<u8> {
    let targets = Targets::new(&arguments.paths)?;
    if arguments.watch {
        return watch::repeat(&targets.paths(), console, |console| {
            (console.pauses_at_failure, console.last_resume) = (arguments.debug, None);
            let results = run_files(arguments, &targets, console)?;
            if let Err(error) = conclude(&results, arguments, &targets, console) {
                console.fail(&[error]);
            }
            Ok(results.files.into_iter().flat_map(|(_, file)| file.paths_read).collect())
        });
    }
    let results = run_files(arguments, &targets, console)?;
    conclude(&results, arguments, &targets, console)
}

/// This shard's share of the scripts that check something.
fn test_files(arguments: &TestArguments, targets: &Targets) -> Result<Vec<PathBuf>> {
    let (scripts, mut paths) = (find_scripts(&targets.paths())?, Vec::new());
    let sift = |batch: &&[Found]| -> Vec<PathBuf> {
        let worth_running = batch.iter().filter(|script| testing::is_worth_running(script));
        worth_running.map(|script| script.path.clone()).collect()
    };
    let batches: Vec<&[Found]> = scripts.chunks(64).collect();
    in_order(&batches, arguments.jobs.count(), sift, |_, sifted| {
        paths.extend(sifted);
        ControlFlow::Continue(())
    });
    let (share, shares) = arguments.shard.unwrap_or((1, 1));
    Ok(paths.into_iter().skip(share - 1).step_by(shares).collect())
}

fn run_files(
    arguments: &TestArguments,
    targets: &Targets,
    console: &mut Console,
) -> Result<Results> {
    let paths = test_files(arguments, targets)?;
    let (settings, timeout) =
        (Settings { seed: arguments.seed, ..console.settings.clone() }, console.timeout);
    // While one file is paused in the debugger, it has the console, and nothing else is printed.
    let console = Mutex::new(console);
    let console = || console.lock().unwrap_or_else(PoisonError::into_inner);
    let run_file = |path: &PathBuf| {
        let options = TestOptions {
            settings: settings.clone(),
            timeout,
            selection: Selection {
                filters: arguments.filter.clone(),
                names: targets.names_in(path),
            },
            only_list: arguments.list,
            fail_fast: arguments.fail_fast,
            bless: arguments.bless,
            with_console: &|work| work(&mut **console()),
        };
        testing::run_file(path, &options)
    };
    let (mut results, mut is_cut_short) = (Results::default(), false);
    // A file that is blessed after the first failure would change without a word.
    let is_serial = arguments.debug || arguments.bless && arguments.fail_fast;
    in_order(
        &paths,
        if is_serial { 1 } else { arguments.jobs.count() },
        run_file,
        |path, mut result| {
            let mut console = console();
            if settings.stop.is_requested() {
                return ControlFlow::Break(());
            }
            result.warnings.drain(..).for_each(|warning| console.warn(warning));
            if arguments.format == TestFormat::Human {
                let account = human::file(path, &result, arguments, console.stdout);
                console.account(&account);
            }
            console.progress.update(format_args!(
                "{} of {} files",
                results.files.len() + 1,
                paths.len()
            ));
            let has_quit = matches!(console.last_resume, Some(Resume::Quit(_)));
            is_cut_short = (arguments.fail_fast || has_quit)
                && result.tests.iter().any(TestResult::has_failed);
            results.files.push((path.clone(), result));
            if is_cut_short {
                // Files that other threads have begun must not hold up the end.
                settings.stop.interrupt();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        },
    );
    console().progress.clear();
    if is_cut_short {
        settings.stop.clear();
    }
    settings.stop.check().map(|()| results)
}

fn conclude(
    results: &Results,
    arguments: &TestArguments,
    targets: &Targets,
    console: &mut Console,
) -> Result<u8> {
    let counts @ [passed, failed, skipped] = results.counts();
    match arguments.format {
        TestFormat::Json => console.account(&json::document(results, arguments.list)),
        TestFormat::Human if arguments.list => {}
        TestFormat::Human => console.account(&human::summary(counts, console.stdout)),
    }
    if let Some(path) = &arguments.junit {
        console.files().write_bytes(path, junit::document(results)?.as_bytes())?;
    }
    targets.check_all_found(results)?;
    if passed + failed == 0 && !(arguments.list && skipped > 0) {
        let error = Diagnostic::new(Code::Usage, "nothing was checked: no tests were run");
        return Err(error.help(match (&arguments.filter[..], arguments.shard) {
            _ if skipped > 0 => "every test that was reached has `skip:`".into(),
            (filters @ [_, ..], _) => {
                let filters = one_of(filters.iter().map(|filter| format!("{filter:?}")), "or");
                format!(
                    "no test that was reached has {filters} in its name; `--list` shows the names"
                )
            }
            ([], Some(_)) => "this shard has no files with tests".into(),
            ([], None) => "a test is a .pz file that runs a `test` block or an `expect`".into(),
        }));
    }
    Ok(if failed == 0 { status::SUCCESS } else { status::NEGATIVE })
}
