//! Mazes with notes and fences.

use proptest::prelude::*;

use super::*;
use crate::formats::{SvgOptions, svg, write};
use crate::rules::samples::{any_game, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_maze_reads_back_in_any_state_of_play((mut maze, slides) in any_game()) {
        let options = SvgOptions { title: Some("<&\0".into()), labels: true, ..SvgOptions::default() };
        roxmltree::Document::parse(&svg(&Board::Maze(maze.clone()), &slides, &options)).unwrap();
        slides.into_iter().for_each(|slide| _ = maze.slide(slide));
        let played = Board::Maze(maze.clone());
        let [grid, json] = [Format::Grid, Format::Json].map(|it| board(&write(&played, it).unwrap()));
        for again in [&grid, &json] {
            prop_assert_eq!((again, again.is_over()), (&played, played.is_over()));
            prop_assert_eq!(drawing(again), drawing(&played));
        }
        let json = json.maze().unwrap();
        prop_assert_eq!((json.turn(), json.ending()), (maze.turn(), maze.ending()));
    }

    #[test]
    fn a_damaged_maze_is_refused_or_reads_back(
        (maze, _) in any_game(),
        format in prop::sample::select(&[Format::Grid, Format::Json][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[-+|@*cg1 \n#é]{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = write(&Board::Maze(maze), format).unwrap().chars().collect();
        for (place, patch) in damage {
            let at = place.index(text.len());
            text.splice(at..=at, patch.chars());
        }
        for read in read_as(&String::from_iter(text), Hint::default()).iter().flat_map(|it| &it.boards) {
            prop_assert_eq!(&board(&write(read, Format::Grid).unwrap()), read);
        }
    }
}

#[test]
fn a_bad_note_is_refused_at_its_place() {
    let cases = [
        ("1s-g", "s is sand", Code::BadNote, "sand"),
        ("1s-g", "s stop", Code::BadNote, "s stop"),
        ("Level 1\n1s-g", "s is stop", Code::BadSymbol, "L"),
        ("1o-g", "o is hoel", Code::BadNote, "hoel"),
        ("1s-g", "mode team\ns is up down", Code::BadNote, "s is up down"),
        ("1s-g", "s is up down gem left", Code::BadNote, "gem"),
        ("1--g", "x is stop", Code::BadNote, "x is stop"),
        ("1--g", "mode team\nab is stop", Code::BadNote, "ab is stop"),
        ("1--g", "mode team\n\u{301} is stop", Code::BadNote, "\u{301} is stop"),
        ("1s-g", "s is stop\ns is hole", Code::BadNote, "s is hole"),
        ("1--g", "mode teem", Code::BadNote, "teem"),
        ("1--g", "mode team\nmode alone", Code::BadNote, "mode alone"),
        ("1--g", "mode team\nwin", Code::BadNote, "win"),
        ("1--g", "mode team\nwithin 3 moves", Code::BadNote, "moves"),
        ("1--g", "within -1", Code::BadNote, "-1"),
        ("1--g", "within 4294967296", Code::BadNote, "4294967296"),
        ("1--g", "win p2", Code::AbsentPlayer, "win p2"),
        ("1@-g", "@ is portal", Code::BadNote, "@"),
        ("1@@@g", "@ is portal", Code::BadNote, "@"),
        ("1--g", "@ is portal", Code::BadNote, "@ is portal"),
        ("1sqg", "s is stop", Code::BadSymbol, "q"),
        ("1--g", "r1c2 is g", Code::BadNote, "r1c2 is g"),
        ("1--g", "r9c9 is g", Code::BadNote, "r9c9 is g"),
        ("1--g", "r1c1 is q", Code::BadNote, "r1c1 is q"),
        ("1c-g", "c is crate\nr1c1 is c", Code::BadNote, "r1c1 is c"),
        ("1--g", "p1 fell", Code::BadNote, "p1 fell"),
        ("1-1g", "mode team", Code::DuplicatePiece, "1"),
        ("1--g\n--", "mode team", Code::BadRow, "--"),
    ];
    for (rows, notes, code, place) in cases {
        let error = refusal(&format!("{rows}\nwhere\n{notes}\n"), Hint::default());
        assert_eq!((error.code, pointed_at(&error)), (code, place), "{notes}");
    }
}

#[test]
fn a_broken_fence_is_refused_at_its_place() {
    let cases = [
        ("+-+-+\n|1 g|\n+-+ +", " "),
        ("+-+-+\n|1 g.\n+-+-+", "."),
        ("+-+-+\n|1-g|\n+-+-+", "-"),
        ("+-+-+\n|1 g|\n+ * +\n|. .|\n+-+-+", "*"),
        ("+-+-+\n|1 g| |\n+-+-+", "|1 g| |"),
        ("+-+-+\n|1 g|\n+ + +\n|. .|", "|. .|"),
        ("+-+-+\n|1 g|\n|. .|\n+-+-+", "|"),
    ];
    for (text, place) in cases {
        let error = refusal(text, Hint::default());
        assert_eq!((error.code, pointed_at(&error)), (Code::BadFence, place), "{text}");
    }
    assert_eq!(refusal("+-+-+-+\n|1 g g|\n+-+-+-+", Hint::default()).code, Code::DuplicatePiece);
}

#[test]
fn symbols_and_spacing_do_not_count() {
    let usual = board("1s*g\nwhere\n s is stop\n * is gem");
    for text in [
        "1 t $ G\nwhere\n $ is gem # a coin\n t is stop stop stop stop\n $ is gem\n mode turns",
        "1,❄️,💎,g\nwhere\n ❄️ is stop\n 💎 is gem",
        "+-+-+-+-+\n|1 s * g|\n+-+-+-+-+\nwhere\n s is stop\n * is gem",
    ] {
        assert_eq!(board(text), usual, "{text}");
    }
    assert_reads("1~Tg\nwhere\n ~ is ice\n T is barrier", "1-xg\n");
    assert_ne!(
        board("1@@&&g\nwhere\n@ is portal\n& is portal"),
        board("1@&@&g\nwhere\n@ is portal\n& is portal")
    );
}

#[test]
fn a_frame_with_every_wall_and_no_goal_is_a_sudoku() {
    assert_reads("+-+-+\n|1|.|\n+-+-+\n|.|.|\n+-+-+", "1-\n--\n");
}
