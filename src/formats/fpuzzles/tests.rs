use proptest::prelude::*;
use serde_json::Value;

use super::packing::{pack, unpack};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::formats::{Format, ReadOptions, Reading, drawing, read, write};
use crate::rules::samples::{any_clued_sudoku, any_sudoku, seeded};
use crate::rules::{Board, Cell, Square, Sudoku};

fn reading(text: &str) -> Result<Reading, Diagnostic> {
    read(&Source::new("puzzle", text), ReadOptions::default())
}

/// An empty 4×4 with these keys.
fn puzzle(keys: &str) -> String {
    format!(r#"{{"size": 4, "grid": [{}], {keys}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

fn packed(keys: &str) -> String {
    pack(&puzzle(keys))
}

fn grid(text: &str) -> Sudoku {
    let Board::Sudoku(sudoku) = reading(text).unwrap().boards.remove(0) else { panic!() };
    sudoku
}

#[test]
fn each_constraint_becomes_its_clues() {
    for (keys, notes) in [
        (r#""diagonal+": true, "diagonal-": true, "antiking": false"#, "diagonals"),
        (r#""diagonal+": true"#, "region r1c4 r2c3 r3c2 r4c1"),
        (
            r#""negative": ["xv", "ratio"], "nonconsecutive": true"#,
            "nonxv; nondouble; nonconsecutive",
        ),
        (r#""killercage": [{"cells": ["R1C1", "R2C1"], "value": 3}]"#, "cage 3 r1c1 r2c1"),
        (r#""killercage": [{"cells": ["R1C1", "R2C2"], "value": ""}]"#, "region r1c1 r2c2"),
        (
            r#""littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "4"}]"#,
            "sum 4 r1c2 r2c1",
        ),
        (r#""xv": [{"cells": ["R1C1", "R1C2"], "value": "v"}, {"cells": []}]"#, "sum 5 r1c1 r1c2"),
        (
            r#""sandwichsum": [{"cell": "R2C5", "value": "0"}, {"cell": "R0C1"}]"#,
            "sandwich 0 r2c1 r2c2 r2c3 r2c4",
        ),
        (r#""ratio": [{"cells": ["R1C1", "R1C2"]}]"#, "ratio 2 r1c1 r1c2"),
        (r#""clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}]"#, "same r1c1 r3c3"),
        (
            r#""arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2"], ["R1C1", "R1C2"], ["R1C1"]]}]"#,
            "arrow r1c1 r2c2; arrow r1c1 r1c2",
        ),
        (
            r#""whispers": [{"lines": [["R1C1", "R1C2", "R2C1", "R1C1"]]}]"#,
            "whisper 2 r1c1 r1c2 r2c1 r1c1",
        ),
        (
            r#""renban": [{"lines": [["R1C1", "R1C2", "R2C1", "R1C1"]]}]"#,
            "renban r1c1 r1c2 r2c1 r1c1",
        ),
        (r#""skyscraper": [], "solution": [1], "source": "me""#, ""),
    ] {
        let clues: Vec<String> =
            grid(&puzzle(keys)).clues().iter().map(ToString::to_string).collect();
        assert_eq!(clues.join("; "), notes);
    }
}

#[test]
fn a_minimum_is_less_than_its_neighbours_but_for_other_minima() {
    let sudoku = grid(&puzzle(r#""minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]"#));
    let signs: Vec<String> = sudoku.signs().map(|(a, b)| format!("{a}<{b}")).collect();
    assert_eq!(signs, ["r1c1<r2c1", "r1c2<r1c3", "r1c2<r2c2"]);
}

#[test]
fn links_of_each_kind_are_read_a_line_each() {
    let text = packed(r#""antiknight": true"#);
    let escaped = text.replace('+', "%2B").replace('/', "%2F");
    let file = format!(
        "# Three of a kind\n{text}\nsee https://sudokupad.app/fpuzzles{escaped}?a=b\n\nhttps://f-puzzles.com/?load={text}\n"
    );
    assert_eq!(reading(&file).unwrap().boards, vec![Board::Sudoku(grid(&text)); 3]);
}

#[test]
fn a_link_above_a_grid_is_only_its_title() {
    let file = format!("https://f-puzzles.com/?load={}\n1-\n--\n", packed(r#""antiking": true"#));
    assert_eq!(drawing(&Board::Sudoku(grid(&file))), "1-\n--\n");
}

#[test]
fn what_may_stand_for_a_rule_is_noted_as_left_out() {
    let renban = r#""renban": [{"lines": [["R1C1", "R1C2"]]}]"#;
    let line = |tag, end| format!(r#"{renban}, "line": [{{"lines": [["R1C1", "{end}"]], {tag}}}]"#);
    let first_cell = |cell| puzzle(r#""title": """#).replacen("{}", cell, 1);
    for (text, parts) in [
        (
            puzzle(r#""line": [{}, {}], "text": [{}], "circle": []"#),
            "`line` drawings and `text` drawings",
        ),
        (puzzle(&line(r#""isNewConstraint": true"#, "R1C2")), ""),
        (puzzle(&line(r#""fromConstraint": "Renban""#, "R1C2")), ""),
        (puzzle(&line(r#""fromConstraint": "Renban""#, "R2C1")), "`line` drawings"),
        (puzzle(&line(r#""fromConstraint": "Zipper Line""#, "R1C2")), "`line` drawings"),
        (puzzle(r#""cage": [{"cells": [], "value": "msgcorrect: Well done"}]"#), ""),
        (puzzle(r#""negative": ["foglight"]"#), "`foglight` drawings"),
        (puzzle(r#""sandwichsum": [{"cell": "R0C1"}]"#), "unfinished `sandwichsum`"),
        (
            puzzle(r#""killercage": [{"cells": ["R1C1", "R2C2"], "value": "?"}]"#),
            "`killercage` labels that are no sums",
        ),
        (first_cell(r##"{"c": "#A8A8A8"}"##), "cell colours"),
        (first_cell(r#"{"region": -1}"#), "negative `region` numbers"),
    ] {
        let omissions = reading(&text).unwrap().omissions;
        assert_eq!(omissions.first().map_or("", |it| &it.parts), parts, "{text}");
    }
}

const SOLVED: &str = "1234341221434321";

/// A grid that is filled with values that are not given.
fn filled(keys: &str) -> String {
    let fill = |text: String, value| text.replacen("{}", &format!(r#"{{"value": {value}}}"#), 1);
    SOLVED.chars().fold(puzzle(keys), fill)
}

#[test]
fn a_filled_grid_is_the_setters_answer_unless_pz_wrote_it() {
    let mut game = grid(&filled(r#""ruleset": "None.""#));
    assert!(game.squares().iter().all(|&square| square == Square::Empty));
    for (cell, value) in game.shape().cells().zip(SOLVED.bytes()) {
        game.set_square(cell, Square::Placed(value - b'0'));
    }
    let mut json = exported(&game).unwrap();
    assert_eq!(grid(&pack(&json.to_string())).squares(), game.squares());
    // As release 0.2 wrote it.
    json.as_object_mut().unwrap().remove("pz");
    assert_eq!(grid(&pack(&json.to_string())).squares(), game.squares());
}

#[test]
fn a_stored_solution_is_kept_while_it_solves_the_puzzle() {
    let (mut game, values) = (grid(&filled(r#""title": "A""#)), SOLVED.bytes().map(|it| it - b'0'));
    assert_eq!(game.stored_solution(), Some(&Vec::from_iter(values)[..]));
    let link = exported(&game).unwrap().to_string();
    assert_eq!(grid(&link).stored_solution(), game.stored_solution());
    game.set_square(Cell::new(1, 1), Square::Given(2));
    assert_eq!(game.stored_solution(), None);
    assert!(exported(&game).unwrap().get("solution").is_none());
}

#[test]
fn a_stored_solution_must_keep_the_rules() {
    let falling = r#""thermometer": [{"lines": [["R4C1", "R4C2", "R4C3"]]}]"#;
    for text in [
        filled(falling),
        puzzle(&format!(r#"{falling}, "solution": "{SOLVED}""#)),
        puzzle(&format!(
            r#"{falling}, "solution": {:?}"#,
            SOLVED.matches(char::is_numeric).collect::<Vec<_>>()
        )),
        puzzle(&format!(r#"{falling}, "cage": [{{"value": "solution: {SOLVED}"}}]"#)),
    ] {
        let error = reading(&text).unwrap_err();
        assert_eq!(error.message, "the stored solution breaks the thermo r4c1-r4c3");
    }
}

#[test]
fn disjoint_groups_follow_the_regions() {
    let regions = "001022112".chars().map(|region| format!(r#"{{"region": {region}}}"#));
    let rows = Vec::from_iter(regions).chunks(3).map(|row| row.join(",")).collect::<Vec<_>>();
    let text = format!(r#"{{"disjointgroups": true, "grid": [[{}]]}}"#, rows.join("],["));
    let groups = Vec::from_iter(grid(&text).clues()[3..].iter().map(ToString::to_string));
    assert_eq!(groups, ["region r1c1 r1c3 r2c2", "region r1c2 r3c1 r2c3", "region r2c1 r3c2 r3c3"]);
}

fn exported(sudoku: &Sudoku) -> Result<Value, Diagnostic> {
    let link = write(&Board::Sudoku(sudoku.clone()), Format::Fpuzzles)?;
    let json = unpack(link.split_once("load=").unwrap().1, &mut 1_000_000)?;
    Ok(serde_json::from_str(&json).unwrap())
}

fn noted(notes: &str) -> Sudoku {
    grid(&format!("{}where\n{notes}\n", "----\n".repeat(4)))
}

#[test]
fn a_player_is_shown_what_the_sites_do_not_draw() {
    for (notes, labels, words) in [
        ("among 1 3 r1c1", &["1 3"][..], "small values"),
        ("whisper 3 r1c1 r1c2", &["3"], "A number on it replaces the 2."),
        ("renban r1c1 r3c3", &["a", "a"], "Cells marked a"),
        ("same r1c1 r3c3\nsame r1c2 r4c4", &["a", "b", "a", "b"], "Cells marked a or b"),
        ("thermo r1c1 r1c2\nodd r1c1", &[], "The odd clue at r1c1 (r1c1) takes"),
        ("renban r1c1 r1c2\nwhisper 2 r1c1 r1c2", &[], "The renban r1c1-r1c2 (r1c1 r1c2)"),
        ("antiking\nstory Have fun.", &[], "Have fun.\n\nEach row"),
    ] {
        let json = exported(&noted(notes)).unwrap();
        let texts = json["text"].as_array().into_iter().flatten();
        assert_eq!(Vec::from_iter(texts.map(|it| it["value"].as_str().unwrap().trim())), labels);
        assert!(json["ruleset"].as_str().unwrap().contains(words), "{json}");
        assert!(reading(&json.to_string()).unwrap().omissions.is_empty(), "{json}");
    }
}

#[test]
fn what_would_look_like_another_clue_is_refused() {
    for notes in [
        "thermo r1c1 r1c3",
        "arrow 2 r1c2 r1c1 r2c1 r3c1",
        "cage 4 r1c1 r3c3",
        "nonxv\nsum 7 r1c1 r1c2",
    ] {
        assert_eq!(exported(&noted(notes)).unwrap_err().code, Code::LossyFormat, "{notes}");
    }
}

#[test]
fn words_lose_only_what_a_terminal_would_obey() {
    let sudoku = grid(&puzzle(
        r#""title": "<b>\u001b[2J\n{x}", "author": "A & B", "ruleset": "One.\n\nTwo.""#,
    ));
    assert_eq!(sudoku.caption.title(), Some("<b> [2J {x}"));
    assert_eq!(sudoku.caption.story(), Some("By A & B\nOne.\nTwo."));
    let link = write(&Board::Sudoku(sudoku.clone()), Format::Fpuzzles).unwrap();
    assert_eq!(grid(&link).caption, sudoku.caption);
}

#[test]
fn what_cannot_be_read_is_named() {
    let whole = packed(r#""antiking": true"#);
    for (text, words) in [
        (packed(r#""skyscraper": [{}]"#), "`skyscraper`"),
        (packed(r#""torus": true"#), "`torus`"),
        (packed(r#""negative": ["ratio"], "ratio": [{"value": "3"}]"#), "`negative ratio 3`"),
        (packed(r#""odd": [{"cell": "R5C1"}]"#), "r5c1 is off"),
        (packed(r#""odd": {"cell": "R1C1"}"#), "invalid type"),
        (packed(r#""ratio": [{"cells": ["R0C1", "R1C1"]}]"#), "`ratio`"),
        (whole[..whole.len() - 9].to_owned(), "cut short"),
        ("https://f-puzzles.com/?id=y4abcdef".to_owned(), "does not hold"),
    ] {
        let error = reading(&text).unwrap_err();
        assert!(error.message.contains(words) && !error.labels.is_empty(), "{}", error.message);
    }
}

#[test]
fn what_would_unpack_past_the_limit_is_refused() {
    let bomb = pack(&"a".repeat(5000));
    assert_eq!(unpack(&bomb, &mut 4999).unwrap_err().code, Code::Limit);
    assert_eq!(unpack(&bomb, &mut 5000).unwrap().len(), 5000);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn unpacking_undoes_packing(text in "[abé😀]{0,300}|\\PC{0,80}") {
        prop_assert_eq!(unpack(&pack(&text), &mut 1000).unwrap(), text);
    }

    #[test]
    fn signs_come_back_as_signs(sudoku in any_sudoku(2..=12)) {
        prop_assert_eq!(grid(&write(&Board::Sudoku(sudoku.clone()), Format::Fpuzzles).unwrap()), sudoku);
    }

    #[test]
    fn a_clue_comes_back_with_its_meaning_or_is_refused((puzzle, mut full) in any_clued_sudoku(4..=6)) {
        puzzle.clues().iter().for_each(|clue| full.remove_clue(clue));
        for clue in puzzle.clues() {
            let mut sent = full.clone();
            sent.add_clue(clue.clone());
            sent.set_square(*clue.cells().last().unwrap_or(&Cell::new(2, 2)), Square::Empty);
            match write(&Board::Sudoku(sent.clone()), Format::Fpuzzles) {
                Ok(link) => prop_assert_eq!(allowed(grid(&link), clue.cells()), allowed(sent, clue.cells()), "{}", clue),
                Err(error) => prop_assert_eq!(error.code, Code::LossyFormat),
            }
        }
    }
}

/// What each cell would accept if only these and the first row were filled.
fn allowed(mut sudoku: Sudoku, cells: &[Cell]) -> Vec<Vec<u8>> {
    let all: Vec<Cell> = sudoku.shape().cells().collect();
    all.iter()
        .filter(|cell| !cells.contains(cell) && cell.row > 1)
        .for_each(|&cell| sudoku.set_square(cell, Square::Empty));
    all.into_iter().map(|cell| sudoku.candidates(cell).collect()).collect()
}
