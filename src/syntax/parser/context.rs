//! The state that the parser's rules share, and the combinators that they are built from.

use std::cell::{Cell, OnceCell, RefCell};

use chumsky::prelude::*;

use super::error::ParseError;
use crate::diagnostic::{Code, Diagnostic, Errors, Span};
use crate::syntax::tree::{Expr, ExprKind};
use crate::syntax::{MAX_NESTING, Token, TokenKind, poll_at};

/// How many links a flat chain such as `1 + 1 + …` or `else if` may have.
const MAX_LINKS: usize = 10_000;

/// The parser reads bare kinds, so its spans count tokens.
pub(crate) type Kinds<'a> = &'a [TokenKind];
pub(crate) type Extra = extra::Err<ParseError>;
pub(crate) type ParserInput<'a, 'parse> = chumsky::input::InputRef<'a, 'parse, Kinds<'a>, Extra>;
pub(crate) type ParseRule<'a, T> = Boxed<'a, 'a, Kinds<'a>, T, Extra>;

/// The index of the next token.
pub(crate) fn position(input: &mut ParserInput<'_, '_>) -> usize {
    input.span_since(&input.cursor()).start
}

/// What the rules share: the text behind the tokens, and the errors so far.
pub(crate) struct ParseContext<'a> {
    pub source: &'a str,
    pub tokens: &'a [Token],
    pub errors: RefCell<Errors>,
    pub poisoned_names: RefCell<Vec<Span>>,
    /// The first thing wrong with the statement being read.
    pub failure: Cell<Option<ParseError>>,
    /// The end of the latest line with an unclosed `{`, which is the only error told of that line.
    pub quiet_until: Cell<usize>,
    /// Why the run must end. Every expression then fails to parse, and no statement is begun.
    pub stopped: OnceCell<Diagnostic>,
    polls: Cell<usize>,
    /// How many rules that nest without brackets are under way.
    depth: Cell<usize>,
}

impl<'a> ParseContext<'a> {
    pub(crate) fn new(source: &'a str, tokens: &'a [Token]) -> Self {
        Self {
            source,
            tokens,
            errors: RefCell::default(),
            poisoned_names: RefCell::default(),
            failure: Cell::new(None),
            quiet_until: Cell::new(0),
            stopped: OnceCell::new(),
            polls: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    pub(crate) fn may_go_on(&self) -> bool {
        if let Err(reason) = poll_at(self.polls.replace(self.polls.get() + 1)) {
            self.stopped.set(reason).ok();
        }
        self.stopped.get().is_none()
    }

    /// The bytes under a run of one or more tokens.
    pub(crate) fn span(&self, tokens: SimpleSpan) -> Span {
        self.tokens[tokens.start].span.to(self.tokens[tokens.end - 1].span)
    }

    pub(crate) fn text(&self, span: Span) -> &'a str {
        &self.source[span.range()]
    }

    /// One token, as its span.
    pub(crate) fn token(
        &'a self,
        kind: TokenKind,
    ) -> impl Parser<'a, Kinds<'a>, Span, Extra> + Copy {
        just(kind).map_with(|_, extra| self.span(extra.span()))
    }

    /// Gives an expression the span of all that its rule read.
    pub(crate) fn spanned(
        &'a self,
        rule: impl Parser<'a, Kinds<'a>, ExprKind, Extra> + 'a,
    ) -> ParseRule<'a, Expr> {
        rule.map_with(|kind, extra| Expr { kind, span: self.span(extra.span()) }).boxed()
    }

    /// Bounds the recursion that has no brackets to count, such as `not not …` and `if if …`.
    pub(crate) fn nested(&'a self, rule: ParseRule<'a, Expr>) -> ParseRule<'a, Expr> {
        custom(move |input: &mut ParserInput<'a, '_>| {
            if self.depth.get() == MAX_NESTING {
                return Err(ParseError::too_deep(position(input)));
            }
            self.depth.update(|depth| depth + 1);
            let result = input.parse(&rule);
            self.depth.update(|depth| depth - 1);
            result
        })
        .boxed()
    }

    /// Reports an expression that parses but can't be, unless its statement has failed already.
    pub(crate) fn report(&self, error: Diagnostic) -> ExprKind {
        if self.failure.get().is_none() {
            self.errors.borrow_mut().push(error);
        }
        ExprKind::Broken
    }

    /// `chain`, unless it has too many links.
    pub(crate) fn chain(&self, links: usize, first: Span, chain: ExprKind) -> ExprKind {
        if links <= MAX_LINKS {
            return chain;
        }
        self.report(
            Diagnostic::new(Code::Limit, format!("this chain has more than {MAX_LINKS} links"))
                .label(first, "it starts here")
                .help("use a list and a loop, or split it over several statements"),
        )
    }
}

/// Items parted by commas, with one allowed after the last.
pub(crate) fn comma_separated<'a, T: 'a>(
    item: impl Parser<'a, Kinds<'a>, T, Extra> + 'a,
) -> ParseRule<'a, Vec<T>> {
    item.separated_by(just(TokenKind::Comma)).allow_trailing().collect().boxed()
}
