//! `cases` in a teacher's folder, `verify`'s options and reports, and `grade`.

#[cfg(target_os = "linux")]
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod haskell;

use serde_json::{Value, json};

use crate::support::{Folder, PZ, Run};

const RIGHT: &str = r#"pz course "$1" "$2""#;

/// A shell script stands for the program: it gets the function, and then the input.
fn verify(folder: &Folder, function: &str, flags: &str, script: &str) -> Run {
    folder.write("program.sh", script);
    folder.shell(&format!("pz verify {function} {flags} -- sh program.sh {function}"))
}

#[test]
fn cases_take_ranges_and_moves() {
    let folder = Folder::new();
    let made = |flags: &str, each: &str| {
        folder.shell(&format!("pz cases {flags} --out k --force")).exits(0);
        let all =
            format!("keys([with boards(f)[1] {{ {each} }}: true for f in files('k/*.??[ms]')])");
        let printed = folder.eval(&format!("sorted({all})")).stdout;
        folder.shell("rm -r k").exits(0);
        printed
    };
    assert_eq!(
        made("onePlayerManySlides --size 17x21 --moves 30", "[rows, cols, len(moves)]"),
        "[[17, 21, 30]]\n"
    );
    assert_eq!(made("manyPlayersManySlides --players 5..7", "len(players)"), "[5, 6, 7]\n");
    assert_eq!(made("onePlayerOneSlide --size 6..7x9", "[rows, cols]"), "[[6, 9], [7, 9]]\n");
    assert_eq!(made("onePlayerManyMoves --size 4 --moves 40..41", "len(moves)"), "[40, 41]\n");
    let shortfall = "min(0, len(moves) - len(players))";
    for flags in ["", "--moves 1..3"] {
        assert_eq!(made(&format!("manyPlayersOneSlide {flags}"), shortfall), "[0]\n");
    }
    assert_ne!(made("manyPlayersOneSlide --beyond", shortfall), "[0]\n");
    for flags in [
        "manyPlayersOneSlide --moves 1",
        "onePlayerOneMove --size 4x9",
        "onePlayerOneSlide --moves 0",
    ] {
        folder.shell(&format!("pz cases {flags} --out k")).fails_with("usage");
    }
}

#[test]
fn no_case_is_lost() {
    let folder = Folder::new();
    let cases = |flags: &str| folder.shell(&format!("pz cases {flags} --out k"));
    cases("onePlayerOneSlide --count 4").exits(0);
    let first = folder.read("k/part01test01.scm");
    cases("onePlayerOneSlide --count 4").exits(0).warns("wrote 4 cases");
    for other in ["onePlayerOneSlide --seed 1", "onePlayerOneMove"] {
        cases(other).fails_with("cannot-write").warns("--force");
    }
    assert_eq!((folder.names_in("k").len(), folder.read("k/part01test01.scm")), (8, first.clone()));

    folder.write("k/part01test03.solution", "the teacher's own");
    cases("onePlayerOneSlide --count 1").exits(0).warns("removed 2").warns("kept part01test03");
    assert_eq!(folder.read("k/part01test03.solution"), "the teacher's own");

    verify(&folder, "onePlayerOneSlide", "--out k", "true").exits(1).says("k/part01test01-2.scm");
    assert_eq!(folder.read("k/part01test01.scm"), first);

    cases("onePlayerOneMove --count 1 --force").exits(0);
    let names = [
        "part01test01-2.scm",
        "part01test01-2.solution",
        "part01test01.gts",
        "part01test01.solution",
    ];
    assert_eq!(folder.names_in("k"), names);
}

#[test]
fn the_same_command_runs_again_though_every_case_has_been_edited() {
    for edited in ["k/part01test01.scm", "k/part01test01.solution"] {
        let folder = Folder::new();
        let cases = || folder.shell("pz cases onePlayerOneSlide --count 1 --out k");
        cases().exits(0);
        folder.write(edited, "the teacher's own");
        cases().exits(0).warns("kept part01test01");
        assert_eq!(folder.read(edited), "the teacher's own");
    }
}

#[test]
fn the_first_releases_command_still_runs_on_its_own_cases() {
    let folder = Folder::new().with_copy("tests/fixtures/cases-0.1", "k");
    let last = folder.read("k/part02test05.scm");
    folder
        .shell("pz verify part02 --cases k -- pz course onePlayerManySlides")
        .says("all 5 cases right");
    folder
        .shell("pz cases onePlayerManySlides --out k --count 5")
        .exits(0)
        .warns("kept part02test03 and part02test05");
    assert_eq!(folder.read("k/part02test05.scm"), last);
}

