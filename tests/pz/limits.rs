//! The limits on scripts and files. Those on values are in `scripts/language/limits.pz`.

use crate::support::{Folder, Run};

fn run(script: &str) -> Run {
    Folder::new().with("a.pz", script).pz(&["a.pz"])
}

fn nested(open: &str, core: &str, close: &str, levels: usize) -> String {
    format!("let x = {}{core}{}", open.repeat(levels), close.repeat(levels))
}

const NESTINGS: [(&str, &str, &str); 9] = [
    ("fn() { ", "1", " }"),
    ("(", "1", ")"),
    ("[", "1", "]"),
    ("abs(", "1", ")"),
    ("if true { ", "1", " }"),
    ("\"{", "1", "}\""),
    ("not ", "true", ""),
    ("- ", "1", ""),
    ("with ", "sample_maze()", " { board }"),
];

#[test]
fn a_script_nests_200_levels_and_no_more() {
    for (open, core, close) in NESTINGS {
        run(&nested(open, core, close, 200)).prints("");
        for levels in [201, 100_000] {
            run(&nested(open, core, close, levels)).fails_with("limit");
        }
    }
    run(&"{".repeat(100_000)).fails_with("limit");
    Folder::new()
        .with("m.scm", format!("({}", "[".repeat(100_000)))
        .eval("load 'm.scm'")
        .fails_with("limit");
}

#[test]
fn the_deepest_script_fits_the_stack_of_an_embedding_thread() {
    let script = nested("[-1 * -(not true or ", "true", ")]", 99);
    let thread = std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(move || pz::Interpreter::new().run(&script).unwrap_err().code().to_owned());
    assert_eq!(thread.unwrap().join().unwrap(), "wrong-kind");
}

#[test]
fn a_flat_chain_has_10_000_links_and_no_more() {
    for (start, link) in [
        ("let x = 1", " + 1"),
        ("let x = true", " and true"),
        ("let x = 'a'", "[1]"),
        ("fn f() { f }; let x = f()", "()"),
        ("if false { }", " else if false { }"),
    ] {
        run(&format!("{start}{}", link.repeat(10_000))).prints("");
        run(&format!("{start}{}", link.repeat(100_000))).fails_with("limit");
    }
}

#[test]
fn broken_nested_blocks_take_no_longer_than_sound_ones() {
    run(&nested("1 + if true { ", "1", " } &&", 150)).fails_with("syntax");
    run(&"if true {\n".repeat(150)).fails_with("unclosed");
}

#[test]
fn a_file_shows_20_errors_and_counts_the_rest() {
    let run = run(&"print nope\n".repeat(1000));
    assert_eq!(run.warns("980 more errors").stderr.matches("[unknown-name]").count(), 20);
}

#[test]
fn a_report_is_short_and_true_however_far_its_place() {
    let run = run(&format!("{}print '{}', nope", "\n".repeat(345_677), "x".repeat(1 << 20)));
    run.warns("a.pz:345678:1048587").warns("345678 │");
    assert!(run.stderr.len() < 1000);
}

#[test]
fn an_oversized_file_is_refused_before_it_is_read() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("big.pz")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.pz(&["big.pz"]).fails_with("limit").warns("64 MiB");
}

#[cfg(unix)]
#[test]
fn a_file_with_no_end_reaches_the_limit() {
    Folder::new().pz(&["run", "/dev/zero"]).fails_with("limit");
}

#[test]
fn a_script_that_loads_itself_reaches_the_limit() {
    run("load 'a.pz'").fails_with("limit");
}

/// With a copy for each write, any of these would run for hours.
#[test]
fn writes_in_a_loop_are_made_in_place() {
    let script = r#"
        let xs = [0]; let m = [:]; let s = ""; let grid = [[], "é"]
        fn grow(i) { xs += [xs[-1] + len(xs)]; m[i] = get(m, i - 1, 0); s = s + "x"; grid[1] += [i]; grid[2] += grid[2][i] }
        fn local() {
          let ys = []
          for i in 1..300_000 { if true { let alias = ys }; ys += [len(ys)]; ys[i] = ys[1] }
          len(ys)
        }
        for i in 1..300_000 { grow(i) }
        print len(xs), len(m), len(s), len(grid[2]), local()
    "#;
    run(script).prints("300001 300000 300000 300001 300000\n");
}

