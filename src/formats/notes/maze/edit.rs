//! Adding a note to a maze, or removing one. The maze's notes are written, changed and read again,
//! so a note means here just what it means in a file.

use std::sync::Arc;

use super::parser::{NoteParser, says};
use super::reaction::tokens;
use super::read::subject;
use super::{Facts, write};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::{Drawing, maze_rows};
use crate::formats::notes::caption;
use crate::formats::notes::note::{Note, SHARED_KEYWORDS};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Caption, Maze, MazeEdit, Term};

/// The edit that adds or removes the note `text`, and the warnings that the note earns. A note
/// replaces the one that it would contradict, such as an earlier `mode`. No diagnostic has a place.
pub(crate) fn note_edit(
    maze: &Maze,
    text: &str,
    is_added: bool,
) -> Result<(MazeEdit, Vec<Diagnostic>)> {
    let note = one_note(text)?;
    let (mut changed, mut caption, mut warnings) = (maze.clone(), None, Vec::new());
    if SHARED_KEYWORDS.contains(&note.words[0].text) {
        caption = Some(change_caption(&maze.caption, note, is_added).map_err(unplaced)?);
    } else if is_added {
        (changed, warnings) = add(maze, &note).map_err(unplaced)?;
    } else {
        changed = remove(maze, &note).map_err(unplaced)?;
    }
    let text = text.trim().into();
    Ok((MazeEdit::Note { text, is_added, maze: Arc::new(changed), caption }, warnings))
}

/// Parses what follows `win` in a note, such as `p1 on exit`. An error has no place.
pub(crate) fn win_condition(maze: &Maze, text: &str) -> Result<Vec<Term>> {
    let words = tokens(&one_note(text)?);
    NoteParser { rulebook: maze.rulebook(), words, next: 0 }.win().map_err(unplaced)
}

fn one_note(text: &str) -> Result<Note<'_>> {
    Note::new(Slice::whole(text)).filter(|_| !text.trim().contains(['\n', '\r'])).ok_or_else(|| {
        Diagnostic::new(Code::BadNote, "a note must be one line of words")
            .help("for example `on enter key: it becomes ground`")
    })
}

fn unplaced(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.labels.clear();
    diagnostic
}

fn add(maze: &Maze, note: &Note<'_>) -> Result<(Maze, Vec<Diagnostic>)> {
    let mut lines = write::all_notes(maze);
    // A symbol that is on the board keeps its identity, or a slip would change those cells.
    let old = note.words[0].text.parse().ok().and_then(|symbol| maze.symbols().tile(symbol));
    let is_renamed = old.filter(|&old| maze.kinds().any(|it| it == old)).is_some_and(|old| {
        let name = maze.rulebook().named(old).map(|named| named.name.as_str());
        !matches!(note.words[..], [.., called, new] if says(called, "called") && Some(new.text) == name)
    });
    if let Some(subject) = subject(note).filter(|it| !(is_renamed && it.ends_with(" is"))) {
        lines.retain(|line| subject_of(line).as_ref() != Some(&subject));
    }
    lines.push(note.line.text.into());
    reread(maze, &lines)
}

fn remove(maze: &Maze, note: &Note<'_>) -> Result<Maze> {
    // Adding the note tells how it is spelled when it is written. Reactions are written in order.
    let (with_it, subject) = (write::all_notes(&add(maze, note)?.0), subject(note));
    let spelled = with_it.iter().rfind(|line| subject_of(line) == subject);
    let mut lines = write::all_notes(maze);
    let Some(at) = lines.iter().rposition(|line| Some(line) == spelled) else {
        return Err(absent(note).suggest(note.line.text, lines.iter().map(String::as_str)));
    };
    lines.remove(at);
    reread(maze, &lines).map(|(maze, _)| maze).map_err(|error| {
        let message = format!("the maze still needs the note `{}`", note.line.text);
        Diagnostic::new(Code::BadNote, message).help(format!("without it, {}", error.message))
    })
}

fn change_caption(old: &Caption, note: Note<'_>, is_added: bool) -> Result<Caption> {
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

/// The maze's drawing under other notes, and the warnings about the last of them.
fn reread(maze: &Maze, lines: &[String]) -> Result<(Maze, Vec<Diagnostic>)> {
    let (text, mut facts) = (lines.join("\n"), Facts::default());
    let notes = Vec::from_iter(Slice::whole(&text).lines().filter_map(Note::new));
    facts.learn(&notes)?;
    let rows: Vec<String> = maze_rows(maze).collect();
    let rows: Vec<Slice<'_>> = rows.iter().map(|row| Slice::whole(row)).collect();
    let walls = maze.terrain().walls().filter_map(|(a, b)| Some((a, a.direction_to(b)?)));
    let drawing =
        Drawing { walls: walls.collect(), ..Drawing::new(&rows, Dialect::Columns, rows[0].span()) };
    let (maze, last) = (facts.maze(&drawing, true)?, notes.last().map(|note| note.line.span()));
    let warnings = facts.warnings(&maze).into_iter().filter(|it| Some(it.labels[0].span) == last);
    Ok((maze, warnings.map(unplaced).collect()))
}
