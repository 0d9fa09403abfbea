//! Shows how two values differ.

use super::{Value, diff};
use crate::formats;
use crate::meter::{Meter, memory};
use crate::rules::{Board, Sudoku};

const ONLY_SIGNS: &str = "the grids differ only in their signs";
const MAX_LINES: usize = 60;
/// The widest that one of two texts side by side is shown.
const MAX_WIDTH: usize = 100;

/// More on two unequal values than their previews tell, where there is more.
pub(crate) fn explain(left: &Value, right: &Value, meter: &mut Meter<'_>) -> Option<String> {
    let is_long = |text: &str| text.len() > 60 || text.contains('\n');
    match (left, right) {
        (Value::Board(a), Value::Board(b)) => {
            let drawn = |a: &Board, b: &Board| {
                side_by_side(["left", "right"], [&formats::drawing(a), &formats::drawing(b)])
            };
            let (Board::Sudoku(a), Board::Sudoku(b)) = (&**a, &**b) else {
                return Some(drawings_and_notes(a, b));
            };
            let [left, right] = a.aligned(b).map(Board::Sudoku);
            Some(match (without_signs(a) == without_signs(b), a.has_signs(), b.has_signs()) {
                (false, ..) => drawn(&left, &right),
                (_, false, _) => format!("{ONLY_SIGNS}: the left one has none\n"),
                (_, _, false) => format!("{ONLY_SIGNS}: the right one has none\n"),
                _ => format!("{ONLY_SIGNS}:\n{}", drawn(&left, &right)),
            })
        }
        (Value::Text(a), Value::Text(b)) if suits_a_line_diff([a, b]) => {
            Some(clipped(&diff::unified(["left", "right"], a, b)))
        }
        (Value::Text(a), Value::Text(b)) if is_long(a) || is_long(b) => Some(stacked(a, b)),
        (Value::Map(a), Value::Map(b)) => {
            for key in a.keys().chain(b.keys()) {
                let sides = [a.get(key, meter).ok()?, b.get(key, meter).ok()?];
                if !matches!(sides, [Some(a), Some(b)] if a.equals(b, meter).ok()?) {
                    return Some(first_difference(
                        &format!("key {}", key.preview(60)),
                        sides,
                        meter,
                    ));
                }
            }
            None
        }
        _ => {
            let (a, b) = left.sequence().zip(right.sequence())?;
            let shared = a.len().min(b.len());
            let at = (0..shared.min(super::List::MAX_LEN as u64))
                .find(|&at| !a.item(at).equals(&b.item(at), meter).unwrap_or(false))
                .unwrap_or(shared);
            let [a, b] = [a, b].map(|items| (at < items.len()).then(|| items.item(at)));
            Some(first_difference(&format!("item {}", at + 1), [a.as_ref(), b.as_ref()], meter))
        }
    }
}

fn suits_a_line_diff(texts: [&str; 2]) -> bool {
    const BYTES_A_LINE: usize = 64;
    let line_ends: usize = texts.iter().map(|text| text.matches('\n').count()).sum();
    line_ends > 0 && memory::afford(line_ends.saturating_mul(BYTES_A_LINE)).is_ok()
}

fn without_signs(grid: &Sudoku) -> Sudoku {
    let mut bare = grid.clone();
    bare.signs_mut().fill([None; 2]);
    bare
}

/// Drawings side by side, and below them a line diff of the notes, which may be many and long.
fn drawings_and_notes(left: &Board, right: &Board) -> String {
    let texts = [left, right].map(formats::drawing);
    let [(a, a_notes), (b, b_notes)] =
        texts.each_ref().map(|text| text.split_once("where\n").unwrap_or((text, "")));
    let drawings = if a == b && a_notes != b_notes {
        "the drawings are the same, and the notes differ:\n".into()
    } else {
        side_by_side(["left", "right"], [a, b])
    };
    drawings + &clipped(&diff::unified(["left", "right"], a_notes, b_notes))
}

fn first_difference(
    place: &str,
    [left, right]: [Option<&Value>; 2],
    meter: &mut Meter<'_>,
) -> String {
    let [a, b] = [left, right].map(|side| side.map_or("missing".into(), |value| value.preview(60)));
    match left.zip(right).and_then(|(left, right)| explain(left, right, meter)) {
        Some(inner) => format!("they first differ at {place}, where:\n{inner}"),
        None => format!("they first differ at {place}: {a} on the left, {b} on the right\n"),
    }
}

/// Two long lines, one above the other, around their first difference.
fn stacked(left: &str, right: &str) -> String {
    let at = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let start = at.saturating_sub(30);
    let [a, b] = [left, right].map(|text| text.chars().skip(start).take(60).collect::<String>());
    format!(
        "they first differ at character {}:\n- {a}\n+ {b}\n  {:>2$}\n",
        at + 1,
        "^",
        at - start + 1
    )
}

/// Texts in columns under their titles. Under each line where the last two differ, `^` marks where.
pub(crate) fn side_by_side<const N: usize>(titles: [&str; N], texts: [&str; N]) -> String {
    let columns = texts.map(|text| text.lines().collect::<Vec<_>>());
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let line = |column: usize, row: usize| columns[column].get(row).copied().unwrap_or_default();
    let differs = |row| line(N - 2, row) != line(N - 1, row);

    // A large board is shown around its first difference.
    let first = (0..height).find(|&row| differs(row)).unwrap_or(0);
    let same_start = line(N - 2, first)
        .chars()
        .zip(line(N - 1, first).chars())
        .take_while(|(a, b)| a == b)
        .count();
    let top = if height > MAX_LINES { first.saturating_sub(5) } else { 0 };
    let skipped = if same_start >= MAX_WIDTH { same_start - 10 } else { 0 };
    let rows = top..height.min(top + MAX_LINES);
    let visible =
        |column, row| line(column, row).chars().skip(skipped).take(MAX_WIDTH).collect::<Vec<_>>();

    let mut table = vec![titles.map(String::from)];
    for row in rows.clone() {
        table.push(std::array::from_fn(|column| visible(column, row).into_iter().collect()));
        if differs(row) {
            let (a, b) = (visible(N - 2, row), visible(N - 1, row));
            let marks: String = (0..a.len().max(b.len()))
                .map(|at| if a.get(at) == b.get(at) { ' ' } else { '^' })
                .collect();
            table.push(std::array::from_fn(|column| {
                if column + 2 >= N { marks.clone() } else { String::new() }
            }));
        }
    }
    let widths: [usize; N] = std::array::from_fn(|column| {
        table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in table {
        let padded: String =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}    ")).collect();
        text.extend([padded.trim_end(), "\n"]);
    }
    if rows.len() < height || skipped > 0 {
        text += &format!(
            "(lines {} to {} of {height}, from column {})\n",
            top + 1,
            rows.end,
            skipped + 1
        );
    }
    text
}

fn clipped(text: &str) -> String {
    let mut lines = text.lines().map(|line| &line[..line.floor_char_boundary(4 * MAX_WIDTH)]);
    let shown: String = lines.by_ref().take(MAX_LINES).flat_map(|line| [line, "\n"]).collect();
    match lines.count() {
        0 => shown,
        more => format!("{shown}(and {more} more lines)\n"),
    }
}
