//! Marks one submission: copies it into a sandbox, then builds and examines it part by part.

use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::class::{ExpectedFiles, as_source, copy_submission, only_file};
use super::{Attempt, Case, CaseVerdict, Counterexample, Exam, HandedIn, Oracle, Submission};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::runtime::Result;
use crate::tools::sandbox::{Policy, ProcessSandbox};
use crate::tools::{Run, Subprocess, Termination};

/// How long a wrong answer or a crash is shrunk for. A class has hundreds of them.
const SHRINKING_TIME: Duration = Duration::from_secs(3);
/// If a submission fails with less room than this on the disk, the grader is at fault.
const LEAST_ROOM: u64 = 32 << 20;

/// How every submission is graded.
pub(crate) struct Rubric<'a> {
    pub parts: Vec<RubricPart<'a>>,
    pub policy: Policy,
    pub timeout: Duration,
    pub build_timeout: Duration,
    pub is_lenient: bool,
    pub stop: &'a Stop,
}

pub(crate) struct RubricPart<'a> {
    pub oracle: Oracle<'a>,
    pub cases: Vec<Case>,
    pub points: f64,
    /// In these commands, `{file}` is still to be filled in.
    pub builds: Vec<Vec<String>>,
    pub run: Vec<String>,
}

/// How a submission did in a part.
pub(crate) enum PartResult {
    /// A command names this file, and it was not handed in. `None` stands for `{file}`.
    Missing(Option<PathBuf>),
    /// The part's files may be in something that could not be read, such as a damaged zip.
    Unreadable,
    NotBuilt {
        command: Vec<OsString>,
        run: Run,
    },
    /// The build succeeded, but the program of this name is not there.
    NoProgram(String),
    /// A verdict for each case, and an example of each kind of failure.
    Examined {
        command: Vec<OsString>,
        verdicts: Vec<CaseVerdict>,
        examples: Vec<Counterexample>,
    },
}

impl PartResult {
    pub(crate) fn cases_with(&self, wanted: CaseVerdict) -> usize {
        let Self::Examined { verdicts, .. } = self else { return 0 };
        verdicts.iter().filter(|&&verdict| verdict == wanted).count()
    }

    /// The share of the part's points, to the nearest hundredth.
    pub(crate) fn points(&self, part: &RubricPart<'_>) -> f64 {
        let share = self.cases_with(CaseVerdict::Right) as f64 / part.cases.len() as f64;
        hundredths(part.points * share)
    }
}

pub(crate) fn hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

impl Rubric<'_> {
    pub(crate) fn expected_files<'p>(parts: &'p [RubricPart<'_>]) -> ExpectedFiles<'p> {
        let runs = parts.iter().flat_map(|part| &part.run).map(String::as_str);
        let builds = parts.iter().flat_map(|part| part.builds.iter().flatten()).map(String::as_str);
        ExpectedFiles {
            words: builds.chain(runs.clone()).collect(),
            run_words: runs.collect(),
            parts: parts.iter().map(|part| part.oracle.plan.part()).collect(),
        }
    }

    /// A result for each part. `scratch` is an empty temporary folder. An error is never the
    /// student's fault.
    pub(crate) fn mark(
        &self,
        submission: &Submission,
        scratch: &Path,
        progress: &dyn Fn(&str),
    ) -> Result<(HandedIn, Vec<PartResult>)> {
        let fault = |cause: io::Error| {
            let message =
                format!("can't work in the temporary folder {}: {cause}", scratch.display());
            let error = Diagnostic::new(Code::CannotWrite, message);
            self.stop
                .check()
                .err()
                .unwrap_or(error.help("make room there, or set TMPDIR to another folder"))
        };
        let sandbox = ProcessSandbox::new(&self.policy, scratch).map_err(fault)?;
        let expected = Self::expected_files(&self.parts);
        let handed_in = copy_submission(submission, &expected, &sandbox.work, scratch, self.stop)
            .map_err(fault)?;
        let mut marker = Marker {
            rubric: self,
            sandbox: &sandbox,
            handed_in: &handed_in,
            builds: FxHashMap::default(),
        };
        let mut results = Vec::new();
        // A later part's build may replace this one's program, so each part is finished in turn.
        for part in &self.parts {
            let news =
                |doing: &str| progress(&format!("part {}, {doing}", part.oracle.plan.part()));
            let result = marker.mark(part, &news)?;
            if result.cases_with(CaseVerdict::Right) < part.cases.len() {
                let room = LEAST_ROOM.saturating_sub(sandbox.disk_used());
                let probe = |mut file| io::copy(&mut io::repeat(1).take(room), &mut file);
                tempfile::tempfile_in(scratch).and_then(probe).map_err(fault)?;
            }
            results.push(result);
        }
        Ok((handed_in, results))
    }
}

struct Marker<'a> {
    rubric: &'a Rubric<'a>,
    sandbox: &'a ProcessSandbox<'a>,
    handed_in: &'a HandedIn,
    /// Each build step that has run, keyed by all the steps up to it. So `make` runs once for all parts.
    builds: FxHashMap<Vec<Vec<OsString>>, Run>,
}

