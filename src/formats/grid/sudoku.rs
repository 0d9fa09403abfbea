use super::block::{Block, next_written};
use super::title::{check_beside_sudoku, footer};
use super::{sheet, signs};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{self, Row};
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Layout, Line, Role, Slice, is_padding};
use crate::rules::{Board, Kind, Sudoku};

/// Reads the sudoku that starts with `block`. `fallback` is the game of the grids above it.
pub fn read<'a>(
    mut block: Block<'a>,
    fallback: Option<Kind>,
    rest: &mut Slice<'a>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    if is_numbered(&block, *rest) {
        block.lines.remove(0);
        let Some(first) = block.lines.first() else { return Ok(()) };
        block.layout = Layout::of(first.slice);
    }
    let drawing = if block.is_sparse() {
        Drawing { rows: sheet::rows(&block)?, sign_lines: Vec::new() }
    } else {
        Drawing::gather(&block, rest)?
    };
    let rows = &drawing.rows;
    let size = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    for line in block.title.into_iter().chain(footer(*rest)) {
        check_beside_sudoku(&line, size)?;
    }
    let place = rows.iter().map(|row| row.whole.trim().span()).reduce(Span::to);
    let place = place.unwrap_or(block.lines[0].slice.span());
    let draw = |kind| {
        let mut sudoku =
            build::sudoku(rows, place, kind).map_err(|error| or_a_maze(error, &block))?;
        signs::set(&mut sudoku, rows, &drawing.sign_lines).map(|()| sudoku)
    };
    let kind = block.heading.or(found.kind);
    let mut sudoku = draw(kind)?;
    if kind.is_none() && !boxes_go_without_saying(&sudoku) {
        sudoku = draw(Some(
            fallback.filter(|&kind| kind != Kind::Maze).ok_or_else(|| ambiguous(place))?,
        ))?;
    }
    sheet::check_for_labels(&sudoku, rows)?;
    rows.iter().for_each(|row| found.note_typography(row.whole));
    found.add(Board::Sudoku(sudoku), place)
}

/// Whether a drawing of this grid is read with the boxes of its size, when no line names the game.
pub fn boxes_go_without_saying(sudoku: &Sudoku) -> bool {
    let shape = sudoku.shape();
    let signs_are = |wanted: &dyn Fn(_, _) -> bool| {
        shape.neighbour_pairs().all(|(a, b)| sudoku.sign(a, b).is_some() == wanted(a, b))
    };
    shape.boxes().is_none()
        || !sudoku.has_signs()
        || signs_are(&|_, _| true)
        || signs_are(&|a, b| shape.share_a_box(a, b))
}

struct Drawing<'a> {
    rows: Vec<Row<'a>>,
    /// Each line of `^` and `v`, after how many rows it stands.
    sign_lines: Vec<(usize, Slice<'a>)>,
}

impl<'a> Drawing<'a> {
    /// Takes rows until they make a square, across the gaps that drawings and boxes leave.
    fn gather(block: &Block<'a>, rest: &mut Slice<'a>) -> Result<Self, Diagnostic> {
        let layout = if block.tally.has_signs() {
            Layout::Characters
        } else {
            block.layout_without_margins()
        };
        let model =
            block.lines.iter().find(|line| line.role == Role::Row && !line.has_only_dashes());
        let model = model.unwrap_or(&block.lines[0]);
        let size = row(model, &layout)?.cells.len();
        let dashes_are_cells =
            block.tally.count(&[Class::Dot, Class::Zero]) == 0 || model.tally.has(Class::Dash);
        let is_rule = |line: &Line<'_>| {
            let style = |line: &Line<'_>| {
                (line.content().text.contains(is_padding), line.tally.has(Class::Bar))
            };
            let is_like_a_row =
                dashes_are_cells && style(line) == style(model) && line.width() <= size + 1;
            line.role == Role::Rule || line.has_only_dashes() && !is_like_a_row
        };
        let mut drawing = Self { rows: Vec::new(), sign_lines: Vec::new() };
        for line in block.lines.iter().filter(|line| !is_rule(line)) {
            drawing.push(line, &layout)?;
        }
        let mut is_adjoining = false;
        while let Some((line, after)) = next_written(*rest) {
            is_adjoining &= rest.lines().next() == Some(line.slice);
            match line.role {
                _ if drawing.rows.len() > size => break,
                Role::Signs => drawing.push(&line, &layout)?,
                _ if drawing.rows.len() == size && !is_adjoining => break,
                _ if is_rule(&line) => {}
                Role::Row => drawing.push(&line, &layout)?,
                _ => break,
            }
            is_adjoining = !is_rule(&line);
            *rest = after;
        }
        Ok(drawing)
    }

    fn push(&mut self, line: &Line<'a>, layout: &Layout) -> Result<(), Diagnostic> {
        match self.sign_lines.last() {
            _ if line.role != Role::Signs => self.rows.push(row(line, layout)?),
            Some(&(above, _)) if above == self.rows.len() => {
                return Err(signs::adrift(line.content()));
            }
            _ => self.sign_lines.push((self.rows.len(), line.slice)),
        }
        Ok(())
    }
}

fn row<'a>(line: &Line<'a>, layout: &Layout) -> Result<Row<'a>, Diagnostic> {
    let is_gap = |c| is_padding(c) || matches!(Class::of(c), Class::Bar | Class::SignAcross);
    let words = || line.slice.words(is_gap);
    // `12 - 3` has three cells, but `12 34` and `003 020 600` are cut into boxes.
    let is_single = |word: Slice<'_>| word.text.chars().nth(1).is_none();
    let is_number = |word: Slice<'_>| word.text.len() == 2 && word.text.parse::<u8>().is_ok();
    let has_a_cell_a_word = words().nth(5).is_some()
        || words().nth(1).is_some()
            && words().any(is_single)
            && words().all(|word| is_single(word) || is_number(word));
    if !layout.has_fields() && has_a_cell_a_word {
        Row::new(line.slice, words())
    } else {
        Row::new(line.slice, layout.cells(line.slice).filter(|cell| !cell.text.starts_with(is_gap)))
    }
}

/// Whether its first line is a number, such as the grid's size, far too short to be a row.
fn is_numbered(block: &Block<'_>, rest: Slice<'_>) -> bool {
    let number = block.lines[0].content().text.trim_end_matches('.');
    let next = block.lines.get(1).copied().or_else(|| Some(next_written(rest)?.0));
    !block.is_sparse()
        && number.parse::<u16>().is_ok()
        && next.is_some_and(|next| next.width() >= 3 * number.len().max(1) && next.width() > 3)
}

/// With no barrier and no goal, a maze has to say that it is one.
fn or_a_maze(mut error: Diagnostic, block: &Block<'_>) -> Diagnostic {
    if block.tally.has_only(&[Class::Dash, Class::Digit]) && block.tally.count(&[Class::Digit]) <= 4
    {
        let sudoku_help = error.help.take().map(|help| help + "; ").unwrap_or_default();
        return error.help(sudoku_help + "if this is a maze, put the line `maze` above it");
    }
    error
}

fn ambiguous(place: Span) -> Diagnostic {
    Diagnostic::new(
        Code::AmbiguousPuzzle,
        "this could be a sudoku, with boxes, or a futoshiki, without",
    )
    .label(place, "its signs don't tell which")
    .help("put the line `sudoku` or `futoshiki` above it, or load it `as sudoku` or `as futoshiki`")
}
