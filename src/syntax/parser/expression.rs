//! The operators, from the tightest to the loosest.

use chumsky::prelude::*;

use super::atom::atom;
use super::context::{Context, Rule};
use super::function::call_arguments;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::Kind;
use crate::syntax::tree::{Arithmetic, Block, Comparison, Expr, ExprKind, Literal, Suffix};

pub(crate) fn expression<'a>(cx: &'a Context<'a>, block: Rule<'a, Block>) -> Rule<'a, Expr> {
    recursive(|expression| {
        let expression = expression.boxed();
        let key = cx.bracketed(
            (Kind::IndexOpen, Kind::SquareClose),
            cx.required_value(expression.clone()),
            block.clone(),
        );
        let call = call_arguments(cx, expression.clone(), block.clone())
            .map_with(|arguments, extra| Suffix::Call(arguments.into(), cx.span(extra.span())));
        let suffix = key.map(Suffix::Index).or(call).boxed();
        let atom = atom(cx, expression, block).filter(|_| cx.may_go_on());
        let suffixed = suffixed(cx, atom.boxed(), suffix);
        let negated = prefixed(cx, Kind::Minus, suffixed, |operand| match operand.kind {
            ExprKind::Literal(Literal::Integer(n)) => ExprKind::Literal(Literal::Integer(-n)),
            ExprKind::Literal(Literal::Decimal(x)) => ExprKind::Literal(Literal::Decimal(-x)),
            _ => ExprKind::Negate(Box::new(operand)),
        });
        let times = choice((
            just(Kind::Star).to(Arithmetic::Multiply),
            just(Kind::Slash).to(Arithmetic::Divide),
            just(Kind::Percent).to(Arithmetic::Remainder),
        ));
        let plus =
            just(Kind::Plus).to(Arithmetic::Add).or(just(Kind::Minus).to(Arithmetic::Subtract));
        let sum = arithmetic(cx, plus.boxed(), arithmetic(cx, times.boxed(), negated));
        let compared = compared(cx, range(cx, sum));
        let denied = prefixed(cx, Kind::Not, compared, |operand| ExprKind::Not(Box::new(operand)));
        logical(cx, Kind::Or, logical(cx, Kind::And, denied, ExprKind::And), ExprKind::Or)
    })
    .boxed()
}

fn suffixed<'a>(
    cx: &'a Context<'a>,
    atom: Rule<'a, Expr>,
    suffix: Rule<'a, Suffix>,
) -> Rule<'a, Expr> {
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
    cx: &'a Context<'a>,
    operator: Kind,
    operand: Rule<'a, Expr>,
    build: fn(Expr) -> ExprKind,
) -> Rule<'a, Expr> {
    recursive(|prefixed| {
        let inner = cx.required_value(cx.nested(prefixed.boxed()));
        cx.spanned(just(operator).ignore_then(inner).map(build)).or(operand)
    })
    .boxed()
}

/// Operands with operators between them. A lone operand stays as it is.
fn linked<'a, Operator: 'a>(
    cx: &'a Context<'a>,
    operator: Rule<'a, Operator>,
    operand: Rule<'a, Expr>,
    build: impl Fn(Expr, Vec<(Operator, Expr)>) -> ExprKind + 'a,
) -> Rule<'a, Expr> {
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
    cx: &'a Context<'a>,
    operator: Rule<'a, Arithmetic>,
    operand: Rule<'a, Expr>,
) -> Rule<'a, Expr> {
    linked(cx, operator, operand, |first, rest| ExprKind::Arithmetic(Box::new(first), rest.into()))
}

fn range<'a>(cx: &'a Context<'a>, end: Rule<'a, Expr>) -> Rule<'a, Expr> {
    end.clone()
        .then(just(Kind::Dots).ignore_then(cx.required_value(end)).or_not())
        .map(|(first, last)| match last {
            Some(last) => Expr {
                span: first.span.to(last.span),
                kind: ExprKind::Range(Box::new((first, last))),
            },
            None => first,
        })
        .boxed()
}

fn compared<'a>(cx: &'a Context<'a>, operand: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let operator = select! {
        Kind::Equal => Comparison::Equal,
        Kind::Unequal => Comparison::Unequal,
        Kind::Less => Comparison::Less,
        Kind::AtMost => Comparison::AtMost,
        Kind::Greater => Comparison::Greater,
        Kind::AtLeast => Comparison::AtLeast,
        Kind::In => Comparison::In,
        Kind::NotIn => Comparison::NotIn,
    };
    linked(cx, operator.boxed(), operand, |left, mut rest| {
        let (comparison, right) = rest.swap_remove(0);
        match rest.first() {
            None => ExprKind::Compare(comparison, Box::new((left, right))),
            Some((_, last)) => cx.report(
                Diagnostic::new(Code::Syntax, "comparisons can't be chained")
                    .label(left.span.to(last.span), "more than one comparison")
                    .help("join them with `and`, as in `a < b and b < c`"),
            ),
        }
    })
}

fn logical<'a>(
    cx: &'a Context<'a>,
    operator: Kind,
    operand: Rule<'a, Expr>,
    build: fn(Box<[Expr]>) -> ExprKind,
) -> Rule<'a, Expr> {
    linked(cx, just(operator).boxed(), operand, move |first, rest| {
        build([first].into_iter().chain(rest.into_iter().map(|(_, operand)| operand)).collect())
    })
}
