//! One file for each way of calling `pz`. Each returns the exit status.

mod convert;
mod course;
mod run;
mod solve;
mod test;
mod tidy;
mod verify;

use clap::CommandFactory;

use super::arguments::{Arguments, Command, Reading};
use super::{Console, status};
use crate::formats::Hint;
use crate::library::hint_named;
use crate::runtime::{Host, Result};

pub fn run(mut arguments: Arguments, console: &mut Console) -> Result<u8> {
    let Some(command) = arguments.command.take() else {
        return run::without_subcommand(arguments, console);
    };
    // For these two, the time-out is for each file and for each run of the program.
    let is_timed_whole = !matches!(command, Command::Test(_) | Command::Verify { .. });
    let _timer = is_timed_whole.then(|| console.start_timer());
    match command {
        Command::Run { script, args } => run::script(&script, args, console),
        Command::Test(options) => test::run(&options, console),
        Command::Check { paths } => tidy::check(&paths, console),
        Command::Fmt { check, paths } => tidy::format(&paths, check, console),
        Command::Course { function, file, reading } => {
            course::play(function, &file, reading.hint()?, console)
        }
        Command::Cases { cases, out, count } => {
            course::write_cases(cases.plan()?, count.get(), &out, console)
        }
        Command::Verify { cases, out, count, program } => {
            verify::run(cases.plan()?, count.get(), &program, out, console)
        }
        Command::Solve(options) => solve::run(&options, console),
        Command::Convert { file, out, reading, to } => {
            convert::run(&file, &out, &reading, to.as_deref(), console)
        }
        Command::Completions { shell } => print_generated(console, |bytes| {
            clap_complete::generate(shell, &mut Arguments::command(), "pz", bytes)
        }),
        Command::Man => print_generated(console, write_manual_page),
    }
}

impl Reading {
    fn hint(&self) -> Result<Hint> {
        self.name.as_deref().map_or(Ok(Hint::default()), hint_named)
    }
}

fn print_generated(console: &mut Console, generate: impl FnOnce(&mut Vec<u8>)) -> Result<u8> {
    let mut bytes = Vec::new();
    generate(&mut bytes);
    console.print(&String::from_utf8_lossy(&bytes)).map(|()| status::SUCCESS)
}

/// One page that holds the subcommands' options too.
fn write_manual_page(page: &mut Vec<u8>) {
    let command = Arguments::command();
    // Writing to memory can't fail.
    clap_mangen::Man::new(command.clone()).render(page).unwrap_or_default();
    for subcommand in
        command.get_subcommands().filter(|subcommand| subcommand.get_arguments().next().is_some())
    {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone())
            .render_options_section(&mut options)
            .unwrap_or_default();
        let heading = format!(".SH \"PZ {}\"", subcommand.get_name().to_uppercase());
        page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
    }
}
