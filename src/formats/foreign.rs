//! Errors for texts that pz does not read: other programs' links, what spreadsheets do to a
//! puzzle, and whatever else fits no format.

use super::build::quoted;
use super::text::{Class, LineRole, Slice, TextLine, is_padding};
use super::{Format, remarks};
use crate::diagnostic::{Code, Diagnostic};

pub(crate) const NO_TABLES: &str =
    "pz reads signs only where they are drawn in the grid, and other rules under `where`";
/// How much of a text is looked at to explain an error.
const SAMPLE_LINES: usize = 200;
const AS_ROWS: &str = "write the puzzle as rows, with `-` for an empty cell";
const AS_LINK: &str = "pz fetches nothing, and reads only the long links of f-puzzles, which \
    have `?load=` or `/fpuzzles` in them";
const AS_AN_ID: &str = "open it in Unequal, and copy the game ID from `Specific…`";

/// The ways a link or a game ID starts, after any `https://www.`; what it is; and what to do.
const LINKS: [(&str, &str, &str); 9] = [
    (
        "sudokupad.app/scl sudokupad.app/ctc sclN4 ctcN4",
        "a link in SudokuPad's own format",
        AS_LINK,
    ),
    ("sudokupad.app/ app.crackingthecryptic.com/", "a short link of SudokuPad", AS_LINK),
    ("f-puzzles.com/?id= tinyurl.com/", "a short link", AS_LINK),
    ("sudokumaker.app/", "a link of SudokuMaker", AS_LINK),
    ("swaroopg92.github.io/penpa opt-pan.github.io/penpa", "a link of Penpa", AS_ROWS),
    ("puzz.link/p pzv.jp/p pzplus.tck.mn/p", "a puzz.link address", AS_ROWS),
    ("sudokuwiki.org/sudoku.htm?", "a SudokuWiki address", AS_ROWS),
    ("NxN Nj chiark.greenend.org.uk/~sgtatham/puzzles/js/solo", "an ID or seed of Solo", AS_ROWS),
    ("N# Nd", "a random seed of Unequal", AS_AN_ID),
];

/// The error for a line that ends in another program's link or game ID.
pub(crate) fn link(line: &TextLine<'_>) -> Option<Diagnostic> {
    let word = line.slice.words(char::is_whitespace).last()?.trim_by(is_padding);
    let leads = ["https://", "http://", "www.", "beta."];
    let bare = leads.iter().fold(word.text, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    // A game ID has its size, for which `N` stands in the table, then `:` or `#` and a long code.
    let is_an_id = bare.split_once([':', '#']).is_some_and(|(_, code)| code.len() > 7);
    let pattern = bare.trim_start_matches('1').replace(|c: char| c.is_ascii_digit(), "N");
    let starts = |it: &str| bare.starts_with(it) || is_an_id && pattern.starts_with(it);
    let (_, what, help) = LINKS.iter().find(|(prefixes, ..)| prefixes.split(' ').any(starts))?;
    let message = format!("this is {what}, which pz does not read");
    Some(Diagnostic::at(Code::UnknownFormat, word, message).help(*help))
}

/// The error for a line that was once cells, if its characters show what became of them.
pub(crate) fn damage(line: &TextLine<'_>) -> Option<Diagnostic> {
    let words = || line.slice.words(is_padding);
    let is_capitals =
        |it: &str| it.len() > 2 && it == it.to_uppercase() && it.starts_with(char::is_alphabetic);
    let is_a_sheet_error = |it: &Slice<'_>| {
        let name = it.text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
        it.text == "#N/A" || name.is_some_and(is_capitals)
    };
    let is_rounded =
        |it: &Slice<'_>| it.text.contains("E+") && it.text.parse().is_ok_and(|it: f64| it > 1e10);
    // Candidates rise within a cell, unlike the values of a box.
    let lists_candidates = |it: &Slice<'_>| {
        it.text.len() > 1
            && it.text.starts_with(char::is_numeric)
            && it.text.as_bytes().is_sorted_by(|a, b| a < b)
    };
    let has_pencil_marks = line.counts.has_only(&[Class::Digit])
        && (line.width() == 9 * 81
            || words().count() > 5
                && words().filter(lists_candidates).count() > 1
                && words().any(|it| it.text.len() > 2 || line.counts.has(Class::Bar)));
    let full_width = line.slice.find(|c| ('０'..='９').contains(&c));
    let (code, place, message, help) = if let Some(cell) = words().find(is_a_sheet_error) {
        let message = format!("{} is a spreadsheet's error cell, not a value", quoted(cell));
        (Code::BadSymbol, cell, message, "mend the cell in the sheet, and save it again")
    } else if line.has_a_word() || line.is_comment() {
        return None;
    } else if let Some(number) = words().find(is_rounded) {
        let message = "a spreadsheet has turned this puzzle into a rounded number".into();
        (Code::BadRow, number, message, "go back to the original, and import that column as text")
    } else if let Some(digit) = full_width.filter(|_| line.slice.text.chars().count() > 3) {
        let message = format!("{} is a full-width digit", quoted(digit));
        (Code::BadSymbol, digit, message, "type the digits again as 0 to 9")
    } else if has_pencil_marks {
        let message = "these are pencil marks, which pz does not read".into();
        (Code::UnknownFormat, line.content(), message, "copy the givens alone, with `-` elsewhere")
    } else {
        return None;
    };
    Some(Diagnostic::at(code, place, message).help(help))
}

