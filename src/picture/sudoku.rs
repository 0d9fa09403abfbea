use super::clues::{DrawnClues, Wall};
use super::{Colour, Line, Look, Scale, Scene, View};
use crate::game::Step;
use crate::rules::{Cell, PlaceOutcome, Played, Square, Sudoku};

const GIVEN: Look = Look::BOLD;
const PLACED: Look = Look::BOLD.coloured(Colour::Blue);
const REFUSED: Look = Look::BOLD.coloured(Colour::Red);
const LIT: Look = Look::BOLD.coloured(Colour::Yellow);

/// The corner where walls meet, by which go up, down, left and right from it, lowest bit first.
const CORNERS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// Whether a gap parts every two cells. With nothing to hold, a large grid does without, and fits.
fn has_gaps(sudoku: &Sudoku, drawn: &DrawnClues<'_>) -> bool {
    drawn.needs_gaps() || sudoku.size() <= 9
}

/// A cell is its value between two marks, and any gap after it. Pencil marks widen it, as far as
/// `room` allows.
pub(crate) fn scale(sudoku: &Sudoku, scene: &Scene<'_>, room: usize) -> Scale {
    let (size, drawn) = (sudoku.size(), DrawnClues::of(sudoku));
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((size, size));
    let width = size.to_string().len() + 2;
    let (cell_width, frame_width) =
        if has_gaps(sudoku, &drawn) { (width + 1, 1) } else { (width, size / box_cols + 1) };
    let (cell_height, frame_height) =
        if drawn.needs_gaps() { (2, 2) } else { (1, size / box_rows + 2) };
    let spare = (room.saturating_sub(frame_width) / size).saturating_sub(cell_width) / 2;
    let padding = if scene.overlay.marks.is_empty() { 0 } else { spare.min(size.min(9) / 3) };
    Scale { cell: (cell_width + 2 * padding, cell_height), frame: (frame_width, frame_height) }
}

pub(crate) fn lines(sudoku: &Sudoku, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<Line> {
    let (box_rows, box_cols) = sudoku.shape().boxes().unwrap_or((sudoku.size(), sudoku.size()));
    let digits = sudoku.size().to_string().len();
    let padding = (scale.cell.0 - digits - 2) / 2;
    let width = digits + 2 + 2 * padding;
    let grid = Grid {
        sudoku,
        drawn: DrawnClues::of(sudoku),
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
        if row % grid.box_rows == 0 || grid.drawn.needs_gaps() {
            lines.push(grid.below(row));
        }
    }
    lines
}

struct Grid<'a> {
    sudoku: &'a Sudoku,
    drawn: DrawnClues<'a>,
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
        has_gaps(self.sudoku, &self.drawn) || col % self.box_cols == 0
    }

    /// The cells of a line, with what `between` draws after column 0, 1, 2 and so on.
    fn line(&self, cell: impl Fn(i16) -> Line, between: impl Fn(i16) -> Line) -> Line {
        let cols = self.view.cols.clone();
        let between = |col| if self.has_gap_after(col) { between(col) } else { Line::default() };
        between(cols.start() - 1) + cols.map(|col| cell(col) + between(col)).collect::<Line>()
    }

    fn values(&self, row: i16) -> Line {
        let between = |col| {
            let (a, b) = (Cell::new(row, col), Cell::new(row, col + 1));
            self.mark(a, b, ['<', '>']).unwrap_or_else(|| self.wall(a, b, ["│", "┊", "┃"], 1))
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
        if self.scene.marked() == Some(cell) {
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

    /// The walls under a row with the signs on them, and the totals of the cages that start below.
    fn below(&self, row: i16) -> Line {
        let total = |col| self.drawn.totals.get(&Cell::new(row + 1, col)).map(i64::to_string);
        // A total's first figure takes the corner's place, and its second the next.
        let figure = |col, at| Some(Line::from(total(col)?.get(at..=at)?));
        let cell = |col| {
            let (a, b) = (Cell::new(row, col), Cell::new(row + 1, col));
            let wall = |length| self.wall(a, b, ["─", "┈", "━"], length);
            figure(col, 1).unwrap_or_else(|| wall(1))
                + wall(self.digits + self.padding - 1)
                + self.mark(a, b, ['∧', '∨']).unwrap_or_else(|| wall(1))
                + wall(self.padding + 1)
        };
        let corner = |col| {
            let first = figure(col + 1, 0).filter(|_| self.view.cols.contains(&(col + 1)));
            first.unwrap_or_else(|| self.corner(row, col))
        };
        Line::from(" ".repeat(self.view.margin)) + self.line(cell, corner)
    }

    /// The sign or the clue between a cell and the next.
    fn mark(&self, a: Cell, b: Cell, [less, greater]: [char; 2]) -> Option<Line> {
        let sign = self.sudoku.sign(a, b).map(|order| if order.is_lt() { less } else { greater });
        sign.or_else(|| self.drawn.marks.get(&(a, b)).copied()).map(Line::from)
    }

    /// Among cages, a box's edge is dotted, and heavy where a cage's runs along it.
    fn wall(&self, a: Cell, b: Cell, [plain, dotted, heavy]: [&str; 3], length: usize) -> Line {
        let stroke = match self.drawn.wall(a, b) {
            Wall { is_box: false, is_cage: false } => " ",
            Wall { is_box: true, is_cage: true } => heavy,
            Wall { is_box: true, is_cage: false } if self.drawn.has_cages() => dotted,
            _ => plain,
        };
        faint(&stroke.repeat(length))
    }

    /// Where the walls meet at the lower right of a cell.
    fn corner(&self, row: i16, col: i16) -> Line {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| Cell::new(row + i, col + j));
        let arms = [(b, d), (a, c), (c, d), (a, b)].map(|(a, b)| self.drawn.wall(a, b));
        let is_solid =
            |wall: &Wall| if self.drawn.has_cages() { wall.is_cage } else { wall.is_box };
        match arms.iter().fold(0, |bits, wall| bits << 1 | usize::from(is_solid(wall))) {
            0 if arms[0].is_box || arms[1].is_box => faint("┈"),
            0 if arms[2].is_box || arms[3].is_box => faint("┊"),
            0b1100 if arms[0].is_box && arms[0].is_cage && arms[1].is_box => faint("━"),
            0b0011 if arms[2].is_box && arms[2].is_cage && arms[3].is_box => faint("┃"),
            bits => faint(CORNERS[bits]),
        }
    }
}

fn faint(text: &str) -> Line {
    if text.trim().is_empty() { text.into() } else { Look::FAINT.on(text) }
}
