//! What looks like data is read, or refused with its place and cause.

use super::*;
use crate::diagnostic::joined;

const PUZZLE: &str =
    "4.5.6.1..6......2.......9....95...4..5.4....7...1.8........5..1..4.9.8.....781..6";
const SOLUTION: &str =
    "425967183693814725781352964179536248358429617246178539867245391514693872932781456";
const ZEROS: &str = "0 0 0 0\n0 0 3 0\n0 0 0 0\n1 0 0 0\n";

/// The message has these words, and what it points at starts with `place`.
#[track_caller]
fn assert_named(text: &str, words: &str, place: &str) {
    let error = refusal(text, Hint::default());
    let is_right = error.message.contains(words) && pointed_at(&error).starts_with(place);
    assert!(is_right, "{} at {:?}, from:\n{text}", error.message, pointed_at(&error));
}

fn rows(cells: &str, gap: &str) -> String {
    let row = |row: &[u8]| joined(row.iter().map(|&cell| char::from(cell)), gap) + "\n";
    cells.as_bytes().chunks(cells.len().isqrt()).map(row).collect()
}

#[test]
fn signs_apart_from_their_grid() {
    for signs in [
        "A2;A1\nB1;B2",
        "a2-a1",
        "r1c1 r1c2",
        "(0,1) > (1,1)",
        "((0,0),(0,1)), ((2,2),(3,2))",
        "1 2 1 3\n2 2 3 2",
        "1 2 1 3\n2 2 3 2\n4 4 4 3\n1 1 2 1",
        "less(1,2,1,3).",
        "1 2 1 3",
        "1 2\n5 9\n",
        "< . .\n. > .\n. . .\n. . <",
        "1,0,0\n0,0,0\n0,-1,0\n0,0,1",
        "1 0 0 0\n0 0 0 1\n0 1 1 0\n0 0 0 0",
        "..v.\n^...",
    ] {
        for between in ["", "\n", "Constraints:\n", "\n# signs\n", "\nREL:\n"] {
            for size in ["", "4\n"] {
                refusal(&format!("{size}{ZEROS}{between}{signs}\n"), Hint::default());
            }
        }
    }
    for text in [
        format!("A2;A1\nB1;B2\n\n{ZEROS}"),
        format!("{PUZZLE} ..<..>....<"),
        "5\n2\n1 1 4\n2 5 4\n3\n2 2 1 2\n1 4 2 4\n2 4 3 4".into(),
        "[[0,0,1],[0,0,0],[0,0,0]]\nless = [[(0,0),(0,1)]]".into(),
    ] {
        assert!(refusal(&text, Hint::default()).help.as_ref().unwrap().contains("signs"), "{text}");
    }
}

#[test]
fn other_data_beside_a_puzzle() {
    for data in ["AAAB\nCCBB\nCDDD", "cage 10 1 1 1 2", "k o o - d", "4---\n3---"] {
        for (sample, _) in SAMPLES.into_iter().filter(|(sample, _)| !sample.starts_with('(')) {
            refusal(&format!("{sample}\nMore:\n{data}\n"), Hint::default());
        }
    }
    assert_named(&format!("{CLASSIC}\nNext: {PUZZLE}"), "data", "Next");
}

#[test]
fn prose_beside_a_puzzle() {
    for prose in [
        "Solved in 0.02 s, with 3 guesses",
        "Saved 2024-01-05 12:30:45",
        "2024-01-05T12:30:45.123",
        "Puzzle 12 (9 x 9, 30 clues)",
        "Rating: 11.9/1.2/1.2",
        "P1 vs P2",
        "=== 12 ===",
        "*** 1 ***",
        "130/2500",
        "VIII",
        "問題１",
        "Level 1 -> Level 2",
        "https://www.sudokuwiki.org/sudoku.htm?x=1",
    ] {
        assert_reads(&format!("{prose}\n\n{CLASSIC}\n{prose}\n"), CLASSIC);
        assert_reads(&format!("{prose}\n\n{MAZE}\n{prose}\n"), MAZE);
    }
    assert_reads("```csv\nx1--gx\n```\n", "x1--gx\n");
    assert_reads(&format!("{CLASSIC}Solution: 4213314213242431"), CLASSIC);
}

