//! Splits text into tokens. A `"…{hole}…"` string becomes a flat run of them, so nothing recurses.

use logos::{Lexer, Logos};

use super::strings::unescape;
use super::{Token, TokenKind, poll_at};
use crate::diagnostic::{Diagnostic, Span};

/// The pieces of a double-quoted string.
#[derive(Logos, Clone, Copy, PartialEq)]
enum StringPiece {
    #[regex(r#"[^"“”„\\{\r\n]+"#)]
    #[regex(r#"\\[nrt\\"“”{}]"#)]
    #[regex(r"\\u\{[0-9a-fA-F]{1,6}\}")]
    Text,
    #[regex(r"\\[^\r\n]?", priority = 1)]
    BadEscape,
    #[token("\"")]
    StraightQuote,
    #[regex("[“”„]")]
    CurlyQuote,
    #[token("{")]
    HoleOpen,
}

/// A string that has been opened and not yet closed.
#[derive(Clone, Copy)]
struct OpenString {
    first_token: usize,
    /// How many braces are open in its present hole; 0 in its text.
    braces: usize,
}

/// Fails only if the run is stopped meanwhile.
pub(crate) fn lex(source: &str) -> Result<Vec<Token>, Diagnostic> {
    let mut scanner =
        Scanner { code: TokenKind::lexer(source), tokens: Vec::new(), strings: Vec::new() };
    loop {
        poll_at(scanner.tokens.len())?;
        match scanner.strings.last().copied() {
            Some(OpenString { first_token, braces: 0 }) => scanner.string_piece(first_token),
            _ if scanner.code_token() => {}
            Some(_) => scanner.abandon_strings(),
            None => return Ok(scanner.tokens),
        }
    }
}

struct Scanner<'a> {
    code: Lexer<'a, TokenKind>,
    tokens: Vec<Token>,
    strings: Vec<OpenString>,
}

impl Scanner<'_> {
    /// False at the end of the text, and at the end of a line that a hole is open on.
    fn code_token(&mut self) -> bool {
        if !self.strings.is_empty() && self.at_line_end() {
            return false;
        }
        let Some(kind) = self.code.next() else { return false };
        let kind = match (kind.unwrap_or(TokenKind::Stray), self.strings.last_mut()) {
            (TokenKind::BlockString, _) => self.block_string(),
            (TokenKind::StringOpen, _) => {
                self.strings.push(OpenString { first_token: self.tokens.len(), braces: 0 });
                TokenKind::StringOpen
            }
            (TokenKind::BraceOpen, Some(string)) => {
                string.braces += 1;
                TokenKind::BraceOpen
            }
            (TokenKind::BraceClose, Some(string)) => {
                string.braces -= 1;
                if string.braces == 0 { TokenKind::HoleClose } else { TokenKind::BraceClose }
            }
            (TokenKind::Newline, Some(_)) => TokenKind::Stray,
            (kind, _) => kind,
        };
        self.tokens.push(Token::new(kind, self.code.span().into()));
        true
    }

    fn at_line_end(&self) -> bool {
        self.code.remainder().trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
    }

    fn block_string(&mut self) -> TokenKind {
        let rest = self.code.remainder();
        let end = if self.code.slice().is_ascii() {
            rest.find(r#"""""#).map(|at| at + 3)
        } else {
            let mut run = 0;
            rest.char_indices().find_map(|(at, c)| {
                run = if matches!(c, '"' | '“' | '”' | '„') { run + 1 } else { 0 };
                (run == 3).then(|| at + c.len_utf8())
            })
        };
        self.code.bump(end.unwrap_or(rest.len()));
        if end.is_some() { TokenKind::BlockString } else { TokenKind::UnclosedBlockString }
    }

    fn string_piece(&mut self, opening_quote: usize) {
        let mut pieces = StringPiece::lexer(self.code.remainder());
        let Some(Ok(piece)) = pieces.next() else { return self.abandon_strings() };
        let opened_straight = self.tokens[opening_quote].text(self.code.source()).is_ascii();
        let kind = match piece {
            StringPiece::Text if unescape(pieces.slice()).is_none() => TokenKind::BadEscape,
            StringPiece::Text => TokenKind::StringText,
            StringPiece::CurlyQuote if opened_straight => TokenKind::StringText,
            StringPiece::BadEscape => TokenKind::BadEscape,
            StringPiece::StraightQuote | StringPiece::CurlyQuote => {
                self.strings.pop();
                TokenKind::StringClose
            }
            StringPiece::HoleOpen => {
                self.strings.last_mut().into_iter().for_each(|string| string.braces = 1);
                TokenKind::HoleOpen
            }
        };
        let start = self.code.span().end;
        self.code.bump(pieces.span().end);
        self.tokens.push(Token::new(kind, Span::new(start, self.code.span().end)));
    }

    /// The line ended inside a string: all of the outermost one becomes one broken token.
    fn abandon_strings(&mut self) {
        let OpenString { first_token, braces } = self.strings[0];
        let kind = if braces == 0 { TokenKind::UnclosedString } else { TokenKind::UnclosedHole };
        let span = Span::new(self.tokens[first_token].span.start(), self.code.span().end);
        self.tokens.truncate(first_token);
        self.tokens.push(Token::new(kind, span));
        self.strings.clear();
    }
}
