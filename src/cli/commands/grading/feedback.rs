//! One submission's results: as a line for the teacher, feedback for the student, and Gradescope's
//! `results.json`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::explanation::{command_line, details, section, what_happened};
use crate::diagnostic::{count, one_of};
use crate::report::printable;
use crate::tools::Termination;
use crate::tools::grading::{
    Case, CaseVerdict, HandedIn, PartResult, RubricPart, Submission, hundredths,
};

/// The longest input that feedback quotes.
const MAX_QUOTED_BYTES: usize = 8 << 10;

pub(super) struct Feedback<'a> {
    pub submission: &'a Submission,
    handed_in: HandedIn,
    /// The parts of this run.
    pub graded: Vec<PartFeedback>,
    /// The parts as they stood before this run.
    pub previous: Vec<PartFeedback>,
}

/// One of the `tests` in `results.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct PartFeedback {
    pub name: String,
    number: String,
    pub score: f64,
    max_score: f64,
    status: String,
    output: String,
    /// Without this, Gradescope may take the output for HTML.
    output_format: String,
    /// Why the part could not be run, if it could not. A later run needs this for the sheet's status.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    /// What went wrong in a few words, if anything did.
    #[serde(skip)]
    faults: String,
    /// Whether there was no file to build or no program to run.
    #[serde(skip)]
    pub is_absent: bool,
}

const UNREADABLE: &str = "unreadable";
const MISSING: &str = "missing file";
const NOT_BUILT: &str = "did not build";

