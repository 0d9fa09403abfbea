//! Statements, and how the parser finds its feet after a broken one.

use chumsky::prelude::*;

use super::atom::pattern;
use super::{Context, Input, Rule, Stuck, comma_separated};
use crate::syntax::tree::{
    Argument, Arithmetic, Assignment, Block, Call, Expr, Function, Statement, StatementKind,
};
use crate::syntax::{Kind, mistakes};

/// The statements up to the end of the block or the script. This rule never fails.
pub fn statements<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, Vec<Statement>> {
    // A statement that ends with its own `}` needs nothing after it.
    let after_brace = empty().map_with(|(), extra| extra.span()).filter(|here: &SimpleSpan| {
        cx.tokens[here.start - 1].kind == Kind::BraceClose
            && cx
                .tokens
                .get(here.start)
                .is_some_and(|next| next.kind == Kind::Command || next.kind.is_word())
    });
    let separator = one_of([Kind::Newline, Kind::Semicolon, Kind::BraceClose]);
    let ending = choice((separator.ignored().rewind(), end(), after_brace.ignored()));
    let statement = statement(cx, expression, block.clone()).then_ignore(ending).boxed();
    custom(move |input: &mut Input<'a, '_>| {
        let mut statements = Vec::new();
        while let Some(next) = input.peek().filter(|&next| next != Kind::BraceClose) {
            if next.ends_statement() {
                input.skip();
                continue;
            }
            let start = input.save();
            let kind = input.parse(&statement).unwrap_or_else(|stuck| {
                input.rewind(start.clone());
                skip_broken(cx, input, stuck, &block);
                StatementKind::Broken
            });
            statements.push(Statement { kind, span: cx.span(input.span_since(start.cursor())) });
        }
        Ok(statements)
    })
    .boxed()
}

/// Reports a statement and skips it, counting brackets. Only the blocks past the error are parsed
/// for errors of their own: the others have been, and a second go at each level is exponential.
fn skip_broken<'a>(
    cx: &Context<'a>,
    input: &mut Input<'a, '_>,
    stuck: Stuck,
    block: &Rule<'a, Block>,
) {
    let start = input.cursor();
    let mut depth = 0;
    while let Some(next) = input.peek().filter(|next| depth > 0 || !next.ends_statement()) {
        let here = input.span_since(&start).end;
        if next == Kind::BraceOpen && here > stuck.at && input.parse(block).is_ok() {
            continue;
        }
        depth += usize::from(next.opens());
        depth -= usize::from(next.closes());
        input.skip();
    }
    let skipped = input.span_since(&start).into_range();
    let tokens = &cx.tokens[skipped.clone()];
    let names = tokens
        .iter()
        .filter(|token| matches!(token.kind, Kind::Name | Kind::Command | Kind::Import));
    cx.doubtful_names.borrow_mut().extend(names.map(|name| name.span));
    cx.report(mistakes::explain(
        cx.source,
        tokens,
        Stuck { at: stuck.at - skipped.start, ..stuck },
    ));
}

fn statement<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, StatementKind> {
    let boxed = expression.clone().map(Box::new);
    let headed = expression.clone().then(block.clone()).map(Box::new);
    let binding = |keyword, link| {
        just(keyword).ignore_then(pattern(cx)).then_ignore(just(link)).then(expression.clone())
    };
    let expect_error = just(Kind::ErrorWord)
        .ignore_then(boxed.clone().or_not())
        .then(block.clone())
        .map(|(text, body)| StatementKind::ExpectError { text, body: Box::new(body) });
    let expect = boxed
        .clone()
        .then(just(Kind::Comma).ignore_then(boxed.clone()).or_not())
        .map(|(condition, note)| StatementKind::Expect { condition, note });
    choice((
        command(cx, expression.clone()),
        binding(Kind::Let, Kind::Assign).map(|pair| StatementKind::Let(Box::new(pair))).boxed(),
        binding(Kind::For, Kind::In)
            .then(block.clone())
            .map(|((pattern, items), body)| StatementKind::For(Box::new((pattern, items, body))))
            .boxed(),
        just(Kind::While).ignore_then(headed.clone()).map(StatementKind::While).boxed(),
        just(Kind::Test).ignore_then(headed).map(StatementKind::Test).boxed(),
        just(Kind::Expect).ignore_then(expect_error.or(expect)).boxed(),
        just(Kind::Break).map(|_| StatementKind::Break),
        just(Kind::Continue).map(|_| StatementKind::Continue),
        just(Kind::Return).ignore_then(boxed.clone().or_not()).map(StatementKind::Return).boxed(),
        just(Kind::Import).ignore_then(boxed).map(StatementKind::Import).boxed(),
        function(cx, block),
        assignment_or_expression(expression.clone()),
    ))
    .boxed()
}

fn command<'a>(cx: &'a Context<'a>, expression: Rule<'a, Expr>) -> Rule<'a, StatementKind> {
    let label = choice([Kind::As, Kind::At, Kind::Apply].map(|kind| cx.token(kind)));
    let argument = label.or_not().then(expression).map(|(label, value)| Argument { label, value });
    cx.token(Kind::Command)
        .then(argument.separated_by(just(Kind::Comma).or_not()).collect::<Vec<_>>())
        .map(|(name, arguments)| StatementKind::Command(Call { name, arguments: arguments.into() }))
        .boxed()
}

fn function<'a>(cx: &'a Context<'a>, block: Rule<'a, Block>) -> Rule<'a, StatementKind> {
    let parameters = comma_separated(cx.token(Kind::Name))
        .delimited_by(just(Kind::CallOpen).or(just(Kind::ParenOpen)), just(Kind::ParenClose));
    just(Kind::Fn)
        .ignore_then(cx.token(Kind::Name))
        .then(parameters)
        .then(block)
        .map(|((name, parameters), body)| {
            StatementKind::Function(Box::new(Function { name, parameters, body }))
        })
        .boxed()
}

fn assignment_or_expression(expression: Rule<'_, Expr>) -> Rule<'_, StatementKind> {
    let operator = select! {
        Kind::Assign => None,
        Kind::PlusAssign => Some(Arithmetic::Add),
        Kind::MinusAssign => Some(Arithmetic::Subtract),
    };
    expression
        .clone()
        .then(operator.then(expression).or_not())
        .map(|(target, assigned)| match assigned {
            Some((operator, value)) => {
                StatementKind::Assign(Box::new(Assignment { target, operator, value }))
            }
            None => StatementKind::Expression(target),
        })
        .boxed()
}
