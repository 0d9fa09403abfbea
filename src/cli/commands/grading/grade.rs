//! `pz grade`. Nothing in the grades' folder changes until every submission has been marked, so a
//! run that fails or is stopped changes no grade.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::feedback::Feedback;
use super::gradebook::{Gradebook, SEED, SHEET};
use super::sheet::GradeSheet;
use super::{USUAL_TIMEOUT, beyond_the_figures, for_part, oracle, plan, teachers_cases};
use crate::cli::arguments::{Grade, Words};
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::report::printable;
use crate::runtime::{Files, Host, Result};
use crate::solve::course::CasePlan;
use crate::tools::grading::{Rubric, RubricPart, Submission, find_submissions};
use crate::tools::sandbox::{FileAccess, Policy};
use crate::tools::{Scratch, in_order};

const RESULTS: &str = "results.json";

pub(crate) fn run(options: &Grade, console: &mut Console) -> Result<u8> {
    let (out, stop) = (&options.out, Arc::clone(&console.settings.stop));
    let (paths, scratch) = (submitted_paths(options)?, Scratch::new("grade")?);
    let mut book = Gradebook::open(out)?;
    let seed = options.case_options.seed.map_or_else(|| book.seed(), Ok)?;
    let plans = plans(options, seed)?;
    let mut parts = Vec::new();
    for (plan, &(_, points)) in plans.iter().zip(&options.parts) {
        parts.push(part(options, plan, points, scratch.path(), console)?);
    }
    let rubric = Rubric {
        policy: policy(options, &parts, scratch.path())?,
        parts,
        timeout: console.timeout.unwrap_or(USUAL_TIMEOUT),
        build_timeout: options.build_timeout,
        is_lenient: options.exam_options.lenient,
        stop: &stop,
    };
    let expected = Rubric::expected_files(&rubric.parts);
    let mut class = find_submissions(&paths, &expected, options.due, scratch.path(), &stop)?;
    let functions: Vec<_> = plans.iter().map(|plan| plan.function).collect();
    let mut sheet = GradeSheet::open(&out.join(SHEET), &functions, console.files())?;
    let rows = sheet.enrol(&mut class);
    check_is_apart(
        out,
        class.iter().flat_map(|one| one.uploads.values().map(|path| (path, &*one.name))),
    )?;
    for part in rubric.parts.iter().filter(|_| !options.force) {
        book.check_is_fair(part, sheet.others_graded(part.oracle.plan.function.name(), &rows))?;
    }
    warn_of_paths(&expected.words, console);
    if options.due.is_some() && class.iter().all(|one| one.is_late.is_none()) {
        console
            .tell("Warning: --due has no effect, since only a Gradescope export has the times.\n");
    }

    let mut results = mark_class(&class, &rubric, options.jobs.count(), scratch.path(), console)
        .inspect_err(|_| console.tell("The grading has stopped, and no grade was changed.\n"))?;
    let has_no_points = results.iter().flat_map(|one| &one.graded).all(|part| part.score == 0.0);
    if options.exam_options.cases.is_none() {
        book.write(SEED.as_ref(), format!("{seed}\n").as_bytes(), console.files())?;
    }
    let changes = record(&mut results, &rows, &mut sheet, &book, console.files())?;
    book.write_rubric(&rubric.parts, console.files())?;

    console.tell(&printable(&changes));
    if book.backups.exists() {
        console.tell(&format!("the files that were replaced are in {}\n", book.backups.display()));
    }
    for part in rubric.parts.iter().filter(|_| options.exam_options.cases.is_none()) {
        console.account(&beyond_the_figures(part.oracle.plan, &part.cases));
    }
    let all = count(class.len(), "submission");
    console.tell(&format!(
        "graded {all}: see {}, and each student's folder beside it\n",
        out.join(SHEET).display()
    ));
    if has_no_points {
        console.tell(
            "No points were earned. Read a feedback.txt: --build or --run may be wrong, or need --allow.\n",
        );
    }
    Ok(status::SUCCESS)
}

/// Writes the sheet and each student's files, and returns a line for each row that has news.
fn record(
    results: &mut [Feedback<'_>],
    rows: &[usize],
    sheet: &mut GradeSheet,
    book: &Gradebook<'_>,
    files: &dyn Files,
) -> Result<String> {
    let mut changes = String::new();
    for (feedback, &row) in results.iter_mut().zip(rows) {
        let folder = Path::new(&feedback.submission.name);
        feedback.read_previous(&book.folder.join(folder).join(RESULTS));
        changes += &sheet.record(row, feedback);
        book.write(&folder.join("feedback.txt"), feedback.text().as_bytes(), files)?;
    }
    book.write(SHEET.as_ref(), &sheet.to_bytes(), files)?;
    // These come last, because a later run takes a cell that differs from them for a teacher's edit.
    for feedback in results {
        let path = Path::new(&feedback.submission.name).join(RESULTS);
        book.write(&path, feedback.json().as_bytes(), files)?;
    }
    Ok(changes)
}

/// Marks several submissions at a time, and prints a line for each.
fn mark_class<'a>(
    class: &'a [Submission],
    rubric: &Rubric<'_>,
    jobs: usize,
    scratch: &Path,
    console: &mut Console,
) -> Result<Vec<Feedback<'a>>> {
    let (progress, graded, all) = (Arc::clone(&console.progress), AtomicUsize::new(0), class.len());
    let mark = |submission: &&'a Submission| {
        let news = |doing: &str| {
            let graded = graded.load(Relaxed);
            progress.update(printable(&format!(
                "{graded} of {all} graded; {}: {doing}",
                submission.name
            )));
        };
        let marked = rubric.mark(submission, Scratch::inside(scratch, "student")?.path(), &news)?;
        graded.fetch_add(1, Relaxed);
        Ok(Feedback::new(submission, &rubric.parts, marked))
    };
    let width = class.iter().map(|one| one.name.chars().count()).max().unwrap_or(0);
    let mut results = Vec::new();
    in_order(&Vec::from_iter(class), jobs, mark, |_, result: Result<Feedback<'a>>| {
        results.push(result);
        let Some(Ok(feedback)) = results.last() else { return ControlFlow::Break(()) };
        console.tell(&format!(
            "[{:digits$}/{all}] ",
            results.len(),
            digits = all.to_string().len()
        ));
        console.account(&feedback.summary(width));
        ControlFlow::Continue(())
    });
    results.into_iter().collect()
}

