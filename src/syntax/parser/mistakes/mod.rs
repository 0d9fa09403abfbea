//! Words a syntax error for the user. Each rule recognises one kind of mistake, and the first that
//! matches gives the message.

mod habits;
mod prompts;

use super::error::ParseError;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::{Token, TokenKind, too_deep};
pub(crate) use prompts::foreign_command;

/// Explains why `tokens`, one whole statement, did not parse.
pub(crate) fn explain(source: &str, tokens: &[Token], failure: ParseError) -> Diagnostic {
    let statement = BrokenStatement { source, tokens, failure };
    if failure.too_deep {
        return too_deep(statement.place());
    }
    let rules = [
        BrokenStatement::foreign_comment,
        BrokenStatement::other_prompt,
        BrokenStatement::bare_path,
        BrokenStatement::broken_string,
        BrokenStatement::lone_bracket,
        BrokenStatement::foreign_keyword,
        BrokenStatement::stray_text,
        BrokenStatement::misused_token,
    ];
    rules.iter().find_map(|rule| rule(&statement)).unwrap_or_else(|| statement.missing_part())
}

struct BrokenStatement<'a> {
    source: &'a str,
    tokens: &'a [Token],
    failure: ParseError,
}

impl<'a> BrokenStatement<'a> {
    /// The token that did not fit; `None` if the statement ended too soon.
    fn found(&self) -> Option<Token> {
        self.tokens.get(self.failure.at).copied()
    }

    fn previous(&self) -> Option<Token> {
        self.tokens[..self.failure.at.min(self.tokens.len())].last().copied()
    }

    fn place(&self) -> Span {
        self.found().or(self.previous()).unwrap_or(self.tokens[0]).span
    }

    /// A token's text, cut to a length that suits a message.
    fn text(&self, token: Token) -> &'a str {
        let line = token.text(self.source).lines().next().unwrap_or_default();
        &line[..line.floor_char_boundary(40)]
    }

    fn error(&self, message: impl Into<String>, label: &str) -> Diagnostic {
        Diagnostic::new(Code::Syntax, message).label(self.place(), label)
    }

    /// Looks on to the end of the line, as an open string swallows the brackets after it.
    fn broken_string(&self) -> Option<Diagnostic> {
        let ahead = self.tokens.iter().skip(self.failure.at);
        ahead.take_while(|token| token.kind != TokenKind::Newline).find_map(|&token| {
            let (message, help) = match token.kind {
                TokenKind::UnclosedString => (
                    "this string has no closing quote",
                    r#"close it on the same line; text of several lines goes between """ and """"#,
                ),
                TokenKind::UnclosedBlockString => ("this block string is never closed", r#"end it with """"#),
                TokenKind::UnclosedHole => (
                    "a `{` in this string is never closed",
                    r"`{…}` puts a value in a string; for a plain brace, write `\{`",
                ),
                TokenKind::BadEscape if self.found() == Some(token) => {
                    let message = format!("`{}` is not a known escape", self.text(token));
                    let help = r#"the escapes are \n \r \t \\ \" \{ \} and \u{e9}; in 'single quotes' a backslash is plain"#;
                    return Some(self.error(message, "here").help(help));
                }
                _ => return None,
            };
            let start = token.span.start();
            let opening = start..start + self.text(token).len();
            Some(Diagnostic::new(Code::Unclosed, message).label(opening, "it starts here").help(help))
        })
    }

    fn lone_bracket(&self) -> Option<Diagnostic> {
        let found = self.found()?;
        let bracket = self.text(found);
        let mate = match bracket {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            ")" => "(",
            "]" => "[",
            _ => "{",
        };
        match found.kind {
            _ if found.is_unclosed => {
                let what = if bracket == "{" { "block".into() } else { format!("`{bracket}`") };
                let error = Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"));
                Some(
                    error
                        .label(found.span, "it opens here")
                        .help(format!("add the missing `{mate}`")),
                )
            }
            TokenKind::UnopenedBracket => Some(
                self.error(format!("this `{bracket}` closes nothing"), "here")
                    .help(format!("remove it, or add the missing `{mate}`")),
            ),
            _ => None,
        }
    }

    /// The last resort: what the statement lacks at this point.
    fn missing_part(&self) -> Diagnostic {
        let wants = |kind| self.failure.wants(kind);
        let Some(previous) = self.previous() else {
            let message = format!("a statement can't start with `{}`", self.text(self.tokens[0]));
            return self
                .error(message, "here")
                .help("to continue on the next line, end the line before with the operator");
        };
        let is_complete = previous.kind.ends_operand()
            || matches!(previous.kind, TokenKind::Break | TokenKind::Continue);
        let (missing, help) = if wants(TokenKind::StringOpen) && !is_complete {
            ("a value", None)
        } else if wants(TokenKind::Name) && !wants(TokenKind::StringOpen) {
            ("a name", None)
        } else if wants(TokenKind::Word) && !wants(TokenKind::StringOpen) {
            ("a name", Some(r#"write it as `import "helpers.pz" as helpers`"#))
        } else if self.tokens[0].kind == TokenKind::Test && wants(TokenKind::Colon) {
            ("`:` and a value", Some(r#"write it as `test "name", runs: 100 { … }`"#))
        } else if self.tokens[0].kind == TokenKind::Test
            && self.found().is_some_and(|it| it.kind == TokenKind::Name)
        {
            ("a comma", Some(r#"write it as `test "name", runs: 100 { … }`"#))
        } else if wants(TokenKind::Assign) && !wants(TokenKind::Comma) {
            ("`=`", Some("write `let n = 0` for a variable, or `fn f(x) { … }` for a function"))
        } else if wants(TokenKind::In) {
            ("`in`", Some("write it as `for x in xs`, or `for [a, b] in pairs`"))
        } else if wants(TokenKind::BraceOpen) {
            ("a block in braces", Some("the statements go between `{` and `}`"))
        } else if wants(TokenKind::ParenOpen) && !wants(TokenKind::StringOpen) {
            ("the list of parameters", Some("write it as `fn name(a, b) { … }`"))
        } else if wants(TokenKind::Colon)
            && !wants(TokenKind::Comma)
            && !wants(TokenKind::SquareClose)
        {
            ("`:` and a value", Some(r#"a map is written `["a": 1, "b": 2]`"#))
        } else if wants(TokenKind::Comma)
            && (wants(TokenKind::ParenClose) || wants(TokenKind::SquareClose))
        {
            ("a comma", None)
        } else {
            let extra = self.found().map_or("this", |found| self.text(found));
            let error = self
                .error(format!("`{extra}` does not fit after `{}`", self.text(previous)), "here");
            return error.help(
                "is an operator missing? Two statements on one line need a `;` between them",
            );
        };
        let message = match previous.kind {
            TokenKind::StringClose => format!("{missing} is missing after the string"),
            _ => format!("{missing} is missing after `{}`", self.text(previous)),
        };
        let mut error = Diagnostic::new(Code::Syntax, message).label(previous.span, "after this");
        error.help = help.map(String::from);
        error
    }
}
