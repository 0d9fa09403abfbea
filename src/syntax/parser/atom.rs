//! The operands: literals, names, calls, collections and the expressions that hold a block.

use chumsky::prelude::*;

use super::{Context, Rule, comma_separated};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::tree::{
    Argument, Block, Call, Clause, Comprehension, Expr, ExprKind, Literal, Pattern,
};
use crate::syntax::{Kind, MAX_NESTING, strings, too_deep};

pub fn atom<'a>(
    cx: &'a Context<'a>,
    expression: Rule<'a, Expr>,
    block: Rule<'a, Block>,
) -> Rule<'a, Expr> {
    let grouped = expression.clone().delimited_by(just(Kind::ParenOpen), just(Kind::ParenClose));
    let headed = cx.nested(expression.clone()).then(block.clone()).boxed();
    let conditional = just(Kind::If)
        .ignore_then(headed.clone())
        .separated_by(just(Kind::Else))
        .at_least(1)
        .collect::<Vec<_>>()
        .then(just(Kind::Else).ignore_then(block.clone()).map(Box::new).or_not())
        .map(|(branches, otherwise)| {
            let (links, first) = (branches.len() - 1, branches[0].0.span);
            cx.chain(links, first, ExprKind::If { branches: branches.into(), otherwise })
        });
    cx.spanned(choice((
        name_or_call(cx, expression.clone()),
        literal(cx),
        quoted(cx, expression.clone()),
        grouped.map(|inner| inner.kind).boxed(),
        collection(cx, expression),
        conditional.boxed(),
        just(Kind::With).ignore_then(headed).map(|pair| ExprKind::With(Box::new(pair))).boxed(),
        just(Kind::Capture)
            .ignore_then(block)
            .map(|body| ExprKind::Capture(Box::new(body)))
            .boxed(),
    )))
}

pub fn pattern<'a>(cx: &'a Context<'a>) -> Rule<'a, Pattern> {
    recursive(|pattern| {
        let list = comma_separated(pattern)
            .delimited_by(just(Kind::SquareOpen), just(Kind::SquareClose))
            .map_with(|items, extra| Pattern::List(items, cx.span(extra.span())));
        cx.token(Kind::Name).map(Pattern::Name).or(list)
    })
    .boxed()
}

fn name_or_call<'a>(cx: &'a Context<'a>, expression: Rule<'a, Expr>) -> Rule<'a, ExprKind> {
    let label = cx.token(Kind::Name).then_ignore(just(Kind::Colon));
    let argument = label.or_not().then(expression).map(|(label, value)| Argument { label, value });
    let arguments =
        comma_separated(argument).delimited_by(just(Kind::CallOpen), just(Kind::ParenClose));
    cx.token(Kind::Name)
        .then(arguments.or_not())
        .map(|(name, arguments)| match arguments {
            Some(arguments) => ExprKind::Call(Call { name, arguments: arguments.into() }),
            None => ExprKind::Name(name),
        })
        .boxed()
}

fn literal<'a>(cx: &'a Context<'a>) -> Rule<'a, ExprKind> {
    any()
        .map_with(|kind, extra| (kind, cx.span(extra.span())))
        .filter_map(|(kind, span)| {
            let text = cx.text(span);
            let literal = match kind {
                Kind::Integer => integer(text, span),
                Kind::Cell => cell(text, span),
                Kind::None => Ok(Literal::None),
                Kind::True | Kind::False => Ok(Literal::Bool(kind == Kind::True)),
                Kind::Player => Ok(Literal::Player(text.as_bytes()[1] - b'0')),
                Kind::Direction => Ok(Literal::Direction(text.as_bytes()[0].into())),
                Kind::Word => Ok(Literal::Text(text.into())),
                Kind::RawString => Ok(Literal::Text(strings::raw_text(text).into())),
                Kind::BlockString => Ok(Literal::Text(strings::block_text(text).into())),
                _ => return None,
            };
            Some(literal.map_or_else(|error| cx.report(error), ExprKind::Literal))
        })
        .boxed()
}

fn integer(text: &str, span: Span) -> Result<Literal, Diagnostic> {
    text.replace('_', "").parse().map(Literal::Integer).map_err(|_| {
        Diagnostic::new(Code::Overflow, "this number is too large")
            .label(span, format!("the largest integer is {}", i64::MAX))
    })
}

