//! Gathers the boards of one text as a reader finds them, and checks the lines between them.

use std::sync::Arc;

use super::fpuzzles::Omission;
use super::options::{ReadOptions, Reading, Wanted};
use super::remarks::{self, Neighbours};
use super::text::Slice;
use super::warnings::Warnings;
use super::{Format, foreign};
use crate::diagnostic::{Code, Diagnostic, Result, Source, Span};
use crate::meter::{Progress, Stop};
use crate::rules::{Board, Kind, Shape, Sudoku};

const MAX_PUZZLES: usize = 4_000_000;
/// How much is read between two reports of progress, and two checks of the memory.
const REPORT_BYTES: usize = 16 << 10;

pub(crate) struct Collector<'a> {
    pub source: &'a Arc<Source>,
    /// The format of the text at hand.
    pub format: Format,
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
    /// Where the last board is in the text.
    pub place: Span,
    /// The offset up to which the text has been read or checked.
    pub read_to: usize,
    pub warnings: Warnings<'a>,
    pub omissions: Vec<Omission>,
    pub has_move_list: bool,
    pub remarks: Vec<Span>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(source: &'a Arc<Source>, options: ReadOptions<'a>) -> Self {
        Self {
            source,
            format: Format::Grid,
            kind: options.hint.kind,
            stop: options.stop,
            watch: options.watch,
            wanted: options.wanted,
            heading: None,
            clues_follow: false,
            boards: Vec::new(),
            place: Span::default(),
            read_to: 0,
            warnings: Warnings::new(source),
            omissions: Vec::new(),
            has_move_list: false,
            remarks: Vec::new(),
        }
    }

    pub(crate) fn text(&self) -> Slice<'a> {
        Slice::whole(&self.source.text)
    }

    pub(crate) fn wants_more(&self) -> bool {
        (self.wanted != Wanted::First || self.boards.is_empty()) && !self.stop.is_requested()
    }

    /// Takes a board, which the text holds at `place`.
    pub(crate) fn add(&mut self, mut board: Board, place: Span) -> Result {
        if let Some(kind) = self.kind.filter(|&kind| !is_of_kind(&board, kind)) {
            return Err(wrong_game(kind, board.kind(), place));
        } else if self.boards.len() == MAX_PUZZLES {
            let message = "a file may hold at most 4 million puzzles";
            return Err(Diagnostic::at(Code::Limit, place, message));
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

    /// Takes a drawn grid, unless it is the solution of the puzzle above it.
    pub(crate) fn add_grid(&mut self, grid: Sudoku, place: Span) -> Result {
        let values = || grid.squares().iter().filter_map(|square| square.value());
        let is_solved = |last: &Sudoku| !last.with_givens(values()).has_conflicts();
        if self.wanted == Wanted::Boards
            || !grid.is_full()
            || !self.continued_by(&grid).is_some_and(is_solved)
        {
            return self.add(Board::Sudoku(grid), place);
        }
        let what = "this solution of the grid above";
        self.warnings.note_unread(place, what, "`boards(path)` reads it too");
        self.pass_over(place)
    }

    /// Refuses a table of signs or of pairs of cells below a puzzle, which is a square by chance.
    pub(crate) fn refuse_table(&self, grid: &Sudoku, first_row: Slice<'_>) -> Result {
        let Some(Board::Sudoku(last)) = self.boards.last() else { return Ok(()) };
        let is_a_table =
            grid.size() == 2 && last.size() > 2 || grid.size() < 9 && grid.has_conflicts();
        if is_a_table { Err(remarks::stray(first_row.trim(), self.format)) } else { Ok(()) }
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

    /// Marks a part of the text as read, though it holds no board.
    pub(crate) fn pass_over(&mut self, part: Span) -> Result {
        self.check_remarks(part, None)?;
        self.read_to = part.end().max(self.read_to);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Reading> {
        let end = self.source.text.len();
        if self.boards.is_empty() {
            return Err(foreign::no_puzzle(self.text()));
        } else if self.wanted == Wanted::First {
            self.boards.truncate(1);
            self.omissions.retain(|omission| omission.board == 0);
            let below = self.text().lines_within(self.read_to..end);
            let paragraph = below.lines().take_while(|line| !line.is_blank());
            remarks::refuse_rules(paragraph, &self.boards[0])?;
        } else {
            self.check_remarks(Span::new(end, end), None)?;
        }
        let Self { boards, warnings, omissions, has_move_list, remarks, .. } = self;
        Ok(Reading { boards, warnings: warnings.list, omissions, has_move_list, remarks })
    }

    /// Checks the lines that no reader took, up to `place`, where `next` stands.
    fn check_remarks(&mut self, place: Span, next: Option<&Board>) -> Result {
        let lines = self.text().lines_within(self.read_to.min(place.start())..place.start());
        if lines.trim().text.is_empty() {
            return Ok(());
        }
        self.remarks.push(lines.span());
        let (beside, board) =
            if next.is_some() { (place, next) } else { (self.place, self.boards.last()) };
        let are_lines = matches!(board, Some(Board::Sudoku(_)))
            && self.text().cut(beside.range()).lines().nth(1).is_none();
        let neighbours = Neighbours { boards: [self.boards.last(), next], are_lines };
        if let Some(moves) = remarks::check(lines, neighbours, self.format, self.stop)? {
            let help = "the puzzle above it was read as it is drawn";
            self.warnings.note_unread(moves, "this list of moves", help);
        }
        Ok(())
    }
}

/// A grid of a prime size can't have boxes, so it counts as both a sudoku and a futoshiki.
fn is_of_kind(board: &Board, kind: Kind) -> bool {
    match (board, kind) {
        (Board::Sudoku(grid), Kind::Sudoku) => Shape::sudoku(grid.size()) == Some(grid.shape()),
        _ => board.kind() == kind,
    }
}

pub(crate) fn wrong_game(wanted: Kind, found: Kind, place: Span) -> Diagnostic {
    let (wanted, found) = (wanted.name(), found.name());
    Diagnostic::at(Code::WrongGame, place, format!("this is a {found}, not a {wanted}"))
        .help(format!("say `{found}` in place of `{wanted}`"))
}
