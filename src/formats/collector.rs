//! Gathers the boards of one text as a reader finds them, and checks the lines between them.

use std::sync::Arc;

use super::foreign;
use super::fpuzzles::Omission;
use super::options::{Reading, Wanted};
use super::remarks::{self, Neighbours};
use super::text::Slice;
use super::warnings::Warnings;
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::meter::{Progress, Stop};
use crate::rules::{Board, Kind, Shape, Sudoku};

const MAX_PUZZLES: usize = 4_000_000;
/// How much is read between two reports of progress, and two checks of the memory.
const REPORT_BYTES: usize = 16 << 10;

pub(crate) struct Collector<'a> {
    pub source: &'a Arc<Source>,
    /// The game that the user asked for.
    pub kind: Option<Kind>,
    pub stop: &'a Stop,
    pub watch: &'a dyn Fn(Progress),
    pub wanted: Wanted,
    /// The game that the latest line `sudoku`, `futoshiki` or `maze` named.
    pub heading: Option<Kind>,
    /// Whether the last board of the text at hand has clues under it.
    pub clues_follow: bool,
    pub boards: Vec<Board>,
    /// Where the last board stands.
    pub place: Span,
    /// Where the text starts that no reader has yet accounted for.
    pub read_to: usize,
    pub warnings: Warnings<'a>,
    pub omissions: Vec<Omission>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(
        source: &'a Arc<Source>,
        kind: Option<Kind>,
        wanted: Wanted,
        stop: &'a Stop,
    ) -> Self {
        let (heading, clues_follow, boards, place, read_to, omissions) = Default::default();
        let warnings = Warnings::new(source);
        Self {
            source,
            kind,
            stop,
            watch: &|_| (),
            wanted,
            heading,
            clues_follow,
            boards,
            place,
            read_to,
            warnings,
            omissions,
        }
    }

    pub(crate) fn text(&self) -> Slice<'a> {
        Slice::whole(&self.source.text)
    }

    pub(crate) fn wants_more(&self) -> bool {
        (self.wanted != Wanted::First || self.boards.is_empty()) && !self.stop.is_requested()
    }

    /// Takes a board, which the text holds at `place`.
    pub(crate) fn add(&mut self, mut board: Board, place: Span) -> Result<(), Diagnostic> {
        if let Some(kind) = self.kind.filter(|&kind| !is_of_kind(&board, kind)) {
            return Err(wrong_game(kind, board.kind(), place));
        } else if self.boards.len() == MAX_PUZZLES {
            return Err(Diagnostic::new(Code::Limit, "a file may hold at most 4 million puzzles")
                .label(place, "this is one more")
                .help("split the file"));
        }
        if place.end() / REPORT_BYTES > self.place.end() / REPORT_BYTES {
            let percent = 100 * place.end() as u64 / self.source.text.len() as u64;
            (self.watch)(Progress::Reading { percent: percent as u8 });
            self.stop.check()?;
        }
        // In a long list of puzzles, only a line's end lies between two.
        if place.start() > self.place.end() + "\r\n".len() || self.boards.is_empty() {
            self.check_remarks(place, Some(&board))?;
            let above =
                self.text().lines_within(self.place.end().min(place.start())..place.start());
            if board.caption().title().is_none()
                && let Some(title) = remarks::title(above, self.boards.is_empty())
            {
                board.set_caption(board.caption().with_title(&title));
            }
        }
        self.warnings.check_givens(&board, place);
        self.boards.push(board);
        (self.place, self.read_to) = (place, place.end().max(self.read_to));
        Ok(())
    }

    /// Takes a drawn grid. One that solves the puzzle above it is no new puzzle.
    pub(crate) fn add_grid(&mut self, grid: Sudoku, place: Span) -> Result<(), Diagnostic> {
        let values = || grid.squares().iter().filter_map(|square| square.value());
        let is_solved = |last: &Sudoku| !last.with_givens(values()).has_conflicts();
        if self.wanted == Wanted::Boards
            || !grid.is_full()
            || !self.continued_by(&grid).is_some_and(is_solved)
        {
            return self.add(Board::Sudoku(grid), place);
        }
        self.warnings.add_once(
            Diagnostic::new(
                Code::ScratchText,
                "this grid solves the one above it, and is no new puzzle",
            )
            .label(place, "so it was left unread")
            .help("`boards(path)` has it too"),
        );
        self.pass_over(place)
    }

    /// Refuses a table of signs or of pairs of cells below a puzzle, which is a square by chance.
    pub(crate) fn refuse_table(
        &self,
        grid: &Sudoku,
        first_row: Slice<'_>,
    ) -> Result<(), Diagnostic> {
        let Some(Board::Sudoku(last)) = self.boards.last() else { return Ok(()) };
        let is_a_table =
            grid.size() == 2 && last.size() > 2 || grid.size() < 9 && grid.has_conflicts();
        if is_a_table { Err(remarks::stray(first_row.trim())) } else { Ok(()) }
    }

    /// The last puzzle, if a grid is that one again with more values.
    pub(crate) fn continued_by(&self, grid: &Sudoku) -> Option<&Sudoku> {
        let Board::Sudoku(last) = self.boards.last()? else { return None };
        let pairs =
            || last.squares().iter().zip(grid.squares()).map(|(a, b)| (a.value(), b.value()));
        let continues = last.size() == grid.size()
            && pairs().all(|(old, new)| old.is_none() || old == new)
            && pairs().any(|(old, new)| old != new)
            && (last.has_signs() || pairs().any(|(old, _)| old.is_some()));
        continues.then_some(last)
    }

    /// Accounts for a part of the text that holds no board.
    pub(crate) fn pass_over(&mut self, part: Span) -> Result<(), Diagnostic> {
        self.check_remarks(part, None)?;
        self.read_to = part.end().max(self.read_to);
        Ok(())
    }

    /// Changes the last board, by what stands below it or in files beside it.
    pub(crate) fn amend(
        &mut self,
        change: impl FnOnce(&mut Board, &mut Warnings<'a>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Some(board) = self.boards.last_mut() else { return Ok(()) };
        change(board, &mut self.warnings)?;
        self.warnings.check_givens(board, self.place);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Reading, Diagnostic> {
        let end = self.source.text.len();
        if self.boards.is_empty() {
            return Err(foreign::no_puzzle(self.text()));
        } else if self.wanted == Wanted::First {
            self.boards.truncate(1);
            self.omissions.retain(|omission| omission.board == 0);
            let below = self.text().lines_within(self.read_to..end);
            remarks::refuse_rules(
                below.lines().take_while(|it| !it.trim().text.is_empty()),
                &self.boards[0],
            )?;
        } else {
            self.check_remarks(Span::new(end, end), None)?;
        }
        let Self { boards, warnings, omissions, .. } = self;
        Ok(Reading { boards, warnings: warnings.list, omissions })
    }

    /// Checks the lines that no reader took, up to `place`, where `next` stands.
    fn check_remarks(&mut self, place: Span, next: Option<&Board>) -> Result<(), Diagnostic> {
        let lines = self.text().lines_within(self.read_to.min(place.start())..place.start());
        if lines.trim().text.is_empty() {
            return Ok(());
        }
        let (beside, board) =
            if next.is_some() { (place, next) } else { (self.place, self.boards.last()) };
        let are_lines = matches!(board, Some(Board::Sudoku(_)))
            && self.text().cut(beside.range()).lines().nth(1).is_none();
        let neighbours = Neighbours { boards: [self.boards.last(), next], are_lines };
        remarks::check(lines, neighbours, self.stop)?
            .into_iter()
            .for_each(|it| self.warnings.add_once(it));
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
