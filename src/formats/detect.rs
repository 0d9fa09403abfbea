use super::build::{MAX_NESTING, check_line_lengths, too_deep};
use super::text::{Line, Role, Slice, is_space};
use super::{Format, fpuzzles, html, json, line, lists, prolog, result, tuple, unequal};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::rules::Kind;

/// The longest line of digits and dashes, such as a date, that may head a tuple or the like.
const LONGEST_NUMERIC_TITLE: usize = 12;

/// Tells a text's format from the first line below its titles that shows one.
pub(crate) fn detect(
    text: Slice<'_>,
    kind: Option<Kind>,
    stop: &Stop,
) -> Result<Format, Diagnostic> {
    if html::starts(text.trim()) {
        return Ok(Format::Html);
    }
    let (mut is_past_a_row, mut has_link) = (false, false);
    for slice in text.lines_until(stop).map(Slice::trim).filter(|slice| !slice.text.is_empty()) {
        if let Some(format) = announced(text.from(slice), slice) {
            return Ok(format);
        }
        // Above rows, a link only tells where they came from.
        if fpuzzles::is_link(slice) {
            has_link = true;
            continue;
        }
        refuse_foreign(slice)?;
        refuse_endless_brackets(text.from(slice))?;
        check_line_lengths(slice)?;
        let line = Line::new(slice);
        let may_be_a_title = line.has_only_dashes() || slice.text.starts_with('#');
        if line.role == Role::Row && !may_be_a_title {
            if is_past_a_row || line.width() > LONGEST_NUMERIC_TITLE {
                has_link = false;
                break;
            }
            is_past_a_row = true;
        }
    }
    if has_link && !is_past_a_row {
        return Ok(Format::Fpuzzles);
    }
    check_line_lengths(text)?;
    // A grid is a `csv` that has no companion files.
    Ok(if kind != Some(Kind::Maze) && line::is_in(text, stop) { Format::Line } else { Format::Csv })
}

/// The format that starts with `line`, which is the first line of `rest`.
fn announced(rest: Slice<'_>, line: Slice<'_>) -> Option<Format> {
    [
        (Format::Tuple, tuple::starts(rest)),
        (Format::Fpuzzles, fpuzzles::starts(rest)),
        (Format::Json, json::starts(rest)),
        (Format::Result, result::starts(line)),
        (Format::Prolog, prolog::starts(line)),
        (Format::Lists, lists::starts(rest)),
        (Format::Unequal, unequal::starts(line)),
    ]
    .into_iter()
    .find_map(|(format, starts)| starts.then_some(format))
}

fn refuse_endless_brackets(text: Slice<'_>) -> Result<(), Diagnostic> {
    let mut openers =
        text.chars().filter(|&(c, _)| !is_space(c)).take_while(|&(c, _)| "([{".contains(c));
    openers.nth(MAX_NESTING).map_or(Ok(()), |(_, opener)| Err(too_deep(opener)))
}

/// These hold what looks like a plain grid, with the rest of the puzzle in lines that look like titles.
fn refuse_foreign(line: Slice<'_>) -> Result<(), Diagnostic> {
    let text = line.text;
    let what = if text.starts_with("<svg") || text.starts_with("<?xml") {
        "a picture or XML"
    } else if (text.starts_with(']') || text.starts_with("%title%")) && text.contains("=>") {
        "a tagged file of the course's first homework"
    } else if text.starts_with(char::is_alphabetic)
        && text.split_once('=').is_some_and(|(_, value)| value.contains('['))
    {
        "data for a program such as MiniZinc"
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(Code::UnknownFormat, format!("this is {what}, which pz does not read"))
        .label(line, "no puzzle format has a line like this")
        .help("write the puzzle as plain rows, or as the course's tuple"))
}