/// The step limit is charged for every copy, so one that is made on each round would pass it.
#[test]
fn cutting_down_and_reading_back_are_linear() {
    for script in [
        "let q = [i for i in 1..n]; while q != [] { q = q[2..-1] }",
        "let q = [i for i in 1..n]; for i in 1..n { q = q[2..-1] + [q[1]] }",
        "let all = ['q': [0] * n]; for i in 1..n { all['q'] = all['q'][1..-2]; all['q'] += [i] }",
        "fn rest(s) { s[2..-1] }; let s = 'é' * (20 * n); for i in 1..n { s = rest(s) + 'a' }",
        "let s = ''; for i in 1..n { s = s + str(i) + ' and then some more, ' }",
        "let m = [i: i for i in 1..n]; while len(m) > 0 { for k in m { n = k; break }; m = without(m, n) }",
        "let xs = []; for i in 1..n { xs = [i] + xs; expect xs[1] == i }",
        "fn cons(x, xs) { [x] + xs }; let xs = []; for i in 1..n { xs = cons(i, xs); xs = [0] + xs; xs = xs[2..-1] }",
        "let s = ''; for i in 1..n { s = \"{i} and then some more, {s}\" }",
        "let s = ''; for i in 1..n { s = 'é' * 20 + s }",
        "let m = [i: i for i in 1..n]; for i in 1..n { m[keys(m)[i]] += 1 }",
        "let m = [i: i for i in 1..n]; for i in 1..n { expect values(m)[i] == i }",
        "load sample_maze(); for i in 1..n { apply 'll'; undo; expect history[-1][2] == left }",
        "load sample_maze(); for i in 1..n { moves += 'lr' * 9; expect len(moves) == 18 * i }",
        "load sample_sudoku(); for i in 1..n { moves += [[1, i]]; expect moves[i] == [1, i] }",
    ] {
        let mut pz = pz::Interpreter::new();
        pz.set_step_limit(2_000_000);
        pz.run(&format!("let n = 20_000; {script}")).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_scripts_values_have_a_bound_in_sum() {
    let script = "let all = [[0] * 10_000 for i in 1..100]";
    Folder::new().pz(&["--max-script-memory", "8M", "-e", script]).fails_with("out-of-memory");
    Folder::new().pz(&["--max-script-memory", "32M", "-e", script]).prints("");
}

#[test]
fn the_limits_hold_for_json_and_inside_a_page() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let notes = "[],".repeat(1_000_000);
    let json =
        format!(r#"{{"version": 2, "game": "maze", "rows": ["1-g"], "tiles": [{notes}[]]}}"#);
    let packed =
        BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1));
    let page = format!(r#"<script type="text/plain" id="pz-puzzles">{packed}</script>"#);
    let folder = Folder::new().with("m.json", json).with("m.html", page);
    for name in ["m.json", "m.html"] {
        folder.pz(&["solve", name]).fails_with("limit");
        folder.pz(&["convert", name, "-", "--max-script-memory", "1M"]).fails_with("out-of-memory");
    }
}

#[test]
fn each_test_file_has_a_memory_account_of_its_own() {
    let folder = Folder::new().with("greedy.pz", "test 'a' { let xs = [0] * 1_000_000 }");
    for name in ["a.pz", "b.pz", "c.pz"] {
        folder.write(name, "let xs = [0] * 400_000; for i in 1..100_000 { }; expect true");
    }
    folder.pz(&["test", "-j", "4", "--max-script-memory", "8M"]).says("3 passed, 1 failed");
}

#[test]
fn a_note_and_an_f_puzzles_object_are_measured_before_they_are_read() {
    let words = "a ".repeat(3 << 20);
    for text in [
        format!("1-g\nwhere\ns is {words}"),
        format!(r#"{{"version": 3, "game": "maze", "rows": ["1-g"], "notes": ["{words}"]}}"#),
        format!(r#"{{"size": 4, "grid": [], "odd": [{}{{}}]}}"#, "{},".repeat(1_000_000)),
    ] {
        Folder::new().with("big.txt", text).eval("load 'big.txt'").fails_with("limit");
    }
}
