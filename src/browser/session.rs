use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::editing::EditorText;
use super::files::{Bytes, Folder};
use super::host::BrowserHost;
use super::worker::{self, Channel};
use crate::assist::{Checkpoint, Environment, run_input};
use crate::diagnostic::{Code, Source};
use crate::game::Games;
use crate::library::LIBRARY;
use crate::page::engine::{BrowserPlayer, PlayerInput, solve};
use crate::report::{self, Style};
use crate::runtime::{Ending, Interpreter, Mode, Settings};
use crate::session::{self, PlayOptions};
use crate::syntax::as_quoted;

/// For a search, and as much again for a script's values. A phone's tab has little more.
const MEMORY: usize = 256 << 20;
/// A larger board would be too slow to draw, and too small to see.
const MOST_CELLS: usize = 100 * 100;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub(super) enum Request {
    Start { files: BTreeMap<String, Bytes> },
    AddFile { name: String, bytes: Bytes },
    Run { code: Input, seed: u64 },
    Play { input: PlayerInput },
    Solve { query: String },
    Check { code: Input },
    Complete { code: Input, offset: usize },
    Hover { code: Input, offset: usize },
}

/// A script with its file's name, or else an input of the prompt.
#[derive(Deserialize)]
pub(super) struct Input {
    text: String,
    name: Option<String>,
}

pub(super) struct Session {
    interpreter: Interpreter,
    folder: Folder,
    /// With the `Revision::game` of the game that it plays.
    player: Option<(u64, BrowserPlayer)>,
}

impl Default for Session {
    fn default() -> Self {
        let settings =
            Settings { max_memory: MEMORY, max_script_memory: MEMORY, ..Settings::default() };
        let mut interpreter = Interpreter::new(LIBRARY, settings);
        interpreter.games = Games::keeping_games();
        Self { interpreter, folder: Folder::default(), player: None }
    }
}

impl Session {
    pub(super) fn answer(&mut self, request: Request) -> Value {
        match request {
            Request::Start { files } => {
                *self = Self::default();
                files.iter().for_each(|(name, bytes)| self.folder.add(name, bytes));
                Value::Null
            }
            Request::AddFile { name, bytes } => {
                self.folder.add(&name, &bytes);
                format!("load {}", as_quoted(&name)).into()
            }
            Request::Run { code, seed } => self.run(code, seed),
            Request::Play { input } => self.play(input),
            Request::Solve { query } => solve(&query).unwrap_or_default(),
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
        EditorText::new(&code.text, environment, &self.folder)
    }

    fn run(&mut self, Input { text, name }: Input, seed: u64) -> Value {
        let interpreter = &mut self.interpreter;
        let (before, revision) = (Checkpoint::of(&interpreter.games), interpreter.games.revision());
        let mut host = BrowserHost::new(&self.folder.files, seed);
        interpreter.settings.stop.clear();
        let ending = match &name {
            Some(name) => {
                interpreter.settings = interpreter.settings.beside(Path::new(name));
                interpreter.run(&Source::new(name, text), Mode::File, &mut host)
            }
            None => run_input(interpreter, text, &mut host),
        };
        if name.is_none() {
            for line in before.recap(&interpreter.games) {
                worker::send(Channel::News, &(line + "\n"));
            }
        }
        let status = match ending {
            Ending::Finished | Ending::Quit(0, _) => u8::from(host.failed_tests > 0),
            Ending::Quit(status, _) => status,
            Ending::Failed(errors) => {
                worker::send(Channel::Report, &report::render_all(&errors, Style::default()));
                if errors.first().is_some_and(|it| it.code == Code::ExpectFailed) { 1 } else { 2 }
            }
        };
        json!({
            "status": status,
            "passedTests": host.passed_tests,
            "failedTests": host.failed_tests,
            "saved": self.folder.take_saved(),
            "changedGame": interpreter.games.revision() != revision,
        })
    }

    /// Plays the current game, and gives its frame, or else why there is none.
    fn play(&mut self, input: PlayerInput) -> Value {
        let loaded = self.interpreter.games.revision().game;
        let Some(game) = self.interpreter.games.current() else { return Value::Null };
        if game.board().rows() * game.board().cols() > MOST_CELLS {
            return "This board is too large to draw. `show` prints it.".into();
        }
        self.player.take_if(|(own, _)| *own != loaded);
        let (_, player) = self.player.get_or_insert_with(|| {
            (loaded, BrowserPlayer::new(session::Session::new(game, PlayOptions::default())))
        });
        self.interpreter.games.lend(|game| player.take(input, game)).into()
    }
}
