use crate::support::Folder;

#[test]
fn a_script_runs_by_name_by_run_and_from_standard_input() {
    let script = "#!/usr/bin/env pz\nprint args\n";
    let folder = Folder::new().with("a.pz", script).with("plain", script);
    folder.pz(&["a.pz", "test", "--flag"]).prints("[\"test\", \"--flag\"]\n");
    for flag in [["--timeout", "9"], ["--max-script-memory", "1G"], ["--trace", "--color=never"]] {
        folder.pz(&[&flag[..], &["run", "plain", "x"]].concat()).prints("[\"x\"]\n");
    }
    folder.pz_reading(script, &[]).prints("[]\n");
    folder.pz_reading(script, &["-", "x"]).prints("[\"x\"]\n");
    folder.pz(&["-e", "args", "x", "y"]).prints("[\"x\", \"y\"]\n");
}

#[test]
fn paths_start_at_the_script_and_imports_at_their_own_file() {
    let folder = Folder::new()
        .with("a/main.pz", "import 'lib/one.pz'\nprint note(), read(absolute('note'))")
        .with("a/lib/one.pz", "import 'two.pz'\nfn note() { read(name) }")
        .with("a/lib/two.pz", "let name = 'note'")
        .with("a/note", "script")
        .with("note", "working");
    folder.pz(&["a/main.pz"]).prints("script working\n");
}

#[test]
fn piped_input_goes_on_from_a_board_or_a_script_with_no_prompts() {
    let folder = Folder::new().with("m.txt", "1-g").with("a.pz", "let n = 4");
    folder.pz_reading("slide right\nshow", &["m.txt"]).prints("--1\n");
    folder.pz_reading("print n", &["-i", "a.pz"]).prints("4\n");
    folder.pz_reading("1-g", &["-e", "load '-'; save '-' as tuple"]).says("\"1-g\"");
}

#[test]
fn the_exit_status_tells_how_a_script_ended() {
    let folder = Folder::new();
    assert_eq!(folder.eval("print 1; expect false; print 2").exits(1).stdout, "1\n");
    folder
        .eval("test 'a' { 1 / 0 }; print 'goes on'; quit")
        .exits(1)
        .says("goes on")
        .warns("test \"a\" failed");
    folder.eval("expect error '' { quit 7 }").exits(7);
    folder.eval("expect error '' { expect false }").exits(1);
    folder.eval("expect error 'other' { 1 / 0 }").exits(1);
    assert_eq!(folder.eval("print 1; print nothing").fails_with("unknown-name").stdout, "");
    folder.pz(&["--no-such-flag"]).exits(2);
    folder.pz(&["tset"]).fails_with("cannot-read").warns("`test`");
}

#[test]
fn a_time_out_ends_loops_recursion_and_searches_and_is_not_caught() {
    let folder = Folder::new();
    for endless in [
        "while true { }",
        "for i in 1..1_000_000_000_000 { }",
        "f(90)",
        "with blank_sudoku(9) { count_solutions() }",
    ] {
        let code = format!(
            "fn f(n) {{ if n > 0 {{ f(n - 1); f(n - 1) }} }}; test 't' {{ expect error '' {{ {endless} }} }}"
        );
        folder.pz(&["--timeout", "0.05", "-e", &code]).fails_with("timeout");
    }
}

#[test]
fn a_report_has_the_same_text_in_colour() {
    let script = "\n".repeat(98) + "fn f() { 1 / 0 }\n\nf()";
    let folder = Folder::new().with("a.pz", script);
    let [plain, coloured] = ["never", "always"].map(|when| folder.pz(&["--color", when, "a.pz"]));
    let mut pieces = coloured.stderr.split('\x1b');
    let first = pieces.next().unwrap().to_owned();
    let stripped = pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1);
    let lines =
        |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    assert_eq!(lines(&stripped), lines(&plain.warns(" 99 │").warns("101 │").stderr));
}

