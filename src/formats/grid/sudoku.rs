//! A drawn sudoku: as many rows as its first has cells, across the gaps that signs and boxes leave.

use super::block::GridBlock;
use super::signs::{self, adrift};
use super::{aligned, sheet};
use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::formats::build::{self, Row};
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Dialect, LineRole, Slice, TextLine, is_one_cell, is_padding};
use crate::formats::{Format, foreign};
use crate::rules::{Kind, Sudoku};

/// The lines that draw one sudoku, without its box rules.
#[derive(Default)]
pub(crate) struct Sketch<'a> {
    pub rows: Vec<Row<'a>>,
    /// Each line of `^` and `v`, and how many rows stand above it.
    pub sign_lines: Vec<(usize, Slice<'a>)>,
    /// How many columns of text each cell takes, if empty cells are spaces.
    pub pitch: Option<usize>,
}

/// Reads the sudoku that `block` is a part of. `text` starts above it, and `rest` below it.
pub(crate) fn read<'a>(
    block: &GridBlock<'a>,
    text: Slice<'a>,
    rest: &mut Slice<'a>,
    found: &mut Collector<'_>,
) -> Result {
    let has_no_blanks = block.counts.count(&[Class::Dot, Class::Zero, Class::Wild]) == 0
        && !block.dialect.has_fields();
    let aligned = has_no_blanks.then(|| aligned::sketch(block.lines[0].slice, text));
    let sketch = match aligned.flatten() {
        Some((sketch, last)) => {
            *rest = text.below(last);
            sketch
        }
        None if block.is_a_sheet => Sketch { rows: sheet::rows(block)?, ..Sketch::default() },
        None => sketch(block, text, rest)?,
    };
    let (rows, below) = (&sketch.rows, *rest);
    let place = rows.iter().map(|row| row.whole.trim().span()).reduce(Span::to);
    let place = place.unwrap_or(block.lines[0].slice.span());
    let is_first = found.boards.is_empty();
    let draw = |kind| {
        let mut sudoku = build::sudoku(rows, place, kind)
            .map_err(|it| explain(it, block, rows, below, is_first))?;
        signs::set(&mut sudoku, &sketch).map(|()| sudoku)
    };
    let kind = block.heading.or(found.kind);
    let mut sudoku = draw(kind)?;
    // Simple Sudoku and Hodoku save a game as two framed grids.
    if block.counts.has(Class::Bar) && !sudoku.is_full() && found.continued_by(&sudoku).is_some() {
        return pass_progress(place, found);
    }
    let has_clues =
        || found.clues_follow && matches!(GridBlock::take(&mut { below }, found), Ok(None));
    if kind.is_none() && !boxes_go_without_saying(&sudoku) && !has_clues() {
        let inherited = found.heading.filter(|&kind| kind != Kind::Maze);
        sudoku = draw(Some(inherited.ok_or_else(|| ambiguous(place))?))?;
    }
    // Only spaced-out numbers with no dash may be a table of signs. pz never writes a grid so.
    let has_gaps = block.lines[0].content().text.contains(is_padding);
    if has_gaps && block.counts.has_only(&[Class::Digit, Class::Zero]) {
        found.refuse_table(&sudoku, rows[0].whole)?;
    }
    sheet::check_for_labels(&sudoku, block)?;
    rows.iter().for_each(|row| found.warnings.note_typography(row.whole));
    found.add_grid(sudoku, place)?;
    pass_sections(rest, found)
}

fn sketch<'a>(block: &GridBlock<'a>, text: Slice<'a>, rest: &mut Slice<'a>) -> Result<Sketch<'a>> {
    let has_signs = block.counts.has_signs();
    let dialect = if has_signs { Dialect::Characters } else { block.dialect_without_margins() };
    let model = block.lines.iter().find(|line| line.role != LineRole::Signs && !line.is_uniform());
    let model = model.unwrap_or(&block.lines[0]);
    let size = row(model, &dialect)?.cells.len();
    let is_spaced =
        |line: &TextLine<'_>| line.content().text.contains(|c| is_padding(c) || "<>|".contains(c));
    // A line of dashes is a row of empty cells if it is written as the other rows are.
    let is_a_rule = |line: &TextLine<'_>| {
        let blank = if line.counts.has(Class::Dash) { Class::Dash } else { Class::Wild };
        let is_the_blank = model.counts.has(blank)
            || blank == Class::Dash
                && model.counts.count(&[Class::Dot, Class::Wild]) == 0
                && (size > 9 || !model.counts.has(Class::Zero));
        let is_a_row =
            || is_the_blank && is_spaced(line) == is_spaced(model) && line.width() <= size + 1;
        line.role == LineRole::Rule || line.is_uniform() && !is_a_row()
    };
    let mut sketch = Sketch { rows: Vec::with_capacity(size), ..Sketch::default() };
    let (mut own, mut touches) = (block.lines.iter().copied(), true);
    // A row that touches the last one belongs to this grid, even as one too many.
    while sketch.rows.len() < size + 2 {
        let (mut ahead, height) = (*rest, sketch.rows.len());
        let is_next = |line: &TextLine<'_>| touches &= rest.lines().next() == Some(line.slice);
        let line = own.next().or_else(|| TextLine::take_written(&mut ahead).inspect(is_next));
        let Some(line) = line else { break };
        let is_cells = line.width() == size && !line.counts.has(Class::Hash) || line.is_uniform();
        match line.role {
            LineRole::Signs if sketch.sign_lines.last().is_some_and(|it| it.0 == height) => {
                return Err(adrift(line.content()));
            }
            LineRole::Signs => sketch.sign_lines.push((height, line.slice)),
            _ if height >= size && (!touches || is_a_rule(&line)) => {
                *rest = text.from(line.slice);
                break;
            }
            _ if is_a_rule(&line) => {}
            LineRole::Row => sketch.rows.push(row(&line, &dialect)?),
            LineRole::Label if is_cells => sketch.rows.push(row(&line, &dialect)?),
            _ => break,
        }
        (touches, *rest) = (!is_a_rule(&line), ahead);
    }
    Ok(sketch)
}

