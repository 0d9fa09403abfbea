//! Semantic highlighting: the class of each token, after names are resolved.

use super::callee::row_of;
use crate::diagnostic::Span;
use crate::resolve::{self, DefinitionKind, Resolution, Symbol};
use crate::rules::Player;
use crate::syntax::{self, Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenClass {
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
    /// An error that no further typing can make valid.
    Invalid,
}

/// The pieces of a script that have a class, in order.
pub(crate) fn classify(resolution: &Resolution) -> Vec<(Span, TokenClass)> {
    let script = resolution.script();
    let text = &script.source.text;
    let class = |token: Token| match token.kind {
        TokenKind::Name | TokenKind::Command => {
            of_symbol(script.use_at(token.span.start())?.symbol, resolution)
        }
        // A field has no class, but the name after an import's dot does.
        TokenKind::Word if text[..token.span.start()].ends_with('.') => {
            of_symbol(script.use_at(token.span.start())?.symbol, resolution)
        }
        kind => of_token(kind, token.text(text)),
    };
    syntax::tokens(text).into_iter().filter_map(|token| Some((token.span, class(token)?))).collect()
}

fn of_symbol(symbol: Symbol, resolution: &Resolution) -> Option<TokenClass> {
    Some(match resolution.definition(symbol).map(|definition| &definition.kind) {
        Some(DefinitionKind::Function { .. }) => TokenClass::Function { is_builtin: false },
        Some(DefinitionKind::Parameter) => TokenClass::Parameter,
        Some(_) => TokenClass::Variable,
        None => match row_of(symbol)?.signature().kind {
            resolve::BuiltinKind::Command => TokenClass::Command,
            resolve::BuiltinKind::Function => TokenClass::Function { is_builtin: true },
            resolve::BuiltinKind::Query { .. } => TokenClass::Query,
        },
    })
}

fn of_token(kind: TokenKind, text: &str) -> Option<TokenClass> {
    Some(match kind {
        TokenKind::Player => TokenClass::Player(Player::new(text[1..].parse().ok()?)?),
        TokenKind::Integer | TokenKind::Decimal => TokenClass::Number,
        TokenKind::Cell
        | TokenKind::Direction
        | TokenKind::True
        | TokenKind::False
        | TokenKind::None
        | TokenKind::Word => TokenClass::Constant,
        TokenKind::StringOpen
        | TokenKind::StringText
        | TokenKind::StringClose
        | TokenKind::RawString
        | TokenKind::BlockString => TokenClass::String,
        // These are only unfinished, while they are being typed.
        TokenKind::UnclosedString | TokenKind::UnclosedHole | TokenKind::UnclosedBlockString => {
            TokenClass::String
        }
        TokenKind::Stray | TokenKind::BadEscape | TokenKind::UnopenedBracket => TokenClass::Invalid,
        TokenKind::Comment => TokenClass::Comment,
        _ if kind.is_keyword()
            || matches!(
                kind,
                TokenKind::NotIn | TokenKind::ErrorWord | TokenKind::Try | TokenKind::Catch
            ) =>
        {
            TokenClass::Keyword
        }
        _ => return None,
    })
}
