use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Results;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::{Style, printable, render_all};
use crate::runtime::Result;
use crate::tools::testing::TestResult;

/// A suite for each file. XML can't hold most control characters, so all text is made printable.
pub fn document(results: &Results) -> Result<String> {
    let mut report = Report::new("pz");
    for (path, file) in results.0.iter().filter(|(_, file)| !file.tests.is_empty()) {
        let name = printable(&path.to_string_lossy());
        let mut suite = TestSuite::new(&name);
        suite.add_test_cases(file.tests.iter().map(|test| case(test, &name)));
        report.add_test_suite(suite);
    }
    report.to_string().map_err(|cause| {
        Diagnostic::new(Code::CannotWrite, format!("can't write the JUnit report: {cause}"))
    })
}

fn case(test: &TestResult, file: &str) -> TestCase {
    let status = test.failures.first().map_or_else(TestCaseStatus::success, |failure| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(failure.code.name()).set_message(printable(&failure.message));
        status.set_description(render_all(&test.failures, Style::default()));
        status
    });
    let mut case = TestCase::new(printable(&test.name), status);
    case.set_classname(file).set_time(test.time);
    if !test.output.is_empty() {
        case.set_system_out(printable(&test.output));
    }
    case
}