/// `12 - 3` has three cells, but `12 34` and `003 020 600` are cut into boxes.
fn row<'a>(line: &TextLine<'a>, dialect: &Dialect) -> Result<Row<'a>> {
    /// The most boxes that a row can be cut into.
    const MOST_BOXES: usize = 5;
    let is_gap = |c| is_padding(c) || matches!(Class::of(c), Class::SignAcross | Class::Bar);
    if !dialect.has_fields() {
        let words = Row::new(line.slice, line.slice.words(is_gap))?;
        let shows_cells = |word: &Slice<'_>| word.is_one_char() || word.text.contains(".0");
        let are_cells =
            || words.cells.iter().all(|&it| is_one_cell(it)) && words.cells.iter().any(shows_cells);
        if words.cells.len() > MOST_BOXES || words.cells.len() > 1 && are_cells() {
            return Ok(words);
        }
    }
    Row::new(line.slice, dialect.cells(line.slice).filter(|cell| !cell.text.starts_with(is_gap)))
}

/// Picks the error: a grid with one fault gets that fault's, and one with more "fits no format".
fn explain(
    error: Diagnostic,
    block: &GridBlock<'_>,
    rows: &[Row<'_>],
    below: Slice<'_>,
    is_first: bool,
) -> Diagnostic {
    let size = rows.get(rows.len() / 2).map_or(0, |row| row.cells.len());
    let odd = rows.iter().filter(|row| row.cells.len() != size).count();
    // A row with a foreign character in it is text, and so ends the grid early.
    let beside = [below.lines().next().map(TextLine::new), block.above].into_iter().flatten();
    let mut beside = beside.filter(|line| line.role == LineRole::Text && rows.len() < size);
    let is_foreign = |c| {
        matches!(Class::of(c), Class::Joint | Class::Wild | Class::Hash | Class::Other)
            || c.is_alphabetic() && !"vV".contains(c)
    };
    let mut lines = block.lines.iter().copied().chain(beside.clone());
    let damaged = beside.find(|it| !it.has_a_word() && !it.is_comment() && it.width() <= 2 * size);
    let symbol = damaged.and_then(|line| line.slice.find(is_foreign));
    let is_far = odd > 1 && rows.len() > 3
        || (odd > 0 || size < 4 || !is_first && block.dialect.has_fields()) && rows.len() != size
        || rows.len().abs_diff(size) > 1
        || size < 2;
    let may_be_a_maze = block.counts.has(Class::Dash)
        && block.counts.has_only(&[Class::Dash, Class::Digit])
        && block.counts.count(&[Class::Digit]) <= 4;
    if let Some(cause) = lines.find_map(|line| foreign::damage(&line)) {
        cause
    } else if let Some(Err(cause)) = symbol.map(|symbol| build::value(symbol, size.min(9))) {
        cause
    } else if let Some(help) = error.help.clone().filter(|_| may_be_a_maze) {
        error.help(format!("{help}; if this is a maze, put the line `maze` above it"))
    } else if is_far {
        foreign::unfit(error, Format::Grid)
    } else {
        error
    }
}

/// Whether a drawing of this grid is read with the boxes of its size, when no line names the game.
pub(crate) fn boxes_go_without_saying(sudoku: &Sudoku) -> bool {
    let (shape, size) = (sudoku.shape(), sudoku.size());
    let Some((tall, wide)) = shape.boxes() else { return true };
    let pairs_in = |rows: usize, cols: usize| 2 * rows * cols - rows - cols;
    let signs = sudoku.sign_table().as_flattened().iter().flatten().count();
    signs == 0
        || signs == pairs_in(size, size)
        || signs == size * pairs_in(tall, wide)
            && sudoku.signs().all(|(a, b)| shape.share_a_box(a, b))
}

/// Passes over the sections that follow `[Puzzle]` in SadMan's `.sdk`, up to the next one.
fn pass_sections(rest: &mut Slice<'_>, found: &mut Collector<'_>) -> Result {
    const SECTIONS: [&str; 5] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]", "[Moves]"];
    let text = rest.trim();
    if !SECTIONS.iter().any(|name| text.text.starts_with(name)) {
        return Ok(());
    }
    let sections = text.cut(0..text.text.find("[Puzzle]").unwrap_or(text.text.len())).trim();
    *rest = rest.after(sections);
    pass_progress(sections.span(), found)
}

fn pass_progress(place: Span, found: &mut Collector<'_>) -> Result {
    let help = "to go on from there, put this grid in a file of its own";
    found.warnings.note_unread(place, "the progress of this saved game", help);
    found.pass_over(place)
}

fn ambiguous(place: Span) -> Diagnostic {
    let message = "this could be a sudoku, with boxes, or a futoshiki, without";
    Diagnostic::new(Code::AmbiguousPuzzle, message)
        .label(place, "its signs don't tell which")
        .help("put the line `sudoku` or `futoshiki` above it, or load it `as` one of the two")
}
