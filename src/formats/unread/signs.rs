//! Signs that a file lists apart from its grid. No two programs agree on which way they point, or
//! on whether cells count from 0, so they are refused rather than guessed.

use super::IF_A_TITLE;
use super::prose::{is_a_cells_name, is_word};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::Row;
use crate::formats::text::{Class, Line, Role, Slice, is_padding};

pub(crate) fn not_drawn(place: Slice<'_>) -> Diagnostic {
    let how = "draw `<` or `>` between two cells, and `^` or `v` between two rows";
    Diagnostic::new(Code::BadSigns, "these signs are not drawn in the grid")
        .label(place, "pz does not read signs in tables or pairs")
        .help(format!("{how}; {IF_A_TITLE}"))
}

/// Whether one line beside a grid holds signs: `r1c1 < r1c2`, `A2;A1`, `(0,1),(0,2)` or `..v..`.
pub(crate) fn are_in(line: &Line<'_>) -> bool {
    let words = || line.slice.words(|c| !c.is_alphanumeric());
    let text = line.slice.text.replace("->", "").replace("=>", "");
    let has_a_digit = |side: &str| side.contains(|c: char| c.is_ascii_digit());
    let is_dense = 6 * line.census.count(&[Class::Digit, Class::Zero]) >= line.width();
    let compares = text.split(['<', '>']).filter(|side| has_a_digit(side)).count() > 1 && is_dense
        || words().any(|word| matches!(word.text, "greater" | "less" | "smaller" | "larger"))
            && words().filter(|word| has_a_digit(word.text)).count() > 1;
    let names = words().filter(|word| is_a_cells_name(word.text)).count();
    let is_a_pair = names == 2 && words().filter(|word| is_word(word.text)).count() <= 3;
    let numbers = numbers_in(line.slice);
    compares || is_a_pair || are_pairs(&numbers) || is_a_table_of_marks(line)
}

/// The signs listed under the grid that a text starts with, in tables or as pairs of cells.
pub(crate) fn listed_in(text: Slice<'_>) -> Option<Diagnostic> {
    /// The largest grid, with enough lines below it to tell.
    const REACH: usize = 80;
    let lines = || text.lines().map(Line::new).filter(|line| !line.is_comment()).take(REACH);
    if lines()
        .any(|line| line.role == Role::Row && (line.census.shows_maze() || line.census.shows_ice()))
    {
        return None;
    }
    let has_signs = |line: &Line<'_>| match line.role {
        Role::Row => is_a_table_of_marks(line),
        role => role == Role::Prose && are_in(line),
    };
    if let Some(line) = lines().find(has_signs) {
        return Some(not_drawn(line.content()));
    }
    let rows: Vec<(Line<'_>, Vec<i8>)> = lines()
        .filter(|line| !line.has_a_word() && line.slice.words(is_padding).nth(1).is_some())
        .map(|line| (line, numbers_in(line.slice)))
        .collect();
    let is_a_grid = |rows: &[(Line<'_>, Vec<i8>)]| rows.iter().all(|row| row.1.len() == rows.len());
    let end_of_a_grid = |start: usize| {
        let end = start + rows.get(start)?.1.len();
        (end > start + 1 && is_a_grid(rows.get(start..end)?)).then_some(end)
    };
    let last_pairs = rows.rsplit(|(_, numbers)| !are_pairs(numbers)).next()?;
    // The givens may be listed too, as rows, columns and values.
    let is_a_list = last_pairs.len() > 2 && rows[0].1.len() == 3;
    // A line or two of sizes may come before the grid.
    let below = if is_a_list { last_pairs } else { &rows[(0..3).find_map(end_of_a_grid)?..] };
    let (first, numbers) = below.first()?;
    let all_are = |kind: fn(&[i8]) -> bool| below.iter().take(3).all(|row| kind(&row.1));
    let grid = &rows[..rows.len() - below.len()];
    // One line of a row's width, with empty cells in it, is as likely a row too many.
    let is_a_row =
        below.len() == 1 && numbers.len() == grid.last()?.1.len() && numbers.contains(&0);
    let is_a_table = all_are(are_entries) && (below.len() > 1 || numbers.contains(&-1));
    let numbers_cells = grid.len() > 2 && below.len() > 1 && all_are(|pair| pair.len() == 2);
    let has_marks =
        first.census.has_signs() && !grid.iter().any(|(line, _)| line.census.has_signs());
    let are_signs = is_a_table || all_are(are_pairs) && !is_a_row || numbers_cells || has_marks;
    are_signs.then(|| not_drawn(first.content()))
}

/// Refuses rows that make a square by chance, and are the signs of the grid above them.
pub(crate) fn as_a_grid(rows: &[Row<'_>]) -> Result<(), Diagnostic> {
    let numbers: Vec<Vec<i8>> = rows.iter().map(|row| numbers_in(row.whole)).collect();
    let all_are =
        |kind: fn(&[i8]) -> bool| numbers.iter().all(|row| row.len() == rows.len() && kind(row));
    let are_signs = all_are(are_pairs) || all_are(are_entries);
    if are_signs { Err(not_drawn(rows[0].whole.trim())) } else { Ok(()) }
}

fn numbers_in(line: Slice<'_>) -> Vec<i8> {
    let words = line.words(|c| !c.is_ascii_digit() && c != '-').take(1000);
    words.filter_map(|word| word.text.parse().ok()).collect()
}

/// Whether every four are the rows and columns of two cells that touch.
fn are_pairs(numbers: &[i8]) -> bool {
    let touch = |&[a, b, c, d]: &[i8; 4]| u16::from(a.abs_diff(c)) + u16::from(b.abs_diff(d)) == 1;
    let (pairs, rest) = numbers.as_chunks();
    !pairs.is_empty() && rest.is_empty() && pairs.iter().all(touch)
}

fn are_entries(numbers: &[i8]) -> bool {
    numbers.len() > 1 && numbers.iter().all(|number| (-1..=2).contains(number))
}

/// Signs among marks for none, with no values.
fn is_a_table_of_marks(line: &Line<'_>) -> bool {
    use Class::{Dash, Dot, SignAcross, SignDown, Zero};
    let census = &line.census;
    let is_a_blank_row = line.role == Role::Row && !census.has(SignDown);
    let is_an_ornament =
        ["<<", ">>", "^^^", "<--", "-->"].iter().any(|mark| line.slice.text.contains(mark));
    census.has_signs()
        && census.has_only(&[SignAcross, SignDown, Dot, Dash, Zero])
        && line.width() > 1
        && !(is_a_blank_row || is_an_ornament)
}
