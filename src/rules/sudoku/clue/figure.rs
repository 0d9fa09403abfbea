//! Which figure suits a clue's cells, and where its parts go, for all who draw or export it.

use super::{Clue, Figure};
use crate::rules::{Cell, Direction, Sudoku};

impl Clue {
    /// How it is drawn on a grid of this size: as its kind is, if its cells allow.
    pub fn figure(&self, size: usize) -> Figure {
        let (figure, cells) = (self.kind().figure, self.cells());
        let suits = match figure {
            Figure::Region if cells.len() == size && self.diagonal(size).is_some() => {
                return Figure::Diagonal;
            }
            Figure::Region if cells.len() != size && is_joined(cells) => return Figure::Cage,
            Figure::Region => cells.len() == size,
            Figure::Cage => is_joined(cells),
            Figure::Numeral if self.diagonal(size).is_some() => return Figure::Pointer,
            Figure::Numeral => cells.len() == 2 && is_joined(cells) && self.numeral().is_some(),
            Figure::Dot { .. } => is_joined(cells),
            Figure::Arrow => {
                let (head, line) = self.arrow();
                let reads_on = |way| head.array_windows().all(|&[a, b]| a.step(way) == b);
                is_path(&line) && (reads_on(Direction::Right) || reads_on(Direction::Down))
            }
            Figure::Thermometer | Figure::Dumbbell | Figure::Line { .. } => is_path(cells),
            Figure::Corner => {
                let first = self.0.normal_cells[0];
                let block = Cell::all(2, 2)
                    .map(|at| Cell::new(first.row + at.row - 1, first.col + at.col - 1));
                block.eq(self.0.normal_cells.iter().copied())
            }
            _ => true,
        };
        if suits { figure } else { Figure::Letter }
    }

    /// The letter for a sum of 5 or 10.
    pub fn numeral(&self) -> Option<char> {
        match self.numbers() {
            [5] => Some('V'),
            [10] => Some('X'),
            _ => None,
        }
    }

    /// An arrow's circle or pill, and its line, which starts in the nearest cell of that.
    pub fn arrow(&self) -> (&[Cell], Vec<Cell>) {
        let (head, shaft) = self.cells().split_at(self.numbers().first().map_or(1, |&k| k.into()));
        let distance =
            |cell: &&Cell| cell.row.abs_diff(shaft[0].row) + cell.col.abs_diff(shaft[0].col);
        (head, head.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect())
    }

    /// The place just before its row or column.
    pub fn outside(&self) -> Cell {
        let (first, second) = (self.0.normal_cells[0], self.0.normal_cells[1]);
        Cell::new(2 * first.row - second.row, 2 * first.col - second.col)
    }

    /// If its cells are a diagonal from edge to edge: the place just before the end that it was
    /// written from, and the (down, right) step along it.
    pub fn diagonal(&self, size: usize) -> Option<(Cell, (i16, i16))> {
        let (cells, first) = (&self.0.normal_cells, *self.0.normal_cells.first()?);
        let length = cells.len() as i16;
        let right = [1, -1].into_iter().find(|&right| {
            let at = |step: i16| Cell::new(first.row + step, first.col + step * right);
            (0..length).map(at).eq(cells.iter().copied())
                && !at(-1).is_within(size, size)
                && !at(length).is_within(size, size)
        })?;
        let (step, down) = if self.cells()[0] == first { (-1, 1) } else { (length, -1) };
        Some((Cell::new(first.row + step, first.col + step * right), (down, right * down)))
    }
}

impl Sudoku {
    /// The regions that tile a grid with no boxes, or none if they don't.
    pub fn jigsaw(&self) -> Vec<&Clue> {
        let mut pieces: Vec<&Clue> = Vec::new();
        for clue in self.clues().iter().filter(|_| self.shape.boxes().is_none()) {
            if clue.figure(self.size()) == Figure::Region
                && is_joined(clue.cells())
                && !pieces.iter().any(|piece| piece.meets(clue))
            {
                pieces.push(clue);
            }
        }
        if pieces.len() == self.size() { pieces } else { Vec::new() }
    }

    /// The clues that only a letter marks, each with its own: `a` to `z`, then `a1` and so on.
    pub fn lettered_clues(&self) -> impl Iterator<Item = (String, &Clue)> {
        let lettered =
            self.clues().iter().filter(|clue| clue.figure(self.size()) == Figure::Letter);
        lettered.enumerate().map(|(at, clue)| {
            let letter = char::from(b'a' + (at % 26) as u8);
            (if at < 26 { letter.into() } else { format!("{letter}{}", at / 26) }, clue)
        })
    }
}

impl Clue {
    /// Whether the two have a cell in common.
    pub fn meets(&self, other: &Self) -> bool {
        self.cells().iter().any(|cell| other.cells().contains(cell))
    }
}

/// Whether each cell touches the next, if only at a corner.
fn is_path(cells: &[Cell]) -> bool {
    cells.array_windows().all(|[a, b]| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1)
}

/// Whether the cells are one piece, joined by their sides.
fn is_joined(cells: &[Cell]) -> bool {
    let (mut edge, mut rest) = (cells[..1].to_vec(), cells[1..].to_vec());
    while let Some(cell) = edge.pop() {
        edge.extend(rest.extract_if(.., |other| cell.direction_to(*other).is_some()));
    }
    rest.is_empty()
}
