//! Reading puzzles, with the one check on them that needs the solver.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::formats::{self, MAX_WARNINGS, ReadOptions, Reading};
use crate::meter::Budget;
use crate::rules::Board;
use crate::runtime::Result;
use crate::solve::sudoku::solutions;

/// The puzzles in a text. One that was read with a part left out must have exactly one solution,
/// and the search for those may take about `steps` steps.
pub(super) fn read(source: &Arc<Source>, options: ReadOptions<'_>, steps: u64) -> Result<Reading> {
    let mut reading = formats::read(source, options)?;
    for omission in &reading.omissions {
        let Board::Sudoku(sudoku) = &reading.boards[omission.board] else { continue };
        let found = Budget::until(options.stop)
            .within(steps, |budget| solutions(sudoku, Some(2), budget))
            .map_err(|stopped| options.stop.explain(stopped))?;
        let warning = omission.judge(found.as_deref()).map_err(|it| it.in_source(source))?;
        if reading.warnings.len() < MAX_WARNINGS {
            reading.warnings.push(warning.in_source(source));
        }
    }
    Ok(reading)
}
