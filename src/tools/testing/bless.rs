//! Rewrites the literal of each failing `expect ACTUAL == LITERAL`, and no other byte.

use std::collections::BTreeMap;

use crate::diagnostic::Span;
use crate::formats;
use crate::rules::Kind as GameKind;
use crate::runtime::{Equality, FileKind, Value};
use crate::syntax::tree::{Expr, ExprKind, StatementKind};
use crate::syntax::{self, TokenKind, as_block, as_quoted, needs_escape};

/// What each `expect … == …` saw, by the place of its right side. `None` if that is no literal.
#[derive(Default)]
pub(crate) struct Observations(BTreeMap<Span, Option<Observation>>);

struct Observation {
    literal: Expr,
    expected: Value,
    /// `None` once two executions have disagreed.
    actual: Option<Value>,
    has_failed: bool,
}

impl Observations {
    /// Notes one execution, and tells whether it compares with a literal.
    pub(crate) fn note(&mut self, equality: &Equality<'_>, script: &str) -> bool {
        let Equality { actual, expected, place } = *equality;
        let observation = self.0.entry(place).or_insert_with(|| {
            let literal = parse_literal(&script[place.range()])?;
            Some(Observation {
                literal,
                expected: expected.clone(),
                actual: Some(actual.clone()),
                has_failed: false,
            })
        });
        let Some(observation) = observation else { return false };
        observation.actual.take_if(|first| first != actual);
        observation.has_failed |= actual != expected;
        true
    }

    pub(crate) fn went_past_a_failure(&self) -> bool {
        self.0.values().flatten().any(|observation| observation.has_failed)
    }

    /// Forgets the lines on which the executions of another run disagreed.
    pub(crate) fn keep_agreed_in(&mut self, other: &Self) {
        self.0.retain(|place, _| {
            !matches!(other.0.get(place), Some(Some(Observation { actual: None, .. })))
        });
    }

    pub(crate) fn rewrite(&self, script: &str) -> String {
        let line_end = ["\r\n", "\r"].into_iter().find(|end| script.contains(end)).unwrap_or("\n");
        let mut edits = Vec::new();
        for (place, observation) in &self.0 {
            if let Some(Observation { literal, expected, actual: Some(actual), .. }) = observation {
                let rewriter = Rewriter { script, line_end, offset: place.start() };
                edits.extend(rewriter.edits(literal, expected, actual).unwrap_or_default());
            }
        }
        let (mut blessed, mut copied) = (String::new(), 0);
        for (place, literal) in edits {
            blessed.extend([&script[copied..place.start()], &literal]);
            copied = place.end();
        }
        blessed + &script[copied..]
    }
}

fn parse_literal(text: &str) -> Option<Expr> {
    let mut parsed = syntax::parse(text);
    match parsed.statements.pop()?.kind {
        StatementKind::Expression(expr) if parsed.errors.is_empty() && is_literal(&expr, text) => {
            Some(expr)
        }
        _ => None,
    }
}

fn is_literal(expr: &Expr, text: &str) -> bool {
    let is_one = |part| is_literal(part, text);
    match &expr.kind {
        ExprKind::Literal(_) => true,
        ExprKind::List(items) => items.iter().all(is_one),
        ExprKind::Map(entries) => entries.iter().all(|(key, value)| is_one(key) && is_one(value)),
        ExprKind::Range(ends) => is_one(&ends.0) && is_one(&ends.1),
        ExprKind::Call(call) => {
            GameKind::ALL.iter().any(|kind| kind.name() == &text[call.name.range()])
                && matches!(&call.arguments[..], [drawing] if drawing.value.as_text().is_some())
        }
        _ => false,
    }
}

struct Rewriter<'a> {
    script: &'a str,
    line_end: &'a str,
    /// Where the literal starts: its tree's spans count from there.
    offset: usize,
}

impl Rewriter<'_> {
    /// The smallest replacements that make a literal spell `actual`; `None` if there are none.
    fn edits(
        &self,
        literal: &Expr,
        expected: &Value,
        actual: &Value,
    ) -> Option<Vec<(Span, String)>> {
        if expected == actual {
            return Some(Vec::new());
        }
        let place = self.place(literal.span);
        let (place, spelling) =
            match (&literal.kind, expected.sequence().zip(actual.sequence()), actual) {
                (ExprKind::List(items), Some((expected, actual)), _)
                    if expected.len() == actual.len() =>
                {
                    let sides = expected.iter().zip(actual.iter());
                    let edits = items
                        .iter()
                        .zip(sides)
                        .map(|(item, (expected, actual))| self.edits(item, &expected, &actual));
                    return edits.collect::<Option<Vec<_>>>().map(|edits| edits.concat());
                }
                (ExprKind::Call(call), _, Value::Board(board))
                    if self.text(self.place(call.name)) == board.kind().name() =>
                {
                    let (place, drawing) =
                        (self.place(call.arguments[0].value.span), formats::drawing(board));
                    (place, self.drawing(&drawing, place))
                }
                _ => (place, self.spelling(actual, place)?),
            };
        let loses_a_comment =
            syntax::tokens(self.text(place)).iter().any(|token| token.kind == TokenKind::Comment);
        (!loses_a_comment && syntax::parse(&spelling).errors.is_empty())
            .then(|| vec![(place, spelling)])
    }

    /// A literal for a value. A board is drawn as a block, also as an item of a list.
    fn spelling(&self, value: &Value, place: Span) -> Option<String> {
        let is_board = |item: &Value| matches!(item, Value::Board(_));
        match value {
            Value::Text(text) => Some(self.string(text, place)),
            Value::Board(board) => {
                let drawing = self.drawing(&formats::drawing(board), place);
                Some(format!("{}({drawing})", board.kind().name()))
            }
            Value::List(items) if !items.is_empty() && items.iter().all(is_board) => {
                let items = items.iter().map(|item| self.spelling(item, place));
                Some(format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", ")))
            }
            _ => value.literal(FileKind::Script.limit() / 2).ok(),
        }
    }

    fn drawing(&self, drawing: &str, place: Span) -> String {
        let is_one_line = drawing.lines().count() == 1 && !self.text(place).contains(['\r', '\n']);
        self.string(if is_one_line { drawing.trim_end() } else { drawing }, place)
    }

    /// A literal for `text`, in the style of the one that it replaces where that can hold it.
    fn string(&self, text: &str, place: Span) -> String {
        let old = self.text(place);
        if old.starts_with('\'') && !text.contains(|c| c == '\'' || needs_escape(c)) {
            return format!("'{text}'");
        }
        let line_start = self.script[..place.start()].rfind(['\r', '\n']).map_or(0, |end| end + 1);
        let old_lines: Vec<&str> =
            old.split(['\r', '\n']).skip(1).filter(|line| !line.trim().is_empty()).collect();
        let (outer, inner) = match old_lines.split_last().filter(|_| !old.starts_with('[')) {
            Some((closing, body)) => (
                indent(closing),
                body.iter().map(|line| indent(line)).min_by_key(|indent| indent.len()),
            ),
            None => (indent(&self.script[line_start..]), None),
        };
        let suits_a_block = !old_lines.is_empty() || text.lines().count() > 1;
        let block = suits_a_block
            .then(|| as_block(text, inner.unwrap_or(&format!("{outer}  ")), outer, self.line_end));
        block.flatten().unwrap_or_else(|| as_quoted(text))
    }

    fn place(&self, span: Span) -> Span {
        Span::new(self.offset + span.start(), self.offset + span.end())
    }

    fn text(&self, place: Span) -> &str {
        &self.script[place.range()]
    }
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
