use serde_json::Value;

use crate::support::Folder;

const FIXTURES: &str = "tests/fixtures/release-0.2";

fn saved() -> Folder {
    Folder::new().with_copy(FIXTURES, "")
}

#[test]
fn course_mazes_open() {
    let checks = r#"
        let start = maze("xxxxxx\nx1--2x\nx-x--x\nx--g-x\nxxxxxx")
        let played = with start { slide p1 down; board }
        for name in ["maze.txt", "maze.csv"] { load name; expect [board, moves] == [start, ""] }
        for name in ["maze.scm", "maze.prolog", "course.maze.scm"] {
          load name; expect [board, moves] == [start, "rdl"]
        }
        load "maze.solution"; expect board == played
        load "maze.json"; expect [board, turn, moves] == [played, p2, "rdl"]
        load "maze.pz"; expect [board, letters(history), moves] == [played, "d", "rdl"]
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn grids_with_signs_open() {
    let checks = r#"
        load "sudoku.txt"; expect [len(signs), signs[1], content(r3c4)] == [24, [r1c2, r1c1], 4]
        let [start, plan] = [board, [[5, 2], [9, 1]]]
        let played = with start { place 2 at r1c2; board }
        for name in ["sudoku.gts", "sudoku.prolog", "course.game.gts"] {
          load name; expect [board, moves] == [start, plan]
        }
        load "sudoku.json"; expect [board, moves] == [played, plan]
        erase r1c2; expect board == start
        load "sudoku.fpuzzles"; expect board == played
        erase r1c2; expect board == start
        load "sudoku.pz"; expect [board, history, moves] == [played, [[r1c2, 2]], plan]
        load "sudoku.solution"; expect render("grid") == "42--\n3---\n--24\n2-3-\n"
        for name in ["classic.line", "classic.csv"] {
          load name; expect render("grid") == "4---\n3---\n--24\n2-3-\n"
        }
        load "futoshiki.unequal"; expect [signs, content(r3c1)] == [[[r1c1, r1c2], [r1c3, r2c3]], 2]
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn mazes_with_notes_open() {
    let checks = r#"
        load maze("1-----\n-----s\n-----g\nwhere\ns is stop")
        edit r1c6 "goal"; edit r1c3 "stop"; edit r1c4 "gem"; edit r2c1 "hole"; edit [r2c2, r3c2] "portal"
        edit r2c3 "right left down up"; edit r2c4 "crate"; edit r3c1 "right"; edit r3c3 "x"; edit r2c6 p2
        wall r1c3 r1c4; wall r1c5 r2c5
        rules mode: "team", win: p2, within: 8
        let start = board
        let words = "The lake is frozen, but for one patch of sand. Two friends set out across it at dawn."
        for name in ["notes.txt", "notes.json"] {
          load name; expect [board, title, story] == [start, "Thin ice", words]
        }
        let played = with board { slide p1 right; wall r3c4 r3c5; rules win: "all"; edit r3c5 "gem"; board }
        load "notes.pz"; expect [board, letters(history), title] == [played, "r", "Thin ice"]

        let fallen = with maze("1-t*g\nwhere\nt is ice ice ice hole\n* is gem\nmode alone\nwin gems") {
          slide p1 right
          board
        }
        for name in ["fallen.txt", "fallen.json"] {
          load name
          expect [board, over, winner, title] == [fallen, true, none, "A fall # with\na line break"]
        }
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn grids_with_clues_open() {
    let checks = r#"
        load blank_sudoku(6)
        edit r6c1 1
        sign r4c1 < r4c2
        for each in [
          ["region", r1c1, r2c4, r3c5], ["diagonals"], ["antiknight"], ["antiking"], ["cage", 7, r1c1, r1c2],
          ["sum", 10, r2c1, r2c2], ["arrow", r3c1, r3c2, r3c3], ["sandwich", 5, r4c1, r4c2, r4c3, r4c4, r4c5, r4c6],
          ["thermo", r5c1, r5c2, r5c3], ["between", r6c1, r6c2, r6c3], ["renban", r1c4, r1c5, r1c6],
          ["whisper", 3, r2c4, r2c5], ["palindrome", r3c4, r4c5, r5c6], ["same", r1c3, r6c6],
          ["difference", 1, r5c4, r5c5], ["ratio", 2, r6c4, r6c5], ["nonconsecutive"], ["nondouble"], ["nonxv"],
          ["odd", r2c6], ["even", r3c6], ["among", 1, 2, r4c6], ["quad", 1, 2, r1c1, r1c2, r2c1, r2c2],
        ] { clue each }
        let linked = board
        clue fn(a, b) { a * b == 4 }, r1c1, r2c3
        let whole = board
        let words = ["Every kind", "By A. Setter\nNo grid obeys them all."]
        load "clues.fpuzzles"; expect [board, [title, story]] == [linked, words]
        for name in ["clues.txt", "clues.json", "clues.pz"] {
          load name; expect [board, [title, story]] == [whole, words]
        }
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn collections_open() {
    let checks = r#"
        let [classic, unequal] = boards("classic.line") + boards("futoshiki.unequal")
        for name in ["pack.txt", "pack.html"] {
          expect boards(name) == [maze("x1-g"), classic] + boards("notes.txt")
          expect [with b { title } for b in boards(name)] == ["First steps", "1234", "Thin ice"]
        }
        expect boards("pack.scm") == boards("maze.scm") + boards("sudoku.gts")
        expect boards("pack.line") == [classic, blank_sudoku(4)]
        expect boards("pack.unequal") == [unequal, unequal]
        expect boards("pack.fpuzzles") == [classic, unequal]
    "#;
    saved().eval(checks).prints("");
}

/// Later releases may add keys, and word their messages otherwise.
#[test]
fn the_report_of_tests_keeps_its_keys() {
    fn assert_kept(old: &Value, new: &Value) {
        match old {
            Value::Object(old) => old.iter().for_each(|(key, old)| match key.as_str() {
                "message" | "report" => assert!(new[key].is_string(), "{key}"),
                _ => assert_kept(old, &new[key]),
            }),
            Value::Array(old) => {
                assert_eq!(Some(old.len()), new.as_array().map(Vec::len));
                old.iter().enumerate().for_each(|(at, old)| assert_kept(old, &new[at]));
            }
            _ => assert_eq!(old, new),
        }
    }
    let suite = "test \"passes\" { print \"hello\" }\ntest \"fails\" { expect 1 + 1 == 3 }\n";
    let folder = saved().with("suite.pz", suite);
    let run = folder.pz(&["test", "--format", "json", "suite.pz"]);
    let [old, new] = [folder.read("report.json"), run.stdout].map(|text| text.parse().unwrap());
    assert_kept(&old, &new);
}

#[cfg(unix)]
#[test]
fn the_history_and_the_progress_open() {
    use crate::support::PZ;
    use crate::support::terminal::Terminal;

    let folder = saved().with_copy(FIXTURES, ".local/state/pz");
    Terminal::open(&folder, &[]).press("\x1b[A").wait_for(r#"print "kept \\ é""#);
    let mut command = folder.command(PZ);
    command.args(["play", "played.txt"]);
    let terminal = Terminal::of(command);
    terminal.wait_for("2 of 3 solved, 1 at par").press("\r").wait_for("(2)").wait_for("³⁴");
}
