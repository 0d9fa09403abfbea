//! What a failure tells, property tests, the debugger, `run`, and advice for other prompts' habits.

use crate::support::Folder;

/// The report of a script that fails.
fn failure(script: &str) -> String {
    Folder::new().with("a.pz", script).pz(&["test", "a.pz"]).exits(1).stdout.clone()
}

#[track_caller]
fn assert_tells(script: &str, facts: &[&str]) {
    let report = failure(script);
    for fact in facts {
        assert!(report.contains(fact), "no {fact:?} in:\n{report}");
    }
}

#[test]
fn a_failure_tells_its_calls_and_loops_and_the_part_that_was_false() {
    assert_tells(
        "fn small(n) { expect n > 0 and n * 2 < 9 }\nfor seed in 1..9 { for [a, _] in [[seed, 0]] { small(a + 1) } }",
        &["this is 10", "in the call small(n: 5)", "where a = 4", "in the loop where seed = 4"],
    );
    assert_tells(
        "let xs = [1, 5, 9]; expect all([all([x < y + 4 for y in 1..3]) for x in xs])",
        &["item 2 is the first that is false", "where x = 5", "where y = 1"],
    );
    assert_tells(
        "let bs = [false, true]; expect not any(bs)",
        &["item 2 is the first that is true"],
    );
    assert_tells("fn ok(k) { false }; let n = 6; expect ok(n * 7)", &["where n * 7 = 42"]);
    assert_tells(
        "for d in [1, 0] { sorted([d], by: fn(v) { 6 / v }) }; expect true",
        &["fn(v: 0)", "d = 0"],
    );
    assert!(!failure("expect 7 + 1 > 0 and false").contains("this is 8"));
}

#[test]
fn a_failure_shows_each_variable_once() {
    let report = failure("for i in 1..3 { expect i * 2 < 5 }");
    assert_eq!(report.matches("i = 3").count(), 1, "{report}");
    let report = failure("test 'u', runs: 2 { let b = maze('1--g'); expect kind(b) == '' }");
    assert_eq!(report.matches("where b is").count(), 1, "{report}");
}

#[test]
fn a_call_shows_its_arguments_as_they_were_passed() {
    assert_tells(
        "fn f(n, xs, k = n + 1) { n -= 1; xs[1] = 0; k = 0; expect false }; f(7, [5])",
        &["in the call f(n: 7, xs: [5], k: 8)", "where n = 6", "where xs = [0]"],
    );
    assert_tells("fn f(xs) { xs = []; expect false }; f([0] * 999)", &["in the call f(xs: …)"]);
}

#[test]
fn a_test_fails_if_any_last_statement_ends_in_false() {
    for body in [
        "for n in 1..3 { n != 2 }",
        "for n in 1..3 { for m in 1..2 { is_odd(n) } }",
        "let n = 0; while n < 3 { n += 1; is_odd(n) }",
        "if true { for n in 1..3 { if n > 1 { is_odd(n) } } }",
        "with sample_maze() { for p in players { over } }",
        "try { for n in [2] { is_odd(n) } } catch { true }",
        "try { 1 / 0 } catch { for n in [2] { is_odd(n) } }",
        "capture { false }",
    ] {
        let script = format!("fn is_odd(n) {{ n % 2 == 1 }}\ntest 't' {{ expect true; {body} }}");
        assert_tells(&script, &["expect-failed", "0 passed, 1 failed"]);
    }
    assert_tells("test 't' { for n in 1..3 { n != 2 } }", &["in the loop where n = 2"]);
    assert_tells("test 't' { [n != 2 for n in 1..3] }", &["`expect all([n != 2 for n in 1..3])`"]);
    let passing = "test 't' { for n in 1..3 { abs(n) } }; test 'u' { for n in 1..3 { n > 0 } }";
    Folder::new().with("a.pz", passing).pz(&["test"]).prints("2 passed, 0 failed\n");
}

#[test]
fn a_condition_is_worked_out_once() {
    assert_tells(
        "let n = 0; fn next() { n += 1; n }; expect next() == 5, \"ran {n} time\"",
        &["ran 1 time"],
    );
}

#[test]
fn a_failure_shows_the_board_if_the_test_changed_it() {
    let script = |body| format!("load maze('1--x-g')\ntest 't' {{ {body}; expect over }}");
    assert_tells(&script("slide right"), &["the board after [p1, right]:", "--1x-g"]);
    assert!(!failure(&script("print 1")).contains("the board"));
    assert_tells(&script("with maze('1x--g') { expect over }"), &["the board:\n      1x--g"]);
    let large = failure(&script("load blank_maze(200, 200); edit r150c150 'x'"));
    assert!(large.contains("cropped") && large.contains("-x-") && large.lines().count() < 45);
}

