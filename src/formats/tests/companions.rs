use super::*;
use crate::formats::{files, write};

const GAME: (&str, &str) = ("dir/a.game.gts", "4,-,-,-\n3,-,-,-\n-,-,2,4\n2,-,3,-\n");
const VERTICAL: (&str, &str) = ("dir/a.vertical.gts", "-1,-1,1,-1\n-1,1,-1,1\n1,1,1,-1\n");
const HORIZONTAL: (&str, &str) =
    ("dir/a.horizontal.gts", "Signs\n-1;-1;1\n-1;1;-1\n1;-1;1\n1;-1;-1");
const SPACES: (&str, &str) = ("dir/a.spaces.gts", "16,8\n");
const VALUES: (&str, &str) = ("dir/a.values.gts", "2\r\n4\r\n");

/// Reads the first of some files, as a tuple.
fn load(files: &[(&str, &str)], hint: Hint) -> Result<String, Diagnostic> {
    let open =
        |path: &str| files.iter().find(|file| file.0 == path).map(|file| Source::new(path, file.1));
    let options =
        ReadOptions { hint, companions: &|path| Ok(open(path)), ..ReadOptions::default() };
    let reading = read(&open(files[0].0).unwrap(), options)?;
    write(&reading.boards[0], Format::Tuple)
}

#[test]
fn a_maze_picks_up_its_moves() {
    let rows = "x,x,x,x,x,x\nx,1,-,-,g,x\nx,-,x,-,2,x\nx,x,x,x,x,x\n";
    let files = [("a.maze.scm", rows), ("a.moves.scm", "# moves\nR,d,l,\n")];
    assert_eq!(load(&files, Hint::default()).unwrap(), MAZE_TUPLE);
    let alone = MAZE_TUPLE.replace("rdl", "");
    assert_eq!(load(&files[..1], Hint::default()).unwrap(), alone);
    assert_eq!(load(&files, format(Format::Grid)).unwrap(), alone);
}

#[test]
fn a_sudoku_picks_up_its_signs_and_moves() {
    let loaded = load(&[GAME, VERTICAL, HORIZONTAL, SPACES, VALUES], Hint::default());
    assert_eq!(loaded.unwrap(), write(&board(SIGNS_TUPLE), Format::Tuple).unwrap());
}

#[test]
fn half_the_signs_are_refused() {
    let error = load(&[GAME, VERTICAL], Hint::default()).unwrap_err();
    assert_eq!(error.message, "`dir/a.horizontal.gts` is missing");
}

#[test]
fn an_error_points_into_the_companion() {
    let error = load(&[GAME, SPACES, (VALUES.0, "2,?")], Hint::default()).unwrap_err();
    assert_eq!(pointed_at(&error), "?");
    assert_eq!(error.labels[0].source.as_ref().unwrap().name, VALUES.0);
}

#[test]
fn the_courses_other_layouts_are_written() {
    let written = |text, path| files(&board(text), Format::Csv, path).unwrap();
    let horizontal = (HORIZONTAL.0, "-1,-1,1\n-1,1,-1\n1,-1,1\n1,-1,-1\n");
    let family = [SPACES, (VALUES.0, "2,4\n"), VERTICAL, horizontal, GAME];
    assert_eq!(written(SIGNS_TUPLE, GAME.0), family.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(written(MAZE_TUPLE, "a.maze.scm")[0], ("a.moves.scm".into(), "r,d,l\n".into()));
    assert_eq!(files(&board(SIGNS), Format::Csv, "a.csv").unwrap_err().code, Code::LossyFormat);
    assert_eq!(write(&board(SIGNS_TUPLE), Format::Prolog).unwrap(), SIGNS_PROLOG);
}
