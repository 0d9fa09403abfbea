//! Writes a game as a script that rebuilds it.

use super::moves;
use crate::diagnostic::{Code, Diagnostic, joined};
use crate::formats::{self, Format};
use crate::game::{Game, Step};
use crate::rules::{
    Board, Clue, Direction, Edit, Maze, MazeEdit, PlaceOutcome, Played, Rules, Slide, Square, Tile,
    Win,
};
use crate::runtime::{FileKind, Result, Value};
use crate::syntax::{as_block, as_quoted};

pub(super) const FIRST_LINE: &str = "# A game saved by pz. Run it, or `load` it, to play it again.";
/// The start of that line, by which `load` knows a saved game under any name.
pub(super) const HEADER: &str = "# A game saved by pz.";
const SLIDES_A_LINE: usize = 72;

pub(crate) fn script(game: &Game) -> Result<String> {
    let too_long = || {
        Diagnostic::new(Code::Limit, "this game's script would pass the limit of 64 MiB")
            .help("save the board alone, as `json`")
    };
    let mut board = game.undone(game.steps().len()).into_board();
    let mut lines = vec![FIRST_LINE.to_owned(), format!("load {}", exact_literal(&board)?)];
    let listed = super::record::listed_from(0, &board)?;
    if listed.count() != Some(0) {
        let moves = listed.literal(FileKind::Script.limit()).map_err(|_| too_long())?;
        lines.push(format!("moves = {moves}"));
    }
    // A script has no pencil marks, and leaves out what a restart took back.
    let in_effect = game.steps().in_effect(0..game.steps().len()).map(|at| &game.steps()[at]);
    let mut steps: Vec<&Step> = in_effect.filter(|step| !matches!(step, Step::Marks(_))).collect();
    steps.reverse();
    let mut steps = &steps[..];
    while let Some(step) = steps.first() {
        let (line, count) = match (step, &board) {
            (Step::Move(Played::Slid(_)), Board::Maze(maze)) => slides(steps, maze),
            (Step::Move(played), _) => (placement(played, &board), 1),
            (Step::Edit(edited), _) => (edit(&edited.edit, &board), 1),
            (Step::Marks(_) | Step::Restart { .. }, _) => (String::new(), 1),
        };
        lines.push(line);
        steps[..count].iter().for_each(|step| step.repeat(&mut board));
        steps = &steps[count..];
    }
    lines.push(format!("expect board == {}\n", literal(&board, &formats::drawing(&board))));
    let script = lines.join("\n");
    if script.len() > FileKind::Script.limit() { Err(too_long()) } else { Ok(script) }
}

/// The drawing if that tells all, and JSON if a turn, a winner or placed values would be lost.
pub(crate) fn exact_literal(board: &Board) -> Result<String> {
    let is_fresh = match board {
        Board::Maze(maze) => maze.winner().is_none() && maze.turn() == maze.lowest_player(),
        Board::Sudoku(sudoku) => {
            !sudoku.squares().iter().any(|square| matches!(square, Square::Placed(_)))
        }
    };
    Ok(literal(board, &formats::write(board, if is_fresh { Format::Grid } else { Format::Json })?))
}

fn literal(board: &Board, text: &str) -> String {
    let string = as_block(text, "  ", "", "\n").unwrap_or_else(|| as_quoted(text));
    format!("{}({string})", board.kind().name())
}

/// One command for as many of the first slides as it can hold, and their number.
fn slides(steps: &[&Step], maze: &Maze) -> (String, usize) {
    let mut turn = maze.turn();
    let slides: Vec<Slide> = steps
        .iter()
        .take(SLIDES_A_LINE)
        .map_while(|step| match step {
            Step::Move(Played::Slid(slid)) => Some(slid.slide),
            _ => None,
        })
        .collect();
    let Slide { player, direction } = slides[0];
    let letters =
        |count: usize| Direction::spell(slides[..count].iter().map(|slide| slide.direction));
    let alone = slides.iter().take_while(|slide| slide.player == player).count();
    // After a win the turn stands still, so only the slides up to one go round.
    let is_open = |step: &&&Step| !matches!(step, Step::Move(played) if played.outcome() == "over");
    let open = steps.iter().take(slides.len()).take_while(is_open).count();
    let in_turn = slides[..open]
        .iter()
        .take_while(|slide| {
            slide.player == std::mem::replace(&mut turn, maze.turn_after(slide.player))
        })
        .count();
    match (in_turn, alone) {
        (0..=1, 1) => (format!("slide {player} {direction}"), 1),
        _ if in_turn >= alone => (format!("apply \"{}\"", letters(in_turn)), in_turn),
        _ => (format!("players {player} apply \"{}\"", letters(alone)), alone),
    }
}

