use crate::support::Folder;

const CHECKS_0_1: &str = r#"
    let start = maze("xxxxxxxxx\nx1------x\nx--x--x-x\nxx--xxx-x\nx--x-x2-x\nx---gx--x\nxxxxxxxxx")
    let played = with start { edit r2c5 "x"; apply "dur"; slide p1 up; board }
    load "maze.txt"; expect board == start
    load "maze.scm"; expect [board, moves] == [start, "durudur"]
    load "maze.solution"; expect board == played
    load "maze.json"; expect [board, turn, moves] == [played, p2, "durudur"]
    load "maze.pz"; expect [board, letters(history), moves] == [played, "duru", "durudur"]
    reset; expect board == start

    load "sudoku.txt"; expect [len(signs), content(r3c4), count_solutions()] == [24, 4, 1]
    let grid = board
    let filled = with grid { unsign r1c1 r1c2; place 2 at r1c2; board }
    load "sudoku.gts"; expect [board, moves] == [grid, [[5, 2], [9, 1]]]
    load "sudoku.json"; expect [board, moves] == [filled, [[5, 2], [9, 1]]]
    load "sudoku.pz"; expect [board, history] == [filled, [[r1c2, 4], [r1c2, 2]]]
    load "sudoku.solution"; expect render("grid") == "42--\n3---\n--24\n2-3-\n"
    load "classic.line"; expect render("grid") == "4---\n3---\n--24\n2-3-\n"
    load "futoshiki.unequal"; expect [signs, content(r3c1)] == [[[r1c1, r1c2], [r1c3, r2c3]], 2]
"#;

#[test]
fn files_of_release_0_1_open() {
    let folder = Folder::new().with_copy("tests/fixtures/release-0.1", "");
    folder.eval(CHECKS_0_1).prints("");
}

#[cfg(unix)]
#[test]
fn the_history_of_release_0_1_opens() {
    let folder = Folder::new().with_copy("tests/fixtures/release-0.1", ".local/state/pz");
    let terminal = crate::support::terminal::Terminal::open(&folder, &[]);
    terminal.press("\x1b[A").wait_for("if true {\n  print \"kept\"\n}");
}
