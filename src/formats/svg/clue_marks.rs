//! The small marks of clues: dots, totals, tags and letters. Each is placed greedily, at the first
//! of a few points where it covers the least of the marks before it.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::shapes::{BOLD, CELL, centre, label};
use crate::diagnostic::joined;
use crate::rules::{Cell, Patch};

pub(super) type Point = (i32, i32);

/// A cell with more marks than this is past saving, and they would take long to compare.
const MOST_IN_A_CELL: usize = 24;

#[derive(Default)]
pub(crate) struct Marks {
    pub elements: String,
    /// The areas in use, by the cell that their centres are in.
    taken: FxHashMap<Point, Vec<Area>>,
}

impl Marks {
    /// Keeps other marks away from a square.
    pub(super) fn reserve(&mut self, point: Point, side: i32) {
        self.place((side, side), [point]);
    }

    /// How much of a rectangle the marks cover.
    pub(crate) fn cover(&self, centre: Point, (width, height): Point) -> i32 {
        let (x, y) = cell_of(centre);
        let near = (0..9).filter_map(|at| self.taken.get(&(x - 1 + at % 3, y - 1 + at / 3)));
        near.flatten().map(|other| Area { centre, width, height }.overlap(other)).sum()
    }

    fn place(&mut self, (width, height): Point, points: impl IntoIterator<Item = Point>) -> Area {
        let covered = |area: &Area| self.cover(area.centre, (width, height));
        let areas = points.into_iter().map(|centre| Area { centre, width, height });
        let area = areas.min_by_key(covered).unwrap_or(Area::square((0, 0), 0));
        let neighbours = self.taken.entry(cell_of(area.centre)).or_default();
        neighbours.extend((neighbours.len() < MOST_IN_A_CELL).then_some(area));
        area
    }

    /// A point on the edge between two cells: its middle, or else to either side of that.
    fn place_between(&mut self, size: Point, [a, b]: [Point; 2]) -> Area {
        let ((x, y), (dx, dy)) = (middle(&[a, b]), ((a.1 - b.1).signum(), (b.0 - a.0).signum()));
        self.place(size, [0, 18, -18].map(|aside| (x + dx * aside, y + dy * aside)))
    }

