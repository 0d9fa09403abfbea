//! A maze's moves and edits in words: what the player did, and then each change that followed.

use std::collections::BTreeSet;

use crate::diagnostic::{count, one_of};
use crate::rules::{
    Answer, Cell, Change, Direction, Effect, Ending, Glide, Halt, Maze, MazeEdit, Obstacle, Rules,
    Slide, SlideOutcome, SlideRecord, Stride, Tile, TileCode,
};

/// A move that changes more kinds of thing than this only counts the rest.
const MOST_CLAUSES: usize = 16;

/// The maze before the move, and after it.
type Mazes<'a> = [&'a Maze; 2];

/// Describes the latest move in a maze.
pub(crate) fn slide(record: &SlideRecord, maze: &Maze) -> String {
    let Slide { player, direction } = record.slide;
    let mut changes: Vec<Change> = record.changes().collect();
    // In `mode together`, the first to slide may be another player than the move's.
    let Some(&Change::Slid(own)) = changes.first() else {
        return format!("{player} can't move {direction}: the game is over");
    };
    let mut before = maze.clone();
    before.take_back(record);
    // A course maze has only straight paths, which may be long.
    let tracks = if maze.is_course() { Vec::new() } else { before.tracks(record.slide) };
    let strides = tracks.first().map_or(&[][..], |track| &track.strides);

    changes.remove(0);
    let on_the_way = changes.iter().take_while(|it| !matches!(it, Change::Slid(_))).count();
    let is_gem = |it: &mut Change| matches!(it, Change::Tile { from: TileCode::GEM, .. });
    let gems = changes.extract_if(..on_the_way, is_gem).count();
    let way = format!("{direction}{}", detours(strides, gems, &before));
    let (to, has_slid) = (own.to, own.from != own.to || !strides.is_empty());
    let is_own_win = own.halt == Halt::Goal && maze.winner() == own.piece.player();
    let mazes = [&before, maze];
    let deed = match own.halt {
        Halt::Goal if is_own_win => format!("slid {way} onto the goal at {to} and won"),
        Halt::Goal => format!("slid {way} onto the goal at {to}"),
        Halt::Tile if let Some(tile) = named_tile(to, Answer::Stop, mazes) => {
            format!("moved {way} to {to}, where {tile} stopped it")
        }
        Halt::Tile if before.tile_under(to).answers(Answer::Ice).contains(&Answer::Stop) => {
            format!("moved {way} to {to}, where the tile stopped it")
        }
        Halt::Tile | Halt::Step | Halt::Reaction => format!("moved {way} to {to}"),
        Halt::Hole => format!("slid {way} and fell {}", destination(own, mazes)),
        Halt::Endless => format!("can't move {direction} from {to}: it would slide for ever"),
        Halt::Against(obstacle) => {
            let heading = strides.last().map_or(direction, |&it| heading_after(it, &before));
            let pushed = take_push(&mut changes, own, obstacle);
            let name = match pushed.map(|it| it.0.halt) {
                Some(Halt::Endless) => "a crate that would slide for ever".into(),
                _ => name(obstacle, to.step(heading), mazes),
            };
            match pushed.filter(|it| it.0.changed_anything()) {
                Some(pushed) if has_slid => {
                    format!("moved {way} to {to} and {}", push(pushed, mazes))
                }
                Some(pushed @ (_, Some(_))) => push(pushed, mazes),
                Some(pushed) => format!("stayed at {to} and {}", push(pushed, mazes)),
                None if has_slid => format!("moved {way} to {to} and stopped against {name}"),
                None => format!("can't move {direction} from {to}: blocked by {name}"),
            }
        }
    };
    // A fall at the end of a slide is told with that slide.
    let slid_in = |id| record.glides().any(|glide| glide.id == id && glide.halt == Halt::Hole);
    changes.retain(|change| !matches!(*change, Change::Fell { id, .. } if slid_in(id)));
    let verdict = match (record.outcome, maze.ending()) {
        (SlideOutcome::Won, _) if !is_own_win => Some("the game is won"),
        (SlideOutcome::Lost, Some(Ending::OutOfMoves)) => {
            Some("no move is left, so the game is lost")
        }
        (SlideOutcome::Lost, _) => Some("the game is lost"),
        _ => None,
    };
    let mut clauses = vec![format!("{} {deed}", maze.word(own.piece.into()))];
    clauses.extend(consequences(&changes, mazes).into_iter().chain(verdict.map(String::from)));
    clauses.join("; ")
}

