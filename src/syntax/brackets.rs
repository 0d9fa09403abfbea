//! Pairs the brackets, and marks those left over. After this, every unmarked bracket has its mate.

use super::{Kind, MAX_NESTING, Token};
use crate::diagnostic::Span;

struct Open {
    token: usize,
    closer: Kind,
    /// The indent of the line that it stands on.
    indent: usize,
}

/// Returns the first bracket that nests too deep, if one does.
pub fn pair(tokens: &mut [Token]) -> Option<Span> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let mut missing_braces = count(Kind::BraceOpen).saturating_sub(count(Kind::BraceClose));
    let mut open: Vec<Open> = Vec::new();
    let (mut line_start, mut indent) = (Some(0), 0);
    for index in 0..tokens.len() {
        let Token { kind, span } = tokens[index];
        let starts_line =
            line_start.take().inspect(|start| indent = span.start() - start).is_some();
        if kind == Kind::Newline {
            line_start = Some(span.end());
        } else if let Some(closer) = closer_of(kind) {
            if open.len() == MAX_NESTING {
                return Some(span);
            }
            open.push(Open { token: index, closer, indent });
        } else if kind.closes() {
            // With a `}` missing somewhere, the indents tell which block lacks it.
            while kind == Kind::BraceClose
                && starts_line
                && missing_braces > 0
                && open.len() > 1
                && let Some(inner) =
                    open.pop_if(|inner| inner.closer == kind && inner.indent > indent)
            {
                tokens[inner.token].kind = Kind::UnclosedBracket;
                missing_braces -= 1;
            }
            match mate(&open, kind) {
                Some(depth) => {
                    mark_unclosed(tokens, open.drain(depth..).skip(1));
                }
                None => tokens[index].kind = Kind::UnopenedBracket,
            }
        }
    }
    mark_unclosed(tokens, open.into_iter());
    None
}

fn closer_of(opener: Kind) -> Option<Kind> {
    match opener {
        Kind::ParenOpen => Some(Kind::ParenClose),
        Kind::SquareOpen => Some(Kind::SquareClose),
        Kind::BraceOpen => Some(Kind::BraceClose),
        Kind::HoleOpen => Some(Kind::HoleClose),
        _ => None,
    }
}

/// The open bracket that `closer` closes. A `)` or `]` never reaches out of its block or hole.
fn mate(open: &[Open], closer: Kind) -> Option<usize> {
    let is_wall = |inner: &Open| matches!(inner.closer, Kind::BraceClose | Kind::HoleClose);
    let depth = open.iter().rposition(|inner| inner.closer == closer || is_wall(inner))?;
    (open[depth].closer == closer).then_some(depth)
}

fn mark_unclosed(tokens: &mut [Token], openers: impl Iterator<Item = Open>) {
    openers.for_each(|opener| tokens[opener.token].kind = Kind::UnclosedBracket);
}
