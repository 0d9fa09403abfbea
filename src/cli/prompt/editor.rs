//! The line editor, and the help that it gives with the line being typed.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstyle::AnsiColor;
use rustyline::completion::{Completer, Pair};
use rustyline::config::Behavior;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Editor, Event,
    EventContext, EventHandler, Helper, KeyEvent, RepeatCount,
};

use super::highlight::highlight;
use crate::assist::{self, Candidate, CandidateKind, Environment};
use crate::cli::terminal::Terminal;
use crate::runtime::Runtime;
use crate::tools::DiskWorkspace;

pub(crate) type LineEditor = Editor<Assistant, FileHistory>;

pub(crate) fn line_editor(
    stdout: Terminal,
    interpreter: &Runtime,
) -> rustyline::Result<LineEditor> {
    let config = Config::builder()
        .behavior(if stdout.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm })
        .color_mode(if stdout.style.has_colour { ColorMode::Forced } else { ColorMode::Disabled })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .keyseq_timeout(Some(100))
        .max_history_size(10_000)?
        .build();
    let mut editor = Editor::with_config(config)?;
    let closing_brace = ClosingBrace::default();
    let handler = EventHandler::Conditional(Box::new(closing_brace.clone()));
    editor.bind_sequence(KeyEvent::from('}'), handler);
    editor.set_helper(Some(Assistant {
        terminal: stdout,
        environment: Environment::at_prompt(interpreter),
        earlier: String::new(),
        closing_brace,
    }));
    Ok(editor)
}

pub(crate) struct Assistant {
    terminal: Terminal,
    environment: Environment,
    /// The lines of this input before the one being typed.
    earlier: String,
    closing_brace: ClosingBrace,
}

impl Assistant {
    pub(crate) fn catch_up(&mut self, interpreter: &Runtime) {
        self.environment = Environment::at_prompt(interpreter);
    }

    pub(crate) fn continue_after(&mut self, earlier: &str) {
        earlier.clone_into(&mut self.earlier);
    }

    fn input_with(&self, line: &str) -> String {
        [&self.earlier, line].concat()
    }

    /// Where the word before the cursor starts and what it may become, if there is anything to add.
    fn completions(&self, line: &str, cursor: usize) -> Option<(usize, Vec<Candidate>)> {
        let (input, offset) = (self.input_with(line), self.earlier.len() + cursor);
        let found = assist::complete(&input, offset, &self.environment, &DiskWorkspace);
        let typed = &input[found.start..offset];
        // Words made for this place come alone; any name at all is offered only if none fits.
        let takes_any = found.fitting.is_empty() && !typed.is_empty();
        let is_whole = found.fitting.iter().chain(&found.others).any(|candidate| {
            candidate.insert == typed
                && !matches!(candidate.kind, CandidateKind::Query | CandidateKind::Function)
        });
        let is_indent = offset > 0 && line[..cursor].trim().is_empty();
        let candidates = if takes_any { found.others } else { found.fitting };
        let start = found.start.checked_sub(self.earlier.len())?;
        (!candidates.is_empty() && !is_whole && !is_indent).then_some((start, candidates))
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {}

/// Notes a `}` that starts its line. A key can only be bound to one command, and completing is the
/// one that can both take the indent back and type the brace.
#[derive(Clone, Default)]
struct ClosingBrace(Arc<AtomicBool>);

impl ConditionalEventHandler for ClosingBrace {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, at: &EventContext<'_>) -> Option<Cmd> {
        let starts_line = at.pos() > 0 && at.line().bytes().all(|byte| byte == b' ');
        self.0.store(starts_line, Relaxed);
        starts_line.then_some(Cmd::Complete)
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let only =
            |start, text: String| (start, vec![Pair { display: text.clone(), replacement: text }]);
        if self.closing_brace.0.swap(false, Relaxed) {
            // Spaces in a block of text are part of it, and nothing has indented them.
            let is_indented = !assist::indent_after(&self.earlier).is_empty();
            let outer = assist::indent_after(&self.input_with("}"));
            return Ok(if is_indented { only(0, outer + "}") } else { only(cursor, "}".into()) });
        }
        // With nothing to complete, a tab is a tab: not every terminal marks what is pasted.
        let Some((start, candidates)) = self.completions(line, cursor) else {
            return Ok(only(cursor, "\t".into()));
        };
        let pair = |it: Candidate| Pair { display: it.label, replacement: it.insert };
        Ok((start, candidates.into_iter().map(pair).collect()))
    }
}

/// What is left of a command's form. It is only to be read: the right arrow does not type it.
pub(crate) struct FormHint(String);

impl Hint for FormHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = FormHint;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<FormHint> {
        // With no grey to set it apart, a hint would look like typed text.
        (cursor == line.len() && self.terminal.style.has_colour)
            .then(|| {
                assist::rest_of_form(&self.input_with(line), &self.environment, &DiskWorkspace)
            })
            .flatten()
            .map(FormHint)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let input = self.environment.resolve(&self.input_with(line), &DiskWorkspace);
        highlight(&input, self.earlier.len(), self.terminal).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.terminal.paint(AnsiColor::BrightBlack.on_default(), hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
