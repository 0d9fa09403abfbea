//! Corrects the line numbers in a report. ariadne sees only an excerpt, and numbers its lines from 1.

use super::excerpt::{END_OF_PLACE, Excerpt};

/// Renumbers the lines that follow a report's message.
pub(crate) fn renumbered<'a>(lines: impl Iterator<Item = &'a str>, excerpts: &[Excerpt]) -> String {
    let numbers = || excerpts.iter().flat_map(|excerpt| &excerpt.line_numbers);
    let digits = |number: usize| number.to_string().len();
    let drawn_width = numbers().map(|number| digits(number.drawn)).max().unwrap_or(0);
    let width = numbers().map(|number| digits(number.real)).max().unwrap_or(0);
    let (mut text, mut numbers) = (String::new(), numbers().peekable());
    for line in lines {
        let visible = past_opening(line);
        text += &line[..line.len() - visible.len()];
        let is_numbered = |drawn: usize| visible.starts_with(&format!("{drawn:>drawn_width$} "));
        let rest = if let Some(number) = numbers.next_if(|number| is_numbered(number.drawn)) {
            text += &format!("{:>width$}", number.real);
            &visible[drawn_width..]
        } else {
            let filler = visible.chars().next();
            text.extend(filler.into_iter().cycle().take(width - drawn_width));
            visible
        };
        match rest.split_once(END_OF_PLACE) {
            Some((place, drawn)) => text.extend([place, &drawn[drawn.find(' ').unwrap_or(0)..]]),
            None => text += rest,
        }
        text.push('\n');
    }
    text
}

/// A line without the space and the colour that may stand before its margin.
fn past_opening(line: &str) -> &str {
    let line = line.strip_prefix(' ').unwrap_or(line);
    let after_colour = line.strip_prefix('\x1b').and_then(|code| code.split_once('m'));
    after_colour.map_or(line, |(_, visible)| visible)
}
