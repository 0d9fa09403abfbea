//! Finds the syntax around the cursor, by inserting a dummy identifier.
//!
//! The letter `x` is inserted at the cursor and the text is resolved. So there is always a word there,
//! and the real parser tells what role it has.

use std::sync::Arc;

use super::callee::Callee;
use super::environment::{Environment, Workspace};
use crate::diagnostic::Span;
use crate::resolve::{Access, Definition, DefinitionKind, Resolution};
use crate::syntax::tree::{Call, StatementKind};
use crate::syntax::{self, SyntaxNode, Token, TokenKind};

const LETTER: &str = "x";

pub(super) struct Cursor {
    pub(super) offset: usize,
    /// Where the word, or the text of the string, that is being typed starts.
    pub(super) start: usize,
    pub(super) typing: Typing,
    pub(super) starts_statement: bool,
    pub(super) is_in_import: bool,
    pub(super) is_test_option: bool,
    /// The innermost command or call around it, within its own statement.
    pub(super) argument: Option<ArgumentPlace>,
    /// The resolution of the text with the dummy letter in it.
    pub(super) resolution: Resolution,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Typing {
    Word,
    /// A string of one line, and the quote that it needs at its end.
    String {
        quote: char,
        is_closed: bool,
    },
    /// A new name, a comment, a number or a block of text, where nothing is completed.
    Other,
}

pub(super) struct ArgumentPlace {
    pub(super) callee: Callee,
    /// The parameters that are still to fill, by index; first the one that it is most likely for.
    pub(super) ahead: Vec<usize>,
    /// It follows `as`, `at`, `apply` or an option's name.
    pub(super) is_labelled: bool,
    /// What is being typed is the whole argument so far.
    pub(super) is_whole: bool,
}

impl Cursor {
    pub(super) fn at(
        text: &str,
        offset: usize,
        environment: &Environment,
        workspace: &dyn Workspace,
    ) -> Self {
        let (text, tokens, index) = with_letter(text, offset);
        let (start, typing, operand) = typing(&text, &tokens, index);
        let resolution = environment.resolve(&text, workspace);
        let script = resolution.script();
        let (mut starts_statement, mut is_in_import, mut call) = (false, false, None);
        let mut is_test_option = false;
        syntax::walk(&script.statements, &mut |node| {
            if !node.span().range().contains(&offset) {
                return false;
            }
            if let SyntaxNode::Statement(statement) = node {
                starts_statement = statement.span.start() == start;
                is_in_import = matches!(statement.kind, StatementKind::Import { .. });
                is_test_option = matches!(&statement.kind, StatementKind::Test(test)
                    if test.options.iter().any(|(label, _)| label.range().contains(&offset)));
                call = None;
            }
            call = node.as_call().filter(|call| call.name.end() <= offset).or(call);
            true
        });
        let is_new_name = script.use_at(offset).is_some_and(|it| it.access == Access::Define);
        Self {
            offset,
            start: start.min(offset),
            typing: if is_new_name { Typing::Other } else { typing },
            starts_statement: starts_statement && typing == Typing::Word,
            is_in_import,
            is_test_option,
            argument: call.and_then(|call| ArgumentPlace::of(call, operand, &resolution)),
            resolution,
        }
    }

    /// Whether this is a top-level variable whose `let` will not have run here.
    pub(super) fn is_before(&self, definition: &Definition) -> bool {
        let script = self.resolution.script();
        let around = script.statements.iter().find(|it| it.span.end() > self.offset);
        matches!(definition.kind, DefinitionKind::Global)
            && Arc::ptr_eq(&definition.source, &script.source)
            && around.is_some_and(|statement| {
                !matches!(statement.kind, StatementKind::Function(_))
                    && statement.span.start() <= definition.span.start()
            })
    }

    /// What has been typed of the word or the string.
    pub(super) fn typed(&self) -> &str {
        &self.resolution.script().source.text[self.start..self.offset]
    }
}

impl ArgumentPlace {
    fn of(call: &Call, operand: Span, resolution: &Resolution) -> Option<Self> {
        let script = resolution.script();
        let callee = Callee::of(script.use_at(call.name.end())?.symbol, resolution)?;
        let earlier = call.arguments.partition_point(|it| it.value.span.end() <= operand.start());
        let own = call.arguments.get(earlier);
        let label = own.and_then(|own| own.label).filter(|label| label.end() <= operand.start());
        let mut ahead = callee.unfilled(&call.arguments[..earlier], &script.source.text);
        if let Some(label) = label {
            let named = callee.labelled(&script.source.text[label.range()]);
            ahead.retain(|&index| named.is_some_and(|named| index >= named));
        }
        let is_whole = own.is_some_and(|own| own.value.span.start() == operand.start());
        Some(Self { callee, ahead, is_labelled: label.is_some(), is_whole })
    }
}

/// The text with the letter at `offset`, its tokens, and which of them holds the letter.
fn with_letter(text: &str, offset: usize) -> (String, Vec<Token>, usize) {
    let inserting = |typed: &str| {
        let text = [&text[..offset], typed, &text[offset..]].concat();
        let tokens = syntax::tokens(&text);
        let index = tokens.partition_point(|token| token.span.end() <= offset);
        (text, tokens, index)
    };
    let (patched, tokens, index) = inserting(LETTER);
    // At the end of a text, the brackets that are open are those around the cursor.
    let closers = tokens.iter().rev().filter(|it| it.is_unclosed && offset == text.len());
    let closers: String = closers.map(|opener| closer_of(opener.text(&patched))).collect();
    match tokens[index].kind {
        TokenKind::UnclosedHole => inserting(&format!("{LETTER}}}\"{closers}")),
        // The cursor is in a number, which a letter would spoil.
        TokenKind::Stray => inserting(&format!("0{closers}")),
        _ if !closers.is_empty() => inserting(&format!("{LETTER}\n{closers}")),
        _ => (patched, tokens, index),
    }
}

fn closer_of(opener: &str) -> char {
    match opener {
        "(" => ')',
        "[" => ']',
        _ => '}',
    }
}

/// Where what is being typed starts, what it is, and its span as an operand.
fn typing(text: &str, tokens: &[Token], index: usize) -> (usize, Typing, Span) {
    let token = tokens[index];
    let string = |opening: Token, is_closed| {
        let first = opening.text(text).chars().next().unwrap_or('"');
        let quote = if matches!(first, '\'' | '‘' | '’') { '\'' } else { '"' };
        let start = opening.span.start() + first.len_utf8();
        (start, Typing::String { quote, is_closed }, opening.span.to(token.span))
    };
    match token.kind {
        TokenKind::UnclosedString => string(token, false),
        TokenKind::RawString => string(token, true),
        TokenKind::StringText => {
            match tokens[..index].iter().rfind(|earlier| earlier.kind != TokenKind::StringText) {
                Some(&opening) if opening.kind == TokenKind::StringOpen => string(opening, true),
                _ => (token.span.start(), Typing::Other, token.span),
            }
        }
        // The word is all of `geometry.ar`, so that only an import's names can match it.
        TokenKind::Word
            if let [.., owner, dot] = tokens[..index]
                && dot.kind == TokenKind::Dot =>
        {
            (owner.span.start(), Typing::Word, owner.span.to(token.span))
        }
        kind if kind.is_word() || matches!(kind, TokenKind::Word | TokenKind::Command) => {
            (token.span.start(), Typing::Word, token.span)
        }
        _ => (token.span.start(), Typing::Other, token.span),
    }
}
