//! The requests whose answers change a text.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::diagnostics;
use super::documents::Subject;
use super::positions::Range;
use super::transport::{Answer, ErrorCode, Failure};
use crate::assist::{self, Candidate, CandidateKind};
use crate::diagnostic::Span;
use crate::syntax;

pub(super) fn completion(subject: &Subject<'_>) -> Answer {
    const BY_TRIGGER_CHARACTER: u8 = 2;
    let (offset, text) = (subject.offset()?, &subject.document.text);
    let found = assist::complete(text, offset, &subject.environment(), subject.documents);
    // A quote also ends a string, and a slash also divides.
    if subject.params["context"]["triggerKind"] == BY_TRIGGER_CHARACTER && !found.is_in_string {
        return Ok(Value::Null);
    }
    let range = subject.lines.range(Span::new(found.start, offset));
    let takes_snippets = !text[offset..].starts_with('(')
        && subject.documents.client.can("/textDocument/completion/completionItem/snippetSupport");
    let candidates = found.fitting.iter().chain(&found.others).enumerate();
    let items: Vec<_> =
        candidates.map(|(rank, it)| item(it, rank, range, takes_snippets)).collect();
    Ok(json!({ "isIncomplete": false, "items": items }))
}

fn item(candidate: &Candidate, rank: usize, range: Range, takes_snippets: bool) -> Value {
    let Candidate { label, insert, kind, form, help } = candidate;
    let is_snippet = takes_snippets && *kind == CandidateKind::Function && insert.contains('(');
    // Unlike the prompt, an editor leaves no bracket open and no space at a line's end.
    let new_text = match kind {
        CandidateKind::Function if is_snippet => insert.replace('(', "($0)").replace("($0))", "()"),
        CandidateKind::Function => label.clone(),
        CandidateKind::Label => insert.clone(),
        _ => insert.trim_end().into(),
    };
    let kind = match kind {
        CandidateKind::Command | CandidateKind::Function => 3,
        CandidateKind::Variable => 6,
        CandidateKind::Label => 5,
        CandidateKind::Query => 10,
        CandidateKind::Keyword => 14,
        CandidateKind::File => 17,
        CandidateKind::Folder => 19,
        CandidateKind::Value => 20,
    };
    json!({
        "label": label,
        "kind": kind,
        "detail": form,
        "documentation": help,
        "sortText": format!("{rank:05}"),
        "filterText": insert.trim_matches(['"', ' ', '(', ')']),
        "insertTextFormat": if is_snippet { 2 } else { 1 },
        "textEdit": { "range": range, "newText": new_text },
    })
}

pub(super) fn code_actions(subject: &Subject<'_>) -> Answer {
    let asked = subject.lines.span(Range::deserialize(&subject.params["range"])?);
    let kinds = subject.params["context"]["only"].as_array();
    if kinds.is_some_and(|kinds| !kinds.contains(&"quickfix".into())) {
        return Ok(json!([]));
    }
    let resolution = subject.resolve();
    let problems = assist::problems(&resolution);
    let actions = problems.iter().filter_map(|problem| {
        let ((source, span), fix) = (problem.place()?, problem.fix()?);
        let is_asked = span.start() <= asked.end() && asked.start() <= span.end();
        let edit = json!({ "range": subject.lines.range(fix.span), "newText": fix.text });
        (is_asked && Arc::ptr_eq(source, &resolution.script().source)).then(|| {
            json!({
                "title": format!("Change to `{}`", fix.text),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostics::to_json(problem, &subject.lines, subject.documents)],
                "edit": { "changes": { &subject.document.uri: [edit] } },
            })
        })
    });
    Ok(actions.collect())
}

pub(super) fn prepare_rename(subject: &Subject<'_>) -> Answer {
    let resolution = subject.resolve();
    let found = assist::renameable(&resolution, subject.offset()?).map_err(refused)?;
    Ok(json!(subject.lines.range(found.span)))
}

pub(super) fn rename(subject: &Subject<'_>) -> Answer {
    let (offset, name) = (subject.offset()?, String::deserialize(&subject.params["newName"])?);
    let (scripts, documents) = (subject.other_scripts(), subject.documents);
    let places =
        assist::rename(&subject.resolve(), offset, &name, &scripts, documents).map_err(refused)?;
    let changes = documents.ranges_by_file(&places).into_iter().map(|(uri, ranges)| {
        (uri, ranges.iter().map(|range| json!({ "range": range, "newText": name })).collect())
    });
    Ok(json!({ "changes": changes.collect::<Map<_, _>>() }))
}

fn refused(reason: String) -> Failure {
    Failure(ErrorCode::RequestFailed, reason)
}

/// A text with a syntax error is left as it is, and the error is on show already.
pub(super) fn formatting(subject: &Subject<'_>) -> Value {
    let text = &subject.document.text;
    let tidy = syntax::format(text).ok().filter(|tidy| tidy != text);
    let whole = subject.lines.range(Span::new(0, text.len()));
    tidy.map(|tidy| json!({ "range": whole, "newText": tidy })).into_iter().collect()
}
