//! Sokoban levels in the XSB notation of `.xsb` and `.sok` files.
//!
//! A level is a run of rows such as `#@ $.#`, and all other lines are titles or comments. It becomes
//! a maze with `- is stop`, boxes and `win crates`.

mod level;

pub(super) use level::write;

use crate::diagnostic::Result;
use crate::formats::collector::Collector;
use crate::formats::text::Slice;
use crate::rules::{Board, Caption};
use level::{is_floor, is_symbol};

/// How many lines into a text its first level may start. A `.sok` file may open with a description.
const LONGEST_HEADER: usize = 500;

/// Whether the text's first drawing that starts with a wall has a Sokoban player or a box.
pub(super) fn starts(text: Slice<'_>) -> bool {
    let lines: Vec<Slice<'_>> = text.lines().take(LONGEST_HEADER).collect();
    let mut runs = lines.split(|&line| !is_row(line));
    runs.find(|rows| rows.len() > 1 && is_only_walls(rows[0]))
        .is_some_and(|rows| rows.iter().any(|&row| drawing(row).text.contains(['@', '$'])))
}

pub(super) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let lines: Vec<Slice<'_>> = text.lines_until(found.stop).collect();
    found.remarks.extend(lines.iter().filter(|&&line| !is_row(line)).map(|line| line.span()));
    let mut runs = lines.chunk_by(|&a, &b| is_row(a) == is_row(b)).peekable();
    let mut above: &[Slice<'_>] = &[];
    while let Some(run) = runs.next().filter(|_| found.wants_more()) {
        // A single line of `#` only decorates a heading.
        if !is_row(run[0]) || run.len() == 1 && is_only_walls(run[0]) {
            above = if is_row(run[0]) { above } else { run };
            continue;
        }
        let rows: Vec<Slice<'_>> = run.iter().copied().map(drawing).collect();
        let place = rows[0].span().to(rows[rows.len() - 1].span());
        let mut maze = level::read(&rows, place)?;
        let below = runs.next().unwrap_or_default();
        let mut fields = below.iter().take_while(|line| !line.trim().text.is_empty());
        let field = fields.position(|line| title_field(line.text).is_some());
        let title = field.map_or_else(|| title_above(above), |at| title_field(below[at].text));
        maze.caption = Caption::new(title.map(String::from), None);
        found.pass_over(text.through(rows[0]).span())?;
        found.add(Board::Maze(maze), place)?;
        above = &below[field.map_or(0, |at| at + 1)..];
    }
    found.pass_over(text.span())
}

/// A line without the comment at its end.
fn drawing(line: Slice<'_>) -> Slice<'_> {
    line.part(line.text.split(';').next().unwrap_or_default().trim_end_matches(is_floor))
}

/// Whether a line is mostly a drawing. A stray symbol is then an error, and does not split a level.
fn is_row(line: Slice<'_>) -> bool {
    let text = drawing(line).text;
    let strays = text.chars().filter(|&c| !is_symbol(c)).count();
    let drawn = text.chars().filter(|&c| is_symbol(c) && !is_floor(c)).count();
    text.contains('#') && !text.starts_with(':') && drawn > strays
}

fn is_only_walls(line: Slice<'_>) -> bool {
    drawing(line).text.chars().all(|c| c == '#' || is_floor(c))
}

/// The value of a line `Title: …`.
fn title_field(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(':')?;
    key.trim_matches([';', ' ']).eq_ignore_ascii_case("title").then_some(value.trim())
}

/// The last line above a level that is not a field such as `Author: …`, in the paragraph next to it.
fn title_above<'a>(lines: &[Slice<'a>]) -> Option<&'a str> {
    let texts = lines.iter().rev().map(|line| line.trim().text).skip_while(|text| text.is_empty());
    texts.take_while(|text| !text.is_empty()).find_map(|text| {
        let is_field = text.split_once(':').is_some_and(|(key, _)| !key.contains([' ', ';']));
        title_field(text).or((!is_field).then(|| text.trim_start_matches([';', ' '])))
    })
}
