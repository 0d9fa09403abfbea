use super::block::{Block, footer};
use super::sketch::Sketch;
use super::title::{check_beside_sudoku, or_else};
use super::{saved, sheet, signs};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build;
use crate::formats::collector::Collector;
use crate::formats::text::{Class, Slice};
use crate::rules::{Kind, Sudoku};

/// Reads the sudoku that starts with `block` and is drawn as `sketch`, above the text `rest`.
pub(crate) fn read(
    block: &Block<'_>,
    sketch: &Sketch<'_>,
    rest: Slice<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let rows = &sketch.rows;
    for (line, row) in [(block.title, rows.first()), (footer(rest), rows.last())] {
        line.zip(row).map_or(Ok(()), |(line, row)| check_beside_sudoku(&line, row))?;
    }
    let place = rows.iter().map(|row| row.whole.trim().span()).reduce(Span::to);
    let place = place.unwrap_or(block.lines[0].slice.span());
    let draw = |kind| {
        let mut sudoku =
            build::sudoku(rows, place, kind).map_err(|error| or_a_maze(error, block))?;
        signs::set(&mut sudoku, sketch).map(|()| sudoku)
    };
    let has_clues =
        found.clues_follow && matches!(Block::take(&mut { rest }, found.stop), Ok(None));
    let kind = block.heading.or(found.kind);
    let mut sudoku = draw(kind)?;
    if saved::pass_later_state(&sudoku, place, block, found)? {
        return Ok(());
    }
    if kind.is_none() && !has_clues && !boxes_go_without_saying(&sudoku) {
        let inherited =
            found.heading.filter(|&kind| kind != Kind::Maze).ok_or_else(|| ambiguous(place))?;
        sudoku = draw(Some(inherited))?;
    }
    sheet::check_for_labels(&sudoku, rows)?;
    rows.iter().for_each(|row| found.warnings.note_typography(row.whole));
    found.add_grid(sudoku, rows, place)
}

/// Whether a drawing of this grid is read with the boxes of its size, when no line names the game.
pub(crate) fn boxes_go_without_saying(sudoku: &Sudoku) -> bool {
    let (shape, size) = (sudoku.shape(), sudoku.size());
    let Some((tall, wide)) = shape.boxes() else { return true };
    let pairs_in = |rows: usize, cols: usize| 2 * rows * cols - rows - cols;
    let signs = sudoku.signs().count();
    signs == 0
        || signs == pairs_in(size, size)
        || signs == size * pairs_in(tall, wide)
            && sudoku.signs().all(|(a, b)| shape.share_a_box(a, b))
}

/// With no barrier and no goal, a maze has to say that it is one.
fn or_a_maze(error: Diagnostic, block: &Block<'_>) -> Diagnostic {
    let census = &block.census;
    if census.has_only(&[Class::Dash, Class::Digit]) && census.count(&[Class::Digit]) <= 4 {
        or_else(error, "if this is a maze, put the line `maze` above it")
    } else {
        error
    }
}

fn ambiguous(place: Span) -> Diagnostic {
    Diagnostic::new(
        Code::AmbiguousPuzzle,
        "this could be a sudoku, with boxes, or a futoshiki, without",
    )
    .label(place, "its signs don't tell which")
    .help("put the line `sudoku` or `futoshiki` above it, or load it `as sudoku` or `as futoshiki`")
}
