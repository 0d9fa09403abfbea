//! `pack.html` is stored without its engine, which pz never reads back and which is 900 KB.

use crate::support::Folder;

const FIXTURES: &str = "tests/fixtures/release-0.3";

fn saved() -> Folder {
    Folder::new().with_copy(FIXTURES, "")
}

#[test]
fn mazes_with_a_makers_rules_open() {
    let checks = r#"
        load maze("1kk-D--\n-b~~-sE\n2-$-*-g\n" + join([
          "where", "k is ice called key", "D is barrier called door", "~ is ice called thin-ice",
          "$ is ice called coin", "s is stop called plate", "o is hole", "* is gem", "b is box",
          "E is creature called guard", "on enter key by player: it becomes ground, gain key",
          "on bump door if have key: it becomes ground, spend key", "on leave thin-ice: it becomes hole",
          "on enter coin: it becomes ground, mover turns right",
          "on move if no player on plate: guard steps toward p2", "on bump player by guard: lose",
          "mode team", "within 20", "win no coin and p1 on goal",
        ], "\n"))
        let start = board
        slide p1 right
        let played = board
        for name in ["reactions.txt", "reactions.json", "reactions.pz"] {
          load name
          expect [board, held.key, title, story] == [played, 1, "Every rule", "Keys, guards and thin ice."]
          for look in ["key looks 🔑", "guard looks ▶ red", "door looks #804000"] { expect look in render("grid") }
        }
        undo; expect board == start
        load "together.txt"; apply "r"; expect [position(p1), position(p2)] == [r1c3, r2c4]
        load "crates.xsb"; expect [letters(solution()), piece(r3c3) != none] == ["r", true]
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn grids_with_long_clues_open() {
    let checks = r#"
        load blank_sudoku(6)
        let [row, col] = [[cell(1, c) for c in 1..6], [cell(r, 1) for r in 1..6]]
        for each in [
          ["skyscraper", 2, row], ["xsum", 9, col], ["index", 1, row], ["regionsum", r2c2, r2c3, r2c4],
          ["entropic", r3c1, r3c2, r3c3], ["modular", 3, r3c4, r3c5, r3c6], ["zipper", r4c1, r4c2, r4c3],
          ["lockout", 3, r4c4, r4c5, r4c6], ["doublearrow", r5c1, r5c2, r5c3], ["slowthermo", r5c4, r5c5, r5c6],
          ["nabner", r6c1, r6c2], ["whisper", 2, r5c4, r5c5, r6c5, r6c4, r5c4],
        ] { clue each }
        expect boards("clues.fpuzzles") == [board]
        for each in [["room", 3, row], ["sumline", 7, r6c3, r6c4, r6c5], ["product", 12, r2c5, r2c6]] { clue each }
        clue fn(total, value) { (total + value) % 7 }, [r1c1, r1c2, r2c3], start: 0, accept: fn(total) { total == 0 },
          name: "sevens", says: "Add up to \"7\" or 14.", look: "line orange", label: "7"
        let whole = [board, clues]
        for name in ["clues.txt", "clues.json", "clues.pz"] { load name; expect [board, clues] == whole }
    "#;
    saved().eval(checks).prints("");
}

#[test]
fn collections_open() {
    let checks = r#"
        load "reactions.pz"; reset
        for name in ["pack.txt", "pack.html"] {
          expect boards(name) == [board] + boards("crates.xsb") + boards("clues.txt")
          expect [with b { title } for b in boards(name)] == ["Every rule", none, "1234"]
        }
    "#;
    saved().eval(checks).prints("");
}

#[cfg(unix)]
#[test]
fn the_progress_opens() {
    use crate::support::PZ;
    use crate::support::terminal::Terminal;

    let folder = saved().with_copy(FIXTURES, ".local/state/pz");
    let mut command = folder.command(PZ);
    command.args(["play", "played.txt"]);
    let terminal = Terminal::of(command);
    terminal.wait_for("2 of 3 solved, 1 at par").wait_for("helped");
    terminal.press("\r").wait_for("(2)").wait_for("³⁴").press("r").wait_for("¹³⁴");
}

#[cfg(unix)]
#[test]
fn a_class_sheet_is_carried_on() {
    let folder = saved().with("bo/part01.pz", "load args[1]; show as result");
    let seed = folder.read("grades/seed.txt");
    let command =
        "pz grade bo --part onePlayerOneSlide=30 --run 'pz part01.pz' --out grades --force";
    folder.shell(command).exits(0);
    let sheet = folder.read("grades/grades.csv");
    assert!(["ada,30,30", "josé,30,30", "bo,"].iter().all(|row| sheet.contains(row)), "{sheet}");
    assert_eq!(folder.read("grades/seed.txt"), seed);
}
