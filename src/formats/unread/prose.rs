//! What is plainly no part of a puzzle.

use super::Neighbours;
use crate::formats::build::value;
use crate::formats::text::{Census, Class, Line, Role, Slice, is_digits, is_padding};
use crate::rules::Sudoku;

/// The cells of the smallest puzzle on one line.
const SHORTEST_PUZZLE: usize = 16;
/// The numbers of two cells, or of the shortest row that has boxes.
const FEWEST_IN_A_LIST: usize = 4;

/// Whether a line is words, a number such as `12.` or `9x9`, a date, a rule or a row of labels.
pub(crate) fn is_plain(line: &Line<'_>, neighbours: Neighbours<'_>) -> bool {
    let chunks: Vec<Slice<'_>> =
        line.slice.words(|c| is_padding(c) || "()[]{}|".contains(c)).collect();
    let runs_of_cells =
        || line.slice.words(|c| is_padding(c) || c == ':').filter(is_a_run_of_cells);
    if runs_of_cells().next().is_some() {
        return runs_of_cells().all(|run| neighbours.grids().any(|grid| repeats(run, grid)));
    }
    if are_labels(&chunks) && neighbours.grids().all(|grid| chunks.len() >= grid.size()) {
        return true;
    }
    if lists_numbers(&chunks)
        || neighbours.grids().next().is_some() && tells_of_cells(line.content())
    {
        return false;
    }
    has_words(line.slice)
        || are_labels(&chunks)
        || chunks.iter().any(|chunk| is_a_time(chunk.text))
        || is_a_mark(line, &chunks)
}

/// Whether letters make a word, unlike `OOOOO` or `AABB`.
pub(crate) fn is_word(letters: &str) -> bool {
    let count = letters.chars().count();
    let doubles = letters.chars().zip(letters.chars().skip(1)).filter(|(a, b)| a == b).count();
    let is_an_ideogram = letters.starts_with(|c| c > '\u{2e7f}');
    let is_a_numeral =
        letters.starts_with(['I', 'V']) && letters.chars().all(|c| "IVX".contains(c));
    2 * doubles + 1 < count || is_an_ideogram || is_a_numeral && count > 1
}

fn has_words(text: Slice<'_>) -> bool {
    text.words(|c| !c.is_alphabetic()).any(|run| is_word(run.text))
}

/// Whether two lines are codes of one pattern, such as `a1b2` and `c3d4`. One alone may be a name.
pub(super) fn are_codes(first: Slice<'_>, second: Slice<'_>) -> bool {
    let are_alike = |(a, b): (u8, u8)| {
        a == b
            || a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
    };
    first.text.len() == second.text.len()
        && first.text.bytes().zip(second.text.bytes()).all(are_alike)
        && first.text.contains(|c: char| c.is_ascii_digit())
        && !(has_words(first) || is_a_time(first.text))
}

/// As in `r1c2=5`, `sum(1,2) = 10` or `Cage 12: A1 A2 B1`, and unlike a sentence that speaks of a cell.
fn tells_of_cells(line: Slice<'_>) -> bool {
    let words = || line.words(|c| !c.is_alphanumeric()).map(|word| word.text);
    let count = |is_counted: fn(&str) -> bool| words().filter(|word| is_counted(word)).count();
    let is_a_value = |word: &str| word.len() <= 2 && is_digits(word);
    let is_spoken = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let is_an_equation = line.text.split_once('=').is_some_and(|(left, right)| {
        left.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == ')')
            && right.contains(|c: char| c.is_ascii_digit())
            && !right.contains(|c: char| c.is_alphabetic() || ".=".contains(c))
    });
    match count(is_a_cells_name) {
        0 => is_an_equation && count(is_a_value) > 1 && count(is_spoken) <= 2,
        1 | 2 => count(is_a_value) > 0 && count(is_spoken) == 0 && !line.text.contains(['/', '.']),
        _ => count(is_spoken) <= 2,
    }
}

/// As in `wall r2c2 r2c3`, which is no note that pz knows, but hardly a title.
pub(super) fn is_mostly_cells(line: Slice<'_>) -> bool {
    let words = || line.words(|c| !c.is_alphanumeric());
    let cells = words().filter(|word| word.text.len() > 2 && is_a_cells_name(word.text)).count();
    cells > 0 && 2 * cells >= words().count()
}

