//! Draws each clue's figure, so that all stay visible where they overlap.
//!
//! Lines are laid from the widest to the thinnest, and those of about the same width that share a
//! stretch run side by side. Small marks take the first free place among a few. Lines keep their
//! usual colours in any picture, and each kind also has a width, ends or a tag of its own, so that
//! they can be told apart in greyscale.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::clue_marks::{Marks, Point, barbs, line, middle, patch};
use super::outline::outline;
use super::shapes::{CELL, centre, strokes};
use crate::diagnostic::joined;
use crate::rules::{Cell, Clue, Figure, LineEnds, Patch, Sudoku};

const TINTS: [&str; 9] = [
    "#999", "#f0a030", "#4a9fe0", "#58c050", "#e86868", "#a878e0", "#e8dc30", "#30c8c0", "#f088d0",
];
/// The room that a clue beside the grid takes.
pub(crate) const OUTSIDE: i32 = 50;
/// The radius of the ring around a value.
const RING: i32 = 23;
/// How far lines that run side by side are moved. None is along a row, a column or a diagonal.
const LANES: [Point; 5] = [(0, 0), (-13, 6), (13, -6), (6, 15), (-6, -15)];
const RIM: &str = "#787878";
/// A line is seen on top of one that is wider by this much.
const CLEARLY_WIDER: i32 = 4;

/// The elements of a grid's clues, in the order in which they cover each other.
#[derive(Default)]
pub(crate) struct Layers {
    pub tints: String,
    pub patches: String,
    /// By their widths, negated.
    pub lines: BTreeMap<i32, String>,
    pub frames: String,
    pub marks: Marks,
    /// How many numbers stand at each place beside the grid.
    pub outside: FxHashMap<Cell, i32>,
    /// For each two cells, a width for each lane that some line between them takes.
    lanes: FxHashMap<[Cell; 2], Vec<(usize, i32)>>,
    /// How many cages are around each cell, and how many patches are in it.
    cages: FxHashMap<Cell, i32>,
    patched: FxHashMap<Cell, i32>,
}

impl Layers {
    pub(crate) fn of(sudoku: &Sudoku) -> Self {
        let (mut layers, jigsaw) = (Self::default(), sudoku.jigsaw());
        sudoku.signs().for_each(|(a, b)| layers.marks.reserve(middle(&[centre(a), centre(b)]), 16));
        jigsaw.iter().for_each(|it| layers.frames += &strokes(&outline(it.cells(), 0), "#000", 4));
        let mut clues: Vec<(&Clue, Figure)> =
            sudoku.clues().iter().map(|clue| (clue, clue.drawn_figure())).collect();
        clues.retain(|(clue, figure)| *figure != Figure::Region || !jigsaw.contains(clue));
        // Those with the least freedom of place come first.
        clues.sort_by_key(|(_, figure)| match figure {
            Figure::Diagonal | Figure::Diagonals | Figure::Corner | Figure::Outside(..) => 0,
            Figure::Dot(_) | Figure::Numeral => 1,
            Figure::Cage(_) => 2,
            _ => 3,
        });
        let regions = || clues.iter().filter(|(_, figure)| *figure == Figure::Region);
        clues.iter().for_each(|&(clue, figure)| layers.add(clue, figure, sudoku.size()));
        let are_several = regions().count() > 1;
        for (at, (region, _)) in regions().enumerate() {
            layers.tint(region.cells(), TINTS[at % TINTS.len()]);
            // Tints look alike in greyscale.
            let letter = char::from(b'A' + (at % 26) as u8).to_string().repeat(1 + at / 26 % 4);
            let marked = region.cells().iter().filter(|_| are_several);
            marked.for_each(|&cell| layers.marks.in_cell(cell, &letter, ""));
        }
        for (letter, clue) in sudoku.lettered_clues() {
            let text = joined([&*letter].into_iter().chain(clue.style().label()), ":");
            let style = r#" font-style="italic" font-weight="bold""#;
            clue.cells().iter().for_each(|&cell| layers.marks.in_cell(cell, &text, style));
        }
        layers
    }

