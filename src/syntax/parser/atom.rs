//! The operands: literals, names, calls, collections and the expressions that hold a block.

use chumsky::prelude::*;

use super::context::{ParseContext, ParseRule, comma_separated};
use super::function::{call_arguments, function_value};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::tree::{
    Block, Call, CallArgument, Clause, Comprehension, Expr, ExprKind, Literal, Pattern, Try,
};
use crate::syntax::{MAX_NESTING, TokenKind, strings, too_deep};

pub(crate) fn atom<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Expr> {
    let value = cx.required_value(expression.clone());
    let body = cx.required_block(block.clone());
    let grouped =
        cx.bracketed((TokenKind::ParenOpen, TokenKind::ParenClose), value.clone(), block.clone());
    let headed = cx.required_value(cx.nested(expression.clone())).then(body.clone()).boxed();
    let conditional = just(TokenKind::If)
        .ignore_then(headed.clone())
        .separated_by(just(TokenKind::Else))
        .at_least(1)
        .collect::<Vec<_>>()
        .then(just(TokenKind::Else).ignore_then(body.clone()).map(Box::new).or_not())
        .map(|(branches, otherwise)| {
            let (links, first) = (branches.len() - 1, branches[0].0.span);
            cx.chain(links, first, ExprKind::If { branches: branches.into(), otherwise })
        });
    let attempt = just(TokenKind::Try)
        .ignore_then(body.clone())
        .then_ignore(just(TokenKind::Catch))
        .then(cx.token(TokenKind::Name).or_not())
        .then(body.clone())
        .map(|((body, error), handler)| ExprKind::Try(Box::new(Try { body, error, handler })));
    let unclosed =
        [TokenKind::UnclosedString, TokenKind::UnclosedHole, TokenKind::UnclosedBlockString];
    cx.spanned(choice((
        name_or_call(cx, call_arguments(cx, expression.clone(), block.clone())),
        function_value(cx, expression.clone(), block.clone()),
        literal(cx),
        quoted(cx, cx.bracketed((TokenKind::HoleOpen, TokenKind::HoleClose), value, block.clone())),
        grouped.map(|inner| inner.kind).boxed(),
        collection(cx, expression, block),
        conditional.boxed(),
        attempt.boxed(),
        just(TokenKind::With)
            .ignore_then(headed)
            .map(|pair| ExprKind::With(Box::new(pair)))
            .boxed(),
        just(TokenKind::Capture)
            .ignore_then(body)
            .map(|body| ExprKind::Capture(Box::new(body)))
            .boxed(),
        choice(unclosed.map(|kind| cx.faulty(kind))).map(|_| ExprKind::Broken).boxed(),
    )))
}

/// What `let` and `for` bind. One that is missing binds nothing.
pub(crate) fn pattern<'a>(
    cx: &'a ParseContext<'a>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Pattern> {
    let pattern = recursive(|pattern| {
        let list = cx
            .bracketed(
                (TokenKind::SquareOpen, TokenKind::SquareClose),
                comma_separated(pattern),
                block,
            )
            .map_with(|items, extra| Pattern::List(items, cx.span(extra.span())));
        cx.token(TokenKind::Name).map(Pattern::Name).or(list)
    });
    cx.required(pattern, |span| Pattern::List(Vec::new(), span))
}

fn name_or_call<'a>(
    cx: &'a ParseContext<'a>,
    arguments: ParseRule<'a, Vec<CallArgument>>,
) -> ParseRule<'a, ExprKind> {
    cx.token(TokenKind::Name)
        .then(arguments.or_not())
        .map(|(name, arguments)| match arguments {
            Some(arguments) => ExprKind::Call(Call { name, arguments: arguments.into() }),
            None => ExprKind::Name(name),
        })
        .boxed()
}

