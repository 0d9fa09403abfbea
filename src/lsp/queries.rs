//! The requests that only read a text: hover, signatures, navigation, symbols and colours.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentSymbol, DocumentSymbolResponse,
    Documentation, GotoDefinitionResponse, Hover, HoverContents, Location, MarkupContent,
    MarkupKind, ParameterInformation, ParameterLabel, Position, SemanticToken, SemanticTokenType,
    SemanticTokens, SemanticTokensResult, SignatureHelp, SignatureInformation, SymbolInformation,
    SymbolKind,
};

use super::client::TOKEN_TYPES;
use super::documents::DocumentRequest;
use super::transport::Reply;
use crate::assist::{self, OutlineKind, TokenClass};
use crate::diagnostic::Span;
use crate::resolve::Access;

pub(super) fn hover(request: &DocumentRequest<'_>) -> Reply<Option<Hover>> {
    let Some(found) = assist::hover(&request.resolve(), request.offset()?) else { return Ok(None) };
    let is_markdown = request.documents.client.hovers_in_markdown();
    let code =
        |text: &str| if is_markdown && !text.is_empty() { fenced(text) } else { text.into() };
    let mut parts = vec![code(&found.heading), found.help.into(), code(found.example.trim_end())];
    parts.retain(|part| !part.is_empty());
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = HoverContents::Markup(MarkupContent { kind, value: parts.join("\n\n") });
    Ok(Some(Hover { contents, range: Some(request.lines.range(found.span)) }))
}

/// A block of code that nothing in it can close.
fn fenced(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}pz\n{code}\n{fence}")
}

pub(super) fn signature_help(request: &DocumentRequest<'_>) -> Reply<Option<SignatureHelp>> {
    let (text, client) = (&request.document.text, &request.documents.client);
    let found =
        assist::signature(text, request.offset()?, &request.environment(), request.documents);
    let Some(found) = found else { return Ok(None) };
    let takes_offsets = client.can(
        "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
    );
    let units = |end| client.encoding.map_or(end, |it| it.measure(&found.form[..end])) as u32;
    let parameters = found.parameters.iter().map(|span| ParameterInformation {
        label: match takes_offsets {
            true => ParameterLabel::LabelOffsets([span.start(), span.end()].map(units)),
            false => ParameterLabel::Simple(found.form[span.range()].into()),
        },
        documentation: None,
    });
    let active_parameter = Some(found.active.unwrap_or(found.parameters.len()) as u32);
    let signature = SignatureInformation {
        parameters: Some(parameters.collect()),
        label: found.form,
        documentation: Some(Documentation::String(found.help)),
        active_parameter,
    };
    Ok(Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter,
    }))
}

pub(super) fn definition(request: &DocumentRequest<'_>) -> Reply<Option<GotoDefinitionResponse>> {
    let place = assist::definition(&request.resolve(), request.offset()?);
    Ok(request.documents.locations(place.as_slice()).pop().map(Into::into))
}

pub(super) fn references(request: &DocumentRequest<'_>) -> Reply<Option<Vec<Location>>> {
    let scripts: Vec<_> = request.other_scripts().into_iter().flatten().collect();
    let mut found =
        assist::references(&request.resolve(), request.offset()?, &scripts, request.documents);
    if request.params["context"]["includeDeclaration"] == false {
        found.retain(|reference| reference.access != Access::Define);
    }
    let places: Vec<_> = found.into_iter().map(|reference| reference.place).collect();
    Ok(Some(request.documents.locations(&places)))
}

pub(super) fn highlights(request: &DocumentRequest<'_>) -> Reply<Option<Vec<DocumentHighlight>>> {
    let resolution = request.resolve();
    let script = resolution.script();
    let symbol = script.use_at(request.offset()?).map(|found| found.symbol);
    let uses = script.uses.iter().filter(|it| Some(it.symbol) == symbol).map(|it| {
        let kind = match it.access {
            Access::Define | Access::Write => DocumentHighlightKind::WRITE,
            _ => DocumentHighlightKind::READ,
        };
        DocumentHighlight { range: request.lines.range(it.span), kind: Some(kind) }
    });
    Ok(Some(uses.collect()))
}

#[expect(deprecated, reason = "the field `deprecated` must be given, and has no default")]
pub(super) fn symbols(request: &DocumentRequest<'_>) -> Reply<Option<DocumentSymbolResponse>> {
    let symbols = assist::outline(request.resolve().script()).into_iter().map(|item| {
        let (kind, detail) = match item.kind {
            OutlineKind::Function => (SymbolKind::FUNCTION, "fn"),
            OutlineKind::Variable => (SymbolKind::VARIABLE, "let"),
            OutlineKind::Test => (SymbolKind::METHOD, "test"),
        };
        DocumentSymbol {
            name: item.name,
            detail: Some(detail.into()),
            kind,
            range: request.lines.range(item.span),
            selection_range: request.lines.range(item.name_span),
            tags: None,
            deprecated: None,
            children: None,
        }
    });
    let flat = |DocumentSymbol { name, kind, range, .. }| {
        let location = Location::new(request.document.uri.clone(), range);
        SymbolInformation {
            name,
            kind,
            location,
            tags: None,
            deprecated: None,
            container_name: None,
        }
    };
    let client = &request.documents.client;
    Ok(Some(match client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        true => DocumentSymbolResponse::Nested(symbols.collect()),
        false => DocumentSymbolResponse::Flat(symbols.map(flat).collect()),
    }))
}

/// Each token's place is counted from the one before, and none spans two lines.
pub(super) fn semantic_tokens(
    request: &DocumentRequest<'_>,
) -> Reply<Option<SemanticTokensResult>> {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, class) in assist::classify(&request.resolve()) {
        let Some((token_type, is_builtin)) = token_type(class) else { continue };
        let mut start = span.start();
        for piece in request.document.text[span.range()].split(['\r', '\n']) {
            let range = request.lines.range(Span::new(start, start + piece.len()));
            start += piece.len() + 1;
            if !piece.is_empty() {
                let Position { line, character } = range.start;
                data.push(SemanticToken {
                    delta_line: line - last.line,
                    delta_start: character - if line == last.line { last.character } else { 0 },
                    length: range.end.character - character,
                    token_type,
                    token_modifiers_bitset: is_builtin.into(),
                });
                last = range.start;
            }
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}

fn token_type(class: TokenClass) -> Option<(u32, bool)> {
    let (kind, is_builtin) = match class {
        TokenClass::Keyword => (SemanticTokenType::KEYWORD, false),
        TokenClass::Command => (SemanticTokenType::MACRO, true),
        TokenClass::Function { is_builtin } => (SemanticTokenType::FUNCTION, is_builtin),
        TokenClass::Query => (SemanticTokenType::VARIABLE, true),
        TokenClass::Variable => (SemanticTokenType::VARIABLE, false),
        TokenClass::Parameter => (SemanticTokenType::PARAMETER, false),
        TokenClass::Number => (SemanticTokenType::NUMBER, false),
        TokenClass::Player(_) | TokenClass::Constant => (SemanticTokenType::ENUM_MEMBER, false),
        TokenClass::String => (SemanticTokenType::STRING, false),
        TokenClass::Comment => (SemanticTokenType::COMMENT, false),
        TokenClass::Invalid => return None,
    };
    Some((TOKEN_TYPES.iter().position(|it| *it == kind)? as u32, is_builtin))
}
