//! A line `where` and the notes under it: finding them, and giving them to their board.

use super::note::{Note, SHARED_KEYWORDS, bad_note};
use super::{caption, maze, sudoku};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::check_line_lengths;
use crate::formats::collector::Collector;
use crate::formats::remarks::IF_A_TITLE;
use crate::formats::text::{CharCounts, Class, LineRole, Slice, TextLine, is_padding, is_space};
use crate::rules::{Board, Cell, ClueKind, Kind, Maze};

const OPENING: &str = "where";
const ABOVE_A_MAZE: &str = "a maze with notes starts right below an empty line, so put one under \
    a title; if this line is a row, give each of its symbols a note, such as `s is stop`";
const MAX_LINES: usize = 1_000_000;

pub(crate) struct Notes<'a> {
    opening: Slice<'a>,
    /// From the start of the opening line to the end of the last note.
    pub whole: Slice<'a>,
    /// All but the title and the story.
    facts: Vec<Note<'a>>,
    words: Vec<Note<'a>>,
}

impl<'a> Notes<'a> {
    /// The first notes in a text.
    pub(crate) fn first_in(text: Slice<'a>) -> Result<Option<Self>> {
        let opens = |at: usize| {
            text.text.get(at..at + OPENING.len()).filter(|it| it.eq_ignore_ascii_case(OPENING))?;
            let before =
                text.text[..at].trim_end_matches(|c| is_space(c) && c != '\n' && c != '\r');
            (before.is_empty() || before.ends_with(['\n', '\r'])).then_some(())?;
            let block = text.cut(before.len()..text.text.len());
            opening_in(block.lines().next()?).map(|opening| (opening, block))
        };
        let first = memchr::memchr2_iter(b'w', b'W', text.text.as_bytes()).find_map(opens);
        let Some((opening, block)) = first else { return Ok(None) };
        let mut notes = Self { opening, whole: block, facts: Vec::new(), words: Vec::new() };
        for (count, line) in block.lines().take_while(|line| !line.is_blank()).enumerate() {
            crate::meter::poll()?;
            check_line_lengths(line)?;
            notes.whole = block.through(line);
            match Note::new(line).filter(|_| count > 0) {
                _ if count > MAX_LINES => {
                    let message = "notes may have at most a million lines";
                    return Err(Diagnostic::at(Code::Limit, opening, message));
                }
                Some(note) if SHARED_KEYWORDS.contains(&note.words[0].text) => {
                    notes.words.push(note);
                }
                note => notes.facts.extend(note),
            }
        }
        Ok(Some(notes))
    }

    pub(crate) fn has_facts(&self) -> bool {
        !self.facts.is_empty()
    }

