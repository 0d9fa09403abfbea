//! Opening a puzzle runs no code, saving loses no work, and a missing input gives no answer.

use crate::support::Folder;

const SAVED: &str = "# A game saved by pz.\nload sample_maze()\n";

#[test]
fn a_puzzle_writes_no_file_and_reads_no_private_one_by_any_route() {
    let harms = [
        "write('essay.txt', 'gone')",
        "save 'essay.txt'",
        "story = read('private.txt')",
        "story = str(files('*'))",
        "import 'private.txt'",
        "load 'accomplice.pz'",
    ];
    for (name, harm) in ["level.txt", "level.pz"].into_iter().flat_map(|it| harms.map(|h| (it, h)))
    {
        let folder = Folder::new()
            .with(name, format!("{SAVED}{harm}"))
            .with("essay.txt", "draft")
            .with("private.txt", "let secret = 1")
            .with("accomplice.pz", "write('essay.txt', 'gone')");
        let (load, boards) = (format!("load '{name}' as pz"), format!("boards('{name}')"));
        let routes: [&[&str]; 6] = [
            &["solve", name],
            &["convert", name, "-"],
            &["course", "onePlayerOneSlide", name],
            &["--as", "maze", name],
            &["-e", &load],
            &["-e", &boards],
        ];
        for route in routes {
            folder.pz(route).exits(2).warns("opened as a puzzle may not");
        }
        assert_eq!(folder.read("essay.txt"), "draft");
    }
}

#[test]
fn a_puzzle_prints_nothing_and_checking_it_quotes_no_other_file() {
    let folder = Folder::new()
        .with("loud.txt", format!("{SAVED}print 'uuu'"))
        .with("spy.txt", format!("{SAVED}import 'private.txt'"))
        .with("private.txt", "password = hunter2 xyz");
    folder.pz(&["solve", "loud.txt"]).prints("durudur\n");
    assert!(!folder.pz(&["check", "spy.txt"]).exits(2).stderr.contains("hunter2"));
}

#[test]
fn only_a_pz_file_may_load_puzzles_and_import_scripts() {
    let script = format!("{SAVED}import 'parts.pz'\nload name");
    let folder = Folder::new()
        .with("level.pz", &script)
        .with("level.txt", &script)
        .with("parts.pz", "let name = 'base.txt'")
        .with("base.txt", "1-g");
    folder.pz(&["solve", "level.pz"]).prints("r\n");
    folder.pz(&["solve", "level.txt"]).fails_with("cannot-read");
}

#[test]
fn a_puzzle_cannot_learn_a_files_text_from_an_error() {
    let folder = Folder::new()
        .with("private.txt", "print secret")
        .with("spy.pz", format!("{SAVED}expect error 'secret' {{ load 'private.txt' as pz }}"));
    assert_ne!(folder.pz(&["solve", "spy.pz"]).status, Some(0));
}

#[cfg(unix)]
#[test]
fn a_shebang_makes_a_script_only_of_an_executable_command() {
    let script = "#!/usr/bin/env pz\nwrite('ran', '')\n";
    let folder = Folder::new().with("level.txt", script).with("level", script);
    folder.shell("chmod +x level.txt; pz level.txt").exits(2).warns("pz run");
    folder.pz(&["level"]).exits(2);
    assert!(!folder.path("ran").exists());
    folder.shell("chmod +x level; ./level && ls ran").prints("ran\n");
}

#[test]
fn a_saved_game_is_replaced_and_a_script_is_not() {
    let folder = Folder::new().with("maze.txt", "1-g");
    let save = "load sample_maze(); moves = 'ud'; edit r2c4 'x'; apply 'dur'; save 'game.pz'";
    folder.eval(&format!("{save}; {save}")).prints("");
    let saved = folder.read("game.pz");
    for script in [
        "load sample_maze()\n".into(),
        format!("{saved}print 1\n"),
        saved.replacen('\n', " Tuesday's try.\n", 1),
        saved.replacen("\"\"\"\n", "\"\"\"\n  % tricky\n  Mine\n", 1),
        saved.replace("\nexpect", "\nedit r2c5 \"x\" ; undo\nexpect"),
        saved.replace("\nexpect", "\n# my note\nexpect"),
        saved.replace("\nexpect", "\nlet n = 1\nexpect"),
        saved.replace("\nexpect", "\napply solution(until: fn() { over })\nexpect"),
    ] {
        folder.write("game.pz", &script);
        folder.eval(save).fails_with("cannot-write");
        folder.eval("load sample_maze(); save 'game.pz' as grid").fails_with("cannot-write");
        folder.pz(&["convert", "maze.txt", "game.pz"]).fails_with("cannot-write");
        assert_eq!(folder.read("game.pz"), script);
    }
}

#[test]
fn games_saved_by_earlier_releases_are_replaced() {
    for (release, names) in [("0.1", "maze sudoku"), ("0.2", "maze sudoku notes clues")] {
        let folder = Folder::new().with_copy(&format!("tests/fixtures/release-{release}"), "");
        for name in names.split(' ') {
            folder.eval(&format!("load sample_maze(); save '{name}.pz'")).prints("");
        }
    }
}

#[test]
fn a_saved_puzzle_and_solution_are_replaced_but_not_by_that_puzzle() {
    let folder = Folder::new();
    let pair =
        "load sample_sudoku(); let b = board; apply solution(); save 'p.txt', boards: [b, board]";
    folder.eval(pair).prints("");
    folder.eval("load 'p.txt'; save 'p.txt'").fails_with("cannot-write");
    folder.eval("load sample_maze(); save 'p.txt'").prints("");
    folder.write("p.txt", "4---\n3---\n--24\n2-3-\nBy hand:\n4213\n3142\n1324\n2431\n");
    folder.eval("load 'p.txt'; load board; save 'p.txt'").fails_with("cannot-write");
}