#[test]
fn a_teachers_own_cases_are_used() {
    let folder = Folder::new()
        .with("own/a.1.txt", "(\"r\", [\"1-g\"])")
        .with("own/a.1.solution", "one\r\n")
        .with("own/a.2.txt", "no puzzle")
        .with("own/a.2.solution", "two\n")
        .with("own/part02test01.scm", "for another part")
        .with("own/README.md", "no case");
    let run = |script| verify(&folder, "onePlayerOneSlide", "--cases own", script);
    run("grep -q g \"$2\" && echo one || echo two").exits(0).says("all 2 cases right");
    let wrong = run("echo one");
    assert!(!wrong.exits(1).says("a.2.txt").stdout.contains("smallest"), "{}", wrong.stdout);
    folder.write("own/b.solution", "");
    run("true").fails_with("usage").warns("b.solution has no input");
}

#[test]
fn the_other_layouts_are_checked_against_a_reference() {
    let folder = Folder::new().with("size.pz", "print rows, len(moves), len(args)");
    for (function, layout, ending) in [
        ("manyPlayersOneSlide", "csv", ".maze.scm"),
        ("onePlayerManyMoves", "csv", ".game.gts"),
        ("onePlayerManySlides", "prolog", "[0-9].scm"),
        ("onePlayerOneMove", "prolog", "[0-9].gts"),
    ] {
        let flags = format!("--count 3 --inputs {layout}");
        let script = format!("case $2 in *{ending}) {RIGHT} --as {layout};; esac");
        verify(&folder, function, &flags, &script).exits(0);
        let script = r#"pz -e 'load args[1]; print rows, len(moves), 1' "$2""#;
        verify(&folder, function, &format!("{flags} --reference size.pz"), script).exits(0);
    }
    folder.write("size.pz", "print 1 / 0");
    verify(&folder, "onePlayerOneSlide", "--reference size.pz", "true")
        .fails_with("division-by-zero");
}

#[test]
fn a_reference_that_hangs_on_a_smaller_board_only_loses_that_board() {
    let script = "while len(moves) == 1 and cols == 6 and rows == 6 { }; print 'answer'";
    let folder = Folder::new().with("slow.pz", script);
    let flags = "--reference slow.pz --size 6 --moves 2 --timeout 1";
    verify(&folder, "onePlayerManySlides", flags, "true").exits(1).says("smallest");
}

#[test]
fn a_report_points_at_the_fault() {
    let folder = Folder::new();
    let run = |flags, script: &str| verify(&folder, "onePlayerOneSlide", flags, script);
    let marks = |run: &Run| run.stdout.lines().filter(|line| line.contains('^')).count();

    let extra = run("", &format!("echo debug; {RIGHT}"));
    assert_eq!(marks(extra.exits(1).says("1 extra line: line 1")), 1, "{}", extra.stdout);
    run("", &format!("{RIGHT} | sed 1d")).exits(1).says("lacks 1 line: line 1");

    for (script, remark) in [
        (format!("{RIGHT} | sed '2s/$/  /'"), "Line 2 has trailing spaces"),
        (format!("printf %s \"$({RIGHT})\""), "no line break"),
    ] {
        run("", &script).exits(1).says(remark);
        run("--lenient --count 3", &script).exits(0);
    }
    run("--lenient", &format!("{RIGHT} | sed 's/^/ /'")).exits(1);

    let crash = run("", "seq 100 >&2; echo the cause >&2; exit 3");
    assert_eq!(marks(crash.exits(1).says("crashed").says("the cause")), 0);
    let hang = run("--timeout 0.2", "echo waiting >&2; sleep 20");
    assert!(!hang.exits(1).says("timed out").says("waiting").stdout.contains("smallest"));

    run("--count 1", &format!("setsid sleep 5 & {RIGHT}")).exits(0);
}

