use std::collections::BTreeMap;
use std::fmt::Write;

use super::canvas::Canvas;
use super::palette::Palette;
use super::route::Route;
use super::shapes::{CELL, lines, strokes};
use super::sprite::{draw, piece_area};
use crate::rules::{Cell, Maze, Slide, Tile};

/// The picture, and the notes that account for slides with no arrow.
pub(crate) fn picture(maze: &Maze, slides: &[Slide], palette: &Palette) -> (Canvas, String) {
    let (route, entities) =
        (Route::new(maze, slides), Vec::from_iter(maze.entities().iter().map(|it| it.0)));
    let players = || maze.players().filter_map(|player| Some((player, maze.position(player)?)));
    let mut body = terrain(maze, palette);
    body += &route.arrows(palette);
    body += &draw(maze, Tile::Gem, &maze.gems(), palette);
    body += &draw(maze, Tile::CRATE, &entities, palette);
    body.extend(players().map(|(player, cell)| draw(maze, Tile::Player(player), &[cell], palette)));
    let things = [maze.goals(), &maze.gems(), &entities].concat();
    body += &route.numbers(players().map(|(_, cell)| cell).chain(things).map(piece_area));
    (Canvas::of_board(maze.rows(), maze.cols(), body), route.notes())
}

pub(crate) fn terrain(maze: &Maze, palette: &Palette) -> String {
    let extent @ (rows, cols) = (maze.rows(), maze.cols());
    let (width, height) = (cols as i32 * CELL, rows as i32 * CELL);
    let ice = |ice| format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{ice}\"/>\n");
    let mut body = palette.ice.map(ice).unwrap_or_default();
    body += &lines(extent, (1, 1), palette.grid, 1);
    body += &barriers(maze, palette);
    body.extend(tiles(maze).iter().map(|(&tile, cells)| draw(maze, tile, cells, palette)));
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
    let key = maze.key();
    picture.add_text(None, &key.rules.join(" "));
    for (tile, meaning) in key.tiles {
        picture.add_text(Some(&draw(maze, tile, &[Cell::new(1, 1)], palette)), &meaning);
    }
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

/// The cells of each custom tile and each pair of portals.
fn tiles(maze: &Maze) -> BTreeMap<Tile, Vec<Cell>> {
    let mut tiles: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for cell in Cell::all(maze.rows(), maze.cols()).take_while(|_| maze.terrain().has_tiles()) {
        if let tile @ (Tile::Custom(_) | Tile::Named(..) | Tile::Portal(_)) =
            maze.terrain().tile(cell)
        {
            tiles.entry(tile).or_default().push(cell);
        }
    }
    tiles
}

/// The line between a cell and the one right of it or below it.
fn wall((cell, other): (Cell, Cell)) -> String {
    let (x, y) = (i32::from(cell.col) * CELL, i32::from(cell.row) * CELL);
    format!("M{x} {y}{}-{CELL}", if cell.row == other.row { 'v' } else { 'h' })
}
