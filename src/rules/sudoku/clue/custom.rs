//! A setter's own rules: tables of rows, and diagrams, which are MDDs written out as transitions.

use super::lowering::{Constraints, Lowering, Unfit};
use super::{Clue, ClueError, ClueKind, Numbers};
use crate::rules::{Cell, Mdd, Set, Shape};

/// A rule whose rows have no more numbers than this is kept as a table, which people can read.
const LONGEST_TABLE: usize = 4_000;
/// The most values that listing the fillings of some cells may try or write.
const MOST_FILLING_WORK: usize = 40_000_000;
const MOST_FILLINGS_SORTED: usize = 20_000;

impl Clue {
    /// Every way to fill some cells that repeats no value in a row, a column or a box, in order
    /// and one after another. `None` if there are more than `most`.
    pub fn fillings(cells: &[Cell], shape: Shape, most: usize) -> Option<Vec<u8>> {
        Self::fillings_where(cells, shape, most, |a, b| shape.share_a_unit(a, b))
    }

    /// The same, where only the cells that `differ` can't repeat a value.
    pub fn fillings_where(
        cells: &[Cell],
        shape: Shape,
        most: usize,
        differ: impl Fn(Cell, Cell) -> bool,
    ) -> Option<Vec<u8>> {
        let (mut all, mut row, mut work) = (Vec::new(), Vec::new(), 0);
        let mut untried = vec![Set::values(shape.size())];
        while let Some(values) = untried.last_mut() {
            let Some(value) = values.lowest() else {
                untried.pop();
                continue;
            };
            *values -= Set::of(value);
            row.truncate(untried.len() - 1);
            row.push(value);
            match cells.get(row.len()) {
                None => all.extend(&row),
                Some(&next) => untried.push(open_to(next, cells, &row, shape, &differ)),
            }
            work += row.len();
            if work > MOST_FILLING_WORK || all.len() > most.saturating_mul(cells.len()) {
                return None;
            }
        }
        Some(all)
    }

    /// The kind and the numbers of a clue that allows just these rows: a table if they are few,
    /// and a diagram otherwise.
    pub fn for_rows(
        rows: Vec<i64>,
        cells: &[Cell],
        shape: Shape,
    ) -> Result<(&'static ClueKind, Vec<i64>), ClueError> {
        if rows.len() <= LONGEST_TABLE {
            return Ok((ClueKind::TABLE, rows));
        }
        let table = of_rows(&Lowering::new(&rows, cells, shape));
        let table = table.map_err(|unfit| unfit.for_kind(ClueKind::DIAGRAM))?;
        Ok((ClueKind::DIAGRAM, table.transitions(shape.size())))
    }

    /// The fillings that a table or a diagram allows and those that it rules out, unless its
    /// cells have very many.
    pub(super) fn sorted_fillings(&self) -> Option<[Vec<Vec<u8>>; 2]> {
        let (cells, shape) = (self.cells(), self.0.shape);
        let all = Self::fillings(cells, shape, MOST_FILLINGS_SORTED)?;
        let read = if self.kind().numbers == Numbers::Rows { of_rows } else { of_transitions };
        let table = read(&Lowering::new(self.numbers(), cells, shape)).ok()?;
        let rows = all.chunks(cells.len()).map(Vec::from);
        Some(rows.partition::<Vec<_>, _>(|row| table.has_row(row)).into())
    }
}

/// The values that a cell can take once the first of `cells` hold those of `row`.
fn open_to(
    cell: Cell,
    cells: &[Cell],
    row: &[u8],
    shape: Shape,
    differ: impl Fn(Cell, Cell) -> bool,
) -> Set {
    cells.iter().zip(row).fold(Set::values(shape.size()), |open, (&other, &value)| {
        if other == cell {
            open & Set::of(value)
        } else if differ(cell, other) {
            open - Set::of(value)
        } else {
            open
        }
    })
}

pub(super) fn table(clue: &Lowering) -> Constraints {
    Ok(vec![clue.over(&clue.cells, of_rows(clue)?)?])
}

pub(super) fn diagram(clue: &Lowering) -> Constraints {
    Ok(vec![clue.over(&clue.cells, of_transitions(clue)?)?])
}

/// A diagram's numbers in the one form that all the ways to write it share.
pub(super) fn reduced_transitions(clue: &Lowering) -> Result<Vec<i64>, Unfit> {
    Ok(of_transitions(clue)?.transitions(clue.size()))
}

fn of_rows(clue: &Lowering) -> Result<Mdd, Unfit> {
    // The rows are sorted, so those that begin with the values read so far are a range.
    let rows: Vec<&[i64]> = clue.numbers.chunks(clue.cells.len()).collect();
    let read = |&(start, end): &(usize, usize), at: usize, value: u8| {
        let below = |limit| start + rows[start..end].partition_point(|row| row[at] < limit);
        let (start, end) = (below(value.into()), below(i64::from(value) + 1));
        (start < end).then_some((start, end))
    };
    Ok(Mdd::of_machine((clue.size(), clue.cells.len()), (0, rows.len()), read, |_| true)?)
}

/// Reads what [`Mdd::transitions`] writes. A layer has as many rows as the highest number in
/// the layer before it.
fn of_transitions(clue: &Lowering) -> Result<Mdd, Unfit> {
    const MISCOUNTED: Unfit = Unfit("needs one row for each state that its rows lead to");
    let (size, mut rest, mut states) = (clue.size(), clue.numbers, 1_usize);
    let mut layers = Vec::new();
    for _ in &clue.cells {
        let layer = rest.split_off(..states.saturating_mul(size)).ok_or(MISCOUNTED)?;
        states = layer.iter().max().map_or(0, |&most| most.try_into().unwrap_or(usize::MAX));
        layers.push(layer);
    }
    if !rest.is_empty() {
        return Err(MISCOUNTED);
    }
    let read = |&state: &usize, at: usize, value: u8| {
        (layers[at][state * size + usize::from(value) - 1] as usize).checked_sub(1)
    };
    Ok(Mdd::of_machine((size, layers.len()), 0, read, |_| true)?)
}
