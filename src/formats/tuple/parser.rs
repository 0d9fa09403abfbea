//! Parses a tuple into nested lists, with a stack of the open brackets.

use super::lexer::{Lexeme, TupleToken, lex};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::build::{MAX_NESTING, quoted, too_deep, too_many_rows};
use crate::formats::text::{Slice, is_quote, is_typographic};

/// Several times what the tallest maze needs.
const MAX_TOKENS: usize = 1 << 16;

pub(crate) enum Item<'a> {
    Numbers(Slice<'a>),
    Quoted(Slice<'a>),
    List(Group<'a>),
}

/// A list or a tuple.
pub(crate) struct Group<'a> {
    pub place: Span,
    pub items: Vec<Item<'a>>,
}

impl Item<'_> {
    pub(crate) fn place(&self) -> Span {
        match self {
            Self::Numbers(slice) | Self::Quoted(slice) => slice.span(),
            Self::List(list) => list.place,
        }
    }
}

/// A tuple whose brackets pair up.
pub(crate) struct Tuple<'a> {
    pub parts: Group<'a>,
    /// The first token that a comma is missing before, or that can't stand where it does.
    misplaced: Option<Lexeme<'a>>,
    /// The first quote or dash from a PDF.
    pub typographic: Option<Slice<'a>>,
}

impl<'a> Tuple<'a> {
    /// Removes one tuple from the start of `rest`, up to the bracket that closes it.
    pub(crate) fn take(rest: &mut Slice<'a>) -> Result<Self, Diagnostic> {
        // Each open bracket, and how many of `items` stand before it.
        let (mut open, mut items) = (Vec::new(), Vec::with_capacity(32));
        let (mut misplaced, mut typographic, mut wants_an_item) = (None, None, true);
        for (count, (token, slice)) in lex(*rest).enumerate() {
            let is_in_place = match token {
                TupleToken::OpenTuple => count == 0,
                TupleToken::OpenList | TupleToken::Numbers | TupleToken::Quoted => {
                    count > 0 && wants_an_item
                }
                TupleToken::Comma => !wants_an_item,
                TupleToken::CloseTuple | TupleToken::CloseList | TupleToken::Unknown => true,
            };
            if !is_in_place {
                misplaced.get_or_insert((token, slice));
            }
            wants_an_item =
                matches!(token, TupleToken::OpenTuple | TupleToken::OpenList | TupleToken::Comma);
            match token {
                _ if count == MAX_TOKENS => return Err(too_many_rows(slice)),
                TupleToken::OpenTuple | TupleToken::OpenList if open.len() == MAX_NESTING => {
                    return Err(too_deep(slice));
                }
                TupleToken::OpenTuple | TupleToken::OpenList => open.push((slice, items.len())),
                TupleToken::CloseTuple | TupleToken::CloseList => {
                    let (opener, before) = open.pop().ok_or_else(|| unknown(rest.from(slice)))?;
                    if closer_of(opener) != slice.text {
                        return Err(unclosed(opener).label(slice, "it must be closed before this"));
                    }
                    let place = opener.span().to(slice.span());
                    let parts = Group { place, items: items.drain(before..).collect() };
                    if open.is_empty() {
                        *rest = rest.after(slice);
                        return Ok(Self { parts, misplaced, typographic });
                    }
                    items.push(Item::List(parts));
                }
                TupleToken::Unknown => return Err(unknown(rest.from(slice))),
                TupleToken::Comma => {}
                TupleToken::Numbers | TupleToken::Quoted => {
                    if !slice.text.is_ascii() {
                        typographic = typographic.or_else(|| slice.find(is_typographic));
                    }
                    items.push(if token == TupleToken::Quoted {
                        Item::Quoted(slice)
                    } else {
                        Item::Numbers(slice)
                    });
                }
            }
        }
        Err(unclosed(open.pop().map_or(*rest, |(opener, _)| opener)))
    }

    /// Refuses a missing comma, or a token out of place.
    pub(crate) fn checked(&self) -> Result<&Self, Diagnostic> {
        self.misplaced.map_or(Ok(self), |lexeme| Err(misplaced(lexeme)))
    }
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
        TupleToken::Comma => {
            ("there is a comma too many", "nothing comes before this", "remove it")
        }
        TupleToken::OpenTuple => {
            ("a tuple can't hold another", "a second `(`", "lists go between `[` and `]`")
        }
        _ => ("a comma is missing", "it belongs before this", "put a `,` between every two items"),
    };
    Diagnostic::new(Code::BadFile, message).label(slice, label).help(help)
}
