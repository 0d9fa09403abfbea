//! A drawn maze with no notes. Its height is free, so no line beside it may look like a row.

use super::block::{GridBlock, is_written};
use crate::diagnostic::{Code, Diagnostic, Result};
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
) -> Result {
    join_halves(&mut block, legend, rest, found)?;
    let dialect = dialect(&mut block);
    let (first, last) = (block.lines[0], block.lines[block.lines.len() - 1]);
    let row =
        |it: &TextLine<'a>| if dialect == Dialect::Columns { it.slice.trim() } else { it.slice };
    let rows: Vec<Slice<'_>> = block.lines.iter().map(row).collect();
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
    let explain = |it| if is_near(&block, legend) { it } else { foreign::unfit(it, Format::Grid) };
    let under = rest.lines().next().map(TextLine::new).filter(|line| !is_moves(line));
    check_beside(over.filter(|it| !is_an_underline(it)), &first, true, legend).map_err(explain)?;
    check_beside(under, &last, false, legend).map_err(explain)?;
    let next = TextLine::take_written(&mut { *rest }).filter(|it| it.role == LineRole::Label);
    if let Some(line) =
        next.filter(|it| it.counts.has_only(&[Class::Dash]) && it.width() == last.width())
    {
        let message = "this could be a row of the maze above it, or a separator";
        return Err(Diagnostic::at(Code::BadRow, line.content(), message)
            .help("remove the empty lines between the rows, or start a separator with `% `"));
    }
    let maze = maze.map_err(explain)?;
    block.above.map_or(Ok(()), |line| check_size(&line, &maze))?;
    for line in &block.lines {
        found.warnings.note_typography(line.slice);
        if let Some(space) = stray_space(line).filter(|_| dialect == Dialect::Characters) {
            found.warnings.note_repair(space);
        }
    }
    found.add(maze, place)
}

/// Whether rows are enough like a maze that an error in them is a slip. Another program's numbers
/// may have a `g` or an `x` among them too.
fn is_near(block: &GridBlock<'_>, legend: Legend) -> bool {
    let (ground, height) = (block.counts.ground(), block.lines.len());
    let odd = block.lines.iter().filter(|line| line.width() != block.lines[0].width()).count();
    let is_numeric = block.counts.count(&[Class::Digit, Class::Zero]) > ground + 2;
    let is_even = odd.min(height - odd) <= 1 + height / 4;
    let has_ground = ground > 0 || !block.counts.has(Class::Separator);
    (legend == Legend::Ice || !is_numeric) && (block.is_a_sheet || is_even && has_ground)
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
    let is_rectangle = texts().all(|text| text.len() == block.lines[0].width());
    if is_rectangle && texts().any(|it| it.contains(' ')) && is_walled() {
        return Dialect::Columns;
    } else if block.is_a_sheet && !is_walled() {
        return block.dialect.clone();
    }
    block.lines.truncate(bottom + 1);
    block.lines.drain(..top);
    trimmed
}

/// Joins blocks across empty lines if they are as wide, share no piece, and one is incomplete.
fn join_halves<'a>(
    block: &mut GridBlock<'a>,
    legend: Legend,
    rest: &mut Slice<'a>,
    found: &Collector<'_>,
) -> Result {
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
            check_beside(Some(line), &block.lines[0], false, legend)?;
            return Err(Diagnostic::at(Code::BadRow, line.content(), "this text is inside a maze")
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
    let has = |block: &GridBlock<'_>, piece: char| {
        let class = Class::of(piece);
        let mut lines = block.lines.iter().filter(|line| line.counts.has(class));
        lines.any(|line| class != Class::Digit || line.slice.text.contains(piece))
    };
    "gSF123456789".chars().any(|piece| has(lower, piece) && has(upper, piece))
}

/// Refuses a line that touches a maze and has the shape of its `row`.
fn check_beside(
    line: Option<TextLine<'_>>,
    row: &TextLine<'_>,
    is_above: bool,
    legend: Legend,
) -> Result {
    let Some(line) = &line.filter(|line| line.heading().is_none()) else { return Ok(()) };
    let (text, counts) = (line.content().text, &line.counts);
    let is_foreign = |c: char| !is_padding(c) && legend.tile(c.encode_utf8(&mut [0; 4])).is_none();
    let foreign = text.matches(is_foreign).count();
    let ground = line.width().saturating_sub(foreign + counts.count(&[Class::Digit]));
    let words = |line: &TextLine<'_>| line.slice.words(is_padding).count();
    let is_about_as_wide = line.width().abs_diff(row.width()) <= 1;
    let is_a_comment = line.is_comment() && (text.starts_with("% ") || !text.starts_with('%'));
    let is_like_a_row = match line.role {
        LineRole::Text if is_a_comment => {
            text.starts_with('#')
                && row.counts.has(Class::Hash)
                && line.width() == row.width()
                && (words(line) == words(row) || !line.has_a_word())
        }
        LineRole::Text | LineRole::Rule if words(row) > 2 && words(line) == words(row) => {
            let long = line.slice.words(is_padding).filter(|word| !word.is_one_char()).count();
            long <= 1 && counts.ground() > 0 || long == 0 && foreign == 1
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
    let Some(symbol) = line.slice.find(is_foreign).filter(|_| is_like_a_row) else { return Ok(()) };
    let mut error = legend.unknown(symbol);
    error.help = error.help.take().map(|help| format!("{help}; {IF_A_TITLE}"));
    Err(foreign::damage(line).unwrap_or(error))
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
fn check_size(line: &TextLine<'_>, maze: &Board) -> Result {
    let (rows, cols) = (maze.rows(), maze.cols());
    let Some((a, Some(b))) = line.numbers() else { return Ok(()) };
    if [a, b] == [rows, cols] || [b, a] == [rows, cols] || a != cols && b != cols {
        return Ok(());
    }
    let message = format!("this maze is {rows}×{cols}, not {a}×{b}");
    Err(Diagnostic::at(Code::BadRow, line.content(), message)
        .help("add the rows that are missing, or correct the size"))
}

/// A space in a row whose other cells touch.
fn stray_space<'a>(line: &TextLine<'a>) -> Option<Slice<'a>> {
    let content = Some(line.content()).filter(|it| it.text.len() > line.width())?;
    let is_spaced_out =
        line.counts.has(Class::Separator) || content.words(is_space).count() == line.width();
    content.find(is_space).filter(|_| !is_spaced_out)
}