    fn add(&mut self, clue: &Clue, figure: Figure, size: usize) {
        let (cells, tag) = (clue.cells(), clue.tag());
        let points: Vec<Point> = cells.iter().copied().map(centre).collect();
        match figure {
            Figure::Diagonals => [true, false].into_iter().for_each(|it| self.diagonal(it, size)),
            Figure::Diagonal => self.diagonal(cells.iter().all(|at| at.row == at.col), size),
            Figure::Cage(colour) => return self.cage(cells, colour, &tag),
            Figure::Line { colour, width, ends } => {
                let path = self.line(cells, colour, width, ends);
                return self.marks.on_line(&path, colour, &tag);
            }
            Figure::Arrow => self.arrow(clue),
            Figure::Dot(colour) => {
                return points.array_windows().for_each(|&pair| self.marks.dot(pair, colour, &tag));
            }
            Figure::Numeral => self.marks.numeral([points[0], points[1]], clue.numeral()),
            Figure::Shade(Patch::Cell, colour) => self.tint(cells, colour),
            Figure::Shade(shape, colour) => {
                cells.iter().for_each(|&at| self.patch(at, shape, colour));
            }
            Figure::Marks => {
                let gap = if size > 9 || clue.numbers().len() < 5 { " " } else { "" };
                points.iter().for_each(|&at| self.marks.at_foot(at, &joined(clue.numbers(), gap)));
            }
            Figure::Corner => self.marks.quad(middle(&points), clue.numbers()),
            Figure::Index => {
                let (cell, mark) = clue.index_mark();
                self.tint(&[cell], "#e8a0a0");
                self.marks.in_cell(cell, &mark.to_string(), r#" font-weight="bold""#);
            }
            Figure::Outside(frame, colour) => {
                let place = self.beside(clue.outside(), size);
                return self.marks.outside(place, frame, colour, &tag);
            }
            Figure::Pointer => return self.pointer(clue, size),
            Figure::None | Figure::Letter => return,
            Figure::Region => {}
        }
        // A shade has its label in every cell, as they may lie apart.
        let labelled = if matches!(figure, Figure::Shade(..)) { cells.len() } else { 1 };
        cells.iter().take(labelled).for_each(|&cell| self.marks.in_cell(cell, &tag, ""));
    }

    fn lay(&mut self, width: i32, elements: &str) {
        *self.lines.entry(-width).or_default() += elements;
    }

    fn tint(&mut self, cells: &[Cell], colour: &str) {
        let style = format!(r#" fill="{colour}" fill-opacity="0.35""#);
        self.tints.extend(cells.iter().map(|&at| patch(Patch::Cell, centre(at), CELL / 2, &style)));
    }

    /// Each further patch in a cell is smaller. The rim keeps it visible on a tint.
    fn patch(&mut self, cell: Cell, shape: Patch, colour: &str) {
        let earlier = bump(&mut self.patched, cell).min(3);
        let style = format!(r##" fill="{colour}" stroke="#909090""##);
        let radius = if shape == Patch::Circle { 27 } else { 24 };
        self.patches += &patch(shape, centre(cell), radius - 5 * earlier, &style);
    }

    fn diagonal(&mut self, falls: bool, size: usize) {
        const WIDTH: i32 = 9;
        let (last, side) = (size as i16, size as i32 * CELL);
        let cells: Vec<Cell> = (1..=last)
            .map(|row| Cell::new(row, if falls { row } else { last + 1 - row }))
            .collect();
        self.path(&cells, WIDTH);
        let from = if falls { 3 } else { side - 3 };
        self.lay(WIDTH, &line(&[(from, 3), (side - from, side - 3)], "#c4e0f4", WIDTH));
    }

    /// One that overlaps others lies further in.
    fn cage(&mut self, cells: &[Cell], colour: &str, tag: &str) {
        let around = cells.iter().filter_map(|cell| self.cages.get(cell).copied());
        let depth = around.max().unwrap_or(0).min(3);
        self.cages.extend(cells.iter().map(|&cell| (cell, depth + 1)));
        let (path, width) =
            (outline(cells, 5 + 3 * depth), if colour == "#000" { 1.2 } else { 2.4 });
        self.frames += &format!(
            "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-dasharray=\"4 2\"/>\n"
        );
        cells.iter().min().into_iter().for_each(|&first| self.marks.total(first, tag));
    }

    /// The points of a line through some cells, in the first lane that no line like it takes.
    fn path(&mut self, cells: &[Cell], width: i32) -> Vec<Point> {
        let links = || cells.array_windows().map(|&[a, b]| [a.min(b), a.max(b)]);
        let is_free = |&lane: &usize| {
            let mut others = links().filter_map(|link| self.lanes.get(&link)).flatten();
            !others.any(|&(theirs, other)| theirs == lane && (other - width).abs() < CLEARLY_WIDER)
        };
        let lane = (0..LANES.len()).find(is_free);
        for (link, lane) in links().filter_map(|link| Some((link, lane?))) {
            self.lanes.entry(link).or_default().push((lane, width));
        }
        let (right, down) = LANES[lane.unwrap_or(0)];
        cells.iter().map(|&cell| centre(cell)).map(|(x, y)| (x + right, y + down)).collect()
    }

    /// Returns the points that it passes.
    fn line(&mut self, cells: &[Cell], colour: &str, width: i32, ends: LineEnds) -> Vec<Point> {
        let (path, last) = (self.path(cells, width), cells.len() - 1);
        let (mut drawn, first) = (path.clone(), centre(cells[0]));
        match ends {
            // In greyscale, only this darker rim sets it off from a line that it touches.
            LineEnds::Plain => self.lay(width + 1, &line(&path, RIM, width + 2)),
            LineEnds::Bulb => {
                let radius = width + 2;
                self.lay(
                    2 * radius,
                    &patch(Patch::Circle, first, radius, &format!(r#" fill="{colour}""#)),
                );
            }
            LineEnds::Circles | LineEnds::Diamonds => {
                let shape = if ends == LineEnds::Circles { Patch::Circle } else { Patch::Diamond };
                let style = format!(r#" fill="none" stroke="{colour}" stroke-width="3""#);
                for (end, next) in [(0, 1), (last, last - 1)] {
                    self.lay(0, &patch(shape, centre(cells[end]), RING, &style));
                    drawn[end] = leaving(centre(cells[end]), path[next]);
                }
            }
        }
        self.lay(width, &line(&drawn, colour, width));
        path
    }

    fn arrow(&mut self, clue: &Clue) {
        const INK: &str = "#606060";
        let (head, shaft) = clue.arrow();
        let mut points = self.path(&shaft, 3);
        let (before, (x, y)) = (points[points.len() - 2], points[points.len() - 1]);
        let way = ((x - before.0).signum(), (y - before.1).signum());
        points[0] = leaving(centre(shaft[0]), points[1]);
        self.lay(3, &(line(&points, INK, 3) + &line(&barbs((x, y), way, 13), INK, 3)));
        let ((left, top), (right, bottom)) = (centre(head[0]), centre(head[head.len() - 1]));
        let (x, y) = (left - RING, top - RING);
        let (width, height) = (right - left + 2 * RING, bottom - top + 2 * RING);
        self.lay(0, &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{RING}\" fill=\"none\" \
             stroke=\"{INK}\" stroke-width=\"2\"/>\n"
        ));
    }

    /// The point for a number beside the grid. A second one at that place stands further out.
    fn beside(&mut self, place: Cell, size: usize) -> Point {
        let further = OUTSIDE * bump(&mut self.outside, place) - 1;
        let moved = |along: i32| match along {
            ..0 => along - further,
            _ if along > size as i32 * CELL => along + further,
            _ => along,
        };
        (moved(centre(place).0), moved(centre(place).1))
    }

    /// From the other end of its diagonal, if its own is taken and its order does not matter.
    fn pointer(&mut self, clue: &Clue, size: usize) {
        let Some((mut place, (mut down, mut right))) = clue.diagonal() else { return };
        if self.outside.contains_key(&place) && clue.is_a_set() {
            let far = clue.cells().len() as i16 + 1;
            place = Cell::new(place.row + far * down, place.col + far * right);
            (down, right) = (-down, -right);
        }
        let ((x, y), way) = (self.beside(place, size), (i32::from(right), i32::from(down)));
        self.marks.outside((x, y), None, "#000", &clue.tag());
        let [tail, tip] = [14, 26].map(|reach| (x + way.0 * reach, y + way.1 * reach));
        self.frames += &(line(&[tail, tip], "#000", 2) + &line(&barbs(tip, way, 7), "#000", 2));
    }
}

/// Counts one more at a cell, and returns how many there were.
fn bump(counts: &mut FxHashMap<Cell, i32>, cell: Cell) -> i32 {
    let count = counts.entry(cell).or_default();
    *count += 1;
    *count - 1
}

/// Where a line towards `next` leaves the ring around `from`.
fn leaving(from: Point, next: Point) -> Point {
    let (dx, dy) = (next.0 - from.0, next.1 - from.1);
    let length = (dx * dx + dy * dy).isqrt().max(1);
    (from.0 + dx * (RING + 1) / length, from.1 + dy * (RING + 1) / length)
}
