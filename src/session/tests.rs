//! Sessions with no front end.

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;

use super::*;
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::meter::Budget;
use crate::rules::samples::{any_maze, any_sudoku, maze, seeded};
use crate::rules::{MazeEdit, Move, Shape, Sudoku, Tile};

struct Table {
    session: Session,
    game: Game,
}

impl Table {
    fn new(board: Board) -> Self {
        let game = Game::new(board, None);
        Self { session: Session::new(&game, PlayOptions::default()), game }
    }

    fn grid(size: usize) -> Self {
        Self::new(Board::Sudoku(Sudoku::blank(Shape::sudoku(size).unwrap())))
    }

    fn maze(drawing: &str) -> Self {
        Self::new(Board::Maze(maze(drawing)))
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.session.act(action, &mut self.game);
        while let Some(query) = self.session.query(&self.game) {
            self.session.hear(query.run(Budget::default()).unwrap(), &mut self.game);
        }
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.act(self.session.action_for(key, self.game.board()).unwrap_or(Action::Abandon))
    }

    /// Double arrows have Shift, and every digit comes quickly.
    fn press(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            self.key(match "↑↓←→⇑⇓⇐⇒".chars().position(|arrow| arrow == c) {
                Some(index @ ..4) => Key::Arrow(Direction::ALL[index]),
                Some(index) => Key::Scroll(Direction::ALL[index - 4]),
                None if c == '⌫' => Key::Backspace,
                None => c.to_digit(10).map_or(Key::Char(c), |digit| Key::QuickDigit(digit as u8)),
            });
        }
        self
    }

    fn view(&self) -> ViewModel {
        self.session.view(&self.game)
    }

    fn marks(&self, row: i16, col: i16) -> Vec<u8> {
        let marks = self.view().marks.into_iter().filter(|mark| mark.cell == Cell::new(row, col));
        marks.map(|mark| mark.value).collect()
    }

    fn value(&self) -> Option<u8> {
        let Board::Sudoku(grid) = self.game.board() else { return None };
        grid.value(Cell::new(1, 1))
    }

    fn progress(&self) -> SavedProgress {
        self.session.progress(&self.game)
    }
}

/// It is won by down and right.
const CORNER: &str = "1----\n-xx--\n--gxx";

#[test]
fn correcting_a_value_brings_its_neighbours_marks_back() {
    let mut table = Table::grid(4);
    assert_eq!(table.press("→ 12 ←1").marks(1, 2), [2]);
    assert_eq!(table.press("3").marks(1, 2), [1, 2]);
    assert_eq!(table.press("*").marks(1, 2), [1, 2]);
    assert_eq!(table.marks(1, 3), [1, 2, 4]);
    assert_eq!(table.press("⌫").marks(1, 3), [1, 2, 3, 4]);
}

#[test]
fn two_digits_are_one_value_only_when_nothing_comes_between_and_never_in_pencil() {
    for (keys, value) in [
        ("12", Some(12)),
        ("10", Some(10)),
        ("13", Some(3)),
        ("1⌫2", Some(2)),
        ("12u", None),
        ("b", Some(11)),
    ] {
        assert_eq!(Table::grid(12).press(keys).value(), value, "{keys}");
    }
    assert_eq!(Table::grid(12).press(" 123").marks(1, 1), [1, 2, 3]);
}

#[test]
fn a_mark_goes_in_every_selected_cell_as_one_step() {
    let mut table = Table::grid(9);
    table.key(Key::ShiftDigit(8)).press("⇒⇓").key(Key::ShiftDigit(8)).key(Key::Control('2'));
    assert_eq!(
        [table.marks(1, 1), table.marks(2, 2), table.marks(2, 1)],
        [vec![2, 8], vec![2, 8], vec![]]
    );
    assert_eq!(table.key(Key::ShiftDigit(8)).view().marks.len(), 3);
    assert_eq!(table.key(Key::Control('z')).view().marks.len(), 6);
    assert_eq!(table.key(Key::Control('y')).view().marks.len(), 3);
}

#[test]
fn a_hint_says_how_far_to_undo_and_marks_the_result_as_helped() {
    let mut table = Table::maze("1---\n-xx-\n-xx-\n-gxx");
    assert_eq!(
        table.press("→↓?").view().news,
        "Slide p1 up: the goal is 4 moves away, this one included."
    );
    assert_eq!(
        table.press("↑←↓→").progress().achievement().1,
        "solved in 6 moves, par 2, helped by hints"
    );
    assert_eq!(table.press("R↓→").progress().achievement().0, Achievement::AtPar);

    let mut table = Table::maze("xxgxx\nx-1-x\nx-x-x\nxxxxx");
    assert_eq!(
        table.press("←↓↑?").view().news,
        "This can't be won any more. Undo 3 moves to recover."
    );
}

