//! What stands on a line beside its puzzle: an ID, a solution, a rating or a remark.

use crate::diagnostic::{Code, Diagnostic};
use crate::formats::text::{Census, Class, Line, Slice, is_padding};
use crate::formats::unread;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub has_solution: bool,
    /// What follows `# `.
    pub remark: Option<Slice<'a>>,
    delimiters: usize,
}

impl<'a> Record<'a> {
    /// Refuses a line whose other fields are a part of its puzzle, or that has lost its puzzle.
    pub(crate) fn new(
        line: &Line<'a>,
        puzzle: Slice<'a>,
        last: Option<Self>,
    ) -> Result<Self, Diagnostic> {
        let after = line.slice.after(puzzle);
        let remark = after.text.split_once("# ").map(|(_, remark)| after.part(remark).trim());
        let data = remark.map_or(line.slice, |remark| line.slice.before(remark));
        let mut has_solution = false;
        for other in alike(data, puzzle).filter(|&other| other != puzzle) {
            check_beside(other, puzzle)?;
            has_solution = true;
        }
        let is_signs = |field: &Slice<'_>| {
            field.text.matches(['<', '>']).count() > 1
                && field.text.len() > 8
                && !field.text.contains(char::is_alphabetic)
        };
        if after.text.contains(['<', '>'])
            && let Some(signs) = fields(data.after(puzzle)).find(is_signs)
        {
            return Err(unread::signs_not_drawn(signs));
        }
        if !has_blanks(&puzzle) && !has_solution {
            unread::damage(line).map_or(Ok(()), Err)?;
            if last.is_some_and(|last| last.has_solution) {
                return Err(Diagnostic::new(
                    Code::BadRow,
                    "this line has a solution, but no puzzle",
                )
                .label(puzzle, "every cell is filled")
                .help("put its puzzle back beside it, or remove the line"));
            }
        }
        let delimiters =
            [line.slice.before(puzzle), after].map(|part| part.text.matches(DELIMITERS).count());
        let remark = remark.filter(|remark| !remark.text.is_empty());
        Ok(Self { has_solution, remark, delimiters: delimiters.iter().sum() })
    }

    /// What a head such as `puzzle,solution` promises of the lines below it.
    pub(crate) fn headed_by(line: &Line<'_>) -> Option<Self> {
        let head = line.slice.text.to_lowercase();
        let has_column = |name: &str| {
            head.split(DELIMITERS).any(|column| column.trim_matches(is_padding).starts_with(name))
        };
        let has_both = has_column("solution") && (has_column("puzzle") || has_column("quiz"));
        has_both.then_some(Self { has_solution: true, remark: None, delimiters: 0 })
    }

    /// Whether a line with no puzzle is a row of the same table, rather than its head or a title.
    pub(crate) fn has_the_columns_of(self, line: &Line<'_>) -> bool {
        let cells = || line.slice.text.split(DELIMITERS).map(str::trim);
        self.delimiters > 0
            && cells().count() == self.delimiters + 1
            && cells().filter(|cell| !cell.is_empty()).count() > 1
            && cells().any(|cell| cell.parse::<f64>().is_ok())
    }
}

pub(crate) fn fields(text: Slice<'_>) -> impl Iterator<Item = Slice<'_>> {
    text.words(|c| is_padding(c) || matches!(c, ':' | '#'))
}

/// The fields that could be a grid of the same size as `model`.
pub(crate) fn alike<'a>(text: Slice<'a>, model: Slice<'_>) -> impl Iterator<Item = Slice<'a>> {
    let length = model.text.len();
    fields(text).filter(move |field| field.text.len() == length && is_mostly_cells(field))
}

pub(crate) fn has_blanks(field: &Slice<'_>) -> bool {
    field.text.contains(is_blank)
}

pub(crate) fn is_mostly_cells(field: &Slice<'_>) -> bool {
    use Class::{Bar, Cross, Dash, Digit, Dot, Other, SignAcross, Wild, Word, Zero};
    let census = Census::of(field.text);
    census.count(&[Bar, SignAcross]) < 2
        && 3 * census.count(&[Dot, Zero, Dash, Digit, Cross, Wild]) > census.marks()
        && 8 * census.count(&[Word, Other]) < census.marks()
}

fn is_blank(c: char) -> bool {
    c == ' '
        || matches!(
            Class::of(c),
            Class::Dot | Class::Zero | Class::Dash | Class::Wild | Class::Cross
        )
}

/// A second grid on a line may be the puzzle further on, or somebody's answer to it.
fn check_beside(other: Slice<'_>, puzzle: Slice<'_>) -> Result<(), Diagnostic> {
    let agrees = puzzle.text.chars().zip(other.text.chars()).all(|(a, b)| a == b || is_blank(a));
    let first_row = &other.text.as_bytes()[..other.text.len().isqrt()];
    let repeats = || (1..first_row.len()).any(|at| first_row[at..].contains(&first_row[at - 1]));
    if agrees || !has_blanks(&other) && !repeats() {
        return Ok(());
    }
    Err(Diagnostic::new(Code::BadRow, "this line has a second grid, which is not its solution")
        .label(other, "another puzzle, or its regions?")
        .help("put each puzzle on a line of its own; regions go under `where`"))
}
