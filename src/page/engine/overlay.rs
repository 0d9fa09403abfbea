//! What a browser draws over a board's picture: the selection, advice and pencil marks. The classes
//! get their looks from `player.css`, where each has a shape of its own, so that none rests on colour.

use crate::diagnostic::joined;
use crate::formats::{CELL, svg};
use crate::game::Mark;
use crate::rules::{Board, Cell, Sudoku};
use crate::session::{Event, ViewModel};

/// The room for marks in a cell, clear of signs and of cages' outlines.
const CENTRE_WIDTH: i32 = 46;
const CORNER: (i32, i32) = (22, 12);
const CORNERS: [(i32, i32); 4] = [(17, 13), (43, 13), (17, 47), (43, 47)];
/// In square units: a dot on the cell's side only grazes a corner.
const LITTLE_COVER: i32 = 20;
const MOST_MARKS_A_LINE: usize = 5;

pub(super) fn overlay(board: &Board, model: &ViewModel, events: &[Event]) -> String {
    let squares = |class, cells: &[Cell]| -> String {
        let square =
            format!(r#"<rect class="{class}" x="2" y="2" width="{0}" height="{0}"/>"#, CELL - 4);
        cells.iter().map(|&cell| placed(cell, &square)).collect()
    };
    let ring = |class, cell| {
        placed(
            cell,
            &format!(
                r#"<circle class="{class}" cx="{0}" cy="{0}" r="{1}"/>"#,
                CELL / 2,
                CELL * 2 / 5
            ),
        )
    };
    let mut drawn = squares("pz-lit", &model.lit);
    match board {
        Board::Maze(maze) if maze.players().count() > 1 => {
            drawn.extend(model.selection.iter().map(|&cell| ring("pz-mover", cell)));
        }
        Board::Maze(_) => {}
        Board::Sudoku(grid) => {
            let value = if let [cell] = model.selection[..] { grid.value(cell) } else { None };
            let alike =
                grid.shape().cells().filter(|&it| value.is_some() && grid.value(it) == value);
            drawn += &(squares("pz-alike", &alike.collect::<Vec<_>>())
                + &squares("pz-selected", &model.selection));
            let clues = svg::clue_marks(grid);
            drawn.extend(
                model.marks.chunk_by(|a, b| a.cell == b.cell).map(|it| marks(it, grid, &clues)),
            );
        }
    }
    drawn.extend(model.wrong.iter().map(|&cell| ring("pz-wrong", cell)));
    for event in events {
        if let &Event::Refused { cell, value, clash } = event {
            drawn.extend(clash.map(|other| ring("pz-wrong", other)));
            drawn += &(ring("pz-refused", cell)
                + &placed(cell, &text("pz-refused", CELL / 2, CELL / 2, 30, &value.to_string())));
        }
    }
    drawn
}

/// One cell's marks: the centre ones across its middle, and the others in the corners that the
/// clues leave free.
fn marks(marks: &[Mark], grid: &Sudoku, clues: &svg::Marks) -> String {
    let cell = marks[0].cell;
    let (centre, corner) = marks.split_at(marks.partition_point(|mark| !mark.is_corner));
    let gap = if grid.size() > 9 { " " } else { "" };
    let spelled = |marks: &[Mark]| joined(marks.iter().map(|it| it.value), gap);
    // A figure is about 5/9 as wide as its type is tall.
    let fitting = |words: &str, width: i32| width * 9 / 5 / words.len() as i32;

    let mut drawn = String::new();
    let count = centre.len().div_ceil(MOST_MARKS_A_LINE).clamp(1, 3);
    let lines = Vec::from_iter(centre.chunks(centre.len().div_ceil(count).max(1)).map(spelled));
    let tallest = if corner.is_empty() { 28 } else { 22 } / count as i32;
    let size = lines.iter().map(|line| fitting(line, CENTRE_WIDTH)).fold(tallest.min(18), i32::min);
    for (index, line) in (0..).zip(&lines) {
        let y = CELL / 2 + (2 * index + 1 - count as i32) * size / 2;
        drawn += &text("pz-mark", CELL / 2, y, size, line);
    }

    let (left, top) = origin(cell);
    let covered = |&(x, y): &(i32, i32)| clues.cover((left + x, top + y), CORNER) > LITTLE_COVER;
    let mut free = Vec::from_iter(CORNERS.into_iter().filter(|corner| !covered(corner)));
    if free.is_empty() {
        free.extend(CORNERS);
    }
    for (marks, (x, y)) in corner.chunks(corner.len().div_ceil(free.len()).max(1)).zip(free) {
        let words = spelled(marks);
        drawn += &text("pz-mark pz-corner", x, y, fitting(&words, CORNER.0).min(14), &words);
    }
    placed(cell, &drawn)
}

fn origin(cell: Cell) -> (i32, i32) {
    [cell.col, cell.row].map(|line| (i32::from(line) - 1) * CELL).into()
}

fn text(class: &str, x: i32, y: i32, size: i32, figures: &str) -> String {
    format!(
        r#"<text class="{class}" x="{x}" y="{}" font-size="{size}">{figures}</text>"#,
        y + size * 36 / 100
    )
}

/// Elements that were drawn as if in `r1c1`, moved to a cell.
fn placed(cell: Cell, elements: &str) -> String {
    let (x, y) = origin(cell);
    format!(r#"<g data-cell="{cell}" transform="translate({x} {y})">{elements}</g>"#)
}
