//! A maze as SVG, in layers: the ground, tiles, walls, goals, a route's arrows, and pieces.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::canvas::Canvas;
use super::palette::Palette;
use super::route::Route;
use super::shapes::{CELL, lines, strokes};
use super::sprite::{draw, piece_area};
use crate::rules::{Answer, Cell, Maze, Slide, Tile};

/// The picture, and the notes that account for slides with no arrow.
pub(crate) fn picture(maze: &Maze, slides: &[Slide], palette: &Palette) -> (Canvas, String) {
    let route = Route::new(maze, slides);
    let pieces = || maze.pieces().iter().map(|(_, cell, piece)| (cell, Tile::from(piece)));
    let mut body = terrain(maze, palette) + &route.arrows(palette);
    body += &draw_all(maze, pieces(), palette);
    let things = pieces().map(|(cell, _)| cell).chain([maze.goals(), &maze.gems()].concat());
    body += &route.numbers(things.map(piece_area));
    (Canvas::of_board(maze.rows(), maze.cols(), body), route.notes())
}

/// All but the pieces.
pub(crate) fn terrain(maze: &Maze, palette: &Palette) -> String {
    let extent @ (rows, cols) = (maze.rows(), maze.cols());
    let (width, height) = (cols as i32 * CELL, rows as i32 * CELL);
    let fill = |paint| format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{paint}\"/>\n");
    let ground = if maze.rulebook().ground() == Answer::Ice { palette.ice } else { palette.earth };
    let mut body = ground.map(fill).unwrap_or_default();
    body += &lines(extent, (1, 1), palette.grid, 1);
    body += &barriers(maze, palette);
    let cells = Cell::all(if maze.is_course() { 0 } else { rows }, cols)
        .map(|it| (it, maze.tile_under(it)));
    body += &draw_all(maze, cells.filter(|(_, tile)| tile.course_symbol().is_none()), palette);
    if maze.terrain().has_walls() {
        body += &strokes(&maze.terrain().walls().map(wall).collect::<String>(), "#000", 7);
    }
    body += &lines(extent, extent, "#000", 3);
    body + &draw(maze, Tile::Goal, maze.goals(), palette)
}

/// Tells below a picture what its tiles do and what wins. The course's rules go without saying.
pub(crate) fn add_key(picture: &mut Canvas, maze: &Maze, palette: &Palette) {
    if maze.is_course() {
        return;
    }
    let mut key = maze.key();
    let reactions = key.rules.split_off(key.rules.len() - maze.rulebook().reactions().len());
    picture.add_text(None, &key.rules.join(" "));
    for (tile, meaning) in key.tiles {
        picture.add_text(Some(&draw(maze, tile, &[Cell::new(1, 1)], palette)), &meaning);
    }
    reactions.iter().for_each(|sentence| picture.add_text(None, sentence));
}

/// Each run of barriers along a row is one thick stroke, measured in cells from the one before.
fn barriers(maze: &Maze, palette: &Palette) -> String {
    let mut path = String::new();
    for row in 0..maze.rows() {
        let barriers: Vec<bool> = maze.terrain().row_as(row, |it| it == Tile::Barrier).collect();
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
    format!("<path transform=\"scale({CELL})\" d=\"{path}\" stroke=\"{}\"/>\n", palette.barrier)
}

/// Draws tiles or pieces in their cells, each kind as one element.
fn draw_all(maze: &Maze, cells: impl Iterator<Item = (Cell, Tile)>, palette: &Palette) -> String {
    let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    cells.for_each(|(cell, tile)| kinds.entry(tile).or_default().push(cell));
    kinds.iter().map(|(&tile, cells)| draw(maze, tile, cells, palette)).collect()
}

/// The line between a cell and the one right of it or below it.
fn wall((cell, other): (Cell, Cell)) -> String {
    let (x, y) = (i32::from(cell.col) * CELL, i32::from(cell.row) * CELL);
    format!("M{x} {y}{}-{CELL}", if cell.row == other.row { 'v' } else { 'h' })
}
