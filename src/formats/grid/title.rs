//! Telling a title from a damaged row, which must never be dropped.

use super::block::next_written;
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::{Legend, quoted};
use crate::formats::text::{Class, Line, Role, Slice, is_padding, is_space};

const IF_A_TITLE: &str = "if the line is a title, start it with `% `";

/// Whether a line such as `####` or `-- 1-` belongs with the row beside it.
pub fn comment_is_row(line: &Line<'_>, row: &Line<'_>) -> bool {
    let shares_barriers = row.tally.has(Class::Hash);
    let fits = line.width() == row.width();
    if line.is_marked_as_comment() {
        fits && (shares_barriers || !line.tally.has(Class::Hash))
    } else {
        fits || shares_barriers && line.width() > 1 && line.tally.has_only(&[Class::Hash])
    }
}

/// The title or comment that comes next in the text, unless a row comes first.
pub fn footer(rest: Slice<'_>) -> Option<Line<'_>> {
    let (line, below) = next_written(rest)?;
    let heads_rows = || {
        let next = below.lines().next().map(Line::new);
        next.is_some_and(|next| matches!(next.role, Role::Row | Role::RowOrComment))
    };
    match line.role {
        Role::Prose | Role::Rule => Some(line),
        Role::RowOrComment if !heads_rows() => Some(line),
        _ => None,
    }
}

/// Refuses a line beside a maze that could be one of its rows.
pub fn check_beside_maze(
    line: &Line<'_>,
    row: &Line<'_>,
    legend: Legend,
) -> Result<(), Diagnostic> {
    let is_foreign = |c: char| !is_padding(c) && legend.tile(c.encode_utf8(&mut [0; 4])).is_none();
    let is_cell = |c: char| !is_padding(c) && !is_foreign(c);
    let (width, marks) = (row.width(), line.width());
    let foreign = line.slice.text.chars().filter(|&c| is_foreign(c)).count();
    let ground = (marks.saturating_sub(foreign)).saturating_sub(line.tally.count(&[Class::Digit]));
    let could_be_a_row = if line.role == Role::RowOrComment {
        comment_is_row(line, row)
    } else if line.is_marked_as_comment() {
        false
    } else if !line.has_a_word() {
        ground >= foreign.max(1) && 2 * marks > width || marks == width && marks > foreign
    } else {
        let is_a_row = |run: Option<&str>| {
            run.is_some_and(|run| width > 2 && run.chars().filter(|&c| is_cell(c)).count() == width)
        };
        let runs = || line.slice.text.split(is_foreign);
        let is_walled =
            |wall| line.content().text.starts_with(wall) && line.content().text.ends_with(wall);
        marks.abs_diff(width) <= 1 && (ground >= 2 * foreign || is_walled('x'))
            || is_a_row(runs().next())
            || is_a_row(runs().next_back())
    };
    match line.slice.find(is_foreign) {
        _ if !could_be_a_row => Ok(()),
        Some(symbol) => {
            let error = legend.unknown(symbol);
            let help = format!("{}; {IF_A_TITLE}", error.help.as_deref().unwrap_or_default());
            Err(error.help(help))
        }
        None => Err(Diagnostic::new(Code::BadRow, "this row stands apart from its maze")
            .label(line.content(), "a row, or a comment?")
            .help(format!("remove the empty lines between the rows; {IF_A_TITLE}"))),
    }
}

/// Refuses a line beside a sudoku that could be one of its rows, or could list its signs.
pub fn check_beside_sudoku(line: &Line<'_>, size: usize) -> Result<(), Diagnostic> {
    if line.role != Role::Prose
        || line.is_marked_as_comment()
        || line.content().text.starts_with(['#', '%'])
    {
        return Ok(());
    }
    let is_foreign = |c| {
        use Class::{Bar, Dash, Digit, Dot, SignAcross, Zero};
        !is_padding(c) && !matches!(Class::of(c), Bar | Dash | Digit | Dot | SignAcross | Zero)
    };
    let foreign = line.slice.text.chars().filter(|&c| is_foreign(c)).count();
    let cells = line.width() - line.tally.count(&[Class::SignAcross]);
    let is_damaged = cells.abs_diff(size) <= 1 && 2 * foreign <= cells && !line.has_a_word();
    let is_sign_line = line.tally.has(Class::SignDown)
        && line.slice.words(is_space).all(|word| word.text.chars().nth(1).is_none());
    let is_sign_list =
        line.tally.has(Class::SignAcross) && line.tally.count(&[Class::Digit, Class::Zero]) > 1;
    match line.slice.find(|c| is_foreign(c) && Class::of(c) != Class::SignDown) {
        Some(symbol) if is_damaged || is_sign_line => Err(Diagnostic::new(
            Code::BadSymbol,
            format!("{} has no meaning in a sudoku", quoted(symbol)),
        )
        .label(symbol, "not a value or a sign")
        .help(format!("write 1 to {size}, or `-` for an empty cell; {IF_A_TITLE}"))),
        _ if is_sign_list || is_damaged => {
            Err(Diagnostic::new(Code::BadSigns, "these signs are not in the grid")
                .label(line.content(), "this can't be read")
                .help(format!(
                    "draw `<` or `>` between two cells, `^` or `v` between two rows; {IF_A_TITLE}"
                )))
        }
        _ => Ok(()),
    }
}
