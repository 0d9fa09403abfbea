//! The examples that write files. `tests/scripts.rs` runs the rest.

use crate::support::Folder;

#[test]
fn the_level_pack_rises_and_has_no_traps() {
    let folder = Folder::new().with_copy("examples", "examples");
    folder.pz(&["examples/level-pack.pz", "out"]).exits(0).says("level-10: par 12");
    let levels = "[with boards(f)[1] { [len(solution()), traps(p1)] } for f in files('out/*.txt')]";
    folder.eval(&format!("expect {levels} == [[n, []] for n in 3..12]")).prints("");
    assert!(roxmltree::Document::parse(&folder.read("out/level-10-answer.svg")).is_ok());
}

#[test]
fn the_worksheet_has_a_puzzle_of_each_grade() {
    let folder = Folder::new().with_copy("examples", "examples");
    folder.pz(&["examples/worksheet.pz"]).exits(0);
    folder
        .eval("for b in boards('worksheet/sheet.html') { with b { print title, difficulty() } }")
        .prints("Grade: easy easy\nGrade: medium medium\nGrade: hard hard\nGrade: expert expert\n");
}

#[test]
fn the_projects_scripts_are_sound_and_tidy() {
    let folder = Folder::new().with_copy("examples", "examples").with_copy("scripts", "scripts");
    folder.pz(&["check", "."]).prints("");
    folder.pz(&["fmt", "--check", "."]).prints("");
}
