//! The interactive prompt.

mod debugger;
mod editor;
mod highlight;
mod history;
mod input;
mod recap;

use std::io::ErrorKind;

use rustyline::error::ReadlineError;

pub(super) use debugger::debug;
use editor::{LineEditor, line_editor};
use history::HistoryFile;
use recap::recap;

use super::terminal::{Terminal, broken_terminal, keep_mode};
use super::{Console, signals, status};
use crate::assist::{Checkpoint, run_input};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::picture::{Look, player_look};
use crate::report::printable;
use crate::rules::Board;
use crate::runtime::{Result, Resume, RunOutcome, Runtime};

const GREETING: &str = concat!(
    "pz ",
    env!("CARGO_PKG_VERSION"),
    ". `help` explains the games, Tab completes, and Ctrl-D leaves.\n"
);
const FIRST_STEPS: &str = "\
To start, type one of these:
  load sample_maze()      then  slide p1 down    or  play
  load sample_sudoku()    then  place 2 at r1c2  or  hint
  load \"your-file.txt\"
For a campaign of levels, leave and run `pz play`.
";

pub(crate) fn run(mut interpreter: Runtime, console: &mut Console) -> Result<u8> {
    signals::survive_interrupts(true);
    console.is_at_prompt = true;
    console.pauses_at_failure = false;
    let _mode = keep_mode(console.stdout);
    let mut editor = line_editor(console.stdout, &interpreter).map_err(broken_terminal)?;
    console.tell(GREETING);
    let mut history = HistoryFile::open(&mut editor, console);
    if interpreter.games.current().is_none() {
        console.tell(FIRST_STEPS);
    }
    recap(&Checkpoint::default(), &interpreter.games, console)?;
    match read_and_run(&mut interpreter, (&mut editor, &mut history), None, console)? {
        Resume::Quit(status) => Ok(status),
        Resume::Continue | Resume::Next => Ok(status::SUCCESS),
    }
}

/// The read-eval-print loop. `paused_at` is the debugger's place, if this is the debugger.
fn read_and_run(
    interpreter: &mut Runtime,
    (editor, history): (&mut LineEditor, &mut HistoryFile),
    paused_at: Option<&str>,
    console: &mut Console,
) -> Result<Resume> {
    loop {
        if let Some(assistant) = editor.helper_mut() {
            assistant.catch_up(interpreter);
        }
        let label = label(interpreter.games.current(), paused_at, console.stdout);
        let input = match input::read(editor, &label) {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Resume::Quit(status::SUCCESS)),
            Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
                console.fail(&[Diagnostic::new(
                    Code::NotText,
                    "that input was not UTF-8, so it was dropped",
                )]);
                continue;
            }
            Err(cause) => return Err(broken_terminal(cause)),
        };
        history.add(&input, editor, console);
        match (paused_at, input.trim()) {
            (Some(_), "continue") => return Ok(Resume::Continue),
            (Some(_), "next") => return Ok(Resume::Next),
            _ => {}
        }
        let (asks_for_help, is_other_debuggers_word) =
            (input.trim() == "help", matches!(input.trim(), "step" | "s" | "n" | "c" | "cont"));
        let before = Checkpoint::of(&interpreter.games);
        console.drawn_revision = None;
        console.settings.stop.clear();
        let timer = console.start_timer();
        let ending = run_input(interpreter, input, console);
        drop(timer);
        if let RunOutcome::Quit(status, _) = ending {
            return Ok(Resume::Quit(status));
        }
        // The error comes last, where a tall board can't push it off the screen.
        recap(&before, &interpreter.games, console)?;
        let has_failed = console.status_of(ending) == status::ERROR;
        if paused_at.is_some() && (asks_for_help || is_other_debuggers_word && has_failed) {
            console.tell(debugger::INSTRUCTIONS);
        }
        console.flush()?;
    }
}

/// The file, or the debugger's place, and whose turn it is, plain and in colour.
fn label(game: Option<&Game>, paused_at: Option<&str>, terminal: Terminal) -> (String, String) {
    let name = game.map_or("pz".into(), |game| {
        format!("{:.30}", printable(game.origin.as_deref().unwrap_or(game.board().kind().name())))
    });
    let name = paused_at.map_or(name, String::from);
    let (state, look) = match game.map(Game::board) {
        Some(Board::Maze(maze)) if let Some(winner) = maze.winner() => {
            (format!(" {winner} won"), player_look(winner))
        }
        Some(Board::Maze(maze)) if !maze.is_over() => {
            (format!(" {}", maze.turn()), player_look(maze.turn()))
        }
        Some(Board::Maze(_)) => (" over".into(), Look::PLAIN),
        Some(board) if board.is_over() => (" solved".into(), Look::PLAIN),
        _ => (String::new(), Look::PLAIN),
    };
    let plain = format!("{name}{state}> ");
    (plain, terminal.render(&(Look::BOLD.on(name) + look.on(state) + "> ")))
}
