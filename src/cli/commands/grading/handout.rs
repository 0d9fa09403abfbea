//! One submission's marks: as a line for the teacher, a row of the sheet, feedback, and for Gradescope.

use serde_json::json;

use super::account::{command_line, details, section, what_happened};
use crate::diagnostic::count;
use crate::report::printable;
use crate::tools::Termination;
use crate::tools::grading::{Counterexample, Mark, Part, Verdict, hundredths};

pub(crate) const SHEET: &str = "grades.csv";
/// The longest input that feedback quotes.
const MAX_QUOTED_BYTES: usize = 8 << 10;

pub(crate) struct Handout<'a> {
    pub name: &'a str,
    pub parts: &'a [Part<'a>],
    /// One for each part.
    pub marks: Vec<Mark>,
}

pub(crate) fn sheet_header(parts: &[Part<'_>]) -> String {
    let names: Vec<&str> = parts.iter().map(name_of).collect();
    format!("submission,{},total\n", names.join(","))
}

impl Handout<'_> {
    fn each(&self) -> impl Iterator<Item = (&Part<'_>, &Mark)> {
        self.parts.iter().zip(&self.marks)
    }

    fn total(&self) -> f64 {
        hundredths(self.each().map(|(part, mark)| mark.points(part)).sum())
    }

    fn score(&self) -> String {
        let most = hundredths(self.parts.iter().map(|part| part.points).sum());
        format!("{} of {most}", self.total())
    }

    pub(crate) fn summary(&self, name_width: usize) -> String {
        let faults = self.each().filter_map(|(part, mark)| {
            Some(format!("part {}: {}", part.oracle.plan.part(), faults(mark)?))
        });
        let faults = faults.collect::<Vec<_>>().join("; ");
        let line = format!("{:name_width$}  {:>12}  {faults}", self.name, self.score());
        line.trim_end().replace('\n', " ") + "\n"
    }

    pub(crate) fn sheet_row(&self) -> String {
        let points: String =
            self.each().map(|(part, mark)| format!("{},", mark.points(part))).collect();
        format!("{},{points}{}\n", sheet_text(self.name), self.total())
    }

    pub(crate) fn feedback(&self) -> String {
        let mut text = format!("{}: {} points\n", self.name, self.score());
        for (part, mark) in self.each() {
            let title =
                format!("{}: {} of {} points", name_of(part), mark.points(part), part.points);
            text += &format!("\n{title}\n{}\n{}", "-".repeat(title.len()), account(part, mark));
        }
        printable(&text)
    }

    /// Gradescope's `results.json`. It shows each output as plain text unless told otherwise.
    pub(crate) fn gradescope(&self) -> String {
        let tests = self.each().map(|(part, mark)| {
            json!({
                "name": name_of(part),
                "number": part.oracle.plan.part(),
                "score": mark.points(part),
                "max_score": part.points,
                "status": if faults(mark).is_none() { "passed" } else { "failed" },
                "output": printable(&account(part, mark)),
                "output_format": "text",
            })
        });
        format!("{:#}\n", json!({ "score": self.total(), "tests": tests.collect::<Vec<_>>() }))
    }
}

fn name_of(part: &Part<'_>) -> &'static str {
    part.oracle.plan.function.name()
}

/// A field that a spreadsheet takes for text, never for a formula or for several fields.
fn sheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{text}");
    let needs_quotes = text.contains([',', ';', '"', '\t', '\r', '\n']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// What went wrong in a few words, if anything did.
fn faults(mark: &Mark) -> Option<String> {
    let kinds = [
        (Verdict::Wrong, "wrong"),
        (Verdict::Crashed, "crashed"),
        (Verdict::Flooded, "flooded"),
        (Verdict::Hung, "timed out"),
    ];
    match mark {
        Mark::Unreadable(_) => Some("could not be read".into()),
        Mark::NotBuilt { .. } => Some("did not build".into()),
        Mark::Examined { example: None, .. } => None,
        Mark::Examined { .. } => {
            let counts = kinds.map(|(verdict, words)| (mark.cases_with(verdict), words));
            let met = counts.iter().filter(|(cases, _)| *cases > 0);
            Some(
                met.map(|(cases, words)| format!("{cases} {words}")).collect::<Vec<_>>().join(", "),
            )
        }
    }
}

fn account(part: &Part<'_>, mark: &Mark) -> String {
    let cases = count(part.cases.len(), "case");
    match mark {
        Mark::Unreadable(cause) => format!("The submission could not be read: {cause}.\n"),
        Mark::NotBuilt { command, run } => {
            let how = match run.termination {
                Termination::Exited(status) => format!("failed ({status})"),
                _ => what_happened(run),
            };
            let words = section("It said", &format!("{}{}", run.output, run.errors));
            format!("It did not build: `{}` {how}.\n{words}", command_line(command))
        }
        Mark::Examined { example: None, .. } => format!("The program got all {cases} right.\n"),
        Mark::Examined { example: Some(example), .. } => format!(
            "The program got {} of {cases} right: {}.\n\nOn {}, it {}.\n{}{}",
            mark.cases_with(Verdict::Right),
            faults(mark).unwrap_or_default(),
            example.case.name,
            what_happened(&example.attempt.run),
            details(example, part.oracle.plan.function),
            to_try(part, example),
        ),
    }
}

/// The input itself, as feedback is handed out with no other file.
fn to_try(part: &Part<'_>, Counterexample { case, .. }: &Counterexample) -> String {
    if case.inputs.iter().any(|(_, bytes)| bytes.len() > MAX_QUOTED_BYTES) {
        return String::new();
    }
    let run = command_line(part.run.iter().cloned().chain([case.file_name().into()]));
    let files = case.input_files().map(|(name, bytes)| {
        format!("\nwith this in {name}:\n{}\n", String::from_utf8_lossy(bytes).trim_end())
    });
    format!("\nTo try it, run `{run}`{}", files.collect::<String>())
}
