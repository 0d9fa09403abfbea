//! The context of a failure: the calls and loops around it with their values, and the board.

use super::{Machine, Region};
use crate::diagnostic::{Code, Diagnostic, count, joined};
use crate::formats;
use crate::game::Game;
use crate::runtime::bytecode::Register;
use crate::runtime::debug_info::{LocalInfo, LocalRole};
use crate::runtime::{RunMode, Value};

/// How many of the innermost frames are described, beside the outermost.
const MAX_FRAMES: usize = 5;
const MAX_VALUES: usize = 24;
const MAX_MOVES: usize = 6;
const VALUE_WIDTH: usize = 80;
/// The lines and columns of a drawing that are shown.
const WINDOW: (usize, usize) = (25, 76);

/// The lines below a report.
#[derive(Default)]
pub(super) struct FailureNotes {
    text: String,
    values: usize,
    /// Each board that has been drawn, and what it was called.
    drawn: Vec<(String, String)>,
}

impl FailureNotes {
    pub(super) fn add_block(&mut self, block: &str) {
        self.text += block;
    }

    /// Adds a line, unless it is there already or there are too many.
    pub(super) fn add_line(&mut self, line: &str) {
        if self.values < MAX_VALUES && !self.text.lines().any(|known| known == line) {
            self.text.extend([line, "\n"]);
            self.values += 1;
        }
    }

    /// Adds `where xs = [1, 2]`, unless that would tell nothing.
    pub(super) fn add_value(&mut self, lead: &str, code: &str, value: &Value) {
        match value {
            _ if self.values >= MAX_VALUES || code.len() > VALUE_WIDTH || code.contains('\n') => {}
            Value::Function(_) => {}
            // The current board is drawn at the end.
            _ if matches!(code, "_" | "board") => {}
            Value::Board(board) => {
                let title = format!("{lead} {code} is");
                self.add_drawing(&title, code, &formats::drawing(board), (0, 0));
            }
            _ if let value = shown(value, VALUE_WIDTH)
                && value != code =>
            {
                self.add_line(&format!("{lead} {code} = {value}"));
            }
            _ => {}
        }
    }

    /// Draws a board below a title. One that is too large is cropped around `focus`, a line and a
    /// column.
    fn add_drawing(&mut self, title: &str, name: &str, drawing: &str, focus: (usize, usize)) {
        match self.drawn.iter().find(|(known, _)| known == drawing) {
            Some((_, known)) if known == name => return,
            Some((_, known)) => return self.add_line(&format!("{title}: the same as {known}")),
            None => self.drawn.push((drawing.into(), name.into())),
        }
        self.values += 1;
        let (height, width) =
            (drawing.lines().count(), drawing.lines().map(str::len).max().unwrap_or(0));
        let start = |focus: usize, size: usize, window: usize| {
            focus.saturating_sub(window / 2).min(size.saturating_sub(window))
        };
        let (top, left) = (start(focus.0, height, WINDOW.0), start(focus.1, width, WINDOW.1));
        let visible = |line: &str| {
            format!("  {}\n", String::from_iter(line.chars().skip(left).take(WINDOW.1)))
        };
        let picture: String = drawing.lines().skip(top).take(WINDOW.0).map(visible).collect();
        let cropping = match height > WINDOW.0 || width > WINDOW.1 {
            true => format!(" (cropped, from line {} and column {})", top + 1, left + 1),
            false => String::new(),
        };
        self.text += &format!("{title}{cropping}:\n{picture}");
    }

    pub(super) fn into_detail(self) -> Option<String> {
        Some(self.text).filter(|text| !text.is_empty())
    }
}

/// A value in a few words.
pub(super) fn shown(value: &Value, width: usize) -> String {
    match value {
        Value::Board(board) => format!("a {}", board.kind().name()),
        _ => value.preview(width),
    }
}

