use super::object::Object;
use super::{VERSION, maze, sudoku};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::collector::Collector;
use crate::formats::text::{Slice, is_space};
use crate::meter::Stop;
use crate::rules::{Board, Caption, Kind};

pub(crate) fn starts(text: Slice<'_>) -> bool {
    let list = text.text.strip_prefix('[').map(|inside| inside.trim_start_matches(is_space));
    let inside = list.unwrap_or(text.text).strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start_matches(is_space).starts_with(['"', '}']))
}

/// Reads objects that follow one another, in a list or not, with any titles and comments on lines between them.
pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more()
        && let Some(start) = next_object(rest, found.stop)
    {
        let mut object = Object::first_in(start)?;
        let mut board = board(&mut object, found)?;
        board.set_caption(Caption::new(object.since(2, "title")?, object.since(2, "story")?));
        object.finish()?;
        found.add(board, object.whole.span())?;
        rest = text.after(object.whole);
    }
    Ok(())
}

fn next_object<'a>(mut rest: Slice<'a>, stop: &Stop) -> Option<Slice<'a>> {
    while !stop.is_requested() {
        rest = rest.from(rest.find(|c| !is_space(c) && c != ',' && c != '[')?);
        if rest.text.starts_with('{') {
            return Some(rest);
        }
        rest.take_line();
    }
    None
}

fn board(object: &mut Object<'_>, found: &mut Collector<'_>) -> Result<Board, Diagnostic> {
    match object.required("version")? {
        0 => return Err(object.wrong("version", "counts from 1")),
        1..=VERSION => {}
        later => {
            let message = format!("this file has version {later} of the JSON layout");
            return Err(Diagnostic::new(Code::NewerFormat, message)
                .label(object.place("version"), format!("this pz reads up to version {VERSION}"))
                .help("install a later release of pz"));
        }
    }
    let game: Option<String> = object.optional("game")?;
    match Kind::ALL.into_iter().find(|kind| Some(kind.name()) == game.as_deref()) {
        Some(Kind::Maze) => maze::read(object, found).map(Board::Maze),
        Some(kind) => sudoku::read(object, kind, found).map(Board::Sudoku),
        None => Err(object.wrong("game", "must be \"maze\", \"sudoku\" or \"futoshiki\"")),
    }
}
