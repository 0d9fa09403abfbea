use std::sync::Arc;

use super::build::Row;
use super::fpuzzles::Omission;
use super::options::{Reading, Wanted};
use super::text::{Slice, title_in};
use super::unread::{self, Neighbours};
use super::warnings::Warnings;
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::meter::{Progress, Stop};
use crate::rules::{Board, Kind, Shape, Sudoku};

const MAX_PUZZLES: usize = 4_000_000;
/// How much is read between two reports of progress, and two checks of the memory.
const REPORT_BYTES: usize = 16 << 10;

/// Takes the boards of one text as a reader finds them, and sees to it that
/// what lies between them is no data.
pub(crate) struct Collector<'a> {
    pub source: &'a Arc<Source>,
    /// The game that the user asked for.
    pub kind: Option<Kind>,
    pub stop: &'a Stop,
    pub watch: &'a dyn Fn(Progress),
    wanted: Wanted,
    /// The game that the latest line `sudoku`, `futoshiki` or `maze` named.
    pub heading: Option<Kind>,
    /// Whether the last board of the text at hand has clues under it.
    pub clues_follow: bool,
    pub boards: Vec<Board>,
    /// Where the last two boards stand.
    places: [Span; 2],
    /// Where the text starts that no reader has yet accounted for.
    read_to: usize,
    pub warnings: Warnings<'a>,
    pub omissions: Vec<Omission>,
}

/// What stands last in a stretch of text.
pub(crate) enum Last {
    Board(Board, Span),
    /// A puzzle's solution, or a later state of it.
    PassedOver,
    Nothing,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(
        source: &'a Arc<Source>,
        kind: Option<Kind>,
        wanted: Wanted,
        stop: &'a Stop,
    ) -> Self {
        Self {
            source,
            kind,
            stop,
            watch: &|_| (),
            wanted,
            heading: None,
            clues_follow: false,
            boards: Vec::new(),
            places: [Span::default(); 2],
            read_to: 0,
            warnings: Warnings::new(source),
            omissions: Vec::new(),
        }
    }

    pub(crate) fn wants_more(&self) -> bool {
        (self.wanted != Wanted::First || self.boards.is_empty()) && !self.stop.is_requested()
    }

    /// Takes a board, which the text holds at `place`.
    pub(crate) fn add(&mut self, mut board: Board, place: Span) -> Result<(), Diagnostic> {
        if let Some(kind) = self.kind.filter(|&kind| !is_of_kind(&board, kind)) {
            return Err(wrong_game(kind, board.kind(), place));
        }
        if self.boards.len() == MAX_PUZZLES {
            return Err(Diagnostic::new(Code::Limit, "a file may hold at most 4 million puzzles")
                .label(place, "this is one more")
                .help("split the file"));
        }
        if place.end() / REPORT_BYTES > self.places[1].end() / REPORT_BYTES {
            let percent = 100 * place.end() as u64 / self.source.text.len() as u64;
            (self.watch)(Progress::Reading { percent: percent as u8 });
            self.stop.check()?;
        }
        // In a long list of puzzles, only a line's end lies between two.
        if place.start() > self.places[1].end() + "\r\n".len() || self.boards.is_empty() {
            self.check_unread(place, Some(&board))?;
            let above = self.text().lines_within(self.places[1].end()..place.start());
            if board.caption().title().is_none()
                && let Some(title) = title_in(above, self.boards.is_empty(), self.stop)
            {
                board.set_caption(board.caption().with_title(title.text));
            }
        }
        if let Board::Sudoku(sudoku) = &board {
            self.warnings.check_givens(sudoku, place);
        }
        self.boards.push(board);
        (self.places, self.read_to) = ([self.places[1], place], place.end().max(self.read_to));
        Ok(())
    }

