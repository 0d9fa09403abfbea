//! Pages as files. `web/tests/` plays them in a browser.

use crate::support::Folder;

#[test]
fn a_page_reads_back_whole() {
    let script = r#"
        load sample_maze(); slide down; moves = "rl"; title = "</script>"; story = "a\nb"
        let first = board
        load sample_sudoku(); clue "odd", r1c3; place 2 at r1c2
        save "a.html" boards: [first, board]
        let [maze, grid] = boards("a.html")
        expect [maze, grid] == [first, board]
        expect with maze { [turn, moves, title, story] } == [p2, "rl", "</script>", "a\nb"]
        expect with grid { render("json") } == render("json")
    "#;
    let folder = Folder::new();
    folder.eval(script).prints("");
    assert_eq!(folder.read("a.html").matches("</script>").count(), 4);
}

#[test]
fn a_collection_keeps_its_title_lines_and_a_puzzle_with_no_answer_still_plays() {
    let folder = Folder::new().with("pack.txt", "Open\n1-g\nxxx\n\nShut\n1xg\nxxx\n");
    folder.pz(&["convert", "pack.txt", "thin-ice.html"]).prints("");
    assert!(folder.read("thin-ice.html").contains("<title>Thin ice</title>"));
    folder
        .eval("[with b { title } for b in boards('thin-ice.html')]")
        .prints("[\"Open\", \"Shut\"]\n");
}

#[test]
fn what_cannot_be_a_page_is_refused() {
    let folder = Folder::new();
    folder.eval("load sample_maze(); save 'a.html'").prints("");
    let page = folder.read("a.html");
    folder.write("cut.html", &page[..page.find("pz-puzzles").unwrap() + 60]);
    folder.eval("load 'cut.html'").fails_with("bad-file").warns("cut short");
    folder.eval("save 'b.html' boards: [sample_maze()] * 1001").fails_with("limit");
    folder.eval("save 'b.html' boards: []").fails_with("no-puzzle");
    folder.eval("save 'b.svg' boards: [sample_maze()] * 2").fails_with("many-puzzles");
    assert_eq!(folder.names_in(""), ["a.html", "cut.html"]);
}
