//! The `pz` command: its arguments, its subcommands, the prompt, and the real host.

mod arguments;
mod commands;
mod console;
mod progress;
mod prompt;
mod screen;
mod signals;
mod state;
mod terminal;

use std::process::ExitCode;
use std::{panic, thread};

use arguments::CliArguments;
use console::Console;

use crate::tools::{Disk, STACK_SIZE};

/// The exit statuses, which docs/command-line.md lists.
mod status {
    pub(crate) const SUCCESS: u8 = 0;
    /// A check came out negative: a test failed, or a puzzle has no solution.
    pub(crate) const NEGATIVE: u8 = 1;
    pub(crate) const ERROR: u8 = 2;
    /// A shell adds this to the number of the signal that ended a process.
    pub(crate) const SIGNALLED: u8 = 128;
    pub(crate) const HUNG_UP: u8 = SIGNALLED + 1;
    pub(crate) const INTERRUPTED: u8 = SIGNALLED + 2;
    pub(crate) const PIPE_CLOSED: u8 = SIGNALLED + 13;
}

/// Runs `pz` on the process's command line. It is public only for the binary's sake.
pub fn main() -> ExitCode {
    // Windows gives the main thread too small a stack.
    if cfg!(windows)
        && let Ok(thread) = thread::Builder::new().stack_size(STACK_SIZE).spawn(run)
    {
        return thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
    }
    run()
}

fn run() -> ExitCode {
    let arguments = CliArguments::from_command_line().unwrap_or_else(|error| {
        if let Some(report) = arguments::unparsed_value("--junit").filter(|_| error.use_stderr()) {
            commands::junit::withdraw(report.as_ref(), &Disk::default()).ok();
        }
        error.exit()
    });
    let mut console = Console::new(&arguments.common);
    signals::install(&console.settings.stop);
    let result = commands::run(arguments, &mut console);
    let status = result.unwrap_or_else(|error| console.fail(&[error]));
    let status = console.finish(status);
    if signals::is_ending() {
        signals::end_with(status::INTERRUPTED);
    }
    if status == status::SUCCESS && console.was_cut_off() {
        signals::end_with(status::PIPE_CLOSED);
    }
    status.into()
}
