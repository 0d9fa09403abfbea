use super::canvas::Canvas;
use super::clues::{Layers, OUTSIDE};
use super::shapes::{BOLD, CELL, centre, label, lines};
use crate::rules::{Cell, Square, Sudoku};

/// The grid with its signs and clues, and no values.
fn bare(sudoku: &Sudoku) -> Canvas {
    let size = sudoku.size();
    let Layers { tints, patches, lines: strokes, frames, marks, outside, .. } = Layers::of(sudoku);
    let mut body = tints + &patches + &strokes.into_values().collect::<String>();
    body += &lines((size, size), (1, 1), "#777", 1);
    body += &lines((size, size), sudoku.shape().boxes().unwrap_or((size, size)), "#000", 4);
    body += &frames;
    if sudoku.has_signs() {
        body += &signs(sudoku);
    }
    let mut picture = Canvas::of_board(size, size, body + &marks.elements);
    let room = |is_there: &dyn Fn(&Cell) -> bool| {
        let counts = outside.iter().filter(|(place, _)| is_there(place)).map(|(_, &count)| count);
        OUTSIDE * counts.max().unwrap_or(0)
    };
    picture.grow(room(&|at| at.row == 0), room(&|at| at.col == 0));
    picture.height += room(&|at| at.row as usize > size);
    picture.width += room(&|at| at.col as usize > size);
    picture
}

pub(crate) fn picture(sudoku: &Sudoku, is_coloured: bool) -> Canvas {
    let (shape, size, mut picture) = (sudoku.shape(), sudoku.size(), bare(sudoku));
    let height = if size > 9 { 28 } else { 34 };
    let ink = if is_coloured { "#1559c0" } else { "#555" };
    let placed = format!(r#" font-style="italic" fill="{ink}""#);
    picture.body.extend(shape.cells().filter_map(|cell| match sudoku.square(cell) {
        Square::Empty => None,
        Square::Given(value) => Some(label(centre(cell), height, BOLD, value)),
        Square::Placed(value) => Some(label(centre(cell), height - 4, &placed, value)),
    }));
    picture
}

/// The rules of a grid with clues. Those of a plain one go without saying.
pub(crate) fn add_key(picture: &mut Canvas, sudoku: &Sudoku) {
    if sudoku.has_clues() {
        sudoku.rules_in_words().iter().for_each(|rule| picture.add_text(None, rule));
    }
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
