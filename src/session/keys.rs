//! The one key map, so that every front end has the same keys.

use super::{Action, PencilMode, Session};
use crate::rules::{Board, Direction, Maze};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Arrow(Direction),
    /// An arrow with Shift, or a key that turns pages.
    Scroll(Direction),
    Char(char),
    /// A digit's key with Shift, whichever character that types.
    ShiftDigit(u8),
    /// A digit that came within a moment of the key before.
    QuickDigit(u8),
    Control(char),
    Tab,
    Enter,
    Delete,
    Backspace,
    Help,
    Escape,
}

impl Session {
    pub(crate) fn action_for(&self, key: Key, board: &Board) -> Option<Action> {
        let own = match board {
            Board::Maze(maze) => self.maze_action(key, maze),
            Board::Sudoku(grid) => self.grid_action(key, grid.size() as u8),
        };
        own.or(match key {
            Key::Char('u' | 'U' | 'z') | Key::Control('z') => Some(Action::Undo),
            Key::Char('r') | Key::Control('y' | 'Z') => Some(Action::Redo),
            Key::Char('R') => Some(Action::Restart),
            Key::Char('?') => Some(Action::Hint),
            Key::Char('!' | 'v') => Some(Action::Check),
            _ => None,
        })
    }

    fn maze_action(&self, key: Key, maze: &Maze) -> Option<Action> {
        let slide = |direction| Action::Slide { direction, from: None };
        Some(match key {
            Key::Arrow(direction) => slide(direction),
            Key::Char(letter) if let Some(at) = "wsad".find(letter) => slide(Direction::ALL[at]),
            Key::Char(digit @ '1'..='9') => Action::Pick(digit as u8 - b'0'),
            Key::QuickDigit(digit) => Action::Pick(digit),
            Key::Tab => Action::Pick(maze.player_after(self.mover(maze)).number()),
            Key::Char('c') => Action::SwitchOpponent,
            Key::Backspace => Action::Undo,
            _ => return None,
        })
    }

    fn grid_action(&self, key: Key, size: u8) -> Option<Action> {
        let write = |value, pencil| match value {
            0 => Some(Action::Clear),
            _ => (value <= size).then_some(Action::Write { value, pencil }),
        };
        Some(match key {
            Key::Arrow(direction) => Action::MoveCursor { direction, extends: false },
            Key::Scroll(direction) => Action::MoveCursor { direction, extends: true },
            Key::Control('a') => Action::SelectAll,
            Key::Char(' ') if self.pencil == PencilMode::Off => {
                Action::TakePencil(PencilMode::Centre)
            }
            Key::Char(' ') => Action::TakePencil(PencilMode::Off),
            Key::Char('*' | 'w') => Action::MarkAll,
            Key::Delete | Key::Backspace => Action::Clear,
            Key::Char(figure) => write(figure.to_digit(36)? as u8, None)?,
            Key::QuickDigit(digit) => match self.just_written {
                Some((tens @ ..=2, _)) if tens * 10 + digit <= size => {
                    Action::Rewrite(tens * 10 + digit)
                }
                _ => write(digit, None)?,
            },
            Key::ShiftDigit(digit) => write(digit, Some(PencilMode::Corner))?,
            Key::Control(digit) => write(digit.to_digit(10)? as u8, Some(PencilMode::Centre))?,
            _ => return None,
        })
    }
}
