//! The results for other programs. Later releases may add fields, and keep these.

use serde_json::json;

use super::results::Results;
use crate::diagnostic::Diagnostic;
use crate::report::{MAX_ERRORS_A_FILE, Style, line_and_column, render};

pub(crate) fn document(results: &Results, only_list: bool) -> String {
    let [passed, failed, skipped] = results.counts();
    let tests = results.tests().map(|(path, test)| {
        let status = match (test.has_failed(), only_list) {
            (true, _) => "failed",
            (false, true) => "listed",
            (false, false) if test.skipped.is_some() => "skipped",
            (false, false) => "passed",
        };
        let errors: Vec<_> = test.failures.iter().take(MAX_ERRORS_A_FILE).map(error).collect();
        json!({
            "file": path.to_string_lossy(),
            "name": test.name,
            "status": status,
            "reason": test.skipped,
            "errors": errors,
            "output": test.output,
        })
    });
    let blessed = results.files.iter().filter_map(|(path, file)| {
        Some(json!({ "file": path.to_string_lossy(), "diff": file.blessed.as_ref()? }))
    });
    let document = json!({
        "version": 1,
        "passed": if only_list { 0 } else { passed },
        "failed": failed,
        "skipped": skipped,
        "tests": tests.collect::<Vec<_>>(),
        "blessed": blessed.collect::<Vec<_>>(),
    });
    format!("{document:#}\n")
}

fn error(error: &Diagnostic) -> serde_json::Value {
    let label = error.labels.first();
    let (line, column) = label.and_then(line_and_column).unzip();
    json!({
        "code": error.code.name(),
        "message": error.message,
        "file": label.and_then(|label| Some(&label.source.as_ref()?.name)),
        "line": line,
        "column": column,
        "report": render(error, Style::default()),
    })
}