    /// The last paragraph of the text above them, if it is a maze that needs them to be read.
    pub(crate) fn maze_in(&self, above: Slice<'a>) -> Option<Slice<'a>> {
        let upward = above.lines_upward().skip_while(Slice::is_blank);
        let paragraph = upward.take_while(|it| !it.is_blank() && !it.trim().text.starts_with('%'));
        let mut lines = Vec::from_iter(paragraph.take(2 * Maze::MAX_SIDE + 2).map(TextLine::new));
        let has_the_symbol_m =
            self.facts.iter().any(|note| matches!(note.words[0].text, "m" | "M"));
        lines.pop_if(|top| top.heading() == Some(Kind::Maze) && !has_the_symbol_m);
        while lines.pop_if(|top| is_a_sentence(top) && top.is_comment()).is_some() {}
        let rows = || lines.iter().filter(|line| line.role != LineRole::Text).map(|it| it.counts);
        let maze_rows = || rows().filter(CharCounts::shows_maze);
        let is_a_maze = match self.facts.iter().find_map(is_for_a_maze) {
            Some(is_a_maze) => is_a_maze,
            None if self.has_facts() => rows().next().is_none() || maze_rows().next().is_some(),
            // A title is enough to allow several goals.
            None => {
                maze_rows().map(|row| row.count(&[Class::Goal])).sum::<usize>() > 1
                    && !lines.iter().any(|it| it.counts.has(Class::UpperValue))
            }
        };
        let (last, first) = (lines.first().filter(|_| is_a_maze)?.slice, lines.last()?.slice);
        Some(maze::frame_around(above, last).unwrap_or(above.from(first).through(last)))
    }

    /// Reads the maze that [`maze_in`](Self::maze_in) found.
    pub(crate) fn add_maze(&self, drawing: Slice<'_>, found: &mut Collector<'_>) -> Result {
        self.check_game(true)?;
        let (maze, warnings) = maze::read(drawing, Some(&self.facts)).map_err(|error| {
            let top = drawing.lines().next().map(TextLine::new).filter(TextLine::has_a_word);
            let is_in_top = top
                .zip(error.labels.first())
                .is_some_and(|(top, it)| it.span.end() <= top.slice.span().end());
            if is_in_top { error.help(ABOVE_A_MAZE) } else { error }
        })?;
        warnings.into_iter().for_each(|warning| found.warnings.add(warning));
        found.add(Board::Maze(maze), drawing.trim().span())?;
        found.boards.last_mut().map_or(Ok(()), |board| caption::apply(&self.words, board))
    }

    /// Gives the notes to the last board, which was read without them.
    pub(crate) fn amend_last(&self, found: &mut Collector<'_>) -> Result {
        let Some(board) = found.boards.last_mut() else { return Ok(()) };
        self.check_game(matches!(board, Board::Maze(_)))?;
        match (&mut *board, self.facts.first()) {
            (Board::Sudoku(grid), _) => sudoku::apply(grid, &self.facts, found.stop)?,
            (Board::Maze(_), Some(note)) => return Err(note.unknown(maze::KEYWORDS)),
            (Board::Maze(_), None) => {}
        }
        found.warnings.check_givens(board, found.place);
        caption::apply(&self.words, board)
    }

    pub(crate) fn without_drawing(&self) -> Diagnostic {
        bad_note(self.opening, "these notes have no drawing above them", "notes start here")
            .help("put one `where` right under each drawing")
    }

    fn check_game(&self, is_a_maze: bool) -> Result {
        let [this, other] = if is_a_maze { ["maze", "sudoku"] } else { ["sudoku", "maze"] };
        let wrong = self.facts.iter().find(|note| is_for_a_maze(note) == Some(!is_a_maze));
        let Some(note) = wrong else { return Ok(()) };
        let message = format!("this note is for a {other}, not a {this}");
        Err(Diagnostic::at(Code::BadNote, note.line, message)
            .help("remove it, or put it under its own drawing"))
    }
}

/// Whether a line has a word and a gap, which no row of a maze has together.
fn is_a_sentence(line: &TextLine<'_>) -> bool {
    line.has_a_word() && line.content().text.contains(is_space)
}

/// `None` if the note is of neither game.
fn is_for_a_maze(note: &Note<'_>) -> Option<bool> {
    let is_a_maze_note = maze::claims(note);
    (is_a_maze_note || sudoku::claims(note)).then_some(is_a_maze_note)
}

/// Refuses a line that would be a rule of one of these boards, if it stood under `where`.
pub(crate) fn refuse_stray(
    line: Slice<'_>,
    boards: [Option<&Board>; 2],
    may_be_a_title: bool,
) -> Result {
    let Some(note) = Note::new(line) else { return Ok(()) };
    let is_a_rule = |board: &&Board| match (board, ClueKind::named(note.words[0].text)) {
        (Board::Maze(_), _) => maze::is_a_rule(&note, may_be_a_title),
        (_, Some(kind)) if note.words.len() == 1 => kind.fewest_cells() == 0,
        (_, kind) => {
            kind.is_some() && line.words(is_padding).any(|it| Cell::named(it.text).is_some())
        }
    };
    if !boards.iter().flatten().any(is_a_rule) {
        return Ok(());
    }
    Err(Diagnostic::at(Code::BadNote, note.line, "this is a rule, but no `where` opens it")
        .help(format!("put it under a line `where`, with no empty line between; {IF_A_TITLE}")))
}

/// The block for some notes, or nothing if there are none.
pub(crate) fn written(notes: &[String]) -> String {
    let lines: String = notes.iter().flat_map(|note| ["  ", note, "\n"]).collect();
    if lines.is_empty() { lines } else { format!("{OPENING}\n{lines}") }
}

fn opening_in(line: Slice<'_>) -> Option<Slice<'_>> {
    let word = line.trim().cut(0..OPENING.len());
    let rest = line.after(word).text.trim_start_matches(|c| c == ':' || is_padding(c));
    (rest.is_empty() || rest.starts_with('#')).then_some(word)
}
