use std::sync::Arc;

use super::compile::{Linker, Mode};
use super::machine::Machine;
use super::{Context, Host, Library, Settings, Value};
use crate::diagnostic::{Diagnostic, Source};
use crate::game::Games;
use crate::solve::Random;

/// Runs scripts one after another; each sees the names and the game that the last one left.
pub struct Interpreter {
    pub games: Games,
    pub settings: Settings,
    linker: Linker,
    globals: Vec<Option<Value>>,
    random: Random,
}

/// How a run ended.
pub enum Ending {
    Finished,
    /// `quit` was called; the diagnostic tells where.
    Quit(u8, Diagnostic),
    /// The script was refused before it ran, with all its errors, or was stopped by one.
    Failed(Vec<Diagnostic>),
}

impl Interpreter {
    pub fn new(library: Library, settings: Settings) -> Self {
        let linker = Linker::new(library);
        Self {
            games: Games::default(),
            settings,
            linker,
            globals: Vec::new(),
            random: Random::new(0),
        }
    }

    /// The errors that can be found without running.
    pub fn check(&mut self, source: &Arc<Source>, files: &dyn super::Files) -> Vec<Diagnostic> {
        self.linker.add(source, Mode::File, &self.settings.folder, files).err().unwrap_or_default()
    }

    pub fn run(&mut self, source: &Arc<Source>, mode: Mode, host: &mut dyn Host) -> Ending {
        let main = match self.linker.add(source, mode, &self.settings.folder, host.files()) {
            Ok(main) => main,
            Err(errors) => return Ending::Failed(errors),
        };
        let program = &self.linker.program;
        self.globals.resize(program.global_names.len(), None);
        let context = Context {
            games: &mut self.games,
            random: &mut self.random,
            host,
            settings: &self.settings,
            exit_status: None,
            warnings: Vec::new(),
            captures: Vec::new(),
            steps_left: self.settings.max_steps,
        };
        let ending = Machine::new(program, &mut self.globals, context, main).run();
        if !matches!(ending, Ending::Finished) {
            self.linker.forget_latest_imports();
        }
        ending
    }

    /// The top-level variables, for completion.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.linker.names.variables.keys().map(String::as_str)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.linker.names.functions.keys().map(String::as_str)
    }
}
