//! `grade` on what teachers really have, and what it keeps.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Folder, Run};

/// The answer to each of `class_folder`'s cases is its own input.
pub(super) const RIGHT: &str = r#"cat "$1""#;

pub(super) fn class_folder() -> Folder {
    let input = "(\"r\", [\"xxxx\",\"x1gx\",\"xxxx\"])\n";
    let names = ["one.scm", "one.solution", "two.scm", "two.solution"];
    names.iter().fold(Folder::new(), |folder, name| folder.with(&format!("cases/{name}"), input))
}

pub(super) fn grade(folder: &Folder, words: &str) -> Run {
    let run = if words.contains("--run") { "" } else { "--run 'sh run.sh'" };
    folder.shell(&format!("SECRET=dummy-123 pz grade --part part01=30 --cases cases {run} {words}"))
}

pub(super) fn rows(folder: &Folder) -> Vec<String> {
    folder.read("grades/grades.csv").lines().skip(1).map(Into::into).collect()
}

pub(super) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_canvas_download_is_graded_as_a_zip_a_folder_or_its_files() {
    let right = RIGHT.as_bytes();
    let files: &[(&str, &[u8])] = &[
        (
            "nia_1001_5001_hw3.zip",
            &zip(&[("hw3/run.sh", right), ("__MACOSX/hw3/._run.sh", b""), ("README", b"")]),
        ),
        ("fay_LATE_1002_5002_HW3-2.ZIP", &zip(&[("a\\b\\run.sh", right), ("../../escaped", b"")])),
        ("josé_1003_5003_run.sh", b"echo the first try"),
        ("josé_1003_15004_run-1.sh", b". ./my_lib.sh"),
        ("josé_1003_5005_my_lib-12.sh", right),
        ("josé_1004_5006_other.sh", right),
        ("kim_1005_5007_hw3.zip", b"no zip"),
        ("lee_1006_text.html", b""),
    ];
    for given in ["all.zip", "class", "class/*"] {
        let folder = class_folder().with("all.zip", zip(files));
        files.iter().for_each(|(name, bytes)| folder.write(&format!("class/{name}"), bytes));
        grade(&folder, given).exits(0).warns("[6/6]");
        assert_eq!(
            rows(&folder),
            [
                "fay,30,30,1002,yes,graded",
                "josé,30,30,1003,no,graded",
                "josé_1004,0,0,1004,no,missing file",
                "kim,0,0,1005,no,unreadable",
                "lee,0,0,1006,no,missing file",
                "nia,30,30,1001,no,graded",
            ]
        );
        let feedback = folder.read("grades/josé_1004/feedback.txt");
        assert!(
            feedback.contains("run.sh is missing") && feedback.contains("  other.sh"),
            "{feedback}"
        );
        assert!(folder.read("grades/fay/feedback.txt").contains("escaped was left out"));
    }
}

