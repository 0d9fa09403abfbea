//! Statements and blocks.

use chumsky::prelude::*;

use super::atom::pattern;
use super::context::{ParseContext, ParseRule, ParserInput, position};
use super::error::ParseError;
use super::expression::expression;
use super::function::{command_arguments, named_function};
use super::mistakes;
use crate::syntax::TokenKind;
use crate::syntax::tree::{
    Arithmetic, Assignment, Block, Call, Expr, Statement, StatementKind, TestDecl,
};

pub(crate) fn script<'a>(cx: &'a ParseContext<'a>) -> ParseRule<'a, Vec<Statement>> {
    recursive(|inner| {
        let block = block(cx, inner.boxed());
        statements(cx, expression(cx, block.clone()), block)
    })
    .boxed()
}

fn block<'a>(
    cx: &'a ParseContext<'a>,
    statements: ParseRule<'a, Vec<Statement>>,
) -> ParseRule<'a, Block> {
    let content = custom(move |input: &mut ParserInput<'a, '_>| {
        let opened_at = position(input) - 1;
        // Braces that are themselves the error, as in `let m = {"a": 1}`, may hold anything.
        let is_misplaced = cx.failure.get().is_some_and(|failure| failure.at == opened_at);
        let errors_before = is_misplaced.then(|| cx.errors.take());
        if cx.tokens[opened_at].is_unclosed {
            cx.fail(ParseError::at(opened_at));
            let line =
                cx.tokens[opened_at..].iter().take_while(|next| next.kind != TokenKind::Newline);
            cx.quiet_until.set(opened_at + line.count());
        }
        let outer_failure = cx.failure.take();
        let statements = input.parse(&statements);
        cx.failure.set(outer_failure);
        if let Some(errors) = errors_before {
            cx.errors.replace(errors);
        }
        statements
    });
    content
        .delimited_by(just(TokenKind::BraceOpen), just(TokenKind::BraceClose))
        .map_with(|statements, extra| Block {
            statements: statements.into(),
            span: cx.span(extra.span()),
        })
        .boxed()
}

/// The statements up to the end of the block or the script. This rule never fails.
fn statements<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Vec<Statement>> {
    // A statement that ends with its own `}` needs nothing after it.
    let after_brace = empty().map_with(|(), extra| extra.span()).filter(|here: &SimpleSpan| {
        cx.tokens[here.start - 1].kind == TokenKind::BraceClose
            && cx.tokens.get(here.start).is_some_and(|next| {
                matches!(next.kind, TokenKind::Command | TokenKind::Try) || next.kind.is_word()
            })
    });
    let separator = one_of([TokenKind::Newline, TokenKind::Semicolon, TokenKind::BraceClose]);
    let ending = choice((separator.ignored().rewind(), end(), after_brace.ignored()));
    let statement = statement(cx, expression, block.clone());
    custom(move |input: &mut ParserInput<'a, '_>| {
        let mut statements = Vec::new();
        while let Some(next) =
            input.peek().filter(|&next| next != TokenKind::BraceClose && cx.may_go_on())
        {
            if next.ends_statement() || next.closes() {
                input.skip();
                continue;
            }
            let (start, is_quiet) = (input.cursor(), position(input) < cx.quiet_until.get());
            let kind = cx.attempt(input, &statement);
            if kind.is_none() || cx.attempt(input, &ending).is_none() || cx.failure.get().is_some()
            {
                cx.skip(input, &block, TokenKind::ends_statement);
            }
            let (tokens, failure) = (input.span_since(&start), cx.failure.take());
            if let Some(failure) = failure.filter(|_| !is_quiet) {
                report(cx, tokens, failure);
            }
            statements.push(Statement {
                kind: kind.unwrap_or(StatementKind::Broken),
                span: cx.span(tokens),
                is_broken: failure.is_some(),
            });
        }
        Ok(statements)
    })
    .boxed()
}

