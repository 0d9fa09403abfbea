//! Results as JUnit XML, for `test` and `verify`.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::diagnostic::{Code, Diagnostic};
use crate::report::printable;
use crate::runtime::{Files, Result};

/// Stands for a tab, which quick-junit would strip. `printable` leaves none of these in a text.
const TAB: &str = "\u{2028}";

pub(crate) struct JunitCase<'a> {
    pub name: &'a str,
    pub time: Duration,
    pub output: &'a str,
    pub failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub kind: &'static str,
    pub message: String,
    pub description: String,
}

impl Failure {
    /// The `kind` for a test that was not run.
    pub(crate) const SKIPPED: &str = "skipped";
}

/// Each suite by its name. XML can't hold most control characters, so all text is made printable.
pub(crate) fn document<'a>(
    suites: impl IntoIterator<Item = (String, Vec<JunitCase<'a>>)>,
) -> Result<String> {
    let mut report = Report::new("pz");
    for (name, entries) in suites {
        let name = xml_text(&name);
        let mut suite = TestSuite::new(&name);
        suite.add_test_cases(entries.iter().map(|entry| case(entry, &name)));
        report.add_test_suite(suite);
    }
    report.to_string().map(|xml| xml.replace(TAB, "&#9;")).map_err(|cause| {
        Diagnostic::new(Code::CannotWrite, format!("can't write the JUnit report: {cause}"))
    })
}

/// Turns an earlier run's report into a failing one. This is done before a run starts, so however
/// the run ends, CI never reads old results as new. The run's own report then replaces it.
pub(crate) fn withdraw(path: &Path, files: &dyn Files) -> Result {
    let mut start = [0; 5];
    let is_report = path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"<?xml";
    if !is_report {
        return Ok(());
    }
    let failure = Some(Failure {
        kind: "unfinished",
        message: "pz stopped before it had any results".into(),
        description: "The reason is in what pz printed.".into(),
    });
    let entry = JunitCase { name: "the run finishes", time: Duration::ZERO, output: "", failure };
    // A full disk can't take the new report, but can lose the old one.
    let report = document([("pz".into(), vec![entry])])?;
    files.write_bytes(path, report.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(path)))
}

fn case(entry: &JunitCase<'_>, suite: &str) -> TestCase {
    let status = entry.failure.as_ref().map_or_else(TestCaseStatus::success, |failure| {
        let mut status = match failure.kind {
            Failure::SKIPPED => TestCaseStatus::skipped(),
            _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_type(failure.kind).set_message(xml_text(&failure.message));
        status.set_description(xml_text(&failure.description));
        status
    });
    let mut case = TestCase::new(xml_text(entry.name), status);
    case.set_classname(suite).set_time(entry.time);
    if !entry.output.is_empty() {
        case.set_system_out(xml_text(entry.output));
    }
    case
}

fn xml_text(text: &str) -> String {
    printable(text).replace('\t', TAB)
}
