use proptest::prelude::*;

use super::*;
use crate::formats::{note_edit, write};
use crate::rules::samples::{any_game_with_reactions, seeded};
use crate::rules::{Limit, Maze};

const KEYS: &str =
    "1k-Dg\nwhere\n k is ice called key\n D is barrier called door\n L is crate called log\n";

fn maze(text: &str) -> Maze {
    board(text).maze().unwrap().clone()
}

fn refusal(notes: &str) -> Diagnostic {
    read_as(&format!("{KEYS}{notes}\n"), Hint::default()).unwrap_err()
}

fn noted(maze: &Maze, text: &str, is_added: bool) -> Result<Maze, Diagnostic> {
    let mut maze = maze.clone();
    maze.edit(note_edit(&maze, text, is_added)?.0).unwrap();
    Ok(maze)
}

#[test]
fn a_mistake_in_a_rule_is_an_error_at_its_word() {
    for (note, word, near) in [
        ("on enter kye: lose", "kye", Some("key")),
        ("on entr key: lose", "entr", Some("enter")),
        ("on enter key: it become ground", "become", Some("becomes")),
        ("on enter key: gian key", "gian", Some("gain")),
        ("on enter key: gain coin, spend coim", "coim", Some("coin")),
        ("on bump door if have key: lose", "key", None),
        ("on bump: it becomes ground", "it", None),
        ("on move: it becomes ground", "it", None),
        ("on move by p1: lose", "by", None),
        ("on move: mover stops", "mover", None),
        ("on leave key: mover stops", "stops", None),
        ("on enter key: mover becomes nothing", "mover", None),
        ("on bump piece: it becomes log", "it", None),
        ("on enter gem: it becomes ground", "it", None),
        ("on enter key: key becomes goal", "goal", None),
        ("on enter key: log becomes lgo", "lgo", Some("log")),
        ("on enter key: p1 slides up", "slides", None),
        ("on enter log: lose", "log", None),
        ("on enter key by box: lose", "box", None),
        ("on enter key lose", "lose", None),
        ("on enter key: lose lose", "lose", None),
        ("win no kye", "kye", Some("key")),
        ("win have 100 key", "100", None),
        ("kye looks red", "kye", Some("key")),
        ("key looks redd", "redd", None),
        ("key looks red blue", "blue", None),
        ("s is stop called on", "on", None),
        ("s is stop called a_b", "a_b", None),
        ("s is stop caled sand", "caled", Some("called")),
        ("* is gem called ruby", "called", None),
        ("- is hole", "hole", None),
        ("s is stop called key", "s is stop called key", None),
    ] {
        let error = refusal(note);
        assert_eq!(
            (error.code, pointed_at(&error), error.suggestion()),
            (Code::BadNote, word, near),
            "{note}"
        );
    }
}

#[test]
fn or_and_not_are_met_with_what_to_write_instead() {
    for (note, advice) in [
        ("on move if some key or some door: lose", "one reaction for each case"),
        ("on enter key or door: lose", "one reaction for each case"),
        ("on enter key by p1 or log: lose", "one reaction for each case"),
        ("win no key or no door", "`win have done`"),
        ("on move if not some key: lose", "use `no`"),
    ] {
        assert!(refusal(note).help.as_ref().unwrap().contains(advice), "{note}");
    }
}

#[test]
fn a_reaction_that_can_never_happen_gets_a_warning() {
    let warned = |notes| warnings(&format!("{KEYS}{notes}\n"));
    for idle in [
        "on enter door: lose",
        "on bump key: lose",
        "on leave hole: lose",
        "on bump by creature: lose",
        "on move if some key and no key: lose",
        "on enter key by p2: lose",
        "on bump p3: lose",
        "on move: log steps toward p2",
        "on move if p1 beside p2: lose",
        "win p2 on key",
    ] {
        assert_eq!(warned(idle), [Code::IdleReaction], "{idle}");
        let json = write(&board(&format!("{KEYS}{idle}\n")), Format::Json).unwrap();
        assert_eq!(warnings(&json), [Code::IdleReaction], "{json}");
    }
    assert_eq!(
        warned("on bump by creature: lose\non move: creature steps up\non bump door: lose"),
        []
    );
}

#[test]
fn limits_are_reached_and_not_passed() {
    let symbol = |n: usize| char::from_u32(0x4e00 + n as u32).unwrap();
    let lines =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let notes = |limit, count: usize| match limit {
        Limit::Names => lines(count - 3, &|n| format!("{} is stop called t{n}\n", symbol(n))),
        Limit::Counts => lines(count, &|n| format!("on move: gain c{n}\n")),
        Limit::Reactions => "on move: lose\n".repeat(count),
        Limit::NameLength => format!("s is stop called {}", "n".repeat(count)),
        _ => format!("on move: lose{}", ", lose".repeat(count - 1)),
    };
    for limit in [Limit::Names, Limit::Counts, Limit::Reactions, Limit::NameLength, Limit::Parts] {
        let full = board(&format!("{KEYS}{}\n", notes(limit, limit.most())));
        assert_eq!(board(&drawing(&full)), full);
        let error = refusal(&notes(limit, limit.most() + 1));
        assert_eq!((error.code, &error.message), (Code::Limit, &limit.in_words()));
    }
}

#[test]
fn spelling_and_order_do_not_count() {
    let plain = maze(&format!("{KEYS} on enter key by player: it becomes ground, gain key\n"));
    let other = maze(
        "1?-!g\nwhere\n ON Enter KEY BY player :it becomes ice,gain key # take it\n key looks 🔑 #ffd700\n\
         ! is barrier called door\n c is crate called log\n ? is ice called key\n",
    );
    assert_eq!((&plain, plain.canonical()), (&other, other.canonical()));
    assert!(drawing(&Board::Maze(other)).contains("key looks 🔑 #ffd700\n"));
}

#[test]
fn a_note_is_added_replaced_and_removed() {
    let start = maze(KEYS);
    let reacting = noted(&start, "on enter key: door becomes ice", true).unwrap();
    assert_eq!(reacting, maze(&format!("{KEYS} on enter key: door becomes ground")));
    assert_eq!(noted(&reacting, "on enter key:door becomes ground", false).unwrap(), start);
    let team = noted(&noted(&start, "mode alone", true).unwrap(), "mode team", true).unwrap();
    assert_eq!(team, maze(&format!("{KEYS} mode team")));
    let sticky = noted(&start, "k is stop called key", true).unwrap();
    assert_eq!(sticky, maze(&KEYS.replace("k is ice", "k is stop")));
    for (maze, text, is_added) in [
        (&start, "k is hole", true),
        (&start, "k is ice called key", false),
        (&team, "mode alone", false),
        (&reacting, "on leave key: door becomes ground", false),
    ] {
        assert_eq!(noted(maze, text, is_added).unwrap_err().code, Code::BadNote, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_reads_back_after_every_move((mut maze, slides) in any_game_with_reactions()) {
        for slide in slides {
            let before = maze.clone();
            maze.slide(slide).unwrap();
            prop_assert_eq!(before == maze, before.canonical() == maze.canonical());
            for format in [Format::Grid, Format::Json] {
                let text = write(&Board::Maze(maze.clone()), format).unwrap();
                let again = self::maze(&text);
                prop_assert_eq!((&again, again.is_over()), (&maze, maze.is_over()), "{}", text);
            }
        }
    }
}
