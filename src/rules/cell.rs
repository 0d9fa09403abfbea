//! Cells and the four directions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place on a board, counted from 1. It may lie off any given board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub row: i16,
    pub col: i16,
}

impl Cell {
    pub const fn new(row: i16, col: i16) -> Self {
        Self { row, col }
    }

    /// Reads `r2c3`, in either case.
    pub fn named(word: &str) -> Option<Self> {
        let (row, col) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some(Self::new(row.parse().ok()?, col.parse().ok()?))
    }

    /// The cell at `index` of a grid that is stored row by row, `cols` wide.
    pub const fn from_index(index: usize, cols: usize) -> Self {
        Self::new((index / cols) as i16 + 1, (index % cols) as i16 + 1)
    }

    /// The inverse of [`Cell::from_index`], for a cell on that grid.
    pub const fn index(self, cols: usize) -> usize {
        (self.row as usize - 1) * cols + self.col as usize - 1
    }

    pub const fn is_within(self, rows: usize, cols: usize) -> bool {
        self.row >= 1 && self.col >= 1 && self.row as usize <= rows && self.col as usize <= cols
    }

    /// The cell beside this one, which must be on a board.
    pub const fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row + down, self.col + right)
    }

    /// The way to `other`, if the two are neighbours.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    /// Every cell of a grid, row by row.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> + Clone {
        (1..=rows as i16).flat_map(move |row| (1..=cols as i16).map(move |col| Self::new(row, col)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.col)
    }
}

/// Ordered as the letters `udlr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Reads `u`, `d`, `l` or `r`, in either case.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        // A table, since a `match` would mispredict on most letters of a long list of moves.
        static BY_LETTER: [Option<Direction>; 26] = {
            let mut table = [None; 26];
            table[(b'u' - b'a') as usize] = Some(Direction::Up);
            table[(b'd' - b'a') as usize] = Some(Direction::Down);
            table[(b'l' - b'a') as usize] = Some(Direction::Left);
            table[(b'r' - b'a') as usize] = Some(Direction::Right);
            table
        };
        *BY_LETTER.get((letter.to_ascii_lowercase() as usize).wrapping_sub('a' as usize))?
    }

    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    /// Directions as one word of letters, such as `dlrr`.
    pub fn spell(directions: impl IntoIterator<Item = Self>) -> String {
        directions.into_iter().map(Self::letter).collect()
    }

    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub const fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    /// How the row and the column change in one step.
    pub const fn offset(self) -> (i16, i16) {
        // A static, since a literal would be built on the stack at every step of a slide.
        static OFFSETS: [(i16, i16); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
