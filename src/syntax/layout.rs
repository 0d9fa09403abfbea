//! The context-sensitive pass between lexer and parser. It decides all that depends on spaces and
//! line ends, such as `f(x)` against `print (x)`, so that the grammar need not look at either.

use rustc_hash::FxHashSet;

use super::{Token, TokenKind, brackets, lexer::lex, too_deep};
use crate::diagnostic::Diagnostic;

/// A text's tokens, each with the kind that its place gives it.
pub(crate) struct TokenStream {
    /// Comments, line ends and virtual braces included.
    pub tokens: Vec<Token>,
    /// Why they can't be parsed: they nest too deep, or the run was stopped.
    pub fatal: Option<Diagnostic>,
}

/// Every token of a text, however broken it is.
pub(crate) fn tokens(source: &str) -> Vec<Token> {
    let mut tokens = TokenStream::of(source).tokens;
    tokens.retain(|token| !token.span.range().is_empty());
    tokens
}

/// Whether more lines could complete this text.
pub(crate) fn is_unfinished(source: &str) -> bool {
    let tokens = tokens(source);
    let has = |kinds: &[TokenKind]| tokens.iter().any(|token| kinds.contains(&token.kind));
    let last =
        tokens.iter().rfind(|token| !matches!(token.kind, TokenKind::Newline | TokenKind::Comment));
    // Empty lines are the user's way out, after an operator that was not meant as one.
    let goes_on = last.is_some_and(|token| token.kind.needs_more()) && !source.ends_with("\n\n");
    let beyond_repair =
        has(&[TokenKind::UnopenedBracket, TokenKind::UnclosedString, TokenKind::UnclosedHole]);
    let is_open =
        tokens.iter().any(|token| token.is_unclosed) || has(&[TokenKind::UnclosedBlockString]);
    !beyond_repair && (goes_on || is_open)
}

impl TokenStream {
    pub(crate) fn of(source: &str) -> Self {
        let mut tokens = match lex(source) {
            Ok(tokens) => tokens,
            Err(stopped) => return Self { tokens: Vec::new(), fatal: Some(stopped) },
        };
        let fatal = brackets::pair(&mut tokens).map(too_deep);
        let mut tokens = brackets::close_blocks(tokens, source.len());
        mark_try_and_catch(source, &mut tokens);
        Self { tokens: classify(source, tokens), fatal }
    }

    /// What the parser reads: no comments, and only the line ends that end a statement.
    pub(crate) fn significant(mut self) -> Vec<Token> {
        let mut nesting = Nesting::default();
        let mut kept = 0;
        for index in 0..self.tokens.len() {
            let token = self.tokens[index];
            let after_line_end = kept > 0 && self.tokens[kept - 1].kind == TokenKind::Newline;
            let ends_statement = nesting.advance(token);
            match token.kind {
                TokenKind::Comment => continue,
                TokenKind::Newline if after_line_end || !ends_statement => continue,
                TokenKind::Else | TokenKind::Catch | TokenKind::BraceOpen if after_line_end => {
                    kept -= 1;
                }
                _ => {}
            }
            self.tokens[kept] = token;
            kept += 1;
        }
        self.tokens.truncate(kept);
        self.tokens
    }
}

/// Follows the tokens to tell where statements part.
#[derive(Default)]
struct Nesting {
    open: Vec<TokenKind>,
    needs_more: bool,
}

impl Nesting {
    /// Takes in a token, and tells whether a statement may start after it.
    fn advance(&mut self, token: Token) -> bool {
        let kind = token.kind;
        if token.has_closer() {
            self.open.push(kind);
        } else if kind.closes() {
            self.open.pop();
        }
        if !matches!(kind, TokenKind::Newline | TokenKind::Comment) {
            self.needs_more = kind.needs_more();
        }
        (kind.ends_statement() || kind == TokenKind::BraceOpen)
            && !self.needs_more
            && self.open.last().is_none_or(|&innermost| innermost == TokenKind::BraceOpen)
    }
}

/// `try` and `catch` are keywords only in `try { … } catch [NAME] {`, and names anywhere else.
fn mark_try_and_catch(source: &str, tokens: &mut [Token]) {
    let is_code = |token: &Token| !matches!(token.kind, TokenKind::Newline | TokenKind::Comment);
    let is_named = |token: Token, name| token.kind == TokenKind::Name && token.text(source) == name;
    // For each open block, the token before it.
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        if tokens[index].kind == TokenKind::BraceOpen {
            open.push(tokens[..index].iter().rposition(is_code));
        } else if tokens[index].kind == TokenKind::BraceClose
            && let Some(Some(before)) = open.pop()
            && is_named(tokens[before], "try")
            && let mut after = (index + 1..tokens.len()).filter(|&at| is_code(&tokens[at]))
            && let Some(catch) = after.next().filter(|&at| is_named(tokens[at], "catch"))
            && let Some(next) = after.next().map(|at| tokens[at].kind)
            && (next == TokenKind::BraceOpen
                || tokens[catch + 1].kind == TokenKind::Name
                    && after.next().is_some_and(|at| tokens[at].kind == TokenKind::BraceOpen))
        {
            (tokens[before].kind, tokens[catch].kind) = (TokenKind::Try, TokenKind::Catch);
        }
    }
}