fn literal<'a>(cx: &'a ParseContext<'a>) -> ParseRule<'a, ExprKind> {
    any()
        .map_with(|kind, extra| (kind, cx.span(extra.span())))
        .filter_map(|(kind, span)| {
            let text = cx.text(span);
            let literal = match kind {
                TokenKind::Integer => integer(text, span),
                TokenKind::Decimal => decimal(text, span),
                TokenKind::Cell => cell(text, span),
                TokenKind::None => Ok(Literal::None),
                TokenKind::True | TokenKind::False => Ok(Literal::Bool(kind == TokenKind::True)),
                TokenKind::Player => Ok(Literal::Player(text.as_bytes()[1] - b'0')),
                TokenKind::Direction => Ok(Literal::Direction(text.as_bytes()[0].into())),
                TokenKind::Word => Ok(Literal::Text(text.into())),
                TokenKind::RawString => Ok(Literal::Text(strings::raw_text(text).into())),
                TokenKind::BlockString => Ok(Literal::Text(strings::block_text(text).into())),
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

fn decimal(text: &str, span: Span) -> Result<Literal, Diagnostic> {
    let number = text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Literal::Decimal).ok_or_else(|| {
        Diagnostic::new(Code::Overflow, "this number is too large")
            .label(span, "the largest decimal is about 1.8e308")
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

fn quoted<'a>(cx: &'a ParseContext<'a>, hole: ParseRule<'a, Expr>) -> ParseRule<'a, ExprKind> {
    let text = cx
        .token(TokenKind::StringText)
        .or(cx.faulty(TokenKind::BadEscape))
        .map(|piece| strings::unescape(cx.text(piece)).unwrap_or_default())
        .repeated()
        .at_least(1)
        .collect::<Vec<_>>()
        .map(|pieces| ExprKind::Literal(Literal::Text(pieces.concat().into())));
    cx.spanned(text)
        .map(|text| (text, false))
        .or(hole.map(|hole| (hole, true)))
        .repeated()
        .collect::<Vec<_>>()
        .delimited_by(just(TokenKind::StringOpen), just(TokenKind::StringClose))
        .map(|mut parts| {
            if parts.iter().any(|&(_, is_hole)| is_hole) {
                return ExprKind::Template(parts.into_iter().map(|(part, _)| part).collect());
            }
            parts.pop().map_or(ExprKind::Literal(Literal::Text("".into())), |(text, _)| text.kind)
        })
        .boxed()
}

/// What follows the first entry of a list or a map.
enum CollectionTail<Entry> {
    Entries(Vec<Entry>),
    Clauses(Vec<Clause>),
}

/// Lists, maps and comprehensions all start alike: the first item is read once, then they branch.
fn collection<'a>(
    cx: &'a ParseContext<'a>,
    expression: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, ExprKind> {
    let value = cx.required_value(expression.clone());
    let clauses = clauses(cx, value.clone(), block.clone());
    let entry =
        expression.clone().then_ignore(cx.required_token(TokenKind::Colon)).then(value.clone());
    let map_rest =
        just(TokenKind::Colon).ignore_then(value).then(rest(entry.boxed(), clauses.clone()));
    let list_rest = rest(expression.clone(), clauses);
    let comprehension = |item, value, clauses| {
        ExprKind::Comprehension(Box::new(Comprehension { item, value, clauses }))
    };
    let filled = expression.then(map_rest.map(Ok).or(list_rest.map(Err))).map(
        move |(first, rest)| match rest {
            Ok((value, CollectionTail::Entries(more))) => {
                ExprKind::Map([(first, value)].into_iter().chain(more).collect())
            }
            Ok((value, CollectionTail::Clauses(clauses))) => {
                comprehension(first, Some(value), clauses)
            }
            Err(CollectionTail::Entries(more)) => {
                ExprKind::List([first].into_iter().chain(more).collect())
            }
            Err(CollectionTail::Clauses(clauses)) => comprehension(first, None, clauses),
        },
    );
    let content = choice((
        filled,
        just(TokenKind::Colon).map(|_| ExprKind::Map(Box::default())),
        empty().map(|()| ExprKind::List(Box::default())),
    ));
    cx.bracketed((TokenKind::SquareOpen, TokenKind::SquareClose), content.boxed(), block)
}

fn rest<'a, Entry: 'a>(
    entry: ParseRule<'a, Entry>,
    clauses: ParseRule<'a, Vec<Clause>>,
) -> ParseRule<'a, CollectionTail<Entry>> {
    let entries = just(TokenKind::Comma).ignore_then(comma_separated(entry)).or_not();
    clauses
        .map(CollectionTail::Clauses)
        .or(entries.map(|more| CollectionTail::Entries(more.unwrap_or_default())))
        .boxed()
}

fn clauses<'a>(
    cx: &'a ParseContext<'a>,
    value: ParseRule<'a, Expr>,
    block: ParseRule<'a, Block>,
) -> ParseRule<'a, Vec<Clause>> {
    let each = just(TokenKind::For)
        .ignore_then(pattern(cx, block))
        .then_ignore(cx.required_token(TokenKind::In))
        .then(value.clone())
        .map(|(pattern, items)| Clause::For(pattern, items));
    let only = just(TokenKind::If).ignore_then(value).map(Clause::If);
    just(TokenKind::For)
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