/// The player's turns, jumps and gems, as a clause between commas.
fn detours(strides: &[Stride], gems: usize, maze: &Maze) -> String {
    let turns = strides.iter().filter(|&&it| heading_after(it, maze) != it.direction).count();
    let jumps = strides.iter().filter(|stride| stride.is_jump).count();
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

fn heading_after(stride: Stride, maze: &Maze) -> Direction {
    match maze.tile_under(stride.to).answers(Answer::Ice)[stride.direction as usize] {
        Answer::Turn(direction) => direction,
        _ => stride.direction,
    }
}

/// Takes from the changes the slide of the crate that a player ran into, and the player's step after it.
fn take_push(
    changes: &mut Vec<Change>,
    own: Glide,
    obstacle: Obstacle,
) -> Option<(Glide, Option<Glide>)> {
    let mut take_next = |is_wanted: &dyn Fn(&Glide) -> bool| {
        let at = changes.iter().position(|it| matches!(it, Change::Slid(_)))?;
        let Change::Slid(glide) = changes[at] else { return None };
        is_wanted(&glide).then(|| changes.remove(at)).and(Some(glide))
    };
    let is_hit =
        |glide: &Glide| glide.piece.is_crate() && own.to.direction_to(glide.from).is_some();
    let pushed = take_next(&|glide| matches!(obstacle, Obstacle::Entity(_)) && is_hit(glide))?;
    let follows = |glide: &Glide| glide.id == own.id && glide.to == pushed.from;
    Some((pushed, take_next(&|glide| follows(glide) && glide.halt != Halt::Hole)))
}

fn push((pushed, step): (Glide, Option<Glide>), mazes: Mazes<'_>) -> String {
    let followed = step.map(|step| format!(", following it to {}", step.to)).unwrap_or_default();
    let word = mazes[0].word(pushed.piece.into());
    format!("pushed the {word} at {} {}{followed}", pushed.from, destination(pushed, mazes))
}

fn destination(Glide { to, halt, .. }: Glide, mazes: Mazes<'_>) -> String {
    match halt {
        Halt::Hole => format!("into {} at {to}", hole(to, mazes)),
        Halt::Goal => format!("onto the goal at {to}"),
        Halt::Tile if let Some(tile) = named_tile(to, Answer::Stop, mazes) => {
            format!("onto {tile} at {to}")
        }
        _ => format!("to {to}"),
    }
}

fn hole(cell: Cell, mazes: Mazes<'_>) -> String {
    named_tile(cell, Answer::Hole, mazes).unwrap_or_else(|| "the hole".into())
}

/// Such as "the door tile", if a named tile in the cell can give this answer. It may have been there
/// only before the move, or only after it.
fn named_tile(cell: Cell, answer: Answer, mazes: Mazes<'_>) -> Option<String> {
    mazes.into_iter().find_map(|maze| {
        let (code, rulebook) = (maze.terrain().code(cell), maze.rulebook());
        let mut reactions = rulebook.on_enter(code).iter().map(|&it| rulebook.reaction(it));
        let gives_it = maze.terrain().answers(code).contains(&answer)
            || reactions.any(|reaction| reaction.effects.contains(&Effect::Answer(answer)));
        let name = &rulebook.named(maze.tile_under(cell)).filter(|_| gives_it)?.name;
        Some(format!("the {name} tile"))
    })
}

/// What stopped a piece in front of the cell `ahead`.
fn name(obstacle: Obstacle, ahead: Cell, mazes: Mazes<'_>) -> String {
    match obstacle {
        Obstacle::Barrier => Some(ahead)
            .filter(|&cell| mazes[0].contains(cell))
            .and_then(|cell| named_tile(cell, Answer::Barrier, mazes))
            .unwrap_or_else(|| "a barrier".into()),
        Obstacle::Edge => "the edge".into(),
        Obstacle::Wall => "a wall".into(),
        Obstacle::Player(other) => other.to_string(),
        Obstacle::Entity(entity) => {
            let article = if entity.name.is_some() { "the" } else { "a" };
            format!("{article} {}", mazes[0].word(Tile::Entity(entity)))
        }
    }
}

/// A clause for each change. Changes of one kind are told together, as in "3 door tiles became hole".
fn consequences(changes: &[Change], mazes: Mazes<'_>) -> Vec<String> {
    let is_alike = |a: Change, b: Change| match (a, b) {
        (Change::Slid(a), Change::Slid(b)) => a.id == b.id,
        (Change::Tile { from, to, .. }, Change::Tile { from: f, to: t, .. }) => {
            (from, to) == (f, t)
        }
        (Change::Piece { from, to, .. }, Change::Piece { from: f, to: t, .. }) => {
            (from, to) == (f, t)
        }
        (Change::Count { count, .. }, Change::Count { count: other, .. }) => count == other,
        _ => false,
    };
    let mut groups: Vec<Vec<Change>> = Vec::new();
    let is_news = |change: &&Change| !matches!(change, Change::Slid(it) if !it.changed_anything());
    for &change in changes.iter().filter(is_news) {
        match groups.iter_mut().find(|group| is_alike(group[0], change)) {
            Some(group) => group.push(change),
            None => groups.push(vec![change]),
        }
    }
    let untold = groups.drain(groups.len().min(MOST_CLAUSES)..).count();
    let clauses = groups.iter().map(|group| clause(group, mazes));
    clauses.chain((untold > 0).then(|| format!("and {}", count(untold, "more change")))).collect()
}

/// Tells of one or more changes of one kind.
fn clause(group: &[Change], mazes @ [_, maze]: Mazes<'_>) -> String {
    // A switch that is crossed twice changes the same gates twice.
    let place = |change: &Change| match *change {
        Change::Tile { cell, .. } | Change::Piece { cell, .. } => Some(cell),
        _ => None,
    };
    let things = BTreeSet::from_iter(group.iter().map(place)).len();
    let subject = |noun: String, cell| match things {
        1 => format!("the {noun} at {cell}"),
        _ => count(things, &noun),
    };
    let piece_at = |tile: Tile, cell| match tile {
        Tile::Player(player) => player.to_string(),
        _ => format!("the {} at {cell}", maze.word(tile)),
    };
    match group[group.len() - 1] {
        Change::Slid(last) => {
            let first = if let Change::Slid(first) = group[0] { first } else { last };
            let piece = piece_at(first.piece.into(), first.from);
            format!("{piece} moved {}", destination(last, mazes))
        }
        Change::Tile { cell, from, to } => {
            let fate = match (from, to) {
                (TileCode::GEM, _) => format!("{} taken", if things == 1 { "was" } else { "were" }),
                (_, TileCode::FLOOR) => format!("became {}", maze.ground_in_words()),
                _ => format!("became {}", maze.rulebook().spell_tile(to)),
            };
            format!("{} {fate}", subject(maze.tile_noun(from), cell))
        }
        Change::Piece { cell, from, to, .. } => {
            let fate = to.map(|to| format!("became {}", maze.word(Tile::Entity(to))));
            let noun = maze.word(Tile::Entity(from)) + if things > 1 { " piece" } else { "" };
            format!("{} {}", subject(noun, cell), fate.as_deref().unwrap_or("disappeared"))
        }
        Change::Fell { cell, piece, .. } => {
            format!("{} fell into {}", piece_at(piece.into(), cell), hole(cell, mazes))
        }
        Change::Count { count, to, .. } => {
            let is_gain = |it: &&Change| matches!(it, Change::Count { from, to, .. } if from < to);
            let gained = group.iter().filter(is_gain).count();
            let name = maze.rulebook().spell_count(count);
            match (gained, group.len() - gained) {
                (_, 0) => format!("the {name} count went up to {to}"),
                (0, _) => format!("the {name} count went down to {to}"),
                (_, spent) => {
                    format!("the {name} count went up by {gained} and down by {spent}, to {to}")
                }
            }
        }
        Change::Lost { reaction } => {
            let rulebook = maze.rulebook();
            format!("that set off `{}`", rulebook.spell_reaction(rulebook.reaction(reaction)))
        }
    }
}

/// Describes the latest edit of a maze.
pub(crate) fn edit(edit: &MazeEdit, maze: &Maze) -> String {
    let drawn = |tile: Tile| match tile.course_symbol() {
        Some(symbol) => format!("`{symbol}`"),
        None => format!("`{}`: {}", maze.symbol(tile), maze.word(tile)),
    };
    match *edit {
        MazeEdit::Tile(cell, tile) => format!("{cell} is now {}", drawn(tile)),
        MazeEdit::Tiles(ref cells, tile) => match cells[..] {
            [cell] => format!("{cell} is now {}", drawn(tile)),
            [_, _] | [_, _, _] => format!("{} are now {}", one_of(cells, "and"), drawn(tile)),
            _ => format!("{} cells are now {}", cells.len(), drawn(tile)),
        },
        MazeEdit::AddGoal(cell) => format!("{cell} is now a goal"),
        MazeEdit::Portals([a, b], _) => format!("{a} and {b} are now a pair of portals"),
        MazeEdit::Wall(a, b, true) => format!("a wall stands between {a} and {b} now"),
        MazeEdit::Wall(a, b, false) => format!("no wall stands between {a} and {b} now"),
        MazeEdit::Rules(Rules { mode, within, .. }, _) => {
            let within = within.map_or_else(String::new, |left| format!(", within {left}"));
            let win = maze.win_words();
            format!("the rules are now: mode {}, win {win}{within}", mode.name())
        }
        MazeEdit::Note { ref text, is_added, .. } => {
            format!("the note `{text}` is {}", if is_added { "added" } else { "removed" })
        }
    }
}
