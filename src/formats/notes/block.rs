use super::note::{Note, SHARED_KEYWORDS, bad_note};
use super::{caption, maze, sudoku};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::text::{Slice, is_padding, is_space};
use crate::meter::Stop;
use crate::rules::{Board, Caption};

const OPENING: &str = "where";
const MAX_LINES: usize = 1_000_000;

/// A line `where`, and the lines under it.
pub(crate) struct Notes<'a> {
    pub opening: Slice<'a>,
    /// From the opening to the last line.
    pub whole: Slice<'a>,
    /// The game of the first fact that tells one.
    pub subject: Option<Subject>,
    /// All but the title and the story.
    pub facts: Vec<Note<'a>>,
    words: Vec<Note<'a>>,
}

/// The game that a note is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Maze,
    Sudoku,
}

impl<'a> Notes<'a> {
    /// The block that a text starts with, if `first`, its first line, opens one.
    pub(crate) fn opened_by(first: Slice<'a>, text: Slice<'a>) -> Result<Option<Self>, Diagnostic> {
        let Some(opening) = opening_in(first) else { return Ok(None) };
        let lines =
            text.lines().skip(1).take_while(|line| !line.trim_by(is_padding).text.is_empty());
        let (mut whole, mut facts, mut words) = (first, Vec::new(), Vec::new());
        for (count, line) in lines.enumerate() {
            if count == MAX_LINES {
                let error = Diagnostic::new(Code::Limit, "notes may have at most a million lines");
                return Err(error.label(opening, "there are more under this"));
            }
            whole = text.through(line);
            match Note::new(line) {
                Some(note) if SHARED_KEYWORDS.contains(&note.words[0].text) => words.push(note),
                note => facts.extend(note),
            }
        }
        let subject = facts.iter().find_map(Subject::of);
        Ok(Some(Self { opening, whole, subject, facts, words }))
    }

    /// Whether no line is a note, as in a file that explains its symbols in sentences.
    pub(crate) fn is_prose(&self) -> bool {
        self.subject.is_none() && self.words.is_empty()
    }

    pub(crate) fn prose_warning(&self) -> Diagnostic {
        let warning = Diagnostic::new(Code::ScratchText, "no line under this `where` is a note")
            .label(self.opening, "so they were left unread")
            .help("notes such as `s is stop` or `cage 3 r1c1 r1c2` come right below it");
        let Some(first) = self.facts.first() else { return warning };
        let keywords = maze::keywords().chain(sudoku::keywords()).chain(SHARED_KEYWORDS);
        warning.suggest(first.words[0].text, keywords)
    }

    /// Refuses a fact of the other game. The game itself refuses what is no fact at all.
    pub(crate) fn check_for(&self, game: Subject) -> Result<(), Diagnostic> {
        let mut games = self.facts.iter().filter_map(|note| Some((note, Subject::of(note)?)));
        games.find(|&(_, other)| other != game).map_or(Ok(()), |(note, other)| {
            let message = format!("this note is for a {}, not a {}", other.name(), game.name());
            Err(bad_note(note.line, message, "for the other game")
                .help("remove it, or put it under its own drawing"))
        })
    }

    /// Gives the notes to a board that was read without them.
    pub(crate) fn apply(&self, board: &mut Board, stop: &Stop) -> Result<(), Diagnostic> {
        match board {
            Board::Sudoku(grid) => {
                self.check_for(Subject::Sudoku)?;
                sudoku::apply(grid, &self.facts, stop)?;
            }
            Board::Maze(_) => {
                self.check_for(Subject::Maze)?;
                self.facts.first().map_or(Ok(()), |note| Err(note.unknown(maze::keywords())))?;
            }
        }
        self.set_caption(board)
    }

    /// A title note overrules a title line, and a story joins it.
    pub(crate) fn set_caption(&self, board: &mut Board) -> Result<(), Diagnostic> {
        let noted = caption::read(&self.words)?;
        if !self.words.is_empty() {
            let title = noted.title().or(board.caption().title()).map(String::from);
            board.set_caption(Caption::new(title, noted.story().map(String::from)));
        }
        Ok(())
    }

    pub(crate) fn without_drawing(&self) -> Diagnostic {
        bad_note(self.opening, "these notes have no drawing above them", "notes start here")
            .help("put one `where` right under each drawing")
    }
}

impl Subject {
    fn of(note: &Note<'_>) -> Option<Self> {
        let claims = [(Self::Maze, maze::claims(note)), (Self::Sudoku, sudoku::claims(note))];
        claims.into_iter().find_map(|(game, claims)| claims.then_some(game))
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Sudoku => "sudoku",
        }
    }
}

/// Whether a line would be a rule of one of these boards, if it stood under `where`.
pub(crate) fn is_a_fact(line: Slice<'_>, boards: [Option<&Board>; 2]) -> bool {
    let Some(note) = Note::new(line) else { return false };
    boards.into_iter().flatten().any(|board| match board {
        Board::Maze(_) => maze::is_a_rule(&note),
        Board::Sudoku(_) => {
            sudoku::claims(&note) && note.words[0].text.starts_with(char::is_lowercase)
        }
    })
}

/// The block for some notes, or nothing if there are none.
pub(crate) fn written(notes: &[String]) -> String {
    let lines: String = notes.iter().flat_map(|note| ["  ", note, "\n"]).collect();
    if lines.is_empty() { lines } else { format!("{OPENING}\n{lines}") }
}

fn opening_in(line: Slice<'_>) -> Option<Slice<'_>> {
    let line = line.part(line.text.trim_start_matches(is_space));
    let word = line.text.get(..OPENING.len()).filter(|word| word.eq_ignore_ascii_case(OPENING))?;
    let rest = line.text[word.len()..].trim_start_matches(|c| c == ':' || is_padding(c));
    (rest.is_empty() || rest.starts_with('#')).then(|| line.part(word))
}
