//! pz's own format for other programs. The newest version is written, and every version is read.

mod maze;
mod object;
mod sudoku;
mod write;

pub(crate) use object::Object;
pub(crate) use write::write;

use super::collector::Collector;
use super::text::{Slice, is_space};
use super::{Format, foreign};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::rules::{Board, Caption, Kind};

/// The newest version of the layout.
const VERSION: usize = 3;

/// The keys that each version added.
type Keys = [&'static [&'static str]; VERSION];

const SHARED_KEYS: Keys = [&["version", "game", "moves"], &["title", "story"], &[]];

pub(crate) fn starts(text: Slice<'_>) -> bool {
    let list = text.text.strip_prefix('[').map(|inside| inside.trim_start_matches(is_space));
    let inside = list.unwrap_or(text.text).strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start_matches(is_space).starts_with(['"', '}']))
}

/// Reads objects that follow one another, in a list or not. Lines between them may be titles.
pub(crate) fn read(mut rest: Slice<'_>, found: &mut Collector<'_>) -> Result {
    while found.wants_more()
        && let Some(first) = rest.find(|c| !is_space(c) && c != ',' && c != '[')
    {
        rest = rest.from(first);
        if first.text == "{" {
            let object = Object::first_in(rest)?;
            let board = board(&object, found)?;
            found.add(board, object.whole.span())?;
            rest = rest.after(object.whole);
        } else {
            rest.take_line();
        }
    }
    Ok(())
}

fn board(object: &Object<'_>, found: &mut Collector<'_>) -> Result<Board> {
    // Any other program's JSON fails here.
    let version = object.required("version").map_err(|it| foreign::unfit(it, Format::Json))?;
    if version == 0 {
        return Err(object.wrong("version", "counts from 1"));
    } else if version > VERSION {
        let message = format!("this file has version {version} of the JSON layout");
        return Err(Diagnostic::new(Code::NewerFormat, message)
            .label(object.place("version"), format!("this pz reads up to version {VERSION}"))
            .help("install a later release of pz"));
    }
    let game: Option<String> = object.optional("game")?;
    let kind = Kind::ALL.into_iter().find(|kind| Some(kind.name()) == game.as_deref());
    let kind =
        kind.ok_or_else(|| object.wrong("game", r#"must be "maze", "sudoku" or "futoshiki""#))?;
    let keys = [SHARED_KEYS, if kind == Kind::Maze { maze::KEYS } else { sudoku::KEYS }];
    object.check_keys(&keys.concat().concat())?;
    for (key, since) in keys.iter().flat_map(|keys| keys.iter().zip(1..).skip(version)) {
        if let Some(key) = key.iter().find(|key| object.has(key)) {
            return Err(object.wrong(key, &format!("needs version {since} or later")));
        }
    }
    let mut board = match kind {
        Kind::Maze => Board::Maze(maze::read(object, version, found)?),
        _ => Board::Sudoku(sudoku::read(object, kind, found)?),
    };
    board.set_caption(Caption::new(object.optional("title")?, object.optional("story")?));
    found.has_move_list = object.has("moves");
    Ok(board)
}
