//! Drives a script through the stages: resolve, compile to bytecode, and run.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::bytecode::{Bytecode, FunctionProto};
use super::choices::Choices;
use super::compile::link;
use super::globals::Globals;
use super::machine;
use super::{Builtin, Context, Files, Host, Library, Settings, Value};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::game::Games;
use crate::meter::memory::Account;
use crate::meter::{Budget, Meter, Task};
use crate::resolve::{Builtins, Imports, Resolution, RunMode, TopLevel, resolve};

/// Runs scripts one after another; each sees the names and the game that the last one left.
pub(crate) struct Runtime {
    pub games: Games,
    pub settings: Settings,
    /// All that its runs have allocated and kept.
    pub memory: Account,
    builtins: Builtins,
    top_level: TopLevel,
    program: Bytecode,
    globals: Globals,
    random: Choices,
    last_shown: Value,
    /// The host's clock when the first script began.
    began: Option<Duration>,
}

/// How a run ended.
pub(crate) enum RunOutcome {
    Finished,
    /// `quit` was called; the diagnostic tells where.
    Quit(u8, Diagnostic),
    /// The script was refused before it ran, with all its errors, or was stopped by one.
    Failed(Vec<Diagnostic>),
}

impl Runtime {
    pub(crate) fn new(library: Library, settings: Settings) -> Self {
        Self {
            games: Games::default(),
            settings,
            memory: Account::default(),
            builtins: Builtins::new(library.all().map(Builtin::signature).collect()),
            top_level: TopLevel::default(),
            program: Bytecode { builtins: library.all().collect(), ..Bytecode::default() },
            globals: Globals::default(),
            random: Choices::new(0),
            last_shown: Value::None,
            began: None,
        }
    }

    /// A copy of a running interpreter, with other variables and no game, for the debugger.
    pub(super) fn continuing(cx: &Context<'_>, top_level: TopLevel, globals: Globals) -> Self {
        Self {
            builtins: Builtins::new(
                cx.program.builtins.iter().map(|row| row.signature()).collect(),
            ),
            top_level,
            program: cx.program.clone(),
            globals,
            began: cx.began,
            ..Self::new(Library(&[]), cx.settings.clone())
        }
    }

    pub(super) fn global(&self, global: u32) -> Option<&Value> {
        self.globals.get(global)
    }

    /// What a script would mean if it ran next, and the errors that can be found without running.
    pub(crate) fn resolve(
        &self,
        source: &Arc<Source>,
        mode: RunMode,
        files: &dyn Files,
    ) -> Resolution {
        let imports = Imports { sources: &files, folder: &self.settings.folder };
        resolve(source, mode, &self.top_level, &self.builtins, imports)
    }

    /// A script's errors and its warnings.
    pub(crate) fn check(&self, source: &Arc<Source>, files: &dyn Files) -> [Vec<Diagnostic>; 2] {
        let Resolution { errors, warnings, .. } = self.resolve(source, RunMode::File, files);
        [errors, warnings]
    }

    /// A script with errors defines nothing.
    pub(crate) fn run(
        &mut self,
        source: &Arc<Source>,
        mode: RunMode,
        host: &mut dyn Host,
    ) -> RunOutcome {
        let (settings, mut memory) = (self.settings.clone(), self.memory);
        let ending = settings.limit(&mut memory, || self.compile_and_run(source, mode, host));
        self.memory = memory;
        ending
    }

    fn compile_and_run(
        &mut self,
        source: &Arc<Source>,
        mode: RunMode,
        host: &mut dyn Host,
    ) -> RunOutcome {
        let resolution = self.resolve(source, mode, host.files());
        if !resolution.errors.is_empty() {
            return RunOutcome::Failed(resolution.errors);
        }
        resolution.warnings.iter().for_each(|warning| host.warn(warning.clone()));
        let main = link(&resolution, mode, &mut self.program);
        self.top_level = resolution.into_top_level();
        let ending = self.execute(main, mode, host);
        if !matches!(ending, RunOutcome::Finished) {
            self.top_level.forget_latest_imports();
        }
        ending
    }

    fn execute(&mut self, main: FunctionProto, mode: RunMode, host: &mut dyn Host) -> RunOutcome {
        self.globals.resize(self.program.global_names.len());
        self.began = self.began.or_else(|| host.clock());
        let mut context = Context {
            began: self.began,
            games: &mut self.games,
            random: &mut self.random,
            host,
            settings: &self.settings,
            meter: Meter::new(Budget::until(&self.settings.stop), Task::Plain),
            exit_status: None,
            warnings: Vec::new(),
            captures: Vec::new(),
            program: &self.program,
            globals: &mut self.globals,
            mode,
            last_shown: &mut self.last_shown,
            top_level: &self.top_level,
            catchers: 0,
            is_searched_position: false,
            test: None,
            test_names: FxHashMap::default(),
            stepping: None,
            call_depth: 0,
            cell_list: None,
            spare_stacks: Vec::new(),
        };
        match (machine::run(&mut context, main), context.exit_status) {
            (Ok(()), _) => RunOutcome::Finished,
            (Err(place), Some(status)) if place.code == Code::Quit => {
                RunOutcome::Quit(status, place)
            }
            (Err(error), _) => RunOutcome::Failed(vec![error]),
        }
    }

    #[cfg(test)]
    pub(crate) const fn disable_fast_path(&mut self) {
        self.program.is_slow = true;
    }

    /// All that the scripts so far have defined.
    pub(crate) const fn top_level(&self) -> &TopLevel {
        &self.top_level
    }
}
