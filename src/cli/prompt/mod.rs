//! The interactive prompt.

mod editor;
mod highlight;
mod history;
mod input;
mod recap;

use std::io::ErrorKind;

use rustyline::error::ReadlineError;

use editor::line_editor;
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
use crate::runtime::{Ending, Interpreter, Result};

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

pub(crate) fn run(mut interpreter: Interpreter, console: &mut Console) -> Result<u8> {
    signals::survive_interrupts();
    console.is_at_prompt = true;
    let _mode = keep_mode(console.stdout);
    let mut editor = line_editor(console.stdout, &interpreter).map_err(broken_terminal)?;
    console.tell(GREETING);
    let mut history = HistoryFile::open(&mut editor, console);
    if interpreter.games.current().is_none() {
        console.tell(FIRST_STEPS);
    }
    recap(&Checkpoint::default(), &interpreter.games, console)?;
    loop {
        if let Some(assistant) = editor.helper_mut() {
            assistant.catch_up(&interpreter);
        }
        let label = label(interpreter.games.current(), console.stdout);
        let input = match input::read(&mut editor, &label) {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(status::SUCCESS),
            Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
                console.fail(&[Diagnostic::new(
                    Code::NotText,
                    "that input was not UTF-8, so it was dropped",
                )]);
                continue;
            }
            Err(cause) => return Err(broken_terminal(cause)),
        };
        history.add(&input, &mut editor, console);
        let before = Checkpoint::of(&interpreter.games);
        console.drawn_revision = None;
        console.settings.stop.clear();
        let timer = console.start_timer();
        let ending = run_input(&mut interpreter, input, console);
        drop(timer);
        if let Ending::Quit(status, _) = ending {
            return Ok(status);
        }
        // The error comes last, where a tall board can't push it off the screen.
        recap(&before, &interpreter.games, console)?;
        console.status_of(ending);
        console.flush()?;
    }
}

/// The file and whose turn it is, plain and in colour.
fn label(game: Option<&Game>, terminal: Terminal) -> (String, String) {
    let name = game.map_or("pz".into(), |game| {
        format!("{:.30}", printable(game.origin.as_deref().unwrap_or(game.board().kind().name())))
    });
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
