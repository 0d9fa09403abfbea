use serde_json::{Map, Value, json};

use super::part::{ALLOWANCE, NO_SOLUTION, ON_PAPER, ON_SCREEN, Part, TOO_HARD};
use crate::formats;
use crate::meter::{Budget, Stopped};
use crate::rules::{Answer, Board, Cell, Ending, Maze, Slide, Tile};
use crate::solve::maze::{Objective, solution};

const SLIDING: &str = "A player slides up, down, left or right until something stops it.";

pub(super) fn part(maze: &Maze, budget: Budget) -> Result<Part, Stopped> {
    let way = budget.within(ALLOWANCE, |budget| solution(maze, Objective::of(maze), budget))?;
    let way = way.ok_or(TOO_HARD).and_then(|way| way.ok_or(NO_SOLUTION));
    let (terrain, rules, key) = (maze.terrain(), maze.rules(), maze.key());
    let index = |cell: Cell| cell.index(maze.cols());
    let indexes = |cells: &[Cell]| cells.iter().copied().map(index).collect::<Vec<_>>();
    let sprite = |tile| formats::sprite(maze, tile, true);

    let (tiles, answers) = tiles(maze);
    let portals = terrain.kinds().filter(|tile| matches!(tile, Tile::Portal(_)));
    let ends = portals.flat_map(|portal| terrain.cells_of(portal));
    let portals = ends.filter_map(|end| Some([index(end), index(terrain.twin(end)?)]));
    let loose = [Tile::Gem, Tile::CRATE].map(|tile| (tile.in_words(), tile));
    let players = maze.players().map(|player| (player.number().to_string(), Tile::Player(player)));
    let sprites = players.chain(loose).map(|(name, tile)| (name, sprite(tile).into()));
    let standing = maze.players().map(|player| (player.number(), maze.position(player).map(index)));
    let numbers = |slide: &Slide| (slide.player.number(), slide.direction as u8);
    let keys = json!({
        "game": "maze",
        "rules": ([&[SLIDING.into()], &key.rules[..]].concat()),
        "ground": formats::terrain_svg(maze, &ON_SCREEN),
        "tiles": tiles,
        "answers": answers,
        "goals": indexes(maze.goals()),
        "portals": portals.collect::<Vec<_>>(),
        "walls": terrain.walls().map(|(a, b)| [index(a), index(b)]).collect::<Vec<_>>(),
        "mode": rules.mode.name(),
        "win": rules.win.player().map_or_else(|| json!(rules.win.to_string()), |p| json!(p.number())),
        "start": {
            "players": standing.collect::<Vec<_>>(),
            "crates": indexes(&maze.crates()),
            "gems": indexes(&maze.gems()),
            "turn": maze.turn().number(),
            "within": rules.within,
            "ending": maze.ending().map(ending),
        },
        "sprites": sprites.collect::<Map<_, _>>(),
        "key": key.tiles.iter().map(|(tile, words)| (words, sprite(*tile), formats::sprite(maze, *tile, false))).collect::<Vec<_>>(),
        "way": way.as_ref().ok().map(|way| way.iter().map(numbers).collect::<Vec<_>>()),
    });
    let answer = way.map(|way| formats::svg(&Board::Maze(maze.clone()), &way, &ON_PAPER));
    Ok(Part { keys, answer })
}

/// A character for each cell, and for each such character the four answers of its tile.
fn tiles(maze: &Maze) -> (String, Vec<[Value; 4]>) {
    let mut kinds = vec![Tile::Floor, Tile::Barrier];
    kinds.extend(maze.terrain().kinds().filter(|tile| matches!(tile, Tile::Custom(_))));
    let code = |tile| kinds.iter().position(|&kind| kind == tile).unwrap_or(0) as u32;
    let cells = (0..maze.rows()).flat_map(|row| maze.terrain().row(row));
    let tiles = cells.filter_map(|tile| char::from_u32(u32::from('0') + code(tile))).collect();
    let answers = kinds.iter().map(|&kind| match kind {
        Tile::Custom(answers) => answers,
        Tile::Barrier => [Answer::Barrier; 4],
        _ => [Answer::Ice; 4],
    });
    let word = |answer| match answer {
        Answer::Turn(direction) => json!(direction as u8),
        answer => json!(answer.name()),
    };
    (tiles, answers.map(|answers| answers.map(word)).collect())
}

fn ending(ending: Ending) -> Value {
    match ending {
        Ending::Won(player) => json!({ "won": player.number() }),
        Ending::Fell(player) => json!({ "lost": format!("{player} fell") }),
        Ending::Lost => json!({ "lost": "a rule says so" }),
        Ending::OutOfMoves => json!({ "lost": "no move is left" }),
        Ending::NoGoal => json!({ "over": "there is no goal" }),
    }
}
