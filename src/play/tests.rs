//! Sessions on a screen in memory. `tests/pz/play.rs` has those that need a terminal.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::{Key, Result, Screen, TerminalPlayer};
use crate::game::Game;
use crate::meter::Budget;
use crate::picture::Line;
use crate::rules::{
    Board, Cell, Direction, Edit, Effect, MazeBuilder, Player, Reaction, Rulebook, Shape, Sudoku,
    Tile, Trigger, Who, samples,
};
use crate::session::{PlayOptions, Session};

struct Paper {
    size: (usize, usize),
    keys: RefCell<VecDeque<Key>>,
    pages: RefCell<Vec<String>>,
}

impl Screen for Paper {
    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn show(&self, lines: &[Line]) -> Result {
        let text = |line: &Line| {
            line.clipped(self.size.0).runs().map(|(_, text)| text).collect::<String>()
        };
        let lines: Vec<String> = lines.iter().take(self.size.1).map(text).collect();
        self.pages.borrow_mut().push(lines.join("\n"));
        Ok(())
    }

    fn wait(&self, _: u64) -> bool {
        false
    }

    fn read(&self) -> Result<Option<Key>> {
        Ok(self.keys.borrow_mut().pop_front().or(Some(Key::Escape)))
    }
}

/// The game and every page shown, after some keys: arrows slide or move, and double ones scroll.
fn play_in(size: (usize, usize), board: Board, keys: &str) -> (Game, Vec<String>) {
    let key = |c: char| match "↑↓←→⇑⇓⇐⇒".chars().position(|arrow| arrow == c) {
        Some(index @ ..4) => Key::Arrow(Direction::ALL[index]),
        Some(index) => Key::Scroll(Direction::ALL[index - 4]),
        None if c == '⌫' => Key::Backspace,
        None if c == '\t' => Key::Tab,
        None => Key::Char(c),
    };
    let paper = Paper {
        size,
        keys: RefCell::new(keys.chars().map(key).collect()),
        pages: RefCell::default(),
    };
    let mut game = Game::new(board, None);
    let session = Session::new(&game, PlayOptions::default());
    let mut player = TerminalPlayer::new(session, &paper, Budget::default());
    while let ControlFlow::Continue(stimulus) = player.wait(&game).unwrap() {
        player.take(stimulus, &mut game);
    }
    (game, paper.pages.take())
}

fn play(board: Board, keys: &str) -> (Game, String) {
    let (game, mut pages) = play_in((80, 24), board, keys);
    (game, pages.pop().unwrap())
}

fn maze() -> Board {
    Board::Maze(samples::maze("xxxxxxxx\nx1----xx\nx-x---xx\nx-x---gx\nxxxxxxxx"))
}

fn grid() -> Board {
    let mut grid = Board::Sudoku(Sudoku::blank(Shape::sudoku(4).unwrap()));
    for (row, col, value) in [(1, 1, 4), (2, 1, 3), (3, 3, 2), (3, 4, 4), (4, 1, 2), (4, 3, 3)] {
        grid.edit(Edit::Given(Cell::new(row, col), Some(value))).unwrap();
    }
    grid
}

fn value_at_r1c2(keys: &str) -> Option<u8> {
    let Board::Sudoku(sudoku) = play(grid(), keys).0.into_board() else { unreachable!() };
    sudoku.value(Cell::new(1, 2))
}

#[test]
fn a_slide_is_shown_cell_by_cell() {
    let (_, pages) = play_in((80, 24), maze(), "→");
    let column = |page: &String| {
        page.lines().find(|line| line.starts_with("2 "))?.chars().position(|c| c == '1')
    };
    let mut columns: Vec<usize> = pages.iter().filter_map(column).collect();
    columns.dedup();
    assert!(
        columns.len() > 2 && columns.windows(2).all(|pair| pair[1] == pair[0] + 3),
        "{columns:?}"
    );
}

