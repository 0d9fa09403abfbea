use std::fmt::Write;

use super::area::Area;
use super::trail::Trail;
use super::{BOLD, CELL, Picture, centre, label, lines};
use crate::rules::{Cell, Maze, Slid, Tile};

const PIECE: i32 = 32;

pub fn picture(maze: &Maze, slides: &[Slid]) -> Picture {
    let (extent, trail) = ((maze.rows(), maze.cols()), Trail::new(slides));
    let players =
        || maze.players().filter_map(|player| Some((maze.position(player)?, player.number())));
    let pieces = players().map(|(cell, _)| cell).chain(maze.goal()).map(piece);
    let mut body = lines(extent, (1, 1), "#bbb", 1);
    body += &barriers(maze);
    body += &lines(extent, extent, "#000", 3);
    body.extend(maze.goal().map(goal));
    body += &trail.arrows();
    body.extend(players().map(|(cell, number)| token(cell, number)));
    body += &trail.numbers(pieces);
    let (width, height) = (maze.cols() as i32 * CELL, maze.rows() as i32 * CELL);
    with_caption(Picture { width, height, body }, &trail.notes())
}

/// Each run of barriers along a row is one thick stroke, measured in cells from the one before.
fn barriers(maze: &Maze) -> String {
    let mut path = String::new();
    for row in 0..maze.rows() {
        let barriers: Vec<bool> = maze.terrain().row(row).map(|it| it == Tile::Barrier).collect();
        // Writing to a string can't fail.
        let _ = write!(path, "M0 {row}.5");
        for run in barriers.chunk_by(bool::eq) {
            let _ = if run[0] {
                write!(path, "h{}", run.len())
            } else {
                write!(path, "m{} 0", run.len())
            };
        }
    }
    format!("<path transform=\"scale({CELL})\" d=\"{path}\" stroke=\"#666\"/>\n")
}

fn piece(cell: Cell) -> Area {
    Area::square(centre(cell), PIECE)
}

fn goal(cell: Cell) -> String {
    piece(cell).draw(0, r##" fill="#ddd" stroke="#000" stroke-width="4""##)
        + &label(centre(cell), 24, BOLD, 'G')
}

fn token(cell: Cell, number: u8) -> String {
    let style = format!(r##"{BOLD} fill="#fff""##);
    piece(cell).draw(PIECE / 2, "") + &label(centre(cell), 24, &style, number)
}

/// Sets text below a picture, in type that grows with it.
fn with_caption(mut picture: Picture, caption: &str) -> Picture {
    let size = (picture.width.max(picture.height) / 55).max(14);
    let longest = (picture.width / size * 7 / 4).max(24);
    let mut lines: Vec<String> = Vec::new();
    for word in caption.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < longest as usize => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    for line in lines {
        picture.width = picture.width.max(longest * size * 4 / 7);
        picture.body += &label((0, picture.height + size), size, r#" text-anchor="start""#, line);
        picture.height += size * 3 / 2;
    }
    picture
}
