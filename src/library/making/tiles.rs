//! What `edit` puts in a maze.

use crate::diagnostic::{Code, one_of};
use crate::library::convert::{cell_on, each};
use crate::rules::{Board, Cell, Maze, MazeEdit, Tile};
use crate::runtime::{Argument, Result, Value};

/// What `edit` may put in a maze's cell by name.
pub(crate) fn things() -> Vec<&'static str> {
    Tile::words().chain(["goal"]).collect()
}

/// What `edit CELL THING` means in a maze.
pub(crate) fn maze_edit(
    board: &Board,
    maze: &Maze,
    cell: Argument<'_>,
    thing: Argument<'_>,
) -> Result<MazeEdit> {
    if matches!(thing.value, Value::Text(word) if word.eq_ignore_ascii_case("goal")) {
        return cell_on(board, cell).map(MazeEdit::AddGoal);
    }
    let tile = tile(maze, thing);
    let Ok(Tile::Portal(pair)) = tile else {
        return Ok(MazeEdit::Tile(cell_on(board, cell)?, tile?));
    };
    let ends: Vec<Cell> = each(cell, |end| cell_on(board, end))?;
    ends.try_into().map(|ends| MazeEdit::Portals(ends, pair)).map_err(|_| {
        cell.error(Code::BadEdit, "a portal is a pair")
            .help("name both its cells: `edit [r2c3, r5c5] \"portal\"`")
    })
}

fn tile(maze: &Maze, thing: Argument<'_>) -> Result<Tile> {
    const WANTED: &str = r#""x", "-", "g" or a player"#;
    let text = match thing.value {
        Value::Player(_) | Value::Integer(_) => return thing.player().map(Tile::Player),
        Value::Direction(direction) => direction.name(),
        Value::Text(text) => text.trim_end_matches('\u{fe0f}'),
        _ => return Err(thing.is_not(WANTED)),
    };
    let by_symbol = text.parse().ok().and_then(|symbol: char| {
        maze.symbols().tile(symbol).or_else(|| Tile::from_symbol(symbol.to_ascii_lowercase()))
    });
    let by_words = || match maze.rulebook().tile_called(text)? {
        Tile::Portal(_) => Some(Tile::Portal(maze.spare_portal())),
        tile => Some(tile),
    };
    by_symbol.or_else(by_words).ok_or_else(|| {
        let words = one_of(things().iter().map(|word| format!("\"{word}\"")), "or");
        thing
            .error(
                Code::BadValue,
                format!("a maze cell holds {WANTED}, not {}", thing.value.preview(40)),
            )
            .help(format!(
                "it may also hold a symbol of the maze's notes, four answers, or {words}"
            ))
            .suggest(text, things())
    })
}
