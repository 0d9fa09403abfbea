use std::fmt::Write;

use super::trail::Trail;
use super::{CELL, Picture, centre, label, lines};
use crate::rules::{Cell, Maze, Slid};

const BOLD: &str = r#" font-weight="bold""#;

pub fn picture(maze: &Maze, slides: &[Slid]) -> Picture {
    let extent = (maze.rows(), maze.cols());
    let (width, mut height) = (maze.cols() as i32 * CELL, maze.rows() as i32 * CELL);
    let trail = Trail::new(slides);
    let mut body =
        lines(extent, (1, 1), "#bbb", 1) + &barriers(maze) + &lines(extent, extent, "#000", 3);
    body.extend(maze.goal().map(goal));
    body += &trail.arrows();
    for player in maze.players() {
        body.extend(maze.position(player).map(|cell| token(cell, player.number())));
    }
    body += &trail.numbers();
    if let Some(note) = trail.note() {
        let size = (width / 30).max(4);
        body += &label((width / 2, height + size), size, "", note);
        height += 2 * size;
    }
    Picture { width, height, body }
}

/// Each run of barriers along a row is one thick stroke, measured in cells from the one before.
fn barriers(maze: &Maze) -> String {
    let mut path = String::new();
    for (row, barriers) in maze.barriers().chunks(maze.cols()).enumerate() {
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

fn goal(cell: Cell) -> String {
    let (x, y) = centre(cell);
    let frame = r##"width="44" height="44" fill="#ddd" stroke="#000" stroke-width="4""##;
    format!("<rect x=\"{}\" y=\"{}\" {frame}/>\n", x - 22, y - 22) + &label((x, y), 30, BOLD, 'G')
}

fn token(cell: Cell, number: u8) -> String {
    let (x, y) = centre(cell);
    let style = format!(r##"{BOLD} fill="#fff""##);
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"20\"/>\n") + &label((x, y), 28, &style, number)
}
