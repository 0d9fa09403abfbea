//! Tells a text's format from the first line below its titles that shows one.

use super::build::{MAX_NESTING, check_line_lengths, too_deep};
use super::course::{output, prolog, tuple};
use super::text::{LineRole, Slice, TextLine, is_space};
use super::{Format, fpuzzles, html, json, line, lists, sokoban, unequal};
use crate::diagnostic::Result;
use crate::meter::Stop;
use crate::rules::Kind;

pub(crate) fn detect(text: Slice<'_>, kind: Option<Kind>, stop: &Stop) -> Result<Format> {
    if html::starts(text.trim()) {
        return Ok(Format::Html);
    }
    let (mut rows, mut has_a_link) = (0, false);
    for slice in text.lines_until(stop).map(Slice::trim).filter(|slice| !slice.text.is_empty()) {
        let rest = text.from(slice);
        let announced = [
            (Format::Tuple, tuple::starts(rest)),
            (Format::Fpuzzles, fpuzzles::starts(rest)),
            (Format::Json, json::starts(rest)),
            (Format::Result, output::starts(slice)),
            (Format::Prolog, prolog::list_on(slice).is_some()),
            (Format::Lists, lists::opening(rest).is_some()),
            (Format::Unequal, unequal::starts(slice)),
        ];
        let mut openers =
            rest.chars().filter(|it| !is_space(it.0)).take_while(|it| "([{".contains(it.0));
        if let Some((format, _)) = announced.into_iter().find(|&(_, starts)| starts) {
            return Ok(format);
        } else if let Some((_, opener)) = openers.nth(MAX_NESTING) {
            return Err(too_deep(opener));
        } else if fpuzzles::is_link(slice) {
            has_a_link = true;
            continue;
        }
        check_line_lengths(slice)?;
        rows += usize::from(TextLine::new(slice).role == LineRole::Row);
        // One short row may be a number that heads another format.
        if rows > 1 || rows == 1 && slice.text.len() > 12 {
            break;
        }
    }
    // Above rows, a link only tells where they came from.
    if has_a_link && rows == 0 {
        return Ok(Format::Fpuzzles);
    }
    check_line_lengths(text)?;
    if memchr::memchr2(b'@', b'$', text.text.as_bytes()).is_some() && sokoban::starts(text) {
        return Ok(Format::Sokoban);
    }
    // A grid is a `csv` that has no companion files.
    Ok(if kind != Some(Kind::Maze) && line::is_in(text, stop) { Format::Line } else { Format::Csv })
}
