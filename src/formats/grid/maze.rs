use super::block::{Block, footer, is_written};
use super::size::Size;
use super::title::{check_beside_maze, check_touching_maze};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{self, Legend, too_many_rows};
use crate::formats::collector::Collector;
use crate::formats::text::{Census, Class, Dialect, Line, Slice, is_space};
use crate::meter::Stop;
use crate::rules::{Board, Maze};

/// Reads the maze that starts with `block`.
pub(crate) fn read<'a>(
    mut block: Block<'a>,
    legend: Legend,
    size: Option<Size<'_>>,
    rest: &mut Slice<'a>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let mut dialect = drop_margins(&mut block);
    if join_what_follows(&mut block, &dialect, legend, rest, found.stop)? {
        dialect = drop_margins(&mut block);
    }
    let (first, last) = (block.lines[0], block.lines[block.lines.len() - 1]);
    for (line, row) in [(block.title, first), (footer(*rest), last)] {
        line.map_or(Ok(()), |line| check_beside_maze(&line, &row, legend))?;
    }
    let text = Slice::whole(&found.source.text);
    let [above, further] = [0, 1].map(|back| text.before(first.slice).lines_upward().nth(back));
    check_touching_maze(above.filter(|_| size.is_none()), further, &first, found)?;
    check_touching_maze(rest.lines().next(), None, &last, found)?;
    let rows: Vec<Slice<'_>> = block.lines.iter().map(|line| line.slice).collect();
    let place = first.slice.trim().span().to(last.slice.trim().span());
    let maze = build::maze(&rows, place, &dialect, legend)?;
    size.map_or(Ok(()), |size| size.check(&maze))?;
    for line in &block.lines {
        found.warnings.note_typography(line.slice);
        if let Some(space) = stray_space(line).filter(|_| !dialect.has_fields()) {
            found.warnings.note_repair(space);
        }
    }
    found.add(Board::Maze(maze), place)
}

/// Reads the rows of a maze whose floor is spaces.
pub(crate) fn read_with_spaces(
    rows: &[Slice<'_>],
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let place = rows[0].span().to(rows[rows.len() - 1].span());
    let maze = respelled(rows, place, |row| row.replace(' ', "."))?;
    found.add(Board::Maze(maze), place)
}

/// The maze in rows that each need some characters replaced by others as long, to be read.
pub(crate) fn respelled(
    rows: &[Slice<'_>],
    place: Span,
    respell: impl Fn(&str) -> String,
) -> Result<Maze, Diagnostic> {
    let texts: Vec<String> = rows.iter().map(|row| respell(row.text)).collect();
    let census: Census = texts.iter().map(|text| Census::of(text)).sum();
    let legend = if census.shows_ice() { Legend::Ice } else { Legend::Course };
    let rows: Vec<_> = rows.iter().zip(&texts).map(|(row, text)| row.respelled(text)).collect();
    build::maze(&rows, place, &Dialect::Characters, legend)
}

/// Empty cells around a maze are floor only if nothing else stands for floor and no wall shuts them out.
fn drop_margins(block: &mut Block<'_>) -> Dialect {
    let dialect = block.dialect_without_margins();
    let top = block.lines.iter().position(is_written).unwrap_or(0);
    let bottom = block.lines.iter().rposition(is_written).unwrap_or(top);
    let cells = |row: usize| dialect.cells(block.lines[row].slice);
    let is_barrier = |cell: Slice<'_>| matches!(cell.text, "x" | "X" | "#");
    let is_walled = || {
        [top, bottom].into_iter().all(|row| cells(row).all(is_barrier))
            && (top..bottom).all(|row| cells(row).take(1).chain(cells(row).last()).all(is_barrier))
    };
    if block.is_sparse() && !is_walled() {
        return block.dialect.clone();
    }
    block.lines.truncate(bottom + 1);
    block.lines.drain(..top);
    dialect
}

/// Empty lines part two mazes, unless the halves are plainly one. Says whether any were.
fn join_what_follows<'a>(
    block: &mut Block<'a>,
    dialect: &Dialect,
    legend: Legend,
    rest: &mut Slice<'a>,
    stop: &Stop,
) -> Result<bool, Diagnostic> {
    let width = |line: &Line<'_>| dialect.cells(line.slice).count();
    let player = if legend == Legend::Ice { Class::Start } else { Class::Digit };
    let (height, own_width) = (block.lines.len(), width(&block.lines[0]));
    let mut ahead = *rest;
    while let Ok(Some(next)) = Block::take(&mut ahead, stop) {
        let is_unclosed = is_wall(&block.lines[0]) && !block.lines.last().is_some_and(is_wall);
        let is_half = is_unclosed || !block.census.has(player) || !next.census.has(player);
        if !is_half || width(&next.lines[0]) != own_width || repeats_a_piece(block, &next) {
            break;
        }
        if let Some(title) = next.title {
            check_beside_maze(&title, &block.lines[0], legend)?;
            return Err(Diagnostic::new(Code::BadRow, "there is text in the middle of this maze")
                .label(title.content(), "not a row")
                .help("titles and comments go above or below the rows"));
        }
        if block.lines.len() > Maze::MAX_SIDE {
            return Err(too_many_rows(next.lines[0].slice));
        }
        block.census += next.census;
        block.lines.extend(next.lines);
        *rest = ahead;
    }
    Ok(block.lines.len() > height)
}

fn repeats_a_piece(upper: &Block<'_>, lower: &Block<'_>) -> bool {
    let both_have = |class| upper.census.has(class) && lower.census.has(class);
    let has_player = |block: &Block<'_>, digit: char| {
        block
            .lines
            .iter()
            .any(|line| line.census.has(Class::Digit) && line.slice.text.contains(digit))
    };
    [Class::Goal, Class::Start, Class::Finish].into_iter().any(both_have)
        || ('1'..='9').any(|digit| has_player(lower, digit) && has_player(upper, digit))
}

fn is_wall(line: &Line<'_>) -> bool {
    is_written(line) && line.census.has_only(&[Class::Cross, Class::Hash])
}

/// A space in a row whose other cells touch.
fn stray_space<'a>(line: &Line<'a>) -> Option<Slice<'a>> {
    let content = Some(line.content()).filter(|_| line.census.has(Class::Space))?;
    let is_spaced_out =
        line.census.has(Class::Separator) || content.words(is_space).count() == line.width();
    content.find(is_space).filter(|_| !is_spaced_out)
}
