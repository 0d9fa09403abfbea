//! Files as other programs write them.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::formats::write;
use crate::rules::samples::{any_sudoku, seeded};

#[test]
fn other_marks_for_an_empty_cell() {
    for text in [
        "4***\n3***\n**24\n2*3*",
        "4 ? ? ?\n3 ? ? ?\n? ? 2 4\n2 ? 3 ?",
        "4***3*****242*3*",
        "4   \n3   \n  24\n2 3 ",
        "Mine\n4      \n3      \n    2 4\n2   3  ",
        "+-----+-----+\n| 4   |     |\n| 3   |     |\n+-----+-----+\n|     | 2 4 |\n| 2   | 3   |\n+-----+-----+",
        "*-----*\n|4X|XX|\n|3X|XX|\n|--+--|\n|XX|24|\n|2X|3X|\n*-----*",
        "4.!..\n3.!..\n--!--\n..!24\n2.!3.",
        ".-----.-----.\n| 4 . | . . |\n| 3 . | . . |\n:-----+-----:\n| . . | 2 4 |\n| 2 . | 3 . |\n'-----'-----'",
        "2 2\n4 0 0 0\n3 0 0 0\n0 0 2 4\n2 0 3 0",
    ] {
        assert_reads(text, CLASSIC);
    }
    assert_reads("****\n*1**\n****\n****", "----\n-1--\n----\n----\n");
    assert_reads("* < *   *\n^\n2   *   *\n\n*   *   *", "- < -   -\n^\n2   -   -\n\n-   -   -\n");
    assert_eq!(reading(&format!("{CLASSIC}****\n{CLASSIC}")).boards.len(), 2);
    let line = format!("{:81}", "12  34567  891    23  456 789");
    assert_eq!(board(&line), board(&line.replace(' ', ".")));
}

#[test]
fn whole_numbers_with_a_point() {
    for text in [
        "4.0,0.0,0.0,0.0\n3.0,0.0,0.0,0.0\n0.0,0.0,2.0,4.0\n2.0,0.0,3.0,0.0",
        "4.0 0.0 0.0 0.0\n3.0 0.0 0.0 0.0\n0.0 0.0 2.0 4.0\n2.0 0.0 3.0 0.0",
        "4,0;;;\n3,0;;;\n;;2,0;4,0\n2,0;;3,0;",
        "4.00,NaN,NaN,NaN\n3.00,nan,nan,nan\nnan,nan,2.00,4.00\n2.00,nan,3.00,nan",
    ] {
        assert_reads(text, CLASSIC);
        assert_reads(&text.replace(".0 ", ".000000e+00 "), CLASSIC);
    }
    assert_reads(",,,\n,1.0,,\n,,,\n,,,", "----\n-1--\n----\n----\n");
    refusal("4.5,,,\n3.0,,,\n,,2.0,4.0\n2.0,,3.0,", Hint::default());
}

#[test]
fn lists() {
    for text in [
        "[[4,0,0,0],[3,0,0,0],[0,0,2,4],[2,0,3,0]]",
        "[\n [\n  4,\n  null,\n  null,\n  null\n ],[3,0,0,0],[0,0,2,4],[2,0,3,0]\n]",
        "# easy\nboard = [\n  [4, None, None, None],  # top\n  [3, None, None, None],\n  [None, None, 2, 4],\n  [2, None, 3, None],\n]",
        "[[4 0 0 0]\n [3 0 0 0]\n [0 0 2 4]\n [2 0 3 0]]",
        "np.array([[4., 0., 0., 0.],\n  [3., 0., 0., 0.],\n  [0., 0., 2., 4.],\n  [2., 0., 3., 0.]], dtype=float32)",
        "[['4','.','.','.'],['3','.','.','.'],['.','.','2','4'],['2','.','3','.']]",
        "int grid[4][4] = {{4,0,0,0},\n{3,0,0,0},{0,0,2,4},{2,0,3,0}};",
        "((4,0,0,0),(3,0,0,0),(0,0,2,4),(2,0,3,0))",
        "[4, 0, 0, 0]\n[3, 0, 0, 0]\n[0, 0, 2, 4]\n[2, 0, 3, 0]",
        "[\"4...\", \"3...\", \"..24\", \"2.3.\"]",
    ] {
        assert_reads(text, CLASSIC);
    }
    assert_reads("[['x', '1', '-'], ['g', '-', '-']]", "x1-\ng--\n");
    assert_eq!(reading("[[[1,0,0],[0,0,0],[0,0,0]], [[3,0,0],[0,0,0],[0,0,0]]]").boards.len(), 2);
    assert_eq!(pointed_at(&refusal("[[1,0,0],[0,0],[0,0,0]]", Hint::default())), "[0,0]");
    assert_eq!(reading(&format!("['{0:.<81}', '{0:.<81}']", 1)).boards.len(), 2);
    let object = r#"{"version": 1, "game": "maze", "rows": ["1g"]}"#;
    assert_eq!(reading(&format!("[{object}, {object}]")).boards.len(), 2);
}

#[test]
fn mazes_with_walls_and_sizes() {
    let ice = "xxxxx\nx1-gx\nxxxxx\n";
    for text in ["#####\n#S.F#\n#####", "#####\n#S F#\n#####", "Hi\n#####\n#1 g#\n#####"] {
        assert_reads(text, ice);
    }
    assert_reads("#S.F\n#0..", "x1-g\nxx--\n");
    for size in ["4 6", "6 4\n", "4x6", "4,6", "6", "4\n6", "4 x 6"] {
        assert_reads(&format!("{size}\n{MAZE}"), MAZE);
    }
    assert_reads("3x3\n1-g\n---\n---", "1-g\n---\n---\n");
    assert_reads("2x3\n1-g\n---", "2x3\n1-g\n---\n");
}

#[test]
fn an_unequal_id_may_skip_cells() {
    let whole = board("3:0,0L,0,0,0,0U,2,0,0,");
    assert_eq!(board("3:a0L,c0U,2,a0,"), whole);
    assert_eq!(board("3:h2"), board("---\n---\n--2"));
    assert_eq!(write(&board("1-\n--"), Format::Unequal).unwrap_err().code, Code::LossyFormat);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn another_blank_never_makes_another_board(
        sudoku in any_sudoku(3..=9),
        blank in select(&[" ", "*", "?"][..]),
        is_trimmed in any::<bool>(),
    ) {
        let original = Board::Sudoku(sudoku);
        let drawn = drawing(&original);
        let width = drawn.lines().skip(1).map(str::len).max().unwrap();
        let respell = |line: &str| {
            let line = format!("{:width$}\n", line.replace('-', blank));
            if is_trimmed { format!("{}\n", line.trim_end()) } else { line }
        };
        let text: String = drawn.lines().map(respell).collect();
        match read_as(&text, Hint::default()) {
            Ok(reading) => prop_assert_eq!(reading.boards, [original], "{}", text),
            Err(error) => {
                let is_telling = |line: &str| line.contains(char::is_numeric) && line.contains(blank);
 let may_refuse = blank == " " || !text.lines().next().is_some_and(is_telling);
                prop_assert!(may_refuse, "{}:\n{}", error.message, text);
            }
        }
    }
}
