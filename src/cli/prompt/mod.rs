//! The interactive prompt.

mod editor;
mod highlight;
mod history;
mod input;
mod recap;

use rustyline::error::ReadlineError;

use editor::line_editor;
use history::History;
use recap::recap;

use super::terminal::{Terminal, broken_terminal};
use super::{Console, signals, status};
use crate::assist::Before;
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::game::Game;
use crate::picture::{Look, player_look};
use crate::report::printable;
use crate::rules::Board;
use crate::runtime::{Ending, Interpreter, Mode, Result};

const GREETING: &str = concat!(
    "pz ",
    env!("CARGO_PKG_VERSION"),
    ". `help` lists the commands, Tab completes, and Ctrl-D leaves.\n"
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
    #[cfg(unix)]
    let _mode = super::terminal::keep_mode(console.stdout);
    let mut editor = line_editor(console.stdout, &interpreter).map_err(broken_terminal)?;
    console.tell(GREETING);
    let mut history = History::open(&mut editor, console);
    if interpreter.games.current().is_none() {
        console.tell(FIRST_STEPS);
    }
    recap(&Before::default(), &interpreter.games, console)?;
    loop {
        editor.helper_mut().into_iter().for_each(|assistant| assistant.catch_up(&interpreter));
        let input =
            match input::read(&mut editor, &label(interpreter.games.current(), console.stdout)) {
                Ok(input) => input,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => return Ok(status::SUCCESS),
                Err(ReadlineError::Io(cause))
                    if cause.kind() == std::io::ErrorKind::InvalidData =>
                {
                    console.fail(&[Diagnostic::new(
                        Code::NotText,
                        "that input was not UTF-8, so it was dropped",
                    )]);
                    continue;
                }
                Err(cause) => return Err(broken_terminal(cause)),
            };
        history.add(&input, &mut editor, console);
        let before = Before::of(&interpreter.games);
        console.drawn_revision = None;
        console.settings.stop.clear();
        let timer = console.start_timer();
        let ending = interpreter.run(&Source::new("<input>", input), Mode::Prompt, console);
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