impl Machine<'_, '_> {
    /// A callback's machine adds its own frames, and the one that called it then adds the rest.
    pub(super) fn add_context(&mut self, error: &mut Diagnostic) {
        let mut notes = FailureNotes {
            text: error.detail.take().unwrap_or_default(),
            ..FailureNotes::default()
        };
        let callers = self.stack.callers.iter().rev().map(|it| (it.pc as usize, it.base as usize));
        let has_room = self.outer_depth == 0 || notes.text.lines().count() < MAX_VALUES;
        for (depth, (pc, base)) in [(self.pc, self.base)].into_iter().chain(callers).enumerate() {
            if has_room && (depth < MAX_FRAMES || depth == self.stack.callers.len()) {
                self.describe_frame(pc - 1, base, &mut notes);
            }
        }
        let is_inside_with = self.regions.iter().any(|it| matches!(it, Region::With { .. }));
        let has_changed_game = match &self.cx.test {
            Some(test) => is_inside_with || test.start != self.cx.games.revision(),
            None => error.code == Code::ExpectFailed && self.cx.mode != RunMode::Prompt,
        };
        if has_changed_game && self.outer_depth == 0 && error.code != Code::Timeout {
            self.describe_game(&mut notes);
        }
        error.detail = notes.into_detail();
    }

    /// How a variable's line in a frame's description starts, if it gets one.
    pub(super) fn lead_of(&self, role: LocalRole) -> Option<&'static str> {
        match role {
            LocalRole::Loop => Some("in the loop where"),
            LocalRole::InTest if self.is_in_property_test() => Some("where"),
            _ => None,
        }
    }

    fn describe_frame(&self, address: usize, base: usize, notes: &mut FailureNotes) {
        let script = &self.program.source_at(address).text;
        let value = |register: Register| &self.stack.values[base + register.index()];
        let mut arguments = Vec::new();
        for LocalInfo { name, register, role, .. } in self.program.debug.scope_at(address) {
            let name = &script[name.range()];
            match role {
                _ if let Some(lead) = self.lead_of(role) => {
                    notes.add_value(lead, name, value(register));
                }
                LocalRole::Parameter { passed } => {
                    let [now, passed] = [register, passed].map(|it| shown(value(it), VALUE_WIDTH));
                    if now != passed {
                        notes.add_value("where", name, value(register));
                    }
                    arguments.push(format!("{name}: {passed}"));
                }
                LocalRole::Function if !arguments.is_empty() => {
                    let arguments = joined(arguments.iter().rev().take(MAX_VALUES), ", ");
                    notes.add_line(&format!("in the call {name}({arguments})"));
                }
                _ => {}
            }
        }
    }

    fn describe_game(&mut self, notes: &mut FailureNotes) {
        let [history, moves] =
            ["history", "moves"].map(|name| self.cx.query(name).unwrap_or_default());
        let Some(game) = self.cx.games.current() else { return };
        let (steps, now) = (game.steps().len(), formats::drawing(game.board()));
        let earlier = |steps| formats::drawing(Game::board(&game.undone(steps)));
        // A property test makes its own boards, so the reader needs all that it started from.
        if self.is_in_property_test() {
            if moves.count().is_some_and(|count| count > 0) {
                notes.add_value("where", "moves", &moves);
            }
            if steps > 0 {
                notes.add_drawing(
                    "the board as it was loaded",
                    "it was loaded",
                    &earlier(steps),
                    (0, 0),
                );
            }
        }
        let mut title = String::from("the board");
        if let Some(history) = history.sequence().filter(|history| history.len() > 0) {
            let skipped = history.len().saturating_sub(MAX_MOVES as u64);
            let latest =
                joined((skipped..history.len()).map(|at| history.item(at).preview(40)), ", ");
            title += &match skipped {
                0 => format!(" after {latest}"),
                _ => format!(" after {} and then {latest}", count(skipped, "move")),
            };
        }
        notes.add_drawing(
            &title,
            "the board",
            &now,
            first_difference(&now, &earlier(steps.min(MAX_MOVES))),
        );
    }
}

/// The line and column, from 0, of the first thing in `a` that is not in `b`.
fn first_difference(a: &str, b: &str) -> (usize, usize) {
    let mut lines = a.lines().zip(b.lines()).enumerate();
    let column =
        |(a, b): (&str, &str)| a.chars().zip(b.chars()).position(|(a, b)| a != b && a != '-');
    lines.find_map(|(line, pair)| Some((line, column(pair)?))).unwrap_or_default()
}
