//! A maze's steps in words.

use crate::rules::{
    Answer, Change, Ending, Glide, Halt, Maze, MazeEdit, Obstacle, Rules, Slide, SlideOutcome,
    SlideRecord, Stride, Tile, TileCode,
};

/// Describes the latest slide in a maze.
pub(crate) fn slide(slid: &SlideRecord, maze: &Maze) -> String {
    let Slide { player, direction } = slid.slide;
    let Some(Glide { from, to, halt, .. }) = slid.glide() else {
        return format!("{player} can't move {direction}: the game is over");
    };
    let pushed = slid.glides().nth(1).filter(|glide| glide.piece.is_crate());
    let is_gem = |it: &Change| matches!(it, Change::Tile { from: TileCode::GEM, .. });
    let gems = slid.changes().filter(is_gem).count();
    // A course maze has only straight paths, which may be long.
    let path = if maze.terrain().has_tiles() { maze.path_taken(slid) } else { Vec::new() };
    let way = format!("{direction}{}", detours(&path, gems, maze));
    let is_own_win = maze.winner() == Some(player) && halt == Halt::Goal;
    let has_slid = from != to || path.iter().any(|it| it.piece.player().is_some());
    let deed = match halt {
        Halt::Goal if is_own_win => {
            return format!("{player} slid {way} onto the goal at {to} and won");
        }
        Halt::Goal => format!("slid {way} onto the goal at {to}"),
        Halt::Tile => format!("moved {way} to {to}, where the tile stopped it"),
        Halt::Step | Halt::Reaction => format!("moved {way} to {to}"),
        Halt::Hole => format!("slid {way} and fell into the hole at {to}"),
        Halt::Endless => format!("can't move {direction} from {to}: it would slide for ever"),
        Halt::Against(by) => match pushed.filter(Glide::changed_anything) {
            Some(pushed) if has_slid => format!("moved {way} to {to} and {}", push(pushed)),
            Some(pushed) => format!("stayed at {to} and {}", push(pushed)),
            None if has_slid => {
                format!("moved {way} to {to} and stopped against {}", name(by, pushed))
            }
            None => format!("can't move {direction} from {to}: blocked by {}", name(by, pushed)),
        },
    };
    let verdict = match (slid.outcome, maze.ending()) {
        (SlideOutcome::Won, _) => "; the game is won",
        (SlideOutcome::Lost, Some(Ending::OutOfMoves)) => "; no move is left, so the game is lost",
        (SlideOutcome::Lost, _) => "; the game is lost",
        _ => "",
    };
    format!("{player} {deed}{verdict}")
}

/// The player's turns, jumps and gems, as a clause between commas.
fn detours(path: &[Stride], gems: usize, maze: &Maze) -> String {
    let own = || path.iter().take_while(|stride| stride.piece.player().is_some());
    let turns_it = |stride: &&Stride| match maze.terrain().tile(stride.to) {
        Tile::Custom(answers) => {
            matches!(answers[stride.direction as usize], Answer::Turn(to) if to != stride.direction)
        }
        _ => false,
    };
    let turns = own().filter(turns_it).count();
    let jumps = own().filter(|stride| stride.is_jump).count();
    let counted = [
        (turns, "turning once", format!("turning {turns} times")),
        (jumps, "through a portal", format!("through {jumps} portals")),
        (gems, "taking a gem", format!("taking {gems} gems")),
    ];
    let parts = counted.into_iter().filter(|&(count, ..)| count > 0);
    let clause: String = parts
        .map(|(count, one, many)| format!(", {}", if count == 1 { one } else { &many }))
        .collect();
    if clause.is_empty() { clause } else { clause + "," }
}

fn push(Glide { from, to, halt, .. }: Glide) -> String {
    let end = match halt {
        Halt::Hole => "into the hole at",
        Halt::Goal => "onto the goal at",
        _ => "to",
    };
    format!("pushed the crate at {from} {end} {to}")
}

fn name(obstacle: Obstacle, pushed: Option<Glide>) -> String {
    match obstacle {
        Obstacle::Barrier => "a barrier".into(),
        Obstacle::Edge => "the edge".into(),
        Obstacle::Wall => "a wall".into(),
        Obstacle::Player(other) => other.to_string(),
        Obstacle::Entity(_) if pushed.is_some_and(|pushed| pushed.halt == Halt::Endless) => {
            "a crate that would slide for ever".into()
        }
        Obstacle::Entity(entity) => format!("a {}", entity.kind.name()),
    }
}

/// Describes the latest edit of a maze.
pub(crate) fn edit(edit: &MazeEdit, maze: &Maze) -> String {
    match *edit {
        MazeEdit::Tile(cell, tile) if tile.course_symbol().is_some() => {
            format!("{cell} is now `{}`", maze.symbol(tile))
        }
        MazeEdit::Tile(cell, tile) => {
            format!("{cell} is now `{}`: {}", maze.symbol(tile), maze.word(tile))
        }
        MazeEdit::Tiles(ref cells, tile) => {
            format!("{} cells are now {}", cells.len(), maze.word(tile))
        }
        MazeEdit::Note { ref text, is_added: true, .. } => format!("added the note `{text}`"),
        MazeEdit::Note { ref text, .. } => format!("removed the note `{text}`"),
        MazeEdit::AddGoal(cell) => format!("{cell} is now a goal"),
        MazeEdit::Portals([a, b], _) => format!("{a} and {b} are now a pair of portals"),
        MazeEdit::Wall(a, b, true) => format!("a wall stands between {a} and {b} now"),
        MazeEdit::Wall(a, b, false) => format!("no wall stands between {a} and {b} now"),
        MazeEdit::Rules(Rules { mode, within, .. }) => {
            let win = maze.win_words();
            let within = within.map_or_else(String::new, |left| format!(", within {left}"));
            format!("the rules are now: mode {}, win {win}{within}", mode.name())
        }
    }
}
