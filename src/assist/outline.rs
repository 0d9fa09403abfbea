//! A file's outline: its functions, top-level variables and tests.

use crate::diagnostic::Span;
use crate::resolve::File;
use crate::syntax::tree::{Statement, StatementKind};
use crate::syntax::{self, SyntaxNode};

pub(crate) struct OutlineItem {
    pub name: String,
    pub kind: OutlineKind,
    /// Its whole statement.
    pub span: Span,
    pub name_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutlineKind {
    Function,
    Variable,
    Test,
}

/// The top-level functions and variables, and the tests, in the order of the text.
pub(crate) fn outline(file: &File) -> Vec<OutlineItem> {
    let text = &file.source.text;
    let item = |kind, statement: &Statement, name_span: Span| OutlineItem {
        name: text[name_span.range()].into(),
        kind,
        span: statement.span,
        name_span,
    };
    let mut items = Vec::new();
    for statement in &file.statements {
        match &statement.kind {
            StatementKind::Function(function) => {
                items.push(item(OutlineKind::Function, statement, function.name));
            }
            StatementKind::Let(binding) => {
                let names = binding.0.names().into_iter();
                items.extend(names.map(|name| item(OutlineKind::Variable, statement, name)));
            }
            _ => {}
        }
    }
    syntax::walk(&file.statements, &mut |node| {
        if let SyntaxNode::Statement(
            statement @ Statement { kind: StatementKind::Test(test), .. },
        ) = node
        {
            let written = item(OutlineKind::Test, statement, test.name.span);
            let name = test.name.as_text().unwrap_or_else(|| written.name.trim_matches('"')).trim();
            items.push(OutlineItem {
                name: if name.is_empty() { "test" } else { name }.into(),
                ..written
            });
        }
        true
    });
    items.sort_by_key(|item| item.name_span);
    items
}
