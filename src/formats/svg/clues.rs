//! Each clue's figure, as solvers know it. Lines keep their usual colours in any picture, since
//! colour is what names them; each has a width of its own too.

use std::collections::BTreeMap;

use super::outline::outline;
use super::shapes::{BOLD, CELL, centre, label, strokes};
use crate::diagnostic::joined;
use crate::rules::{Cell, Clue, Figure, Sudoku};

type Point = (i32, i32);

const GREY: &str = "#cfcfcf";
const TINTS: [&str; 9] = [
    "#999", "#f0a030", "#4a9fe0", "#58c050", "#e86868", "#a878e0", "#e8dc30", "#30c8c0", "#f088d0",
];
/// The room that a clue beside the grid takes.
pub(crate) const OUTSIDE: i32 = 50;

/// The elements of a grid's clues, in the order in which they cover each other.
#[derive(Default)]
pub(crate) struct Layers {
    pub shades: String,
    /// The widest first, so that none hides another.
    pub lines: BTreeMap<i32, String>,
    pub frames: String,
    pub marks: String,
    /// The places beside the grid that have something in them.
    pub outside: Vec<Cell>,
}

impl Layers {
    pub(crate) fn of(sudoku: &Sudoku) -> Self {
        let (mut layers, size, jigsaw) = (Self::default(), sudoku.size(), sudoku.jigsaw());
        let mut tints = TINTS.iter().cycle();
        let mut cages: Vec<(&Clue, i32)> = Vec::new();
        // These come last, as they can give way to other numbers outside.
        let pointers = sudoku.clues().iter().filter(|clue| clue.figure(size) == Figure::Pointer);
        for clue in sudoku.clues() {
            let (cells, figure) = (clue.cells(), clue.figure(size));
            match figure {
                Figure::Region if jigsaw.contains(&clue) => {
                    layers.frames += &strokes(&outline(cells, 0), "#000", 4);
                }
                Figure::Region => layers.tint(cells, tints.next().unwrap_or(&GREY)),
                Figure::Cage => {
                    let around = cages.iter().filter(|(other, _)| other.meets(clue));
                    let depth = around.map(|(_, depth)| depth + 1).max().unwrap_or(0).min(3);
                    layers.cage(clue, depth);
                    cages.push((clue, depth));
                }
                _ => layers.add(clue, figure, size),
            }
        }
        pointers.for_each(|clue| layers.pointer(clue, size));
        layers.letters(sudoku);
        layers
    }

    fn add(&mut self, clue: &Clue, figure: Figure, size: usize) {
        let (cells, side) = (clue.cells(), size as i32 * CELL);
        let points: Vec<Point> = cells.iter().copied().map(centre).collect();
        // What it shows of its number, which is nothing if that is the usual one.
        let number =
            clue.numbers().first().filter(|&&it| clue.kind().usual_number(size) != Some(it));
        let diagonal = |from: i32| line(&[(from, 0), (side - from, side)], "#6aaed6", 3);
        match figure {
            Figure::Diagonals => self.lay(3, &(diagonal(0) + &diagonal(side))),
            Figure::Diagonal => {
                self.lay(
                    3,
                    &diagonal(if cells.iter().all(|at| at.row == at.col) { 0 } else { side }),
                );
            }
            Figure::Thermometer => {
                self.lay(20, &(line(&points, GREY, 20) + &disc(points[0], 23, GREY, "none")));
            }
            Figure::Dumbbell => {
                self.lay(5, &line(&points, "#999", 5));
                let ends = [points[0], points[points.len() - 1]];
                self.lay(0, &ends.map(|end| disc(end, 23, "#fff", "#999")).concat());
            }
            Figure::Line { colour, width } => {
                self.lay(width, &line(&points, colour, width));
                self.marks
                    .extend(number.map(|it| dot(middle(&points[..2]), "#fff", colour, Some(it))));
            }
            Figure::Arrow => self.arrow(clue),
            Figure::Dot { is_black } => {
                self.marks +=
                    &dot(middle(&points), if is_black { "#000" } else { "#fff" }, "#000", number);
            }
            Figure::Numeral => {
                self.marks += &disc(middle(&points), 9, "#fff", "none");
                self.marks.extend(clue.numeral().map(|it| label(middle(&points), 19, BOLD, it)));
            }
            Figure::Shade { is_round: true } => {
                self.shades.extend(points.iter().map(|&point| disc(point, 23, GREY, "none")));
            }
            Figure::Shade { is_round: false } => {
                self.shades.extend(points.iter().map(|&point| square(point, 22, GREY, "")));
            }
            Figure::Marks => {
                let text = values(clue.numbers(), size);
                let height = (100 / text.len() as i32).clamp(4, 12);
                self.marks
                    .extend(points.iter().map(|&(x, y)| label((x, y + 22), height, "", &text)));
            }
            Figure::Corner => self.corner(middle(&points), clue.numbers()),
            Figure::Outside => self.beside(clue.outside(), clue.numbers()[0], size),
            Figure::None | Figure::Letter | Figure::Region | Figure::Cage | Figure::Pointer => {}
        }
    }

    fn lay(&mut self, width: i32, elements: &str) {
        *self.lines.entry(-width).or_default() += elements;
    }

