//! A maze's steps in words.

use crate::rules::{
    Answer, Ending, Glide, Halt, Maze, MazeEdit, Motion, Obstacle, Piece, Rules, Slid, Slide,
    SlideOutcome, Stride, Tile,
};

/// Describes the latest slide in a maze.
pub(crate) fn slide(slid: &Slid, maze: &Maze) -> String {
    let Slide { player, direction } = slid.slide;
    let Some(motion) = slid.motion else {
        return format!("{player} can't move {direction}: the game is over");
    };
    let Glide { to, halt, .. } = motion.player;
    // A course maze has only straight paths, which may be long.
    let path = if maze.terrain().has_tiles() { maze.path_taken(slid) } else { Vec::new() };
    let way = format!("{direction}{}", detours(&path, &motion, maze));
    let is_own_win = maze.winner() == Some(player) && halt == Halt::Goal;
    let has_slid = motion.player.from != to || path.iter().any(|it| it.piece != Piece::Crate);
    let deed = match halt {
        Halt::Goal if is_own_win => {
            return format!("{player} slid {way} onto the goal at {to} and won");
        }
        Halt::Goal => format!("slid {way} onto the goal at {to}"),
        Halt::Tile => format!("moved {way} to {to}, where the tile stopped it"),
        Halt::Hole => format!("slid {way} and fell into the hole at {to}"),
        Halt::Endless => format!("can't move {direction} from {to}: it would slide for ever"),
        Halt::Against(by) => match motion.pushed.filter(Glide::changed_anything) {
            Some(pushed) if has_slid => format!("moved {way} to {to} and {}", push(pushed)),
            Some(pushed) => format!("stayed at {to} and {}", push(pushed)),
            None if has_slid => {
                format!("moved {way} to {to} and stopped against {}", name(by, &motion))
            }
            None => format!("can't move {direction} from {to}: blocked by {}", name(by, &motion)),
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
fn detours(path: &[Stride], motion: &Motion, maze: &Maze) -> String {
    let own = || path.iter().take_while(|stride| stride.piece != Piece::Crate);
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
        (motion.gems.into(), "taking a gem", format!("taking {} gems", motion.gems)),
    ];
    let parts = counted.into_iter().filter(|&(count, ..)| count > 0);
    let clause: String = parts
        .map(|(count, one, many)| format!(", {}", if count == 1 { one } else { &many }))
        .collect();
    if clause.is_empty() { clause } else { clause + "," }
}

fn push(Glide { from, to, halt }: Glide) -> String {
    let end = match halt {
        Halt::Hole => "into the hole at",
        Halt::Goal => "onto the goal at",
        _ => "to",
    };
    format!("pushed the crate at {from} {end} {to}")
}

fn name(obstacle: Obstacle, motion: &Motion) -> String {
    match obstacle {
        Obstacle::Barrier => "a barrier".into(),
        Obstacle::Edge => "the edge".into(),
        Obstacle::Wall => "a wall".into(),
        Obstacle::Player(other) => other.to_string(),
        Obstacle::Crate if motion.pushed.is_some_and(|pushed| pushed.halt == Halt::Endless) => {
            "a crate that would slide for ever".into()
        }
        Obstacle::Crate => "a crate".into(),
    }
}

/// Describes the latest edit of a maze.
pub(crate) fn edit(edit: MazeEdit, maze: &Maze) -> String {
    match edit {
        MazeEdit::Tile(cell, tile) if tile.course_symbol().is_some() => {
            format!("{cell} is now `{}`", maze.symbol(tile))
        }
        MazeEdit::Tile(cell, tile) => {
            format!("{cell} is now `{}`: {}", maze.symbol(tile), tile.in_words())
        }
        MazeEdit::AddGoal(cell) => format!("{cell} is now a goal"),
        MazeEdit::Portals([a, b], _) => format!("{a} and {b} are now a pair of portals"),
        MazeEdit::Wall(a, b, true) => format!("a wall stands between {a} and {b} now"),
        MazeEdit::Wall(a, b, false) => format!("no wall stands between {a} and {b} now"),
        MazeEdit::Rules(Rules { mode, win, within }) => {
            let within = within.map_or_else(String::new, |left| format!(", within {left}"));
            format!("the rules are now: mode {}, win {win}{within}", mode.name())
        }
    }
}
