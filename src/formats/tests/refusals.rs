use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::diagnostic::joined;
use crate::meter::Stop;
use crate::rules::samples::{any_maze, any_sudoku, seeded};

#[track_caller]
fn assert_refused(text: &str, code: Code, place: &str) {
    let error = refusal(text, Hint::default());
    assert_eq!((error.code, pointed_at(&error)), (code, place), "{}:\n{text}", error.message);
}

#[test]
fn faulty_drawings() {
    assert_refused("xxx\nx1gx\nxxxx", Code::BadRow, "xxx");
    assert_refused("1-g\n--", Code::BadRow, "--");
    assert_refused("1-g\n\n---", Code::BadRow, "---");
    assert_refused("é\r\nxxxx\r\nx1?x\r\nxxxx", Code::BadSymbol, "?");
    assert_refused("xqxx\nx1gx\nxxxx", Code::BadSymbol, "q");
    assert_refused("xxxx <- top\nx1gx\nxxxx", Code::BadSymbol, "<");
    assert_refused("xxxx\nx1gx\nhello\nx2-x\nxxxx", Code::BadRow, "hello");
    assert_refused("-,NULL,-\n1,-,g", Code::BadSymbol, "N");
    assert_refused("xxoopsxx\nx1gx\nxxxx", Code::BadSymbol, "o");
    assert_refused("# q #\n# 1 g", Code::BadSymbol, "q");
    assert_refused("4---\n3---\n--*-\n2-3-", Code::BadSymbol, "*");
    assert_refused("x1gGx", Code::DuplicatePiece, "G");
    assert_refused("x-gx", Code::NoPlayer, "x-gx");
    assert_refused("..0\n.F.", Code::NoPlayer, "..0\n.F.");
    assert_refused("4---\n5---\n--24\n2-3-", Code::BadSymbol, "5");
    assert_refused("4---\n3-?-\n--24\n2-3-", Code::BadSymbol, "?");
    assert_refused("4---\n3---\n--24", Code::BadRow, "--24");
    assert_refused("1 < -\n  v\n-   -", Code::BadSigns, "v");
    assert_refused("1 - >\n- -", Code::BadSigns, ">");
    assert_refused("1 -\n- -\nr1c1 < r1c2", Code::BadRow, "r1c1 < r1c2");
    assert_refused("A title", Code::NoPuzzle, "A title");
    assert_refused("4 3\n3;0,0;0,1\n7;0,2;0,3\n7;1,0;1,1", Code::UnknownFormat, "7;1,0;1,1");
}

