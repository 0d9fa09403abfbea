//! Hover text: the form, help and example of the word at a place.

use super::callee::{Callee, comment_above, row_of};
use crate::diagnostic::Span;
use crate::library::manual::{self, HelpEntry};
use crate::resolve::{Definition, DefinitionKind, Resolution};
use crate::syntax::{self, TokenKind};

/// How much of a variable's line is shown.
const LONGEST_LINE: usize = 120;

pub(crate) struct Hover {
    pub span: Span,
    /// Code: a form, or a definition with the comment above it.
    pub heading: String,
    /// Markdown from the table. None of it is the user's.
    pub help: &'static str,
    /// Code, with what it prints as comments.
    pub example: String,
}

pub(crate) fn hover(resolution: &Resolution, offset: usize) -> Option<Hover> {
    let script = resolution.script();
    let from_table = |span, entry: HelpEntry| Hover {
        span,
        example: entry.commented_example(),
        heading: entry.form,
        help: entry.help,
    };
    let Some(found) = script.use_at(offset) else {
        let text = &script.source.text;
        let word = syntax::tokens(text).into_iter().find(|it| it.span.range().contains(&offset))?;
        let topic = match word.kind {
            TokenKind::Try | TokenKind::Catch => "try",
            TokenKind::ErrorWord => "expect",
            kind if kind.is_keyword() => word.text(text),
            _ => return None,
        };
        return Some(from_table(word.span, manual::keyword(topic)?));
    };
    let Some(definition) = resolution.definition(found.symbol) else {
        return Some(from_table(found.span, row_of(found.symbol)?.into()));
    };
    let heading = match Callee::of(found.symbol, resolution) {
        Some(function) => commented(definition, &format!("fn {}", function.form())),
        None if matches!(definition.kind, DefinitionKind::Parameter) => {
            format!("{}  # a parameter", definition.name())
        }
        None => commented(definition, line_of(definition)),
    };
    Some(Hover { span: found.span, heading, help: "", example: String::new() })
}

fn commented(definition: &Definition, code: &str) -> String {
    comment_above(definition).lines().flat_map(|line| ["# ", line, "\n"]).chain([code]).collect()
}

fn line_of(definition: &Definition) -> &str {
    let text = &definition.source.text;
    let start = text[..definition.span.start()].rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let line = text[start..].split(['\r', '\n']).next().unwrap_or_default().trim();
    &line[..line.floor_char_boundary(LONGEST_LINE)]
}