#[cfg(unix)]
#[test]
fn a_puzzle_reads_only_regular_files() {
    let up = "../".repeat(30);
    let folder =
        Folder::new().with("spy.pz", format!("load '{up}dev/stdin'")).with("link.pz", "load 'in'");
    folder.shell("echo 1-g | pz solve spy.pz").exits(2).warns("not a regular file");
    folder.shell("ln -s /dev/stdin in; echo 1-g | pz solve link.pz").exits(2).warns("regular file");
}

#[test]
fn one_level_does_not_replace_its_pack() {
    let folder = Folder::new().with("one.txt", "1-g");
    for name in ["p.txt", "p.html", "p.scm"] {
        folder.eval(&format!("save '{name}', boards: [maze('1-g'), maze('g-1')]")).prints("");
        folder.eval(&format!("load boards('{name}')[2]; save '{name}'")).fails_with("cannot-write");
        folder.pz(&["convert", "one.txt", name]).fails_with("cannot-write");
        folder.eval(&format!("print len(boards('{name}'))")).prints("2\n");
        folder.eval(&format!("save '{name}', boards: [maze('1-g')]")).prints("");
    }
}

#[test]
fn comments_are_not_written_over_but_titles_are() {
    let change = |name: &str, text: &str| {
        let script = format!("load '{name}'; edit r2c2 'x'; title = 'New'; save '{name}'");
        Folder::new().with(name, text).eval(&script)
    };
    for (name, text) in [
        ("a.txt", "1-g\n---\nwhere\n  within 3\n  # TODO second key\n"),
        ("a.txt", "1-g\n---\nwhere\n  within 3  # or four\n"),
        ("a.txt", "By Anna\nLevel 1\n\n1-g\n---\n"),
        ("a.scm", "(\"r\", [\"1-g\", -- the start\n\"---\"])"),
        ("a.scm", "-- mine\n(\"r\", [\"1-g\", \"---\"])"),
    ] {
        change(name, text).exits(2).warns("comments would be lost");
    }
    for text in ["Level 1\n\n1-g\n---\n", "# Level 1!\n# 1 . g #\n# . . . #\n", "maze\n1--\n---\n"]
    {
        change("a.txt", text).prints("");
    }
}

#[test]
fn text_that_was_left_unread_is_not_written_over() {
    let text = "(\"r\", [\"1-g\"])\nmy working: 1 2 3\n";
    let folder = Folder::new().with("m.scm", text).with("clean.txt", "1-g\n");
    folder.pz(&["convert", "m.scm", "./m.scm"]).fails_with("cannot-write");
    folder.eval("load 'm.scm'; save 'm.scm'").fails_with("cannot-write");
    folder.eval("load 'm.scm'; load board; save 'm.scm'").fails_with("cannot-write");
    assert_eq!(folder.read("m.scm"), text);
    folder.write("two.scm", format!("{text}(\"l\", [\"g-1\"])\n").replace("1 2 3", "next"));
    folder.eval("load 'two.scm'; save 'two.scm'").fails_with("cannot-write");
    folder.pz(&["convert", "clean.txt", "clean.txt"]).prints("");
    folder.write("k.maze.scm", "x,1,-,g\n");
    folder.write("k.moves.scm", "r,l\n");
    folder
        .pz(&["convert", "k.maze.scm", "k.maze.scm", "--as", "grid", "--to", "csv"])
        .fails_with("cannot-write");
    folder.eval("load 'k.maze.scm' as grid; save 'k.maze.scm' as csv").fails_with("cannot-write");
    assert_eq!(folder.read("k.moves.scm"), "r,l\n");
    folder.eval("load 'k.maze.scm'; moves = 'u'; save 'k.maze.scm' as csv").prints("");
    folder.eval("load 'clean.txt'; edit r1c2 'x'; save 'clean.txt'").prints("");
}

#[test]
fn a_course_function_has_no_answer_without_its_moves() {
    let folder = Folder::new()
        .with("k.maze.scm", "x,1,g,x\nx,x,x,x\n")
        .with("k.game.gts", "1,-,-,-\n-,-,-,-\n-,-,-,-\n-,-,-,-\n")
        .with("empty.scm", r#"("", ["1-g"])"#);
    folder.pz(&["course", "onePlayerManySlides", "k.maze.scm"]).exits(2).warns("k.moves.scm");
    folder.pz(&["course", "onePlayerManyMoves", "k.game.gts"]).fails_with("bad-file");
    folder.write("bare.json", r#"{"version": 1, "game": "maze", "rows": ["1-g"]}"#);
    folder.pz(&["course", "onePlayerManySlides", "bare.json"]).fails_with("bad-file");
    folder.write("k.moves.scm", "");
    folder.write("empty.json", r#"{"version": 1, "game": "maze", "rows": ["1-g"], "moves": ""}"#);
    for file in ["k.maze.scm", "empty.scm", "empty.json"] {
        folder.pz(&["course", "onePlayerManySlides", file]).exits(0);
    }
}

#[test]
fn check_reads_a_puzzle_file_as_a_puzzle_and_fails_when_it_times_out() {
    let folder = Folder::new()
        .with("good.txt", "xxxx\nx1gx\nxxxx")
        .with("bad.txt", "xxxx\nx1?x\nxxxx")
        .with("long.pz", "print 1 + 2\n".repeat(200_000));
    folder.pz(&["check", "good.txt"]).prints("");
    folder.pz(&["check", "bad.txt"]).fails_with("bad-symbol");
    folder.pz(&["check", "long.pz", "--timeout", "0.01"]).fails_with("timeout");
}
