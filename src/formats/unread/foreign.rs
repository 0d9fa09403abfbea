//! Things that are known, and not read: other programs' puzzles, and what spreadsheets do to ours.

use super::prose::is_word;
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::quoted;
use crate::formats::text::{Line, Slice, is_digits, is_missing, is_padding};

const SHEET_ERRORS: [&str; 12] = [
    "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#SPILL!", "#CALC!",
    "#ERROR!", "#WERT!", "#NV",
];
const AS_ROWS: &str = "write the puzzle as rows, with `-` for an empty cell";

/// What is wrong with a line that was once cells.
pub(crate) fn damage(line: &Line<'_>) -> Option<Diagnostic> {
    error_cell(line)
        .or_else(|| rounded_number(line))
        .or_else(|| full_width_digit(line))
        .or_else(|| pencil_marks(line))
}

/// Whether it starts with a spreadsheet's error, which looks like a comment.
pub(crate) fn is_an_error(line: &Line<'_>) -> bool {
    line.slice.words(is_padding).next().is_some_and(|first| SHEET_ERRORS.contains(&first.text))
}

/// A game ID or a seed of Simon Tatham's puzzles, bare or at the end of a link.
pub(crate) fn id(line: &Line<'_>) -> Option<Diagnostic> {
    let word = line.slice.words(char::is_whitespace).last()?.trim_by(is_padding);
    let id = word.text.split_once(".html#").map_or(word.text, |(_, id)| id);
    let (parameters, rest) = id.split_once([':', '#', '%'])?;
    let mode = parameters.trim_start_matches(|c: char| c.is_ascii_digit());
    if mode.len() == parameters.len() || !mode.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let is_seed = !id[parameters.len()..].starts_with(':') && rest.len() > 3 && is_digits(rest);
    let is_description = rest.len() > 7
        && rest.contains(|c: char| c.is_ascii_digit())
        && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,".contains(&byte));
    let is_solo = mode.starts_with(['x', 'j']);
    let (what, help) = match (is_solo, is_seed) {
        (true, true) => ("a random seed of Solo", AS_ROWS),
        (true, false) if is_description => ("a game ID of Solo", AS_ROWS),
        (false, true) => (
            "a random seed of Unequal",
            "open it in Unequal, and copy the game ID from `Specific…` in its menu",
        ),
        _ => return None,
    };
    Some(not_read(word, what, help))
}

/// The address of a puzzle on a site.
pub(crate) fn address(line: &Line<'_>) -> Option<Diagnostic> {
    const SITES: [(&str, &str); 4] = [
        ("puzz.link/p", "a puzz.link address"),
        ("pzv.jp/p", "a puzz.link address"),
        ("pzplus.tck.mn/p", "a puzz.link address"),
        ("sudokuwiki.org/", "a SudokuWiki address"),
    ];
    let mut links = line.slice.words(char::is_whitespace).filter(|word| word.text.contains('?'));
    links.find_map(|link| {
        let lower = link.text.to_ascii_lowercase();
        let (_, what) = SITES.iter().find(|(site, _)| lower.contains(site))?;
        Some(not_read(link, what, AS_ROWS))
    })
}

fn not_read(place: Slice<'_>, what: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::UnknownFormat, format!("this is {what}, which pz does not read"))
        .label(place, "another program's puzzle")
        .help(help)
}

fn error_cell(line: &Line<'_>) -> Option<Diagnostic> {
    let is_error = |cell: &Slice<'_>| {
        SHEET_ERRORS.contains(&cell.text) || cell.text.strip_prefix("Err:").is_some_and(is_digits)
    };
    let whole = Some(line.content()).filter(|whole| is_missing(whole.text) || whole.text == "N/A");
    let cell = line.slice.words(is_padding).find(is_error).or(whole)?;
    let message = format!("{} is a spreadsheet's error cell, not a value", quoted(cell));
    Some(
        Diagnostic::new(Code::BadSymbol, message)
            .label(cell, "what stood here is lost")
            .help("mend the cell in the sheet, and save it again"),
    )
}

/// As in `5.07001E+79`: a power that large was a puzzle's digits.
fn rounded_number(line: &Line<'_>) -> Option<Diagnostic> {
    let is_rounded = |word: &Slice<'_>| {
        word.text.split_once(['E', 'e']).is_some_and(|(digits, power)| {
            digits.parse::<f64>().is_ok() && power.parse::<u16>().is_ok_and(|power| power > 10)
        }) && word.text.contains(['+', '.'])
    };
    let number = line.slice.words(is_padding).find(is_rounded)?;
    Some(
        Diagnostic::new(Code::BadRow, "a spreadsheet has turned this puzzle into a rounded number")
            .label(number, "its digits are lost")
            .help("go back to the original, and import that column as text"),
    )
}

fn full_width_digit(line: &Line<'_>) -> Option<Diagnostic> {
    let is_full_width = |c| ('０'..='９').contains(&c);
    let digit = line.slice.find(is_full_width)?;
    let is_a_title = line.slice.words(|c| !c.is_alphabetic()).any(|run| is_word(run.text))
        || line.width() < 3 && !line.slice.text.contains([',', ';', '\t']);
    (!is_a_title).then(|| {
        Diagnostic::new(Code::BadSymbol, format!("{} is a full-width digit", quoted(digit)))
            .label(digit, "not a plain digit")
            .help("type the digits again as 0 to 9; a spreadsheet's ASC function does it for you")
    })
}

/// A row whose cells each list their candidates in rising order, or nine marks for each of 81 cells.
fn pencil_marks(line: &Line<'_>) -> Option<Diagnostic> {
    let content = line.content();
    let cells: Vec<&str> = (content.words(|c| !c.is_alphanumeric()).take(100))
        .map(|cell| cell.text.strip_prefix('u').unwrap_or(cell.text))
        .collect();
    let rises = |cell: &&str| is_digits(cell) && cell.as_bytes().is_sorted_by(|a, b| a < b);
    let is_too_large = |cell: &&str| cell.parse::<usize>().is_ok_and(|value| value > cells.len());
    let lists = [4, 6, 9, 81].contains(&cells.len())
        && cells.iter().all(rises)
        && cells.iter().filter(|cell| cell.len() > 1).count() > 1
        && cells.iter().any(is_too_large)
        && !content.text.contains(['.', '0']);
    (lists || content.text.len() == 9 * 81 && line.width() == 9 * 81 && !line.has_a_word()).then(
        || {
            Diagnostic::new(Code::UnknownFormat, "these are pencil marks, which pz does not read")
                .label(content, "its cells hold candidates")
                .help("copy the givens alone, with `-` for every other cell")
        },
    )
}
