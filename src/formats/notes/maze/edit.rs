//! Adding a note to a maze, or removing one. The maze's notes are written, changed and read again,
//! so a note means here just what it means in a file.

use std::sync::Arc;

use super::read::{subject, tile};
use super::{Facts, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::{Drawing, maze_rows};
use crate::formats::notes::caption;
use crate::formats::notes::note::{Note, SHARED_KEYWORDS};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Caption, Maze, MazeEdit};

/// The edit that adds or removes the note `text`, and the warnings that the note earns. A note
/// replaces the one that it would contradict, such as an earlier `mode`. No diagnostic has a place.
pub(crate) fn note_edit(
    maze: &Maze,
    text: &str,
    is_added: bool,
) -> Result<(MazeEdit, Vec<Diagnostic>), Diagnostic> {
    let unplaced = |mut diagnostic: Diagnostic| {
        diagnostic.labels.clear();
        diagnostic
    };
    let note = Note::new(Slice::whole(text)).filter(|_| !text.trim().contains('\n'));
    let note = note.ok_or_else(|| {
        Diagnostic::new(Code::BadNote, "a note is one line of words")
            .help("for example `on enter key: it becomes ground`")
    })?;
    let (mut changed, mut caption, mut warnings) = (maze.clone(), None, Vec::new());
    if SHARED_KEYWORDS.contains(&note.words[0].text) {
        caption = Some(change_caption(&maze.caption, note, is_added).map_err(unplaced)?);
    } else if is_added {
        let known = reread(maze, &write::all_notes(maze)).map_or(0, |(_, known)| known.len());
        (changed, warnings) = add(maze, &note).map_err(unplaced)?;
        warnings = warnings.into_iter().skip(known).map(unplaced).collect();
    } else {
        changed = remove(maze, &note).map_err(unplaced)?;
    }
    let text = text.trim().into();
    Ok((MazeEdit::Note { text, is_added, maze: Arc::new(changed), caption }, warnings))
}

fn add(maze: &Maze, note: &Note<'_>) -> Result<(Maze, Vec<Diagnostic>), Diagnostic> {
    let mut lines = write::all_notes(maze);
    // A symbol that is on the board keeps its identity, or a slip would change those cells.
    let old = note.words[0].text.parse().ok().and_then(|symbol| maze.symbols().tile(symbol));
    let is_renamed = old.filter(|&old| maze.kinds().any(|it| it == old)).is_some_and(|old| {
        let name = note.words.get(2..).and_then(|words| tile(words, note).ok()?.1);
        name.is_none() || name.as_ref() != maze.rulebook().named(old).map(|named| &named.name)
    });
    if let Some(subject) = subject(note).filter(|it| !(is_renamed && it.ends_with(" is"))) {
        lines.retain(|line| subject_of(line).as_ref() != Some(&subject));
    }
    lines.push(note.line.text.into());
    reread(maze, &lines)
}

fn remove(maze: &Maze, note: &Note<'_>) -> Result<Maze, Diagnostic> {
    // Adding the note tells how it is spelled when it is written. Reactions are written in order.
    let (with_it, subject) = (write::all_notes(&add(maze, note)?.0), subject(note));
    let spelled = with_it.iter().rfind(|line| subject_of(line) == subject);
    let mut lines = write::all_notes(maze);
    let Some(at) = lines.iter().rposition(|line| Some(line) == spelled) else {
        return Err(absent(note).suggest(note.line.text, lines.iter().map(String::as_str)));
    };
    lines.remove(at);
    reread(maze, &lines).map(|(maze, _)| maze).map_err(|error| {
        Diagnostic::new(
            Code::BadNote,
            format!("the maze still needs the note `{}`", note.line.text),
        )
        .help(format!("without it, {}", error.message))
    })
}

fn change_caption(old: &Caption, note: Note<'_>, is_added: bool) -> Result<Caption, Diagnostic> {
    let absent = absent(&note);
    let new = caption::read(&[note])?;
    let change = |old: Option<&str>, new: Option<&str>| match new {
        None => Some(old.map(String::from)),
        Some(_) if is_added => Some(new.map(String::from)),
        Some(_) => (old == new).then_some(None),
    };
    let parts = change(old.title(), new.title()).zip(change(old.story(), new.story()));
    parts.map(|(title, story)| Caption::new(title, story)).ok_or(absent)
}

fn absent(note: &Note<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadNote, format!("this maze has no note `{}`", note.line.text))
        .help("`show` prints its notes")
}

fn subject_of(line: &str) -> Option<String> {
    subject(&Note::new(Slice::whole(line))?)
}

/// The maze's drawing under other notes.
fn reread(maze: &Maze, lines: &[String]) -> Result<(Maze, Vec<Diagnostic>), Diagnostic> {
    let notes: Vec<Note<'_>> = lines.iter().filter_map(|it| Note::new(Slice::whole(it))).collect();
    let mut facts = Facts::default();
    let warnings = facts.learn(&notes)?;
    let rows: Vec<String> = maze_rows(maze).collect();
    let rows: Vec<Slice<'_>> = rows.iter().map(|row| Slice::whole(row)).collect();
    let walls = maze.terrain().walls().filter_map(|(a, b)| Some((a, a.direction_to(b)?)));
    let drawing =
        Drawing { walls: walls.collect(), ..Drawing::new(&rows, Dialect::Columns, rows[0].span()) };
    Ok((facts.maze(&drawing, true)?, warnings))
}