    fn tint(&mut self, cells: &[Cell], colour: &str) {
        let tinted = |&cell| square(centre(cell), CELL / 2, colour, r#" fill-opacity="0.35""#);
        self.shades.extend(cells.iter().map(tinted));
    }

    /// One that overlaps others lies further in, and has its number further along.
    fn cage(&mut self, clue: &Clue, depth: i32) {
        let path = outline(clue.cells(), 5 + 3 * depth);
        self.frames += &format!(
            "<path d=\"{path}\" stroke=\"#000\" stroke-width=\"1.2\" stroke-dasharray=\"4 2\"/>\n"
        );
        if let (Some(&first), Some(total)) = (clue.cells().iter().min(), clue.numbers().first()) {
            let ((x, y), width) = (centre(first), 8 * total.to_string().len() as i32 + 1);
            let (x, y) = (x - CELL / 2 + 3 + 19 * depth, y - CELL / 2 + 3);
            self.marks += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"13\" fill=\"#fff\"/>\n"
            );
            self.marks += &label((x + width / 2, y + 6), 14, "", total);
        }
    }

    fn arrow(&mut self, clue: &Clue) {
        const INK: &str = "#808080";
        let (head, shaft) = clue.arrow();
        let points: Vec<Point> = shaft.into_iter().map(centre).collect();
        let (before, (x, y)) = (points[points.len() - 2], points[points.len() - 1]);
        let way = ((x - before.0).signum(), (y - before.1).signum());
        self.lay(3, &(line(&points, INK, 3) + &line(&barbs((x, y), way, 13), INK, 3)));
        let ((left, top), (right, bottom)) = (centre(head[0]), centre(head[head.len() - 1]));
        let (x, y, width, height) = (left - 23, top - 23, right - left + 46, bottom - top + 46);
        self.lay(0, &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"23\" fill=\"#fff\" \
             stroke=\"{INK}\" stroke-width=\"2\"/>\n"
        ));
    }

    fn corner(&mut self, (x, y): Point, numbers: &[u16]) {
        self.marks += &disc((x, y), 17, "#fff", "#000");
        let rows = numbers.chunks(2);
        let top = y - 6 * (rows.len() as i32 - 1);
        let height = if numbers.iter().any(|&number| number > 9) { 10 } else { 13 };
        let written = |(at, row)| label((x, top + 12 * at), height, "", joined(row, " "));
        self.marks.extend((0..).zip(rows).map(written));
    }

    /// A second number in one place stands lower.
    fn beside(&mut self, place: Cell, number: u16, size: usize) {
        let earlier = self.outside.iter().filter(|&&other| other == place).count() as i32;
        let (x, y) = centre(place);
        let near = |along: i32| along.clamp(-OUTSIDE / 2 - 4, size as i32 * CELL + OUTSIDE / 2 + 4);
        self.marks += &label((near(x), near(y) + 18 * earlier), 21, "", number);
        self.outside.push(place);
    }

    /// From the other end of its diagonal, if its own is taken.
    fn pointer(&mut self, clue: &Clue, size: usize) {
        let Some((mut place, (mut down, mut right))) = clue.diagonal(size) else { return };
        if self.outside.contains(&place) {
            let far = clue.cells().len() as i16 + 1;
            place = Cell::new(place.row + far * down, place.col + far * right);
            (down, right) = (-down, -right);
        }
        self.beside(place, clue.numbers()[0], size);
        let ((x, y), way) = (centre(place), (i32::from(right), i32::from(down)));
        let [tail, tip] = [14, 26].map(|reach| (x + way.0 * reach, y + way.1 * reach));
        self.marks += &(line(&[tail, tip], "#000", 2) + &line(&barbs(tip, way, 7), "#000", 2));
    }

    fn letters(&mut self, sudoku: &Sudoku) {
        let mut tags: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
        for (letter, clue) in sudoku.lettered_clues() {
            clue.cells()
                .iter()
                .for_each(|&cell| tags.entry(cell).or_default().push(letter.clone()));
        }
        for (cell, letters) in tags {
            let ((x, y), text) = (centre(cell), letters.join(" "));
            let height = (100 / text.len() as i32).clamp(4, 14);
            let style = r#" text-anchor="end" font-style="italic" font-weight="bold""#;
            self.marks += &label((x + 23, y - 18), height, style, text);
        }
    }
}

fn values(numbers: &[u16], size: usize) -> String {
    joined(numbers, if size > 9 || numbers.len() < 5 { " " } else { "" })
}

fn middle(points: &[Point]) -> Point {
    let (x, y) = points.iter().fold((0, 0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
    (x / points.len() as i32, y / points.len() as i32)
}

/// The three points of an arrowhead, for a way that is straight or diagonal.
fn barbs((x, y): Point, (dx, dy): Point, length: i32) -> [Point; 3] {
    let step = if dx != 0 && dy != 0 { length / 2 } else { length * 7 / 10 };
    [
        (x - step * (dx + dy), y - step * (dy - dx)),
        (x, y),
        (x - step * (dx - dy), y - step * (dy + dx)),
    ]
}

fn line(points: &[Point], colour: &str, width: i32) -> String {
    format!(
        "<path d=\"M{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
        joined(points.iter().map(|(x, y)| format!("{x} {y}")), " ")
    )
}

fn disc((x, y): Point, radius: i32, fill: &str, rim: &str) -> String {
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{rim}\" stroke-width=\"2\"/>\n"
    )
}

fn square((x, y): Point, half: i32, fill: &str, style: &str) -> String {
    let (x, y, side) = (x - half, y - half, 2 * half);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"{fill}\"{style}/>\n"
    )
}

fn dot(point: Point, fill: &str, rim: &str, number: Option<&u16>) -> String {
    let ink = if fill == "#000" { r##" fill="#fff""## } else { "" };
    match number {
        Some(number) => disc(point, 9, fill, rim) + &label(point, 13, ink, number),
        None => disc(point, 7, fill, rim),
    }
}
