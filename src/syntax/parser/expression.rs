//! The operators: one rule for each level of precedence, from the tightest to the loosest.

use chumsky::prelude::*;

use super::atom::atom;
use super::context::{ParseContext, ParseRule};
use super::function::call_arguments;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::TokenKind;
use crate::syntax::tree::{Arithmetic, Block, Comparison, Expr, ExprKind, Literal, Suffix};

pub(crate) fn expression<'a>(
    cx: &'a ParseContext<'a>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Expr> {
    recursive(|expression| {
        let expression = expression.boxed();
        let key = cx.bracketed(
            (TokenKind::IndexOpen, TokenKind::SquareClose),
            cx.required_value(expression.clone()),
            block.clone(),
        );
        let call = call_arguments(cx, expression.clone(), block.clone())
            .map_with(|arguments, extra| Suffix::Call(arguments.into(), cx.span(extra.span())));
        let field = just(TokenKind::Dot).ignore_then(cx.token(TokenKind::Word)).map(|span| Expr {
            kind: ExprKind::Literal(Literal::Text(cx.text(span).into())),
            span,
        });
        let suffix = key.or(field).map(Suffix::Index).or(call).boxed();
        let atom = atom(cx, expression, block).filter(|_| cx.may_go_on());
        let suffixed = suffixed(cx, atom.boxed(), suffix);
        let negated = prefixed(cx, TokenKind::Minus, suffixed, |operand| match operand.kind {
            ExprKind::Literal(Literal::Integer(n)) => ExprKind::Literal(Literal::Integer(-n)),
            ExprKind::Literal(Literal::Decimal(x)) => ExprKind::Literal(Literal::Decimal(-x)),
            _ => ExprKind::Negate(Box::new(operand)),
        });
        let times = choice((
            just(TokenKind::Star).to(Arithmetic::Multiply),
            just(TokenKind::Slash).to(Arithmetic::Divide),
            just(TokenKind::Percent).to(Arithmetic::Remainder),
        ));
        let plus = just(TokenKind::Plus)
            .to(Arithmetic::Add)
            .or(just(TokenKind::Minus).to(Arithmetic::Subtract));
        let sum = arithmetic(cx, plus.boxed(), arithmetic(cx, times.boxed(), negated));
        let compared = compared(cx, range(cx, sum));
        let denied =
            prefixed(cx, TokenKind::Not, compared, |operand| ExprKind::Not(Box::new(operand)));
        logical(cx, TokenKind::Or, logical(cx, TokenKind::And, denied, ExprKind::And), ExprKind::Or)
    })
    .boxed()
}

fn suffixed<'a>(
    cx: &'a ParseContext<'a>,
    atom: ParseRule<'a, Expr>,
    suffix: ParseRule<'a, Suffix>,
) -> ParseRule<'a, Expr> {
    atom.then(suffix.repeated().collect::<Vec<_>>())
        .map_with(|(base, suffixes), extra| {
            if suffixes.is_empty() {
                return base;
            }
            let kind = cx.chain(suffixes.len(), base.span, with_suffixes(base, suffixes));
            Expr { kind, span: cx.span(extra.span()) }
        })
        .boxed()
}

fn with_suffixes(base: Expr, suffixes: Vec<Suffix>) -> ExprKind {
    if suffixes.iter().any(|suffix| matches!(suffix, Suffix::Call(..))) {
        return ExprKind::Invoke(Box::new(base), suffixes.into());
    }
    let key = |suffix| if let Suffix::Index(key) = suffix { Some(key) } else { None };
    ExprKind::Index(Box::new(base), suffixes.into_iter().filter_map(key).collect())
}

fn prefixed<'a>(
    cx: &'a ParseContext<'a>,
    operator: TokenKind,
    operand: ParseRule<'a, Expr>,
    build: fn(Expr) -> ExprKind,
) -> ParseRule<'a, Expr> {
    recursive(|prefixed| {
        let inner = cx.required_value(cx.nested(prefixed.boxed()));
        cx.spanned(just(operator).ignore_then(inner).map(build)).or(operand)
    })
    .boxed()
}

