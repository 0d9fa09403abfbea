//! `play`: the game under the arrow keys.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{execute, queue};

use crate::cli::terminal::{Terminal, broken_terminal};
use crate::game::{Game, Games, narrate};
use crate::picture::{Scene, player_look};
use crate::rules::{Address, Board, Cell, Direction, Move, Placement, Slide};
use crate::runtime::{Result, Stop};

/// The terminal in raw mode on its second screen. Dropping it restores both, in a panic too.
struct Screen {
    _restoration: crate::tools::Cleanup,
}

impl Screen {
    fn take() -> io::Result<Self> {
        let ((), _restoration) =
            crate::tools::Cleanup::with(|| enable_raw_mode().map(|()| ((), restore)))?;
        let screen = Self { _restoration };
        execute!(io::stdout(), EnterAlternateScreen, Hide).map(|()| screen)
    }

    fn draw(&self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        for (line, row) in text.lines().zip(0..) {
            queue!(
                out,
                MoveTo(0, row),
                crossterm::style::Print(line),
                Clear(ClearType::UntilNewLine)
            )?;
        }
        queue!(out, Clear(ClearType::FromCursorDown))?;
        out.flush()
    }
}

fn restore() {
    // These fail only if the terminal is gone.
    execute!(io::stdout(), Show, LeaveAlternateScreen).ok();
    disable_raw_mode().ok();
}

pub fn run(games: &mut Games, terminal: Terminal, stop: &Stop) -> Result {
    let screen = Screen::take().map_err(broken_terminal)?;
    let mut controls = Controls { cursor: Cell::new(1, 1), news: String::new() };
    let mut is_stale = true;
    while !stop.is_requested() {
        if let Some(game) = games.current().filter(|_| is_stale) {
            screen.draw(&controls.page(game, terminal)).map_err(broken_terminal)?;
        }
        is_stale = event::poll(Duration::from_millis(100)).map_err(broken_terminal)?;
        if is_stale
            && let Event::Key(key) = event::read().map_err(broken_terminal)?
            && !key.is_release()
            && !controls.press(key, games)
        {
            break;
        }
    }
    Ok(())
}

struct Controls {
    /// In a sudoku, where a digit goes.
    cursor: Cell,
    news: String,
}

impl Controls {
    fn page(&self, game: &Game, terminal: Terminal) -> String {
        let board = game.board();
        let keys = match board {
            _ if board.is_over() => "The game is over.".into(),
            Board::Maze(maze) => {
                format!(
                    "Arrows slide {}.",
                    terminal.render(&player_look(maze.turn()).on(maze.turn().to_string()))
                )
            }
            Board::Sudoku(sudoku) if sudoku.size() > 9 => {
                "Arrows move; 1-9 place, and a, b, … place 10, 11, ….".into()
            }
            Board::Sudoku(_) => "Arrows move; digits place.".into(),
        };
        let cursor = matches!(board, Board::Sudoku(_)).then_some(self.cursor);
        let mut scene = Scene::new(board, game.steps().last());
        scene.overlay.cursor = cursor;
        let picture = terminal.board_in_window(&scene, 2);
        format!("{picture}{}\n{keys} u undo, r redo, Esc leaves.", self.news)
    }

    /// Acts on a key, and tells whether play goes on.
    fn press(&mut self, key: KeyEvent, games: &mut Games) -> bool {
        let Some(game) = games.current() else { return false };
        let (board, can_undo, can_redo) =
            (game.board(), !game.steps().is_empty(), game.redoable() > 0);
        let arrows = [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right];
        let direction =
            arrows.iter().position(|&arrow| arrow == key.code).map(|index| Direction::ALL[index]);
        let attempt = match (key.code, board, direction) {
            (KeyCode::Char('c' | 'd'), ..) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return false;
            }
            (KeyCode::Esc | KeyCode::Char('q'), ..) => return false,
            (KeyCode::Char('u' | 'U' | 'z') | KeyCode::Backspace, ..) => {
                games.undo(can_undo.into());
                self.news =
                    if can_undo { "took back 1 step" } else { "there is nothing to undo" }.into();
                None
            }
            (KeyCode::Char('r' | 'R'), ..) => {
                games.redo(can_redo.into());
                self.news = games
                    .current()
                    .filter(|_| can_redo)
                    .map_or("there is nothing to redo".into(), narrate);
                None
            }
            (_, Board::Maze(maze), Some(direction)) if !maze.is_over() => {
                Some(Move::Slide(Slide { player: maze.turn(), direction }))
            }
            (_, Board::Sudoku(_), Some(direction)) => {
                self.cursor = Some(self.cursor.step(direction))
                    .filter(|&cell| board.contains(cell))
                    .unwrap_or(self.cursor);
                None
            }
            (KeyCode::Char(digit), Board::Sudoku(sudoku), _) => {
                let value = digit.to_digit(36).filter(|&value| sudoku.is_value(value as u8));
                value.map(|value| {
                    Move::Place(Placement {
                        address: Address::Cell(self.cursor),
                        value: value.into(),
                    })
                })
            }
            _ => None,
        };
        if let Some(attempt) = attempt
            && let Some(game) = games.current_mut()
        {
            game.play(attempt);
            self.news = narrate(game);
        }
        true
    }
}
