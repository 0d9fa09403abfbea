use crate::support::Folder;

fn suite() -> Folder {
    Folder::new()
        .with("a.pz", "test 'first' { expect true }\ntest 'second' { print 'clue'; expect 1 == 2 }\ntest 'third' { 1 / 0 }\nexpect true")
        .with("b/c.pz", "for n in 1..2 { test \"round {n}\" { expect n > 0 } }")
        .with("helper.pz", "write('ran', '')")
        .with(".hidden/d.pz", "expect false")
        .with("target/e.pz", "expect false")
}

#[test]
fn a_folder_runs_the_files_that_check_something_and_reports_every_failure() {
    let folder = suite();
    let run = folder.pz(&["test"]);
    run.exits(1).says("FAILED a.pz: second").says("clue").says("FAILED a.pz: third");
    assert!(run.stdout.ends_with("\n4 passed, 2 failed\n") && !folder.path("ran").exists());
    assert_eq!(folder.pz(&["test", "--jobs", "7", ".", "a.pz"]).stdout, run.stdout);
}

#[test]
fn tests_can_be_listed_filtered_sharded_and_cut_short() {
    let folder = suite();
    folder.pz(&["test", "--list"]).prints("a.pz: first\na.pz: second\na.pz: third\na.pz: (top level)\nb/c.pz: round 1\nb/c.pz: round 2\n");
    folder.pz(&["test", "--filter", "round"]).prints("2 passed, 0 failed\n");
    folder.pz(&["test", "--shard", "2/2"]).prints("2 passed, 0 failed\n");
    folder.pz(&["test", "--shard", "1/2"]).exits(1).says("2 passed, 2 failed");
    folder.pz(&["test", "--fail-fast"]).exits(1).says("passed, 1 failed");
}

#[test]
fn there_is_no_false_pass() {
    Folder::new().pz(&["test"]).exits(2);
    suite().pz(&["test", "--filter", "no such test"]).exits(2);
    suite().pz(&["test", "helper.pz"]).exits(2);
    suite().pz(&["test", "b", "missing"]).exits(2);
    for script in [
        "print (",
        "expect error '' { print 1 }",
        "for n in 1..2 { expect error '' { break } }",
        "expect true; quit; test 'never' { }",
        "test 'a' { quit }",
        "for n in 1..2 { expect n == 1; quit }",
        "test 'a' { while true { print 'noise' } }",
        "test 'a' { 1 == 2 }",
        "expect 1",
    ] {
        let folder = Folder::new().with("a.pz", script).with("b.pz", "expect true; quit");
        folder.pz(&["test", "--timeout", "0.5"]).exits(1).says("1 passed, 1 failed");
    }
}

#[test]
fn a_file_whose_checks_are_all_imported_is_run() {
    let folder = Folder::new()
        .with("lib/par.pz", "fn par(n) { expect n == 7 }")
        .with("level.pz", "import 'lib/par.pz'; par(99)");
    folder.pz(&["test"]).exits(1).says("FAILED level.pz");
}

#[cfg(unix)]
#[test]
fn linked_folders_are_searched() {
    let folder = Folder::new().with("real/a.pz", "expect false").with("suite/b.pz", "expect true");
    for (target, link) in
        [("../real", "suite/linked"), (".", "suite/circle"), ("nowhere", "suite/.#b.pz")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.pz(&["test", "suite"]).exits(1).says("1 passed, 1 failed");
}

#[test]
fn bless_under_a_filter_breaks_no_other_test() {
    let script = |own| {
        format!(
            "fn f(x) {{ expect x == 0 }}\ntest 'a' {{ expect 5 == {own}; f(1) }}\ntest 'b' {{ f(0); expect 6 == 0 }}"
        )
    };
    let folder = Folder::new().with("a.pz", script(0));
    folder.pz(&["test", "--bless", "--filter", "a"]).exits(1);
    assert_eq!(folder.read("a.pz"), script(5));
}

#[test]
fn junit_and_json_hold_any_name_and_output() {
    let folder = Folder::new().with(
        "a.pz",
        "test '<a> & \"b\" \x1b[0m\u{ffff}' { print ']]> \x01'; expect false }\ntest 'ok' { }",
    );
    let run = folder.pz(&["test", "--junit", "out/report.xml", "--format", "json"]);
    let json: serde_json::Value = serde_json::from_str(&run.exits(1).stdout).unwrap();
    let error = &json["tests"][0]["errors"][0];
    assert_eq!(
        (&json["passed"], &json["failed"], &error["code"], &error["line"]),
        (&1.into(), &1.into(), &"expect-failed".into(), &1.into())
    );
    let xml = folder.read("out/report.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.parent().unwrap().attribute("name").unwrap().starts_with("<a> & \"b\""));
    assert_eq!(xml.root_element().attribute("tests"), Some("2"));
}

