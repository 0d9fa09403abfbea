use crate::support::Folder;

pub(crate) const FUNCTIONS: [(&str, &str, &str); 6] = [
    ("onePlayerOneSlide", "part01", "scm"),
    ("onePlayerManySlides", "part02", "scm"),
    ("manyPlayersOneSlide", "part03", "scm"),
    ("manyPlayersManySlides", "part04", "scm"),
    ("onePlayerOneMove", "part01", "gts"),
    ("onePlayerManyMoves", "part02", "gts"),
];

#[test]
fn the_assignments_figures_come_out_as_printed_there() {
    let folder = Folder::new().with_copy("tests/fixtures/course", "");
    for (function, _, extension) in FUNCTIONS {
        let answer = folder.read(&format!("{function}.solution"));
        folder.pz(&["course", function, &format!("{function}.{extension}")]).prints(&answer);
        let pasted = folder
            .pz_reading(&folder.read(&format!("{function}.pasted")), &["course", function, "-"]);
        assert_eq!(pasted.exits(0).warns("[pasted-text]").stdout, answer);
    }
    folder.pz(&["course", "onePlayerOneMove", "onePlayerOneSlide.scm"]).fails_with("wrong-game");
}

#[test]
fn cases_are_named_as_the_course_does_and_repeat_by_seed() {
    for (function, part, extension) in FUNCTIONS {
        let folder = Folder::new();
        for (out, seed) in [("a", "1"), ("b", "1"), ("c", "2")] {
            folder.pz(&["cases", function, "--out", out, "--count", "3", "--seed", seed]).exits(0);
        }
        assert_eq!(folder.names_in("a").len(), 6);
        let input = |out| format!("{out}/{part}test03.{extension}");
        assert_eq!(folder.read(&input("a")), folder.read(&input("b")));
        assert_ne!(folder.read(&input("a")), folder.read(&input("c")));
        folder
            .pz(&["course", function, &input("a")])
            .prints(&folder.read(&format!("a/{part}test03.solution")));
    }
}

#[test]
fn cases_take_a_size_and_a_number_of_players() {
    let folder = Folder::new();
    folder
        .pz(&["cases", "manyPlayersOneSlide", "--out", ".", "--size", "11", "--players", "9"])
        .exits(0);
    folder.eval("[with boards(f)[1] { [rows, cols, len(players)] } for f in files('*.scm')] == [[11, 11, 9]] * 25").prints("true\n");
    folder.pz(&["cases", "onePlayerOneSlide", "--out", ".", "--size", "2"]).fails_with("usage");
}
