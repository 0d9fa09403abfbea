//! One file for each way of calling `pz`. Each returns the exit status.

mod convert;
mod course;
mod generated;
mod grading;
pub(super) mod junit;
mod play;
mod run;
mod solve;
mod test;
mod tidy;

use super::arguments::{CliArguments, Command, ReadArguments, TestArguments, Verify};
use super::{Console, status};
use crate::formats::Hint;
use crate::library::hint_named;
use crate::lsp;
use crate::meter::memory::Account;
use crate::runtime::{Host, Result};

pub(crate) fn run(mut arguments: CliArguments, console: &mut Console) -> Result<u8> {
    console.pauses_at_failure = arguments.debug
        || matches!(
            arguments.command,
            Some(
                Command::Run { debug: true, .. } | Command::Test(TestArguments { debug: true, .. })
            )
        );
    let Some(command) = arguments.command.take() else {
        return run::without_subcommand(arguments, console);
    };
    if let Command::Test(TestArguments { junit: Some(path), .. })
    | Command::Verify(Verify { junit: Some(path), .. }) = &command
    {
        junit::withdraw(path, console.files())?;
    }
    // For these, the time-out is for each file or for each run of a program.
    let is_timed_whole =
        !matches!(command, Command::Test(_) | Command::Verify(_) | Command::Grade(_));
    let _timer = is_timed_whole.then(|| console.start_timer());
    match command {
        Command::Run { script, args, .. } => run::script(&script, args, console),
        Command::Play { files, reading } => play::run(&files, &reading, console),
        Command::Test(options) => test::run(&options, console),
        Command::Check { paths } => tidy::check(&paths, console),
        Command::Fmt { check, paths } => tidy::format(&paths, check, console),
        Command::Course { function, file, reading } => {
            course::play(function, &file, reading.hint()?, console)
        }
        Command::Cases(options) => grading::cases::run(&options, console),
        Command::Verify(options) => grading::verify::run(&options, console),
        Command::Grade(options) => grading::grade::run(&options, console),
        Command::Solve(options) => solve::run(&options, console),
        Command::Convert { file, out, reading, to } => {
            let settings = console.settings.clone();
            let convert = || convert::run(&file, &out, &reading, to.as_deref(), console);
            settings.limit(&mut Account::default(), convert)
        }
        Command::Lsp { .. } => {
            let was_shut_down = lsp::serve();
            Ok(if was_shut_down { status::SUCCESS } else { status::NEGATIVE })
        }
        Command::Completions { shell } => {
            console.print(&generated::completions(shell)).map(|()| status::SUCCESS)
        }
        Command::Man => console.print(&generated::manual_page()).map(|()| status::SUCCESS),
    }
}

impl ReadArguments {
    fn hint(&self) -> Result<Hint> {
        self.name.as_deref().map_or(Ok(Hint::default()), hint_named)
    }
}
