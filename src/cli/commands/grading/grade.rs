//! `pz grade`.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::handout::{Handout, SHEET, sheet_header};
use super::{USUAL_TIMEOUT, for_part, oracle, plan, teachers_cases};
use crate::cli::arguments::{Grade, Words};
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::report::printable;
use crate::runtime::{Host, Result};
use crate::solve::course::CasePlan;
use crate::tools::grading::{Part, Rubric, Submission};
use crate::tools::{Scratch, in_order};

pub(crate) fn run(options: &Grade, console: &mut Console) -> Result<u8> {
    let submissions = submissions(options)?;
    let (plans, scratch) = (plans(options)?, Scratch::new("grade")?);
    let mut parts = Vec::new();
    for (plan, &(_, points)) in plans.iter().zip(&options.parts) {
        parts.push(part(options, plan, points, scratch.path(), console)?);
    }
    let (stop, progress) = (Arc::clone(&console.settings.stop), Arc::clone(&console.progress));
    let assignment = Rubric {
        parts,
        timeout: console.timeout.unwrap_or(USUAL_TIMEOUT),
        build_timeout: options.build_timeout,
        is_lenient: options.exam_options.lenient,
        stop: &stop,
    };
    // An hour's grading must not end at a folder that can't be written to.
    let sheet_path = options.out.join(SHEET);
    std::fs::create_dir_all(&options.out).map_err(|cause| {
        let message = format!("can't make the folder {}: {}", options.out.display(), cause.kind());
        Diagnostic::new(Code::CannotWrite, message)
    })?;

    let graded = AtomicUsize::new(0);
    let grade = |submission: &Submission| {
        let news = |doing: &str| {
            let (graded, all) = (graded.load(Relaxed), submissions.len());
            progress.update(printable(&format!(
                "{graded} of {all} graded; {}: {doing}",
                submission.name
            )));
        };
        let marks = submission.grade(&assignment, Scratch::new("grade")?.path(), &news);
        graded.fetch_add(1, Relaxed);
        marks
    };
    let width = submissions.iter().map(|one| one.name.chars().count()).max().unwrap_or(0);
    let (mut sheet, mut ending) = (sheet_header(&assignment.parts), Ok(()));
    in_order(&submissions, options.jobs.count(), grade, |submission, marks| {
        ending = marks.and_then(|marks| {
            let handout = Handout { name: &submission.name, parts: &assignment.parts, marks };
            sheet += &handout.sheet_row();
            let folder = options.out.join(&submission.name);
            let files = console.files();
            files.write_bytes(&folder.join("feedback.txt"), handout.feedback().as_bytes())?;
            files.write_bytes(&folder.join("results.json"), handout.gradescope().as_bytes())?;
            console.account(&printable(&handout.summary(width)));
            Ok(())
        });
        if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    ending?;
    console.files().write_bytes(&sheet_path, sheet.as_bytes())?;
    let all = count(submissions.len(), "submission");
    console.tell(&format!(
        "graded {all}: see {}, and each one's folder beside it\n",
        sheet_path.display()
    ));
    Ok(status::SUCCESS)
}

/// Those named, but for the folder of an earlier run's grades, which `*` takes in too.
fn submissions(options: &Grade) -> Result<Vec<Submission>> {
    let mut submissions = Submission::all(&options.submissions, SHEET)?;
    let out = options.out.canonicalize().ok();
    submissions.retain(|one| Some(&one.path) != out.as_ref() || !one.path.join(SHEET).exists());
    let absolute = std::path::absolute(&options.out).unwrap_or_default();
    let out = out.or_else(|| absolute.ancestors().find_map(|folder| folder.canonicalize().ok()));
    let is_written_in = |one: &&Submission| {
        out.as_ref().is_some_and(|out| out.starts_with(&one.path))
            || options.out.join(&one.name).canonicalize().is_ok_and(|folder| folder == one.path)
    };
    match submissions.iter().find(is_written_in) {
        None => Ok(submissions),
        Some(one) => Err(Diagnostic::new(
            Code::Usage,
            format!("the grades would be written among the files of the submission {}", one.name),
        )
        .help("give --out a folder that is apart from the submissions")),
    }
}

fn plans(options: &Grade) -> Result<Vec<CasePlan>> {
    let mut plans: Vec<CasePlan> = Vec::new();
    for &(function, _) in &options.parts {
        if plans.iter().any(|plan| plan.function == function) {
            let message = format!("--part names {} twice", function.name());
            return Err(Diagnostic::new(Code::Usage, message));
        }
        let mut plan = plan(&options.case_options, function);
        plan.players = plan.players.filter(|_| function.takes_turns());
        plans.push(plan);
    }
    Ok(plans)
}

fn part<'a>(
    options: &Grade,
    plan: &'a CasePlan,
    points: f64,
    scratch: &Path,
    console: &mut Console,
) -> Result<Part<'a>> {
    let oracle = oracle(&options.case_options, plan, console)?;
    let is_only = options.parts.len() == 1;
    let cases = match teachers_cases(&options.exam_options, &oracle, is_only, scratch, console)? {
        Some(cases) => cases,
        None => (0..options.count.get())
            .map(|index| {
                console.settings.stop.check().and_then(|()| oracle.planned(index, scratch))
            })
            .collect::<Result<_>>()?,
    };
    let filled = |Words(words): &Words| -> Vec<OsString> {
        words.iter().map(|word| for_part(word, plan).into()).collect()
    };
    let builds = options.build.iter().map(filled).collect();
    Ok(Part { oracle, cases, points, builds, run: filled(&options.run) })
}