#[cfg(unix)]
#[test]
fn watch_runs_again_when_a_file_that_was_read_changes() {
    let folder = Folder::new()
        .with("a.pz", "for f in files('data/*') { test f { expect read(f) == 'new!' } }")
        .with("data/1", "old");
    let mut command = folder.command(crate::support::PZ);
    command.args(["test", "--watch"]);
    let terminal = crate::support::terminal::Terminal::of(command);
    terminal.wait_for("0 passed, 1 failed").wait_for("watching");
    folder.write("data/1", "new!");
    terminal.wait_for("1 passed, 0 failed\nwatching");
    folder.write("data/2", "new!");
    terminal.wait_for("2 passed, 0 failed").press("\x03");
    assert_eq!(terminal.status(), None);
}

/// Blessing makes `after` of `before` and ends with `status`, and a second go changes nothing.
#[track_caller]
fn assert_blesses(before: &str, after: &str, status: i32) {
    let folder =
        Folder::new().with("a.pz", before).with("helper.pz", "fn check() { expect 1 == 2 }");
    for _ in 0..2 {
        folder.pz(&["test", "--bless", "a.pz"]).exits(status);
        assert_eq!(
            [folder.read("a.pz"), folder.read("helper.pz")],
            [after, "fn check() { expect 1 == 2 }"]
        );
    }
}

#[test]
fn bless_rewrites_only_the_failing_literals() {
    assert_blesses(
        "\u{feff}# é\r\nexpect  1+1==0 # sum\r\ntest 't' {\r\n\texpect [1, -2] == [ 0_1, # one\r\n 0 ]; expect 'a{' == \"\", 'why'\r\n}",
        "\u{feff}# é\r\nexpect  1+1==2 # sum\r\ntest 't' {\r\n\texpect [1, -2] == [ 0_1, # one\r\n -2 ]; expect 'a{' == \"a\\{\", 'why'\r\n}",
        0,
    );
}

#[test]
fn bless_keeps_a_block_a_block() {
    let script = |drawing: &str, text: &str| {
        let body = format!(
            "  expect board == maze(\"\"\"\n      {drawing}\n    \"\"\")\n  expect render('grid') == {text}"
        );
        format!("test 't' {{\n  load maze(\"1-x\\ng--\")\n{body}\n}}\n").replace('\n', "\r\n")
    };
    assert_blesses(
        &script("1g", "\"\""),
        &script("1-x\n      g--", "\"\"\"\n    1-x\n    g--\n  \"\"\""),
        0,
    );
}

#[test]
fn bless_escapes_control_characters() {
    let script = |literal| format!(r#"expect parse_json('"a\u0000\r\n\u001b\n"') == {literal}"#);
    for old in ["''", "\"\"", "\"\"\"\n  b\n\"\"\""] {
        assert_blesses(&script(old), &script(r#""a\u{0}\r\n\u{1b}\n""#), 0);
    }
}

#[test]
fn bless_writes_a_maze_as_a_block() {
    let (start, block) = ("load maze(\"1-\\nxg\")\nexpect ", "maze(\"\"\"\n  1-\n  xg\n\"\"\")");
    assert_blesses(&format!("{start}board == maze('1g')"), &format!("{start}board == {block}"), 0);
    assert_blesses(&format!("{start}[board] == []"), &format!("{start}[board] == [{block}]"), 0);
}

#[test]
fn bless_hides_nothing() {
    for script in [
        "expect 1 / 0 == 1",
        "expect 1 == 'one'",
        "expect 1 == 1 + 1",
        "expect 1 > 2",
        "for n in 1..2 { test 't' { expect n == 1 } }",
        "import 'helper.pz'\ncheck(); expect true",
        "expect [1] == [ # a comment that would be lost\n]",
    ] {
        assert_blesses(script, script, 1);
    }
    assert_blesses("expect 1 == 0; fail('later')", "expect 1 == 1; fail('later')", 1);
}

#[test]
fn a_boolean_that_ends_a_test_is_checked() {
    let test = |script| Folder::new().with("a.pz", script).pz(&["test", "a.pz"]);
    for body in ["expect true; over", "if true { over }", "f()", "rows == 1", "not true or over"] {
        let script = format!(
            "fn f() {{ expect true; false }}; test 'a' {{ with sample_maze() {{ {body} }} }}"
        );
        Folder::new().with("a.pz", script).pz(&["test"]).exits(1).says("[expect-failed]");
    }
    test("test 'a' { 1 < 2 }; test 'b' { with maze('1-') { over } }")
        .prints("2 passed, 0 failed\n");
    test("test 'a' { len([]) }").prints("1 passed, 0 failed\n");
}

#[test]
fn a_time_out_is_not_caught_whatever_error_it_causes() {
    let script = "test 'a' { while true { expect error { files('**/*'); fail('') } } }";
    let folder = Folder::new().with("a.pz", script);
    folder.pz(&["test", "--timeout", "0.1"]).exits(1).says("[timeout]");
}

#[test]
fn a_failure_far_down_a_file_has_its_true_line_numbers() {
    let script = "\n".repeat(99_998) + "expect [1,\n  2] ==\n  [3]";
    let run = Folder::new().with("a.pz", script).pz(&["test"]);
    run.says("\n        ╭─[ a.pz:99999:8 ]\n")
        .says("\n  99999 │ expect")
        .says("\n 100001 │   [3]")
        .says("\n────────╯");
}