#[test]
fn a_damaged_puzzle_does_not_vanish_from_a_list() {
    let record = format!("{PUZZLE},{SOLUTION}");
    for (line, words) in [
        ("5.07001E+79,2.58736E+80", "rounded"),
        (&format!("5.07001E+79,{SOLUTION}"), "rounded"),
        (&format!(",{SOLUTION}"), "no puzzle"),
        ("#VALUE!,#VALUE!", "error cell"),
        ("lost,3", "data"),
        ("405060", "6 cells"),
        (&PUZZLE.replace('.', "o"), ""),
        (&PUZZLE.replace('4', "４"), "full-width"),
        (&format!("{PUZZLE} {}", PUZZLE.replace('4', "3")), "second grid"),
        ("3x3:4a5a6a1b6f2g9d9_5c4b5a4d7c1a8h5b1b4a9a8e7_8_1b6", "Solo"),
        (&format!("https://www.sudokuwiki.org/sudoku.htm?bd={PUZZLE}"), "SudokuWiki"),
    ] {
        let text = format!("quizzes,solutions\n{record}\n{line}\n{record}\n");
        let error = refusal(&text, Hint::default());
        let number = text[..error.labels[0].span.start()].matches('\n').count() + 1;
        assert!(error.message.contains(words) && number == 3, "{line}: {}", error.message);
    }
    assert_named("3:0,0L,0,0,0,0U,2,0,0,\n5de#123456789\n", "seed of Unequal", "5de");
}

#[test]
fn a_rule_is_no_empty_puzzle() {
    let text = format!("{PUZZLE}\n{}\n{PUZZLE}\n{}\n", "-".repeat(81), "-".repeat(16));
    assert_eq!(reading(&text).boards.len(), 2);
    assert_eq!(reading(&text.replace('.', "-")).boards.len(), 4);
}

#[test]
fn a_maze_loses_no_row() {
    for row in ["koo-d", "OOOOO", "oo.oo", "█████", "@@@@@", "WWWWWW", "#k-o#"] {
        for maze in ["1---g\n-----\n", "S...0\n.0..F\n", "#1.g#\n#...#\n"] {
            if !row.starts_with('#') || maze.starts_with('#') {
                refusal(&format!("{maze}{row}\n"), Hint::default());
                refusal(&format!("{row}\n{maze}"), Hint::default());
            }
        }
    }
    for title in ["Level", "Lv12", "EASY:", "maze1", "=====", "Mine\n*****"] {
        assert_eq!(warnings(&format!("{title}\n1---g\n-----\n")), [], "{title}");
    }
    assert_named("1---g\n-----\nwoods", "no meaning", "w");
    assert_named("1---g\n-----\n\nwall r1c2 r1c3", "data", "wall");
    assert_eq!(warnings("Go to r1c5 at last\n1---g\n-----"), []);
    assert_named(&format!("5 6\n{MAZE}"), "not 5×6", "5 6");
}

#[test]
fn a_solution_or_a_state_is_no_puzzle() {
    let (puzzle, solution) = (rows(PUZZLE, ""), rows(SOLUTION, ""));
    let state = rows(&format!("42{}", &PUZZLE[2..]), "");
    let framed = |rows: &str| joined(rows.lines().map(|row| format!("|{row}|\n")), "");
    for (text, is_told) in [
        (format!("solution,puzzle\n{SOLUTION},{PUZZLE}"), false),
        (format!("7;{SOLUTION};{};easy", PUZZLE.replace('.', "0")), false),
        (format!("Puzzle:\n{puzzle}\nSolution:\n{solution}"), true),
        (format!("Puzzle: {PUZZLE}\nSolution: {SOLUTION}"), true),
        (format!("[Puzzle]\n{puzzle}[State]\n{state}[PencilMarks]\n23,,789\n"), true),
        (format!("{}\n{}", framed(&puzzle), framed(&state)), true),
    ] {
        assert_eq!(board(&text), board(PUZZLE), "{text}");
        assert_eq!(warnings(&text).len(), usize::from(is_told), "{text}");
    }
}

#[test]
fn a_solution_is_a_board_but_no_puzzle() {
    let solved = "4213\n3142\n1324\n2431\n";
    let as_lists =
        "[[4,0,0,0],[3,0,0,0],[0,0,2,4],[2,0,3,0]]\n[[4,2,1,3],[3,1,4,2],[1,3,2,4],[2,4,3,1]]";
    let noted = |rows: &str| format!("{rows}where\n  odd r2c1\n");
    for text in [
        format!("{CLASSIC}\n{solved}"),
        format!("{SIGNS}\n{solved}"),
        format!("futoshiki\n{CLASSIC}\nfutoshiki\n{solved}"),
        format!("{}\n{}", noted(CLASSIC), noted(solved)),
        as_lists.into(),
    ] {
        assert!(drawing(&board(&text)).contains('-'), "{text}");
        assert_eq!(warnings(&text), [Code::ScratchText], "{text}");
        let options = ReadOptions { wanted: Wanted::Boards, ..ReadOptions::default() };
        assert_eq!(read(&Source::new("sample", text), options).unwrap().boards.len(), 2);
    }
    assert_eq!(reading(&format!("{CLASSIC}\n{}", solved.replace("42", "44"))).boards.len(), 2);
}

