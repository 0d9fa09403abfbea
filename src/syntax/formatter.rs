//! Lays a script out. It works on the tokens and keeps the author's line breaks, so comments and
//! strings pass through untouched; only indents, spaces and runs of empty lines change.

use super::layout::TokenStream;
use super::{Token, TokenKind, parse, poll_at};
use crate::diagnostic::{Diagnostic, Errors};

pub(crate) const INDENT: &str = "  ";

/// The tidy form of a script, or its syntax errors.
pub(crate) fn format(source: &str) -> Result<String, Vec<Diagnostic>> {
    let errors = parse(source).errors;
    if !errors.is_empty() {
        return Err(errors.sorted_with(Errors::default()));
    }
    let stream = TokenStream::of(source);
    stream.fatal.map_or(Ok(()), |stopped| Err(vec![stopped]))?;
    let tokens = with_whole_strings(stream.tokens);
    let first_line_end = tokens.iter().find(|token| token.kind == TokenKind::Newline);
    let line_end = first_line_end.map_or("\n", |token| token.text(source));
    let mut formatter =
        Formatter { source, line_end, text: String::new(), open: Vec::new(), last: None };
    let mut follows_gap = false;
    for (index, line) in tokens.split(|token| token.kind == TokenKind::Newline).enumerate() {
        poll_at(index).map_err(|stopped| vec![stopped])?;
        if !line.is_empty() {
            formatter.line(line, follows_gap);
        }
        follows_gap = line.is_empty();
    }
    Ok(formatter.text)
}

/// Makes one token of each double-quoted string, holes and all.
fn with_whole_strings(tokens: Vec<Token>) -> Vec<Token> {
    let mut whole: Vec<Token> = Vec::new();
    let mut depth = 0;
    for token in tokens {
        match whole.last_mut() {
            Some(string) if depth > 0 => string.span = string.span.to(token.span),
            _ if token.kind == TokenKind::StringOpen => {
                whole.push(Token { kind: TokenKind::RawString, ..token });
            }
            _ => whole.push(token),
        }
        depth += usize::from(token.kind == TokenKind::StringOpen);
        depth -= usize::from(token.kind == TokenKind::StringClose);
    }
    whole
}

struct Formatter<'a> {
    source: &'a str,
    line_end: &'a str,
    text: String,
    /// Each open bracket, with the indent that its closing line gets.
    open: Vec<(TokenKind, usize)>,
    /// The latest token that is no comment.
    last: Option<LastToken>,
}

#[derive(Clone, Copy)]
struct LastToken {
    kind: TokenKind,
    is_negation: bool,
}

impl Formatter<'_> {
    fn line(&mut self, line: &[Token], follows_gap: bool) {
        let closes = line[0].kind.closes();
        let follows_opener = self.text.trim_end().ends_with(['{', '[', '(']);
        if follows_gap && !closes && !follows_opener && !self.text.is_empty() {
            self.text += self.line_end;
        }
        let mut indent = self.open.last().map_or(0, |&(_, indent)| indent + usize::from(!closes));
        let in_statements = self.open.last().is_none_or(|&(kind, _)| kind == TokenKind::BraceOpen);
        let goes_on = self.last.is_some_and(|last| {
            last.kind.needs_more() && (in_statements || last.kind != TokenKind::Comma)
        });
        let hang = usize::from(goes_on && !closes);
        self.text += &INDENT.repeat(indent + hang);
        for (index, &token) in line.iter().enumerate() {
            if token.kind == TokenKind::Comment {
                self.text.extend([
                    if index == 0 { "" } else { "  " },
                    token.text(self.source).trim_end(),
                ]);
                continue;
            }
            if index > 0 && self.last.is_some_and(|last| is_spaced(last, token.kind)) {
                self.text.push(' ');
            }
            self.text += token.text(self.source);
            if token.kind.opens() {
                self.open.push((
                    token.kind,
                    indent + if token.kind == TokenKind::BraceOpen { 0 } else { hang },
                ));
            } else if token.kind.closes() {
                // What opens after this lines up with the start of the statement.
                indent = self.open.pop().map_or(indent, |(_, opened_at)| indent.min(opened_at));
            }
            let follows_operand = self.last.is_some_and(|last| last.kind.ends_operand())
                && (index > 0 || !in_statements);
            self.last = Some(LastToken {
                kind: token.kind,
                is_negation: token.kind == TokenKind::Minus && !follows_operand,
            });
        }
        self.text += self.line_end;
    }
}

fn is_spaced(before: LastToken, after: TokenKind) -> bool {
    use TokenKind::*;
    !before.is_negation
        && !matches!(before.kind, ParenOpen | CallOpen | SquareOpen | IndexOpen | Dots | Dot)
        && !matches!(
            after,
            ParenClose
                | SquareClose
                | CallOpen
                | IndexOpen
                | Dots
                | Dot
                | Comma
                | Colon
                | Semicolon
        )
}
