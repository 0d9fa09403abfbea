//! The requests whose replies change a text: completion, quick fixes, rename and formatting.

use std::collections::HashMap;
use std::sync::Arc;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, CompletionItem, CompletionItemKind,
    CompletionList, CompletionResponse, CompletionTriggerKind, Documentation, InsertTextFormat,
    Location, PrepareRenameResponse, Range, TextEdit, WorkspaceEdit,
};
use serde::Deserialize;
use serde_json::json;

use super::diagnostics;
use super::documents::DocumentRequest;
use super::transport::{Reply, RequestError};
use crate::assist::{self, Candidate, CandidateKind};
use crate::diagnostic::Span;
use crate::syntax;

pub(super) fn completion(request: &DocumentRequest<'_>) -> Reply<Option<CompletionResponse>> {
    let (offset, text) = (request.offset()?, &request.document.text);
    let found = assist::complete(text, offset, &request.environment(), request.documents);
    // A quote also ends a string, and a slash also divides.
    let trigger = &request.params["context"]["triggerKind"];
    if *trigger == json!(CompletionTriggerKind::TRIGGER_CHARACTER) && !found.is_in_string {
        return Ok(None);
    }
    let range = request.lines.range(Span::new(found.start, offset));
    let takes_snippets = !text[offset..].starts_with('(')
        && request.documents.client.can("/textDocument/completion/completionItem/snippetSupport");
    let candidates = found.fitting.iter().chain(&found.others).enumerate();
    let items = candidates.map(|(rank, it)| item(it, rank, range, takes_snippets)).collect();
    Ok(Some(CompletionList { is_incomplete: false, items }.into()))
}

fn item(candidate: &Candidate, rank: usize, range: Range, takes_snippets: bool) -> CompletionItem {
    let Candidate { label, insert, kind, form, help } = candidate;
    let is_snippet = takes_snippets && *kind == CandidateKind::Function && insert.contains('(');
    // Unlike the prompt, an editor leaves no bracket open and no space at a line's end.
    let new_text = match kind {
        CandidateKind::Function if is_snippet => insert.replace('(', "($0)").replace("($0))", "()"),
        CandidateKind::Function => label.clone(),
        CandidateKind::Label => insert.clone(),
        _ => insert.trim_end().into(),
    };
    CompletionItem {
        kind: Some(match kind {
            CandidateKind::Command | CandidateKind::Function => CompletionItemKind::FUNCTION,
            CandidateKind::Variable => CompletionItemKind::VARIABLE,
            CandidateKind::Label => CompletionItemKind::FIELD,
            CandidateKind::Query => CompletionItemKind::PROPERTY,
            CandidateKind::Keyword => CompletionItemKind::KEYWORD,
            CandidateKind::File => CompletionItemKind::FILE,
            CandidateKind::Folder => CompletionItemKind::FOLDER,
            CandidateKind::Value => CompletionItemKind::ENUM_MEMBER,
        }),
        documentation: Some(Documentation::String(help.clone())),
        sort_text: Some(format!("{rank:05}")),
        filter_text: Some(insert.trim_matches(['"', ' ', '(', ')']).into()),
        insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit::new(range, new_text).into()),
        ..CompletionItem::new_simple(label.clone(), form.clone())
    }
}

pub(super) fn code_actions(request: &DocumentRequest<'_>) -> Reply<Option<CodeActionResponse>> {
    let (asked, kinds) = (request.span()?, request.params["context"]["only"].as_array());
    let is_unwanted = kinds.is_some_and(|kinds| !kinds.contains(&json!(CodeActionKind::QUICKFIX)));
    if is_unwanted || request.documents.check_current().is_err() {
        return Ok(Some(Vec::new()));
    }
    let resolution = request.resolve();
    let problems = assist::problems(&resolution);
    let actions = problems.iter().filter_map(|problem| {
        let ((source, span), fix) = (problem.place()?, problem.fix()?);
        let is_asked = span.start() <= asked.end() && asked.start() <= span.end();
        let edit = TextEdit::new(request.lines.range(fix.span), fix.text.clone());
        (is_asked && Arc::ptr_eq(source, &resolution.script().source)).then(|| CodeAction {
            title: format!("Change to `{}`", fix.text),
            kind: Some(CodeActionKind::QUICKFIX),
            is_preferred: Some(true),
            diagnostics: Some(vec![diagnostics::to_lsp(
                problem,
                &request.lines,
                request.documents,
            )]),
            edit: Some(WorkspaceEdit::new([(request.document.uri.clone(), vec![edit])].into())),
            ..CodeAction::default()
        })
    });
    Ok(Some(actions.map(Into::into).collect()))
}

pub(super) fn prepare_rename(
    request: &DocumentRequest<'_>,
) -> Reply<Option<PrepareRenameResponse>> {
    let resolution = request.resolve();
    let found = assist::renameable(&resolution, request.offset()?).map_err(RequestError::failed)?;
    Ok(Some(PrepareRenameResponse::Range(request.lines.range(found.span))))
}

pub(super) fn rename(request: &DocumentRequest<'_>) -> Reply<Option<WorkspaceEdit>> {
    let (offset, name) = (request.offset()?, String::deserialize(&request.params["newName"])?);
    request.documents.check_current()?;
    let scripts = request.other_scripts().into_iter().collect::<Result<Vec<_>, _>>();
    let scripts = scripts.map_err(|error| RequestError::failed(error.message.clone()))?;
    let places = assist::rename(&request.resolve(), offset, &name, &scripts, request.documents);
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for Location { uri, range } in
        request.documents.locations(&places.map_err(RequestError::failed)?)
    {
        changes.entry(uri).or_default().push(TextEdit::new(range, name.clone()));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}

/// A text with a syntax error is left as it is. The editor already shows that error.
pub(super) fn formatting(request: &DocumentRequest<'_>) -> Reply<Option<Vec<TextEdit>>> {
    request.documents.check_current()?;
    let text = &request.document.text;
    let tidy = syntax::format(text).unwrap_or_else(|_| text.clone());
    // A U+FFFD may stand for half of a surrogate pair, so the edits go round each one.
    let (mut edits, mut start) = (Vec::new(), 0);
    for (old, new) in text.split('\u{fffd}').zip(tidy.split('\u{fffd}')) {
        let range = request.lines.range(Span::new(start, start + old.len()));
        edits.extend((old != new).then(|| TextEdit::new(range, new.into())));
        start += old.len() + '\u{fffd}'.len_utf8();
    }
    Ok(Some(edits))
}
