//! Parameters and arguments.

use chumsky::prelude::*;

use super::context::{Context, Rule, comma_separated};
use crate::diagnostic::Span;
use crate::syntax::Kind;
use crate::syntax::tree::{Argument, Block, Expr, ExprKind, Function, Parameter};

/// `fn NAME(PARAMETERS) { … }`.
pub(crate) fn named_function<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, Box<Function>> {
    function(cx, just(Kind::Fn).ignore_then(cx.token(Kind::Name)).boxed(), expression, block)
}

/// `fn(PARAMETERS) { … }`.
pub(crate) fn function_value<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, ExprKind> {
    let head = cx.token(Kind::Fn).then_ignore(just(Kind::CallOpen).rewind());
    function(cx, head.boxed(), expression, block).map(ExprKind::Function).boxed()
}

fn function<'a>(
    cx: &'a Context<'a>,
    head: Rule<'a, Span>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, Box<Function>> {
    let default = just(Kind::Assign).ignore_then(cx.required_value(expression));
    let parameter = cx.token(Kind::Name).then(default.or_not());
    let list = comma_separated(parameter.map(|(name, default)| Parameter { name, default }));
    let parameters = [Kind::CallOpen, Kind::ParenOpen]
        .map(|opener| cx.bracketed((opener, Kind::ParenClose), list.clone(), block.clone()));
    head.then(cx.required(choice(parameters), |_| Vec::new()))
        .then(cx.required_block(block))
        .map(|((name, parameters), body)| Box::new(Function { name, parameters, body }))
        .boxed()
}

/// The arguments of a call, with their parentheses.
pub(crate) fn call_arguments<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, Vec<Argument>> {
    let arguments = comma_separated(argument(cx, name_label(cx), expression));
    cx.bracketed((Kind::CallOpen, Kind::ParenClose), arguments, block)
}

/// The arguments of a command, parted by spaces or commas.
pub(crate) fn command_arguments<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
) -> Rule<'a, Vec<Argument>> {
    let word = choice([Kind::As, Kind::At, Kind::Apply].map(|kind| cx.token(kind)));
    let argument = argument(cx, word.or(name_label(cx)).boxed(), expression);
    argument.separated_by(just(Kind::Comma).or_not()).collect().boxed()
}

fn name_label<'a>(cx: &'a Context<'a>) -> Rule<'a, Span> {
    cx.token(Kind::Name).then_ignore(just(Kind::Colon)).boxed()
}

fn argument<'a>(
    cx: &'a Context<'a>,
    label: Rule<'a, Span>,
    expression: Rule<'a, Expr>,
) -> Rule<'a, Argument> {
    let labelled = label.map(Some).then(cx.required_value(expression.clone()));
    let plain = expression.map(|value| (None, value));
    labelled.or(plain).map(|(label, value)| Argument { label, value }).boxed()
}
