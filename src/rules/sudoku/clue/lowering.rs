//! From a clue to its constraints: the pieces that rows share, and the kinds that take more.

use std::sync::Arc;

use crate::rules::sudoku::table::TooLarge;
use crate::rules::{Cell, Constraint, Set, Shape, Table};

/// Up to this many different values, a table can afford to remember which of them it has met.
const FEW_VALUES: usize = 9;

pub(crate) type Constraints = Result<Vec<Constraint>, TooLarge>;

/// A checked clue, with its cells as indices.
pub(crate) struct Lowering<'a> {
    pub numbers: &'a [u16],
    cells: Vec<usize>,
    shape: Shape,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(numbers: &'a [u16], cells: &[Cell], shape: Shape) -> Self {
        Self { numbers, cells: cells.iter().map(|cell| cell.index(shape.size())).collect(), shape }
    }

    pub(crate) fn number(&self) -> u32 {
        self.numbers[0].into()
    }

    /// Each cell with the next.
    pub(crate) fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.cells.array_windows().copied()
    }

    /// Each cell with the one as far from the other end.
    pub(crate) fn mirrored(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = self.cells.iter().zip(self.cells.iter().rev());
        pairs.take(self.cells.len() / 2).map(|(&a, &b)| [a, b])
    }

    /// Every two cells of the grid that share a side.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> {
        self.across(&[(0, 1), (1, 0)])
    }

    pub(crate) fn differ(&self) -> Constraint {
        Constraint::Differ(self.cells.clone())
    }

    /// Every two cells of the grid differ that lie one of these (down, right) steps apart.
    pub(crate) fn differ_across(&self, steps: &[(i16, i16)]) -> Vec<Constraint> {
        self.across(steps).map(|pair| Constraint::Differ(pair.into())).collect()
    }

    pub(crate) fn sum(&self) -> Constraint {
        let terms = self.cells.iter().map(|&cell| (cell, 1)).collect();
        Constraint::Sum { terms, total: self.numbers[0].into() }
    }

    /// Each cell passes a test.
    pub(crate) fn each(&self, holds: impl Fn(u8) -> bool) -> Constraints {
        let table = Table::of_test((self.shape.size(), 1), |row| holds(row[0]))?;
        Ok(sharing(table, self.cells.iter().map(|&cell| [cell])))
    }

    /// Each of these pairs passes a test.
    pub(crate) fn pairs(
        &self,
        pairs: impl Iterator<Item = [usize; 2]>,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Constraints {
        let test = |row: &[u8]| holds(row[0].into(), row[1].into());
        Ok(sharing(Table::of_test((self.shape.size(), 2), test)?, pairs))
    }

    fn across(&self, steps: &[(i16, i16)]) -> impl Iterator<Item = [usize; 2]> {
        let shape = self.shape;
        let from = move |a: Cell| {
            steps.iter().map(move |&(down, right)| [a, Cell::new(a.row + down, a.col + right)])
        };
        (shape.cells().flat_map(from).filter(move |&[_, b]| shape.contains(b)))
            .map(move |pair| pair.map(|cell| cell.index(shape.size())))
    }

    /// The size and width of a table of all its cells.
    const fn extent(&self) -> (usize, usize) {
        (self.shape.size(), self.cells.len())
    }

    fn over_all(&self, table: Table) -> Constraint {
        Constraint::Table { cells: self.cells.clone(), table: table.into() }
    }
}

fn sharing<const N: usize>(
    table: Table,
    groups: impl Iterator<Item = [usize; N]>,
) -> Vec<Constraint> {
    let table = Arc::new(table);
    groups.map(|cells| Constraint::Table { cells: cells.into(), table: table.clone() }).collect()
}

pub(crate) fn diagonals(clue: &Lowering) -> Constraints {
    let size = clue.shape.size();
    let falling = (0..size).map(|row| row * size + row).collect();
    let rising = (0..size).map(|row| row * size + size - 1 - row).collect();
    Ok(vec![Constraint::Differ(falling), Constraint::Differ(rising)])
}

