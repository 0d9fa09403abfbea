//! The grammar, in chumsky. No two alternatives start with the same token, so nothing is read twice.

mod atom;
mod expression;
mod statement;
mod stuck;

use std::cell::{Cell, RefCell};

use chumsky::prelude::*;
use rustc_hash::FxHashSet;

pub(super) use stuck::Stuck;

use super::layout::Layout;
use super::tree::{Block, Expr, ExprKind, Statement};
use super::{Kind, MAX_NESTING, Token, too_deep};
use crate::diagnostic::{Code, Diagnostic, Errors, Span};

/// How many links a flat chain such as `1 + 1 + …` or `else if` may have.
const MAX_LINKS: usize = 10_000;

/// As much of a script as could be read, and what is wrong with the rest.
#[derive(Default)]
pub struct Parsed<'a> {
    pub statements: Vec<Statement>,
    pub errors: Errors,
    /// The names in broken statements. Any of them may have been defined there; if `import` is
    /// among them, any name at all.
    pub doubtful_names: FxHashSet<&'a str>,
}

pub fn parse(source: &str) -> Parsed<'_> {
    let layout = Layout::of(source);
    if let Some(span) = layout.too_deep {
        let mut parsed = Parsed::default();
        parsed.errors.push(too_deep(span));
        return parsed;
    }
    let tokens = layout.significant();
    let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let cx = Context {
        source,
        tokens: &tokens,
        errors: RefCell::default(),
        doubtful_names: RefCell::default(),
        depth: Cell::new(0),
    };
    let mut statements = script(&cx).parse(&kinds[..]).into_output().unwrap_or_default();
    let is_lone_brace = |token: &Token| {
        matches!(token.kind, Kind::UnclosedBracket | Kind::UnopenedBracket)
            && matches!(token.text(source), "{" | "}")
    };
    if tokens.iter().any(is_lone_brace) {
        // The scopes are anyone's guess, so errors about names would be too.
        statements.clear();
    }
    let doubtful_names =
        cx.doubtful_names.take().into_iter().map(|name| &source[name.range()]).collect();
    Parsed { statements, errors: cx.errors.take(), doubtful_names }
}

/// The parser reads bare kinds, so its spans count tokens.
type Kinds<'a> = &'a [Kind];
type Extra = extra::Err<Stuck>;
type Input<'a, 'parse> = chumsky::input::InputRef<'a, 'parse, Kinds<'a>, Extra>;
type Rule<'a, T> = Boxed<'a, 'a, Kinds<'a>, T, Extra>;

fn script<'a>(cx: &'a Context<'a>) -> Rule<'a, Vec<Statement>> {
    recursive(|statements| {
        let block = statements
            .delimited_by(just(Kind::BraceOpen), just(Kind::BraceClose))
            .map(|statements: Vec<_>| Block { statements: statements.into() })
            .boxed();
        statement::statements(cx, expression::expression(cx, block.clone()), block)
    })
    .boxed()
}

/// What the rules share: the text behind the tokens, and the errors so far.
struct Context<'a> {
    source: &'a str,
    tokens: &'a [Token],
    errors: RefCell<Errors>,
    doubtful_names: RefCell<Vec<Span>>,
    /// How many rules that nest without brackets are under way.
    depth: Cell<usize>,
}

impl<'a> Context<'a> {
    /// The bytes under a run of one or more tokens.
    fn span(&self, tokens: SimpleSpan) -> Span {
        self.tokens[tokens.start].span.to(self.tokens[tokens.end - 1].span)
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source[span.range()]
    }

    /// One token, as its span.
    fn token(&'a self, kind: Kind) -> impl Parser<'a, Kinds<'a>, Span, Extra> + Copy {
        just(kind).map_with(|_, extra| self.span(extra.span()))
    }

    /// Gives an expression the span of all that its rule read.
    fn spanned(&'a self, rule: impl Parser<'a, Kinds<'a>, ExprKind, Extra> + 'a) -> Rule<'a, Expr> {
        rule.map_with(|kind, extra| Expr { kind, span: self.span(extra.span()) }).boxed()
    }

    /// Bounds the recursion that has no brackets to count, such as `not not …` and `if if …`.
    fn nested(&'a self, rule: Rule<'a, Expr>) -> Rule<'a, Expr> {
        custom(move |input: &mut Input<'a, '_>| {
            if self.depth.get() == MAX_NESTING {
                return Err(Stuck::too_deep(input.span_since(&input.cursor()).start));
            }
            self.depth.update(|depth| depth + 1);
            let result = input.parse(&rule);
            self.depth.update(|depth| depth - 1);
            result
        })
        .boxed()
    }

    fn report(&self, error: Diagnostic) -> ExprKind {
        self.errors.borrow_mut().push(error);
        ExprKind::Broken
    }

    /// `chain`, unless it has too many links.
    fn chain(&self, links: usize, first: Span, chain: ExprKind) -> ExprKind {
        if links <= MAX_LINKS {
            return chain;
        }
        self.report(
            Diagnostic::new(Code::Limit, format!("this chain has more than {MAX_LINKS} links"))
                .label(first, "it starts here")
                .help("use a list and a loop, or split it over several statements"),
        )
    }
}

/// Items parted by commas, with one allowed after the last.
fn comma_separated<'a, T: 'a>(item: impl Parser<'a, Kinds<'a>, T, Extra> + 'a) -> Rule<'a, Vec<T>> {
    item.separated_by(just(Kind::Comma)).allow_trailing().collect().boxed()
}
