//! A browser's buttons and keys, as actions of the session.

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Direction};
use crate::session::{Action, Key, PencilMode, ViewModel};

const MOST_VALUES_A_ROW: usize = 9;

/// The parts of a `KeyboardEvent`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct KeyPress {
    key: String,
    code: String,
    shift: bool,
    control: bool,
    /// Whether it comes from holding the key down.
    pub repeat: bool,
    /// Whether it came within a moment of the key before.
    quick: bool,
}

impl KeyPress {
    pub(super) fn key(&self, board: &Board) -> Option<Key> {
        let arrow = if self.shift || self.control { Key::Scroll } else { Key::Arrow };
        let digit = self.code.strip_prefix("Digit").and_then(|digit| digit.parse::<u8>().ok());
        let typed = self.key.parse::<char>().ok();
        Some(match (&*self.key, typed, digit) {
            ("Tab", ..) => Key::Tab,
            ("Delete", ..) => Key::Delete,
            ("Backspace", ..) => Key::Backspace,
            (name, None, _) => {
                arrow(Direction::from_letter(name.strip_prefix("Arrow")?.chars().next()?)?)
            }
            (.., Some(digit)) if self.control => Key::Control(char::from_digit(digit.into(), 10)?),
            (_, Some('z' | 'Z'), _) if self.control && self.shift => Key::Control('Z'),
            (_, Some(letter), _) if self.control => Key::Control(letter.to_ascii_lowercase()),
            // Some keyboards need Shift for the digit itself.
            (_, Some(figure @ '0'..='9'), _) if self.quick => Key::QuickDigit(figure as u8 - b'0'),
            (_, Some(figure @ '0'..='9'), _) => Key::Char(figure),
            (.., Some(digit)) if self.shift && board.maze().is_none() => Key::ShiftDigit(digit),
            (_, Some(letter), _) => Key::Char(letter),
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Button {
    label: String,
    /// For a label that is only a sign.
    name: Option<&'static str>,
    action: Action,
    is_on: Option<bool>,
    is_enabled: bool,
}

impl Button {
    fn new(label: impl ToString, action: Action) -> Self {
        Self { label: label.to_string(), name: None, action, is_on: None, is_enabled: true }
    }

    fn switch(label: impl ToString, action: Action, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..Self::new(label, action) }
    }
}

/// Row by row. A game has the same ones from start to end, so none moves under a finger.
pub(super) fn buttons(puzzle: &Board, model: &ViewModel) -> Vec<Vec<Button>> {
    let mut rows = Vec::new();
    if let Board::Maze(maze) = puzzle {
        let pick = |player: crate::rules::Player| {
            Button::switch(player, Action::Pick(player.number()), model.mover == Some(player))
        };
        let opponent = |is_on| Button::switch("Play the computer", Action::SwitchOpponent, is_on);
        let picks = maze.players().filter(|_| model.can_pick).map(pick);
        rows.push(picks.chain(model.opponent.map(opponent)).collect());
        let arrows = [
            ("←", Direction::Left),
            ("↑", Direction::Up),
            ("↓", Direction::Down),
            ("→", Direction::Right),
        ];
        rows.push(Vec::from(arrows.map(|(sign, direction)| Button {
            name: Some(direction.name()),
            ..Button::new(sign, Action::Slide { direction, from: None })
        })));
    } else {
        let size = puzzle.rows();
        let values =
            (1..=size as u8).map(|value| Button::new(value, Action::Write { value, pencil: None }));
        let mut pad =
            values.chain([Button { name: Some("Clear"), ..Button::new("⌫", Action::Clear) }]);
        let lines = (size + 1).div_ceil(MOST_VALUES_A_ROW);
        rows.extend((0..lines).map(|_| pad.by_ref().take((size + 1).div_ceil(lines)).collect()));
        let pencils = [
            ("Value", PencilMode::Off),
            ("Corner", PencilMode::Corner),
            ("Centre", PencilMode::Centre),
        ];
        let pencils = pencils
            .map(|(label, it)| Button::switch(label, Action::TakePencil(it), model.pencil == it));
        rows.push(
            pencils.into_iter().chain([Button::new("Fill marks", Action::MarkAll)]).collect(),
        );
    }
    let common = [
        ("Undo", Action::Undo, model.can_undo),
        ("Redo", Action::Redo, model.can_redo),
        ("Restart", Action::Restart, model.can_restart),
        ("Check", Action::Check, true),
        ("Hint", Action::Hint, true),
    ];
    rows.push(
        common
            .map(|(label, action, is_enabled)| Button { is_enabled, ..Button::new(label, action) })
            .into(),
    );
    rows.retain(|row| !row.is_empty());
    rows
}

/// Each key, and what it does.
pub(super) fn key_help(puzzle: &Board, model: &ViewModel) -> Vec<(&'static str, &'static str)> {
    let is_grid = puzzle.maze().is_none();
    let keys = [
        (!is_grid, "Arrows", "slide"),
        (model.can_pick, "Tab", "pick who moves"),
        (model.opponent.is_some(), "c", "play the computer"),
        (is_grid, "Arrows", "move"),
        (is_grid, "Shift+arrows", "select"),
        (is_grid, "Digits", "write"),
        (is_grid && puzzle.rows() > 9, "a, b…", "10, 11…"),
        (is_grid, "Shift+digit", "corner mark"),
        (is_grid, "Ctrl+digit", "centre mark"),
        (is_grid, "Space", "pencil"),
        (is_grid, "w", "fill marks"),
        (is_grid, "Delete", "clear"),
        (true, "u", "undo"),
        (true, "r", "redo"),
        (true, "R", "restart"),
        (true, "v", "check"),
        (true, "?", "hint"),
    ];
    keys.into_iter().filter_map(|(applies, key, effect)| applies.then_some((key, effect))).collect()
}
