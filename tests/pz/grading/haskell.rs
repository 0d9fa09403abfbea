//! The manual's `ghc` commands, as a student and a teacher type them. They need `ghc`, and are
//! skipped without it.

use std::fs;

use super::classes::{rows, zip};
use crate::support::{Folder, repository};

/// The manual's block for a file of this name, or `None` if there is no `ghc` to run it with.
fn manuals_script(folder: &Folder, name: &str) -> Option<String> {
    if folder.shell("command -v ghc").status != Some(0) {
        return None;
    }
    let manual = fs::read_to_string(repository("docs/grading.md")).unwrap();
    let (_, block) = manual.split_once(&format!("```sh {name}\n")).unwrap();
    Some(block.split_once("```").unwrap().0.into())
}

fn helpers() -> String {
    fs::read_to_string(repository("tests/fixtures/haskell/Helpers.hs")).unwrap()
}

const ONE_ROUND: &[u8] = b"import Helpers\nmain = answer oneRound\n";
const ALL_MOVES: &[u8] = b"import Helpers\nmain = answer (const id)\n";

#[test]
fn a_student_checks_a_part() {
    let folder = Folder::new().with("Helpers.hs", helpers()).with("csce322a03part04.hs", ALL_MOVES);
    let Some(script) = manuals_script(&folder, "check.sh") else { return };
    folder.shell(&script).exits(0).says("all 100 cases right");
    folder.write("csce322a03part04.hs", ONE_ROUND);
    folder.shell(&script).exits(1).says("gave a wrong answer").says("smallest");
}

#[test]
fn a_teacher_grades_a_canvas_download() {
    let folder = Folder::new().with("course/Helpers.hs", helpers());
    let Some(script) = manuals_script(&folder, "grade.sh") else { return };
    let zipped = zip(&[
        ("hw3/Helpers.hs", helpers().replace("'g' -> next cell", "'g' -> cell").as_bytes()),
        ("hw3/csce322a03part01.hs", ONE_ROUND),
        ("hw3/csce322a03part02.hs", b"main = oops\n"),
    ]);
    let download = zip(&[
        ("ada_1001_5001_csce322a03part01.hs", ONE_ROUND),
        ("ada_1001_5002_csce322a03part02-1.hs", ALL_MOVES),
        ("ada_1001_5003_CSCE322A03Part03.hs", ONE_ROUND),
        ("ada_1001_5004_csce322a03part04.hs", ALL_MOVES),
        ("bo_LATE_1002_5005_hw3.zip", &zipped),
    ]);
    folder.write("submissions.zip", download);
    folder.shell(&script.replace("/course", folder.path("course").to_str().unwrap())).exits(0);
    let rows = rows(&folder);
    assert_eq!(rows[0], "ada,30,20,20,30,100,1001,no,graded");
    assert!(rows[1].ends_with(",1002,yes,\"missing file, did not build\""), "{rows:?}");
    let feedback = folder.read("grades/bo/feedback.txt");
    for words in ["gave a wrong answer", "not in scope: oops", "csce322a03part03.hs is missing"] {
        assert!(feedback.contains(words), "{feedback}");
    }
}
