//! Running a script, some code, or the prompt.

use std::io::{IsTerminal, Read};
use std::path::Path;

use clap::CommandFactory;

use crate::cli::arguments::CliArguments;
use crate::cli::{Console, prompt, status};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::game::Games;
use crate::library::{LIBRARY, has_script_extension};
use crate::runtime::{FileKind, Host, Result, RunMode, RunOutcome, Runtime, Settings};

const STANDARD_INPUT: &str = "-";

pub(crate) fn script(path: &Path, args: Vec<String>, console: &mut Console) -> Result<u8> {
    let mut interpreter = Runtime::new(LIBRARY, Settings { args, ..console.settings.clone() });
    let ending = run_file(&mut interpreter, path, console)?;
    Ok(leave(interpreter, console.status_of(ending)))
}

pub(crate) fn without_subcommand(arguments: CliArguments, console: &mut Console) -> Result<u8> {
    let CliArguments { mut file, mut args, eval, interactive, reading, .. } = arguments;
    if let Some(first) = file.take_if(|_| eval.is_some()) {
        args.insert(0, first.to_string_lossy().into());
    }
    let is_board = file.as_deref().is_some_and(|path| reading.name.is_some() || !is_script(path));
    let goes_on = interactive || is_board || (file.is_none() && eval.is_none());
    let has_prompt = goes_on && std::io::stdin().is_terminal();
    let mut interpreter = Runtime::new(LIBRARY, Settings { args, ..console.settings.clone() });
    if has_prompt {
        interpreter.games = Games::keeping_games();
    }

    let timer = console.start_timer();
    let ending = match (file.as_deref(), eval) {
        (_, Some(code)) => {
            interpreter.run(&Source::new("<code>", code), RunMode::CommandLine, console)
        }
        (Some(path), _) if is_board => {
            let hint = reading.hint()?;
            let game = console.load(|loader| loader.game(path, hint));
            interpreter.games.load(game.map_err(|error| with_advice(error, path))?);
            RunOutcome::Finished
        }
        (Some(path), _) => run_file(&mut interpreter, path, console)?,
        (None, None) => RunOutcome::Finished,
    };
    let has_quit = matches!(ending, RunOutcome::Quit(..));
    let status = console.status_of(ending);
    if has_prompt && !has_quit {
        drop(timer);
        interpreter.settings.folder.clear();
        return prompt::run(interpreter, console);
    }
    if !goes_on || has_quit || status != status::SUCCESS {
        return Ok(leave(interpreter, status));
    }
    let ending = run_file(&mut interpreter, Path::new(STANDARD_INPUT), console)?;
    Ok(leave(interpreter, console.status_of(ending)))
}

fn run_file(interpreter: &mut Runtime, path: &Path, console: &mut Console) -> Result<RunOutcome> {
    let source = console.files().read_source(path, FileKind::Script)?;
    interpreter.settings = interpreter.settings.beside(path);
    Ok(interpreter.run(&source, RunMode::File, console))
}

/// The process is about to end, and freeing millions of values one by one would only delay it.
fn leave(interpreter: Runtime, status: u8) -> u8 {
    std::mem::forget(interpreter);
    status
}

/// Anything else is a puzzle, so that a `#!` line in `level.txt` can't make pz run it.
fn is_script(path: &Path) -> bool {
    let starts_with_shebang = || {
        let mut start = [0; 2];
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && &start == b"#!"
    };
    let is_command = || path.extension().is_none() && is_executable(path) && starts_with_shebang();
    path == Path::new(STANDARD_INPUT) || has_script_extension(path) || is_command()
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |about| std::os::unix::fs::MetadataExt::mode(&about) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_| false;
    path.is_file() && path.metadata().is_ok_and(may_run)
}

/// What was taken for a puzzle file may be a mistyped subcommand, or a script under another name.
fn with_advice(error: Diagnostic, path: &Path) -> Diagnostic {
    let has_shebang =
        || error.labels.iter().flat_map(|it| &it.source).any(|it| it.text.starts_with("#!"));
    match error.code {
        Code::CannotRead => error.suggest(
            &path.to_string_lossy(),
            CliArguments::command().get_subcommands().map(clap::Command::get_name),
        ),
        _ if matches!(error.code, Code::NoPuzzle | Code::UnknownFormat) || has_shebang() => {
            error.help("if this is a script, run it with `pz run`, or give it the extension .pz")
        }
        _ => error,
    }
}
