//! A wrong answer beside the right one: their lines aligned, and what can't be seen named.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::diagnostic::count;
use crate::runtime::{diff, side_by_side};

/// How many lines past the answer's length are looked at. More would only slow the alignment.
const MAX_EXTRA_LINES: usize = 200;
/// How many extra lines in a row are shown.
const EXTRA_LINES_SHOWN: usize = 3;
const MAX_LINES_SHOWN: usize = 60;

/// A line of the answer, and the line of the output that stands for it, each by its index.
type LinePair = (Option<usize>, Option<usize>);

/// A table of the three, and sentences on it.
pub(crate) fn compare(input: &str, answer: &str, output: &str) -> String {
    let expected: Vec<&str> = answer.lines().collect();
    let actual: Vec<&str> = output.lines().take(expected.len() + MAX_EXTRA_LINES).collect();
    let pairs = align(&expected, &actual);
    let (mut input, mut columns) = (input.lines(), [const { String::new() }; 3]);
    let shown = pairs.chunk_by(|a, b| a.0.is_none() && b.0.is_none());
    for &(wanted, found) in shown.flat_map(|run| run.iter().take(EXTRA_LINES_SHOWN)) {
        let row = [
            wanted.and_then(|_| input.next()).unwrap_or_default().into(),
            wanted.map(|at| visible(expected[at])).unwrap_or_default(),
            found.map(|at| visible(actual[at])).unwrap_or_default(),
        ];
        columns.iter_mut().zip(row).for_each(|(column, line)| *column += &(line + "\n"));
    }
    columns[0].extend(input.flat_map(|line| [line, "\n"]));
    let table =
        side_by_side(["input", "expected", "actual"], columns.each_ref().map(|text| &**text));
    let remarks = remarks(&pairs, &expected, &actual, answer, output);
    if remarks.is_empty() { table } else { format!("{table}\n{}\n", remarks.join("\n")) }
}

/// The input and the answer alone, for a run that gave none.
pub(crate) fn beside(input: &str, answer: &str) -> String {
    let width = input.lines().map(|line| line.chars().count()).max().unwrap_or(0).clamp(5, 100);
    let height = input.lines().count().max(answer.lines().count()).min(MAX_LINES_SHOWN);
    let [left, right] = [input, answer].map(|text| text.lines().chain(std::iter::repeat("")));
    let rows = [("input", "expected")].into_iter().chain(left.zip(right).take(height));
    rows.map(|(a, b)| format!("{a:width$.width$}    {b:.100}").trim_end().to_owned() + "\n")
        .collect()
}

fn align(expected: &[&str], actual: &[&str]) -> Vec<LinePair> {
    let [old, new] = [expected, actual]
        .map(|lines| lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>());
    let paired = |old: Range<usize>, new: Range<usize>| {
        let rows = 0..old.len().max(new.len());
        rows.map(move |row| (old.clone().nth(row), new.clone().nth(row)))
    };
    let by_place: Vec<LinePair> = paired(0..old.len(), 0..new.len()).collect();
    let (mut by_content, mut done) = (Vec::<LinePair>::new(), (0, 0));
    for [removed, added] in diff::changes(&old, &new) {
        by_content.extend(paired(done.0..removed.start, done.1..added.start));
        done = (removed.end, added.end);
        by_content.extend(paired(removed, added));
    }
    by_content.extend(paired(done.0..old.len(), done.1..new.len()));
    // Rows of a maze repeat, so a player in the wrong row can look like a row that has moved.
    let marked = |pairs: &[LinePair]| {
        pairs.iter().filter(|(a, b)| a.map(|at| old[at]) != b.map(|at| new[at])).count()
    };
    if marked(&by_content) < marked(&by_place) { by_content } else { by_place }
}

/// A line with its trailing spaces, and every other character that can't be seen, drawn.
fn visible(line: &str) -> String {
    let text = line.trim_end_matches([' ', '\t']);
    let trailing = line[text.len()..].replace(' ', "·");
    text.chars().chain(trailing.chars()).map(drawn).collect()
}

fn drawn(c: char) -> String {
    match invisible_name(c) {
        None => c.into(),
        Some(_) if c == '\t' => "→".into(),
        Some(_) => format!("<U+{:04X}>", u32::from(c)),
    }
}

fn invisible_name(c: char) -> Option<&'static str> {
    Some(match c {
        ' ' => return None,
        '\0' => "a NUL character",
        '\t' => "a tab",
        '\r' => "a carriage return",
        '\x1b' => "an escape character, as in a colour code",
        '\u{a0}' => "a no-break space",
        '\u{200b}' => "a zero-width space",
        '\u{feff}' => "a byte order mark",
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8",
        _ if c.is_control() => "a control character",
        _ if c.is_whitespace() => "an unusual space",
        _ if c.width() == Some(0) => "an invisible character",
        _ => return None,
    })
}

fn remarks(
    pairs: &[LinePair],
    expected: &[&str],
    actual: &[&str],
    answer: &str,
    output: &str,
) -> Vec<String> {
    if output.is_empty() {
        return vec!["It printed nothing.".into()];
    }
    let mut remarks = Vec::new();
    let extra: Vec<usize> =
        pairs.iter().filter(|pair| pair.0.is_none()).filter_map(|pair| pair.1).collect();
    if let Some(&first) = extra.first() {
        let all = extra.len() + output.lines().count() - actual.len();
        let empty = if actual[first].trim().is_empty() { ", which is empty" } else { "" };
        let from = if all > 1 { "the first is line" } else { "line" };
        remarks.push(format!(
            "The output has {}: {from} {}{empty}.",
            count(all, "extra line"),
            first + 1
        ));
    }
    let missing: Vec<usize> =
        pairs.iter().filter(|pair| pair.1.is_none()).filter_map(|pair| pair.0).collect();
    if let Some(first) = missing.first() {
        let from = if missing.len() > 1 { "the first is line" } else { "line" };
        remarks.push(format!(
            "The output lacks {}: {from} {} of the answer.",
            count(missing.len(), "line"),
            first + 1
        ));
    }
    let trailing = |line: &str| line.len() - line.trim_end_matches([' ', '\t']).len();
    let mut both = pairs.iter().filter_map(|&(wanted, found)| wanted.zip(found));
    if let Some((wanted, found)) =
        both.find(|&(wanted, found)| trailing(expected[wanted]) != trailing(actual[found]))
    {
        let has =
            if trailing(actual[found]) > trailing(expected[wanted]) { "has" } else { "lacks" };
        remarks.push(format!("Line {} {has} trailing spaces, drawn here as ·.", found + 1));
    }
    let mut named = Vec::new();
    for (index, line) in actual.iter().enumerate() {
        for c in line.trim_end_matches([' ', '\t']).chars().filter(|&c| !answer.contains(c)) {
            if let Some(name) = invisible_name(c).filter(|name| !named.contains(name)) {
                named.push(name);
                remarks.push(format!("Line {} has {name}, drawn here as {}.", index + 1, drawn(c)));
            }
        }
    }
    match (answer.ends_with('\n'), output.ends_with('\n')) {
        (true, false) => remarks.push("The last line has no line break after it.".into()),
        (false, true) => remarks.push("The answer has no line break after its last line.".into()),
        _ => {}
    }
    remarks
}
