//! Telling a title from a damaged row, which must never be dropped.

use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::{Legend, Row, quoted};
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Dialect, Line, Role, Slice, is_padding, is_space};
use crate::formats::unread::{IF_A_TITLE, is_a_saved_step, is_word};

/// What autocorrection, or another alphabet's keyboard, puts for an `x`.
const BARRIER_LOOKALIKES: [char; 7] = ['×', '✕', '✖', 'х', 'Х', 'χ', 'Χ'];

/// Whether a line such as `####` or `-- 1-` belongs with the row beside it.
pub(crate) fn comment_is_row(line: &Line<'_>, row: &Line<'_>) -> bool {
    let shares_barriers = row.census.has(Class::Hash);
    let fits = line.width() == row.width() && !line.is_date();
    if line.has_only_wildcards() {
        fits && row.census.has(Class::Wild)
    } else if line.is_marked_as_comment() {
        fits && (shares_barriers || !line.census.has(Class::Hash))
    } else {
        fits || shares_barriers && line.width() > 1 && line.census.has_only(&[Class::Hash])
    }
}

/// Refuses a line beside a maze that could be one of its rows.
pub(crate) fn check_beside_maze(
    line: &Line<'_>,
    row: &Line<'_>,
    legend: Legend,
) -> Result<(), Diagnostic> {
    let is_foreign = |c: char| !is_padding(c) && legend.tile(c.encode_utf8(&mut [0; 4])).is_none();
    let could_be_a_row = match line.role {
        Role::Row | Role::RowOrComment => comment_is_row(line, row),
        _ if line.is_marked_as_comment() => {
            let is_walled = |line: &Line<'_>| line.content().text.starts_with('#');
            is_walled(line) && is_walled(row) && line.width() == row.width() && !line.has_a_word()
        }
        _ => has_one_odd_cell(line, row.slice) || is_like_a_maze_row(line, row.width(), is_foreign),
    };
    if !could_be_a_row {
        return Ok(());
    }
    let error = match line.slice.find(is_foreign) {
        Some(symbol) => legend.unknown(symbol),
        None => Diagnostic::new(Code::BadRow, "this row stands apart from its maze")
            .label(line.content(), "a row, or a title?")
            .help("remove the empty lines between the rows"),
    };
    Err(or_else(error, IF_A_TITLE))
}

/// Refuses a line that touches a maze, is about as wide and is no name: a row of other symbols.
/// `beyond` is the line past it, which it may underline.
pub(crate) fn check_touching_maze(
    line: Option<Slice<'_>>,
    beyond: Option<Slice<'_>>,
    row: &Line<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let Some(line) = line.map(Line::new).filter(|line| !line.is_marked_as_comment()) else {
        return Ok(());
    };
    let (content, is_as_wide) = (line.content(), line.width() == row.width());
    let is_candidate = matches!(line.role, Role::Prose | Role::Rule)
        && line.width() > 2
        && line.width().abs_diff(row.width()) <= 1
        && !content.text.contains(is_padding)
        && line.heading().is_none();
    if !is_candidate {
        return Ok(());
    }
    let is_a_row = if content.text.contains(char::is_alphabetic) {
        !is_a_name(content)
    } else {
        let underlines = beyond.is_some_and(|title| Line::new(title).has_a_word());
        is_as_wide && !underlines && !content.text.starts_with(['=', '~', '(', '['])
    };
    if is_a_row {
        return Err(Diagnostic::new(
            Code::BadSymbol,
            "this looks like a row, in symbols that no note explains",
        )
        .label(content, "as wide as the maze beside it")
        .help(format!("say what each is, as in `o is hole` under a line `where`; {IF_A_TITLE}")));
    }
    let is_lower_case = content.text.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_as_wide && is_lower_case && content.text != "where" {
        found.warnings.add(
            Diagnostic::new(
                Code::ScratchText,
                "this word is as wide as the maze, and was read as a title",
            )
            .label(content, "a title, or a row?")
            .help(IF_A_TITLE),
        );
    }
    Ok(())
}

/// As in `Easy`, `(easy)`, `Lv12` or `maze_3.txt`, and unlike `koo-d` or `OOOOO`.
fn is_a_name(text: Slice<'_>) -> bool {
    let runs = || text.words(|c| !c.is_alphabetic()).map(|run| run.text);
    let is_spoken = |run: &str| {
        is_word(run) && run.contains(|c: char| !c.is_ascii() || "aeiouyAEIOUY".contains(c))
    };
    let stem = text.text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    let is_a_code =
        stem.len() < text.text.len() && stem.len() <= 3 && stem.starts_with(char::is_uppercase);
    is_a_code || runs().any(|run| run.len() > 3 && is_spoken(run)) || runs().all(is_spoken)
}

