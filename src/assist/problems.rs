//! The errors and warnings to show while a script is typed, and their quick fixes.

use std::sync::Arc;

use super::literals::board_literals;
use crate::diagnostic::{Diagnostic, Label, Source, Span};
use crate::resolve::{File, Resolution};

pub(crate) struct Problem {
    /// Its first label has a source: the script, or a file that it imports.
    pub diagnostic: Diagnostic,
    pub is_warning: bool,
}

/// A quick fix: the text to put in place of a span.
pub(crate) struct Fix {
    pub span: Span,
    pub text: String,
}

/// The errors of `pz check`, and the mistakes in the script's boards. An error in an imported file
/// is also reported at the `import` that leads to it.
pub(crate) fn problems(resolution: &Resolution) -> Vec<Problem> {
    let script = resolution.script();
    let placed = |mut diagnostic: Diagnostic, span: Span, is_warning| {
        if diagnostic.labels.is_empty() {
            diagnostic = diagnostic.label(span, "here");
        }
        Problem { diagnostic: diagnostic.in_source(&script.source), is_warning }
    };
    let errors = resolution.errors.iter().cloned().chain(faulty_imports(resolution));
    let mut problems: Vec<_> = errors.map(|error| placed(error, Span::default(), false)).collect();
    problems.extend(resolution.warnings.iter().map(|it| placed(it.clone(), Span::default(), true)));
    for literal in board_literals(script) {
        match literal.read(&script.source.text) {
            Ok((_, warnings)) => {
                problems.extend(warnings.into_iter().map(|it| placed(it, literal.span, true)));
            }
            Err(error) => problems.push(placed(error, literal.span, false)),
        }
    }
    problems
}

fn faulty_imports(resolution: &Resolution) -> impl Iterator<Item = Diagnostic> {
    // The files that an import brings in are listed after those of the import before it.
    let mut first_file = 0;
    resolution.script().imports.iter().filter_map(move |import| {
        let last_file = import.runs?;
        let files =
            &resolution.files[std::mem::replace(&mut first_file, last_file + 1)..=last_file];
        let (error, source, span) = resolution.errors.iter().find_map(|error| {
            let Label { source: Some(source), span, .. } = error.labels.first()? else {
                return None;
            };
            let is_there = |file: &File| Arc::ptr_eq(&file.source, source);
            files.iter().any(is_there).then_some((error, source, *span))
        })?;
        let message = format!("an imported file has an error: {}", error.message);
        let at_import = Diagnostic::new(error.code, message).label(import.path, "here");
        Some(at_import.label_in(source, span, "the error is here"))
    })
}

impl Problem {
    pub(crate) fn place(&self) -> Option<(&Arc<Source>, Span)> {
        let label = self.diagnostic.labels.first()?;
        Some((label.source.as_ref()?, label.span))
    }

    /// Its message, and below it its advice.
    pub(crate) fn words(&self) -> String {
        let parts = [Some(&self.diagnostic.message), self.diagnostic.help.as_ref()];
        parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    /// Puts the name that "did you mean" offers in place of the word, or of a path's last part.
    pub(crate) fn fix(&self) -> Option<Fix> {
        let (source, span) = self.place()?;
        let (text, wrong) = (self.diagnostic.suggestion()?, source.text.get(span.range())?);
        let span = match wrong.strip_suffix(['"', '\'']) {
            Some(path) => {
                let name = path.rfind(['/', '"', '\''])? + 1;
                Span::new(span.start() + name, span.start() + path.len())
            }
            None if wrong.chars().all(|c| c.is_alphanumeric() || c == '_') => span,
            None => return None,
        };
        Some(Fix { span, text: text.into() })
    }
}
