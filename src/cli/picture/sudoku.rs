use std::cmp::Ordering;

use anstyle::{AnsiColor, Style};

use super::{FAINT, Scale, Scene, View};
use crate::game::Step;
use crate::rules::{Cell, PlaceOutcome, Played, Square, Sudoku};

const GIVEN: Style = Style::new().bold();
const PLACED: Style = AnsiColor::BrightBlue.on_default().bold();
const REFUSED: Style = AnsiColor::Red.on_default().bold();

/// Whether a gap parts every two cells. With no signs to hold, a large grid does without, and fits.
fn has_gaps(sudoku: &Sudoku) -> bool {
    sudoku.has_signs() || sudoku.size() <= 9
}

/// A cell is its value between two marks, and any gap after it.
pub fn scale(sudoku: &Sudoku) -> Scale {
    let size = sudoku.size();
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((size, size));
    let width = size.to_string().len() + 2;
    let (cell_width, frame_width) =
        if has_gaps(sudoku) { (width + 1, 1) } else { (width, size / box_cols + 1) };
    let (cell_height, frame_height) =
        if sudoku.has_signs() { (2, 2) } else { (1, size / box_rows + 2) };
    Scale { cell: (cell_width, cell_height), frame: (frame_width, frame_height) }
}

pub fn lines(sudoku: &Sudoku, scene: &Scene<'_>, view: &View) -> Vec<String> {
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((sudoku.size(), sudoku.size()));
    let digits = sudoku.size().to_string().len();
    let grid =
        Grid { sudoku, scene, view, digits, box_rows: box_rows as i16, box_cols: box_cols as i16 };
    let gaps_before =
        |col| (view.cols.start() - 1..col).filter(|&gap| grid.has_gap_after(gap)).count();
    let number_end = |col| view.columns_before(col) * (digits + 2) + gaps_before(col) + digits + 1;
    let mut lines = vec![view.column_numbers(digits + 2, number_end)];
    for row in view.rows.start() - 1..=*view.rows.end() {
        if view.rows.contains(&row) {
            lines.push(grid.values(row));
        }
        if row % grid.box_rows == 0 || sudoku.has_signs() {
            lines.push(grid.below(row));
        }
    }
    lines
}

struct Grid<'a> {
    sudoku: &'a Sudoku,
    scene: &'a Scene<'a>,
    view: &'a View,
    digits: usize,
    box_rows: i16,
    box_cols: i16,
}

impl Grid<'_> {
    fn has_gap_after(&self, col: i16) -> bool {
        has_gaps(self.sudoku) || col % self.box_cols == 0
    }

    /// The cells of a line, with what `between` draws after column 0, 1, 2 and so on.
    fn line(&self, cell: impl Fn(i16) -> String, between: impl Fn(i16) -> String) -> String {
        let cols = self.view.cols.clone();
        let between = |col| if self.has_gap_after(col) { between(col) } else { String::new() };
        between(cols.start() - 1) + &cols.map(|col| cell(col) + &between(col)).collect::<String>()
    }

    fn values(&self, row: i16) -> String {
        let between = |col| match self.sudoku.sign(Cell::new(row, col), Cell::new(row, col + 1)) {
            Some(Ordering::Less) => "<".into(),
            Some(_) => ">".into(),
            None => self.faint(if col % self.box_cols == 0 { "│" } else { " " }),
        };
        self.view.row_number(row) + &self.line(|col| self.value(Cell::new(row, col)), between)
    }

    /// A given stands bare and a placed value in parentheses; brackets mark the last move or the cursor.
    fn value(&self, cell: Cell) -> String {
        let (text, mut marks, mut style) = match self.sudoku.square(cell) {
            Square::Empty => ("·".into(), (' ', ' '), FAINT),
            Square::Given(value) => (value.to_string(), (' ', ' '), GIVEN),
            Square::Placed(value) => (value.to_string(), ('(', ')'), PLACED),
        };
        let outcome = if let Some(Step::Move(Played::Placed(placed))) = self.scene.last_step {
            Some(placed.outcome)
        } else {
            None
        };
        if outcome.and_then(PlaceOutcome::clash) == Some(cell) {
            (marks, style) = (('!', '!'), REFUSED);
        }
        if self.scene.cursor.or_else(|| self.scene.marked()) == Some(cell) {
            let is_refused = self.scene.cursor.is_none()
                && outcome.is_some_and(|outcome| outcome != PlaceOutcome::Placed);
            (marks, style) = (('[', ']'), if is_refused { REFUSED } else { PLACED }.invert());
        }
        self.view
            .terminal
            .paint(style, format!("{}{text:>width$}{}", marks.0, marks.1, width = self.digits))
    }

    /// The signs under a row, on the box line if there is one.
    fn below(&self, row: i16) -> String {
        let fill = if row % self.box_rows == 0 { "─" } else { " " };
        let cell = |col| {
            let sign = match self.sudoku.sign(Cell::new(row, col), Cell::new(row + 1, col)) {
                Some(Ordering::Less) => "∧".into(),
                Some(_) => "∨".into(),
                None => self.faint(fill),
            };
            self.faint(&fill.repeat(self.digits)) + &sign + &self.faint(fill)
        };
        let third =
            |line: i16| usize::from(line > 0) + usize::from(line == self.sudoku.size() as i16);
        let crossing = |col: i16| match (row % self.box_rows == 0, col % self.box_cols == 0) {
            (true, true) => self
                .faint([["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][third(row)][third(col)]),
            (false, true) => self.faint("│"),
            (_, false) => self.faint(fill),
        };
        " ".repeat(self.view.margin) + &self.line(cell, crossing)
    }

    fn faint(&self, text: &str) -> String {
        if text.trim().is_empty() { text.into() } else { self.view.terminal.paint(FAINT, text) }
    }
}