#[test]
fn touching_a_player_out_of_turn_moves_nobody() {
    let mut table = Table::maze("1--g\n2---");
    let cell = Cell::new(2, 1);
    table.act(Action::Touch { cell, extends: false });
    table.act(Action::Slide { direction: Direction::Right, from: Some(cell) });
    assert!(table.game.steps().is_empty());
    assert_eq!(table.press("→").view().verdict.unwrap().1, "p1 wins. ★ Solved at par!");
}

#[test]
fn the_computers_win_is_not_the_players() {
    let mut table = Table::maze("1-xx\n2--g");
    assert_eq!(table.press("c→").view().verdict.unwrap().1, "The computer wins.");
    assert_eq!(table.progress().achievement().0, Achievement::Begun);
    assert!(table.press("u").game.steps().is_empty());
}

#[test]
fn a_result_that_comes_after_the_game_has_moved_on_is_dropped() {
    let Table { mut session, mut game } = Table::maze(CORNER);
    session.act(Action::Hint, &mut game);
    let result = session.query(&game).unwrap().run(Budget::default()).unwrap();
    session.act(Action::Slide { direction: Direction::Right, from: None }, &mut game);
    session.act(Action::Hint, &mut game);
    session.hear(result, &mut game);
    assert!(session.view(&game).is_thinking);
}

#[test]
fn it_follows_moves_and_edits_from_a_prompt() {
    let mut table = Table::maze(CORNER);
    table.game.play(Move::Slide(Slide { player: Player::FIRST, direction: Direction::Down }));
    table.session.follow(&table.game);
    assert_eq!(table.press("↑").view().score, "moves 2, par 2");
    table.game.edit(Edit::Maze(MazeEdit::Tile(Cell::new(1, 3), Tile::Goal))).unwrap();
    table.session.follow(&table.game);
    assert_eq!(table.press("u").view().score, "moves 0, par 1");
}

#[test]
fn a_page_of_release_0_2_keeps_its_values_and_marks() {
    let stored = r#"{"values": [1, 1, 0, 0], "marks": [0, 0, 12, 0]}"#;
    let mut table = Table::grid(4);
    let progress = serde_json::from_str::<OldPageRecord>(stored)
        .unwrap()
        .migrated(table.game.board(), Par::Unknown);
    table.session.resume(&progress, &mut table.game);
    assert_eq!((table.value(), table.marks(1, 3)), (Some(1), vec![2, 3]));
    assert_eq!(table.press("⌫").marks(1, 2), [1]);
}

/// Browsers hold that release's progress under each level's `id`.
#[test]
fn the_levels_of_a_page_of_release_0_2_are_found_under_their_old_names() {
    let page = include_str!("../../tests/fixtures/release-0.2/pack.html");
    let [puzzles, levels] = ["puzzles", "levels"].map(|id| {
        let packed = page.split(&format!("id=\"pz-{id}\">")).nth(1).unwrap().split('<').next();
        let bytes = BASE64_STANDARD.decode(packed.unwrap()).unwrap();
        String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap()).unwrap()
    });
    let boards = crate::formats::read_json(&puzzles).unwrap();
    assert_eq!(boards.len(), 3);
    for board in &boards {
        assert!(levels.contains(&format!("\"id\":\"{}\"", OldPageRecord::keys(board)[0])));
    }
}

/// Stored progress is filed under these, so they must never change.
#[test]
fn identities_are_fixed_and_ignore_how_a_puzzle_is_written() {
    let named = |text: &str| {
        let reading = crate::formats::read(&Source::new("a.txt", text), Default::default());
        identity(&reading.unwrap().boards[0])
    };
    let maze =
        ["o1s-g\nwhere\n s is stop\n o is hole", "h1z-g\nwhere\n title A\n h is hole\n z is stop"];
    let grid = ["cage 3 r1c1 r1c2\n even r2c2", "even r2c2\n cage 3 r1c2 r1c1"];
    let grid = grid.map(|clues| named(&format!("....\n....\n..1.\n....\nwhere\n {clues}")));
    assert_eq!(
        [maze.map(named), grid],
        [["70f2431c735c4cb2440e1b234ed043cd"; 2], ["185f48027316b92d2885a9609dba569e"; 2]]
    );
}

