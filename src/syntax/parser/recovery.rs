//! Error recovery. A missing part gets a placeholder node, and extra tokens are skipped (panic mode).
//! Only the first failure in a statement is reported.

use chumsky::prelude::*;

use super::context::{Extra, Kinds, ParseContext, ParseRule, ParserInput, position};
use super::error::ParseError;
use crate::diagnostic::Span;
use crate::syntax::TokenKind;
use crate::syntax::tree::{Block, Expr, ExprKind};

impl<'a> ParseContext<'a> {
    pub(crate) fn fail(&self, failure: ParseError) {
        self.failure.update(|first| first.or(Some(failure)));
    }

    /// What `rule` reads here. If it can't, the statement has failed, and no token is taken.
    pub(crate) fn attempt<T>(
        &self,
        input: &mut ParserInput<'a, '_>,
        rule: &impl Parser<'a, Kinds<'a>, T, Extra>,
    ) -> Option<T> {
        let start = input.save();
        input.parse(rule).map_err(|failure| self.fail(failure)).ok().or_else(|| {
            input.rewind(start);
            None
        })
    }

    /// `rule`, or else what `missing` makes for the gap after the last token.
    pub(crate) fn required<T: 'a>(
        &'a self,
        rule: impl Parser<'a, Kinds<'a>, T, Extra> + 'a,
        missing: fn(Span) -> T,
    ) -> ParseRule<'a, T> {
        custom(move |input: &mut ParserInput<'a, '_>| {
            Ok(self.attempt(input, &rule).unwrap_or_else(|| missing(self.gap(input))))
        })
        .boxed()
    }

    pub(crate) fn required_token(&'a self, kind: TokenKind) -> ParseRule<'a, ()> {
        self.required(just(kind).ignored(), |_| ())
    }

    pub(crate) fn required_value(&'a self, expression: ParseRule<'a, Expr>) -> ParseRule<'a, Expr> {
        self.required(expression, |span| Expr { kind: ExprKind::Broken, span })
    }

    /// The block after a heading, however much of the heading could not be read.
    pub(crate) fn required_block(&'a self, block: ParseRule<'a, Block>) -> ParseRule<'a, Block> {
        custom(move |input: &mut ParserInput<'a, '_>| {
            let found = self.attempt(input, &block).or_else(|| {
                self.skip(input, &block, |next| {
                    next == TokenKind::BraceOpen || next.ends_statement()
                });
                self.attempt(input, &block)
            });
            Ok(found.unwrap_or_else(|| Block { span: self.gap(input), ..Block::default() }))
        })
        .boxed()
    }

    /// A token that is an error wherever it stands.
    pub(crate) fn faulty(&'a self, kind: TokenKind) -> ParseRule<'a, Span> {
        let token = just(kind).map_with(|_, extra| extra.span());
        token
            .map(|token: SimpleSpan| {
                self.fail(ParseError::at(token.start));
                self.span(token)
            })
            .boxed()
    }

    /// `content` in brackets. One that is never closed ends where its content does.
    pub(crate) fn bracketed<T: 'a>(
        &'a self,
        (opener, closer): (TokenKind, TokenKind),
        content: ParseRule<'a, T>,
        block: ParseRule<'a, Block>,
    ) -> ParseRule<'a, T> {
        let rest = custom(move |input: &mut ParserInput<'a, '_>| {
            let opened_at = position(input) - 1;
            let is_unclosed = self.tokens[opened_at].is_unclosed;
            if is_unclosed {
                self.fail(ParseError::at(opened_at));
            }
            let content = input.parse(&content)?;
            if !is_unclosed && self.attempt(input, &just(closer)).is_none() {
                self.skip(input, &block, |_| false);
                input.skip();
            }
            Ok(content)
        });
        just(opener).ignore_then(rest).boxed()
    }

    /// Passes over tokens and whole brackets, up to one that `is_end` or the close of those around.
    /// The blocks on the way are read for errors of their own.
    pub(crate) fn skip(
        &self,
        input: &mut ParserInput<'a, '_>,
        block: &ParseRule<'a, Block>,
        is_end: fn(TokenKind) -> bool,
    ) {
        let mut depth = 0;
        while let Some(&next) = self.tokens.get(position(input))
            && (depth > 0 || !(is_end(next.kind) || next.kind.closes()))
        {
            if next.kind != TokenKind::BraceOpen || self.attempt(input, block).is_none() {
                depth += usize::from(next.has_closer());
                depth -= usize::from(next.kind.closes());
                input.skip();
            }
        }
    }

    fn gap(&self, input: &mut ParserInput<'a, '_>) -> Span {
        let end = self.tokens[position(input) - 1].span.end();
        Span::new(end, end)
    }
}