fn report(cx: &ParseContext<'_>, statement: SimpleSpan, failure: ParseError) {
    let tokens = &cx.tokens[statement.into_range()];
    let names = tokens.iter().filter(|token| {
        matches!(token.kind, TokenKind::Name | TokenKind::Command | TokenKind::Import)
    });
    cx.poisoned_names.borrow_mut().extend(names.map(|name| name.span));
    cx.report(mistakes::explain(cx.source, tokens, failure.counted_from(statement.start)));
}

fn statement<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, StatementKind> {
    let (value, body) = (cx.required_value(expression.clone()), cx.required_block(block.clone()));
    let (boxed, optional) =
        (value.clone().map(Box::new), expression.clone().map(Box::new).or_not());
    let headed = value.clone().then(body.clone()).map(Box::new);
    let binding = |keyword, link| {
        just(keyword)
            .ignore_then(pattern(cx, block.clone()))
            .then_ignore(cx.required_token(link))
            .then(value.clone())
    };
    let expect_error = just(TokenKind::ErrorWord)
        .ignore_then(optional.clone())
        .then(body.clone())
        .map(|(text, body)| StatementKind::ExpectError { text, body: Box::new(body) });
    let expect = boxed
        .clone()
        .then(just(TokenKind::Comma).ignore_then(boxed.clone()).or_not())
        .map(|(condition, note)| StatementKind::Expect { condition, note });
    let option = just(TokenKind::Comma)
        .ignore_then(cx.required(cx.token(TokenKind::Name), |gap| gap))
        .then_ignore(cx.required_token(TokenKind::Colon))
        .then(value.clone());
    let test = just(TokenKind::Test)
        .ignore_then(value.clone())
        .then(option.repeated().collect().boxed())
        .then(body.clone())
        .map(|((name, options), body)| {
            StatementKind::Test(Box::new(TestDecl { name, options, body }))
        });
    let alias = just(TokenKind::As).ignore_then(cx.required(cx.token(TokenKind::Word), |gap| gap));
    let import = just(TokenKind::Import)
        .ignore_then(boxed)
        .then(alias.or_not())
        .map(|(path, alias)| StatementKind::Import { path, alias });
    choice((
        command(cx, expression.clone()),
        binding(TokenKind::Let, TokenKind::Assign)
            .map(|pair| StatementKind::Let(Box::new(pair)))
            .boxed(),
        binding(TokenKind::For, TokenKind::In)
            .then(body)
            .map(|((pattern, items), body)| StatementKind::For(Box::new((pattern, items, body))))
            .boxed(),
        just(TokenKind::While).ignore_then(headed).map(StatementKind::While).boxed(),
        test.boxed(),
        just(TokenKind::Expect).ignore_then(expect_error.or(expect)).boxed(),
        just(TokenKind::Break).map(|_| StatementKind::Break),
        just(TokenKind::Continue).map(|_| StatementKind::Continue),
        just(TokenKind::Return).ignore_then(optional).map(StatementKind::Return).boxed(),
        import.boxed(),
        named_function(cx, expression.clone(), block.clone()).map(StatementKind::Function).boxed(),
        assignment_or_expression(expression, value.clone()),
    ))
    .boxed()
}

fn command<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
) -> ParseRule<'a, StatementKind> {
    cx.token(TokenKind::Command)
        .then(command_arguments(cx, expression))
        .map(|(name, arguments)| StatementKind::Command(Call { name, arguments: arguments.into() }))
        .boxed()
}

fn assignment_or_expression<'a>(
    expression: ParseRule<'a, Expr>,
    value: ParseRule<'a, Expr>,
) -> ParseRule<'a, StatementKind> {
    let operator = select! {
        TokenKind::Assign => None,
        TokenKind::PlusAssign => Some(Arithmetic::Add),
        TokenKind::MinusAssign => Some(Arithmetic::Subtract),
    };
    expression
        .then(operator.then(value).or_not())
        .map(|(target, assigned)| match assigned {
            Some((operator, value)) => {
                StatementKind::Assign(Box::new(Assignment { target, operator, value }))
            }
            None => StatementKind::Expression(target),
        })
        .boxed()
}
