use std::sync::Arc;

use serde_json::{Value, json};

use super::part::{ALLOWANCE, NO_SOLUTION, ON_PAPER, ON_SCREEN, Part, TOO_HARD};
use crate::formats;
use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Constraint, Square, Sudoku, Table};
use crate::solve::sudoku::{self, Advice};

pub(super) fn part(grid: &Sudoku, budget: Budget) -> Result<Part, Stopped> {
    // A value that has been placed may be wrong, and can be taken out again.
    let puzzle =
        rewritten(
            grid,
            |_, square| if matches!(square, Square::Given(_)) { square } else { Square::Empty },
        );
    let solutions =
        budget.within(ALLOWANCE, |budget| sudoku::solutions(&puzzle, Some(2), budget))?;
    let is_unique = solutions.as_ref().is_some_and(|found| found.len() == 1);
    let solution = solutions.ok_or(TOO_HARD).and_then(|mut found| found.pop().ok_or(NO_SOLUTION));
    let steps = if is_unique { steps(&puzzle, budget)? } else { Vec::new() };
    let values = |kind: fn(u8) -> Square| -> Vec<u8> {
        let value = |&square: &Square| square.value().filter(|&value| kind(value) == square);
        grid.squares().iter().map(|square| value(square).unwrap_or(0)).collect()
    };
    let mut tables = Vec::new();
    let constraints: Vec<Value> =
        grid.constraints().map(|it| constraint(&it, &mut tables)).collect();
    let bare = Board::Sudoku(rewritten(grid, |_, _| Square::Empty));
    let keys = json!({
        "game": "grid",
        "rules": grid.rules_in_words(),
        "ground": formats::svg(&bare, &[], &ON_SCREEN),
        "givens": values(Square::Given),
        "placed": values(Square::Placed),
        "constraints": constraints,
        "tables": tables.iter().map(|it| table(it)).collect::<Vec<_>>(),
        "solution": solution.as_ref().ok(),
        "isUnique": is_unique,
        "steps": steps,
    });
    let answer = solution.map(|values| {
        let filled = rewritten(&puzzle, |index, square| match square {
            Square::Empty => Square::Placed(values[index]),
            given => given,
        });
        formats::svg(&Board::Sudoku(filled), &[], &ON_PAPER)
    });
    Ok(Part { keys, answer })
}

fn rewritten(grid: &Sudoku, square: impl Fn(usize, Square) -> Square) -> Sudoku {
    let mut rewritten = grid.clone();
    for (index, cell) in grid.shape().cells().enumerate() {
        rewritten.set_square(cell, square(index, grid.square(cell)));
    }
    rewritten
}

/// Each placement's cell, with its hints. A puzzle too hard to explain in time has none.
fn steps(puzzle: &Sudoku, budget: Budget) -> Result<Vec<(usize, [String; 3])>, Stopped> {
    let all = budget.within(ALLOWANCE, |budget| sudoku::steps(puzzle, budget))?;
    let all = all.and_then(Result::ok).unwrap_or_default();
    let advice = all.split_inclusive(|step| step.placed.is_some()).filter_map(Advice::of);
    let staged = |it: Advice| {
        // A lone single is told by its technique, and its reasons would be a quarter of a page's size.
        let last = if it.reasons.len() > 1 { it.reasons.join(" ") } else { it.answer };
        (it.placed.0.index(puzzle.size()), [it.look, it.technique, last])
    };
    Ok(advice.map(staged).collect())
}

/// A table that several constraints share is in `tables` once.
fn constraint(constraint: &Constraint, tables: &mut Vec<Arc<Table>>) -> Value {
    let cells: Vec<usize> = constraint.cells().collect();
    match constraint {
        Constraint::Differ(_) => json!({ "kind": "differ", "cells": cells }),
        Constraint::Less(..) => json!({ "kind": "less", "cells": cells }),
        Constraint::Sum { terms, total } => {
            let weights: Vec<i32> = terms.iter().map(|&(_, weight)| weight).collect();
            json!({ "kind": "sum", "cells": cells, "weights": weights, "total": total })
        }
        Constraint::Table { table, .. } => {
            let known = tables.iter().position(|other| Arc::ptr_eq(other, table));
            let index = known.unwrap_or_else(|| {
                tables.push(Arc::clone(table));
                tables.len() - 1
            });
            json!({ "kind": "table", "cells": cells, "table": index })
        }
    }
}

fn table(table: &Table) -> Value {
    let layers = table.layers().iter().map(|layer| {
        layer.iter().map(|edge| [edge.from, edge.to, edge.values.bits()]).collect::<Vec<_>>()
    });
    json!({ "root": table.nodes() - 1, "layers": layers.collect::<Vec<_>>() })
}