    /// A rounded plate with a text on it.
    fn badge(&mut self, area: Area, fill: &str, rim: &str, text: &str) {
        let style = format!(r#" fill="{fill}" stroke="{rim}" stroke-width="2""#);
        self.elements += &(area.draw(area.height / 2, &style) + "\n");
        if !text.is_empty() {
            let ink = if fill == "#000" { r##" fill="#fff""## } else { "" };
            self.elements += &label(area.centre, 13, ink, text);
        }
    }

    pub(super) fn dot(&mut self, between: [Point; 2], fill: &str, text: &str) {
        let size = if text.is_empty() { (14, 14) } else { (width_of(text, 13) + 10, 18) };
        let area = self.place_between(size, between);
        self.badge(area, fill, "#000", text);
    }

    pub(super) fn numeral(&mut self, between: [Point; 2], letter: Option<char>) {
        let area = self.place_between((18, 18), between);
        self.badge(area, "#fff", "none", "");
        self.elements.extend(letter.map(|letter| label(area.centre, 19, BOLD, letter)));
    }

    /// A line's tag, between two of its cells.
    pub(super) fn on_line(&mut self, path: &[Point], colour: &str, text: &str) {
        if !text.is_empty() {
            let middles = path.array_windows::<2>().map(|pair| middle(pair));
            let area = self.place((width_of(text, 13) + 10, 18), middles);
            self.badge(area, "#fff", colour, text);
        }
    }

    /// A cage's total: in the top left corner of a cell, or else further along its top.
    pub(super) fn total(&mut self, cell: Cell, text: &str) {
        if !text.is_empty() {
            let ((x, y), width) = (centre(cell), width_of(text, 14) + 1);
            let (x, y) = (x - CELL / 2 + 3 + width / 2, y - CELL / 2 + 10);
            let points =
                [(0, 0), (17, 0), (36, 0), (0, 17), (0, 38)].map(|(dx, dy)| (x + dx, y + dy));
            let area = self.place((width, 13), points);
            self.elements +=
                &(area.draw(0, r##" fill="#fff""##) + &label(area.centre, 14, "", text));
        }
    }

    /// A short text, in a free corner or side of a cell.
    pub(super) fn in_cell(&mut self, cell: Cell, text: &str, style: &str) {
        if !text.is_empty() {
            let size = (CELL * 13 / width_of(text, 14)).clamp(7, 14);
            let ((x, y), width) = (centre(cell), width_of(text, size));
            let aside = (CELL / 2 - 6 - width / 2).max(0);
            let points = [(1, -1), (1, 1), (-1, 1), (-1, -1), (0, -1), (0, 1), (1, 0), (-1, 0)];
            let area =
                self.place((width, size), points.map(|(dx, dy)| (x + dx * aside, y + dy * 18)));
            // A white outline keeps it readable on a line.
            let style = format!(r##"{style} stroke="#fff" stroke-width="3" paint-order="stroke""##);
            self.elements += &label(area.centre, size, &style, text);
        }
    }

    pub(super) fn at_foot(&mut self, (x, y): Point, text: &str) {
        let size = (100 / text.len() as i32).clamp(4, 12);
        let area = self.place((width_of(text, size), size), [22, 10, -20].map(|dy| (x, y + dy)));
        self.elements += &label(area.centre, size, "", text);
    }

    pub(super) fn quad(&mut self, (x, y): Point, numbers: &[i64]) {
        let area = self.place((34, 34), [0, 32, -32].map(|aside| (x + aside, y)));
        self.badge(area, "#fff", "#000", "");
        let ((x, y), rows) = (area.centre, numbers.chunks(2));
        let top = y - 6 * (rows.len() as i32 - 1);
        let size = if numbers.iter().any(|&number| number > 9) { 10 } else { 13 };
        let written = |(at, row)| label((x, top + 12 * at), size, "", joined(row, " "));
        self.elements.extend((0..).zip(rows).map(written));
    }

    /// A number beside the grid. A clue that has none gets a dot.
    pub(super) fn outside(&mut self, point: Point, frame: Option<Patch>, colour: &str, text: &str) {
        let rim = r##" fill="none" stroke="#000" stroke-width="1.5""##;
        self.elements.extend(frame.map(|shape| patch(shape, point, 18, rim)));
        let text = if text.is_empty() { "•" } else { text };
        let size = (42 * 21 / width_of(text, 21)).clamp(7, 21);
        self.elements += &label(point, size, &format!(r#" fill="{colour}""#), text);
    }
}

fn cell_of((x, y): Point) -> Point {
    (x.div_euclid(CELL), y.div_euclid(CELL))
}

fn width_of(text: &str, size: i32) -> i32 {
    text.chars().count() as i32 * size * 4 / 7
}

pub(super) fn middle(points: &[Point]) -> Point {
    let (x, y) = points.iter().fold((0, 0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
    (x / points.len() as i32, y / points.len() as i32)
}

/// The three points of an arrowhead, for a way that is straight or diagonal.
pub(super) fn barbs((x, y): Point, (dx, dy): Point, length: i32) -> [Point; 3] {
    let step = if dx != 0 && dy != 0 { length / 2 } else { length * 7 / 10 };
    [
        (x - step * (dx + dy), y - step * (dy - dx)),
        (x, y),
        (x - step * (dx - dy), y - step * (dy + dx)),
    ]
}

pub(super) fn line(points: &[Point], colour: &str, width: i32) -> String {
    format!(
        "<path d=\"M{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
        joined(points.iter().map(|(x, y)| format!("{x} {y}")), " ")
    )
}

pub(super) fn patch(shape: Patch, (x, y): Point, radius: i32, style: &str) -> String {
    let reach = radius * 5 / 4;
    match shape {
        Patch::Circle => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{style}/>\n"),
        Patch::Cell | Patch::Square => Area::square((x, y), 2 * radius).draw(0, style) + "\n",
        Patch::Diamond => format!(
            "<path d=\"M{x} {}l{reach} {reach} -{reach} {reach} -{reach} -{reach}z\"{style}/>\n",
            y - reach
        ),
    }
}