fn any_board() -> impl Strategy<Value = Board> {
    prop_oneof![
        any_maze(3..=5, 1..=3).prop_map(Board::Maze),
        any_sudoku(2..=4).prop_map(Board::Sudoku)
    ]
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn stored_progress_goes_on_as_the_session_would(
        board in any_board(),
        before in "[↑↓←→⇓⇒⌫1-4 *?urR]{0,20}",
        after in "[ur]{0,20}",
    ) {
        let [mut first, mut second] = [0, 1].map(|_| Table::new(board.clone()));
        let stored = serde_json::to_string(&first.press(&before).progress()).unwrap();
        second.session.resume(&serde_json::from_str(&stored).unwrap(), &mut second.game);
        let [first, second] = [first, second].map(|mut table| {
            table.press(&after).act(Action::Abandon);
            (table.progress(), table.game.marks().clone(), table.game.into_board())
        });
        prop_assert_eq!(first, second);
    }

    #[test]
    fn a_hint_of_one_value_left_agrees_with_the_marks(grid in any_sudoku(4..=6), keys in "[↓→1-4]{0,12}") {
        let mut table = Table::new(Board::Sudoku(grid));
        if table.press(&keys).press("*??").view().news.starts_with("Find a cell with one value") {
            let Cell { row, col } = table.press("?").view().selection[0];
            prop_assert_eq!(table.marks(row, col).len(), 1);
        }
    }

    #[test]
    fn boards_have_one_identity_exactly_when_they_are_equal(board in any_board(), keys in "[↑↓←→⌫12]{0,3}") {
        let played = Table::new(board.clone()).press(&keys).game.board().clone();
        prop_assert_eq!(identity(&played) == identity(&board), played == board);
    }
}

fn noted(rows: &str, notes: &str) -> Table {
    let text = format!("{rows}\nwhere\n{}\n", notes.replace(';', "\n"));
    let read = crate::formats::read(&Source::new("maze", text), Default::default());
    Table::new(read.unwrap().boards.remove(0))
}

#[test]
fn a_move_is_told_with_the_names_of_its_tiles_and_the_course_of_its_counts() {
    let keys = "k is ice called key;D is barrier called door;on enter key: gain key;";
    let switch = "s is ice called switch;a is stop called shut;b is stop called open;\
        on enter switch: shut becomes open, open becomes shut";
    for (rows, notes, words) in [
        (
            "1kDg",
            &*format!("{keys}on bump door: spend key"),
            "count went up by 1 and down by 1, to 0",
        ),
        ("1kkDg", keys, "against the door tile; the key count went up to 2"),
        ("1-xg", "have 2 fuel;on move: spend fuel", "the fuel count went down to 1"),
        ("1-sg", "s is stop called sand", "to r1c3, where the sand tile stopped it"),
        ("1-sg", "s is ice called glue;on enter glue: mover stops", "the glue tile stopped it"),
        ("1-og", "o is hole called lava", "fell into the lava tile at r1c3"),
        ("1csg", "c is crate;s is stop called plate", "crate at r1c2 onto the plate tile at r1c3"),
        ("1sssxag", switch, "; the shut tile at r1c6 became open;"),
    ] {
        let news = noted(rows, notes).press("→").view().news;
        assert!(news.contains(words), "{news}");
    }
}

#[test]
fn a_long_move_is_charged_for_its_work_and_can_be_abandoned() {
    // Each lap of the ring adds to a count, so the slide is found to be endless only after 99 laps.
    let ring = format!("1>{0}v\nx^{0}<", "k".repeat(200));
    let notes = "> is right;v is down;< is left;^ is up;k is ice called key;win no key;\
        on enter key: gain coin, spend coin;on enter up: gain lap";
    let Table { mut game, .. } = noted(&ring, notes);
    let (start, mut reports) = (game.board().clone(), 0);
    let right = Move::Slide(Slide { player: Player::FIRST, direction: Direction::Right });
    let result = game.play_charged(right, &mut |_| {
        reports += 1;
        if reports < 3 { Ok(()) } else { Err(Diagnostic::new(Code::Timeout, "")) }
    });
    assert_eq!((result.unwrap_err().code, reports), (Code::Timeout, 3));
    assert_eq!((game.board(), game.steps().len()), (&start, 0));
}