/// The paths given, without the grades' folder of an earlier run, which `pz grade *` would include.
fn submitted_paths(options: &Grade) -> Result<Vec<PathBuf>> {
    let mut paths = options.submissions.clone();
    let is_empty =
        |folder: &Path| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    let out =
        options.out.canonicalize().ok().filter(|out| out.join(SHEET).exists() || is_empty(out));
    paths.retain(|path| out.is_none() || path.canonicalize().ok() != out);
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        return Err(Diagnostic::new(
            Code::CannotRead,
            format!("there is no {}", missing.display()),
        ));
    }
    let real: Vec<PathBuf> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    check_is_apart(&options.out, real.iter().map(|path| (path, "."))).map(|()| paths)
}

/// Refuses to write among students' files. Each path comes with the name of its feedback's folder.
fn check_is_apart<'a>(
    out: &Path,
    mut paths: impl Iterator<Item = (&'a PathBuf, &'a str)>,
) -> Result {
    let is_written_in = |(path, name): &(&PathBuf, &str)| {
        let folder = std::path::absolute(out.join(name)).unwrap_or_default();
        let nearest = folder.ancestors().find_map(|folder| folder.canonicalize().ok());
        nearest.is_some_and(|folder| folder.starts_with(path))
    };
    paths.find(is_written_in).map_or(Ok(()), |(path, _)| {
        let message = format!("the grades would be written among the files of {}", path.display());
        Err(Diagnostic::new(Code::Usage, message)
            .help("give --out a folder that is apart from the submissions"))
    })
}

/// Warns of the paths in the commands that a submission will not find.
fn warn_of_paths(words: &[&str], console: &mut Console) {
    for &word in BTreeSet::from_iter(words) {
        // The flags by which ghc and C compilers take a folder to search.
        let folder = ["-i", "-I", "-L"].iter().find_map(|flag| word.strip_prefix(flag));
        let advice = match folder.map(Path::new) {
            Some(path) if path.is_absolute() && !path.exists() => {
                "names a folder that does not exist"
            }
            Some(path) if path.is_relative() && path.is_dir() && path != "." => {
                "is looked for inside each submission. If you mean your own folder, give its full path"
            }
            _ => continue,
        };
        console.tell(&format!("Warning: `{word}` {advice}.\n"));
    }
}

fn policy(options: &Grade, parts: &[RubricPart<'_>], scratch: &Path) -> Result<Policy> {
    let policy = Policy::unconfined(&options.variables);
    if options.unconfined {
        return Ok(policy);
    }
    let references = parts.iter().filter_map(|part| Some(&part.oracle.reference.as_ref()?.path));
    let secrets =
        options.submissions.iter().chain([&options.out]).chain(&options.exam_options.cases);
    let access = FileAccess {
        words: Rubric::expected_files(parts).words,
        allowed: &options.allow,
        secrets: secrets.chain(references).map(PathBuf::as_path).chain([scratch]).collect(),
    };
    policy.confined(&access, options.memory_limit as u64, scratch)
}

fn plans(options: &Grade, seed: u64) -> Result<Vec<CasePlan>> {
    let mut plans: Vec<CasePlan> = Vec::new();
    for &(function, _) in &options.parts {
        if plans.iter().any(|plan| plan.function == function) {
            let message = format!("--part names {} twice", function.name());
            return Err(Diagnostic::new(Code::Usage, message));
        }
        let plan = plan(&options.case_options, function);
        plans.push(CasePlan {
            seed,
            players: plan.players.filter(|_| function.takes_turns()),
            ..plan
        });
    }
    Ok(plans)
}

fn part<'a>(
    options: &Grade,
    plan: &'a CasePlan,
    points: f64,
    scratch: &Path,
    console: &mut Console,
) -> Result<RubricPart<'a>> {
    let oracle = oracle(&options.case_options, plan, console)?;
    let is_only = options.parts.len() == 1;
    let cases = match teachers_cases(&options.exam_options, &oracle, is_only, scratch, console)? {
        Some(cases) => cases,
        None => (0..options.count.map_or(plan.usual_count(), usize::from))
            .map(|index| {
                console.settings.stop.check().and_then(|()| oracle.planned(index, scratch))
            })
            .collect::<Result<_>>()?,
    };
    let filled = |Words(words): &Words| words.iter().map(|word| for_part(word, plan)).collect();
    let builds = options.build.iter().map(filled).collect();
    Ok(RubricPart { oracle, cases, points, builds, run: filled(&options.run) })
}
