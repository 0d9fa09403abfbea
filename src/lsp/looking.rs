//! The requests that only look at a text.

use serde_json::{Value, json};

use super::client::TOKEN_TYPES;
use super::documents::Subject;
use super::positions::Position;
use super::transport::Answer;
use crate::assist::{self, Class, HeadingKind, Hover};
use crate::diagnostic::Span;
use crate::resolve::Access;

pub(super) fn hover(subject: &Subject<'_>) -> Answer {
    let found = assist::hover(&subject.resolve(), subject.offset()?);
    let Some(Hover { span, heading, help, example }) = found else { return Ok(Value::Null) };
    let is_markdown = subject.documents.client.hovers_in_markdown();
    let code =
        |text: &str| if is_markdown && !text.is_empty() { fenced(text) } else { text.into() };
    let mut parts = vec![code(&heading), help.into(), code(example.trim_end())];
    parts.retain(|part| !part.is_empty());
    let kind = if is_markdown { "markdown" } else { "plaintext" };
    let contents = json!({ "kind": kind, "value": parts.join("\n\n") });
    Ok(json!({ "range": subject.lines.range(span), "contents": contents }))
}

/// A block of code that nothing in it can close.
fn fenced(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}pz\n{code}\n{fence}")
}

pub(super) fn signature_help(subject: &Subject<'_>) -> Answer {
    let (text, client) = (&subject.document.text, &subject.documents.client);
    let found =
        assist::signature(text, subject.offset()?, &subject.environment(), subject.documents);
    let Some(signature) = found else { return Ok(Value::Null) };
    let takes_offsets = client.can(
        "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
    );
    let units =
        |end: usize| signature.form[..end].chars().map(|c| client.encoding.units(c)).sum::<usize>();
    let parameters = signature.parameters.iter().map(|span| match takes_offsets {
        true => json!({ "label": [units(span.start()), units(span.end())] }),
        false => json!({ "label": signature.form[span.range()] }),
    });
    Ok(json!({
        "signatures": [{
            "label": signature.form,
            "documentation": signature.help,
            "parameters": parameters.collect::<Vec<_>>(),
        }],
        "activeSignature": 0,
        "activeParameter": signature.active.unwrap_or(signature.parameters.len()),
    }))
}

pub(super) fn definition(subject: &Subject<'_>) -> Answer {
    let place = assist::definition(&subject.resolve(), subject.offset()?);
    Ok(subject.documents.locations(place.as_slice()).pop().unwrap_or_default())
}

pub(super) fn references(subject: &Subject<'_>) -> Answer {
    let (scripts, documents) = (subject.other_scripts(), subject.documents);
    let mut found = assist::references(&subject.resolve(), subject.offset()?, &scripts, documents);
    if subject.params["context"]["includeDeclaration"] == false {
        found.retain(|reference| reference.access != Access::Define);
    }
    let places: Vec<_> = found.into_iter().map(|reference| reference.place).collect();
    Ok(documents.locations(&places).into())
}

pub(super) fn highlights(subject: &Subject<'_>) -> Answer {
    let resolution = subject.resolve();
    let script = resolution.script();
    let symbol = script.use_at(subject.offset()?).map(|found| found.symbol);
    let uses = script.uses.iter().filter(|it| Some(it.symbol) == symbol).map(|it| {
        let kind = if matches!(it.access, Access::Define | Access::Write) { 3 } else { 2 };
        json!({ "range": subject.lines.range(it.span), "kind": kind })
    });
    Ok(uses.collect())
}

pub(super) fn symbols(subject: &Subject<'_>) -> Value {
    let client = &subject.documents.client;
    let takes_trees = client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
    let symbols = assist::outline(subject.resolve().script()).into_iter().map(|heading| {
        let (kind, detail) = match heading.kind {
            HeadingKind::Function => (12, "fn"),
            HeadingKind::Variable => (13, "let"),
            HeadingKind::Test => (6, "test"),
        };
        let (name, range) = (heading.name, subject.lines.range(heading.span));
        if !takes_trees {
            let location = json!({ "uri": subject.document.uri, "range": range });
            return json!({ "name": name, "kind": kind, "location": location });
        }
        let selection = subject.lines.range(heading.name_span);
        json!({ "name": name, "kind": kind, "detail": detail, "range": range, "selectionRange": selection })
    });
    symbols.collect()
}

/// Five numbers for each token, its place counted from the one before. None spans two lines.
pub(super) fn semantic_tokens(subject: &Subject<'_>) -> Value {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, class) in assist::classify(&subject.resolve()) {
        let Some((kind, is_builtin)) = token_type(class) else { continue };
        let mut start = span.start();
        for piece in subject.document.text[span.range()].split(['\r', '\n']) {
            let range = subject.lines.range(Span::new(start, start + piece.len()));
            start += piece.len() + 1;
            if !piece.is_empty() {
                let Position { line, character } = range.start;
                let from = if line == last.line { last.character } else { 0 };
                let length = range.end.character - character;
                data.extend([line - last.line, character - from, length, kind, is_builtin.into()]);
                last = range.start;
            }
        }
    }
    json!({ "data": data })
}

fn token_type(class: Class) -> Option<(usize, bool)> {
    let (name, is_builtin) = match class {
        Class::Keyword => ("keyword", false),
        Class::Command => ("macro", true),
        Class::Function { is_builtin } => ("function", is_builtin),
        Class::Query => ("variable", true),
        Class::Variable => ("variable", false),
        Class::Parameter => ("parameter", false),
        Class::Number => ("number", false),
        Class::Player(_) | Class::Constant => ("enumMember", false),
        Class::String => ("string", false),
        Class::Comment => ("comment", false),
        Class::Invalid => return None,
    };
    Some((TOKEN_TYPES.iter().position(|&it| it == name)?, is_builtin))
}
