//! A drawn maze with no notes. Its height is free, so no line beside it may look like a row.

use super::block::{GridBlock, is_written};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::{Drawing, Legend, too_many_rows};
use crate::formats::collector::Collector;
use crate::formats::remarks::{IF_A_TITLE, lists_moves};
use crate::formats::text::{Class, Dialect, LineRole, Slice, TextLine, is_padding, is_space};
use crate::formats::{Format, foreign};
use crate::rules::{Board, Maze};

/// Reads the maze that starts with `block`.
pub(crate) fn read<'a>(
    mut block: GridBlock<'a>,
    legend: Legend,
    rest: &mut Slice<'a>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    join_halves(&mut block, legend, rest, found)?;
    let dialect = dialect(&mut block);
    let (first, last) = (block.lines[0], block.lines[block.lines.len() - 1]);
    let rows: Vec<Slice<'_>> = (block.lines.iter())
        .map(|line| if dialect == Dialect::Columns { line.slice.trim() } else { line.slice })
        .collect();
    let place = first.slice.trim().span().to(last.slice.trim().span());
    let maze =
        Drawing { legend, ..Drawing::new(&rows, dialect.clone(), place) }.maze().map(Board::Maze);

    let mut upward = found.text().before(first.slice).lines_upward().map(TextLine::new);
    let (over, further) = (upward.next(), upward.next());
    let is_an_underline = |line: &TextLine<'_>| {
        line.role != LineRole::Text && further.is_some_and(|it| it.has_a_word())
    };
    let is_moves =
        |line: &TextLine<'_>| maze.as_ref().is_ok_and(|it| lists_moves(line.content().text, it));
    if let Some(line) = over.filter(|line| !is_an_underline(line)) {
        check_beside(&line, &first, true, legend)?;
    }
    if let Some(line) = rest.lines().next().map(TextLine::new).filter(|line| !is_moves(line)) {
        check_beside(&line, &last, false, legend)?;
    }
    if let Some(line) =
        TextLine::take_written(&mut { *rest }).filter(|it| it.role == LineRole::Label)
        && line.counts.has_only(&[Class::Dash])
        && line.width() == last.width()
    {
        return Err(Diagnostic::new(
            Code::BadRow,
            "this could be a row of the maze, or a separator",
        )
        .label(line.content(), "it is as wide as the maze above it")
        .help("remove the empty lines between the rows, or start a separator with `% `"));
    }
    let odd_rows = block.lines.iter().filter(|line| line.width() != first.width()).count();
    // Another program's numbers may have a `g` or an `x` among them.
    let ground = block.counts.count(&[Class::Dash, Class::Dot, Class::Cross, Class::Hash]);
    let is_numeric = block.counts.count(&[Class::Digit, Class::Zero]) > ground + 2
        && legend == Legend::Course
        || ground == 0 && block.counts.has(Class::Separator);
    let is_near = block.is_a_sheet
        || !is_numeric && odd_rows.min(rows.len() - odd_rows) <= 1 + rows.len() / 4;
    let maze =
        maze.map_err(|error| if is_near { error } else { foreign::unfit(error, Format::Grid) })?;
    block.above.map_or(Ok(()), |line| check_size(&line, &maze))?;
    for line in &block.lines {
        found.warnings.note_typography(line.slice);
        if let Some(space) = stray_space(line).filter(|_| dialect == Dialect::Characters) {
            found.warnings.note_repair(space);
        }
    }
    found.add(maze, place)
}

/// Spaces are floor inside solid walls. Empty fields are floor too, unless they lie outside walls.
fn dialect(block: &mut GridBlock<'_>) -> Dialect {
    let trimmed = block.dialect_without_margins();
    let top = block.lines.iter().position(is_written).unwrap_or(0);
    let bottom = block.lines.iter().rposition(is_written).unwrap_or(top);
    let cells = |row: usize| trimmed.cells(block.lines[row].slice);
    let is_barrier = |cell: Slice<'_>| matches!(cell.text, "x" | "X" | "#");
    let is_walled = || {
        [top, bottom].into_iter().all(|row| cells(row).all(is_barrier))
            && (top..bottom).all(|row| cells(row).take(1).chain(cells(row).last()).all(is_barrier))
    };
    let texts = || block.lines.iter().map(|line| line.slice.trim().text);
    if texts().all(|text| text.len() == block.lines[0].width())
        && texts().any(|it| it.contains(' '))
        && is_walled()
    {
        return Dialect::Columns;
    } else if block.is_a_sheet && !is_walled() {
        return block.dialect.clone();
    }
    block.lines.truncate(bottom + 1);
    block.lines.drain(..top);
    trimmed
}

/// Empty lines part two mazes, unless the halves are as wide, share no piece, and one is no maze.
fn join_halves<'a>(
    block: &mut GridBlock<'a>,
    legend: Legend,
    rest: &mut Slice<'a>,
    found: &Collector<'_>,
) -> Result<(), Diagnostic> {
    let width = |block: &GridBlock<'_>| block.dialect.cells(block.lines[0].slice).count();
    let is_wall = |line: &TextLine<'_>| {
        is_written(line) && line.counts.has_only(&[Class::Cross, Class::Hash])
    };
    let player = if legend == Legend::Ice { Class::Start } else { Class::Digit };
    let mut ahead = *rest;
    while let Ok(Some(next)) = GridBlock::take(&mut ahead, found) {
        let is_unclosed = is_wall(&block.lines[0]) && !block.lines.last().is_some_and(is_wall);
        let is_half = is_unclosed || !block.counts.has(player) || !next.counts.has(player);
        if !is_half || width(&next) != width(block) || share_a_piece(block, &next) {
            break;
        } else if let Some(line) = next.above {
            check_beside(&line, &block.lines[0], false, legend)?;
            return Err(Diagnostic::new(Code::BadRow, "there is text in the middle of this maze")
                .label(line.content(), "not a row")
                .help("titles and comments go above or below the rows"));
        } else if block.lines.len() > Maze::MAX_SIDE {
            return Err(too_many_rows(next.lines[0].slice));
        }
        next.lines.into_iter().for_each(|line| block.push(line));
        *rest = ahead;
    }
    Ok(())
}