    /// Takes a grid, unless its rows are the signs of the last one and only happen to be a square.
    pub(crate) fn add_grid(
        &mut self,
        grid: Sudoku,
        rows: &[Row<'_>],
        place: Span,
    ) -> Result<(), Diagnostic> {
        if let Some(Board::Sudoku(last)) = self.boards.last()
            && !grid.has_signs()
            && (grid.size() == 2 && last.size() > 2 || grid.has_conflicts())
        {
            unread::signs_as_a_grid(rows)?;
        }
        self.add(Board::Sudoku(grid), place)
    }

    /// Accounts for a part of the text that holds no board.
    pub(crate) fn pass_over(&mut self, part: Span) -> Result<(), Diagnostic> {
        self.check_unread(part, None)?;
        self.read_to = part.end().max(self.read_to);
        Ok(())
    }

    /// Whether a grid is the last puzzle again, with more values.
    pub(crate) fn continues_the_last(&self, grid: &Sudoku) -> bool {
        let Some(Board::Sudoku(last)) = self.boards.last() else { return false };
        let pairs =
            || last.squares().iter().zip(grid.squares()).map(|(a, b)| (a.value(), b.value()));
        last.size() == grid.size()
            && pairs().all(|(old, new)| old.is_none() || old == new)
            && pairs().any(|(old, new)| old != new)
            && (last.has_signs() || pairs().any(|(old, _)| old.is_some()))
    }

    /// Whether a grid solves the last puzzle, and the words beside it say so.
    pub(crate) fn is_called_the_solution(&self, grid: &Sudoku, words: Slice<'_>) -> bool {
        let says = |word| words.text.to_lowercase().contains(word);
        grid.is_full()
            && self.continues_the_last(grid)
            && ["solution", "solved", "answer"].into_iter().any(says)
    }

    /// Whether a grid that nothing calls a solution is to be passed over as the last puzzle's.
    pub(crate) fn takes_for_the_solution(&self, grid: &Sudoku) -> bool {
        let Some(Board::Sudoku(last)) = self.boards.last() else { return false };
        let values = || grid.squares().iter().filter_map(|square| square.value());
        self.wanted == Wanted::Puzzles
            && grid.is_full()
            && self.continues_the_last(grid)
            && !last.with_givens(values()).has_conflicts()
    }

    /// A reader's error, or else what lies behind it.
    pub(crate) fn explain(&self, error: Diagnostic) -> Diagnostic {
        let from = |start| self.text().cut(start..self.source.text.len());
        unread::cause(&error, from(self.read_to), from(self.places[1].start())).unwrap_or(error)
    }

    /// Runs `read` to its end, and takes back the last board that it adds, to be added again
    /// with its notes.
    pub(crate) fn last_of(
        &mut self,
        has_clues: bool,
        read: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<Last, Diagnostic> {
        let (before, read_to, wanted) = (self.boards.len(), self.read_to, self.wanted);
        if wanted == Wanted::First {
            self.wanted = Wanted::Puzzles;
        }
        self.clues_follow = has_clues;
        read(self)?;
        (self.wanted, self.clues_follow) = (wanted, false);
        if self.boards.len() > before
            && let Some((board, place)) = self.take_back()
        {
            return Ok(Last::Board(board, place));
        }
        Ok(if self.read_to > read_to { Last::PassedOver } else { Last::Nothing })
    }

    /// Removes the last board, and what was said of its givens.
    pub(crate) fn take_back(&mut self) -> Option<(Board, Span)> {
        let [earlier, place] = self.places;
        self.places = [earlier; 2];
        self.warnings.forget_givens(place);
        Some((self.boards.pop()?, place))
    }

    pub(crate) fn finish(mut self) -> Result<Reading, Diagnostic> {
        if !self.boards.is_empty() {
            if self.wants_more() {
                let end = self.source.text.len();
                self.check_unread(Span::new(end, end), None)?;
            }
            if self.wanted == Wanted::First {
                self.boards.truncate(1);
            }
            return Ok(Reading {
                boards: self.boards,
                warnings: self.warnings.into_list(),
                omissions: self.omissions,
            });
        }
        let help = "a puzzle is rows such as `x1-gx` or `4-2-`, or a tuple as the course gives it";
        let first = self.text().trim().lines().next();
        let error = match first {
            Some(line) => Diagnostic::new(Code::NoPuzzle, "there is no puzzle in this text")
                .label(line, "read as a title or a comment"),
            None => Diagnostic::new(Code::NoPuzzle, "there is no puzzle: the text is empty"),
        };
        Err(self.explain(error.help(help)))
    }

    fn text(&self) -> Slice<'a> {
        Slice::whole(&self.source.text)
    }

    /// Checks the lines that no reader took, up to `place`, where `next` stands.
    fn check_unread(&mut self, place: Span, next: Option<&Board>) -> Result<(), Diagnostic> {
        let beside = if next.is_some() { place } else { self.places[1] };
        let neighbours = Neighbours {
            boards: [self.boards.last(), next],
            are_lines: self.text().cut(beside.range()).lines().nth(1).is_none(),
        };
        let lines = self.text().lines_within(self.read_to.min(place.start())..place.start());
        let warnings = unread::check(lines, neighbours, self.stop)?;
        warnings.into_iter().for_each(|warning| self.warnings.add_once(warning));
        Ok(())
    }
}

/// A prime size has no boxes, so its sudoku is its futoshiki.
fn is_of_kind(board: &Board, kind: Kind) -> bool {
    match (board, kind) {
        (Board::Sudoku(grid), Kind::Sudoku) => Shape::sudoku(grid.size()) == Some(grid.shape()),
        _ => board.kind() == kind,
    }
}

pub(crate) fn wrong_game(wanted: Kind, found: Kind, place: Span) -> Diagnostic {
    let (wanted, found) = (wanted.name(), found.name());
    Diagnostic::new(Code::WrongGame, format!("this is a {found}, not a {wanted}"))
        .label(place, format!("a {found}"))
        .help(format!("say `{found}` in place of `{wanted}`"))
}