#[test]
fn a_value_is_replaced_or_cleared_under_the_cursor_and_one_key_takes_that_back() {
    let mut blank = Board::Sudoku(Sudoku::blank(Shape::sudoku(4).unwrap()));
    blank.edit(Edit::Given(Cell::new(1, 3), Some(4))).unwrap();
    for (keys, values) in [
        ("1→2←⌫", [None, Some(2)]),
        ("1→20", [Some(1), None]),
        ("13", [Some(3), None]),
        ("13u", [Some(1), None]),
        ("13ur", [Some(3), None]),
        ("14", [Some(1), None]),
        ("1→2Ru", [Some(1), Some(2)]),
        ("1→2R3uu", [Some(1), Some(2)]),
    ] {
        let Board::Sudoku(sudoku) = play(blank.clone(), keys).0.into_board() else {
            unreachable!()
        };
        assert_eq!([1, 2].map(|col| sudoku.value(Cell::new(1, col))), values, "{keys}");
    }
    assert_eq!(play(grid(), "⌫1").0.into_board(), grid());
}

#[test]
fn pencil_marks_are_no_values_and_come_and_go_with_undo() {
    assert_eq!(value_at_r1c2("→ 2"), None);
    assert_eq!(value_at_r1c2("→ 2 2"), Some(2));
    for (keys, marks) in [("→ 1231", "²³"), ("→ 12⌫u", "¹²"), ("→ 12 2u", "¹²")] {
        assert!(play(grid(), keys).1.contains(&format!("[{marks}")), "{keys}");
    }
    assert!(play(grid(), "*R").0.marks().is_empty());
}

#[test]
fn all_marks_fit_a_9x9_in_80_columns_and_a_value_rubs_its_own_out() {
    let (_, page) = play(Board::Sudoku(Sudoku::blank(Shape::sudoku(9).unwrap())), "*3→7");
    assert!(
        page.contains("¹²⁴⁵⁶⁸⁹") && page.contains("¹⁻⁹") && page.contains("Esc leaves"),
        "{page}"
    );
}

#[test]
fn following_the_hints_takes_the_shortest_way() {
    let mut keys = String::new();
    while let (_, page) = play(maze(), &format!("{keys}?"))
        && !page.contains("Solved")
    {
        let told = |direction: &Direction| page.contains(&format!(" {direction}: "));
        keys.extend("↑↓←→".chars().nth(Direction::ALL.iter().position(told).unwrap()));
    }
    assert_eq!(keys, "→↓→");
}

#[test]
fn a_hint_gives_the_value_away_only_at_the_third_asking() {
    let pages = ["?", "??", "???"].map(|keys| play(grid(), keys).1);
    assert!(pages[0].contains("Look at") && pages[0].contains('*'));
    assert_eq!(pages.map(|page| page.contains("tells more")), [true, true, false]);
}

#[test]
fn every_tile_is_explained_in_a_small_window_however_many_reactions_there_are() {
    let names = ["key", "door", "coin", "gate", "plate", "lava", "sand", "glue"];
    let tiles = names.map(|name| (name.into(), Tile::Floor));
    let mut rulebook = Rulebook::new(false, tiles.into(), Vec::new());
    for _ in 0..30 {
        let (condition, effects) = (Vec::new(), vec![Effect::Lose]);
        let by = Who::Creatures;
        rulebook.add_reaction(Reaction { trigger: Trigger::Bump, by, condition, effects });
    }
    let mut builder = MazeBuilder::with_rulebook(8, 8, rulebook.into()).unwrap();
    builder.add(Cell::new(1, 1), Tile::Player(Player::FIRST)).unwrap();
    builder.add(Cell::new(8, 8), Tile::Goal).unwrap();
    let maze = builder.finish(Default::default(), Default::default()).unwrap();
    let (_, page) = play(Board::Maze(maze), "");
    let wanted = names.into_iter().chain(["onto the goal", "F1 shows all", "Esc leaves"]);
    wanted.for_each(|words| assert!(page.contains(words), "{words}: {page}"));
}

proptest! {
    #![proptest_config(samples::seeded(48))]

    #[test]
    fn any_keys_in_any_window_can_all_be_taken_back(
        is_maze: bool,
        size in (1..100_usize, 1..30_usize),
        keys in "[↑↓←→⇑⇓⇐⇒⌫\t0-4 *!?urR]{0,30}",
    ) {
        let board = if is_maze { maze() } else { grid() };
        let (game, _) = play_in(size, board.clone(), &(keys + &"u".repeat(31)));
        prop_assert!(game.marks().is_empty());
        prop_assert_eq!(game.into_board(), board);
    }
}
