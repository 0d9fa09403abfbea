use std::borrow::Cow;

use anstyle::AnsiColor;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::completion::Vocabulary;
use super::highlight::highlight;
use super::position::Position;
use crate::cli::terminal::Terminal;
use crate::runtime::Interpreter;
use crate::syntax;

/// Helps with the line being typed.
pub struct Assistant {
    terminal: Terminal,
    vocabulary: Vocabulary,
}

impl Assistant {
    pub fn new(terminal: Terminal) -> Self {
        Self { terminal, vocabulary: Vocabulary::default() }
    }

    pub fn catch_up(&mut self, interpreter: &Interpreter) {
        self.vocabulary = Vocabulary::of(interpreter);
    }
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(self.vocabulary.complete(&line[..cursor]))
    }
}

/// What is left of a command's form. It is only to be read: the right arrow does not type it.
pub struct Form(String);

impl Hint for Form {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Form;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Form> {
        // With no grey to set it apart, a hint would look like typed text.
        (cursor == line.len() && self.terminal.style.has_colour)
            .then(|| Position::at_end_of(line).rest_of_form())
            .flatten()
            .map(Form)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight(line, self.terminal).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.terminal.paint(AnsiColor::BrightBlack.on_default(), hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if syntax::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
