//! From a clue to its constraints: the pieces that the rows of the table of kinds share.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use super::{ClueError, ClueKind, CluePart};
use crate::rules::sudoku::TooLarge;
use crate::rules::{Cell, Constraint, Mdd, Shape};

pub(crate) type Constraints = Result<Vec<Constraint>, Unfit>;

/// Why a clue can't be lowered, as the words that follow its kind.
pub(crate) struct Unfit(pub &'static str);

impl From<TooLarge> for Unfit {
    fn from(_: TooLarge) -> Self {
        Self("is too large to solve with")
    }
}

impl Unfit {
    pub(super) fn for_kind(self, kind: &ClueKind) -> ClueError {
        ClueError { message: format!("this `{}` {}", kind.name, self.0), part: CluePart::Whole }
    }
}

/// A checked clue, with its cells as indices.
pub(crate) struct Lowering<'a> {
    pub numbers: &'a [i64],
    pub cells: Vec<usize>,
    pub shape: Shape,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(numbers: &'a [i64], cells: &[Cell], shape: Shape) -> Self {
        Self { numbers, cells: cells.iter().map(|cell| cell.index(shape.size())).collect(), shape }
    }

    pub(crate) const fn size(&self) -> usize {
        self.shape.size()
    }

    pub(crate) const fn number(&self) -> u32 {
        self.numbers[0] as u32
    }

    /// The same clue with each cell once, for a kind that is about a set of cells.
    pub(crate) fn as_set(&self) -> Self {
        let is_first = |&at: &usize| !self.cells[..at].contains(&self.cells[at]);
        let cells = (0..self.cells.len()).filter(is_first).map(|at| self.cells[at]).collect();
        Self { cells, ..*self }
    }

    /// The cells of a closed line, without the repeat of its first at the end.
    pub(crate) fn as_loop(&self) -> Option<&[usize]> {
        let (last, rest) = self.cells.split_last()?;
        (rest.first() == Some(last)).then_some(rest)
    }

    /// Whether the rows, columns and boxes make all its cells differ.
    pub(crate) fn must_differ(&self) -> bool {
        let cell = |at: usize| Cell::from_index(self.cells[at], self.size());
        let differ = |a, b| cell(a) != cell(b) && self.shape.share_a_unit(cell(a), cell(b));
        (0..self.cells.len()).all(|b| (0..b).all(|a| differ(a, b)))
    }

    /// Each cell with the next.
    pub(crate) fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.cells.array_windows().copied()
    }

    /// Every two of its cells that are fewer than `reach` places apart.
    pub(crate) fn within(&self, reach: usize) -> impl Iterator<Item = [usize; 2]> {
        let from = move |a: usize| self.cells[a..].iter().take(reach).skip(1);
        (0..self.cells.len()).flat_map(move |a| from(a).map(move |&b| [self.cells[a], b]))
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

    pub(crate) fn sum(&self) -> Option<Constraint> {
        weighted_sum(self.cells.iter().map(|&cell| (cell, 1)), self.number() as i32)
    }

    /// Each cell passes a test.
    pub(crate) fn each(&self, holds: impl Fn(u8) -> bool) -> Constraints {
        let table = Mdd::of_test((self.shape.size(), 1), |row| holds(row[0]))?;
        self.sharing(table, self.cells.iter().map(|&cell| [cell]))
    }

    /// Each of these pairs passes a test.
    pub(crate) fn pairs(
        &self,
        pairs: impl Iterator<Item = [usize; 2]>,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Constraints {
        let test = |row: &[u8]| holds(row[0].into(), row[1].into());
        self.sharing(Mdd::of_test((self.shape.size(), 2), test)?, pairs)
    }

    fn across(&self, steps: &[(i16, i16)]) -> impl Iterator<Item = [usize; 2]> {
        let shape = self.shape;
        let from = move |a: Cell| {
            steps.iter().map(move |&(down, right)| [a, Cell::new(a.row + down, a.col + right)])
        };
        (shape.cells().flat_map(from).filter(move |&[_, b]| shape.contains(b)))
            .map(move |pair| pair.map(|cell| cell.index(shape.size())))
    }

    /// A state machine accepts the values of `cells`: see [`Mdd::of_machine`].
    pub(crate) fn machine<S: Clone + Eq + Hash>(
        &self,
        cells: &[usize],
        start: S,
        read: impl Fn(&S, usize, u8) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Constraints {
        let table = Mdd::of_machine((self.size(), cells.len()), start, read, accepts)?;
        Ok(vec![self.over(cells, table)?])
    }

    /// The values of `cells`, among which some may repeat, are a row of the table.
    pub(crate) fn over(
        &self,
        cells: &[usize],
        table: impl Into<Arc<Mdd>>,
    ) -> Result<Constraint, Unfit> {
        let table = table.into();
        if (1..cells.len()).all(|at| !cells[..at].contains(&cells[at])) {
            return Ok(Constraint::Table { cells: cells.into(), table });
        }
        let (cells, table) = table.without_repeats(self.size(), cells)?;
        Ok(Constraint::Table { cells, table: table.into() })
    }

    fn sharing<const N: usize>(
        &self,
        table: Mdd,
        groups: impl Iterator<Item = [usize; N]>,
    ) -> Constraints {
        let table = Arc::new(table);
        groups.map(|cells| self.over(&cells, table.clone())).collect()
    }
}

/// A sum in which a cell may come several times. `None` if all cancels out, so that it always holds.
pub(crate) fn weighted_sum(
    terms: impl Iterator<Item = (usize, i32)>,
    total: i32,
) -> Option<Constraint> {
    let (mut merged, mut places) = (Vec::<(usize, i32)>::new(), BTreeMap::new());
    for (cell, weight) in terms {
        let place = *places.entry(cell).or_insert_with(|| {
            merged.push((cell, 0));
            merged.len() - 1
        });
        merged[place].1 += weight;
    }
    merged.retain(|&(_, weight)| weight != 0);
    (!merged.is_empty()).then_some(Constraint::Sum { terms: merged, total })
}

/// Every group of cells has the same sum. If one is a single cell, each is compared with just that.
pub(crate) fn equal_sums(mut groups: Vec<Vec<usize>>) -> Vec<Constraint> {
    /// Each group is compared with this many of the smallest. One is enough, but more propagate more.
    const PIVOTS: usize = 4;
    groups.sort_by_key(Vec::len);
    let pivots = if groups[0].len() == 1 { 1 } else { PIVOTS };
    let pairs = (1..groups.len()).flat_map(|b| (0..b.min(pivots)).map(move |a| (a, b)));
    let terms = |at: usize, weight| groups[at].iter().map(move |&cell| (cell, weight));
    pairs.filter_map(|(a, b)| weighted_sum(terms(a, -1).chain(terms(b, 1)), 0)).collect()
}
