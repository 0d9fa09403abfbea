//! `pz completions` and `pz man`, which are made from the command line's grammar.

use std::io;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::arguments::CliArguments;

pub(crate) fn completions(shell: Shell) -> String {
    let mut command = CliArguments::command();
    if shell == Shell::Zsh {
        // With a file and its arguments ahead of it, zsh would look for the subcommand in the third word.
        command = Command::new("pz")
            .version(env!("CARGO_PKG_VERSION"))
            .args(command.get_arguments().filter(|argument| !argument.is_positional()))
            .subcommands(command.get_subcommands());
    }
    let script =
        written(|bytes| clap_complete::Generator::try_generate(&shell, &built(command), bytes));
    script.replace("\":: :_pz_commands\"", "\":: :{_pz_commands; _files}\"").replace(
        "        case $line[1] in\n            (run)",
        "        case $line[1] in\n            (*[./]*) _files && ret=0;;\n            (run)",
    )
}

/// One page that holds the subcommands too, as none has a page of its own.
pub(crate) fn manual_page() -> String {
    let command = CliArguments::command();
    let page = Man::new(command.clone());
    let mut text = written(|bytes| {
        page.render_title(bytes)?;
        page.render_name_section(bytes)?;
        page.render_synopsis_section(bytes)?;
        page.render_description_section(bytes)?;
        page.render_options_section(bytes)
    });
    for subcommand in command.get_subcommands() {
        let name = format!("pz {}", subcommand.get_name());
        let page = Man::new(subcommand.clone().bin_name(&name).disable_help_flag(true));
        let sections = written(|bytes| {
            page.render_synopsis_section(bytes)?;
            page.render_description_section(bytes)?;
            page.render_options_section(bytes)
        });
        text += &sections
            .replace(".SH DESCRIPTION", ".PP")
            .replace(".SH OPTIONS", ".PP")
            .replace(".SH SYNOPSIS", &format!(".SH \"{}\"", name.to_uppercase()));
    }
    text + &written(|bytes| page.render_extra_section(bytes)).replace(".SH EXTRA", ".SH NOTES")
}

fn built(command: Command) -> Command {
    let mut command = command.bin_name("pz");
    command.build();
    command
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory can't fail.
    write(&mut bytes).ok();
    String::from_utf8_lossy(&bytes).into_owned()
}