#[test]
fn a_failing_property_is_shrunk() {
    for (body, smallest) in [
        ("expect max(xs) < 41", "xs = [41]"),
        ("expect sum(xs) < 250", "xs = [50, 100, 100]"),
        ("expect xs == sorted(xs)", "xs = [1, 0]"),
        ("expect len([x: 1 for x in xs]) == len(xs)", "xs = [0, 0]"),
        ("let ys = shuffled(1..4); expect ys[1] == 1", "ys = [2, 1, 3, 4]"),
        ("let n = 0; while random([false, true]) { n += 1 }; expect n < 2", "n = 2"),
        ("let b = 0; while b == 0 { b = random(0..99) }; expect b % 7 != 3", "b = 3"),
    ] {
        let list = "let xs = [random(0..100) for i in 1..random(1..20)]";
        assert_tells(&format!("test 't', runs: 300 {{ {list}; {body} }}"), &[smallest]);
    }
    assert_tells(
        "test 't', runs: 99 { load random_case('manyPlayersManySlides'); apply moves; expect winner != p2 }",
        &["the board as it was loaded"],
    );
    let case = "load random_case('manyPlayersManySlides'); expect rows < 4, \"{len(moves)} move, {len(players)} players\"";
    assert_tells(&format!("test 't', runs: 9 {{ {case} }}"), &["1 move, 2 players"]);
}

#[test]
fn a_maze_function_can_be_named_by_its_part() {
    let script = "load random_case('part03'); course('part03', moves) == course('manyPlayersOneSlide', moves)";
    Folder::new().eval(script).prints("true\n");
}

#[test]
fn a_property_runs_as_often_as_asked_with_choices_that_follow_the_seed() {
    let script = "test 't', runs: 30 { write('log', \"{read('log')}{random(1..9)}\") }";
    let folder = Folder::new().with("a.pz", script);
    let [first, again, other] = ["0", "0", "1"].map(|seed| {
        folder.write("log", "");
        folder.pz(&["test", "--seed", seed]).prints("1 passed, 0 failed\n");
        folder.read("log")
    });
    assert!(first.len() == 30 && first == again && first != other);
    assert_tells("test 't', runs: 0 { }", &["`runs` must be 1 or more"]);
}

#[test]
fn tests_can_be_skipped_and_picked_and_are_told_apart() {
    let script = "for n in 1..2 { test 'same' { n == 1 } }; test 'same (2)' { }; test 'later', skip: 'why' { false }";
    let folder = Folder::new().with("a.pz", script);
    folder
        .pz(&["test", "--list"])
        .prints("a.pz: same\na.pz: same (2)\na.pz: same (2) (2)\na.pz: later\n");
    folder.pz(&["test", "a.pz::same"]).prints("1 passed, 0 failed\n");
    folder.pz(&["test", "a.pz::same (2)"]).exits(1).says("0 passed, 1 failed");
    folder.pz(&["test", "a.pz::same", "a.pz::sane"]).exits(2).warns("no test named");
    folder.pz(&["test", "a.pz::later"]).exits(2);
    folder
        .pz(&["test", "--filter", "later", "--filter", "(2) (", "--verbose", "--junit", "r.xml"])
        .exits(0)
        .says("PASSED a.pz: same (2) (2) (0.")
        .says("SKIPPED a.pz: later (why)\n1 passed, 0 failed, 1 skipped");
    assert!(folder.read("r.xml").contains("<skipped message=\"why\""));
}

#[cfg(unix)]
#[test]
fn run_starts_a_program_in_the_scripts_folder_but_never_from_a_puzzle() {
    let script = r#"
        expect run(["cat", "note", "-"], input: "; $HOME") == ["status": 0, "output": "hi; $HOME", "errors": ""]
        expect run(["sh", "-c", "echo no >&2; exit 3"]) == ["status": 3, "output": "", "errors": "no\n"]
        expect error "timed out" { run(["sleep", 5], timeout: 0.1) }
        expect error "more than 1 MiB" { run(["yes"]) }
        expect error "not found" { run(["./missing"]) }"#;
    let folder = Folder::new()
        .with("in/a.pz", script)
        .with("in/note", "hi")
        .with("level.pz", "run(['touch', 'ran']); load sample_maze()");
    folder.pz(&["test", "in"]).prints("1 passed, 0 failed\n");
    folder.pz(&["solve", "level.pz"]).exits(2).warns("may not start a program");
    assert!(!folder.path("ran").exists());
    assert!(pz::Interpreter::new().run("run(['true'])").is_err());
}