#[test]
fn a_rule_with_no_where_is_an_error() {
    let noted = "1-s-g\nwhere\n  s is stop\n";
    for (puzzle, rule) in [
        (CLASSIC, "diagonals"),
        (MAZE, "mode team"),
        (MAZE_TUPLE, "within 1"),
        (noted, "  within 8"),
        (noted, "  on enter stop: lose"),
    ] {
        let text = format!("{puzzle}\n{rule}\n");
        assert_named(&text, "no `where`", rule.trim());
    }
    assert_named(&format!("within 8\n{MAZE}"), "no `where`", "within");
}

#[test]
fn a_title_is_told_by_its_position() {
    for title in ["Puzzle 1 2 3 4", "cell 1 is less than cell 2", "room 101", "have fun", "Week-1"]
    {
        for puzzle in [MAZE, CLASSIC] {
            assert_eq!(board(&format!("{title}\n{puzzle}")).caption().title(), Some(title));
        }
    }
}

#[test]
fn moves_get_a_warning() {
    for (puzzle, line) in [
        (CLASSIC, "I0105"),
        (CLASSIC, "E0203\nE0204\nI0105"),
        (MAZE, "rdlu"),
        (MAZE, "Moves: R, D, L"),
        (MAZE, "→↓←"),
    ] {
        let text = format!("{puzzle}\n{line}\n");
        let Reading { boards, warnings, .. } = reading(&text);
        assert_eq!(boards, [board(puzzle)]);
        let places: Vec<&str> = warnings.iter().map(pointed_at).collect();
        assert_eq!(places, Vec::from_iter(line.trim().lines().take(1)), "{text}");
    }
}

#[test]
fn cells_by_name_are_data() {
    for line in ["thermo r1c1 r1c2 r1c3", "cage 3 r1c1 r1c2", "odd r1c1"] {
        assert_named(&format!("{CLASSIC}\n{line}\n"), "no `where`", line);
    }
    for line in [
        "r1c2=5",
        "sum(1,2) = 10",
        "B3=7, A1=2, C4=1",
        "Cage 12: A1 A2 B1",
        "r1c1 r1c2 r1c3",
        "10 = r1c1 + r1c2 + r2c1",
    ] {
        assert_named(&format!("{CLASSIC}\n{line}\n"), "data", line);
    }
    assert_named(&format!("{}\n{SOLUTION}\n", rows(PUZZLE, "")), "81 cells", SOLUTION);
    for prose in ["Hidden single: r1c2=5", "Sheet A4, page 2", "Diagonals"] {
        assert_eq!(warnings(&format!("{CLASSIC}\n{prose}\n")), [], "{prose}");
    }
}

#[test]
fn a_zero_that_is_a_value() {
    let lower = |cells: &str| -> String {
        cells.bytes().map(|cell| char::from(if cell == b'.' { cell } else { cell - 1 })).collect()
    };
    let hex = |at: usize| format!("{:X}", (at + at / 16 * 4 + at / 64) % 16);
    for cells in [lower(PUZZLE), lower(SOLUTION), (0..256).map(hex).collect()] {
        for text in [
            rows(&cells, ""),
            rows(&cells, " "),
            format!("{0}\n{0}", "1".repeat(81)) + "\n" + &cells,
        ] {
            assert_named(&text, "from 0", "0");
        }
    }
    assert_reads("4..0\n3000\n..24\n2.3.", CLASSIC);
}

#[test]
fn what_is_not_read_is_named() {
    for (text, words) in [
        ("| 1 23 | 4 23 |\n| 4 23 | 1 23 |\n| 23 1 | 23 4 |\n| 23 4 | 23 1 |", "pencil marks"),
        (&"123456789".repeat(81), "pencil marks"),
        (
            "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#2x2:a2b1c3_4d1a",
            "Solo",
        ),
        ("3x3db#529619113385357", "seed of Solo"),
        ("https://puzz.link/p?sudoku/4/4/g1k2h3i4g", "puzz.link"),
        ("https://sudokupad.app/abcd1234ef", "short link"),
        ("https://sudokupad.app/sclN4Ig", "SudokuPad's own"),
        ("https://sudokumaker.app/?puzzle=N4Ig", "SudokuMaker"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve", "Penpa"),
        ("Seed: 5de#529619113385357", "seed of Unequal"),
        (",0,1,2,3\n0,4.0,,,\n1,3.0,,,\n2,,,2.0,4.0\n3,2.0,,3.0,", "labels"),
        ("#REF!,,,\n3,,,\n,,2,4\n2,,3,", "error cell"),
        ("4,,,\n3,#N/A,,\n,,2,4\n2,,3,", "error cell"),
        ("４,,,\n３,,,\n,,２,４\n２,,３,", "full-width"),
    ] {
        assert_named(text, words, "");
    }
}