pub(crate) fn arrow(clue: &Lowering) -> Constraints {
    let head = clue.numbers.first().map_or(1, |&count| usize::from(count));
    let size = clue.shape.size();
    if head == 1 || size < 10 {
        let weight = |at: usize| if at < head { -10_i32.pow((head - 1 - at) as u32) } else { 1 };
        let terms = clue.cells.iter().enumerate().map(|(at, &cell)| (cell, weight(at))).collect();
        return Ok(vec![Constraint::Sum { terms, total: 0 }]);
    }
    // A value of two digits spells two, so no weights will do. The state is what the rest owe.
    let read = |&owed: &usize, at: usize, value: u8| {
        let value = usize::from(value);
        let shift = if value < 10 { 10 } else { 100 };
        let owed = if at < head { owed * shift + value } else { owed.checked_sub(value)? };
        (owed <= size * (clue.cells.len() - head.max(at + 1))).then_some(owed)
    };
    Ok(vec![clue.over_all(Table::of_machine(clue.extent(), 0, read, |&owed| owed == 0)?)])
}

pub(crate) fn sandwich(clue: &Lowering) -> Constraints {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Stage {
        Before,
        Inside { opener: u8, owed: u32, met: Set },
        After,
    }
    let size = clue.shape.size();
    let read = |stage: &Stage, _, value: u8| match (stage, value == 1 || value == size as u8) {
        (Stage::Before, true) => {
            Some(Stage::Inside { opener: value, owed: clue.number(), met: Set::EMPTY })
        }
        (&Stage::Inside { opener, owed, .. }, true) => {
            (value != opener && owed == 0).then_some(Stage::After)
        }
        (&Stage::Inside { opener, owed, met }, false) => {
            let owed = owed.checked_sub(value.into()).filter(|_| !met.contains(value))?;
            let met = if size <= FEW_VALUES { met | Set::of(value) } else { met };
            Some(Stage::Inside { opener, owed, met })
        }
        (Stage::After, true) => None,
        (outside, false) => Some(outside.clone()),
    };
    let is_closed = |stage: &Stage| *stage == Stage::After;
    Ok(vec![clue.over_all(Table::of_machine(clue.extent(), Stage::Before, read, is_closed)?)])
}

pub(crate) fn between(clue: &Lowering) -> Constraints {
    // With the two ends read first, they are all that there is to remember.
    let mut cells = clue.cells.clone();
    cells.rotate_right(1);
    let read = |&(low, high): &(u8, u8), at, value: u8| match at {
        0 => Some((value, value)),
        1 => Some((low.min(value), high.max(value))),
        _ => (low < value && value < high).then_some((low, high)),
    };
    let table = Table::of_machine(clue.extent(), (0, 0), read, |_| true)?.into();
    Ok(vec![Constraint::Table { cells, table }])
}

pub(crate) fn renban(clue: &Lowering) -> Constraints {
    let (size, length) = clue.extent();
    let read = |&met: &Set, _, value: u8| {
        let all = Some(met | Set::of(value)).filter(|&all| all != met)?;
        let (lowest, highest) = (all.lowest()?, all.highest()?);
        let kept = if size <= FEW_VALUES { all } else { Set::of(lowest) | Set::of(highest) };
        (usize::from(highest - lowest) < length).then_some(kept)
    };
    let table = Table::of_machine(clue.extent(), Set::EMPTY, read, |_| true)?;
    Ok(vec![clue.differ(), clue.over_all(table)])
}

pub(crate) fn quad(clue: &Lowering) -> Constraints {
    let mut values = clue.numbers.to_vec();
    values.sort_unstable();
    let together = values.len() <= FEW_VALUES;
    let read = |missing: &Vec<u16>, _, value: u8| {
        let mut missing = missing.clone();
        if let Ok(at) = missing.binary_search(&value.into()) {
            missing.remove(at);
        }
        Some(missing)
    };
    (values.chunk_by(|a, b| together || a == b))
        .map(|wanted| Table::of_machine(clue.extent(), wanted.to_vec(), read, Vec::is_empty))
        .map(|table| Ok(clue.over_all(table?)))
        .collect()
}

pub(crate) fn table(clue: &Lowering) -> Constraints {
    // The rows are sorted, so those that begin with the values read so far are a range.
    let rows: Vec<&[u16]> = clue.numbers.chunks(clue.cells.len()).collect();
    let read = |&(start, end): &(usize, usize), at: usize, value: u8| {
        let below = |limit| start + rows[start..end].partition_point(|row| row[at] < limit);
        let (start, end) = (below(value.into()), below(u16::from(value) + 1));
        (start < end).then_some((start, end))
    };
    Ok(vec![clue.over_all(Table::of_machine(clue.extent(), (0, rows.len()), read, |_| true)?)])
}
