//! What characters can show of a grid's clues: walls, cages, dots, X and V. The rest is listed.

use std::collections::BTreeMap;

use super::legend::fitted;
use super::{Line, Look};
use crate::rules::{Cell, Clue, ClueStyle, Figure, Sudoku};

/// A longer clue, such as a table, is cut short in the list.
const LONGEST_LISTED: usize = 200;

pub(crate) struct DrawnClues<'a> {
    sudoku: &'a Sudoku,
    /// For each cell of a jigsaw, its piece.
    pieces: BTreeMap<Cell, usize>,
    /// For each cell of a cage, the first cell of that cage.
    cages: BTreeMap<Cell, Cell>,
    /// At each cage's first cell.
    pub totals: BTreeMap<Cell, i64>,
    /// Between two cells, the upper or left one first.
    pub marks: BTreeMap<(Cell, Cell), char>,
    listed: Vec<&'a Clue>,
}

/// What parts two neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wall {
    /// The edge of a box, of a jigsaw's piece or of the grid.
    pub is_box: bool,
    pub is_cage: bool,
}

impl<'a> DrawnClues<'a> {
    pub(crate) fn of(sudoku: &'a Sudoku) -> Self {
        let jigsaw = sudoku.jigsaw();
        let pieces = (jigsaw.iter().enumerate())
            .flat_map(|(piece, region)| region.cells().iter().map(move |&cell| (cell, piece)))
            .collect();
        let (cages, totals, marks) = Default::default();
        let mut drawn = Self { sudoku, pieces, cages, totals, marks, listed: Vec::new() };
        for clue in sudoku.clues().iter().filter(|clue| !jigsaw.contains(clue)) {
            if drawn.add(clue).is_none() {
                drawn.listed.push(clue);
            }
        }
        drawn
    }

    /// `None` if there is no way to draw it, or no room.
    fn add(&mut self, clue: &Clue) -> Option<()> {
        let (cells, size) = (clue.cells(), self.sudoku.size());
        let (first, number) = (*cells.iter().min()?, *clue.numbers().first()?);
        // The legend explains only the plain forms.
        let is_plain = *clue.style() == ClueStyle::default() && clue.kind().name != "product";
        let mark = match clue.figure() {
            _ if !is_plain => return None,
            Figure::Cage(_)
                if number < 100 && !cells.iter().any(|at| self.cages.contains_key(at)) =>
            {
                self.cages.extend(cells.iter().map(|&cell| (cell, first)));
                self.totals.insert(first, number);
                return Some(());
            }
            Figure::Dot(colour) if clue.kind().usual_number(size) == Some(number) => {
                if colour == "#000" { '●' } else { '○' }
            }
            Figure::Numeral => clue.numeral()?,
            _ => return None,
        };
        let pair = (first, *cells.iter().max()?);
        let is_free = self.sudoku.sign(pair.0, pair.1).is_none() && !self.marks.contains_key(&pair);
        is_free.then(|| self.marks.extend([(pair, mark)]))
    }

    /// Whether anything may stand between any two cells.
    pub(crate) fn needs_gaps(&self) -> bool {
        self.sudoku.has_signs()
            || self.has_cages()
            || !self.pieces.is_empty()
            || !self.marks.is_empty()
    }

    pub(crate) fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    /// Either cell may be off the grid.
    pub(crate) fn wall(&self, a: Cell, b: Cell) -> Wall {
        let shape = self.sudoku.shape();
        let block =
            |cell| shape.contains(cell).then(|| (shape.box_of(cell), self.pieces.get(&cell)));
        Wall { is_box: block(a) != block(b), is_cage: self.cages.get(&a) != self.cages.get(&b) }
    }

    /// What its walls and marks mean.
    fn explained(&self) -> impl Iterator<Item = &'static str> {
        let has = |mark| self.marks.values().any(|&other| other == mark);
        [
            (!self.pieces.is_empty(), "each walled region holds every value"),
            (self.has_cages(), "a cage's values differ and add up to its number"),
            (has('○'), "○ differ by 1"),
            (has('●'), "● one is twice the other"),
            (has('X'), "X add up to 10"),
            (has('V'), "V add up to 5"),
        ]
        .into_iter()
        .filter_map(|(is_drawn, words)| is_drawn.then_some(words))
    }
}

/// An entry for each kind of mark that is drawn, and for each clue that is not.
pub(crate) fn key(sudoku: &Sudoku) -> Vec<Line> {
    let drawn = DrawnClues::of(sudoku);
    let listed = drawn.listed.iter().map(|clue| match clue.cells() {
        [] => format!("{clue}: {}", clue.demand()),
        _ => format!("{}: {}", note(clue), clue.demand()),
    });
    drawn.explained().map(String::from).chain(listed).map(|entry| Look::FAINT.on(entry)).collect()
}

pub(crate) fn undrawn_clues(sudoku: &Sudoku) -> Vec<&Clue> {
    DrawnClues::of(sudoku).listed
}

/// The clues that are not drawn, as their notes.
pub(crate) fn legend(sudoku: &Sudoku, width: usize, height: usize) -> Vec<Line> {
    let notes: Vec<String> = undrawn_clues(sudoku).into_iter().map(note).collect();
    fitted(&notes, height, |notes| match notes {
        [] => Vec::new(),
        _ => Look::FAINT.on(format!("not drawn: {}", notes.join("; "))).wrapped(width),
    })
}

fn note(clue: &Clue) -> String {
    let is_told = |note: &String| note.len() <= LONGEST_LISTED && clue.style().name().is_none();
    Some(clue.to_string()).filter(is_told).unwrap_or_else(|| clue.name())
}