fn share_a_piece(upper: &GridBlock<'_>, lower: &GridBlock<'_>) -> bool {
    let has = |block: &GridBlock<'_>, digit: char| {
        block
            .lines
            .iter()
            .any(|line| line.counts.has(Class::Digit) && line.slice.text.contains(digit))
    };
    [Class::Goal, Class::Start, Class::Finish]
        .iter()
        .any(|&it| upper.counts.has(it) && lower.counts.has(it))
        || ('1'..='9').any(|digit| has(lower, digit) && has(upper, digit))
}

/// Refuses a line that touches a maze and has the shape of its `row`.
fn check_beside(
    line: &TextLine<'_>,
    row: &TextLine<'_>,
    is_above: bool,
    legend: Legend,
) -> Result<(), Diagnostic> {
    let (text, counts) = (line.content().text, &line.counts);
    let is_foreign = |c: char| !is_padding(c) && legend.tile(c.encode_utf8(&mut [0; 4])).is_none();
    let foreign = text.matches(is_foreign).count();
    let ground = line.width().saturating_sub(foreign + counts.count(&[Class::Digit]));
    let words = |line: &TextLine<'_>| line.slice.words(is_padding).count();
    let is_about_as_wide = line.width().abs_diff(row.width()) <= 1;
    let is_like_a_row = match line.role {
        LineRole::Text
            if line.is_comment() && (text.starts_with("% ") || !text.starts_with('%')) =>
        {
            text.starts_with('#')
                && row.counts.has(Class::Hash)
                && line.width() == row.width()
                && (words(line) == words(row) || !line.has_a_word())
        }
        LineRole::Text | LineRole::Rule if words(row) > 2 && words(line) == words(row) => {
            let long = line.slice.words(is_padding).filter(|word| !word.is_one_char()).count();
            let has_ground =
                counts.count(&[Class::Dash, Class::Dot, Class::Cross, Class::Hash]) > 0;
            long <= 1 && has_ground || long == 0 && foreign == 1
        }
        LineRole::Rule => line.width() == row.width() && !text.starts_with('='),
        LineRole::Text => {
            let starts_with_a_row =
                text.split(is_foreign).next().is_some_and(|it| it.trim().len() == row.width());
            let is_cut_alike = words(line) == 1 && is_about_as_wide && line.width() > 2;
            is_about_as_wide && ground >= 2 * foreign
                || counts.count(&[Class::Cross]) > 2 && ground >= foreign
                || starts_with_a_row && row.width() > 2 && ground > 0
                || is_cut_alike && !is_a_name(text, is_above, line.width() == row.width())
        }
        _ => false,
    };
    match line.slice.find(is_foreign).filter(|_| is_like_a_row && line.heading().is_none()) {
        Some(symbol) => Err(foreign::damage(line).unwrap_or_else(|| {
            let error = legend.unknown(symbol);
            let help = error.help.clone().unwrap_or_default();
            error.help(format!("{help}; {IF_A_TITLE}"))
        })),
        None => Ok(()),
    }
}

/// A name has a word of four letters, or only letters in words, or is a capital and a number:
/// `Week-1`, `(ice)` and `A-12`, but not `koo-d` or `OOOOO`. Below a maze it is not all lower case.
fn is_a_name(text: &str, is_above: bool, is_as_wide: bool) -> bool {
    let runs = || text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty());
    let is_a_word = |run: &str| run.chars().any(|c| c > '\u{2e7f}' || !run.starts_with(c));
    let is_a_code = text.starts_with(char::is_uppercase)
        && text.ends_with(|c: char| c.is_numeric() || c == ':' || c == '.');
    if runs().next().is_none() {
        return !is_as_wide || text.starts_with(['=', '~', '(', '[']);
    }
    (is_a_code || runs().all(is_a_word) || runs().any(|run| run.len() > 3 && is_a_word(run)))
        && (is_above || !is_as_wide || !text.chars().all(char::is_lowercase))
}

/// Refuses a maze that has lost or gained a row since a line such as `4 6` was put above it.
fn check_size(line: &TextLine<'_>, maze: &Board) -> Result<(), Diagnostic> {
    let (rows, cols) = (maze.rows(), maze.cols());
    match line.numbers() {
        Some((a, Some(b)))
            if [a, b] != [rows, cols] && [b, a] != [rows, cols] && (a == cols || b == cols) =>
        {
            Err(Diagnostic::new(Code::BadRow, format!("this maze is {rows}×{cols}, not {a}×{b}"))
                .label(line.content(), "the size that it should have")
                .help("add the rows that are missing, or correct the size"))
        }
        _ => Ok(()),
    }
}

/// A space in a row whose other cells touch.
fn stray_space<'a>(line: &TextLine<'a>) -> Option<Slice<'a>> {
    let content = Some(line.content()).filter(|it| it.text.len() > line.width())?;
    let is_spaced_out =
        line.counts.has(Class::Separator) || content.words(is_space).count() == line.width();
    content.find(is_space).filter(|_| !is_spaced_out)
}
