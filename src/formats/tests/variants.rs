//! Files as people really save them.

use super::*;
use crate::formats::decode;

#[test]
fn line_ends_indents_and_titles_change_nothing() {
    let titles = [
        "# a comment",
        "-- a comment",
        "% 12",
        "Grid 01",
        "Laberinto nº 3, fácil",
        "数独",
        "# 9x9",
        "#7",
        "#\n# by me\n#",
        "[Puzzle]",
        "(easy)",
        "Game 1",
        "25x25",
        "2024-01-05",
        "05/01/2024",
        "#B03-08-2006",
        "c1,c2,c3,c4,c5,c6,c7,c8,c9",
        "Mine\n=====",
        "Mine\n--------\n",
        "-- 2024-01-05",
        "Sheet 1,,,",
        "Saved at 12:30, on Monday",
        "Week 2: less than 10 minutes",
    ];
    for (text, expected) in SAMPLES {
        for ending in ["\n", "\r\n", "\r", "\r\r\n", "  \n", "\t\n"] {
            assert_reads(&text.replace('\n', ending), expected);
        }
        for indent in ["  ", "\t"] {
            assert_reads(
                &format!("{indent}{}", text.replace('\n', &format!("\n{indent}"))),
                expected,
            );
        }
        assert_reads(text.trim_end(), expected);
        assert_reads(&format!("\n\n{text}\n\n\x1a"), expected);
        for title in titles {
            assert_reads(&format!("{title}\n{text}"), expected);
            if title.starts_with("c1") {
                continue;
            }
            assert_reads(&format!("{title}\n\n{text}\n{title}\n"), expected);
            assert_reads(&format!("{text}{title}"), expected);
        }
    }
}

#[test]
fn mazes_in_other_symbols_and_spacing() {
    for text in [
        "XXXXXX\nX1--GX\nX-X-2X\nXXXXXX",
        "######\n#1..g#\n#.#.2#\n######",
        "# Level 1\n# # # # # #\n# 1 . . g #\n# . # . 2 #\n# # # # # #",
        "x;x;x;x;x;x;\nx;1;-;-;g;x;\nx;-;x;-;2;x;\nx;x;x;x;x;x;",
        "x\tx\tx\tx\tx\tx\nx\t1\t\t\tg\tx\nx\t\tx\t\t2\tx\nx\tx\tx\tx\tx\tx",
        ",,,,,,\n,x,x,x,x,x,x\n,x,1,,,g,x\n,x,,x,,2,x\n,x,x,x,x,x,x\n,,,,,,",
        "\"xxxxxx\",\n\"x1--gx\",\n\"x-x-2x\",\n\"xxxxxx\"",
        "xxxxxx\n\nx1--gx\n\nx-x-2x\n\nxxxxxx",
        "(\"RDL\" , [ \"XXXXXX\",\"X1--GX\", -- the start\n\"X-X-2X\",{- ! -}\"XXXXXX\",],)",
    ] {
        assert_reads(text, MAZE);
        assert_eq!(warnings(text), [], "{text}");
    }
}

#[test]
fn sudokus_in_other_symbols_and_spacing() {
    for text in [
        "4000\n3000\n0024\n2030",
        "4 _ _ _\n3 _ _ _\n_ _ 2 4\n2 _ 3 _",
        "4\n4···\n3···\n··24\n2·3·",
        "4,,,\n3,,,\n,,2,4\n2,,3,",
        "Puzzle,1,,\n4.0,,,\n3.0,,,\n,,2.0,4.0\n2.0,,3.0,",
        "4,,,\n3,,,\n\n,,2,4\n2,,3,",
        "Title,,,,\n,4,,,\n,3,,,\n,,,2,4\n,2,,3,",
        "\"4\",\"0\",\"0\",\"0\"\n\"3\",\"0\",\"0\",\"0\"\n,,,\n0,0,2,4\n2,0,3,0",
        "4.|..\n3.|..\n--+--\n..|24\n2.|3.",
        "*-----*\n|4.|..|\n|3.|..|\n|-----|\n|..|24|\n|2.|3.|\n*-----*",
        "4 - | - -\n3 - | - -\n---------\n- - | 2 4\n2 - | 3 -",
        "40 00\n30 00\n\n00 24\n20 30",
        "| 4 |   |   |   |\n| 3 |   |   |   |\n|   |   | 2 | 4 |\n| 2 |   | 3 |   |",
        "4000300000242030:1:4213314213242431",
        "quizzes,solutions\n4---3-----242-3-,4213314213242431",
    ] {
        assert_reads(text, CLASSIC);
    }
}

#[test]
fn signs_in_other_symbols_and_spacing() {
    assert_reads(&SIGNS.replace('v', "∨").replace('^', "∧"), SIGNS);
    assert_reads(&SIGNS.replace("", " ").to_uppercase(), SIGNS);
    assert_reads(&SIGNS.replace("   ", "_").replace(' ', "").replace('_', " "), SIGNS);
    assert_reads(&SIGNS.replace("   ", ",,").replace(' ', ","), SIGNS);
}