fn is_like_a_maze_row(line: &Line<'_>, width: usize, is_foreign: impl Fn(char) -> bool) -> bool {
    let (text, marks) = (line.content().text, line.width());
    let foreign = text.matches(&is_foreign).count();
    // Digits count for neither side: titles have them as often as rows do.
    let ground = marks.saturating_sub(foreign + line.census.count(&[Class::Digit]));
    let lookalikes = text.matches(BARRIER_LOOKALIKES).count();
    if marks == width && 2 * (ground + lookalikes) >= width {
        return true;
    }
    if !line.has_a_word() {
        let is_mostly_ground = ground >= foreign.max(1) && 2 * marks > width;
        return is_mostly_ground || marks.abs_diff(width) <= 1 && marks > 2 * foreign;
    }
    let is_walled = text.starts_with('x') && text.ends_with('x');
    let has_a_word_inside = marks.abs_diff(width) <= 1 && (ground >= 2 * foreign || is_walled)
        || line.census.count(&[Class::Cross]) >= 3 && ground >= foreign;
    let is_whole = |run: &str| width > 2 && run.matches(|c| !is_padding(c)).count() == width;
    let ends = [text.split(&is_foreign).next(), text.rsplit(&is_foreign).next()];
    let has_a_remark_beside = ends.into_iter().flatten().any(is_whole);
    has_a_word_inside || has_a_remark_beside
}

/// Refuses a line beside a sudoku that could be one of its rows, or could hold some of its signs.
pub(crate) fn check_beside_sudoku(line: &Line<'_>, row: &Row<'_>) -> Result<(), Diagnostic> {
    use Class::{Bar, Dash, Digit, Dot, SignAcross, SignDown, Zero};
    if line.role != Role::Prose || line.is_comment() || is_a_saved_step(line.content().text) {
        return Ok(());
    }
    let (census, size) = (&line.census, row.cells.len());
    let cells = line.width() - census.count(&[SignAcross]);
    let is_like_a_row = cells.abs_diff(size) <= 1
        && 2 * census.count(&[Dash, Digit, Dot, Zero, Class::Cross, Class::Goal]) >= cells
        && !line.has_a_word()
        || has_one_odd_cell(line, row.whole);
    let is_like_signs = census.has(SignDown) && line.slice.words(is_space).all(Slice::is_one_char);
    let is_foreign = |c| {
        !is_padding(c)
            && ![Bar, Dash, Digit, Dot, SignAcross, SignDown, Zero].contains(&Class::of(c))
    };
    let Some(symbol) = line.slice.find(is_foreign).filter(|_| is_like_a_row || is_like_signs)
    else {
        return Ok(());
    };
    let error =
        Diagnostic::new(Code::BadSymbol, format!("{} has no meaning in a sudoku", quoted(symbol)))
            .label(symbol, "not a value or a sign")
            .help(format!("write 1 to {size}, or `-` for an empty cell"));
    Err(or_else(error, IF_A_TITLE))
}

/// Whether it is parted just as the row is, into cells and one thing else such as `N/A`.
fn has_one_odd_cell<'a>(line: &Line<'a>, row: Slice<'a>) -> bool {
    let dialect = Dialect::of(row);
    let parts = |text| {
        if dialect.has_fields() {
            dialect.cells(text)
        } else {
            Box::new(Slice::words(text, is_padding))
        }
    };
    let is_cell = |part: &Slice<'_>| part.is_one_char() || part.text.parse::<u8>().is_ok();
    let written = || parts(line.slice).filter(|part| !part.text.is_empty());
    let cells = written().filter(is_cell).count();
    // `Puzzle,1,,` is a title.
    let is_named = cells < 2 && written().next().is_some_and(|first| !is_cell(&first));
    !is_named && written().count() == cells + 1 && parts(line.slice).count() == parts(row).count()
}

/// Adds a second way to put an error right.
pub(crate) fn or_else(mut error: Diagnostic, advice: &str) -> Diagnostic {
    let first = error.help.take().map(|help| help + "; ").unwrap_or_default();
    error.help(first + advice)
}