fn cell(text: &str, span: Span) -> Result<Literal, Diagnostic> {
    text[1..]
        .split_once(['c', 'C'])
        .and_then(|(row, col)| {
            Some(Literal::Cell { row: row.parse().ok()?, col: col.parse().ok()? })
        })
        .ok_or_else(|| {
            Diagnostic::new(Code::OffBoard, "no board is large enough for this cell")
                .label(span, "this cell")
        })
}

fn quoted<'a>(cx: &'a Context<'a>, expression: Rule<'a, Expr>) -> Rule<'a, ExprKind> {
    let text = cx
        .token(Kind::StringText)
        .map(|piece| strings::unescape(cx.text(piece)))
        .repeated()
        .at_least(1)
        .collect::<String>()
        .map(|text| ExprKind::Literal(Literal::Text(text.into())));
    let hole = expression.delimited_by(just(Kind::HoleOpen), just(Kind::HoleClose));
    cx.spanned(text)
        .map(|text| (text, false))
        .or(hole.map(|hole| (hole, true)))
        .repeated()
        .collect::<Vec<_>>()
        .delimited_by(just(Kind::StringOpen), just(Kind::StringClose))
        .map(|mut parts| {
            if parts.iter().any(|&(_, is_hole)| is_hole) {
                return ExprKind::Template(parts.into_iter().map(|(part, _)| part).collect());
            }
            parts.pop().map_or(ExprKind::Literal(Literal::Text("".into())), |(text, _)| text.kind)
        })
        .boxed()
}

/// What follows the first entry of a list or a map.
enum Rest<Entry> {
    Entries(Vec<Entry>),
    Clauses(Vec<Clause>),
}

/// Lists, maps and comprehensions all start alike: the first item is read once, then they branch.
fn collection<'a>(cx: &'a Context<'a>, expression: Rule<'a, Expr>) -> Rule<'a, ExprKind> {
    let value = just(Kind::Colon).ignore_then(expression.clone());
    let clauses = clauses(cx, expression.clone());
    let map_rest =
        value.clone().then(rest(expression.clone().then(value).boxed(), clauses.clone()));
    let list_rest = rest(expression.clone(), clauses);
    let comprehension = |item, value, clauses| {
        ExprKind::Comprehension(Box::new(Comprehension { item, value, clauses }))
    };
    let filled = expression.then(map_rest.map(Ok).or(list_rest.map(Err))).map(
        move |(first, rest)| match rest {
            Ok((value, Rest::Entries(more))) => {
                ExprKind::Map([(first, value)].into_iter().chain(more).collect())
            }
            Ok((value, Rest::Clauses(clauses))) => comprehension(first, Some(value), clauses),
            Err(Rest::Entries(more)) => ExprKind::List([first].into_iter().chain(more).collect()),
            Err(Rest::Clauses(clauses)) => comprehension(first, None, clauses),
        },
    );
    choice((
        filled,
        just(Kind::Colon).map(|_| ExprKind::Map(Box::default())),
        empty().map(|()| ExprKind::List(Box::default())),
    ))
    .delimited_by(just(Kind::SquareOpen), just(Kind::SquareClose))
    .boxed()
}

fn rest<'a, Entry: 'a>(
    entry: Rule<'a, Entry>,
    clauses: Rule<'a, Vec<Clause>>,
) -> Rule<'a, Rest<Entry>> {
    let entries = just(Kind::Comma).ignore_then(comma_separated(entry)).or_not();
    clauses
        .map(Rest::Clauses)
        .or(entries.map(|more| Rest::Entries(more.unwrap_or_default())))
        .boxed()
}

fn clauses<'a>(cx: &'a Context<'a>, expression: Rule<'a, Expr>) -> Rule<'a, Vec<Clause>> {
    let each = just(Kind::For)
        .ignore_then(pattern(cx))
        .then_ignore(just(Kind::In))
        .then(expression.clone())
        .map(|(pattern, items)| Clause::For(pattern, items));
    let only = just(Kind::If).ignore_then(expression).map(Clause::If);
    just(Kind::For)
        .rewind()
        .ignore_then(each.or(only).repeated().at_least(1).collect::<Vec<_>>())
        .map_with(|mut clauses, extra| {
            if clauses.len() > MAX_NESTING {
                cx.report(too_deep(cx.span(extra.span())));
                clauses.truncate(MAX_NESTING);
            }
            clauses
        })
        .boxed()
}