/// Restates a reader's error, for a text that is too far from its format to be a damaged puzzle.
pub(crate) fn unfit(error: Diagnostic, nearest: Format) -> Diagnostic {
    let Some(label) = error.labels.first().filter(|_| error.code != Code::Limit) else {
        return error;
    };
    let code = if error.code == Code::NoPuzzle { error.code } else { Code::UnknownFormat };
    Diagnostic::new(code, "this text fits no format that pz reads")
        .label(label.span, format!("the nearest is `{}`, but {}", nearest.name(), error.message))
        .help(format!("a puzzle is rows such as `x1-gx` or `4-2-`; {NO_TABLES}"))
}

/// Restates an error in a drawing if the text around it is program code or tables of data, since
/// the drawing is then a part of some other format.
pub(crate) fn in_context(mut error: Diagnostic, text: Slice<'_>, nearest: Format) -> Diagnostic {
    let is_foreign = |line: &TextLine<'_>| {
        let text = line.content().text;
        let is_code = text.starts_with([')', ']', '}']) || text.ends_with(['(', '[', '{']);
        is_code || nearest == Format::Grid && line.role == LineRole::Text && remarks::is_data(line)
    };
    let lines = text.lines().take(SAMPLE_LINES).map(TextLine::new).filter(|it| !it.is_comment());
    let is_about_rows = matches!(error.code, Code::BadRow | Code::BadSymbol | Code::Limit);
    if !is_about_rows || error.message == remarks::STRAY || lines.filter(is_foreign).count() < 3 {
        return error;
    }
    // A row of another format's table may well be wider than any board.
    error.code = Code::BadRow;
    unfit(error, nearest)
}

/// The error for a text in which no reader found a puzzle.
pub(crate) fn no_puzzle(text: Slice<'_>) -> Diagnostic {
    let lines =
        || text.lines().take(SAMPLE_LINES).map(TextLine::new).filter(|line| line.width() > 0);
    if let Some(error) = lines().find_map(|line| damage(&line).or_else(|| link(&line))) {
        return error;
    }
    let Some(first) = lines().find(|line| !line.is_comment()).or_else(|| lines().next()) else {
        return Diagnostic::new(Code::NoPuzzle, "there is no puzzle: the text is empty")
            .help("a puzzle is rows such as `x1-gx` or `4-2-`, or a tuple as the course gives it");
    };
    let openers = [('{', Format::Json), ('(', Format::Tuple), ('[', Format::Lists)];
    let nearest = openers.into_iter().find(|it| first.content().text.starts_with(it.0));
    let error =
        Diagnostic::at(Code::NoPuzzle, first.content(), "no puzzle starts on this line or later");
    unfit(error, nearest.map_or(Format::Grid, |(_, format)| format))
}
