//! Random boards in every mix of the symbols and separators that people use.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::rules::samples::{any_maze, any_sudoku, seeded};
use crate::rules::{Cell, Maze, Shape, Square, Sudoku, Tile};

const SEPARATORS: &[&str] = &["", " ", "\t", ",", ";", ", "];

fn respelled(board: &Board, separator: &str, spell: impl Fn(char) -> String) -> String {
    let row = |row: &str| row.chars().map(&spell).collect::<Vec<_>>().join(separator) + "\n";
    drawing(board).lines().map(row).collect()
}

fn walled(maze: &Maze) -> Maze {
    let (rows, cols) = (maze.rows() + 2, maze.cols() + 2);
    let inner = |cell: Cell| {
        Some(Cell::new(cell.row - 1, cell.col - 1)).filter(|&cell| maze.contains(cell))
    };
    Maze::new(
        rows,
        cols,
        Cell::all(rows, cols).map(|cell| inner(cell).map_or(Tile::Barrier, |cell| maze.tile(cell))),
    )
    .unwrap()
}

/// Its givens, with no signs and the boxes of its size.
fn classic(sudoku: &Sudoku) -> Sudoku {
    let mut plain = Sudoku::blank(Shape::sudoku(sudoku.size()).unwrap());
    for cell in sudoku.shape().cells() {
        plain.set_square(cell, sudoku.value(cell).map_or(Square::Empty, Square::Given));
    }
    plain
}

/// A file may be refused if its empty cells are not written out, but it is never another board.
fn check(board: &Board, text: &str, may_refuse: bool) -> Result<(), TestCaseError> {
    match read_as(text, Hint::default()) {
        Ok(reading) => {
            prop_assert_eq!(&reading.boards[..], std::slice::from_ref(board), "{:?}", text);
        }
        Err(error) => prop_assert!(may_refuse, "{}: {:?}", error.message, text),
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 4000, ..seeded(4000) })]

    #[test]
    fn a_maze_reads_the_same(
        open in any_maze(3..=7, 1..=3),
        has_walls in any::<bool>(),
        separator in select(SEPARATORS),
        barrier in select(&["x", "X", "#"][..]),
        floor in select(&["-", ".", ""][..]),
    ) {
        prop_assume!(!floor.is_empty() || separator.contains([',', ';', '\t']));
        let board = Board::Maze(if has_walls { walled(&open) } else { open });
        let text = respelled(&board, separator, |c| match c {
            'x' => barrier.into(),
            '-' => floor.into(),
            _ => c.into(),
        });
        check(&board, &text, floor.is_empty() && !has_walls)?;
    }

    #[test]
    fn a_sudoku_reads_the_same(
        sudoku in any_sudoku(4..=9),
        separator in select(SEPARATORS),
        empty in select(&["-", ".", "0", "_", "·", ""][..]),
    ) {
        prop_assume!(!empty.is_empty() || separator.contains([',', ';', '\t']));
        let board = Board::Sudoku(classic(&sudoku));
        let text = respelled(&board, separator, |c| if c == '-' { empty.into() } else { c.into() });
        // A sheet with an empty outer row and column may be a smaller grid with margins.
        let has_margins = [text.lines().next(), text.lines().last()]
            .into_iter()
            .any(|row| !row.unwrap().contains(char::is_numeric));
        check(&board, &text, empty.is_empty() && has_margins)?;
    }
}

#[test]
fn a_damaged_row_as_wide_as_its_maze_is_no_title() {
    for text in ["1x-g\n-x--\n--oo\n", "XXXXX\nX1-GX\n×××××\n", "ххххх\nx1-gx\nxxxxx\n"] {
        assert_eq!(read_as(text, Hint::default()).unwrap_err().code, Code::BadSymbol, "{text}");
    }
    assert_reads("Maze\n1x-g\n-x--\n", "1x-g\n-x--\n");
}

#[test]
fn the_zero_of_a_ten_is_no_empty_cell() {
    let mut sudoku = Sudoku::blank(Shape::sudoku(10).unwrap());
    (1..=10).for_each(|col| sudoku.set_square(Cell::new(1, col), Square::Given(col as u8)));
    let board = Board::Sudoku(sudoku);
    let sheet = format!("1,2,3,4,5,6,7,8,9,10\n{}", ",,,,,,,,,\n".repeat(9));
    for text in [drawing(&board), sheet] {
        assert_reads(&text, &drawing(&board));
    }
}
