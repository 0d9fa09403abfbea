//! The board: a view of the interpreter's own game, and what its drawing tools need to know.

use serde_json::{Value, json};

use crate::formats::{self, Format};
use crate::game::Games;
use crate::library::exact_literal;
use crate::page::engine::{BrowserPlayer, PlayerInput};
use crate::rules::{Board, ClueKind, Maze, Numbers, Player, Sudoku, Tile};
use crate::session::{PlayOptions, Session};
use crate::syntax::as_quoted;

/// A larger board would be too slow to draw, and too small to see.
const MOST_CELLS: usize = 100 * 100;

/// A player, with the `Revision::game` of the game that it plays.
#[derive(Default)]
pub(super) struct BoardView(Option<(u64, BrowserPlayer)>);

impl BoardView {
    pub(super) fn new(games: &Games, options: PlayOptions) -> Self {
        let player = games.current().map(|game| BrowserPlayer::new(Session::new(game, options)));
        Self(player.map(|player| (games.revision().game, player)))
    }

    fn player(&mut self, games: &Games) -> Option<&mut BrowserPlayer> {
        if self.0.as_ref().is_none_or(|(own, _)| *own != games.revision().game) {
            *self = Self::new(games, PlayOptions::default());
        }
        self.0.as_mut().map(|(_, player)| player)
    }

    /// Plays the current game, and gives its frame, or else why there is none.
    pub(super) fn play(&mut self, input: PlayerInput, games: &mut Games) -> Option<Value> {
        let board = games.current()?.board();
        if board.rows() * board.cols() > MOST_CELLS {
            return Some("This board is too large to draw. `show` prints it.".into());
        }
        let player = self.player(games)?;
        games.lend(|game| player.take(input, game))
    }

    /// The puzzle as it was set, before the moves.
    pub(super) fn puzzle(&mut self, games: &Games) -> Option<Value> {
        let (session, game) = (&mut self.player(games)?.session, games.current()?);
        session.follow(game);
        let puzzle = session.puzzle();
        Some(json!({
            "literal": exact_literal(puzzle).ok()?,
            "json": formats::write(puzzle, Format::Json).ok()?,
            "isPlayed": puzzle != game.board(),
            "maze": puzzle.maze().map(maze_tools),
            "grid": Board::sudoku(puzzle).map(grid_tools),
        }))
    }
}

/// Its own tiles and pieces and one more player, and then those that any maze may have.
fn maze_tools(maze: &Maze) -> Value {
    let spare = (1..).map_while(Player::new).find(|&it| maze.position(it).is_none());
    let own = [Tile::Barrier, Tile::Floor, Tile::Goal].into_iter();
    let own = own.chain(maze.players().chain(spare).map(Tile::Player));
    let legend = maze.key().tiles.into_iter().map(|(tile, _)| tile);
    let legend = legend.chain(maze.symbols().entries().iter().map(|&(_, tile)| tile));
    let usual = Tile::words().filter_map(|word| maze.rulebook().tile_called(word));
    let tool = |tile: Tile| {
        // `edit` takes a word of one letter for a symbol.
        let (word, symbol) = (maze.word(tile), || as_quoted(&maze.symbol(tile).to_string()));
        let (name, thing) = match tile {
            Tile::Player(player) => (player.to_string(), player.to_string()),
            _ if tile.course_symbol().is_some() || word.chars().count() == 1 => (word, symbol()),
            _ => (word.clone(), as_quoted(&word)),
        };
        json!({ "name": name, "thing": thing, "icon": formats::sprite(maze, tile, true) })
    };
    let tiles = Vec::from_iter(own.chain(legend).chain(usual).map(tool));
    json!({ "tiles": tiles, "walls": Vec::from_iter(maze.terrain().walls()) })
}

fn grid_tools(grid: &Sudoku) -> Value {
    let drawable = |kind: &&ClueKind| kind.row_length(0, 0).is_none();
    let kinds = ClueKind::all().filter(drawable).map(|kind| {
        json!({
            "name": kind.name,
            "help": kind.summary(),
            "takesNumbers": kind.numbers != Numbers::None,
            "needsNumbers": matches!(kind.numbers, Numbers::One | Numbers::Values),
            "takesCells": kind.fewest_cells() > 0,
        })
    });
    json!({
        "kinds": Vec::from_iter(kinds),
        "signs": Vec::from_iter(grid.signs()),
        "clues": Vec::from_iter(grid.clues().iter().map(|clue| clue.name())),
    })
}
