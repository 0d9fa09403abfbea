//! `pz verify`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::explanation::{command_line, details, follows_the_rules, what_happened};
use super::{USUAL_TIMEOUT, beyond_the_figures, oracle, plan, teachers_cases};
use crate::cli::arguments::{TestFormat, Verify};
use crate::cli::commands::junit;
use crate::cli::{Console, status};
use crate::diagnostic::count;
use crate::report::printable;
use crate::runtime::{Host, Result};
use crate::tools::grading::{Attempt, Case, CaseVerdict, Counterexample, Exam, keep_case};
use crate::tools::{Scratch, Subprocess, Termination};

/// How long a slow program is kept at shrinking.
const SHRINKING_TIME: Duration = Duration::from_secs(90);
/// The subfolder for the failures after the first, which are not shrunk.
const OTHER_FAILURES: &str = "others";

struct Verification<'a> {
    options: &'a Verify,
    /// Every case that was tried.
    tried: Vec<(Case, Attempt)>,
    /// The first failure, shrunk: its case's index, and where its input is kept.
    first: Option<(usize, Counterexample, PathBuf)>,
}

pub(crate) fn run(options: &Verify, console: &mut Console) -> Result<u8> {
    let plan = plan(&options.case_options, options.function);
    let (oracle, scratch) =
        (oracle(&options.case_options, &plan, console)?, Scratch::new("verify")?);
    let stop = Arc::clone(&console.settings.stop);
    let program = Subprocess::new(&options.program, &stop);
    let is_lenient = options.exam_options.lenient;
    let timeout = console.timeout.unwrap_or(USUAL_TIMEOUT);
    let exam = Exam { program, oracle: &oracle, scratch: scratch.path(), is_lenient, timeout };

    let given = teachers_cases(&options.exam_options, &oracle, true, scratch.path(), console)?;
    let number = given.as_ref().map_or(options.count.get(), Vec::len);
    let mut tried = Vec::new();
    for index in 0..number {
        console.progress.update(format_args!("case {} of {number}", index + 1));
        let case = match &given {
            Some(cases) => cases[index].clone(),
            None => oracle.planned(index, scratch.path())?,
        };
        let attempt = exam.attempt(&case)?;
        if let Termination::NotStarted(cause) = attempt.run.termination {
            return Err(program.not_started(cause));
        }
        let is_last = attempt.verdict != CaseVerdict::Right && !options.keep_going;
        tried.push((case, attempt));
        if is_last {
            break;
        }
    }

    let mut first = None;
    if let Some(index) = tried.iter().position(|(_, attempt)| attempt.verdict != CaseVerdict::Right)
    {
        let (case, attempt) = &tried[index];
        console.progress.update(format_args!("case {} fails; making it smaller", index + 1));
        let is_endless = matches!(attempt.verdict, CaseVerdict::Hung | CaseVerdict::Flooded);
        let allowed = if is_endless { 2 * timeout } else { SHRINKING_TIME };
        let example =
            exam.shrink(case, attempt, tried.iter().map(|(_, attempt)| attempt), allowed)?;
        let folder = match &options.out {
            Some(folder) => folder.clone(),
            None => Scratch::new("verify")?.keep(),
        };
        let path = keep_case(&example.case, &folder, console.files())?;
        let others = tried[index + 1..].iter().filter(|(_, it)| it.verdict != CaseVerdict::Right);
        for (case, _) in others {
            keep_case(case, &folder.join(OTHER_FAILURES), console.files())?;
        }
        first = Some((index, example, path));
    }

    let verification = Verification { options, tried, first };
    if let Some(path) = &options.junit {
        console.files().write_bytes(path, verification.junit()?.as_bytes())?;
    }
    let report = match options.format {
        TestFormat::Human => printable(&verification.in_words()),
        TestFormat::Json => verification.json(),
    };
    console.account(&report);
    if options.format == TestFormat::Human && given.is_none() {
        console
            .account(&beyond_the_figures(&plan, verification.tried.iter().map(|(case, _)| case)));
    }
    Ok(if verification.first.is_none() { status::SUCCESS } else { status::NEGATIVE })
}

impl Verification<'_> {
    fn failures(&self) -> impl Iterator<Item = &(Case, Attempt)> {
        self.tried.iter().filter(|(_, attempt)| attempt.verdict != CaseVerdict::Right)
    }

    fn in_words(&self) -> String {
        let function = self.options.function.name();
        let Some((index, example, path)) = &self.first else {
            return format!(
                "{function}: the program got all {} right\n",
                count(self.tried.len(), "case")
            );
        };
        let (case, attempt) = &self.tried[*index];
        let which = match self.options.exam_options.cases {
            Some(_) => case.file_name(),
            None => format!("case {}", index + 1),
        };
        let advice =
            if attempt.verdict == CaseVerdict::Hung { " (--timeout allows more)" } else { "" };
        let mut text =
            format!("{function}, {which}: the program {}{advice}.\n", what_happened(&attempt.run));
        text += &details(example, self.options.function);
        text += &self.ways_to_see_it(&example.case, path);
        if self.options.keep_going {
            text += "\n";
            for (case, attempt) in self.failures() {
                text += &format!("{}: {}\n", case.name, what_happened(&attempt.run));
            }
            let failed = self.failures().count();
            if failed > 1 {
                let folder = path.with_file_name(OTHER_FAILURES);
                text += &format!("The other failing cases are in {}\n", folder.display());
            }
            text += &format!("{} passed, {failed} failed\n", self.tried.len() - failed);
        }
        text
    }

    fn ways_to_see_it(&self, case: &Case, path: &Path) -> String {
        let words = self.options.program.iter().map(AsRef::as_ref).chain([path.as_os_str()]);
        let mut text = format!("\nTo run this case again:\n  {}\n", command_line(words));
        if follows_the_rules(case, self.options.function) {
            let ours = ["pz", "course", "--trace", self.options.function.name()].map(OsStr::new);
            let ours = command_line(ours.into_iter().chain([path.as_os_str()]));
            text += &format!("To see the right answer:\n  {ours}\n");
        }
        text
    }

    /// Later releases may add keys, and keep these.
    fn json(&self) -> String {
        let cases = self
            .tried
            .iter()
            .map(|(case, attempt)| json!({ "name": case.name, "verdict": attempt.verdict.name() }));
        let failure = self.first.as_ref().map(|(_, Counterexample { case, attempt, .. }, path)| {
            json!({
                "name": case.name,
                "verdict": attempt.verdict.name(),
                "file": path.to_string_lossy(),
                "expected": case.answer,
                "output": attempt.run.output,
                "errors": attempt.run.errors,
                "report": self.in_words(),
            })
        });
        let failed = self.failures().count();
        let document = json!({
            "version": 1,
            "function": self.options.function.name(),
            "passed": self.tried.len() - failed,
            "failed": failed,
            "cases": cases.collect::<Vec<_>>(),
            "failure": failure,
        });
        format!("{document:#}\n")
    }

    fn junit(&self) -> Result<String> {
        let entries = self.tried.iter().map(|(case, attempt)| junit::JunitCase {
            name: &case.name,
            time: attempt.run.time,
            output: "",
            failure: (attempt.verdict != CaseVerdict::Right).then(|| junit::Failure {
                kind: attempt.verdict.name(),
                message: format!("the program {}", what_happened(&attempt.run)),
                description: details(
                    &Counterexample::unshrunk(case, attempt),
                    self.options.function,
                ),
            }),
        });
        junit::document([(self.options.function.name().into(), entries.collect())])
    }
}