/// As in `B3` or `r2c3`.
pub(super) fn is_a_cells_name(word: &str) -> bool {
    let is_lettered = matches!(word.as_bytes(), [b'a'..=b'i' | b'A'..=b'I', b'0'..=b'9']);
    let numbered = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    is_lettered || numbered.is_some_and(|(row, col)| is_digits(row) && is_digits(col))
}

/// A rule or an ornament, perhaps round one short number or name: `=====`, `- 3 -`, `No5`, `0.25`.
fn is_a_mark(line: &Line<'_>, chunks: &[Slice<'_>]) -> bool {
    let text = line.content().text;
    let count = |wanted: fn(char) -> bool| text.matches(wanted).count();
    let is_a_number =
        text.split_once('.').map_or(is_digits(text) && text.len() < 8, |(whole, part)| {
            is_digits(whole) && (part.is_empty() || is_digits(part))
        });
    let is_short = count(char::is_numeric) < 8
        && count(char::is_alphabetic) <= 3
        && chunks.iter().filter(|chunk| chunk.text.contains(char::is_alphanumeric)).count() <= 1;
    let is_a_size = chunks.len() == 3 && chunks[1].text == "x" && is_digits(chunks[0].text);
    match line.role {
        Role::Row => {
            is_a_number || is_a_size || line.has_only_dashes() || is_short && chunks.len() == 3
        }
        Role::Signs => text == "V",
        Role::Blank | Role::Rule => true,
        Role::RowOrComment | Role::Prose => is_short || is_a_size,
    }
}

/// As in `2024-01-05`, `5/1/24` or `12:30`.
fn is_a_time(chunk: &str) -> bool {
    let chunk = chunk.split_once('T').map_or(chunk, |(day, _)| day);
    let parts: Vec<&str> = chunk.split(['-', '.', '/', ':']).collect();
    let has_a_year = parts.len() == 3 && parts.iter().any(|part| part.len() == 4);
    parts.iter().all(|part| is_digits(part))
        && (has_a_year || chunk.contains('/') || chunk.contains(':') && parts[1].len() == 2)
}

/// As in `A B C D` or `c1,c2,c3`.
fn are_labels(chunks: &[Slice<'_>]) -> bool {
    let follows = |pair: &[Slice<'_>]| {
        let [first, second] = [0, 1].map(|at| pair[at].text.as_bytes().split_last());
        first.zip(second).is_some_and(|((a, stem), (b, other))| stem == other && *b == a + 1)
    };
    chunks.len() > 2
        && chunks[0].text.starts_with(|c: char| c.is_ascii_alphabetic())
        && chunks.windows(2).take(8).all(follows)
}

/// Whether several small numbers follow one another, whatever words lead up to them.
fn lists_numbers(chunks: &[Slice<'_>]) -> bool {
    let is_small = |chunk: &Slice<'_>| chunk.text.parse::<i8>().is_ok();
    chunks.split(|chunk| !is_small(chunk)).any(|run| run.len() >= FEWEST_IN_A_LIST)
}

fn is_a_run_of_cells(chunk: &Slice<'_>) -> bool {
    let census = Census::of(chunk.text);
    let values = census.count(&[Class::Digit, Class::Zero]);
    let blanks = census.count(&[Class::Dot, Class::Dash, Class::Wild]);
    let is_a_number = values == census.marks() && values < 2 * SHORTEST_PUZZLE;
    census.marks() >= SHORTEST_PUZZLE
        && 4 * values >= SHORTEST_PUZZLE
        && 8 * (values + blanks) > 7 * census.marks()
        && !(is_a_number || is_a_time(chunk.text))
}

/// Whether the cells are a grid's own again, or its solution.
fn repeats(run: Slice<'_>, grid: &Sudoku) -> bool {
    let agrees = |(cell, given): (Slice<'_>, Option<u8>)| {
        value(cell, grid.size()).is_ok_and(|value| given.is_none() || value == given)
    };
    let givens = grid.squares().iter().map(|square| square.value());
    run.text.len() == grid.squares().len()
        && run.chars().map(|(_, cell)| cell).zip(givens).all(agrees)
}
