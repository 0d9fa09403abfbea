//! An SVG document that grows around a board as labels, a title and a key are added.

use super::shapes::{BOLD, CELL, centre, escaped, label};
use crate::diagnostic::wrapped;
use crate::rules::Cell;

const MARGIN: i32 = 10;
/// The pixels across a sheet of A4 or letter paper, inside its margins.
const PAGE: i32 = 680;
/// A board too large for a page is not shrunk further than this many times.
const MOST_SHRINKING: i32 = 8;
const FROM_THE_LEFT: &str = r#" text-anchor="start""#;

/// Elements, and the rectangle that they fill. The corner of `r1c1` is at 0, 0.
pub(crate) struct Canvas {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub body: String,
    /// The size of the words around the board, which grows with it.
    type_size: i32,
}

impl Canvas {
    pub(crate) fn of_board(rows: usize, cols: usize, body: String) -> Self {
        let (width, height) = (cols as i32 * CELL, rows as i32 * CELL);
        Self { left: 0, top: 0, width, height, body, type_size: (width.max(height) / 55).max(14) }
    }

    /// Makes room above and to the left.
    pub(crate) const fn grow(&mut self, above: i32, beside: i32) {
        (self.top, self.height) = (self.top - above, self.height + above);
        (self.left, self.width) = (self.left - beside, self.width + beside);
    }

    /// Names the rows and the columns as cells do: `r7` and `c4`.
    pub(crate) fn add_labels(&mut self, rows: usize, cols: usize) {
        const SIZE: i32 = 17;
        const GREY: &str = r##" fill="#555""##;
        let beside = 22 + 10 * rows.to_string().len() as i32;
        self.grow(SIZE + 9, beside);
        for row in 1..=rows as i16 {
            let place = (self.left + beside / 2 - 3, centre(Cell::new(row, 1)).1);
            self.body += &label(place, SIZE, GREY, format_args!("r{row}"));
        }
        for col in 1..=cols as i16 {
            let place = (centre(Cell::new(1, col)).0, self.top + SIZE / 2);
            self.body += &label(place, SIZE, GREY, format_args!("c{col}"));
        }
    }

    /// Sets a paragraph below it, beside an icon if there is one. That is drawn as if in `r1c1`.
    pub(crate) fn add_text(&mut self, icon: Option<&str>, text: &str) {
        let size = self.type_size;
        let indent = if icon.is_some() { size * 5 / 2 } else { 0 };
        let bottom = self.top + self.height;
        if let Some(icon) = icon {
            let (y, side) = (bottom + size / 2, 2 * size);
            self.body += &format!(
                "<svg y=\"{y}\" width=\"{side}\" height=\"{side}\" viewBox=\"0 0 {CELL} {CELL}\">{icon}</svg>\n"
            );
            self.height += size / 2;
        }
        for line in self.fitted(text, size, indent) {
            self.body += &label((indent, self.top + self.height + size), size, FROM_THE_LEFT, line);
            self.height += size * 3 / 2;
        }
        self.height += if icon.is_some() { size / 2 } else { 0 };
    }

    pub(crate) fn add_title(&mut self, title: &str) {
        let (size, style) = (self.type_size * 7 / 4, format!("{BOLD}{FROM_THE_LEFT}"));
        // Bold type is wider.
        for line in self.fitted(title, size * 9 / 8, 0).iter().rev() {
            self.grow(size * 3 / 2, 0);
            self.body += &label((0, self.top + size / 2), size, &style, line);
        }
    }

    /// The lines of a text that starts at `indent`. A narrow picture is widened for them.
    fn fitted(&mut self, text: &str, size: i32, indent: i32) -> Vec<String> {
        let longest = ((self.left + self.width - indent) / size * 7 / 4).max(24);
        let lines = wrapped(text, longest as usize);
        // No script's letters are wider than they are tall, and Latin ones are about 4/7 of that.
        let sevenths =
            |line: &String| line.chars().map(|c| if c < '\u{1100}' { 4 } else { 7 }).sum();
        if let Some(widest) =
            lines.iter().map(sevenths).max().map(|it: i64| it.max(4 * i64::from(longest)))
        {
            let needed = i64::from(indent - self.left) + widest * i64::from(size) / 7;
            self.width = self.width.max(needed.min(i64::from(i32::MAX / 2)) as i32);
        }
        lines
    }

    /// The whole file, with a name for those who can't see it.
    pub(crate) fn document(self, name: &str) -> String {
        let (width, height) = (self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        let (x, y, title, body) = (self.left - MARGIN, self.top - MARGIN, escaped(name), self.body);
        let longer = width.max(height);
        let shown = i64::from(longer.min(PAGE).max(longer / MOST_SHRINKING));
        let [shown_width, shown_height] =
            [width, height].map(|side| i64::from(side) * shown / i64::from(longer));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}"
 viewBox="{x} {y} {width} {height}"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<title>{title}</title>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        )
    }
}
