//! The syntax of Haskell's `show`: a lexer, and a recursive-descent parser of nested lists.

use logos::Logos;

use super::parts::Part;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::{MAX_NESTING, quoted, too_deep, too_many_rows};
use crate::formats::text::{Slice, is_quote};

/// Several times what the tallest maze needs.
const MAX_TOKENS: usize = 1 << 16;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s\u{feff}\u{200b}\x1a]+")]
#[logos(skip(r"(--|#|%|//)[^\n\r]*", allow_greedy = true))]
#[logos(skip r"\{-([^-]|-+[^-}])*-+\}")]
#[logos(subpattern number = r"[-+−–]?[0-9]+")]
pub(super) enum CourseToken {
    #[regex(r"[(\[]")]
    Open,
    #[regex(r"[)\]]")]
    Close,
    #[token(",")]
    Comma,
    /// Numbers and the commas between them are one token, so a list of millions costs no memory.
    #[regex(r"(?&number)(\s*,\s*(?&number))*")]
    Numbers,
    /// Curly quotes come from a PDF, which may also have broken the line between them.
    #[regex(r#""[^"“”„\n\r]*["“”„]"#)]
    #[regex(r#"[“”„][^"“”„]*["“”„]"#)]
    Quoted,
    Unknown,
}

pub(super) fn lex(text: Slice<'_>) -> impl Iterator<Item = (CourseToken, Slice<'_>)> {
    let tokens = CourseToken::lexer(text.text).spanned();
    tokens.map(move |(token, range)| (token.unwrap_or(CourseToken::Unknown), text.cut(range)))
}

/// Removes the tuple that a text starts with.
pub(super) fn take_tuple<'a>(rest: &mut Slice<'a>) -> Result<Part<'a>> {
    let mut tokens = lex(*rest).enumerate();
    let opener = tokens.next().map_or(*rest, |(_, (_, first))| first);
    if opener.text != "(" {
        return Err(unknown(rest.from(opener)));
    }
    let tuple = list(rest.from(opener), &mut tokens, 1)?;
    *rest = rest.after(tuple.text);
    Ok(tuple)
}

/// The list that `text` starts with. Its opening bracket has been taken from the numbered `tokens`.
fn list<'a>(
    text: Slice<'a>,
    tokens: &mut impl Iterator<Item = (usize, (CourseToken, Slice<'a>))>,
    depth: usize,
) -> Result<Part<'a>> {
    let (opener, closer) = (text.cut(0..1), if text.text.starts_with('(') { ')' } else { ']' });
    let unclosed = || {
        Diagnostic::at(Code::BadFile, opener, format!("this {} is never closed", quoted(opener)))
            .help(format!("add the missing `{closer}`"))
    };
    let (mut items, mut is_after_item) = (Vec::new(), false);
    loop {
        let (count, (token, slice)) = tokens.next().ok_or_else(unclosed)?;
        let fault = |message| Err(Diagnostic::at(Code::BadFile, slice, message));
        match token {
            _ if count == MAX_TOKENS => return Err(too_many_rows(slice)),
            CourseToken::Unknown => return Err(unknown(text.from(slice))),
            CourseToken::Close if slice.text.as_bytes()[0] == closer as u8 => {
                return Ok(Part { text: text.through(slice), items: Some(items) });
            }
            CourseToken::Comma if is_after_item => {}
            CourseToken::Comma => return fault("there is no item before this comma"),
            _ if token == CourseToken::Close || is_after_item && slice.text == "(" => {
                return Err(unclosed().label(slice, "it must be closed before this"));
            }
            _ if is_after_item => return fault("a comma is missing before this item"),
            CourseToken::Open if depth == MAX_NESTING => return Err(too_deep(slice)),
            CourseToken::Open => items.push(list(text.from(slice), tokens, depth + 1)?),
            _ => items.push(slice.into()),
        }
        is_after_item = token != CourseToken::Comma;
    }
}

/// The error for a text that starts with no token.
fn unknown(rest: Slice<'_>) -> Diagnostic {
    let line = rest.lines().next().unwrap_or(rest);
    let word = line.words(|c| c.is_whitespace() || ",()[]".contains(c)).next().unwrap_or(line);
    let (place, message) = match line.text.starts_with(is_quote) {
        true => (line, "a `\"` is missing on this line".into()),
        false => (word, format!("{} is not a number, a list or text in quotes", quoted(word))),
    };
    Diagnostic::at(Code::BadFile, place, message)
        .help("put each row, and a maze's moves, between two double quotes")
}
