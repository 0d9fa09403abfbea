use chumsky::error::Cheap;
use chumsky::prelude::*;

use super::lexer::{Lexeme, Token, lex};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{MAX_NESTING, quoted, too_deep, too_many_rows};
use crate::formats::text::{Slice, is_quote};

/// Several times what the tallest maze needs.
const MAX_TOKENS: usize = 1 << 16;

pub enum Value<'a> {
    Numbers(Slice<'a>),
    Quoted(Slice<'a>),
    List(Group<'a>),
}

/// A list or a tuple.
pub struct Group<'a> {
    pub place: Span,
    pub items: Vec<Value<'a>>,
}

impl Value<'_> {
    pub fn place(&self) -> Span {
        match self {
            Self::Numbers(slice) | Self::Quoted(slice) => slice.span(),
            Self::List(list) => list.place,
        }
    }
}

/// Removes the tokens of one tuple from the start of `rest`, up to the bracket that closes it.
pub fn take_tokens<'a>(rest: &mut Slice<'a>) -> Result<Vec<Lexeme<'a>>, Diagnostic> {
    let (mut tokens, mut open) = (Vec::new(), Vec::new());
    for (token, slice) in lex(*rest) {
        match token {
            _ if tokens.len() == MAX_TOKENS => return Err(too_many_rows(slice)),
            Token::OpenTuple | Token::OpenList if open.len() == MAX_NESTING => {
                return Err(too_deep(slice));
            }
            Token::OpenTuple | Token::OpenList => open.push(slice),
            Token::CloseTuple | Token::CloseList => match (open.pop(), slice.text) {
                (Some(opener), closer) if closer_of(opener) != closer => {
                    return Err(unclosed(opener).label(slice, "it must be closed before this"));
                }
                _ => {}
            },
            Token::Unknown => return Err(unknown(rest.from(slice))),
            Token::Comma | Token::Numbers | Token::Quoted => {}
        }
        tokens.push((token, slice));
        if open.is_empty() {
            *rest = rest.after(slice);
            return Ok(tokens);
        }
    }
    Err(unclosed(open.pop().unwrap_or(*rest)))
}

/// Parses the tokens that [`take_tokens`] gave, whose brackets pair up and are not nested deeply.
pub fn parse<'a>(tokens: &[Lexeme<'a>]) -> Result<Group<'a>, Diagnostic> {
    tuple().parse(tokens).into_result().map_err(|errors| {
        let at = errors.first().map_or(0, |error| error.span().start);
        misplaced(tokens[at.min(tokens.len() - 1)])
    })
}

type Extra = extra::Err<Cheap>;

fn tuple<'t, 'a: 't>() -> impl Parser<'t, &'t [Lexeme<'a>], Group<'a>, Extra> {
    let value = recursive(|value| {
        choice((
            token(Token::Numbers).map(Value::Numbers),
            token(Token::Quoted).map(Value::Quoted),
            group_of(value, Token::OpenList, Token::CloseList).map(Value::List),
        ))
    });
    group_of(value, Token::OpenTuple, Token::CloseTuple)
}

fn group_of<'t, 'a: 't>(
    value: impl Parser<'t, &'t [Lexeme<'a>], Value<'a>, Extra> + Clone,
    open: Token,
    close: Token,
) -> impl Parser<'t, &'t [Lexeme<'a>], Group<'a>, Extra> + Clone {
    let items = value.separated_by(token(Token::Comma)).allow_trailing().collect();
    group((token(open), items, token(close)))
        .map(|(open, items, close)| Group { place: open.span().to(close.span()), items })
}

fn token<'t, 'a: 't>(wanted: Token) -> impl Parser<'t, &'t [Lexeme<'a>], Slice<'a>, Extra> + Clone {
    select! { (token, slice) if token == wanted => slice }
}

fn closer_of(opener: Slice<'_>) -> &'static str {
    if opener.text == "(" { ")" } else { "]" }
}

fn unclosed(opener: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadFile, format!("this {} is never closed", quoted(opener)))
        .label(opener, "opened here")
        .help(format!("add the missing `{}`", closer_of(opener)))
}

fn unknown(rest: Slice<'_>) -> Diagnostic {
    let line = rest.lines().next().unwrap_or(rest);
    if line.text.starts_with(is_quote) {
        return Diagnostic::new(Code::BadFile, "a `\"` is missing on this line")
            .label(line, "this quote has no partner")
            .help("each row, and a maze's moves, stand between two double quotes");
    }
    let word = line.words(|c| c.is_whitespace() || ",()[]".contains(c)).next().unwrap_or(line);
    Diagnostic::new(Code::BadFile, format!("{} can't stand here in a tuple", quoted(word)))
        .label(word, "not a number, a list or text in quotes")
        .help("put each row, and a maze's moves, between double quotes")
}

fn misplaced((token, slice): Lexeme<'_>) -> Diagnostic {
    let (message, label, help) = match token {
        Token::Comma => ("there is a comma too many", "nothing comes before this", "remove it"),
        Token::OpenTuple => {
            ("a tuple can't hold another", "a second `(`", "lists go between `[` and `]`")
        }
        _ => ("a comma is missing", "it belongs before this", "put a `,` between every two items"),
    };
    Diagnostic::new(Code::BadFile, message).label(slice, label).help(help)
}
