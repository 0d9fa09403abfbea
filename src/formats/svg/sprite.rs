//! How each tile and piece of a maze looks.

use std::fmt::Write;

use super::area::Area;
use super::palette::Palette;
use super::shapes::{BOLD, centre, label};
use crate::rules::{Answer, Cell, Direction, Maze, Piece, Tile};

const PIECE: i32 = 32;
const PLATE: &str = "m-29-29h58v58h-58z";

/// The elements that draw a tile or a piece of a maze in `r1c1`.
pub(crate) fn sprite(maze: &Maze, tile: Tile, is_coloured: bool) -> String {
    draw(maze, tile, &[Cell::new(1, 1)], Palette::new(is_coloured))
}

/// The room that a piece or a goal takes.
pub(crate) fn piece_area(cell: Cell) -> Area {
    Area::square(centre(cell), PIECE)
}

/// Draws a tile in each of some cells.
pub(crate) fn draw(maze: &Maze, tile: Tile, cells: &[Cell], palette: &Palette) -> String {
    let stamp = Stamp(cells);
    let each = |draw: &dyn Fn(Cell) -> String| cells.iter().copied().map(draw).collect::<String>();
    match tile {
        _ if cells.is_empty() => String::new(),
        Tile::Floor => String::new(),
        Tile::Barrier => stamp.fill(PLATE, palette.barrier),
        Tile::Goal => {
            let style = format!(r##" fill="{}" stroke="#000" stroke-width="4""##, palette.goal);
            each(&|cell| piece_area(cell).draw(0, &style) + &label(centre(cell), 24, BOLD, 'G'))
        }
        Tile::Player(player) => {
            let (fill, style) =
                (palette.filled(Piece::Player(player)), format!(r##"{BOLD} fill="#fff""##));
            each(&|cell| {
                piece_area(cell).draw(PIECE / 2, &fill)
                    + &label(centre(cell), 24, &style, player.number())
            })
        }
        Tile::Gem => {
            stamp.outline("m-15-4l7-9h16l7 9-15 18z", palette.gem, "#000", 2)
                + &stamp.outline("m-15-4h30m-23-9l1 9 7 18 7-18 1-9", "none", "#000", 1)
        }
        Tile::Entity(_) => {
            stamp.outline("m-14-14h28v28h-28zl28 28m0-28l-28 28", palette.wood, "#000", 2)
        }
        Tile::Portal(_) => {
            let style = format!("{BOLD} fill=\"{}\"", palette.portal);
            stamp.outline(&circle(25), "#fff", palette.portal, 4)
                + &stamp.outline(&circle(19), "none", palette.portal, 1)
                + &each(&|cell| label(centre(cell), 22, &style, portal_name(maze, tile)))
        }
        Tile::STOP => {
            let grains = "m-20-20h0m20 0h0m20 0h0m-30 10h0m20 0h0m-30 10h0m20 0h0m20 0h0m-30 10h0m20 0h0m-30 10h0m20 0h0m20 0h0";
            stamp.fill(PLATE, palette.sand) + &stamp.outline(grains, "none", "#777", 4)
        }
        Tile::HOLE => {
            stamp.outline(&circle(26), "#bbb", "#000", 1)
                + &stamp.fill(&circle(20), "#777")
                + &stamp.fill(&circle(12), "#222")
        }
        Tile::RISING_MIRROR => stamp.outline("m-22 22l44-44", "none", palette.sign, 7),
        Tile::FALLING_MIRROR => stamp.outline("m-22-22l44 44", "none", palette.sign, 7),
        Tile::Custom(answers @ [Answer::Turn(way), ..]) if answers == [answers[0]; 4] => {
            let chevrons =
                polyline(way, &[(-18, -16), (-2, 0), (-18, 16)], &[(3, -16), (19, 0), (3, 16)]);
            stamp.fill(PLATE, palette.plate) + &stamp.outline(&chevrons, "none", palette.sign, 5)
        }
        Tile::Custom(answers) | Tile::Named(_, answers) => {
            let signs =
                Direction::ALL.map(|way| side_sign(&stamp, way, answers[way as usize], palette));
            stamp.fill(PLATE, palette.plate) + &signs.concat()
        }
    }
}

/// What a tile of one's own shows on the side by which a piece that moves `way` comes in.
fn side_sign(stamp: &Stamp<'_>, way: Direction, answer: Answer, palette: &Palette) -> String {
    let (x, y) = point(way, (-18, 0));
    let there = |shape: &str| format!("m{x} {y}{shape}");
    match answer {
        Answer::Ice => String::new(),
        Answer::Barrier => {
            stamp.outline(&polyline(way, &[(-23, -19), (-23, 19)], &[]), "none", palette.barrier, 8)
        }
        Answer::Stop => stamp.outline(&there("m-7-7h14v14h-14z"), palette.sand, "#555", 2),
        Answer::Hole => stamp.fill(&there(&circle(8)), "#222"),
        Answer::Turn(to) => {
            let arrow = polyline(to, &[(-7, 0), (7, 0)], &[(1, -6), (7, 0), (1, 6)]);
            stamp.outline(&there(&arrow), "none", palette.sign, 3)
        }
    }
}

/// The pairs are A, B and so on, and numbered after Z.
fn portal_name(maze: &Maze, portal: Tile) -> String {
    let earlier = maze.kinds().filter(|&it| matches!(it, Tile::Portal(_)) && it < portal).count();
    ('A'..='Z').nth(earlier).map_or_else(|| (earlier + 1).to_string(), String::from)
}

/// Repeats a shape in some cells, as one element. A shape is a relative path from a cell's centre.
struct Stamp<'a>(&'a [Cell]);

impl Stamp<'_> {
    fn fill(&self, shape: &str, paint: &str) -> String {
        format!("<path d=\"{}\" fill=\"{paint}\"/>\n", self.path(shape))
    }

    fn outline(&self, shape: &str, fill: &str, stroke: &str, weight: i32) -> String {
        format!(
            "<path d=\"{}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{weight}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
            self.path(shape)
        )
    }

    fn path(&self, shape: &str) -> String {
        let mut path = String::new();
        for (x, y) in self.0.iter().copied().map(centre) {
            // Writing to a string can't fail.
            let _ = write!(path, "M{x} {y}{shape}");
        }
        path
    }
}

fn circle(radius: i32) -> String {
    let (arc, across) = (format!("a{radius} {radius} 0 0 0"), 2 * radius);
    format!("m-{radius} 0{arc} {across} 0{arc} -{across} 0z")
}

/// Two lines through points that are given as so far `way`, and so far aside.
fn polyline(way: Direction, first: &[(i32, i32)], second: &[(i32, i32)]) -> String {
    let (mut path, mut at) = (String::new(), (0, 0));
    for (index, &next) in first.iter().enumerate().chain(second.iter().enumerate()) {
        let (x, y) = point(way, next);
        path += &format!("{}{} {}", if index == 0 { 'm' } else { 'l' }, x - at.0, y - at.1);
        at = (x, y);
    }
    path
}

fn point(way: Direction, (along, aside): (i32, i32)) -> (i32, i32) {
    let (down, right) = way.offset();
    let (dx, dy) = (i32::from(right), i32::from(down));
    (dx * along + dy * aside, dy * along + dx * aside)
}
