//! One person's work: copied, built, and examined part by part.

use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::copying::copy_submission;
use super::{Attempt, Case, Counterexample, Exam, Oracle, Verdict};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::runtime::Result;
use crate::tools::{Run, Subprocess, Termination};

/// How long each part's failing case is shrunk for. A class has hundreds of them.
const SHRINKING_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Rubric<'a> {
    pub parts: Vec<Part<'a>>,
    pub timeout: Duration,
    pub build_timeout: Duration,
    pub is_lenient: bool,
    pub stop: &'a Stop,
}

pub(crate) struct Part<'a> {
    pub oracle: Oracle<'a>,
    pub cases: Vec<Case>,
    pub points: f64,
    pub builds: Vec<Vec<OsString>>,
    pub run: Vec<OsString>,
}

/// How a submission did in a part.
pub(crate) enum Mark {
    /// Why its folder could not be copied.
    Unreadable(String),
    NotBuilt {
        command: Vec<OsString>,
        run: Run,
    },
    /// A verdict for each case, and one case that it fails.
    Examined {
        verdicts: Vec<Verdict>,
        example: Option<Box<Counterexample>>,
    },
}

impl Mark {
    pub(crate) fn cases_with(&self, wanted: Verdict) -> usize {
        let Self::Examined { verdicts, .. } = self else { return 0 };
        verdicts.iter().filter(|&&verdict| verdict == wanted).count()
    }

    /// The share of the part's points, to the nearest hundredth.
    pub(crate) fn points(&self, part: &Part<'_>) -> f64 {
        let share = self.cases_with(Verdict::Right) as f64 / part.cases.len() as f64;
        hundredths(part.points * share)
    }
}

pub(crate) fn hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

pub(crate) struct Submission {
    /// Unlike any other's, and fit for a folder.
    pub name: String,
    /// A folder, or a single file.
    pub path: PathBuf,
}

impl Submission {
    /// Each is named by its last part, or by its whole path if another has the same.
    pub(crate) fn all(paths: &[PathBuf], reserved: &str) -> Result<Vec<Self>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut uses = FxHashMap::<String, usize>::default();
        for path in paths {
            let whole = path.canonicalize().map_err(|_| {
                Diagnostic::new(Code::CannotRead, format!("there is no {}", path.display()))
            })?;
            let last = path.file_name().or(whole.file_name()).unwrap_or_default();
            let last = last.to_string_lossy().into_owned();
            if seen.insert((last.clone(), whole.clone())) {
                *uses.entry(last.to_lowercase()).or_default() += 1;
                found.push((last, path, whole));
            }
        }
        // Some systems take names that differ only in case for one.
        let mut taken = FxHashSet::from_iter([reserved.to_lowercase(), String::new()]);
        let named = found.into_iter().map(|(mut name, given, path)| {
            if uses[&name.to_lowercase()] > 1 {
                let parts = given.components().filter_map(|part| match part {
                    Component::Normal(part) => Some(part.to_string_lossy()),
                    _ => None,
                });
                name = parts.collect::<Vec<_>>().join("-");
            }
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            Self { name, path }
        });
        Ok(named.collect())
    }

    /// A mark for each part. `scratch` is an empty temporary folder.
    pub(crate) fn grade(
        &self,
        assignment: &Rubric<'_>,
        scratch: &Path,
        progress: &dyn Fn(&str),
    ) -> Result<Vec<Mark>> {
        let (copy, inputs) = (scratch.join("submission"), scratch.join("cases"));
        if let Err(cause) = copy_submission(&self.path, &copy, assignment.stop) {
            assignment.stop.check()?;
            let unreadable = |_| Mark::Unreadable(cause.to_string());
            return Ok(assignment.parts.iter().map(unreadable).collect());
        }
        let program =
            |words| Subprocess { folder: Some(&copy), ..Subprocess::new(words, assignment.stop) };
        let mut builds = FxHashMap::default();
        let mut marks = Vec::new();
        // A later part's build may replace this one's program, so each part is finished in turn.
        'parts: for part in &assignment.parts {
            let news =
                |doing: &str| progress(&format!("part {}, {doing}", part.oracle.plan.part()));
            for (step, command) in part.builds.iter().enumerate() {
                news("building");
                // Steps that every part starts with, such as `make`, run once.
                let run = match builds.entry(&part.builds[..=step]) {
                    Entry::Occupied(earlier) => earlier.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(program(command).run(None, assignment.build_timeout)?)
                    }
                };
                check_is_installed(program(command), run)?;
                if !run.is_success() {
                    marks.push(Mark::NotBuilt { command: command.clone(), run: run.clone() });
                    continue 'parts;
                }
            }
            let exam = Exam {
                program: program(&part.run),
                oracle: &part.oracle,
                scratch: &inputs,
                is_lenient: assignment.is_lenient,
                timeout: assignment.timeout,
            };
            marks.push(examine(&exam, &part.cases, &news)?);
        }
        Ok(marks)
    }
}

fn examine(exam: &Exam<'_>, cases: &[Case], progress: &dyn Fn(&str)) -> Result<Mark> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for case in cases {
        progress(&format!("case {}", attempts.len() + 1));
        let attempt = exam.attempt(case)?;
        check_is_installed(exam.program, &attempt.run)?;
        attempts.push(attempt);
    }
    // A wrong answer teaches more than a crash, and a crash more than a hang.
    let failures = cases.iter().zip(&attempts).filter(|(_, tried)| tried.verdict != Verdict::Right);
    let example = failures
        .min_by_key(|(_, attempt)| attempt.verdict)
        .map(|(case, attempt)| exam.shrink(case, attempt, &attempts, SHRINKING_TIME).map(Box::new))
        .transpose()?;
    Ok(Mark::Examined { verdicts: attempts.iter().map(|tried| tried.verdict).collect(), example })
}

/// A missing compiler or interpreter is no student's fault.
fn check_is_installed(program: Subprocess<'_>, run: &Run) -> Result {
    match run.termination {
        Termination::NotStarted(cause) if !program.is_local() => Err(program.not_started(cause)),
        _ => Ok(()),
    }
}
