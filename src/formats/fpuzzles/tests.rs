use proptest::prelude::*;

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
            "whisper 2 r1c1 r1c2 r2c1; whisper 2 r2c1 r1c1",
        ),
        (r#""renban": [{"lines": [["R1C1", "R1C2", "R2C1", "R1C1"]]}]"#, "renban r1c1 r1c2 r2c1"),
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
fn decoration_gives_one_warning_unless_it_only_draws_a_constraint() {
    let warnings = |keys| reading(&packed(keys)).unwrap().warnings.len();
    assert_eq!(warnings(r#""line": [{}, {}], "text": [{}]"#), 1);
    assert_eq!(warnings(r#""line": [{"isNewConstraint": true}], "text": []"#), 0);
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
        (
            packed(r#""killercage": [{"cells": ["R1C1"], "value": ">3"}]"#),
            "\">3\" is no whole number",
        ),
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
