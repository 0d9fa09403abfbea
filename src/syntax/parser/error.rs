//! The parser's own error: the token that did not fit, and the set of those that would have.

use chumsky::DefaultExpected;
use chumsky::label::LabelError;
use chumsky::span::SimpleSpan;
use chumsky::util::MaybeRef;

use crate::syntax::TokenKind;

/// Where the grammar could go no further. It is made at every failed alternative, so it holds no
/// words: `mistakes` finds those, for the one that counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParseError {
    /// The index of the token that did not fit.
    pub at: usize,
    /// A bit for each kind that would have.
    wanted: u128,
    pub too_deep: bool,
}

impl ParseError {
    /// The token is wrong in itself, whatever the grammar wants there.
    pub(crate) const fn at(at: usize) -> Self {
        Self { at, wanted: 0, too_deep: false }
    }

    pub(crate) const fn too_deep(at: usize) -> Self {
        Self { too_deep: true, ..Self::at(at) }
    }

    /// The same, with its index counted from the token at `start`.
    pub(crate) const fn counted_from(self, start: usize) -> Self {
        Self { at: self.at - start, ..self }
    }

    pub(crate) const fn wants(self, kind: TokenKind) -> bool {
        self.wanted >> kind as u8 & 1 == 1
    }
}

impl<'a> chumsky::error::Error<'a, &'a [TokenKind]> for ParseError {
    fn merge(self, other: Self) -> Self {
        Self {
            wanted: self.wanted | other.wanted,
            too_deep: self.too_deep || other.too_deep,
            ..self
        }
    }
}

impl<'a> LabelError<'a, &'a [TokenKind], DefaultExpected<'a, TokenKind>> for ParseError {
    fn expected_found<E: IntoIterator<Item = DefaultExpected<'a, TokenKind>>>(
        expected: E,
        _: Option<MaybeRef<'a, TokenKind>>,
        span: SimpleSpan,
    ) -> Self {
        let wanted = expected.into_iter().fold(0, |wanted, expected| match expected {
            DefaultExpected::Token(kind) => wanted | 1 << *kind as u8,
            _ => wanted,
        });
        Self { at: span.start, wanted, too_deep: false }
    }
}
