//! The automatic indent of a continuation line.

use crate::syntax::{INDENT, TokenKind, tokens};

/// The indent of the line after `source`: one level for each line that has left a bracket open, and
/// one more after an operator. Inside a `"""` string there is none.
pub(crate) fn indent_after(source: &str) -> String {
    let (mut lines_left_open, mut line, mut last) = (Vec::new(), 0, None);
    for token in tokens(source) {
        match token.kind {
            TokenKind::UnclosedBlockString => return String::new(),
            TokenKind::Newline => line += 1,
            TokenKind::Comment => {}
            kind => {
                lines_left_open.extend(token.is_unclosed.then_some(line));
                last = Some(kind);
            }
        }
    }
    lines_left_open.dedup();
    let is_in_list = last == Some(TokenKind::Comma) && !lines_left_open.is_empty();
    let hangs = last.is_some_and(TokenKind::needs_more) && !is_in_list;
    INDENT.repeat(lines_left_open.len() + usize::from(hangs))
}
