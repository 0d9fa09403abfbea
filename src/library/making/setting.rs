//! What a setter asks of a grid that has many solutions, or none.

use super::clues::as_list;
use crate::diagnostic::joined;
use crate::library::convert;
use crate::rules::{Board, Cell, Set};
use crate::runtime::{Argument, Context, Map, Result, Value};
use crate::solve::sudoku::{self, GridPart};

pub(super) fn possible(cx: &mut Context<'_>, cell: Option<Argument<'_>>) -> Result<Value> {
    let grid = convert::sudoku(cx)?;
    let cells = match cell {
        Some(cell) => vec![convert::cell_on(cx.board()?, cell)?],
        None => grid.shape().cells().collect(),
    };
    let values = cx.search(|budget| sudoku::possible(grid, &cells, budget))?;
    let listed = |values: Set| Value::list(values.iter().map(i64::from));
    if cell.is_some() {
        return listed(values[0]);
    }
    let mut map = Map::default();
    cells
        .into_iter()
        .zip(values)
        .try_for_each(|(cell, own)| map.insert(cell.into(), listed(own)?))?;
    Ok(map.into())
}

/// The grid with the possible values in its cells, and a dash in a cell that has none.
pub(crate) fn possible_grid(cx: &Context<'_>, board: &Board) -> Result<String> {
    let grid = board.sudoku().ok_or_else(|| convert::wrong_game("sudoku", board))?;
    let (size, cells) = (grid.size(), grid.shape().cells().collect::<Vec<Cell>>());
    let text = |values: Set| match values.is_empty() {
        true => "-".to_owned(),
        false => joined(values.iter(), if size > 9 { "," } else { "" }),
    };
    let values = cx.search(|budget| sudoku::possible(grid, &cells, budget))?;
    let texts: Vec<String> = values.into_iter().map(text).collect();
    let width = |col: usize| texts[col..].iter().step_by(size).map(String::len).max().unwrap_or(0);
    let (tall, wide) = grid.shape().boxes().unwrap_or((size, size));
    let mut lines = Vec::new();
    for (row, texts) in texts.chunks(size).enumerate() {
        let padded: Vec<String> =
            (0..size).map(|at| format!("{:1$}", texts[at], width(at))).collect();
        let line = joined(padded.chunks(wide).map(|texts| texts.join(" ")), " | ");
        if row > 0 && row % tall == 0 {
            lines.push(line.chars().map(|c| if c == '|' { '+' } else { '-' }).collect());
        }
        lines.push(line.trim_end().to_owned());
    }
    Ok(lines.join("\n") + "\n")
}

pub(super) fn clash(cx: &Context<'_>) -> Result<Value> {
    let grid = convert::sudoku(cx)?;
    cx.search(|budget| sudoku::clash(grid, budget))?.map_or(Ok(Value::None), |it| listed(&it))
}

pub(super) fn redundant(cx: &Context<'_>) -> Result<Value> {
    let grid = convert::sudoku(cx)?;
    listed(&cx.search(|budget| sudoku::redundant(grid, budget))?)
}

fn listed(parts: &[GridPart]) -> Result<Value> {
    let item = |part: &GridPart| match *part {
        GridPart::Clue(ref clue) => as_list(clue),
        GridPart::Sign(a, b) => Value::list([Value::from("sign"), a.into(), b.into()]),
        GridPart::Given(cell, value) => {
            Value::list([Value::from("given"), i64::from(value).into(), cell.into()])
        }
    };
    Value::list(parts.iter().map(item).collect::<Result<Vec<_>>>()?)
}
