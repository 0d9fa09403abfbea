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
fn the_worksheet_and_its_key_have_a_puzzle_of_each_grade() {
    let folder = Folder::new().with_copy("examples", "examples");
    folder.pz(&["examples/worksheet.pz"]).exits(0);
    let [sheet, key] = ["worksheet/sheet.html", "worksheet/key.html"].map(|name| folder.read(name));
    assert_eq!([sheet.matches("<svg").count(), key.matches("<svg").count()], [4, 4]);
    assert!(sheet.contains("4. expert") && key.len() > sheet.len());
}

#[test]
fn the_projects_scripts_are_sound_and_tidy() {
    let folder = Folder::new().with_copy("examples", "examples").with_copy("scripts", "scripts");
    folder.pz(&["check", "."]).prints("");
    folder.pz(&["fmt", "--check", "."]).prints("");
}
