use std::collections::BTreeMap;

use unicode_width::UnicodeWidthChar;

use super::legend::fitted;
use super::{Colour, Line, Look, Scale, Scene, View, flowed};
use crate::game::Step;
use crate::rules::{Cell, Direction, Maze, Piece, Played, Player, Tile};

const GOAL: Look = Look::BOLD.coloured(Colour::Green).inverted();

/// Green is the goal's, and yellow is too pale on white. The digit tells the players apart.
pub(crate) fn player_look(player: Player) -> Look {
    const COLOURS: [Colour; 4] = [Colour::Red, Colour::Blue, Colour::Magenta, Colour::Cyan];
    Look::BOLD.coloured(COLOURS[player.index() % COLOURS.len()])
}

/// Thin walls take a column between cells, but no line: one below a cell underlines it.
pub(crate) fn scale(maze: &Maze, width: usize) -> Scale {
    let gap = usize::from(maze.terrain().has_walls());
    Scale { cell: (gap + if maze.cols() * (3 + gap) <= width { 3 } else { 2 }, 1), frame: (0, 1) }
}

/// An entry for each tile that is not the course's, drawn as it is on the board.
pub(crate) fn key(maze: &Maze) -> Vec<Line> {
    let entry = |(tile, meaning)| {
        let (symbol, look) = face(maze, tile);
        look.on(padded(symbol, 3, [' ', ' '])) + format!(" {meaning}")
    };
    maze.key().tiles.into_iter().map(entry).collect()
}

/// The rules, and the key with as many entries to a line as fit. The course's go without saying.
pub(crate) fn legend(maze: &Maze, width: usize, height: usize) -> Vec<Line> {
    let rules = if maze.is_course() { String::new() } else { maze.key().rules.join(" ") };
    let rules = Look::FAINT.on(rules).wrapped(width);
    let room = height.saturating_sub(rules.len());
    [rules, fitted(&key(maze), room, |key| flowed(key, width.saturating_sub(1)))].concat()
}

pub(crate) fn lines(maze: &Maze, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<Line> {
    let (terrain, marked, trail) = (maze.terrain(), scene.marked(), trail(maze, scene, view));
    let width = scale.cell.0 - usize::from(terrain.has_walls());
    let tile = |cell: Cell| match scene.overlay.moving {
        Some((from, at)) if cell == at => maze.tile(from),
        Some((from, _)) if cell == from => maze.tile_under(cell),
        _ => maze.tile(cell),
    };
    let draw = |cell: Cell| {
        let (symbol, look) = match (tile(cell), trail.get(&cell)) {
            (Tile::Barrier, _) if marked != Some(cell) => return Look::FAINT.on("█".repeat(width)),
            (Tile::Floor, Some(&arrow)) => arrow,
            (tile, _) => face(maze, tile),
        };
        if terrain.has_wall(cell, Direction::Down) {
            return underlined(symbol, look, width);
        }
        look.on(padded(
            symbol,
            width,
            match (width, marked == Some(cell)) {
                (_, false) => [' ', ' '],
                (3, true) => ['[', ']'],
                (_, true) => ['*', ' '],
            },
        ))
    };
    let gap = |cell: Cell| {
        let is_underlined = |cell| maze.contains(cell) && terrain.has_wall(cell, Direction::Down);
        match terrain.has_wall(cell, Direction::Right) {
            true => Look::BOLD.on("│"),
            false if is_underlined(cell) && is_underlined(cell.step(Direction::Right)) => {
                Look::BOLD.on("_")
            }
            false if terrain.has_walls() => " ".into(),
            false => Line::default(),
        }
    };
    let rows = view.rows.clone().map(|row| {
        let cells = view.cols.clone().map(|col| Cell::new(row, col));
        view.row_number(row) + cells.map(|cell| draw(cell) + gap(cell)).collect::<Line>()
    });
    [view.column_numbers(scale.cell.0, |col| view.columns_before(col) * scale.cell.0 + 2)]
        .into_iter()
        .chain(rows)
        .collect()
}

fn face(maze: &Maze, tile: Tile) -> (char, Look) {
    let look = match tile {
        Tile::Barrier => return ('█', Look::PLAIN),
        Tile::Floor => return ('·', Look::FAINT),
        Tile::Goal => GOAL,
        Tile::Player(player) => player_look(player).inverted(),
        Tile::Entity(_) => Look::BOLD.coloured(Colour::Yellow).inverted(),
        Tile::Gem => Look::BOLD.coloured(Colour::Cyan),
        Tile::Portal(_) => Look::BOLD.coloured(Colour::Magenta),
        Tile::Custom(_) | Tile::Named(..) if tile.has_hole() => Look::BOLD.coloured(Colour::Red),
        Tile::Custom(_) | Tile::Named(..) => Look::BOLD,
    };
    (maze.symbol(tile), look)
}

/// A symbol between two marks, cut to the cell's width. A wide one, such as an emoji, ousts a mark.
fn padded(symbol: char, width: usize, [before, after]: [char; 2]) -> String {
    let room = width - symbol.width().unwrap_or(1).clamp(1, 2);
    [(room > 0).then_some(before), Some(symbol), (room > 1).then_some(after)]
        .into_iter()
        .flatten()
        .collect()
}

fn underlined(symbol: char, look: Look, width: usize) -> Line {
    match symbol {
        '·' => Look::BOLD.on("_".repeat(width)),
        _ => look.on(padded(symbol, width, ['_', '_'])),
    }
}

/// An arrow for each cell in view that the last slide passed, in the way that it left there.
fn trail(maze: &Maze, scene: &Scene<'_>, view: &View) -> BTreeMap<Cell, (char, Look)> {
    let Some(Step::Move(Played::Slid(slid))) = scene.last_step else { return BTreeMap::new() };
    let strides = maze.path_taken(slid).into_iter().filter(|stride| !stride.is_jump);
    let arrows = strides.map(|stride| {
        let look = match stride.piece {
            Piece::Player(player) => player_look(player),
            Piece::Entity(_) => Look::PLAIN,
        };
        (
            stride.to.step(stride.direction.opposite()),
            (['↑', '↓', '←', '→'][stride.direction as usize], look),
        )
    });
    arrows
        .filter(|(cell, _)| view.rows.contains(&cell.row) && view.cols.contains(&cell.col))
        .collect()
}
