use std::sync::Arc;

use super::compile::link;
use super::machine::Machine;
use super::program::Program;
use super::{Context, Files, Host, Library, Settings, Value};
use crate::diagnostic::{Diagnostic, Source};
use crate::game::Games;
use crate::meter::{Budget, Meter, Task};
use crate::resolve::{Builtins, Imports, Mode, Resolution, TopLevel, resolve};
use crate::solve::Random;

/// Runs scripts one after another; each sees the names and the game that the last one left.
pub struct Interpreter {
    pub games: Games,
    pub settings: Settings,
    builtins: Builtins,
    top_level: TopLevel,
    program: Program,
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
        Self {
            games: Games::default(),
            settings,
            builtins: Builtins::new(library.all().map(|row| row.signature()).collect()),
            top_level: TopLevel::default(),
            program: Program { builtins: library.all().collect(), ..Program::default() },
            globals: Vec::new(),
            random: Random::new(0),
        }
    }

    /// What a script would mean if it ran next, and the errors that can be found without running.
    pub fn resolve(&self, source: &Arc<Source>, mode: Mode, files: &dyn Files) -> Resolution {
        let imports = Imports { sources: &files, folder: &self.settings.folder };
        resolve(source, mode, &self.top_level, &self.builtins, imports)
    }

    pub fn check(&self, source: &Arc<Source>, files: &dyn Files) -> Vec<Diagnostic> {
        self.resolve(source, Mode::File, files).errors
    }

    /// A script with errors defines nothing.
    pub fn run(&mut self, source: &Arc<Source>, mode: Mode, host: &mut dyn Host) -> Ending {
        let resolution = self.resolve(source, mode, host.files());
        if !resolution.errors.is_empty() {
            return Ending::Failed(resolution.errors);
        }
        let main = link(&resolution, mode, &mut self.program);
        self.top_level = resolution.into_top_level();
        let program = &self.program;
        self.globals.resize(program.global_names.len(), None);
        let context = Context {
            games: &mut self.games,
            random: &mut self.random,
            host,
            settings: &self.settings,
            exit_status: None,
            warnings: Vec::new(),
            captures: Vec::new(),
            meter: Meter::new(Budget::until(&self.settings.stop), Task::Plain),
        };
        let ending = Machine::new(program, &mut self.globals, context, main).run();
        if !matches!(ending, Ending::Finished) {
            self.top_level.forget_latest_imports();
        }
        ending
    }

    /// All that the scripts so far have defined.
    pub const fn top_level(&self) -> &TopLevel {
        &self.top_level
    }
}
