use std::fmt::Display;

use crate::rules::Cell;

/// The side of a cell, in the picture's own units.
pub(crate) const CELL: i32 = 60;
pub(crate) const BOLD: &str = r#" font-weight="bold""#;

pub(crate) fn centre(cell: Cell) -> (i32, i32) {
    (i32::from(cell.col) * CELL - CELL / 2, i32::from(cell.row) * CELL - CELL / 2)
}

/// Text centred on a point. Not every program honours `dominant-baseline`, so it is lowered here.
pub(crate) fn label((x, y): (i32, i32), size: i32, style: &str, text: impl Display) -> String {
    let (y, text) = (y + size * 36 / 100, escaped(&text.to_string()));
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{style}>{text}</text>\n")
}

/// Text for an element. What XML can't hold at all becomes a space.
pub(crate) fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_forbidden, " ")).into_owned()
}

/// The lines that part a board into blocks of `tall` by `wide` cells, with its outline.
pub(crate) fn lines(
    (rows, cols): (usize, usize),
    (tall, wide): (usize, usize),
    colour: &str,
    weight: i32,
) -> String {
    let length = |cells: usize| cells as i32 * CELL;
    let level = (0..=rows).step_by(tall).map(|row| format!("M0 {}h{}", length(row), length(cols)));
    let upright =
        (0..=cols).step_by(wide).map(|col| format!("M{} 0v{}", length(col), length(rows)));
    strokes(&level.chain(upright).collect::<String>(), colour, weight)
}

/// Straight lines whose ends meet in square corners.
pub(crate) fn strokes(path: &str, colour: &str, weight: i32) -> String {
    format!(
        "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{weight}\" stroke-linecap=\"square\"/>\n"
    )
}