impl Marker<'_> {
    fn mark(&mut self, part: &RubricPart<'_>, progress: &dyn Fn(&str)) -> Result<PartResult> {
        let commands = part.builds.iter().chain([&part.run]).map(|words| self.fill(words, part));
        let Some(mut builds) = commands.collect::<Option<Vec<_>>>() else {
            return Ok(self.lacking(None));
        };
        let command = builds.pop().unwrap_or_default();
        let (rubric, sandbox) = (self.rubric, self.sandbox);
        let program = |words| Subprocess {
            folder: Some(&sandbox.work),
            sandbox: Some(sandbox),
            ..Subprocess::new(words, rubric.stop)
        };
        for (step, command) in builds.iter().enumerate() {
            progress("building");
            let run = match self.builds.entry(builds[..=step].into()) {
                Entry::Occupied(earlier) => earlier.get().clone(),
                Entry::Vacant(new) => {
                    new.insert(program(command).run(None, rubric.build_timeout)?).clone()
                }
            };
            check_is_installed(program(command), &run)?;
            if !run.is_success() {
                let missing = self.missing(command, &run);
                return Ok(
                    missing.unwrap_or(PartResult::NotBuilt { command: command.clone(), run })
                );
            }
        }
        let path = sandbox.work.join(&command[0]);
        if !builds.is_empty() && is_students(program(&command)) && !path.exists() {
            return Ok(PartResult::NoProgram(program(&command).name()));
        }
        let exam = Exam {
            program: program(&command),
            oracle: &part.oracle,
            scratch: &sandbox.inputs,
            is_lenient: rubric.is_lenient,
            timeout: rubric.timeout,
        };
        let mut attempts: Vec<Attempt> = Vec::new();
        for case in &part.cases {
            progress(&format!("case {} of {}", attempts.len() + 1, part.cases.len()));
            let attempt = exam.attempt(case)?;
            check_is_installed(exam.program, &attempt.run)?;
            attempts.push(attempt);
        }
        let verdicts: Vec<CaseVerdict> = attempts.iter().map(|attempt| attempt.verdict).collect();
        if verdicts.iter().all(|&verdict| verdict == CaseVerdict::Crashed)
            && let Some(missing) = self.missing(&command, &attempts[0].run)
        {
            return Ok(missing);
        }
        let example = |kind: CaseVerdict| {
            let (case, attempt) =
                part.cases.iter().zip(&attempts).find(|(_, one)| one.verdict == kind)?;
            Some(match attempt.run.termination {
                Termination::Exited(_) => exam.shrink(case, attempt, &attempts, SHRINKING_TIME),
                _ => Ok(Counterexample::unshrunk(case, attempt)),
            })
        };
        let examples =
            CaseVerdict::FAILURES.into_iter().filter_map(example).collect::<Result<_>>()?;
        Ok(PartResult::Examined { command, verdicts, examples })
    }

    /// A command with `{file}` filled in. `None` if it is unclear which file that is.
    fn fill(&self, words: &[String], part: &RubricPart<'_>) -> Option<Vec<OsString>> {
        let files: Vec<&Path> = self.handed_in.files.iter().map(PathBuf::as_path).collect();
        // With `./` before it, a file's name is never taken for an option or an installed program.
        let file = only_file(&files, &part.oracle.plan.part());
        let file = file.map(|file| format!("./{}", file.display()));
        let filled = |word: &String| match word.contains("{file}") {
            true => {
                Some(word.replace("./{file}", "{file}").replace("{file}", file.as_ref()?).into())
            }
            false => Some(word.into()),
        };
        words.iter().map(filled).collect()
    }

    /// Tells whether a command failed for want of a file that it names. An absent file may also be
    /// the output of a failed build, so if other sources are there, the command must complain of it.
    fn missing(&self, command: &[OsString], run: &Run) -> Option<PartResult> {
        let words = command.iter().filter_map(|word| word.to_str());
        let program = command[0].to_str().and_then(|word| word.strip_prefix("./"));
        let program = program.filter(|_| self.builds.is_empty()).map(Path::new);
        let (present, absent): (Vec<&Path>, Vec<&Path>) =
            words.filter_map(as_source).chain(program).partition(|file| {
                self.handed_in.files.iter().any(|one| one == file)
                    || self.sandbox.work.join(file).exists()
            });
        let said = [&*run.output, &run.errors].concat();
        let blamed = absent.iter().find(|file| said.contains(&*file.to_string_lossy()));
        let file = blamed.or(absent.first().filter(|_| present.is_empty()))?;
        Some(self.lacking(Some(file)))
    }

    fn lacking(&self, file: Option<&Path>) -> PartResult {
        match self.handed_in.may_have_lost(file.unwrap_or("{file}".as_ref())) {
            true => PartResult::Unreadable,
            false => PartResult::Missing(file.map(Into::into)),
        }
    }
}

/// Whether the program is in the submission's folder, like `./part01`.
fn is_students(program: Subprocess<'_>) -> bool {
    program.is_local() && Path::new(&program.words[0]).is_relative()
}

/// A compiler or an interpreter that can't be started is no student's fault.
fn check_is_installed(program: Subprocess<'_>, run: &Run) -> Result {
    match run.termination {
        Termination::NotStarted(cause) if !is_students(program) => Err(program.not_started(cause)),
        _ => Ok(()),
    }
}
