//! The parser: recursive descent, written with chumsky's combinators. This is its grammar.
//!
//! ```text
//! script     = { statement ( line end | ";" ) }
//! block      = "{" script "}"
//! statement  = "let" pattern "=" expr
//!            | expr [ ( "=" | "+=" | "-=" ) expr ]
//!            | NAME { [ "as" | "at" | "apply" | NAME ":" ] expr [ "," ] }
//!            | "for" pattern "in" expr block | "while" expr block | "break" | "continue"
//!            | "fn" NAME parameters block | "return" [ expr ]
//!            | "import" STRING [ "as" NAME ]
//!            | "test" expr { "," NAME ":" expr } block
//!            | "expect" expr [ "," expr ] | "expect" "error" [ expr ] block
//! pattern    = NAME | "[" list(pattern) "]"
//! parameters = "(" list(NAME [ "=" expr ]) ")"
//!
//! expr       = both { "or" both }
//! both       = denial { "and" denial }
//! denial     = "not" denial | range [ ( "==" | "!=" | "<" | "<=" | ">" | ">=" | [ "not" ] "in" ) range ]
//! range      = sum [ ".." sum ]
//! sum        = product { ( "+" | "-" ) product }
//! product    = unary { ( "*" | "/" | "%" ) unary }
//! unary      = "-" unary | atom { "[" expr "]" | "." WORD | "(" list([ NAME ":" ] expr) ")" }
//! atom       = LITERAL | STRING | NAME | "(" expr ")" | "[" collection "]" | "fn" parameters block
//!            | "if" expr block { "else" "if" expr block } [ "else" block ]
//!            | "with" expr block | "capture" block | "try" block "catch" [ NAME ] block
//! collection = list(expr) | list(expr ":" expr) | ":" | expr [ ":" expr ] each { each | "if" expr }
//! each       = "for" pattern "in" expr
//! list(x)    = [ x { "," x } [ "," ] ]
//! ```
//!
//! `layout` has already told a command's name from a variable, and a call's `(` from a group's. So no
//! two alternatives start with the same token, and the parser never backtracks far.

mod atom;
mod context;
mod error;
mod expression;
mod function;
mod mistakes;
mod recovery;
mod statement;

use chumsky::prelude::*;
use rustc_hash::FxHashSet;

use context::ParseContext;
pub(crate) use mistakes::foreign_command;

use super::layout::{TokenStream, join_imported_names};
use super::tree::Statement;
use super::{Token, TokenKind};
use crate::diagnostic::{Diagnostic, Errors};

/// As much of a script as could be read, and what is wrong with the rest.
#[derive(Default)]
pub(crate) struct ParsedScript<'a> {
    pub statements: Vec<Statement>,
    pub errors: Errors,
    /// The names in broken statements. Any of them may have been defined there; if `import` is
    /// among them, any name at all.
    pub poisoned_names: FxHashSet<&'a str>,
}

impl ParsedScript<'_> {
    fn failed(error: Diagnostic) -> Self {
        let mut parsed = Self::default();
        parsed.errors.push(error);
        parsed
    }
}

pub(crate) fn parse(source: &str) -> ParsedScript<'_> {
    parse_after(source, &[])
}

/// Parses an input at the prompt, where earlier ones have imported files as `aliases`.
pub(crate) fn parse_after<'a>(source: &'a str, aliases: &[String]) -> ParsedScript<'a> {
    let stream = TokenStream::of(source);
    if let Some(error) = stream.fatal {
        return ParsedScript::failed(error);
    }
    let mut tokens = stream.significant();
    join_imported_names(source, &mut tokens, aliases);
    let kinds: Vec<TokenKind> = tokens.iter().map(|token| token.kind).collect();
    let cx = ParseContext::new(source, &tokens);
    let mut statements = statement::script(&cx).parse(&kinds[..]).into_output().unwrap_or_default();
    if let Some(error) = cx.stopped.get().cloned() {
        return ParsedScript::failed(error);
    }
    let is_lone_brace = |token: &Token| {
        (token.is_unclosed || token.kind == TokenKind::UnopenedBracket)
            && matches!(token.text(source), "{" | "}")
    };
    if tokens.iter().any(is_lone_brace) {
        // The scopes are a guess, so errors about names would be too.
        statements.iter_mut().for_each(|statement| statement.is_broken = true);
    }
    let poisoned_names =
        cx.poisoned_names.take().into_iter().map(|name| &source[name.range()]).collect();
    ParsedScript { statements, errors: cx.errors.take(), poisoned_names }
}
