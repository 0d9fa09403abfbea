use std::cmp::Ordering;

use super::{Colour, Line, Look, Scale, Scene, View};
use crate::game::Step;
use crate::rules::{Cell, PlaceOutcome, Played, Square, Sudoku};

const GIVEN: Look = Look::BOLD;
const PLACED: Look = Look::BOLD.coloured(Colour::Blue);
const REFUSED: Look = Look::BOLD.coloured(Colour::Red);
const LIT: Look = Look::BOLD.coloured(Colour::Yellow);

/// Whether a gap parts every two cells. With no signs to hold, a large grid does without, and fits.
fn has_gaps(sudoku: &Sudoku) -> bool {
    sudoku.has_signs() || sudoku.size() <= 9
}

/// A cell is its value between two marks, and any gap after it. Pencil marks widen it, as far as
/// `room` allows.
pub fn scale(sudoku: &Sudoku, scene: &Scene<'_>, room: usize) -> Scale {
    let size = sudoku.size();
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((size, size));
    let width = size.to_string().len() + 2;
    let (cell_width, frame_width) =
        if has_gaps(sudoku) { (width + 1, 1) } else { (width, size / box_cols + 1) };
    let (cell_height, frame_height) =
        if sudoku.has_signs() { (2, 2) } else { (1, size / box_rows + 2) };
    let spare = (room.saturating_sub(frame_width) / size).saturating_sub(cell_width) / 2;
    let padding = if scene.overlay.marks.is_empty() { 0 } else { spare.min(size.min(9) / 3) };
    Scale { cell: (cell_width + 2 * padding, cell_height), frame: (frame_width, frame_height) }
}

pub fn lines(sudoku: &Sudoku, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<Line> {
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((sudoku.size(), sudoku.size()));
    let digits = sudoku.size().to_string().len();
    let padding = (scale.cell.0 - digits - 2) / 2;
    let width = digits + 2 + 2 * padding;
    let grid = Grid {
        sudoku,
        scene,
        view,
        digits,
        padding,
        box_rows: box_rows as i16,
        box_cols: box_cols as i16,
    };
    let gaps_before =
        |col| (view.cols.start() - 1..col).filter(|&gap| grid.has_gap_after(gap)).count();
    let number_end =
        |col| view.columns_before(col) * width + gaps_before(col) + padding + digits + 1;
    let mut lines = vec![view.column_numbers(width, number_end)];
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
    /// The room for pencil marks, on each side of a value.
    padding: usize,
    box_rows: i16,
    box_cols: i16,
}

impl Grid<'_> {
    fn has_gap_after(&self, col: i16) -> bool {
        has_gaps(self.sudoku) || col % self.box_cols == 0
    }

    /// The cells of a line, with what `between` draws after column 0, 1, 2 and so on.
    fn line(&self, cell: impl Fn(i16) -> Line, between: impl Fn(i16) -> Line) -> Line {
        let cols = self.view.cols.clone();
        let between = |col| if self.has_gap_after(col) { between(col) } else { Line::default() };
        between(cols.start() - 1) + cols.map(|col| cell(col) + between(col)).collect::<Line>()
    }

    fn values(&self, row: i16) -> Line {
        let between = |col| match self.sudoku.sign(Cell::new(row, col), Cell::new(row, col + 1)) {
            Some(Ordering::Less) => "<".into(),
            Some(_) => ">".into(),
            None => self.faint(if col % self.box_cols == 0 { "│" } else { " " }),
        };
        self.view.row_number(row) + self.line(|col| self.value(Cell::new(row, col)), between)
    }

    /// A given stands bare and a placed value in parentheses; brackets mark the last move or the cursor.
    fn value(&self, cell: Cell) -> Line {
        let (text, mut marks, mut look) = match self.sudoku.square(cell) {
            Square::Empty => ("·".into(), (' ', ' '), Look::FAINT),
            Square::Given(value) => (value.to_string(), (' ', ' '), GIVEN),
            Square::Placed(value) => (value.to_string(), ('(', ')'), PLACED),
        };
        let overlay = &self.scene.overlay;
        if overlay.lit.contains(&cell) {
            (marks, look) = (('*', '*'), LIT);
        }
        let outcome = if let Some(Step::Move(Played::Placed(placed))) = self.scene.last_step {
            Some(placed.outcome)
        } else {
            None
        };
        if outcome.and_then(PlaceOutcome::clash) == Some(cell) || overlay.wrong.contains(&cell) {
            (marks, look) = (('!', '!'), REFUSED);
        }
        if overlay.cursor.or_else(|| self.scene.marked()) == Some(cell) {
            let is_refused = match overlay.cursor {
                Some(_) => overlay.wrong.contains(&cell),
                None => outcome.is_some_and(|outcome| outcome != PlaceOutcome::Placed),
            };
            (marks, look) = (
                if overlay.wrong.contains(&cell) { ('!', '!') } else { ('[', ']') },
                if is_refused { REFUSED } else { PLACED }.inverted(),
            );
        }
        let width = self.digits + 2 + 2 * self.padding;
        let is_bare = marks.0 == ' ';
        let pencilled = overlay.small_marks(cell, if is_bare { width } else { width - 2 });
        match pencilled.filter(|_| self.sudoku.value(cell).is_none()) {
            Some(small) if is_bare => format!("{small:^width$}").into(),
            Some(small) => look.on(format!("{}{small:^2$}{}", marks.0, marks.1, width - 2)),
            None => {
                let value = format!("{}{text:>2$}{}", marks.0, marks.1, self.digits);
                look.on(format!("{value:^width$}"))
            }
        }
    }

    /// The signs under a row, on the box line if there is one.
    fn below(&self, row: i16) -> Line {
        let fill = if row % self.box_rows == 0 { "─" } else { " " };
        let cell = |col| {
            let sign = match self.sudoku.sign(Cell::new(row, col), Cell::new(row + 1, col)) {
                Some(Ordering::Less) => "∧".into(),
                Some(_) => "∨".into(),
                None => self.faint(fill),
            };
            self.faint(&fill.repeat(self.digits + self.padding))
                + sign
                + self.faint(&fill.repeat(self.padding + 1))
        };
        let third =
            |line: i16| usize::from(line > 0) + usize::from(line == self.sudoku.size() as i16);
        let crossing = |col: i16| match (row % self.box_rows == 0, col % self.box_cols == 0) {
            (true, true) => self
                .faint([["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][third(row)][third(col)]),
            (false, true) => self.faint("│"),
            (_, false) => self.faint(fill),
        };
        Line::from(" ".repeat(self.view.margin)) + self.line(cell, crossing)
    }

    fn faint(&self, text: &str) -> Line {
        if text.trim().is_empty() { text.into() } else { Look::FAINT.on(text) }
    }
}
