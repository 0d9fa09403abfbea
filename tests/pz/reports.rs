//! A snapshot of the report for every code, and for the slips that people make.

use std::collections::BTreeSet;

use crate::support::{Folder, repository};

fn folder() -> Folder {
    Folder::new()
        .with("binary.txt", b"\x00\x01\x02\xff\x00\x00\x00\x9f")
        .with("empty.txt", "")
        .with("short.txt", "xxxx\nx1g\nxxxx\n")
        .with("two.txt", "1-g\nxxx\n\ng-1\nxxx\n")
        .with("scratch.scm", "(\"r\", [\"1-g\"])\nnotes")
        .with("pasted.scm", "(“r”, [“1—g”])")
        .with("other.pz", "import 'a.pz'")
        .with("lib.pz", "fn twice(n) { 2 * n }")
}

/// Each code, with a script that raises it.
const CODES: &[(&str, &str)] = &[
    ("syntax", "let = 1"),
    ("unclosed", "fn f() {\n  if true {\n    print 1\n}\nprint 2"),
    ("unknown-name", "let total = 1\nprint totl"),
    ("unknown-function", "print sortd([1])"),
    ("unknown-command", "shwo"),
    ("duplicate-name", "import 'lib.pz'\nfn twice(n) { n + n }"),
    ("bad-arguments", "place 3"),
    ("bad-assignment", "turn = p2"),
    ("misplaced", "for n in 1..2 { test 'a' { break } }"),
    ("unused-value", "1 + 1"),
    ("import-cycle", "import 'other.pz'"),
    ("unset-variable", "fn f() { late }\nprint f()\nlet late = 1"),
    ("wrong-kind", "load sample_maze()\nexpect turn == 1"),
    ("bad-value", "generate_sudoku(signs: 'box')"),
    ("bad-index", "let xs = [1]\nprint xs[0]"),
    ("missing-key", "print ['a': 1]['b']"),
    ("overflow", "print 3037000500 * 3037000500"),
    (
        "division-by-zero",
        "fn mean(xs) { sum(xs) / len(xs) }\nfn report(xs) {\n  print mean(xs)\n}\nreport([])",
    ),
    ("failed", "fail('no luck')"),
    ("no-board", "show"),
    ("absent-player", "load sample_maze()\nplayers 1..4 apply 'dlrr'"),
    ("frozen-player", "load maze(\"1-2g\\nwhere\\n  mode alone\")\nslide p2 right"),
    ("custom-maze", "load maze('1-g')\nedit r1c2 'stop'\nshow course('onePlayerOneSlide', 'r')"),
    ("off-board", "load sample_sudoku()\nplace 1 at r5c1"),
    ("bad-edit", "load sample_maze()\nedit goal 'x'"),
    ("nothing-to-undo", "load sample_maze()\nundo"),
    ("nothing-to-redo", "load sample_maze()\napply 'r'; undo; redo 2"),
    ("unsolvable", "load maze('1xg')\nsolve"),
    ("many-solutions", "load blank_sudoku(4)\nprint difficulty()"),
    ("out-of-memory", "load blank_sudoku(9)\nprint solutions()"),
    ("unmet-request", "generate_maze(rows: 4, cols: 4, slides: 50)"),
    (
        "expect-failed",
        "load maze(\"1-x\\n--g\")\nlet before = board\nslide right\nexpect board == before, 'nobody moves'",
    ),
    ("timeout", "while true { }"),
    ("cannot-read", "load 'shrot.txt'"),
    ("cannot-write", "write('empty.txt/inner', '')"),
    ("many-puzzles", "load 'two.txt'"),
    ("not-text", "load 'binary.txt'"),
    ("no-puzzle", "load 'empty.txt'"),
    ("unknown-format", "show sample_maze() as jsno"),
    ("bad-file", "load maze('(\"r\" [\"1-g\"])')"),
    ("bad-row", "load 'short.txt'"),
    ("bad-symbol", "load maze(\"\"\"\n  xxxx\n  x1qg\n  xxxx\n\"\"\")"),
    ("bad-signs", "load sudoku('([], [], [\"--\", \"--\"], [[1]], [[1], [1]])')"),
    ("bad-fence", "load maze(\"+-+-+\\n|1 g|\\n+-+ +\")"),
    ("bad-move", "load sample_maze()\napply 'udx'"),
    ("duplicate-piece", "load maze(\"1-g\\n-g-\")"),
    ("no-player", "load maze('x-g')"),
    (
        "ambiguous-puzzle",
        "write('p.txt', \"- < -   -   -\\n\" + \"\\n-   -   -   -\\n\" * 3)\nload 'p.txt'",
    ),
    ("bad-clue", "load blank_sudoku(4)\nclue 'cage', 3, r1c1, r5c1"),
    ("bad-note", "load maze(\"1-g\\nwhere\\n  title Ice\\n  storry It is cold.\")"),
    ("missing-moves", "write('a.maze.scm', '1,-,g')\nload 'a.maze.scm'"),
    ("newer-format", "load maze('{\"version\": 4}')"),
    ("lossy-format", "show sample_sudoku() as line"),
    ("wrong-game", "load sample_sudoku()\nslide up"),
    ("limit", "fn f(n) { f(n + 1) }\nf(1)"),
    ("cannot-run", "run(['./missing'])"),
    ("wrapped-range", "for n in [1..4] { }"),
    ("scratch-text", "load 'scratch.scm'"),
    ("pasted-text", "load 'pasted.scm'"),
    ("move-out-of-range", "load sudoku('([5], [1], [\"--\", \"--\"], [[1, -1]], [[1], [-1]])')"),
    ("idle-reaction", r#"load maze("1x-g\nwhere\n  on enter barrier: lose")"#),
    ("clashing-givens", "load sudoku('11..............')"),
];

#[test]
fn every_code_has_its_report() {
    let mut reports: Vec<(&str, String)> = CODES
        .iter()
        .map(|&(code, script)| {
            let timeout = if code == "timeout" { "0.2" } else { "60" };
            (
                code,
                folder()
                    .with("a.pz", script)
                    .pz(&["--max-memory", "16M", "--timeout", timeout, "a.pz"])
                    .stderr,
            )
        })
        .collect();
    reports.push(("quit", folder().with("a.pz", "quit\nexpect true").pz(&["test", "a.pz"]).stdout));
    reports.push(("usage", Folder::new().pz(&["test"]).stderr));
    #[cfg(unix)]
    reports.push((
        "interrupted",
        folder()
            .with("a.pz", "write('up', '')\nwhile true { }")
            .shell("(until test -e up; do :; done; kill -INT $$) & exec pz a.pz")
            .stderr,
    ));
    for (code, report) in &reports {
        assert!(report.contains(&format!("[{code}]")), "{code}: {report}");
        insta::assert_snapshot!(*code, report, "");
    }

    let reference = std::fs::read_to_string(repository("docs/reference.md")).unwrap();
    let table = reference.split("## Error codes").nth(1).unwrap();
    let listed: BTreeSet<&str> =
        table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let missing: Vec<_> =
        listed.iter().filter(|code| !reports.iter().any(|(raised, _)| raised == *code)).collect();
    assert!(missing.is_empty() || cfg!(not(unix)), "no snapshot for {missing:?}");
}

#[test]
fn slips_get_the_fix() {
    for (slip, fix) in [
        ("load maze.txt", "`load \"maze.txt\"`"),
        ("load ../levels/1.txt", "`load \"../levels/1.txt\"`"),
        (r"load C:\maze.txt", r"`load 'C:\maze.txt'`"),
        ("load levels/first", "\"levels/first\""),
        ("apply dlrr", "\"dlrr\""),
        ("players 1..4 apply dl", "\"dl\""),
        ("slide u", "`up`"),
        ("slide p1 L", "`left`"),
        ("p1 up", "`slide p1 up`"),
        ("move up", "`slide`"),
        ("exit", "`quit`"),
        ("x = 3", "`let x = 3`"),
        ("show grid", "`as grid`"),
        ("edit r2c2 x", "\"x\""),
        ("if true && false { }", "`and`"),
        ("print !true", "`not`"),
        ("if 1 = 1 { }", "`==`"),
        ("if true:", "braces"),
        ("def f(x):", "`fn`"),
        ("var x = 1", "`let`"),
        ("// note", "`#`"),
        ("print True", "`true`"),
        ("print length('a')", "`len(xs)`"),
        ("print len ('a')", "no space"),
        ("let n = 1; n++", "`n += 1`"),
        ("let m = {'a': 1}", "[\"a\": 1]"),
        ("print 'total: ' + 1", "`str(n)`"),
        ("let xs = []; xs += 1", "`xs += [x]`"),
        ("let up = 1", "reserved"),
        ("slide foo", "`up`, `down`"),
        ("let s = set()", "`m[x] = true`"),
        ("print count([1], 1)", "if x == 1"),
        ("print rows(1)", "`with b { rows }`"),
        ("print solution(sample_maze())", "`with b { … }`"),
        ("load sample_sudoku(); print solution(board)", "`with b { … }`"),
        ("print \"{1:<10}\"", "align("),
        ("print [1][2..]", "`xs[2..-1]`"),
        ("print .5", "`0.5`"),
        ("print 2 ** 3", "`pow(x, n)`"),
        ("print 2(3)", "operator"),
        ("print [1][1.0]", "`round(x)`"),
        ("print sorted([1], by: x => x)", "`fn(x) { x + 1 }`"),
        ("print sorted([1], by: lenn)", "`len`"),
        ("load sample_maze", "`sample_maze()`"),
        ("print len(solution)", "`solution(…)`"),
        ("if true { let xs = [1]; xs(1) }", "`[…]`"),
        ("if true { let n = 0; let f = fn() { n += 1 } }", "top-level variable"),
        ("if true { let f = fn() { f() } }", "`fn f(…)"),
        ("if true { fn f() { } }", "`let f = fn("),
        ("fn f(a, word = 1) { }; f(1, wrod: 2)", "`word`"),
        ("slide p1 north", "`up`, `down`"),
        ("(“rd”, [“x1-gx”])", "load maze("),
        ("load '~/maze.txt'", "home folder"),
        ("load sample_maze(); save 'maze.png'", ".svg"),
    ] {
        let run = Folder::new().eval(slip);
        assert_eq!(run.exits(2).warns(fix).stderr.matches("Error:").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_files_errors_come_together_with_no_cascade() {
    let script = "let a = 1 +* 2\r\nprint a, \"é\t€\", nope\r\nfn f(x y) { print (x }\r\nf(1)\r\nprint max(\"open)\r\nb = 1\r\nprint b\r\n";
    insta::assert_snapshot!(Folder::new().with("a.pz", script).pz(&["a.pz"]).exits(2).stderr);
}
