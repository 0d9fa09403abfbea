//! A file's outline: its functions, top-level variables and tests.

use crate::diagnostic::Span;
use crate::resolve::File;
use crate::syntax::tree::{Statement, StatementKind};
use crate::syntax::{self, SyntaxNode};

pub(crate) struct Heading {
    pub name: String,
    pub kind: HeadingKind,
    /// Its whole statement.
    pub span: Span,
    pub name_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeadingKind {
    Function,
    Variable,
    Test,
}

/// The top-level functions and variables, and the tests, in the order of the text.
pub(crate) fn outline(file: &File) -> Vec<Heading> {
    let text = &file.source.text;
    let heading = |kind, statement: &Statement, name_span: Span| Heading {
        name: text[name_span.range()].into(),
        kind,
        span: statement.span,
        name_span,
    };
    let mut headings = Vec::new();
    for statement in &file.statements {
        match &statement.kind {
            StatementKind::Function(function) => {
                headings.push(heading(HeadingKind::Function, statement, function.name));
            }
            StatementKind::Let(binding) => {
                let names = binding.0.names().into_iter();
                headings.extend(names.map(|name| heading(HeadingKind::Variable, statement, name)));
            }
            _ => {}
        }
    }
    syntax::walk(&file.statements, &mut |node| {
        if let SyntaxNode::Statement(
            statement @ Statement { kind: StatementKind::Test(test), .. },
        ) = node
        {
            let written = heading(HeadingKind::Test, statement, test.name.span);
            let name = test.name.as_text().unwrap_or_else(|| written.name.trim_matches('"')).trim();
            headings.push(Heading {
                name: if name.is_empty() { "test" } else { name }.into(),
                ..written
            });
        }
        true
    });
    headings.sort_by_key(|heading| heading.name_span);
    headings
}