#[test]
fn verify_goes_on_and_reports_to_programs() {
    let folder = Folder::new();
    let script = format!("case $2 in *02.scm) echo '<&>';; *04.scm) exit 1;; *) {RIGHT};; esac");
    let run = |flags| verify(&folder, "onePlayerOneSlide", &format!("--count 5 {flags}"), &script);
    run("--keep-going --out k").exits(1).says("part01test04: crashed").says("3 passed, 2 failed");
    assert_eq!(folder.names_in("k/others"), ["part01test04.scm", "part01test04.solution"]);
    verify(&folder, "onePlayerOneMove", "--cases k", "true").fails_with("wrong-game");
    folder.pz(&["verify", "part01", "./mine"]).exits(2).warns("put `--` before");
    let report: Value =
        serde_json::from_str(&run("--keep-going --format json --junit r.xml").exits(1).stdout)
            .unwrap();
    let verdicts: Vec<_> =
        report["cases"].as_array().unwrap().iter().map(|case| &case["verdict"]).collect();
    assert_eq!(json!(verdicts), json!(["right", "wrong", "right", "crashed", "right"]));
    assert_eq!(
        json!([report["version"], report["failed"], report["failure"]["output"]]),
        json!([1, 2, "<&>\n"])
    );
    let xml = folder.read("r.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let count = |tag| xml.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("testcase"), count("failure")], [5, 2]);
}

#[test]
fn a_class_is_graded() {
    let right = r#"case $1 in 01) f=onePlayerOneSlide;; 04) f=manyPlayersManySlides;; esac; pz course $f "$2""#;
    let folder =
        Folder::new().with("build.sh", "echo built > log; sh -n main.sh && cp main.sh part$1");
    for (name, script) in [
        ("=1+1", right.into()),
        ("a, \"b\"", format!("case $2 in */part04test0[12].scm) echo no;; *) {right};; esac")),
        ("broken", "if then".into()),
        ("crash", "echo out of cheese >&2; exit 1".into()),
        ("flood", "yes".into()),
        ("hang", format!("test $1 = 01 && sleep 60; {right}")),
    ] {
        folder.write(&format!("class/{name}/main.sh"), script);
    }
    let build = format!("sh {} {{part}}", folder.path("build.sh").display());
    let parts = ["--part", "onePlayerOneSlide=30", "--part", "manyPlayersManySlides=70"];
    let command = [
        "--build",
        &build,
        "--run",
        "sh part{part} {part}",
        "--count",
        "3",
        "--timeout",
        "1",
        "--allow",
        PZ,
    ];
    let class: Vec<String> =
        folder.names_in("class").iter().map(|name| format!("class/{name}")).collect();
    let class: Vec<&str> = class.iter().map(String::as_str).collect();
    folder.pz(&[&["grade"], &class[..], &parts, &command].concat()).exits(0).says("did not build");

    assert_eq!(
        folder.read("grades/grades.csv"),
        "\u{feff}submission,onePlayerOneSlide,manyPlayersManySlides,total,id,late,status\n\
         '=1+1,30,70,100,,,graded\n\"a, \"\"b\"\"\",30,23.33,53.33,,,graded\n\
         broken,0,0,0,,,did not build\ncrash,0,0,0,,,graded\nflood,0,0,0,,,graded\n\
         hang,0,70,70,,,graded\n"
    );
    for (name, words) in [
        ("=1+1", "all 3 cases right"),
        ("a, \"b\"", "By the rules"),
        ("broken", "main.sh"),
        ("crash", "out of cheese"),
        ("flood", "flooded"),
        ("hang", "timed out"),
    ] {
        let feedback = folder.read(&format!("grades/{name}/feedback.txt"));
        assert!(feedback.contains(words), "{feedback}");
        assert_eq!(folder.names_in(&format!("class/{name}")), ["main.sh"]);
    }
    let mut results: Value =
        serde_json::from_str(&folder.read("grades/hang/results.json")).unwrap();
    assert!(results["tests"][0]["output"].take().as_str().unwrap().contains("timed out"));
    assert_eq!(results["score"], 70.0);
    assert_eq!(
        results["tests"][0],
        json!({ "name": "onePlayerOneSlide", "number": "01", "score": 0.0, "max_score": 30.0,
                "status": "failed", "output": null, "output_format": "text" })
    );
    assert!(folder.names_in("").iter().all(|name| !name.starts_with("pz-")));
}

#[test]
fn only_the_steps_that_every_part_starts_with_are_built_once() {
    let folder = Folder::new()
        .with("a/01.sh", "pz course onePlayerOneSlide \"$1\"")
        .with("a/02.sh", "pz course onePlayerManySlides \"$1\"");
    folder
        .shell(
            "pz grade a --part onePlayerOneSlide=1 --part onePlayerManySlides=1 --count 3 \
             --build 'mkdir bin' --build 'cp {part}.sh main.sh' --build 'cp main.sh bin' \
             --run 'sh bin/main.sh' --allow $(command -v pz)",
        )
        .exits(0)
        .says("2 of 2");
}

#[test]
fn a_teachers_slip_costs_no_student_a_point() {
    let folder = Folder::new().with("class/a/main.sh", "true");
    let grade =
        |flags: &str| folder.shell(&format!("pz grade class/a --part onePlayerOneSlide=1 {flags}"));
    grade("--build no-such-compiler --run ./a").fails_with("usage").warns("not found");
    grade("--run no-such-interpreter").fails_with("usage");
    grade("--build 'make && make all' --run ./a").exits(2).warns("no shell");
    grade("--run ./a --part onePlayerOneSlid=3").exits(2).warns("did you mean");
    for out in ["class", "class/a/grades"] {
        grade(&format!("--run ./a --out {out}")).fails_with("usage").warns("apart from");
    }
    assert!(!folder.path("grades/grades.csv").exists());
    assert_eq!(folder.names_in("class/a"), ["main.sh"]);
}