impl<'a> Feedback<'a> {
    pub(super) fn new(
        submission: &'a Submission,
        parts: &[RubricPart<'_>],
        (handed_in, results): (HandedIn, Vec<PartResult>),
    ) -> Self {
        let graded = parts.iter().zip(&results).map(|(part, result)| PartFeedback {
            name: part.oracle.plan.function.name().into(),
            number: part.oracle.plan.part(),
            score: result.points(part),
            max_score: part.points,
            status: if faults(result).is_empty() { "passed" } else { "failed" }.into(),
            output: printable(&explain(part, result, &handed_in)),
            output_format: "text".into(),
            tags: match result {
                PartResult::Examined { .. } => Vec::new(),
                _ => vec![faults(result)],
            },
            faults: faults(result),
            is_absent: matches!(result, PartResult::Missing(_) | PartResult::NoProgram(_)),
        });
        Self { submission, graded: graded.collect(), previous: Vec::new(), handed_in }
    }

    /// Reads the `results.json` of the student's last run, if there was one.
    pub(super) fn read_previous(&mut self, path: &Path) {
        let bytes = std::fs::read(path).unwrap_or_default();
        let results: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        self.previous = Vec::deserialize(&results["tests"]).unwrap_or_default();
    }

    /// The parts of this run, and the other parts of earlier runs, in their order.
    fn parts(&self) -> Vec<&PartFeedback> {
        let is_kept = |old: &&PartFeedback| self.graded.iter().all(|new| new.name != old.name);
        let mut parts: Vec<_> = self.previous.iter().filter(is_kept).chain(&self.graded).collect();
        parts.sort_by_key(|&part| (&part.number, &part.name));
        parts
    }

    /// For the sheet: each reason to look at the submission, or `graded` if there is none.
    pub(super) fn status(&self) -> String {
        let parts = self.parts();
        let tags = parts.iter().flat_map(|part| &part.tags);
        let has = |reason: &&str| tags.clone().any(|tag| tag == reason);
        let reasons: Vec<&str> = [UNREADABLE, MISSING, NOT_BUILT].into_iter().filter(has).collect();
        match (self.handed_in.files.is_empty(), self.handed_in.left_out.is_empty()) {
            (true, true) => "empty".into(),
            (true, false) => UNREADABLE.into(),
            _ if reasons.is_empty() => "graded".into(),
            _ => reasons.join(", "),
        }
    }

    pub(super) fn summary(&self, name_width: usize) -> String {
        let failed = self.graded.iter().filter(|part| !part.faults.is_empty());
        let mut remarks: Vec<String> =
            failed.map(|part| format!("part {}: {}", part.number, part.faults)).collect();
        if self.handed_in.files.is_empty() {
            remarks = vec![self.status()];
        }
        remarks.extend((self.submission.is_late == Some(true)).then(|| "late".into()));
        let line = format!(
            "{:name_width$}  {:>12}  {}",
            self.submission.name,
            score(&Vec::from_iter(&self.graded)),
            remarks.join("; ")
        );
        printable(line.trim_end()) + "\n"
    }

    /// The text of `feedback.txt`.
    pub(super) fn text(&self) -> String {
        let (name, parts) = (&self.submission.name, self.parts());
        let mut text = format!("{name}: {} points\n{}", score(&parts), self.listing());
        for part in parts {
            let is_new = self.graded.iter().any(|new| new.name == part.name);
            let when = if is_new { "" } else { ", from an earlier grading" };
            let title = format!("{}: {} of {} points{when}", part.name, part.score, part.max_score);
            text += &format!("\n{title}\n{}\n{}", "-".repeat(title.len()), part.output);
        }
        printable(&text)
    }

    /// The text of `results.json`.
    pub(super) fn json(&self) -> String {
        let (parts, listing) = (self.parts(), printable(self.listing().trim()));
        let total = hundredths(parts.iter().map(|part| part.score).sum());
        let document =
            json!({ "score": total, "output": listing, "output_format": "text", "tests": parts });
        format!("{document:#}\n")
    }

    fn listing(&self) -> String {
        let HandedIn { files, original_names, left_out } = &self.handed_in;
        let line = |file: &PathBuf| match original_names.get(file) {
            Some(original) => format!("{}, graded as {}\n", original.display(), file.display()),
            None => format!("{}\n", file.display()),
        };
        let names: String = files.iter().map(line).collect();
        let reasons: String =
            left_out.iter().map(|(name, why)| format!("{} {why}.\n", name.display())).collect();
        section("Files handed in", if files.is_empty() { "(none)" } else { &names })
            + &section("Not graded", &reasons)
    }
}

fn score(parts: &[&PartFeedback]) -> String {
    let sum =
        |points: fn(&PartFeedback) -> f64| hundredths(parts.iter().copied().map(points).sum());
    format!("{} of {}", sum(|part| part.score), sum(|part| part.max_score))
}

fn faults(result: &PartResult) -> String {
    match result {
        PartResult::Missing(_) => MISSING.into(),
        PartResult::Unreadable => UNREADABLE.into(),
        PartResult::NotBuilt { .. } | PartResult::NoProgram(_) => NOT_BUILT.into(),
        PartResult::Examined { .. } => {
            let counted = CaseVerdict::FAILURES.into_iter().filter_map(|verdict| {
                let words = if verdict == CaseVerdict::Hung { "timed out" } else { verdict.name() };
                Some(result.cases_with(verdict))
                    .filter(|&cases| cases > 0)
                    .map(|cases| format!("{cases} {words}"))
            });
            counted.collect::<Vec<_>>().join(", ")
        }
    }
}

fn explain(part: &RubricPart<'_>, result: &PartResult, handed_in: &HandedIn) -> String {
    let cases = count(part.cases.len(), "case");
    match result {
        PartResult::Missing(None) => {
            "The program is missing: hand in just one source file for this part.\n".into()
        }
        PartResult::Missing(Some(file)) => {
            let similar = handed_in.similar_to(file);
            let advice = match similar.is_empty() {
                true => String::new(),
                false => format!("If you meant {}, rename it.\n", one_of(similar, "or")),
            };
            format!("{} is missing: it is not among the files handed in.\n{advice}", file.display())
        }
        PartResult::Unreadable => {
            "This part was not run, because what was handed in could not be read.\n".into()
        }
        PartResult::NoProgram(name) => {
            format!("The build succeeded, but it made no program named {name}.\n")
        }
        PartResult::NotBuilt { command, run } => {
            let how = match run.termination {
                Termination::Exited(status) => format!("failed ({status})"),
                _ => what_happened(run),
            };
            let words = section("It said", &format!("{}{}", run.output, run.errors));
            format!("It did not build: `{}` {how}.\n{words}", command_line(command))
        }
        PartResult::Examined { examples, .. } if examples.is_empty() => {
            format!("The program got all {cases} right.\n")
        }
        PartResult::Examined { command, examples, .. } => {
            let right = result.cases_with(CaseVerdict::Right);
            let mut text =
                format!("The program got {right} of {cases} right: {}.\n", faults(result));
            for example in examples {
                text += &format!(
                    "\nOn {}, it {}.\n",
                    example.case.name,
                    what_happened(&example.attempt.run)
                );
                text += &details(example, part.oracle.plan.function);
                text += &how_to_try(command, &example.case);
            }
            text
        }
    }
}

/// The input itself, as feedback is handed out with no other file.
fn how_to_try(command: &[OsString], case: &Case) -> String {
    if case.inputs.iter().any(|(_, bytes)| bytes.len() > MAX_QUOTED_BYTES) {
        return String::new();
    }
    let run = command_line(command.iter().cloned().chain([case.file_name().into()]));
    let files = case.input_files().map(|(name, bytes)| {
        format!("\nwith this in {name}:\n{}\n", String::from_utf8_lossy(bytes).trim_end())
    });
    format!("\nTo try it, run `{run}`{}", files.collect::<String>())
}
