//! `assist`, for an editor that counts in UTF-16 as JavaScript does.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::assist::{self, Candidate, Environment, TokenClass, Workspace};
use crate::diagnostic::Span;

pub(super) struct EditorText<'a> {
    text: &'a str,
    environment: Environment,
    files: &'a dyn Workspace,
    /// The byte at which each unit's character starts, and then the text's end.
    unit_starts: Vec<usize>,
}

impl<'a> EditorText<'a> {
    pub(super) fn new(text: &'a str, environment: Environment, files: &'a dyn Workspace) -> Self {
        let starts = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
        Self { text, environment, files, unit_starts: starts.chain([text.len()]).collect() }
    }

    pub(super) fn check(&self) -> Value {
        let resolution = self.environment.resolve(self.text, self.files);
        let classes = assist::classify(&resolution).into_iter();
        let classes = classes.map(|(span, class)| json!([self.units(span), style_name(class)]));
        let problems = assist::problems(&resolution);
        let problems = problems.iter().filter_map(|problem| {
            let (source, span) = problem.place()?;
            let fix = problem.fix().map(|fix| json!([self.units(fix.span), fix.text]));
            Arc::ptr_eq(source, &resolution.script().source).then(|| {
                json!({
                    "span": self.units(span),
                    "message": problem.words(),
                    "isWarning": problem.is_warning,
                    "fix": fix,
                })
            })
        });
        json!({
            "classes": classes.collect::<Vec<_>>(),
            "problems": problems.collect::<Vec<_>>(),
            "isUnfinished": assist::is_unfinished(self.text),
            "indent": assist::indent_after(self.text),
        })
    }

    pub(super) fn complete(&self, unit: usize) -> Value {
        let offset = self.byte(unit);
        let found = assist::complete(self.text, offset, &self.environment, self.files);
        let described = |candidates: Vec<Candidate>| -> Value {
            let one = |it: Candidate| json!({ "label": it.label, "insert": it.insert, "form": it.form, "help": it.help });
            candidates.into_iter().map(one).collect()
        };
        json!({
            "span": self.units(Span::new(found.start, offset)),
            "isInString": found.is_in_string,
            "fitting": described(found.fitting),
            "others": described(found.others),
        })
    }

    pub(super) fn hover(&self, unit: usize) -> Value {
        let hover =
            assist::hover(&self.environment.resolve(self.text, self.files), self.byte(unit));
        let described = hover.map(|hover| {
            json!({
                "span": self.units(hover.span),
                "heading": hover.heading,
                "help": hover.help,
                "example": hover.example,
            })
        });
        described.into()
    }

    fn byte(&self, unit: usize) -> usize {
        self.unit_starts.get(unit).copied().unwrap_or(self.text.len())
    }

    fn units(&self, span: Span) -> [usize; 2] {
        [span.start(), span.end()].map(|byte| self.unit_starts.partition_point(|&at| at < byte))
    }
}

const fn style_name(class: TokenClass) -> &'static str {
    match class {
        TokenClass::Keyword => "keyword",
        TokenClass::Command => "command",
        TokenClass::Function { .. } | TokenClass::Query => "function",
        TokenClass::Variable | TokenClass::Parameter => "variable",
        TokenClass::Player(_) | TokenClass::Number | TokenClass::Constant => "constant",
        TokenClass::String => "string",
        TokenClass::Comment => "comment",
        TokenClass::Invalid => "invalid",
    }
}