#[test]
fn a_spreadsheet_keeps_its_empty_rows() {
    assert_reads(",,,\n,1,,\n,,,\n,,,", "----\n-1--\n----\n----\n");
    assert_reads(",,\n1,,g\n,,", "---\n1-g\n---\n");
}

#[test]
fn pasted_text_is_repaired_with_one_warning() {
    let maze = "(”rdl“, [ “xxx xxx”, “x1–gx”, “x−x -2x”, “xxxxxx” ] )";
    let sudoku = SIGNS_TUPLE.replace("---", "—").replace("--", "–").replace("-1", "−1");
    for (text, expected) in [(maze, MAZE), (&sudoku, SIGNS), ("4—\n3—\n–24\n2-3-", CLASSIC)] {
        assert_reads(text, expected);
        assert_eq!(warnings(text), [Code::PastedText]);
    }
    assert_eq!(warnings(&format!("-- “mine” — new\n{MAZE_TUPLE}")), []);
}

#[test]
fn collections() {
    let nine = format!("{}{}", "1.3......", ".".repeat(72));
    for (text, count) in [
        (format!("{MAZE_TUPLE}-- next\n{SIGNS_TUPLE}# end"), 2),
        (format!("{MAZE}\n{MAZE}\n\n{CLASSIC}\n{SIGNS}"), 4),
        (format!("Grid 01\n{CLASSIC}Grid 02\n{CLASSIC}# 3\n{CLASSIC}"), 3),
        (format!("{0}\n{0}", MAZE.replace('x', "#")), 2),
        (format!("2\n{nine} easy\n# hard ones\n\n{nine}#2\n"), 2),
        (format!("id,puzzle,clues\n1,{nine},2\n2,{nine},2\n"), 2),
        ("4...3.....242.3.\n".repeat(16), 16),
        ("2:0,0L,0,0\nNext\n2:1,0,0,0,".to_owned(), 2),
    ] {
        assert_eq!(reading(&text).boards.len(), count, "{text}");
    }
}

#[test]
fn only_load_takes_a_later_tuple_for_scratch_text() {
    let text = format!("{MAZE_TUPLE}second try\n{SIGNS_TUPLE}and so on");
    assert_eq!(reading(&text).boards[1].caption().title(), Some("second try"));
    assert_eq!(warnings(&text), [Code::ScratchText]);
    let options = ReadOptions { wanted: Wanted::One, ..ReadOptions::default() };
    let one = read(&Source::new("sample", text), options).unwrap();
    assert_eq!((one.boards, one.warnings.len()), (vec![board(MAZE)], 1));
}

#[test]
fn the_first_puzzle_is_read_whatever_follows() {
    for text in [format!("{MAZE_TUPLE}(\"?\", [])"), format!("{MAZE}\nxxx\nx?x\n")] {
        let first = first_in(&text);
        assert_eq!((first.boards, first.warnings.len()), (vec![board(MAZE)], 0));
    }
}

#[test]
fn doubtful_values_warn_but_not_without_end() {
    assert_eq!(warnings(&SIGNS_TUPLE.replace("16", "17")), [Code::MoveOutOfRange]);
    assert_eq!(warnings(&"44..3.....242.3.\n".repeat(500)), [Code::ClashingGivens; 20]);
}

#[test]
fn a_hint_settles_what_the_text_leaves_open() {
    let kind = |text, hint| read_as(text, hint).unwrap().boards[0].kind();
    assert_eq!(kind("1-\n--", game(Kind::Maze)), Kind::Maze);
    assert_eq!(kind("1-\n--", game(Kind::Sudoku)), Kind::Futoshiki);
    assert_eq!(kind(CLASSIC, game(Kind::Futoshiki)), Kind::Futoshiki);
    assert_eq!(kind(SIGNS_TUPLE, game(Kind::Futoshiki)), Kind::Futoshiki);
    assert_eq!(kind(&"1...............\n".repeat(16), format(Format::Line)), Kind::Sudoku);
}

#[test]
fn encodings() {
    let text = "Größe · 1\r\nx1g\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(decode(bytes).unwrap(), text);
    }
    for (bytes, message) in [
        (b"x1g\r\nGr\xf6\xdfe".to_vec(), "line 2 is not UTF-8 text"),
        (utf16("x1g", u16::to_le_bytes), "line 1 is not UTF-8 text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "line 1 is not UTF-8 text"),
        (b"\xff\xfex\0\0\xd8".to_vec(), "line 1 is not UTF-16LE text"),
    ] {
        let error = decode(bytes).unwrap_err();
        assert_eq!((error.code, error.message.as_str()), (Code::NotText, message));
    }
}
