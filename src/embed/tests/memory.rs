//! Nothing that a script allocates escapes its memory limit.

use crate::embed::Interpreter;

fn limited() -> Interpreter {
    let mut pz = Interpreter::new();
    pz.set_memory_limit(1 << 20);
    pz.add_file("greedy.pz", "let xs = [0] * 40_000; load sample_maze()");
    pz
}

#[test]
fn every_way_to_hoard_ends_in_an_error() {
    for script in [
        "let xs = [0] * 100_000",
        "let xs = []; while true { xs += [1] }",
        "let s = ''; while true { s += 'some more' }",
        "let m = [:]; while true { m[len(m)] = 1 }",
        "let xs = [0] * 1000; let all = []; while true { xs[1] += 1; all += [xs] }",
        "let all = ['x' * 10_000 for i in 1..200]",
        "let all = [blank_maze(200, 200) for i in 1..200]",
        "let f = abs; while true { let g = f; f = fn() { g } }",
        "fn deep(n) { let xs = [n] * 100; deep(n + 1) }; deep(1)",
        "let said = capture { while true { print 'and so on' } }",
        "for i in 1..200 { write(str(i), 'x' * 10_000) }",
        "let parts = split('a,' * 100_000, ',')",
        "let all = parse_json('[' + '[],' * 100_000 + '0]')",
        "search(0, next: fn(n) { [n + 1] }, until: fn(n) { false })",
        "let xs = [0] * 40_000; load 'greedy.pz'",
        "load blank_sudoku(9); while true { clue 'odd', r1c1; unclue 'odd', r1c1 }",
        "load sample_maze(); while true { slide p1 down; slide p1 up }",
        "load blank_maze(200, 200); fn f(n) { with board { edit r3c3 ['x', '-'][n % 2 + 1]; f(n + 1) } }; f(1)",
        "let xs = []; load maze('1-g'); for i in 1..200 { story = 'a' * 10_000 + str(i); xs += [board] }",
        "write('many.txt', ('.' * 81 + \"\\n\") * 3000); let all = boards('many.txt')",
        "let xs = ['x' * 1000] * 1000; let said = str([xs] * 200)",
        "while true { print 'and so on' }",
        "let xs = []; while true { xs = [1] + xs }",
        "let s = str([\"\\u{1}\" * 500_000])",
        "let b = blank_maze(700, 700); let s = str(b)",
        "load sample_maze(); apply 'ud' * 300_000",
    ] {
        let error = limited().run(script).expect_err(script);
        assert_eq!(error.code(), "out-of-memory", "{script}");
    }
}

#[test]
fn what_is_freed_counts_no_more() {
    let script = "for i in 1..20 { let xs = [0] * 40_000; let b = blank_maze(500, 500) }
        expect error 'out-of-memory' { let all = [[0] * 40_000 for i in 1..2] }
        load 'greedy.pz'";
    limited().run(script).unwrap();
}

#[test]
fn each_interpreter_counts_its_own_values_from_run_to_run() {
    let (mut first, mut second) = (limited(), limited());
    for pz in [&mut first, &mut second] {
        pz.run("let xs = [0] * 40_000").unwrap();
    }
    assert_eq!(first.run("let ys = [0] * 40_000").unwrap_err().code(), "out-of-memory");
    first.run("xs = none; let ys = [0] * 40_000").unwrap();
}

#[test]
fn what_the_caller_keeps_or_gives_is_not_charged() {
    let (mut pz, mut kept) = (limited(), Vec::new());
    for _ in 0..30 {
        pz.add_file("given", vec![0; 2 << 20]);
        kept.push(pz.run("write('given', 'x' * 100_000); print 'x' * 100_000").unwrap());
    }
    assert_eq!(pz.run("let xs = [0] * 100_000").unwrap_err().code(), "out-of-memory");
}
