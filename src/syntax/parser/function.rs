//! Parameters and arguments.

use chumsky::prelude::*;

use super::context::{ParseContext, ParseRule, comma_separated};
use crate::diagnostic::Span;
use crate::syntax::TokenKind;
use crate::syntax::tree::{Block, CallArgument, Expr, ExprKind, FunctionDecl, ParameterDecl};

/// `fn NAME(PARAMETERS) { … }`.
pub(crate) fn named_function<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Box<FunctionDecl>> {
    function(
        cx,
        just(TokenKind::Fn).ignore_then(cx.token(TokenKind::Name)).boxed(),
        expression,
        block,
    )
}

/// `fn(PARAMETERS) { … }`.
pub(crate) fn function_value<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, ExprKind> {
    let head = cx.token(TokenKind::Fn).then_ignore(just(TokenKind::CallOpen).rewind());
    function(cx, head.boxed(), expression, block).map(ExprKind::Function).boxed()
}

fn function<'a>(
    cx: &'a ParseContext<'a>,
    head: ParseRule<'a, Span>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Box<FunctionDecl>> {
    let default = just(TokenKind::Assign).ignore_then(cx.required_value(expression));
    let parameter = cx.token(TokenKind::Name).then(default.or_not());
    let list = comma_separated(parameter.map(|(name, default)| ParameterDecl { name, default }));
    let parameters = [TokenKind::CallOpen, TokenKind::ParenOpen]
        .map(|opener| cx.bracketed((opener, TokenKind::ParenClose), list.clone(), block.clone()));
    head.then(cx.required(choice(parameters), |_| Vec::new()))
        .then(cx.required_block(block))
        .map(|((name, parameters), body)| Box::new(FunctionDecl { name, parameters, body }))
        .boxed()
}

/// The arguments of a call, with their parentheses.
pub(crate) fn call_arguments<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Vec<CallArgument>> {
    let arguments = comma_separated(argument(cx, name_label(cx), expression));
    cx.bracketed((TokenKind::CallOpen, TokenKind::ParenClose), arguments, block)
}

/// The arguments of a command, parted by spaces or commas.
pub(crate) fn command_arguments<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
) -> ParseRule<'a, Vec<CallArgument>> {
    let word = choice([TokenKind::As, TokenKind::At, TokenKind::Apply].map(|kind| cx.token(kind)));
    let argument = argument(cx, word.or(name_label(cx)).boxed(), expression);
    argument.separated_by(just(TokenKind::Comma).or_not()).collect().boxed()
}

fn name_label<'a>(cx: &'a ParseContext<'a>) -> ParseRule<'a, Span> {
    cx.token(TokenKind::Name).then_ignore(just(TokenKind::Colon)).boxed()
}

fn argument<'a>(
    cx: &'a ParseContext<'a>,
    label: ParseRule<'a, Span>,
    expression: ParseRule<'a, Expr>,
) -> ParseRule<'a, CallArgument> {
    let labelled = label.map(Some).then(cx.required_value(expression.clone()));
    let plain = expression.map(|value| (None, value));
    labelled.or(plain).map(|(label, value)| CallArgument { label, value }).boxed()
}