#[test]
fn a_name_that_is_nearly_right_is_restored_or_pointed_out() {
    let uuid = "3f2b8c1e-9a4d-4e7f-b012-123456789012";
    let folder = class_folder();
    for name in [
        "a/Run.SH",
        "b/hw/src/run (1).sh",
        "b/README",
        "c/run-1-2.sh",
        &format!("d/run-{uuid}.sh"),
        "e/run - Copy.sh.txt",
        "twice/run (1).sh",
        "twice/RUN.sh",
        "typo/rnu.sh",
        "unlike/run_tests.sh",
        &format!("f_1001_5001_lib-1-{uuid}.sh"),
        "f_1001_5002_lib-01 (2).sh",
    ] {
        folder.write(&format!("class/{name}"), RIGHT);
    }
    folder.write("class/f_1001_5003_RUN-2-1.sh", "test -e lib-01.sh && . ./lib.sh");
    grade(&folder, "class/*").exits(0);
    let rows = rows(&folder);
    assert!(rows[..6].iter().all(|row| row.contains(",30,30,")), "{rows:?}");
    assert_eq!(rows[6..], ["twice", "typo", "unlike"].map(|it| format!("{it},0,0,,,missing file")));
    for (name, words) in [
        ("b", "run (1).sh, graded as run.sh"),
        ("twice", "If you meant RUN.sh or run (1).sh, rename it"),
        ("typo", "If you meant rnu.sh, rename it"),
    ] {
        let feedback = folder.read(&format!("grades/{name}/feedback.txt"));
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn the_status_gives_each_true_reason_and_no_other() {
    let folder = Folder::new()
        .with("class/both/01.sh", "if then")
        .with("class/damaged/hw.zip", "no zip")
        .with("class/damaged/README", "");
    // The build's output has the name of a source, and is absent after a failure.
    let build = r#"--build "sh -c 'sh -n \$0 && cp \$0 \$1' {part}.sh out.sh""#;
    folder
        .shell(&format!(
            "pz grade class/* --part part01=1 --part part02=1 {build} --run 'sh out.sh'"
        ))
        .exits(0);
    assert_eq!(
        rows(&folder),
        ["both,0,0,0,,,\"missing file, did not build\"", "damaged,0,0,0,,,unreadable"]
    );
    folder.shell("pz grade class/both --part part03=1 --count 1 --run true").exits(0);
    assert_eq!(rows(&folder)[0], "both,0,0,0,0,,,\"missing file, did not build\"");
    assert!(folder.read("grades/both/feedback.txt").contains("02.sh is missing"));
    assert!(!folder.read("grades/damaged/feedback.txt").contains("missing"));
}

#[test]
fn a_gradescope_export_is_graded() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: Ada/Lovelace\n    :sid: '007'\n  \
        - :name: \"=Bo\"\n    :sid: 0080\n  :created_at: 2026-11-09 06:00:00.861687000 Z\n\
        submission_9:\n  :submitters:\n  - :name: Cy\n  :created_at: 2026-11-08 21:00:00.000000000 -08:00\n";
    let export = zip(&[
        ("assignment_1_export/submission_metadata.yml", metadata.as_bytes()),
        ("assignment_1_export/submission_7/run.sh", RIGHT.as_bytes()),
        ("assignment_1_export/submission_9/hw.zip", &zip(&[("run.sh", RIGHT.as_bytes())])),
    ]);
    let folder = class_folder().with("export.zip", export);
    for _ in 0..2 {
        grade(&folder, "export.zip --due '2026-11-08 23:59:59 -06:00'").exits(0);
        assert_eq!(
            rows(&folder),
            [
                "'=Bo,30,30,0080,yes,graded",
                "Ada_Lovelace,30,30,007,yes,graded",
                "Cy,30,30,,no,graded"
            ]
        );
    }
    folder.write("twice/submission_metadata.yml", metadata.replace("submission_9", "submission_7"));
    folder.write("twice/submission_7/run.sh", RIGHT);
    grade(&folder, "twice").fails_with("cannot-read");
}

#[test]
fn a_zip_that_unpacks_to_too_much_costs_only_its_student() {
    let mut bomb = zip(&[("run.sh", RIGHT.as_bytes())]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let folder = class_folder().with("class/a.zip", bomb).with("class/b/run.sh", RIGHT);
    grade(&folder, "class/*").exits(0);
    assert_eq!(rows(&folder), ["a,0,0,,,unreadable", "b,30,30,,,graded"]);
    assert!(folder.read("grades/a/feedback.txt").contains("unpacks to more than"));
}

#[test]
fn a_single_file_has_a_placeholder() {
    let script = format!("#!/bin/sh\n{RIGHT}");
    let folder = class_folder()
        .with("class/-a.sh", &script)
        .with("class/b/mine.sh", &script)
        .with("class/b/notes.txt", "");
    for (given, run) in [("class", "'sh {file}'"), ("class/*", "./{file}")] {
        grade(&folder, &format!("{given} --run {run}")).exits(0);
        assert_eq!(rows(&folder), ["'-a.sh,30,30,,,graded", "b,30,30,,,graded"]);
    }
}

#[test]
fn among_several_files_the_placeholder_goes_by_the_parts_number() {
    let folder = class_folder().with("a/hw01part01.sh", RIGHT).with("a/hw01part02.sh", "false");
    grade(&folder, "a --run 'sh {file}'").exits(0);
    assert_eq!(rows(&folder), ["a,30,30,,,graded"]);
}

#[test]
fn a_later_run_keeps_the_seed_and_all_that_it_did_not_grade() {
    let folder = Folder::new().with("class/ada/run.sh", RIGHT).with("late/zoe/run.sh", RIGHT);
    let grade =
        |words: &str| folder.shell(&format!("pz grade --run 'sh run.sh' --count 1 {words}"));
    grade("class/* --part part01=30").exits(0);
    let seed = folder.read("grades/seed.txt");
    folder.write(
        "grades/grades.csv",
        "submission;onePlayerOneSlide;total;remark\r\nada;2,5;2,5;\"by; hand\"\r\n",
    );
    grade("late/* class/* --part part02=20").exits(0);
    assert_eq!(rows(&folder), ["ada;2,5;0;2,5;\"by; hand\";;;graded", "zoe;;0;0;;;;graded"]);
    assert!(folder.read("grades/ada/feedback.txt").contains("onePlayerOneSlide: 0 of 30"));
    assert_eq!(folder.read("grades/seed.txt"), seed);
    grade("class/* --part part01=30 --out other").exits(0);
    assert_ne!(folder.read("other/seed.txt"), seed);
}

/// A class of `ada` and `bo`, with the parts `01.sh` and `02.sh`, that has been graded once.
fn graded_class() -> (Folder, impl Fn(&Folder, &str) -> Run) {
    let folder = Folder::new();
    for name in ["1test1", "1test2", "2test1"] {
        folder.write(&format!("cases/part0{name}.txt"), name);
        folder.write(&format!("cases/part0{name}.solution"), name);
    }
    for name in ["ada/01", "bo/01", "bo/02"] {
        folder.write(&format!("class/{name}.sh"), RIGHT);
    }
    let grade = |folder: &Folder, words: &str| {
        let run = if words.contains("--run") { "" } else { "--run 'sh {part}.sh'" };
        folder.shell(&format!("pz grade --cases cases --part part02=20 {run} {words}"))
    };
    grade(&folder, "class --part part01=30").exits(0);
    assert_eq!(rows(&folder), ["ada,0,30,30,,,missing file", "bo,20,30,50,,,graded"]);
    (folder, grade)
}

#[test]
fn a_regrade_keeps_the_points_of_a_part_that_is_not_there() {
    let (folder, grade) = graded_class();
    let before = folder.read("grades/grades.csv");
    folder.write("late/Ada/02.sh", RIGHT);
    folder.write("late/cy/02.sh", RIGHT);
    grade(&folder, "late/* --part part01=30")
        .exits(0)
        .warns("updated ada: onePlayerOneSlide stays 30")
        .warns("onePlayerManySlides 0 -> 20; total 30 -> 50")
        .warns("added cy");
    let after = ["ada,20,30,50,,,graded", "bo,20,30,50,,,graded", "cy,20,0,20,,,missing file"];
    assert_eq!(rows(&folder), after);
    assert!(folder.read("grades/ada/feedback.txt").starts_with("ada: 50 of 50"));
    assert_eq!(folder.read("grades/backups/1/grades.csv"), before);
    grade(&folder, "class/bo --build 'cp {part}.sh part' --run ./prt").says("did not build");
    assert_eq!(rows(&folder), after);
}

#[test]
fn a_regrade_keeps_a_teachers_corrections() {
    let (folder, grade) = graded_class();
    let header = "submission,onePlayerManySlides,onePlayerOneSlide,total\n";
    folder.write("class/ada/02.sh", RIGHT);
    for (edited, regraded) in [
        ("ada,0,25,30\nbo,20,30,=B3*0.9", ["ada,20,25,45,,,graded", "bo,20,30,=B3*0.9,,,graded"]),
        ("ada,,30,24\nbo,20,30,45", ["ada,20,30,44,,,graded", "bo,20,30,45,,,graded"]),
    ] {
        folder.write("grades/grades.csv", format!("{header}{edited}"));
        folder.write("grades/bo/feedback.txt", "see me");
        grade(&folder, "class --part part01=30").exits(0);
        assert_eq!(rows(&folder), regraded);
    }
    assert_eq!(folder.read("grades/backups/2/bo/feedback.txt"), "see me");
}

#[test]
fn one_column_is_never_graded_in_two_ways_unasked() {
    let (folder, grade) = graded_class();
    grade(&folder, "class/ada --part part01=10").fails_with("usage").warns("out of 30 points");
    folder.write("cases/part01test2.solution", "another answer");
    grade(&folder, "class/ada --part part01=30").fails_with("usage").warns("on other cases");
    grade(&folder, "class/ada --part part01=30 --force").exits(0).warns("30 -> 15");
    grade(&folder, "class --part part01=10").exits(0);
    assert_eq!(rows(&folder), ["ada,0,5,5,,,missing file", "bo,20,5,25,,,graded"]);
}

#[test]
fn a_folder_that_the_build_will_not_find_is_pointed_out() {
    let folder = class_folder().with("a/run.sh", RIGHT);
    grade(&folder, "a --build \"true -icases -i$HOME/nowhere\"")
        .warns("`-icases` is looked for inside each submission")
        .warns("nowhere` names a folder that does not exist");
}

#[test]
fn a_fault_of_the_grader_changes_no_grade() {
    let folder = class_folder().with("class/a/run.sh", "true").with("class/b/run.sh", RIGHT);
    grade(&folder, "class/*").exits(0);
    let before = rows(&folder);
    // The limit on a file's size stands for a full disk, which the program meets before pz does.
    folder.write("class/a/run.sh", RIGHT);
    folder.write("class/b/run.sh", format!("head -c 400000 /dev/zero > big && {RIGHT}"));
    folder
        .shell("ulimit -f 100; pz grade class/* --part part01=30 --cases cases --run 'sh run.sh'")
        .fails_with("cannot-write")
        .warns("no grade was changed");
    assert_eq!(rows(&folder), before);
}

#[test]
fn a_stale_program_is_built_again() {
    let folder = class_folder()
        .with("class/a/main.sh", "#!/bin/sh\necho wrong")
        .with("class/a/main", format!("#!/bin/sh\n{RIGHT}"));
    folder.shell("touch -d tomorrow class/a/main").exits(0);
    grade(
        &folder,
        "class/a --build 'sh -c \"test main -nt main.sh || cp main.sh main\"' --run ./main",
    )
    .exits(0)
    .says("2 wrong");
}

#[test]
fn a_slow_right_answer_counts_after_any_number_of_hangs() {
    let folder = class_folder()
        .with("a/run.sh", format!("case $1 in */two.scm) sleep 0.6; {RIGHT};; *) sleep 9;; esac"));
    ["a", "b"]
        .iter()
        .for_each(|name| folder.write(&format!("cases/{name}.scm"), folder.read("cases/one.scm")));
    grade(&folder, "a --timeout 2").exits(0).says("7.5 of 30");
}

#[test]
fn feedback_shows_each_kind_of_failure_and_names_what_cannot_be_seen() {
    let script = format!(
        "case $1 in */one.scm) printf '\\357\\273\\277'; {RIGHT};; *) echo out of cheese >&2; exit 1;; esac"
    );
    let folder = class_folder().with("a/run.sh", script);
    grade(&folder, "a").exits(0).says("1 wrong, 1 crashed");
    let feedback = folder.read("grades/a/feedback.txt");
    for words in ["Line 1 has a byte order mark", "<U+FEFF>(", "out of cheese"] {
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn the_summary_says_what_goes_beyond_the_figures() {
    let folder = Folder::new().with("a/run.sh", "exit 1");
    let grade = |flags: &str| {
        folder.shell(&format!("pz grade a --part onePlayerManyMoves=1 --run 'sh run.sh' {flags}"))
    };
    grade("").exits(0).says("with a 9×9 grid.").says("add --size 4");
    assert!(!grade("--size 4").exits(0).stdout.contains("beyond"));
}
