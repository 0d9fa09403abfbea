use super::{Colour, Line, Look, Scale, Scene, View};
use crate::game::Step;
use crate::rules::{Cell, Maze, Played, Player, Tile};

const GOAL: Look = Look::BOLD.coloured(Colour::Green).inverted();

/// Green is the goal's, and yellow is too pale on white. The digit tells the players apart.
pub fn player_look(player: Player) -> Look {
    const COLOURS: [Colour; 4] = [Colour::Red, Colour::Blue, Colour::Magenta, Colour::Cyan];
    Look::BOLD.coloured(COLOURS[player.index() % COLOURS.len()])
}

pub fn scale(maze: &Maze, width: usize) -> Scale {
    Scale { cell: (if maze.cols() * 3 <= width { 3 } else { 2 }, 1), frame: (0, 1) }
}

pub fn lines(maze: &Maze, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<Line> {
    let (width, marked) = (scale.cell.0, scene.marked());
    let slid =
        if let Some(&Step::Move(Played::Slid(slid))) = scene.last_step { Some(slid) } else { None };
    let path = slid.iter().flat_map(|slid| maze.path_taken(slid)).map(|stride| stride.to);
    let trail: Vec<Cell> = path.chain(slid.and_then(|slid| Some(slid.glide()?.from))).collect();
    let tile = |cell: Cell| match scene.overlay.moving {
        Some((from, at)) if cell == at => maze.tile(from),
        Some((from, _)) if cell == from => maze.tile_under(cell),
        _ => maze.tile(cell),
    };
    let draw = |cell: Cell| {
        let (symbol, look) = match (tile(cell), slid) {
            (Tile::Barrier, _) if marked != Some(cell) => {
                return Look::FAINT.on("█".repeat(width));
            }
            (Tile::Barrier, _) => ('█', Look::PLAIN),
            (Tile::Player(player), _) => {
                (maze.symbol(Tile::Player(player)), player_look(player).inverted())
            }
            (Tile::Goal, _) => ('g', GOAL),
            (Tile::Floor, Some(slid)) if trail.contains(&cell) => (
                ['↑', '↓', '←', '→'][slid.slide.direction as usize],
                player_look(slid.slide.player),
            ),
            (Tile::Floor, _) => ('·', Look::FAINT),
            (tile, _) => (maze.symbol(tile), Look::PLAIN),
        };
        look.on(match (width, marked == Some(cell)) {
            (3, true) => format!("[{symbol}]"),
            (3, false) => format!(" {symbol} "),
            (_, true) => format!("*{symbol}"),
            (_, false) => format!(" {symbol}"),
        })
    };
    let rows = view.rows.clone().map(|row| {
        view.row_number(row)
            + view.cols.clone().map(|col| draw(Cell::new(row, col))).collect::<Line>()
    });
    [view.column_numbers(width, |col| view.columns_before(col) * width + 2)]
        .into_iter()
        .chain(rows)
        .collect()
}
