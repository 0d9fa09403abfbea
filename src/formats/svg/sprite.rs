//! How each tile and piece of a maze looks.

use std::fmt::Write;

use super::area::Area;
use super::palette::Palette;
use super::shapes::{BOLD, centre, label};
use crate::rules::{Answer, Cell, Direction, Entity, EntityKind, Maze, Piece, Tile, Win};

const PIECE: i32 = 32;
/// Where there are crates, a goal is large enough to show around one.
const WIDE_GOAL: i32 = 48;
/// The corners of a diamond, a hexagon, a cross, a star and a pentagon.
#[rustfmt::skip]
const BADGES: [&[(i32, i32)]; 5] = [
    &[(0, -28), (28, 0), (0, 28), (-28, 0)],
    &[(-13, -23), (13, -23), (27, 0), (13, 23), (-13, 23), (-27, 0)],
    &[(-13, -25), (13, -25), (13, -13), (25, -13), (25, 13), (13, 13),
      (13, 25), (-13, 25), (-13, 13), (-25, 13), (-25, -13), (-13, -13)],
    &[(0, -17), (24, -24), (17, 0), (24, 24), (0, 17), (-24, 24), (-17, 0), (-24, -24)],
    &[(0, -27), (26, -8), (16, 23), (-16, 23), (-26, -8)],
];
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
            let is_wide =
                !maze.pieces().entities().is_empty() || maze.rules().win == Win::Condition;
            let square = |cell| Area::square(centre(cell), if is_wide { WIDE_GOAL } else { PIECE });
            each(&|cell| square(cell).draw(0, &style) + &label(centre(cell), 24, BOLD, 'G'))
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
        Tile::Entity(entity) => draw_entity(maze, entity, &stamp, palette),
        Tile::Named(_, answers) => draw_named(maze, (tile, answers), &stamp, palette),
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
        Tile::Custom(answers) if answers == [Answer::Ice; 4] => {
            let glints = stamp.outline("m-18 4l14-14m-4 26l26-26", "none", palette.sign, 2);
            stamp.fill(PLATE, palette.plate) + &glints
        }
        Tile::Custom(answers) => {
            let signs =
                Direction::ALL.map(|way| side_sign(&stamp, way, answers[way as usize], palette));
            stamp.fill(PLATE, palette.plate) + &signs.concat()
        }
    }
}

/// A named tile is the plain tile that it acts like, under a badge with its glyph. Each name has its
/// own shape of badge, which shows around a piece and in black and white.
fn draw_named(
    maze: &Maze,
    (tile, answers): (Tile, [Answer; 4]),
    stamp: &Stamp<'_>,
    palette: &Palette,
) -> String {
    let Some(look) = maze.appearance(tile) else { return String::new() };
    let (colour, index) = (look.colour, look.index);
    // The badge's centre, and its size in percent. A small one leaves arrows and holes in sight.
    let (plain, (x, y), size) = match answers {
        _ if answers == [maze.rulebook().ground(); 4] => (String::new(), (0, 0), 100),
        _ if answers == [Answer::Barrier; 4] => {
            (stamp.fill(PLATE, &palette.mixed(colour, -35)), (0, 0), 80)
        }
        _ => {
            let is_flat = answers == [Answer::Ice; 4] || answers == [Answer::Stop; 4];
            let plain = draw(maze, Tile::Custom(answers), stamp.0, palette);
            if is_flat { (plain, (0, 0), 100) } else { (plain, (0, -17), 46) }
        }
    };
    let corners = BADGES[index % BADGES.len()]
        .iter()
        .map(|it| (x + it.0 * size / 100, y + it.1 * size / 100));
    let badge = polyline(Direction::Right, &Vec::from_iter(corners), &[]) + "z";
    let weight = if (index / BADGES.len()).is_multiple_of(2) { 2 } else { 4 };
    plain
        + &stamp.outline(&badge, &palette.mixed(colour, 60), &palette.mixed(colour, -40), weight)
        + &stamp.label((x, y), 8 + 17 * size / 100, &look.glyph)
}

/// A crate has a cross, a box a frame and a creature eyes. A named one has its glyph instead.
fn draw_entity(maze: &Maze, entity: Entity, stamp: &Stamp<'_>, palette: &Palette) -> String {
    let (body, detail) = match entity.kind {
        EntityKind::Crate => ("m-14-14h28v28h-28z", "m-14-14l28 28m0-28l-28 28"),
        EntityKind::Box => ("m-16-16h32v32h-32z", "m-9-9h18v18h-18z"),
        EntityKind::Creature => {
            ("m-18 20v-22a18 18 0 0 1 36 0v22l-6-6-6 6-6-6-6 6-6-6z", "m-7-7v6m14-6v6")
        }
    };
    match maze.appearance(Tile::Entity(entity)) {
        Some(look) => {
            let symbol = maze.symbol(Tile::Entity(entity)).into();
            let glyph = if look.is_glyph_shared { symbol } else { look.glyph };
            stamp.outline(body, &palette.mixed(look.colour, 45), "#000", 2)
                + &stamp.label((0, 0), 22, &glyph)
        }
        None => {
            stamp.outline(body, palette.wood, "#000", 2) + &stamp.outline(detail, "none", "#000", 2)
        }
    }
}

/// The sign that a tile with four answers shows on the side where a piece that moves `way` enters.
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

    fn label(&self, (right, down): (i32, i32), size: i32, text: &str) -> String {
        let centres = self.0.iter().copied().map(centre);
        centres.map(|(x, y)| label((x + right, y + down), size, BOLD, text)).collect()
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
