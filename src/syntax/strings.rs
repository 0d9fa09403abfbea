//! The three kinds of string literal: from their spelling to their text, and back.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use logos::Logos;

use super::TokenKind;
use super::lexer::lex;

/// The text of one piece of a double-quoted string: an escape, or a run without any. `None` for a
/// `\u{…}` that names no character.
pub(crate) fn unescape(piece: &str) -> Option<Cow<'_, str>> {
    Some(match piece {
        r"\n" => "\n".into(),
        r"\r" => "\r".into(),
        r"\t" => "\t".into(),
        _ if let Some(digits) = piece.strip_prefix(r"\u{") => {
            let code = u32::from_str_radix(digits.strip_suffix('}')?, 16).ok()?;
            char::from_u32(code)?.to_string().into()
        }
        _ => piece.strip_prefix('\\').unwrap_or(piece).into(),
    })
}

/// Whether a character can stand in a script only as an escape.
pub(crate) fn needs_escape(c: char) -> bool {
    c.is_control() && c != '\t'
}

/// The text of a `'raw'` literal.
pub(crate) fn raw_text(literal: &str) -> &str {
    &literal[inside_quotes(literal, 1)]
}

/// The text of a `"""` literal.
pub(crate) fn block_text(literal: &str) -> String {
    block_lines(literal).into_iter().flat_map(|line| [&literal[line], "\n"]).collect()
}

fn inside_quotes(literal: &str, quotes: usize) -> Range<usize> {
    let start = literal.chars().take(quotes).map(char::len_utf8).sum();
    let closing: usize = literal.chars().rev().take(quotes).map(char::len_utf8).sum();
    start..literal.len() - closing
}

/// Where each line of a block's text lies in its literal.
fn block_lines(literal: &str) -> Vec<Range<usize>> {
    let Range { mut start, end } = inside_quotes(literal, 3);
    let mut lines = Vec::new();
    while let Some(length) = literal[start..end].find(['\r', '\n']) {
        lines.push(start..start + length);
        start += length + if literal[start + length..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines.push(start..end);

    let indent_of = |line: &Range<usize>| {
        literal[line.clone()].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
    };
    let is_blank = |line: &Range<usize>| indent_of(line) == line.len();
    lines.pop_if(|last| is_blank(last));
    // Text beside the opening quotes has no indent to compare with the rest.
    let beside_quotes =
        (!lines.is_empty()).then(|| lines.remove(0)).filter(|first| !is_blank(first));
    let indent =
        lines.iter().filter(|line| !is_blank(line)).map(indent_of).min().unwrap_or(usize::MAX);
    let dedented = lines.into_iter().map(|line| line.start + indent.min(line.len())..line.end);
    beside_quotes.into_iter().chain(dedented).collect()
}

/// Where byte `offset` of a string's text stands in its literal, which must have no holes.
pub(crate) fn offset_in_literal(literal: &str, mut offset: usize) -> usize {
    let is_block = TokenKind::lexer(literal).next() == Some(Ok(TokenKind::BlockString));
    let inside = inside_quotes(literal, if is_block { 3 } else { 1 });
    if is_block {
        for line in block_lines(literal) {
            if offset <= line.len() {
                return line.start + offset;
            }
            offset -= line.len() + 1;
        }
        return inside.end;
    }
    for piece in
        lex(literal).into_iter().flatten().filter(|token| token.kind == TokenKind::StringText)
    {
        let len = unescape(piece.text(literal)).map_or(0, |text| text.len());
        if offset < len {
            return piece.span.start() + offset;
        }
        offset -= len;
    }
    let is_raw = literal.starts_with(['\'', '‘', '’']);
    if is_raw { inside.end.min(inside.start + offset) } else { inside.end }
}

/// A double-quoted literal for `text`.
pub(crate) fn as_quoted(text: &str) -> String {
    let mut literal = String::new();
    write_quoted(text, &mut literal).expect("writing to a string can't fail");
    literal
}

pub(crate) fn write_quoted(text: &str, out: &mut dyn fmt::Write) -> fmt::Result {
    let mut written = 0;
    out.write_char('"')?;
    for (at, c) in text.char_indices().filter(|&(_, c)| c.is_control() || r#"\"{}"#.contains(c)) {
        out.write_str(&text[written..at])?;
        match c {
            '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default())?,
            _ if c.is_control() => write!(out, "{}", c.escape_unicode())?,
            _ => write!(out, "\\{c}")?,
        }
        written = at + c.len_utf8();
    }
    write!(out, "{}\"", &text[written..])
}

/// A `"""` literal for `text`, if one can hold it exactly. Its lines stand at `inner`, and its
/// closing quotes at `outer`.
pub(crate) fn as_block(text: &str, inner: &str, outer: &str, line_end: &str) -> Option<String> {
    const QUOTES: &str = r#"""""#;
    let mut literal = format!("{QUOTES}{line_end}");
    for line in text.lines() {
        literal.extend([if line.is_empty() { "" } else { inner }, line, line_end]);
    }
    literal.extend([outer, QUOTES]);
    let is_plain = !text.contains(QUOTES) && !text.contains(|c| c != '\n' && needs_escape(c));
    (is_plain && block_text(&literal) == text).then_some(literal)
}
