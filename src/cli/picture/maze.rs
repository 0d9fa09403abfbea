use anstyle::{AnsiColor, Style};

use super::{FAINT, Scale, Scene, View};
use crate::game::Step;
use crate::rules::{Cell, Maze, Played, Player, Tile};

const GOAL: Style = AnsiColor::Green.on_default().bold().invert();

/// Green is the goal's, and yellow is too pale on white. The digit tells the players apart.
pub fn player_style(player: Player) -> Style {
    const COLOURS: [AnsiColor; 4] =
        [AnsiColor::Red, AnsiColor::BrightBlue, AnsiColor::Magenta, AnsiColor::Cyan];
    COLOURS[player.index() % COLOURS.len()].on_default().bold()
}

pub fn scale(maze: &Maze, width: usize) -> Scale {
    Scale { cell: (if maze.cols() * 3 <= width { 3 } else { 2 }, 1), frame: (0, 1) }
}

pub fn lines(maze: &Maze, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<String> {
    let (width, marked) = (scale.cell.0, scene.marked());
    let slid =
        if let Some(&Step::Move(Played::Slid(slid))) = scene.last_step { Some(slid) } else { None };
    let trail: Vec<Cell> = slid.into_iter().flat_map(|slid| slid.path()).collect();
    let draw = |cell: Cell| {
        let (symbol, style) = match (maze.tile(cell), slid) {
            (Tile::Barrier, _) if marked != Some(cell) => {
                return view.terminal.paint(FAINT, "█".repeat(width));
            }
            (Tile::Barrier, _) => ('█', Style::new()),
            (Tile::Player(player), _) => {
                (Tile::Player(player).symbol(), player_style(player).invert())
            }
            (Tile::Goal, _) => ('g', GOAL),
            (Tile::Floor, Some(slid)) if trail.contains(&cell) => (
                ['↑', '↓', '←', '→'][slid.slide.direction as usize],
                player_style(slid.slide.player),
            ),
            (Tile::Floor, _) => ('·', FAINT),
        };
        view.terminal.paint(
            style,
            match (width, marked == Some(cell)) {
                (3, true) => format!("[{symbol}]"),
                (3, false) => format!(" {symbol} "),
                (_, true) => format!("*{symbol}"),
                (_, false) => format!(" {symbol}"),
            },
        )
    };
    let rows = view.rows.clone().map(|row| {
        view.row_number(row)
            + &view.cols.clone().map(|col| draw(Cell::new(row, col))).collect::<String>()
    });
    [view.column_numbers(width, |col| view.columns_before(col) * width + 2)]
        .into_iter()
        .chain(rows)
        .collect()
}
