//! `pz test`.

mod human;
mod json;
mod junit;
mod results;
mod watch;

use std::ops::ControlFlow;
use std::path::PathBuf;

use results::Results;

use crate::cli::arguments::{Test, TestFormat};
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::{Host, Result};
use crate::tools::testing::{self, TestOptions, TestResult};
use crate::tools::{Found, find_scripts, in_order};

pub(crate) fn run(arguments: &Test, console: &mut Console) -> Result<u8> {
    if let Some(missing) =
        arguments.paths.iter().find(|path| !path.exists() && path.as_os_str() != "-")
    {
        return Err(Diagnostic::new(
            Code::CannotRead,
            format!("can't test {}: there is no such file or folder", missing.display()),
        ));
    }
    if arguments.watch {
        return watch::repeat(&arguments.paths, console, |console| {
            let results = run_files(arguments, console)?;
            if let Err(error) = conclude(&results, arguments, console) {
                console.fail(&[error]);
            }
            Ok(results.files.into_iter().flat_map(|(_, file)| file.paths_read).collect())
        });
    }
    let results = run_files(arguments, console)?;
    conclude(&results, arguments, console)
}

/// This shard's share of the scripts that check something.
fn test_files(arguments: &Test) -> Result<Vec<PathBuf>> {
    let (scripts, mut paths) = (find_scripts(&arguments.paths)?, Vec::new());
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

fn run_files(arguments: &Test, console: &mut Console) -> Result<Results> {
    let paths = test_files(arguments)?;
    let options = TestOptions {
        settings: console.settings.clone(),
        timeout: console.timeout,
        filter: arguments.filter.clone(),
        only_list: arguments.list,
        fail_fast: arguments.fail_fast,
        bless: arguments.bless,
    };
    let mut results = Results::default();
    // A file that is blessed after the first failure would change without a word.
    let jobs = if arguments.bless && arguments.fail_fast { 1 } else { arguments.jobs.count() };
    in_order(
        &paths,
        jobs,
        |path| testing::run_file(path, &options),
        |path, mut result| {
            if options.settings.stop.is_requested() {
                return ControlFlow::Break(());
            }
            result.warnings.drain(..).for_each(|warning| console.warn(warning));
            if arguments.format == TestFormat::Human {
                console.account(&human::file(path, &result, arguments.list, console.stdout));
            }
            console.progress.update(format_args!(
                "{} of {} files",
                results.files.len() + 1,
                paths.len()
            ));
            let has_failed = result.tests.iter().any(TestResult::has_failed);
            results.files.push((path.clone(), result));
            if has_failed && arguments.fail_fast {
                // Files that other threads have begun must not hold up the end.
                options.settings.stop.interrupt();
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    console.progress.clear();
    if arguments.fail_fast && results.counts().1 > 0 {
        console.settings.stop.clear();
    }
    console.settings.stop.check().map(|()| results)
}

fn conclude(results: &Results, arguments: &Test, console: &mut Console) -> Result<u8> {
    let (passed, failed) = results.counts();
    match arguments.format {
        TestFormat::Json => console.account(&json::document(results, arguments.list)),
        TestFormat::Human if arguments.list => {}
        TestFormat::Human => console.account(&human::summary(passed, failed, console.stdout)),
    }
    if let Some(path) = &arguments.junit {
        console.files().write_bytes(path, junit::document(results)?.as_bytes())?;
    }
    if passed + failed == 0 {
        let error = Diagnostic::new(Code::Usage, "nothing was checked: no tests were found");
        return Err(error.help(match (&arguments.filter, arguments.shard) {
            (Some(filter), _) => format!(
                "no test that was reached has {filter:?} in its name; `--list` shows the names"
            ),
            (None, Some(_)) => "this shard has no files with tests".into(),
            (None, None) => "a test is a .pz file that runs a `test` block or an `expect`".into(),
        }));
    }
    Ok(if failed == 0 { status::SUCCESS } else { status::NEGATIVE })
}