fn placement(played: &Played, board: &Board) -> String {
    let pair = moves::pair(board, played.as_move());
    match (played, &pair) {
        (Played::Placed(placed), Value::List(pair)) if placed.outcome != PlaceOutcome::Range => {
            format!("place {} at {}", pair[1].preview(40), pair[0].preview(40))
        }
        _ => format!("apply [{}]", pair.preview(80)),
    }
}

fn edit(edit: &Edit, board: &Board) -> String {
    match *edit {
        Edit::Maze(ref edit) => board.maze().map(|maze| maze_edit(edit, maze)).unwrap_or_default(),
        Edit::Given(cell, Some(value)) => format!("edit {cell} {value}"),
        Edit::Erase(cell) => format!("erase {cell}"),
        Edit::Given(cell, None) => format!("edit {cell} none"),
        Edit::Sign(a, b, Some(order)) => {
            format!("sign {a} {} {b}", if order.is_lt() { '<' } else { '>' })
        }
        Edit::Sign(a, b, None) => format!("unsign {a} {b}"),
        Edit::AddClue(ref clue) => format!("clue {}", clue_parts(clue)),
        Edit::RemoveClue(ref clue) => format!("unclue {}", clue_parts(clue)),
    }
}

fn clue_parts(clue: &Clue) -> String {
    let numbers = (!clue.numbers().is_empty()).then(|| match clue.numbers() {
        [number] => number.to_string(),
        numbers => format!("[{}]", joined(numbers, ", ")),
    });
    let cells = (!clue.cells().is_empty()).then(|| format!("[{}]", joined(clue.cells(), ", ")));
    let style = clue.style().entries().map(|(key, text)| format!("{key}: {}", as_quoted(text)));
    joined([as_quoted(clue.kind().name)].into_iter().chain(numbers).chain(cells).chain(style), ", ")
}

/// The command for an edit that is about to be made to this maze.
fn maze_edit(edit: &MazeEdit, maze: &Maze) -> String {
    // `edit` takes a word of one letter for a symbol.
    let thing = |tile: Tile| match (tile.course_symbol(), maze.word(tile)) {
        (None, word) if word.chars().count() > 1 => as_quoted(&word),
        _ => as_quoted(&maze.symbol(tile).to_string()),
    };
    match *edit {
        MazeEdit::Tile(cell, tile) => format!("edit {cell} {}", thing(tile)),
        MazeEdit::Tiles(ref cells, tile) => {
            let thing = if tile == Tile::Goal { as_quoted("goal") } else { thing(tile) };
            format!("edit [{}] {thing}", joined(cells, ", "))
        }
        MazeEdit::Note { ref text, is_added, .. } => {
            format!("{} {}", if is_added { "note" } else { "unnote" }, as_quoted(text))
        }
        MazeEdit::AddGoal(cell) => format!("edit {cell} \"goal\""),
        MazeEdit::Portals([a, b], pair) => {
            let symbol = maze.symbols().symbol(Tile::Portal(pair));
            format!("edit [{a}, {b}] {}", as_quoted(&symbol.map_or("portal".into(), String::from)))
        }
        MazeEdit::Wall(a, b, true) => format!("wall {a} {b}"),
        MazeEdit::Wall(a, b, false) => format!("unwall {a} {b}"),
        MazeEdit::Rules(Rules { mode, win, within }, ref terms) => {
            let within = within.map_or("none".into(), |left| left.to_string());
            let condition = maze.rulebook().spell_condition(terms);
            let win = if win == Win::Condition { condition } else { win.to_string() };
            format!("rules mode: \"{}\", win: \"{win}\", within: {within}", mode.name())
        }
    }
}
