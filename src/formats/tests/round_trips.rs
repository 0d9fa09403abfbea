use proptest::prelude::*;

use super::{MAZE, MAZE_TUPLE, SIGNS, SIGNS_TUPLE, board};
use crate::diagnostic::Code;
use crate::formats::{Format, drawing, files, write};
use crate::rules::samples::{any_direction, any_maze, any_sudoku, maze, seeded};
use crate::rules::{Board, Cell, CourseFunction, Maze, Player, Shape, Square, Sudoku, Tile};

/// Mazes of little but floor, at the widths that look most like sudokus and comments.
fn bare_maze() -> impl Strategy<Value = Maze> {
    let side = || prop::sample::select(vec![1_usize, 2, 3, 4, 9, 16, 81]);
    let tile = prop::sample::select(vec![Tile::Goal, Tile::Barrier, Tile::Floor]);
    let places = any::<[prop::sample::Index; 2]>();
    (side(), side(), places, tile, 1..=9_i64).prop_map(|(rows, cols, [a, b], tile, number)| {
        let mut tiles = vec![Tile::Floor; rows * cols];
        tiles[a.index(rows * cols)] = tile;
        tiles[b.index(rows * cols)] = Tile::Player(Player::new(number).unwrap());
        Maze::new(rows, cols, tiles).unwrap()
    })
}

/// A maze after its own moves, which may have won it.
fn played_maze() -> impl Strategy<Value = Board> {
    let start = prop_oneof![bare_maze(), any_maze(2..=5, 1..=3), any_maze(4..=20, 1..=9)];
    (start, prop::collection::vec(any_direction(), 0..12)).prop_map(|(mut maze, moves)| {
        maze.moves = moves.into();
        CourseFunction::ManyPlayersManySlides.result(&Board::Maze(maze)).unwrap()
    })
}

fn played_sudoku() -> impl Strategy<Value = Board> {
    let lone_given =
        (2..=25_usize, any::<prop::sample::Index>(), 0..=25_u8).prop_map(|(size, at, value)| {
            let mut sudoku = Sudoku::blank(Shape::sudoku(size).unwrap());
            let square =
                if value == 0 { Square::Empty } else { Square::Given(value.min(size as u8)) };
            sudoku.set_square(Cell::from_index(at.index(size * size), size), square);
            sudoku
        });
    let start = prop_oneof![any_sudoku(2..=6), any_sudoku(2..=25), lone_given];
    (start, prop::collection::vec((-1..30_i64, 0..6_i64), 0..8)).prop_map(|(mut sudoku, moves)| {
        sudoku.moves = moves.into();
        CourseFunction::OnePlayerManyMoves.result(&Board::Sudoku(sudoku)).unwrap()
    })
}

/// All that a board holds, where equality sees only its drawing.
fn everything(board: &Board) -> String {
    format!("{board:?}")
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_is_written_reads_back(original in prop_oneof![played_maze(), played_sudoku()]) {
        // The first two are held to more below, and the others have tests of their own.
        let apart = [Format::Result, Format::Json, Format::Fpuzzles, Format::Html];
        let is_plain = |it: &Format| it.is_readable() && it.is_writable() && !apart.contains(it);
        for format in Format::ALL.into_iter().filter(is_plain) {
            match write(&original, format) {
                Ok(text) => {
                    prop_assert_eq!(&board(&text), &original, "{}", text);
                    prop_assert_eq!(write(&board(&text), format).unwrap(), text);
                }
                Err(error) => prop_assert_eq!(error.code, Code::LossyFormat),
            }
        }
        let result = write(&original, Format::Result).unwrap();
        prop_assert_eq!(write(&board(&result), Format::Result).unwrap(), result);
        match files(&original, Format::Result, "a.solution") {
            Ok(saved) => prop_assert_eq!(board(&saved[0].1).kind(), original.kind()),
            Err(error) => prop_assert_eq!(error.code, Code::LossyFormat),
        }
        let json = write(&original, Format::Json).unwrap();
        prop_assert_eq!(everything(&board(&json)), everything(&original));
    }
}

#[test]
fn the_layouts_are_the_courses() {
    assert_eq!(write(&board(MAZE_TUPLE), Format::Tuple).unwrap(), MAZE_TUPLE);
    let tuple = write(&board(SIGNS_TUPLE), Format::Tuple).unwrap();
    assert_eq!(tuple.replace('\n', ""), SIGNS_TUPLE.replace('\n', ""));
    let result = write(&board(SIGNS), Format::Result).unwrap();
    assert_eq!(result, "\"Result\"\n\"4---\"\n\"3---\"\n\"--24\"\n\"2-3-\"\n\"\"\n");
}

#[test]
fn the_json_layout() {
    let maze = r#"{
  "version": 3,
  "game": "maze",
  "rows": [
    "1-g",
    "x2-"
  ],
  "turn": 2,
  "winner": null,
  "moves": "rd"
}
"#;
    let futoshiki = r#"{
  "version": 3,
  "game": "futoshiki",
  "givens": [
    [1, 0],
    [0, 0]
  ],
  "placed": [
    [0, 0],
    [2, 0]
  ],
  "signs": [
    {"lesser": [1, 1], "greater": [1, 2]}
  ],
  "moves": [[2, 2], [4, 1]]
}
"#;
    for text in [maze, futoshiki] {
        assert_eq!(write(&board(text), Format::Json).unwrap(), text);
    }
    assert_eq!(drawing(&board(futoshiki)), "1 < -\n\n2   -\n");
}

#[test]
fn a_drawing_names_its_game_only_when_it_must() {
    let first_line =
        |board: Board| write(&board, Format::Grid).unwrap().lines().next().unwrap().to_owned();
    let blank = |shape: Option<Shape>| Board::Sudoku(Sudoku::blank(shape.unwrap()));
    assert_eq!(first_line(Board::Maze(maze("--3 --7 g--"))), "--3");
    assert_eq!(first_line(Board::Maze(maze("1- --"))), "maze");
    assert_eq!(first_line(blank(Shape::sudoku(4))), "----");
    assert_eq!(first_line(blank(Shape::futoshiki(5))), "-----");
    assert_eq!(first_line(blank(Shape::futoshiki(4))), "futoshiki");
    assert_eq!(first_line(board("sudoku\n1<2 - -\n- - - -\n- - - -\n- - - -")), "sudoku");
}

#[test]
fn formats_refuse_to_lose_part_of_a_puzzle() {
    let futoshiki = "futoshiki\n1---\n----\n----\n----";
    for (text, format, lost) in [
        (MAZE, Format::Line, "a maze"),
        (MAZE, Format::Unequal, "a maze"),
        (SIGNS, Format::Line, "signs"),
        (SIGNS, Format::Unequal, "boxes"),
        (futoshiki, Format::Line, "futoshiki"),
        (futoshiki, Format::Tuple, "4×4 futoshiki"),
    ] {
        let error = write(&board(text), format).unwrap_err();
        assert_eq!(error.code, Code::LossyFormat);
        assert!(error.message.contains(lost), "{}", error.message);
    }
}

#[test]
fn an_extension_picks_a_format() {
    let picked =
        ["SCM", "gts", "solution", "txt", "", "Json", "pz", "csv"].map(Format::for_extension);
    let names = ["tuple", "tuple", "result", "grid", "grid", "json", "pz", "csv"];
    assert_eq!(picked.map(Format::name), names);
    assert_eq!(write(&board(MAZE), Format::Ice).unwrap_err().code, Code::UnknownFormat);
}
