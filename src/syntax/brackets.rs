//! Pairs the brackets, marks those left over, and closes the blocks that the text leaves open.

use super::{MAX_NESTING, Token, TokenKind};
use crate::diagnostic::Span;

struct Open {
    token: usize,
    closer: TokenKind,
    /// The indent of the line that it stands on.
    indent: usize,
}

/// Follows the tokens to tell each line's indent.
#[derive(Default)]
struct IndentTracker {
    start: usize,
    is_begun: bool,
    indent: usize,
}

impl IndentTracker {
    /// Takes in a token, and tells whether it is the first of its line.
    fn advance(&mut self, token: Token) -> bool {
        let is_first = !self.is_begun && token.kind != TokenKind::Newline;
        if is_first {
            self.indent = token.span.start() - self.start;
        }
        self.is_begun = token.kind != TokenKind::Newline;
        if !self.is_begun {
            self.start = token.span.end();
        }
        is_first
    }
}

/// Returns the first bracket that nests too deep, if one does.
pub(crate) fn pair(tokens: &mut [Token]) -> Option<Span> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let mut missing_braces =
        count(TokenKind::BraceOpen).saturating_sub(count(TokenKind::BraceClose));
    let mut open: Vec<Open> = Vec::new();
    let mut line = IndentTracker::default();
    for index in 0..tokens.len() {
        let Token { kind, span, .. } = tokens[index];
        let (starts_line, indent) = (line.advance(tokens[index]), line.indent);
        if let Some(closer) = closer_of(kind) {
            if open.len() == MAX_NESTING {
                return Some(span);
            }
            open.push(Open { token: index, closer, indent });
        } else if kind.closes() {
            // With a `}` missing somewhere, the indents tell which block lacks it.
            while kind == TokenKind::BraceClose
                && starts_line
                && missing_braces > 0
                && open.len() > 1
                && let Some(inner) =
                    open.pop_if(|inner| inner.closer == kind && inner.indent > indent)
            {
                tokens[inner.token].is_unclosed = true;
                missing_braces -= 1;
            }
            match mate(&open, kind) {
                Some(depth) => {
                    mark_unclosed(tokens, open.drain(depth..).skip(1));
                }
                None => tokens[index].kind = TokenKind::UnopenedBracket,
            }
        }
    }
    mark_unclosed(tokens, open.into_iter());
    None
}

/// Gives each unclosed block a virtual `}`, of no width: before the first line that is indented no
/// deeper than its own, or where the brackets around it close.
pub(crate) fn close_blocks(tokens: Vec<Token>, text_end: usize) -> Vec<Token> {
    if !tokens.iter().any(|token| token.is_unclosed) {
        return tokens;
    }
    let closer = |at| Token::new(TokenKind::BraceClose, Span::new(at, at));
    let mut closed: Vec<Token> = Vec::new();
    // The open brackets, each unclosed block with its indent.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut line = IndentTracker::default();
    for token in tokens {
        if line.advance(token) && token.kind != TokenKind::Comment {
            while open.pop_if(|block| block.is_some_and(|indent| line.indent <= indent)).is_some() {
                let line_end = closed.len() - 1;
                closed.insert(line_end, closer(closed[line_end].span.start()));
            }
        }
        if token.has_closer() {
            open.push(token.is_unclosed.then_some(line.indent));
        } else if token.kind.closes() {
            while open.pop().flatten().is_some() {
                closed.push(closer(token.span.start()));
            }
        }
        closed.push(token);
    }
    closed.extend(open.into_iter().flatten().map(|_| closer(text_end)));
    closed
}

fn closer_of(opener: TokenKind) -> Option<TokenKind> {
    match opener {
        TokenKind::ParenOpen => Some(TokenKind::ParenClose),
        TokenKind::SquareOpen => Some(TokenKind::SquareClose),
        TokenKind::BraceOpen => Some(TokenKind::BraceClose),
        TokenKind::HoleOpen => Some(TokenKind::HoleClose),
        _ => None,
    }
}

/// The open bracket that `closer` closes. A `)` or `]` never reaches out of its block or hole.
fn mate(open: &[Open], closer: TokenKind) -> Option<usize> {
    let is_wall =
        |inner: &Open| matches!(inner.closer, TokenKind::BraceClose | TokenKind::HoleClose);
    let depth = open.iter().rposition(|inner| inner.closer == closer || is_wall(inner))?;
    (open[depth].closer == closer).then_some(depth)
}

fn mark_unclosed(tokens: &mut [Token], openers: impl Iterator<Item = Open>) {
    openers.for_each(|opener| tokens[opener.token].is_unclosed = true);
}
