use std::borrow::Cow;

use anstyle::AnsiColor;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::highlight::highlight;
use crate::assist::{self, Environment};
use crate::cli::terminal::Terminal;
use crate::runtime::Interpreter;
use crate::syntax;
use crate::tools::DiskWorkspace;

/// Helps with the line being typed.
pub struct Assistant {
    terminal: Terminal,
    environment: Environment,
}

impl Assistant {
    pub fn new(terminal: Terminal, interpreter: &Interpreter) -> Self {
        Self { terminal, environment: Environment::at_prompt(interpreter) }
    }

    pub fn catch_up(&mut self, interpreter: &Interpreter) {
        self.environment = Environment::at_prompt(interpreter);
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
        let found = assist::complete(line, cursor, &self.environment, &DiskWorkspace);
        // Words made for this place come alone; any name at all is offered only if none fits.
        let candidates = if found.fitting.is_empty() { found.others } else { found.fitting };
        let pairs =
            candidates.into_iter().map(|it| Pair { display: it.label, replacement: it.insert });
        Ok((found.start, pairs.collect()))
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
            .then(|| assist::rest_of_form(line, &self.environment, &DiskWorkspace))
            .flatten()
            .map(Form)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight(&self.environment.resolve(line, &DiskWorkspace), self.terminal).into()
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
