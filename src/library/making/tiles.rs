//! The tiles and pieces that a script names, for `edit` and `generate_maze`.

use crate::diagnostic::{Code, one_of};
use crate::library::convert::{cell_on, each};
use crate::rules::{Board, Cell, Maze, MazeEdit, Tile};
use crate::runtime::{Argument, Result, Value};

/// The words for what may be put in any maze.
pub(crate) fn things() -> Vec<&'static str> {
    Tile::words().chain(["goal", "ground"]).collect()
}

/// What `edit CELLS THING` means in a maze.
pub(crate) fn maze_edit(
    board: &Board,
    maze: &Maze,
    cells: Argument<'_>,
    thing: Argument<'_>,
) -> Result<MazeEdit> {
    let is_list = matches!(cells.value, Value::List(_));
    let list = || {
        if is_list {
            each(cells, |it| cell_on(board, it))
        } else {
            Ok(vec![cell_on(board, cells)?])
        }
    };
    let (list, tile): (Vec<Cell>, _) = (list()?, tile(maze, thing)?);
    let says_goal = matches!(thing.value, Value::Text(word) if word.eq_ignore_ascii_case("goal"));
    match (tile, &list[..]) {
        (Tile::Portal(pair), &[a, b]) => Ok(MazeEdit::Portals([a, b], pair)),
        (Tile::Portal(_), _) => Err(cells
            .error(Code::BadEdit, "a portal is a pair")
            .help("name both its cells: `edit [r2c3, r5c5] \"portal\"`")),
        (Tile::Goal, &[cell]) if says_goal => Ok(MazeEdit::AddGoal(cell)),
        (_, &[cell]) => Ok(MazeEdit::Tile(cell, tile)),
        (Tile::Player(player), [_, ..]) => {
            Err(cells.error(Code::BadEdit, format!("{player} can stand in only one cell")))
        }
        _ => Ok(MazeEdit::Tiles(list, tile)),
    }
}

/// A player, a symbol of the maze, a name or a word. The word `portal` gives an unused pair.
pub(crate) fn tile(maze: &Maze, thing: Argument<'_>) -> Result<Tile> {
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
        let names = maze.rulebook().names().iter().map(|named| named.name.as_str());
        let known: Vec<&str> = names.chain(things()).collect();
        let words = one_of(known.iter().map(|word| format!("\"{word}\"")), "or");
        let message = format!("{} is no tile or piece of this maze", thing.value.preview(40));
        let help = format!("write {WANTED}, a symbol of the notes, four words such as \"right left down up\", or {words}");
        thing.error(Code::BadValue, message).help(help).suggest(text, known)
    })
}
