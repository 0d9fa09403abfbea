//! Which figure suits a clue's cells, and where its parts go, for all who draw or export it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::check::is_line;
use super::{Clue, Numbers, Order};
use crate::rules::{Cell, Direction, Sudoku};

/// How a clue is drawn. One whose cells don't suit its figure gets a [`Figure::Letter`].
/// The texts are colours, as SVG writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure<'a> {
    /// It is only stated in words.
    None,
    /// A letter in each of its cells, which a line under the grid explains.
    Letter,
    /// Walls where regions tile a futoshiki, and a shade otherwise.
    Region,
    Diagonals,
    Cage(&'a str),
    /// A line from corner to corner.
    Diagonal,
    /// An X or a V between two cells.
    Numeral,
    /// Its number, at an arrow that points into a diagonal.
    Pointer,
    Arrow,
    /// Its number, perhaps in a frame, before its row or column.
    Outside(Option<Patch>, &'a str),
    Line {
        colour: &'a str,
        width: i32,
        ends: LineEnds,
    },
    /// A dot between each cell and the next.
    Dot(&'a str),
    Shade(Patch, &'a str),
    /// Its values, small, in each cell.
    Marks,
    /// Its values, in a circle where four cells meet.
    Corner,
    /// A double arrow, along its row or column, in the cell that holds the index.
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    Plain,
    /// At the first cell only.
    Bulb,
    Circles,
    Diamonds,
}

/// A shape that fits in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Cell,
    Circle,
    Square,
    Diamond,
}

impl Clue {
    /// How its kind is drawn on these cells.
    pub fn figure(&self) -> Figure<'static> {
        let (figure, cells, size) = (self.kind().figure, self.cells(), self.0.shape.size());
        let suits = match figure {
            Figure::Region if cells.len() == size && self.diagonal().is_some() => {
                return Figure::Diagonal;
            }
            Figure::Region if cells.len() != size && is_joined(cells) => {
                return Figure::Cage("#000");
            }
            Figure::Region => cells.len() == size,
            Figure::Cage(_) => is_joined(cells) && self.is_a_set(),
            Figure::Numeral if self.diagonal().is_some() => return Figure::Pointer,
            Figure::Numeral => cells.len() == 2 && is_joined(cells) && self.numeral().is_some(),
            Figure::Dot(_) => is_joined(cells),
            Figure::Arrow => {
                let (head, line) = self.arrow();
                let reads_on = |way| head.array_windows().all(|&[a, b]| a.step(way) == b);
                is_path(&line) && (reads_on(Direction::Right) || reads_on(Direction::Down))
            }
            Figure::Line { .. } => is_path(cells),
            Figure::Outside(..) => cells.len() == size && is_line(cells),
            Figure::Index => cells.len() == size && is_line(cells) && cells[0] < cells[1],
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

    /// How it is drawn: with the setter's look if it has one, and otherwise as its kind is.
    pub fn drawn_figure(&self) -> Figure<'_> {
        let cells = self.cells();
        match self.style().look() {
            None => self.figure(),
            Some(_) if cells.is_empty() => Figure::None,
            Some(Figure::Line { .. } | Figure::Dot(_)) if !is_path(cells) => Figure::Letter,
            Some(Figure::Outside(..)) if self.diagonal().is_some() => Figure::Pointer,
            Some(Figure::Outside(..))
                if !is_line(cells) || self.0.shape.contains(self.outside()) =>
            {
                Figure::Letter
            }
            Some(look) => look,
        }
    }

    /// The text that is drawn with its figure: its number, the mark of its kind, and its label.
    pub fn tag(&self) -> String {
        let (kind, is_plain) = (self.kind(), self.drawn_figure() == self.figure());
        let usual = kind.usual_number(self.0.shape.size()).filter(|_| is_plain);
        let number = self.numbers().first().filter(|_| kind.numbers == Numbers::One);
        let number = number.filter(|&&number| Some(number) != usual);
        let own = match self.drawn_figure() {
            Figure::Letter | Figure::Numeral | Figure::Index => String::new(),
            _ => kind.tag.replace("{}", &number.map(i64::to_string).unwrap_or_default()),
        };
        format!("{own} {}", self.style().label().unwrap_or_default()).trim().to_owned()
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
        let (head, shaft) =
            self.cells().split_at(self.numbers().first().map_or(1, |&k| k as usize));
        let distance =
            |cell: &&Cell| cell.row.abs_diff(shaft[0].row) + cell.col.abs_diff(shaft[0].col);
        (head, head.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect())
    }

    /// For a [`Figure::Index`]: the cell that holds the index, and the mark that it gets.
    pub fn index_mark(&self) -> (Cell, char) {
        let cells = self.cells();
        (
            cells[self.numbers()[0] as usize - 1],
            if cells[0].row == cells[1].row { '↔' } else { '↕' },
        )
    }

    /// The place just before its row or column.
    pub fn outside(&self) -> Cell {
        let either_end = matches!(self.kind().order, Order::Reversible);
        let cells = if either_end { &self.0.normal_cells } else { self.cells() };
        let (first, second) = (cells[0], cells[1]);
        Cell::new(2 * first.row - second.row, 2 * first.col - second.col)
    }

    /// If its cells are a diagonal from edge to edge: the place just before the end that it was
    /// written from, and the (down, right) step along it.
    pub fn diagonal(&self) -> Option<(Cell, (i16, i16))> {
        let mut cells = self.cells().to_vec();
        cells.sort_unstable();
        let (first, length, size) = (*cells.first()?, cells.len() as i16, self.0.shape.size());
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
        let pieces = self.disjoint_regions(|region| is_joined(region.cells()));
        if pieces.len() == self.size() { pieces } else { Vec::new() }
    }

    /// The regions that count as boxes: a jigsaw's pieces, or else as many as don't overlap.
    pub(in crate::rules) fn regions_as_boxes(&self) -> Vec<&Clue> {
        Some(self.jigsaw())
            .filter(|pieces| !pieces.is_empty())
            .unwrap_or_else(|| self.disjoint_regions(|_| true))
    }

    /// In a grid with no boxes, the full-size regions that pass a test and meet no earlier one.
    fn disjoint_regions(&self, test: fn(&Clue) -> bool) -> Vec<&Clue> {
        let mut pieces: Vec<&Clue> = Vec::new();
        for clue in self.clues().iter().filter(|_| self.shape.boxes().is_none()) {
            if clue.kind().figure == Figure::Region
                && clue.figure() == Figure::Region
                && test(clue)
                && !pieces.iter().any(|piece| piece.meets(clue))
            {
                pieces.push(clue);
            }
        }
        pieces
    }

    /// A test for whether a clue's own `look:` is also that of a different rule in this grid, as
    /// `line green` is beside a whisper.
    fn look_alikes<'a>(&'a self) -> impl Fn(&'a Clue) -> bool {
        let look = |clue: &'a Clue| Some((clue.style().look_in_words()?, clue.tag()));
        let rule = |clue: &'a Clue| {
            clue.style().name().or(clue.style().says()).unwrap_or(clue.kind().name)
        };
        let (mut first_rules, mut usual_rules) = (FxHashMap::default(), FxHashSet::default());
        for clue in self.clues() {
            match look(clue) {
                Some(look) => _ = first_rules.entry(look).or_insert(rule(clue)),
                None => _ = usual_rules.insert(clue.kind().rule),
            }
        }
        move |clue| {
            look(clue).is_some_and(|look| {
                first_rules[&look] != rule(clue)
                    || look.1.is_empty() && usual_rules.iter().any(|usual| usual.contains(&look.0))
            })
        }
    }

    /// The clues that need a letter, each with its own: `a` to `z`, then `a1` and so on.
    pub fn lettered_clues(&self) -> impl Iterator<Item = (String, &Clue)> {
        let looks_like_another = self.look_alikes();
        let lettered = (self.clues().iter())
            .filter(move |clue| clue.drawn_figure() == Figure::Letter || looks_like_another(clue));
        lettered.enumerate().map(|(at, clue)| {
            let letter = char::from(b'a' + (at % 26) as u8);
            (if at < 26 { letter.into() } else { format!("{letter}{}", at / 26) }, clue)
        })
    }
}

impl Clue {
    /// Whether marking its cells tells all: their order does not matter, and none counts twice.
    pub fn is_a_set(&self) -> bool {
        matches!(self.kind().order, Order::Any)
            && self.0.normal_cells.array_windows().all(|[a, b]| a != b)
    }

    /// Whether one outline goes round all its cells.
    pub fn is_one_piece(&self) -> bool {
        is_joined(self.cells())
    }

    /// Whether the two have a cell in common.
    pub fn meets(&self, other: &Self) -> bool {
        self.cells().iter().any(|cell| other.cells().contains(cell))
    }
}

/// Whether there are several cells, and each touches the next, if only at a corner.
fn is_path(cells: &[Cell]) -> bool {
    let touch = |[a, b]: &[Cell; 2]| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    cells.len() > 1 && cells.array_windows().all(touch)
}

/// Whether the cells are one piece, joined by their sides.
fn is_joined(cells: &[Cell]) -> bool {
    let (mut edge, mut rest) = (cells[..1].to_vec(), cells[1..].to_vec());
    while let Some(cell) = edge.pop() {
        edge.extend(rest.extract_if(.., |other| cell.direction_to(*other).is_some()));
    }
    rest.is_empty()
}
