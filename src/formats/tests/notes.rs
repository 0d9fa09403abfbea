use proptest::prelude::*;

use super::*;
use crate::formats::write;
use crate::rules::Caption;
use crate::rules::samples::seeded;

fn titles(text: &str) -> Vec<Option<String>> {
    reading(text).boards.iter().map(|board| board.caption().title().map(String::from)).collect()
}

#[test]
fn notes_go_with_the_board_above_them() {
    let line = "4...3.....242.3.\n";
    let text =
        format!("{MAZE}\n{SIGNS}Where:\n title B\n\n{line}{line}\nwhere\n title D\n\nE\n{MAZE}");
    let expected = [None, Some("B"), None, Some("D"), Some("E")];
    assert_eq!(titles(&text), expected.map(|title| title.map(String::from)));
    let first = first_in(&text);
    assert_eq!(first.boards, [board(MAZE)]);
}

#[test]
fn a_comment_may_touch_a_maze_with_notes() {
    let maze = "1-s-g\nwhere\n  s is stop\n";
    for comment in ["# my idea", "// my idea", "# my idea\n-- and more"] {
        assert_eq!(board(&format!("{comment}\n{maze}")), board(maze), "{comment}");
    }
    let error = refusal(&format!("Level one\n{maze}"), Hint::default());
    assert!(error.help.as_ref().unwrap().contains("empty line"));
}

#[test]
fn prose_under_where_is_an_error() {
    for text in
        [format!("{MAZE}where\n  the goal is on the right"), format!("{CLASSIC}where\n diagonal")]
    {
        assert_eq!(refusal(&text, Hint::default()).code, Code::BadNote);
    }
}

#[test]
fn a_title_line_is_saved_as_a_note() {
    let titled = board(&format!("Level 1\n{MAZE}"));
    assert_eq!(write(&titled, Format::Grid).unwrap(), format!("{MAZE}where\n  title Level 1\n"));
    assert_eq!(titles(&write(&titled, Format::Json).unwrap()), [Some("Level 1".into())]);
    assert_eq!(titles(&format!("{MAZE}a footer\n\n{MAZE}")), [None, None]);
}

#[test]
fn version_1_has_no_later_keys() {
    let text = r#"{"version": 1, "game": "maze", "rows": ["1g"], "title": "A"}"#;
    assert_eq!(pointed_at(&read_as(text, Hint::default()).unwrap_err()), "title");
    assert_eq!(titles(&text.replacen('1', "2", 1)), [Some("A".into())]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_caption_reads_back(title in "[ a#\"\\\\\n\u{a0}1x-]{1,8}", story in "[ a-z#\n]{1,200}") {
        for (text, format) in [(MAZE, Format::Grid), (SIGNS, Format::Grid), (MAZE, Format::Json)] {
            let mut original = board(text);
            original.set_caption(Caption::new(Some(title.clone()), Some(story.clone())));
            let saved = write(&original, format).unwrap();
            prop_assert_eq!(board(&saved).caption().clone(), original.caption().clone(), "{}", saved);
        }
    }
}
