//! Reading puzzle files through the binary.

use crate::support::Folder;

/// A 4×4 of f-puzzles with a drawn line, and these givens.
fn with_a_drawing(givens: &str) -> String {
    let cell = |c| if c == '.' { "{}".into() } else { format!(r#"{{"value":{c},"given":true}}"#) };
    let cells: Vec<String> = givens.chars().map(cell).collect();
    let rows = Vec::from_iter(cells.chunks(4).map(|row| row.join(","))).join("],[");
    format!(r#"{{"size":4,"grid":[[{rows}]],"line":[{{"lines":[["R1C1","R1C2"]]}}]}}"#)
}

#[test]
fn a_drawing_is_left_out_only_if_the_rest_has_one_solution() {
    let folder = Folder::new()
        .with("open.json", with_a_drawing("1..............."))
        .with("unique.json", with_a_drawing("123434122143...."));
    folder.pz(&["solve", "--count", "unique.json"]).exits(0).warns("`line` drawings");
    folder.pz(&["solve", "--count", "open.json"]).fails_with("bad-clue");
    folder.pz(&["convert", "open.json", "open.html"]).fails_with("bad-clue");
    for script in ["load 'open.json'", "boards('open.json')", "sudoku(read('open.json'))"] {
        folder.eval(script).fails_with("bad-clue");
    }
    folder.pz(&["solve", "--count", "--as", "partial", "open.json"]).says("72");
}

#[test]
fn pictures_of_stored_puzzles_are_xml() {
    let folder = Folder::new().with_copy("tests/fixtures/release-0.2", "");
    for name in ["maze.pz", "notes.txt", "clues.txt"] {
        folder.pz(&["convert", name, "new.svg"]).exits(0);
        roxmltree::Document::parse(&folder.read("new.svg")).unwrap();
    }
}

/// Release 0.2 wrote this collection, with titles unmarked even where they are as wide as the maze.
#[test]
fn unmarked_titles_of_release_0_2_are_still_titles() {
    let folder = Folder::new().with_copy("tests/fixtures/titles-0.2", "");
    let script = "for b in boards('titles.txt') { load b; expect rows == 2; print title }";
    folder.eval(script).prints(&folder.read("list.txt"));
}
