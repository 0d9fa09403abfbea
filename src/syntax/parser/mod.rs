//! The grammar, in chumsky. No two alternatives start with the same token, so nothing is read twice,
//! and a rule that is past its first token goes on to give a node, as `recovery` tells.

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

use context::Context;

use super::layout::TokenStream;
use super::tree::Statement;
use super::{Kind, Token};
use crate::diagnostic::{Diagnostic, Errors};

/// As much of a script as could be read, and what is wrong with the rest.
#[derive(Default)]
pub(crate) struct Parsed<'a> {
    pub statements: Vec<Statement>,
    pub errors: Errors,
    /// The names in broken statements. Any of them may have been defined there; if `import` is
    /// among them, any name at all.
    pub doubtful_names: FxHashSet<&'a str>,
}

impl Parsed<'_> {
    fn failed(error: Diagnostic) -> Self {
        let mut parsed = Self::default();
        parsed.errors.push(error);
        parsed
    }
}

pub(crate) fn parse(source: &str) -> Parsed<'_> {
    let stream = TokenStream::of(source);
    if let Some(error) = stream.fatal {
        return Parsed::failed(error);
    }
    let tokens = stream.significant();
    let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let cx = Context::new(source, &tokens);
    let mut statements = statement::script(&cx).parse(&kinds[..]).into_output().unwrap_or_default();
    if let Some(error) = cx.stopped.get().cloned() {
        return Parsed::failed(error);
    }
    let is_lone_brace = |token: &Token| {
        (token.is_unclosed || token.kind == Kind::UnopenedBracket)
            && matches!(token.text(source), "{" | "}")
    };
    if tokens.iter().any(is_lone_brace) {
        // The scopes are a guess, so errors about names would be too.
        statements.iter_mut().for_each(|statement| statement.is_broken = true);
    }
    let doubtful_names =
        cx.doubtful_names.take().into_iter().map(|name| &source[name.range()]).collect();
    Parsed { statements, errors: cx.errors.take(), doubtful_names }
}