#[test]
fn nothing_waits_without_a_terminal() {
    let folder = Folder::new().with("a.pz", "breakpoint").with("b.pz", "expect false");
    folder.pz(&["a.pz"]).exits(2).warns("needs a terminal");
    folder.pz(&["test", "--debug", "b.pz"]).exits(1).says("0 passed, 1 failed");
}

#[cfg(unix)]
#[test]
fn a_breakpoint_opens_the_prompt_with_the_locals_and_the_game() {
    use crate::support::terminal::Terminal;
    let script = "load sample_maze()\nfn f(n) {\n  breakpoint\n  n += len([1])\n  print \"n is {n} at {position(p1)}\"\n}\nf(40)\nf(0)\nprint 'never'";
    let folder = Folder::new().with("a.pz", script);
    let terminal = Terminal::open(&folder, &["a.pz"]);
    terminal.wait_for("-> a.pz:4  n += len([1])");
    assert!(terminal.enter("step").contains("`next` runs the statement"));
    assert!(terminal.enter("vars").contains("n = 40"));
    terminal.enter("n += 1; slide p1 down; n = fn() { 1 }; n = 41");
    assert!(terminal.enter("next").contains("-> a.pz:5"));
    assert!(terminal.enter("continue").contains("n is 42 at r3c2"));
    terminal.press("quit 3\r");
    assert_eq!(terminal.status(), Some(3));
}

#[cfg(unix)]
#[test]
fn debug_pauses_at_the_smallest_run_of_the_first_failure() {
    use crate::support::terminal::Terminal;
    let script = "test 'a', runs: 50 { try { fail('') } catch { }; let n = random(0..999); expect n < 77 }\ntest 'b' { false }";
    let folder = Folder::new().with("a.pz", script);
    let terminal = Terminal::open(&folder, &["test", "--debug"]);
    assert!(terminal.enter("n * 1000").contains("77000"));
    assert!(terminal.enter("_ + 1").contains("77001"));
    terminal.press("continue\r").wait_for("0 passed, 2 failed");
    assert_eq!(terminal.status(), Some(1));
}

#[cfg(unix)]
#[test]
fn quitting_the_debugger_counts_the_failure_once() {
    use crate::support::terminal::Terminal;
    for heading in ["test 'a'", "test 'a', runs: 5"] {
        let folder = Folder::new().with("a.pz", format!("{heading} {{ false }}"));
        let terminal = Terminal::open(&folder, &["test", "--debug"]);
        terminal.wait_for_prompt();
        terminal.press("quit\r").wait_for("0 passed, 1 failed");
    }
}

#[test]
fn habits_from_other_prompts_get_advice_that_works() {
    for (input, advice) in [
        (":q", "`quit`"),
        (":t slide", "`help slide`"),
        (":l maze.txt", "`load \"maze.txt\"`"),
        ("!ls", "files(\"*\")"),
        ("ls -l", "files(\"*\")"),
        ("slide?", "`help slide`"),
        ("?for", "`help for`"),
        ("help(slide)", "`help slide`"),
        ("help(let)", "`help let`"),
        ("pz test", "your shell"),
        ("pz check a.pz", "your shell"),
        ("cat file", "`print read(\"file\")`"),
        ("cat ../maze.txt", "`print read(\"../maze.txt\")`"),
        ("[x*2 | x <- xs]", "for x in xs"),
        ("sign r1c1 < r1c2 < r1c3", "one sign at a time"),
        ("[par: 1]", "`[\"par\": …]`"),
        ("load maze.txt", "`load \"maze.txt\"`"),
        ("save board.txt", "`save \"board.txt\"`"),
        ("let xs = [1]; xs.len()", "`len(xs)`"),
        ("try { 1 }", "has no `catch`"),
        ("head notes.txt", "`print read(\"notes.txt\")`"),
        ("tail xs", "`xs[2..-1]`"),
        ("help slide?", "remove it"),
        ("let f x = x + 1", "`fn f(x)"),
        ("from x import y", "did you mean `import`?"),
        ("print {'a': 1}", "braces hold statements"),
        ("test \"a\" runs: 3 { }", "a comma is missing after the string"),
        ("let m = ['a': 1, 'b': 2]; m.c", "it has only \"a\" and \"b\""),
    ] {
        Folder::new().eval(input).exits(2).warns(advice);
    }
    Folder::new().eval("for n in [1..4] { }").exits(0).warns("write `1..4`");
}
