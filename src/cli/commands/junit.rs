//! Results as JUnit XML, for `test` and `verify`.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::diagnostic::{Code, Diagnostic};
use crate::report::printable;
use crate::runtime::Result;

/// Stands for a tab, which quick-junit would strip. `printable` leaves none of these in a text.
const TAB: &str = "\u{2028}";

pub(crate) struct Entry<'a> {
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

/// Each suite by its name. XML can't hold most control characters, so all text is made printable.
pub(crate) fn document<'a>(
    suites: impl IntoIterator<Item = (String, Vec<Entry<'a>>)>,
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

fn case(entry: &Entry<'_>, suite: &str) -> TestCase {
    let status = entry.failure.as_ref().map_or_else(TestCaseStatus::success, |failure| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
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
