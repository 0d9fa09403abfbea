use super::block::{Notes, Subject};
use super::maze::{self, Slip};
use crate::diagnostic::Diagnostic;
use crate::formats::text::{Line, Slice, is_space};
use crate::formats::warnings::MAX_WARNINGS;
use crate::meter::Stop;
use crate::rules::{Kind, Maze};

/// The lines of the tallest fenced maze, and one more to show that a drawing is taller.
const MAX_LINES: usize = 2 * Maze::MAX_SIDE + 2;

/// A stretch of a file, up to the end of its first notes or fenced maze.
pub(crate) struct Section<'a> {
    /// What needs no notes to be read. Without `maze`, the notes go with its last board.
    pub plain: Slice<'a>,
    /// The lines of a maze that only its notes or its fences explain.
    pub maze: Vec<Slice<'a>>,
    pub notes: Option<Notes<'a>>,
    /// One for each `where` that opens only prose.
    pub warnings: Vec<Diagnostic>,
    pub slip: Option<Slip>,
}

impl<'a> Section<'a> {
    /// Removes the first section from a text.
    pub(crate) fn take(rest: &mut Slice<'a>, stop: &Stop) -> Result<Self, Diagnostic> {
        let text = *rest;
        let mut section =
            Self { plain: text, maze: Vec::new(), notes: None, warnings: Vec::new(), slip: None };
        // Most files have no fence and no `where`, and their lines need no look.
        if memchr::memchr3(b'+', b'w', b'W', text.text.as_bytes()).is_none() {
            *rest = text.after(text);
        }
        // The latest run of written lines, and where the latest frame or prose block ended.
        let (mut paragraph, mut is_open) = (text.cut(0..0), false);
        let mut looked_at = 0;
        while let Some(line) = rest.take_line() {
            stop.check()?;
            let is_new = line.span().start() >= looked_at;
            match line.text.trim_start_matches(is_space).as_bytes() {
                [] => {
                    is_open = false;
                    continue;
                }
                [b'+', b'-', ..] if is_new => {
                    let frame = frame(text.from(line));
                    let last = frame.last().copied().unwrap_or(line);
                    let (notes, prose) = match block_under(text.after(last))? {
                        Some(block) if block.is_prose() => (None, Some(block)),
                        notes => (notes, None),
                    };
                    let game = notes.as_ref().and_then(|notes| notes.subject);
                    if game.map_or_else(|| maze::is_fenced(&frame), |game| game == Subject::Maze) {
                        section.slip =
                            prose.and_then(|it| Slip::of(&it.facts, text.from(line).through(last)));
                        *rest = text.after(notes.as_ref().map_or(last, |notes| notes.whole));
                        return Ok(Self {
                            plain: text.before(line),
                            maze: frame,
                            notes,
                            ..section
                        });
                    }
                    looked_at = last.span().end();
                }
                [b'w' | b'W', ..] if is_new => match Notes::opened_by(line, text.from(line))? {
                    Some(notes) if notes.is_prose() => {
                        looked_at = notes.whole.span().end();
                        section.slip = section.slip.or_else(|| Slip::of(&notes.facts, paragraph));
                        if section.warnings.len() < MAX_WARNINGS {
                            section.warnings.push(notes.prose_warning());
                        }
                    }
                    Some(notes) => {
                        *rest = text.after(notes.whole);
                        section.maze = rows_of_a_maze(paragraph, &notes);
                        section.plain = text.before(*section.maze.first().unwrap_or(&line));
                        return Ok(Self { notes: Some(notes), ..section });
                    }
                    None => {}
                },
                _ => {}
            }
            paragraph = if is_open { text.from(paragraph).through(line) } else { line };
            is_open = true;
        }
        Ok(section)
    }
}

/// The lines of a box drawn with `+`, `-` and `|`.
fn frame(text: Slice<'_>) -> Vec<Slice<'_>> {
    let is_framed = |line: &Slice<'_>| line.trim().text.starts_with(['+', '|']);
    text.lines().take_while(is_framed).take(MAX_LINES).collect()
}

fn block_under(text: Slice<'_>) -> Result<Option<Notes<'_>>, Diagnostic> {
    let line = text.lines().find(|line| !line.trim().text.is_empty());
    line.map_or(Ok(None), |line| Notes::opened_by(line, text.from(line)))
}

/// With notes, a maze is every line back to an empty one, but for the line `maze`.
fn rows_of_a_maze<'a>(paragraph: Slice<'a>, notes: &Notes<'_>) -> Vec<Slice<'a>> {
    let mut rows: Vec<Slice<'a>> = paragraph.lines().take(MAX_LINES).collect();
    let has_the_symbol_m = notes.facts.iter().any(|note| matches!(note.words[0].text, "m" | "M"));
    let is_named = |row: &Slice<'_>| Line::new(*row).heading() == Some(Kind::Maze);
    if rows.first().is_some_and(is_named) && !has_the_symbol_m {
        rows.remove(0);
    }
    // A title and a story tell no game, so there the rows must.
    let shows_a_maze = || {
        rows.iter().any(|&row| Line::new(row).census.shows_maze())
            && maze::read(&rows, &[], true, paragraph.span()).is_ok()
    };
    if notes.subject.map_or_else(shows_a_maze, |game| game == Subject::Maze) {
        rows
    } else {
        Vec::new()
    }
}
