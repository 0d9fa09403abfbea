use crate::support::Folder;

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let script =
        "# café\nload maze(\"\"\"\n  1-g\n\"\"\")\nprint \"é {join([rows, -1], \", \")}\", 'x'\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{script}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants = [
        format!("\u{feff}{script}").into_bytes(),
        script.replace('\n', "\r\n").into_bytes(),
        script.replace('\n', "\r").into_bytes(),
        script
            .replace('"', "”")
            .replace('\'', "’")
            .replace("-1", "−1")
            .replace("print ", "print\u{a0}")
            .into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        let folder = Folder::new().with("a.pz", &variant);
        folder.pz(&["a.pz"]).prints("é 1, -1 x\n");
    }
}

#[test]
fn a_rewritten_script_keeps_its_encoding() {
    let encode = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let folder = Folder::new().with("a.pz", encode("\u{feff}expect 'é'=='e'\n"));
    folder.pz(&["test", "--bless"]).exits(0);
    folder.pz(&["fmt", "."]).exits(0);
    assert_eq!(std::fs::read(folder.path("a.pz")).unwrap(), encode("\u{feff}expect 'é' == 'é'\n"));
}

#[test]
fn a_saved_script_rebuilds_the_game_from_any_start() {
    let games = [
        "load with sample_maze() { slide down; board }; moves = 'ud'; apply 'ur'; edit r2c4 p3; slide p1 up; players p3 apply 'rd'",
        "load maze('1-g2'); apply 'rlr'; slide p1 left",
        "load sample_maze(); apply 'udlr' * 100; undo 3",
        "load with sample_sudoku() { place 2 at 5; board }; apply [[99, 1], [r9c9, 0], [9, 1]]; unsign 1 2; sign 1 < 5; edit 1 none",
    ];
    for game in games {
        let folder = Folder::new();
        let state = "print history; show as json; show as svg; undo 2; show as json";
        let before = folder.eval(&format!("{game}; save 'game.pz'; {state}"));
        folder.pz(&["game.pz"]).prints("");
        folder.eval(&format!("load 'game.pz'; {state}")).prints(&before.exits(0).stdout);
    }
}

#[test]
fn convert_takes_its_format_from_the_extension_or_a_flag() {
    let folder = Folder::new()
        .with("two.txt", "4...3.....242.3.\n1...............\n")
        .with_copy("examples", "");
    folder.pz(&["convert", "sudoku.txt", "out/s.json"]).prints("");
    folder.pz(&["convert", "out/s.json", "-"]).prints(&folder.read("sudoku.txt"));
    folder.pz(&["convert", "two.txt", "two.gts"]).prints("");
    folder.pz(&["convert", "two.gts", "-", "--to", "line"]).prints(&folder.read("two.txt"));
    folder.pz(&["convert", "two.gts", "-", "--as", "line"]).exits(2).warns("`--to line`");
    folder.pz(&["convert", "two.txt", "two.svg"]).fails_with("many-puzzles");
    folder.pz(&["convert", "sudoku.txt", "s.line"]).fails_with("lossy-format");
    assert!(!folder.path("s.line").exists());
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("real.txt", "old");
    std::fs::set_permissions(folder.path("real.txt"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.eval("write('link.txt', 'new')").prints("");
    assert_eq!(folder.read("real.txt"), "new");
    assert_eq!(folder.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_and_no_other() {
    let folder = Folder::new().with("m.txt", "old");
    folder
        .shell("ulimit -f 4; pz -e 'load blank_maze(200, 200); save \"m.txt\"'")
        .fails_with("cannot-write");
    assert_eq!((folder.read("m.txt"), folder.names_in("")), ("old".into(), vec!["m.txt".into()]));
}

#[test]
fn control_characters_never_reach_the_terminal_in_a_report() {
    let folder = Folder::new()
        .with("m.txt", "xxxx\nx1\x1b]0;\x07gx\nxxxx")
        .with("a.pz", "test '\x1b[2J' { print '\x1b'; expect '\x1b\u{9b}' == '\x08\\n' }");
    for run in [
        folder.eval("load 'm.txt'"),
        folder.pz(&["test"]),
        folder.pz(&["a.pz"]),
        folder.eval("load '\x1b[2J'"),
    ] {
        let shown = if run.stderr.is_empty() { &run.stdout } else { &run.stderr };
        assert!(
            shown.contains("Error") && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}

#[test]
fn a_long_list_is_answered_up_to_a_damaged_line() {
    let (puzzle, answer) = ("4...3.....242.3.", "4213314213242431\n");
    let list = format!("{puzzle} {}\n", "#".repeat(1000)).repeat(1500);
    let folder =
        Folder::new().with("long.txt", &list).with("bad.txt", format!("{list}4...3.\n{list}"));
    folder.pz(&["solve", "long.txt"]).prints(&answer.repeat(1500));
    let run = folder.pz(&["solve", "bad.txt"]);
    run.exits(2).warns("bad.txt:1501:1");
    assert!((1000..=1500).contains(&run.stdout.lines().count()));
}
