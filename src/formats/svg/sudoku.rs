use super::picture::Picture;
use super::shapes::{BOLD, CELL, centre, label, lines};
use crate::rules::{Cell, Square, Sudoku};

pub fn picture(sudoku: &Sudoku, is_coloured: bool) -> Picture {
    let (shape, size) = (sudoku.shape(), sudoku.size());
    let mut body = lines((size, size), (1, 1), "#777", 1);
    body += &lines((size, size), shape.boxes().unwrap_or((size, size)), "#000", 4);
    if sudoku.has_signs() {
        body += &signs(sudoku);
    }
    let height = if size > 9 { 28 } else { 34 };
    let ink = if is_coloured { "#1559c0" } else { "#555" };
    let placed = format!(r#" font-style="italic" fill="{ink}""#);
    body.extend(shape.cells().filter_map(|cell| match sudoku.square(cell) {
        Square::Empty => None,
        Square::Given(value) => Some(label(centre(cell), height, BOLD, value)),
        Square::Placed(value) => Some(label(centre(cell), height - 4, &placed, value)),
    }));
    Picture::of_board(size, size, body)
}

/// Each sign sits in a gap that is cleared for it in the line between its cells.
fn signs(sudoku: &Sudoku) -> String {
    let (gaps, points): (String, String) =
        sudoku.signs().map(|(lesser, greater)| sign(lesser, greater)).unzip();
    format!(
        r##"<path d="{gaps}" stroke="#fff" stroke-width="6"/>
<path d="{points}" fill="none" stroke="#000" stroke-width="2.5"
 stroke-linecap="round" stroke-linejoin="round"/>
"##
    )
}

/// The path of a sign's gap, and of the sign itself.
fn sign(lesser: Cell, greater: Cell) -> (String, String) {
    let (dx, dy) = (i32::from(lesser.col - greater.col), i32::from(lesser.row - greater.row));
    let (x, y) = centre(greater);
    let at = |ahead: i32, aside: i32| {
        let ahead = CELL / 2 + ahead;
        format!("{} {}", x + dx * ahead + dy * aside, y + dy * ahead + dx * aside)
    };
    (
        format!("M{} {}", at(0, -12), at(0, 12)),
        format!("M{} {} {}", at(-5, -7), at(5, 0), at(-5, 7)),
    )
}
