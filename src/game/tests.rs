use proptest::prelude::*;

use super::*;
use crate::rules::samples::{any_maze, any_sudoku, maze, seeded};
use crate::rules::{
    Address, Board, Cell, Direction, Edit, MazeEdit, Move, Placement, Player, Slide, Tile,
};

/// Takes the step that three small numbers pick.
fn step(game: &mut Game, [what, row, col]: [u8; 3]) {
    let board = game.board().clone();
    let cell = Cell::new(
        1 + i16::from(row) % board.rows() as i16,
        1 + i16::from(col) % board.cols() as i16,
    );
    let value = 1 + what / 4 % board.rows() as u8;
    match (&board, what % 4) {
        _ if what >= 230 => game.restart(0),
        _ if what >= 200 => game.toggle_marks(&[Mark { cell, is_corner: what % 2 == 0, value }]),
        (Board::Maze(_), 0) => {
            let tiles = [Tile::Barrier, Tile::Floor, Tile::Goal, Tile::Player(Player::FIRST)];
            game.edit(Edit::Maze(MazeEdit::Tile(cell, tiles[usize::from(what / 4 % 4)]))).ok();
        }
        (Board::Maze(maze), _) => {
            game.play(Move::Slide(Slide {
                player: maze.turn(),
                direction: Direction::ALL[usize::from(row % 4)],
            }));
        }
        (_, 0) => game.edit(Edit::Given(cell, (row % 3 > 0).then_some(value))).unwrap(),
        (_, 1) => {
            game.edit(Edit::Sign(cell, cell.step(Direction::Up), Some(row.cmp(&col)))).unwrap();
        }
        _ => {
            game.play(Move::Place(Placement { address: Address::Cell(cell), value: value.into() }));
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn undo_restores_every_earlier_state_and_redo_every_later_one(
        board in prop_oneof![any_maze(3..=6, 1..=4).prop_map(Board::Maze), any_sudoku(2..=6).prop_map(Board::Sudoku)],
        choices in prop::collection::vec(any::<[u8; 3]>(), 1..30),
    ) {
        // The debug form shows what equality leaves out: the turn, the goal and the givens.
        let state = |game: &Game| format!("{:?} {:?}", game.board(), game.marks());
        let mut game = Game::new(board, None);
        let mut states = vec![state(&game)];
        for choice in choices {
            step(&mut game, choice);
            states.truncate(game.steps().len());
            states.push(state(&game));
        }
        for earlier in states.iter().rev().skip(1) {
            game.undo(1);
            prop_assert_eq!(&state(&game), earlier);
        }
        for later in &states[1..] {
            game.redo(1);
            prop_assert_eq!(&state(&game), later);
        }
    }

    /// Each copy is held against a plain list of its steps.
    #[test]
    fn copies_that_share_steps_and_a_memo_never_see_each_others(
        choices in prop::collection::vec((0..7_u8, 0..4_usize, 0..50_usize), 1..60),
    ) {
        let mut copies = vec![(Game::new(Board::Maze(maze("1-xg")), None), Vec::new())];
        let mut serial = 0;
        for (what, which, count) in choices {
            let which = which % copies.len();
            let (game, plain) = &mut copies[which];
            match what {
                0 => {
                    let copy = (game.clone(), plain.clone());
                    copies.push(copy);
                }
                1 if which > 0 => drop(copies.remove(which)),
                2 => {
                    game.undo(count);
                    plain.truncate(plain.len().saturating_sub(count));
                }
                3 | 4 => for _ in 0..count {
                    serial += 1;
                    plain.push(serial);
                    let cell = Cell::new(serial, 1);
                    game.toggle_marks(&[Mark { cell, is_corner: false, value: 1 }]);
                },
                _ => {
                    let (steps, len) = (game.steps(), game.steps().len());
                    let read = game.steps_memo.read(len, |made: &mut Vec<i16>, unchanged| {
                        made.truncate(unchanged);
                        made.extend(steps.range(unchanged..len).map(|step| match step {
                            Step::Marks(marks) => marks[0].cell.row,
                            _ => 0,
                        }));
                        Ok::<_, ()>(made.clone())
                    });
                    prop_assert_eq!(&read.unwrap(), &*plain);
                }
            }
        }
    }
}

#[test]
fn kept_games_undo_and_redo_loads() {
    let mut games = Games::keeping_games();
    let slide = Move::Slide(Slide { player: Player::FIRST, direction: Direction::Right });
    let mut boards = Vec::new();
    for drawing in ["1--xg", "1-xg", "1---xg"] {
        games.load(Game::new(Board::Maze(maze(drawing)), None));
        boards.push(games.current().unwrap().board().clone());
        games.current_mut().unwrap().play(slide);
        boards.push(games.current().unwrap().board().clone());
    }
    assert_eq!(games.undoable(), 5);
    games.undo(5);
    assert_eq!((games.undoable(), games.redoable()), (0, 5));
    for board in &boards {
        assert_eq!(games.current().unwrap().board(), board);
        games.redo(1);
    }
}

#[test]
fn the_longest_journal_fits_in_two_gibibytes() {
    assert!(Game::MAX_STEPS as u64 * size_of::<Step>() as u64 <= 2 << 30, "{}", size_of::<Step>());
}

#[test]
fn a_slide_is_told_with_all_that_it_met() {
    let told = |things: &[(i16, &str)]| {
        let mut game = Game::new(Board::Maze(maze("1-----g")), None);
        for &(col, words) in things {
            let tile = Tile::from_words(&[words]).unwrap();
            game.edit(Edit::Maze(MazeEdit::Tile(Cell::new(1, col), tile))).unwrap();
        }
        game.play(Move::Slide(Slide { player: Player::FIRST, direction: Direction::Right }));
        narrate(&game)
    };
    let cases: [(&[_], _); 6] = [
        (&[(3, "stop")], "p1 moved right to r1c3, where the tile stopped it"),
        (&[(3, "hole")], "p1 slid right and fell into the hole at r1c3; the game is lost"),
        (&[(3, "gem")], "p1 slid right, taking a gem, onto the goal at r1c7 and won"),
        (&[(3, "up")], "p1 moved right, turning once, to r1c3 and stopped against the edge"),
        (&[(2, "right"), (4, "left")], "p1 can't move right from r1c1: it would slide for ever"),
        (
            &[(2, "crate"), (4, "hole")],
            "p1 stayed at r1c1 and pushed the crate at r1c2 into the hole at r1c4",
        ),
    ];
    for (things, words) in cases {
        assert_eq!(told(things), words);
    }
}