/// Operands with operators between them. A lone operand stays as it is.
fn linked<'a, Operator: 'a>(
    cx: &'a ParseContext<'a>,
    operator: ParseRule<'a, Operator>,
    operand: ParseRule<'a, Expr>,
    build: impl Fn(Expr, Vec<(Operator, Expr)>) -> ExprKind + 'a,
) -> ParseRule<'a, Expr> {
    operand
        .clone()
        .then(operator.then(cx.required_value(operand)).repeated().collect::<Vec<_>>())
        .map(move |(first, rest)| {
            let Some((_, last)) = rest.last() else { return first };
            let span = first.span.to(last.span);
            Expr { kind: cx.chain(rest.len(), first.span, build(first, rest)), span }
        })
        .boxed()
}

fn arithmetic<'a>(
    cx: &'a ParseContext<'a>,
    operator: ParseRule<'a, Arithmetic>,
    operand: ParseRule<'a, Expr>,
) -> ParseRule<'a, Expr> {
    linked(cx, operator, operand, |first, rest| ExprKind::Arithmetic(Box::new(first), rest.into()))
}

fn range<'a>(cx: &'a ParseContext<'a>, end: ParseRule<'a, Expr>) -> ParseRule<'a, Expr> {
    end.clone()
        .then(just(TokenKind::Dots).ignore_then(cx.required_value(end)).or_not())
        .map(|(first, last)| match last {
            Some(last) => Expr {
                span: first.span.to(last.span),
                kind: ExprKind::Range(Box::new((first, last))),
            },
            None => first,
        })
        .boxed()
}

fn compared<'a>(cx: &'a ParseContext<'a>, operand: ParseRule<'a, Expr>) -> ParseRule<'a, Expr> {
    let operator = select! {
        TokenKind::Equal => Comparison::Equal,
        TokenKind::Unequal => Comparison::Unequal,
        TokenKind::Less => Comparison::Less,
        TokenKind::AtMost => Comparison::AtMost,
        TokenKind::Greater => Comparison::Greater,
        TokenKind::AtLeast => Comparison::AtLeast,
        TokenKind::In => Comparison::In,
        TokenKind::NotIn => Comparison::NotIn,
    };
    linked(cx, operator.boxed(), operand, |left, mut rest| {
        let (comparison, right) = rest.swap_remove(0);
        match rest.first() {
            None => ExprKind::Compare(comparison, Box::new((left, right))),
            Some((_, last)) => cx.report(
                Diagnostic::new(Code::Syntax, "comparisons can't be chained")
                    .label(left.span.to(last.span), "more than one comparison")
                    .help(how_to_unchain(cx, left.span)),
            ),
        }
    })
}

/// A command such as `sign` takes one comparison as it is written, so `and` would not do there.
fn how_to_unchain(cx: &ParseContext<'_>, first: Span) -> String {
    let earlier = &cx.tokens[..cx.tokens.partition_point(|it| it.span.start() < first.start())];
    match earlier.iter().rfind(|it| it.kind != TokenKind::CallOpen).map(|it| cx.text(it.span)) {
        Some("sign") => "write one sign at a time, as in `sign a < b; sign b < c`".into(),
        _ => "join them with `and`, as in `a < b and b < c`".into(),
    }
}

fn logical<'a>(
    cx: &'a ParseContext<'a>,
    operator: TokenKind,
    operand: ParseRule<'a, Expr>,
    build: fn(Box<[Expr]>) -> ExprKind,
) -> ParseRule<'a, Expr> {
    linked(cx, just(operator).boxed(), operand, move |first, rest| {
        build([first].into_iter().chain(rest.into_iter().map(|(_, operand)| operand)).collect())
    })
}