/// Makes one name of `geometry.area`, where `geometry` is the name of an import: one of `known`, or
/// one that these tokens give.
pub(super) fn join_imported_names(source: &str, tokens: &mut Vec<Token>, known: &[String]) {
    let mut aliases: FxHashSet<&str> = known.iter().map(String::as_str).collect();
    for statement in tokens.split(|token| token.kind.ends_statement()) {
        if let [Token { kind: TokenKind::Import, .. }, .., word, alias] = statement
            && word.kind == TokenKind::As
        {
            aliases.insert(alias.text(source));
        }
    }
    let mut wants_member = false;
    tokens.dedup_by(|next, name| {
        let is_dot = next.kind == TokenKind::Dot
            && name.kind == TokenKind::Name
            && aliases.contains(name.text(source));
        let joins = std::mem::replace(&mut wants_member, is_dot) || is_dot;
        if joins {
            name.span = name.span.to(next.span);
        }
        joins
    });
}

/// Rewrites the tokens in place; a few runs of them merge into one.
fn classify(source: &str, mut tokens: Vec<Token>) -> Vec<Token> {
    let mut nesting = Nesting::default();
    let (mut starts_statement, mut read, mut written) = (true, 0, 0_usize);
    while let Some(&(mut token)) = tokens.get(read) {
        read += 1;
        let previous = written.checked_sub(1).map(|index| tokens[index]);
        let follows = |kind| previous.is_some_and(|previous| previous.kind == kind);
        let follows_help =
            follows(TokenKind::Command) && previous.is_some_and(|p| p.text(source) == "help");
        let hugs_operand = previous.is_some_and(|p| p.kind.ends_operand() && p.touches(token));
        let rest = &tokens[read..];
        let next = rest.first().map(|next| next.kind);
        token.kind = match token.kind {
            kind if kind.is_word() && (follows(TokenKind::As) || follows(TokenKind::Dot)) => {
                TokenKind::Word
            }
            TokenKind::Stray
                if token.text(source) == "."
                    && hugs_operand
                    && !(follows(TokenKind::Integer) || follows(TokenKind::Decimal))
                    && rest
                        .first()
                        .is_some_and(|&field| field.kind.is_word() && token.touches(field)) =>
            {
                TokenKind::Dot
            }
            kind if kind.is_word() && follows_help => {
                // An error code such as `absent-player` is one word.
                while let [dash, word, ..] = tokens[read..]
                    && dash.kind == TokenKind::Minus
                    && word.kind.is_word()
                    && token.touches(dash)
                    && dash.touches(word)
                {
                    token.span = token.span.to(word.span);
                    read += 2;
                }
                TokenKind::Word
            }
            TokenKind::Not if next == Some(TokenKind::In) => {
                token.span = token.span.to(rest[0].span);
                read += 1;
                TokenKind::NotIn
            }
            TokenKind::Apply if starts_statement => TokenKind::Command,
            TokenKind::Name
                if starts_statement
                    && token.text(source) == "help"
                    && next.is_some_and(TokenKind::is_word) =>
            {
                TokenKind::Command
            }
            TokenKind::Name if starts_statement && starts_arguments(token, rest) => {
                TokenKind::Command
            }
            TokenKind::Name
                if follows(TokenKind::Expect)
                    && token.text(source) == "error"
                    && (next == Some(TokenKind::BraceOpen) || starts_arguments(token, rest)) =>
            {
                TokenKind::ErrorWord
            }
            TokenKind::ParenOpen if hugs_operand || follows(TokenKind::Fn) => TokenKind::CallOpen,
            TokenKind::SquareOpen if hugs_operand => TokenKind::IndexOpen,
            kind => kind,
        };
        starts_statement = nesting.advance(token);
        tokens[written] = token;
        written += 1;
    }
    tokens.truncate(written);
    tokens
}

/// Whether what follows a name makes it a command.
fn starts_arguments(name: Token, rest: &[Token]) -> bool {
    let Some(&first) = rest.first() else { return false };
    let second = rest.get(1);
    match first.kind {
        TokenKind::As | TokenKind::At | TokenKind::Apply => true,
        TokenKind::ParenOpen | TokenKind::SquareOpen => !name.touches(first),
        TokenKind::Minus => {
            !name.touches(first)
                && second.is_some_and(|&second| {
                    first.touches(second)
                        && !matches!(second.kind, TokenKind::Newline | TokenKind::Comment)
                })
        }
        TokenKind::Not => second.is_none_or(|second| second.kind != TokenKind::In),
        // Broken operands count too, so that the report is about them.
        kind => {
            kind.starts_operand()
                || matches!(kind, TokenKind::UnclosedString | TokenKind::UnclosedHole)
        }
    }
}