#[test]
fn trace_and_colour_go_to_standard_error() {
    let folder = Folder::new();
    let run = folder.pz(&[
        "--trace",
        "--color",
        "always",
        "-e",
        "load maze('1-g'); apply 'lr'; show; undo 3",
    ]);
    assert_eq!(run.stdout, "--1\n");
    run.warns("p1 can't move left from r1c1: blocked by the edge\np1 slid right onto the goal at r1c3 and won\n").warns("\x1b[31m");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_script_by_its_signal() {
    let folder = Folder::new();
    let mut child = folder
        .command("pz")
        .args(["-e", "write('up', ''); while true { }"])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !folder.path("up").exists() {
        std::thread::yield_now();
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(2));
}

#[test]
fn check_reports_without_running() {
    let folder =
        Folder::new().with("good.pz", "write('ran', '')").with("more/bad.pz", "print nope");
    folder.pz(&["check", "good.pz"]).prints("");
    folder.pz(&["check", "."]).fails_with("unknown-name");
    assert!(!folder.path("ran").exists());
}

#[test]
fn fmt_tidies_in_place_and_leaves_a_broken_file_alone() {
    let folder =
        Folder::new().with("a.pz", "\u{feff}let  x=1 # one\r\n").with("broken.pz", "let  x=");
    folder.pz(&["fmt", "--check", "a.pz"]).exits(1).says("a.pz");
    folder.pz(&["fmt", "."]).fails_with("syntax");
    assert_eq!(
        [folder.read("a.pz"), folder.read("broken.pz")],
        ["\u{feff}let x = 1  # one\r\n", "let  x="]
    );
    folder.pz(&["fmt", "--check", "a.pz"]).prints("");
    folder.pz_reading("print 1+1", &["fmt", "-"]).prints("print 1 + 1\n");
}

#[test]
fn solve_prints_a_line_for_each_puzzle_whatever_the_threads() {
    let folder = Folder::new()
        .with("mazes.txt", "1---2\nxxxgx\n\n1-xg-\nxxxxx\n")
        .with("grids.txt", "4...3.....242.3.\n................\n".repeat(200));
    assert_eq!(folder.pz(&["solve", "mazes.txt"]).exits(1).stdout, "rud\nunsolvable\n");
    folder.pz(&["solve", "--mode", "team", "mazes.txt"]).says("rd\n");
    folder
        .pz(&["solve", "--player", "2", "mazes.txt"])
        .fails_with("absent-player")
        .says("unsolvable\nunknown\n");
    let one_thread = folder.pz(&["solve", "--jobs", "1", "grids.txt"]);
    folder.pz(&["solve", "--jobs", "5", "grids.txt"]).prints(&one_thread.stdout);
    folder.pz(&["solve", "--count", "--limit", "100", "grids.txt"]).says("\n100\n");
    let (row, end) = ("s".repeat(13), "g\nwhere\n s is stop");
    let sand = format!("1{row}\n{}{row}{end}", format!("s{row}\n").repeat(12));
    folder.pz_reading(&sand, &["solve", "--count", "-"]).prints("1000000+\n");
    folder
        .pz(&["solve", "--time", "missing.txt", "mazes.txt"])
        .fails_with("cannot-read")
        .says("rud")
        .warns("seconds solving");
}

#[test]
fn completions_and_the_manual_page_name_the_flags() {
    let folder = Folder::new();
    folder.pz(&["completions", "bash"]).exits(0).says("--fail-fast");
    folder.pz(&["man"]).exits(0).says(".TH pz").says("PZ VERIFY");
}

#[test]
fn a_fresh_seed_differs_between_runs_and_repeats_its_run() {
    let folder = Folder::new();
    let code = "let seed = random_seed(); let order = shuffled(1..50)
        random_seed(seed); expect shuffled(1..50) == order; order";
    assert_ne!(folder.eval(code).exits(0).stdout, folder.eval(code).exits(0).stdout);
}
