//! The interpreter that the script, the prompt and the board share, and the page's requests to it.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::board::BoardView;
use super::editing::EditorText;
use super::files::Folder;
use super::host::BrowserHost;
use super::worker::{self, Channel};
use crate::assist::{Checkpoint, Environment, run_input};
use crate::diagnostic::{Code, Source};
use crate::game::Games;
use crate::library::LIBRARY;
use crate::meter::Stop;
use crate::page::engine::{PlayerInput, solve};
use crate::report::{self, Style};
use crate::runtime::{RunMode, RunOutcome, Runtime, Settings};
use crate::syntax::as_quoted;

/// For a search, and as much again for a script's values. A phone's tab has little more.
const MEMORY: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Files { files: BTreeMap<String, String>, whole: bool },
    Decode { name: String },
    Quote { text: String },
    Run { code: Input, seed: u64 },
    Play { input: PlayerInput },
    Puzzle,
    Solve { query: String },
    Check { code: Input },
    Complete { code: Input, offset: usize },
    Hover { code: Input, offset: usize },
}

/// A script with its file's name, or else an input of the prompt.
#[derive(Deserialize)]
struct Input {
    text: String,
    name: Option<String>,
}

pub(super) struct Workbench {
    pub(super) interpreter: Runtime,
    pub(super) board: BoardView,
    folder: Rc<Folder>,
}

impl Workbench {
    pub(super) fn new(folder: Rc<Folder>) -> Self {
        let stop = Arc::new(Stop::asking(|| worker::is_stopped()));
        let settings =
            Settings { max_memory: MEMORY, max_script_memory: MEMORY, stop, ..Settings::default() };
        let mut interpreter = Runtime::new(LIBRARY, settings);
        interpreter.games = Games::keeping_games();
        Self { interpreter, board: BoardView::default(), folder }
    }

    /// Answers the request that is in the inbox.
    pub(super) fn serve(&mut self) {
        let request = serde_json::from_slice(&worker::INBOX.take());
        let answer = match request {
            Ok(request) => json!({ "value": self.answer(request) }),
            Err(cause) => json!({ "fault": cause.to_string() }),
        };
        worker::send(Channel::Answer, &answer.to_string());
    }

    fn answer(&mut self, request: Request) -> Value {
        match request {
            Request::Files { files, whole } => {
                self.folder.update(&files, whole);
                Value::Null
            }
            Request::Decode { name } => match self.folder.script(name.as_ref()) {
                Ok(source) => json!({ "text": source.text }),
                Err(error) => json!({ "error": error.message, "help": error.help }),
            },
            Request::Quote { text } => as_quoted(&text).into(),
            Request::Run { code, seed } => self.run(code, seed),
            Request::Play { input } => {
                let before = Checkpoint::of(&self.interpreter.games);
                let frame = self.board.play(input, &mut self.interpreter.games);
                self.recap(&before);
                frame.into()
            }
            Request::Puzzle => self.board.puzzle(&self.interpreter.games).into(),
            Request::Solve { query } => solve(&query).unwrap_or_else(Value::from),
            Request::Check { code } => self.text(&code).check(),
            Request::Complete { code, offset } => self.text(&code).complete(offset),
            Request::Hover { code, offset } => self.text(&code).hover(offset),
        }
    }

    fn text<'a>(&'a self, code: &'a Input) -> EditorText<'a> {
        let environment = match &code.name {
            Some(name) => Environment::of_file(Path::new(name)),
            None => Environment::at_prompt(&self.interpreter),
        };
        EditorText::new(&code.text, environment, &*self.folder)
    }

    fn recap(&self, before: &Checkpoint) {
        for line in before.recap(&self.interpreter.games) {
            worker::send(Channel::News, &(line + "\n"));
        }
    }

    /// A script starts afresh. If it is stopped, the session from before it comes back.
    fn run(&mut self, Input { text, name }: Input, seed: u64) -> Value {
        let mut host = BrowserHost::new(self.folder.clone(), seed, name.is_none());
        let former = name.is_some().then(|| mem::replace(self, Self::new(self.folder.clone())));
        let interpreter = &mut self.interpreter;
        let before = Checkpoint::of(&interpreter.games);
        let ending = match &name {
            Some(name) => {
                interpreter.settings = interpreter.settings.beside(Path::new(name));
                interpreter.run(&Source::new(name, text), RunMode::File, &mut host)
            }
            None => run_input(interpreter, text, &mut host),
        };
        let is_stopped = interpreter.settings.stop.is_requested();
        interpreter.settings.stop.clear();
        let starts_play = host.board.is_some();
        self.board = host.board.take().unwrap_or(mem::take(&mut self.board));
        match former {
            Some(former) if is_stopped => *self = former,
            Some(_) => {}
            None => self.recap(&before),
        }
        let status = match ending {
            RunOutcome::Finished | RunOutcome::Quit(0, _) => u8::from(host.failed_tests > 0),
            RunOutcome::Quit(status, _) => status,
            RunOutcome::Failed(errors) => {
                worker::send(Channel::Report, &report::render_all(&errors, Style::default()));
                if errors.first().is_some_and(|it| it.code == Code::ExpectFailed) { 1 } else { 2 }
            }
        };
        json!({
            "status": status,
            "isStopped": is_stopped,
            "startsPlay": starts_play,
            "passedTests": host.passed_tests,
            "failedTests": host.failed_tests,
            "read": self.folder.read.take(),
        })
    }
}