#[test]
fn a_drawing_inside_another_format_is_no_slip() {
    for (text, place) in [
        ("grid = table(N, [\n0,0,3,\n0,0,0,\n0,0,0]);\nless = table(M, [\n1,2,1]);", "]"),
        ("} rows {\nx x x x#\nx 1 g x#\nx x x x\n}\nmoves (", "x x x x"),
        ("4\nG;2;1;2;3\nD;3;3;2;1", "D"),
        (r#"{"images": [{"size": 20}]}"#, "{"),
    ] {
        assert_refused(text, Code::UnknownFormat, place);
    }
    let log = format!("times (\n{}\n) rates (\n)", "12 ".repeat(60));
    assert_eq!(refusal(&log, Hint::default()).code, Code::UnknownFormat);
    assert_refused(&format!("{CLASSIC}A2;A1\nB1;B2\nG2;G1\n"), Code::BadRow, "A2;A1");
}

#[test]
fn faulty_json() {
    let maze = |more: &str| format!(r#"{{"version": 3, "game": "maze", "rows": ["1g"], {more}}}"#);
    assert_refused(&maze(r#""rows": ["g1"]"#), Code::BadFile, "rows");
    assert_refused(&maze(r#""givens": [[1]]"#), Code::BadFile, "givens");
    assert_refused(&maze(r#""notes": ["mode teem"]"#), Code::BadNote, "teem");
}

#[test]
fn faulty_tuples() {
    assert_refused(r#"("u", ["1g" "--"])"#, Code::BadFile, r#""--""#);
    assert_refused(r#"("u", ["1g", "--")"#, Code::BadFile, "[");
    assert_refused("(\"u\", [\"1g,\n\"--\"])", Code::BadFile, "\"1g,");
    assert_refused(r#"("u", [x1g])"#, Code::BadFile, "x1g");
    assert_refused(r#"(["1g"], "u")"#, Code::BadFile, r#"["1g"]"#);
    assert_refused(r#"("unl", ["1g"])"#, Code::BadMove, "n");
    assert_refused("(“u”, [“x—1”, “x–g”])", Code::BadRow, "x–g");
    assert_refused(&SIGNS_TUPLE.replace("[2,4]", "[2]"), Code::BadMove, "[2]");
    assert_refused(&SIGNS_TUPLE.replace("[1,1,1,-1]", "[1,1,1]"), Code::BadSigns, "[1,1,1]");
    assert_refused(&SIGNS_TUPLE.replace("[1,1,1,-1]", "[1,7,1,1]"), Code::BadSigns, "7");
}

#[test]
fn faulty_files_of_other_formats() {
    let short = format!("1{}", ".".repeat(79));
    assert_refused(&format!("{short}.\n{short}:1:{short}."), Code::BadRow, &short);
    assert_refused("\"Result\"\n\"1g\"", Code::BadFile, "1g");
    assert_refused("[u].\n[1,g].\n[x,x]", Code::BadFile, "[x,x]");
    assert_refused("2:0U,0,0,0", Code::BadSigns, "U");
    assert_refused("2:0R,0L,0,0", Code::BadSigns, "L");
    assert_refused("2a:0R,0L,0,0", Code::UnknownFormat, "a");
    assert_refused(r#"{"version": 4, "board": {}}"#, Code::NewerFormat, "version");
    assert_refused(r#"{"version":1,"game":"maze","rows":["1?"]}"#, Code::BadSymbol, "?");
    assert_refused(r#"{"version":1,"game":"maze","rows":["1"],"turn":2}"#, Code::BadFile, "turn");
}

#[test]
fn what_could_be_two_boards_is_not_guessed() {
    let labelled = ",1,2,3,4\n1,4,,,\n2,3,,,\n3,,,2,4\n4,2,,3,";
    let margins = ["1,2,,,\n,,1,,\n,3,,,\n,,,2,\n,,,,", ",,,,\n,4,,,\n,3,,,\n,,,2,4\n,2,,3,"];
    for text in margins {
        let message = &refusal(text, Hint::default()).message;
        assert_eq!(message, "this could be a 5×5 grid, or a 4×4 with margins");
    }
    for text in ["1<2 - -\n- - - -\n- - - -\n- - - -", ",,,,\n,,,,\n,,1,,\n,,,,\n,,,,", labelled] {
        assert_eq!(refusal(text, Hint::default()).code, Code::AmbiguousPuzzle);
    }
    let from_zero = format!("0123456789ABCDEF\n{}", "................\n".repeat(15));
    assert_refused(&from_zero, Code::BadSymbol, "0");
}

#[test]
fn another_game_than_was_asked_for() {
    for (text, kind) in [
        (MAZE, Kind::Sudoku),
        (MAZE_TUPLE, Kind::Futoshiki),
        (CLASSIC, Kind::Maze),
        (SIGNS, Kind::Maze),
        (SIGNS_PROLOG, Kind::Maze),
        ("futoshiki\n1---\n----\n----\n----", Kind::Sudoku),
    ] {
        assert_eq!(refusal(text, game(kind)).code, Code::WrongGame, "{text}");
    }
}

#[test]
fn another_format_than_was_asked_for() {
    assert_eq!(
        refusal(MAZE, format(Format::Tuple)).message,
        "there is no `tuple` puzzle in this text"
    );
}

#[test]
fn limits() {
    for text in [
        "(".repeat(100_000),
        "[\n".repeat(100_000),
        format!("(\"u\", {}", "[".repeat(100_000)),
        format!("{{\"version\": 1, \"rows\": {}", "[".repeat(100_000)),
        format!("1{}", "x".repeat(4096)),
        format!("1g\n{}", "xx\n".repeat(4096)),
        format!("(\"\", [\"1\"{}])", ",\"x\"".repeat(100_000)),
        format!("{{\"version\":1,\"game\":\"maze\",\"rows\":[\"1\"{}]}}", ",\"x\"".repeat(5000)),
        format!("1{}\n", " .".repeat(25)).repeat(26),
        format!("{CLASSIC}{}", "ab".repeat(3 << 20)),
        format!("{CLASSIC}where\n{}", "#\n".repeat(1_000_001)),
    ] {
        let error = refusal(&text, Hint::default());
        assert_eq!(error.code, Code::Limit, "{}", error.message);
    }
}

fn any_edit() -> impl Strategy<Value = (Index, usize, String)> {
    let inserted = "[-\\-x#g1-90.,;\t \n\r\"()\\[\\]{}:<>^v|+SFUé—“·%]{0,3}";
    (any::<Index>(), 0..4_usize, inserted)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn mangled_files_never_panic_and_errors_point_into_them(
        (sample, _) in select(&SAMPLES[..]),
        edits in prop::collection::vec(any_edit(), 1..5),
        format in prop::option::weighted(0.2, select(&Format::ALL[..])),
        kind in prop::option::weighted(0.2, select(&Kind::ALL[..])),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), inserted.chars());
        }
        let text = String::from_iter(text);
        let said = read_as(&text, Hint { format, kind })
            .map_or_else(|error| vec![error], |reading| reading.warnings);
        for label in said.iter().flat_map(|diagnostic| &diagnostic.labels) {
            prop_assert!(label.source.is_some() && text.get(label.span.range()).is_some());
        }
    }

    #[test]
    fn a_damaged_row_is_never_dropped(
        original in prop_oneof![
            any_maze(3..=8, 1..=3).prop_map(Board::Maze),
            any_sudoku(4..=9).prop_map(Board::Sudoku),
        ],
        gap in select(&["", " ", ","][..]),
        at in any::<Index>(),
        damage in select(&["", "?", "q", "*", "%", "é", "+", "(", "[", "z9"][..]),
    ) {
        // An empty field is a cell, and `% ` starts a comment.
        prop_assume!(!matches!((gap, damage), (",", "") | (" ", "%")));
        let mut text = drawing(&original);
        if matches!(original, Board::Maze(_)) {
            text = joined(text.lines().map(|row| joined(row.chars(), gap)), "\n");
        }
        let rows_start = text.find(|c: char| !c.is_alphabetic()).unwrap_or(0);
        let is_cell = |c: char| c.is_ascii_digit() || "-xg".contains(c);
        let cells = text.match_indices(is_cell).map(|(at, _)| at);
        let cells: Vec<usize> = cells.filter(|&at| at >= rows_start).collect();
        let at = *at.get(&cells);
        text.replace_range(at..=at, damage);
        prop_assert!(read_as(&text, Hint::default()).is_err(), "{}", text);
    }
}

#[test]
fn a_stopped_run_reads_nothing() {
    let stop = Stop::new();
    stop.time_out();
    for (text, _) in SAMPLES {
        let options = ReadOptions { stop: &stop, ..ReadOptions::default() };
        assert_eq!(read(&Source::new("sample", text), options).unwrap_err().code, Code::Timeout);
    }
}
