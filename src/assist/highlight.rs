//! What each piece of a script is, for those who colour it.

use super::callee::row_of;
use crate::diagnostic::Span;
use crate::resolve::{self, DefinitionKind, Resolution, Symbol};
use crate::rules::Player;
use crate::syntax::{self, Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Keyword,
    Command,
    Function {
        is_builtin: bool,
    },
    Query,
    Variable,
    Parameter,
    Player(Player),
    Number,
    /// A cell, a direction, `true`, `false`, `none`, or a bare word such as a format's name.
    Constant,
    String,
    Comment,
    /// Wrong, however the text goes on.
    Invalid,
}

/// The pieces of a script that have a class, in order.
pub(crate) fn classify(resolution: &Resolution) -> Vec<(Span, Class)> {
    let script = resolution.script();
    let text = &script.source.text;
    let class = |token: Token| match token.kind {
        Kind::Name | Kind::Command => {
            of_symbol(script.use_at(token.span.start())?.symbol, resolution)
        }
        kind => of_token(kind, token.text(text)),
    };
    syntax::tokens(text).into_iter().filter_map(|token| Some((token.span, class(token)?))).collect()
}

fn of_symbol(symbol: Symbol, resolution: &Resolution) -> Option<Class> {
    Some(match resolution.definition(symbol).map(|definition| &definition.kind) {
        Some(DefinitionKind::Function { .. }) => Class::Function { is_builtin: false },
        Some(DefinitionKind::Parameter) => Class::Parameter,
        Some(_) => Class::Variable,
        None => match row_of(symbol)?.signature().kind {
            resolve::Kind::Command => Class::Command,
            resolve::Kind::Function => Class::Function { is_builtin: true },
            resolve::Kind::Query { .. } => Class::Query,
        },
    })
}

fn of_token(kind: Kind, text: &str) -> Option<Class> {
    Some(match kind {
        Kind::Player => Class::Player(Player::new(text[1..].parse().ok()?)?),
        Kind::Integer | Kind::Decimal => Class::Number,
        Kind::Cell | Kind::Direction | Kind::True | Kind::False | Kind::None | Kind::Word => {
            Class::Constant
        }
        Kind::StringOpen
        | Kind::StringText
        | Kind::StringClose
        | Kind::RawString
        | Kind::BlockString => Class::String,
        // These are only unfinished, while they are being typed.
        Kind::UnclosedString | Kind::UnclosedHole | Kind::UnclosedBlockString => Class::String,
        Kind::Stray | Kind::BadEscape | Kind::UnopenedBracket => Class::Invalid,
        Kind::Comment => Class::Comment,
        _ if kind.is_keyword() || matches!(kind, Kind::NotIn | Kind::ErrorWord) => Class::Keyword,
        _ => return None,
    })
}
