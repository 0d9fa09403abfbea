//! The slips of people who are used to a shell or to another language.

use super::BrokenStatement;
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::syntax::TokenKind;

impl BrokenStatement<'_> {
    pub(super) fn foreign_comment(&self) -> Option<Diagnostic> {
        let start = self.tokens[0].span.start();
        let mark = ["//", "/*", "--", "%"]
            .into_iter()
            .find(|mark| self.source[start..].starts_with(mark))?;
        let error = Diagnostic::new(Code::Syntax, format!("`{mark}` does not start a comment"));
        Some(error.label(start..start + mark.len(), "here").help("a comment starts with `#`"))
    }

    pub(super) fn bare_path(&self) -> Option<Diagnostic> {
        let &[command, first, ..] = self.tokens else { return None };
        let takes_arguments =
            matches!(command.kind, TokenKind::Command | TokenKind::Name | TokenKind::Import);
        let rest = &self.source[first.span.start()..self.tokens.last()?.span.end()];
        let path = rest.split(char::is_whitespace).next()?;
        let is_plain = path.chars().all(|c| c.is_alphanumeric() || r"_-./\~:".contains(c));
        let has_extension = path.rsplit_once('.').is_some_and(|(stem, extension)| {
            !stem.is_empty() && !stem.ends_with('.') && extension.starts_with(char::is_alphabetic)
        });
        let has_folder = path.len() > 1 && path.contains(['/', '\\']);
        let span = Span::new(first.span.start(), first.span.start() + path.len());
        let is_the_trouble = self.place().start() < span.end() && self.text(command) != "print";
        if !(takes_arguments
            && !command.touches(first)
            && is_plain
            && (has_extension || has_folder)
            && is_the_trouble)
        {
            return None;
        }
        let quote = if path.contains('\\') { '\'' } else { '"' };
        let fixed = format!("write `{} {quote}{path}{quote}`", self.text(command));
        Some(
            Diagnostic::new(Code::Syntax, "a path needs quotes")
                .label(span, "this looks like a path")
                .help(fixed),
        )
    }

    pub(super) fn foreign_keyword(&self) -> Option<Diagnostic> {
        let first = self.tokens[0];
        let word =
            matches!(first.kind, TokenKind::Command | TokenKind::Name).then(|| self.text(first))?;
        let keyword = match word {
            "var" | "const" | "local" | "val" | "int" | "set" => "let",
            "def" | "lambda" | "function" | "func" | "fun" | "define" => "fn",
            "elif" | "elsif" | "elseif" => "else if",
            "foreach" => "for",
            "assert" => "expect",
            _ => nearest(word, ["let", "for", "while", "else", "test", "expect", "with", "return"])
                .filter(|_| first.kind == TokenKind::Command)?,
        };
        let error = Diagnostic::new(Code::Syntax, format!("no statement starts with `{word}`"));
        Some(error.label(first.span, "here").help(format!("did you mean `{keyword}`?")))
    }

    pub(super) fn stray_text(&self) -> Option<Diagnostic> {
        let text = self.text(self.found().filter(|found| found.kind == TokenKind::Stray)?);
        let help = match text {
            "&&" | "&" => "write `and`",
            "|" if self.rest_of_line().contains("<-") => {
                "a list comprehension is written `[x * 2 for x in xs if x > 0]`"
            }
            "||" | "|" => "write `or`",
            "!" if self.rest_of_line().starts_with("!!") => "an item is written `xs[i]`, from 1",
            "\\" if self.rest_of_line().contains("->") => "a function is written `fn(x) { x + 1 }`",
            "$" => "write a variable's name alone, and a call as `f(x)`",
            "!" => "write `not`",
            "===" => "write `==`",
            "!==" | "<>" | "≠" => "write `!=`",
            "/=" => "write `!=` for \"not equal\", or `x = x / n` to divide",
            "*=" | "%=" => "only `+=` and `-=` exist: write it out, as in `x = x * 2`",
            ":=" => "write `let x = …` for a new variable, and `x = …` to change it",
            "++" => "write `n += 1` to count up, and `a + b` to join",
            "//" | "/*" => "a comment starts with `#`, and `/` already rounds down",
            "**" | "^" => "write `pow(x, n)`",
            "..." | "..=" | "..<" => "a range is written `1..4`, and holds both ends",
            "=>" | "->" => "a function is written `fn(x) { x + 1 }`",
            "." if self.is_beside_digits() => {
                "a decimal has digits on both sides of its point: `0.5`, `2.0`"
            }
            "." => "a map's field is written `m.name`, with no spaces",
            "?" if self.failure.at == 0 => "type `help`",
            "?" => "write `if condition { a } else { b }`",
            "–" | "—" => "this is a typeset dash: type `-`",
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => {
                let error = self.error(format!("`{text}` is not a number"), "here");
                return Some(error.help("a name can't start with a digit; to multiply, write `*`"));
            }
            _ => "remove it, or put it in quotes if it is text",
        };
        Some(self.error(format!("`{text}` has no meaning in pz"), "here").help(help))
    }

    pub(super) fn misused_token(&self) -> Option<Diagnostic> {
        let (found, failure) = (self.found()?, self.failure);
        let text = self.text(found);
        let previous = self.previous().map(|previous| previous.kind);
        let wants_name = failure.wants(TokenKind::Name) && !failure.wants(TokenKind::StringOpen);
        let is_assigned =
            self.tokens.get(failure.at + 1).is_some_and(|next| next.kind == TokenKind::Assign);
        let (message, help): (String, String) = match found.kind {
            kind if kind.is_word() && (wants_name || is_assigned && kind != TokenKind::Name) => (
                format!("`{text}` is reserved, so it can't be a name"),
                format!("pick another, such as `my_{text}`"),
            ),
            TokenKind::Assign
                if previous == Some(TokenKind::SquareClose) && self.tokens[0].kind == TokenKind::Command =>
            {
                (
                    "an index takes no space before its bracket".into(),
                    "write it as `xs[1] = …`".into(),
                )
            }
            TokenKind::Assign if previous.is_some_and(TokenKind::ends_operand) && !failure.wants(TokenKind::In) => (
                "`=` gives a variable a value; it does not compare".into(),
                if failure.wants(TokenKind::Colon) {
                    "write `==` to compare, or `name: value` for an option"
                } else {
                    "write `==` to compare"
                }
                .into(),
            ),
            TokenKind::SquareClose if previous == Some(TokenKind::Dots) => (
                "a range needs both of its ends".into(),
                "to slice to the end, write `xs[2..-1]`".into(),
            ),
            TokenKind::Dots if previous == Some(TokenKind::IndexOpen) => (
                "a range needs both of its ends".into(),
                "to slice from the start, write `xs[1..3]`".into(),
            ),
            TokenKind::Colon if failure.wants(TokenKind::HoleClose) => (
                "a value in a string takes no format after it".into(),
                r#"pad it with `"{align(n, 10, left)}"`, or shorten it with `"{round(x, 2)}"`"#.into(),
            ),
            TokenKind::BraceOpen if previous == Some(TokenKind::Fn) => (
                "a function needs its parentheses, even with no parameter".into(),
                "write it as `fn() { … }`".into(),
            ),
            TokenKind::Name if previous == Some(TokenKind::Fn) => (
                "a function that is a value has no name".into(),
                "write it as `fn(x) { … }`".into(),
            ),
            TokenKind::Colon if failure.wants(TokenKind::BraceOpen) => (
                "a block goes in braces, not after a colon".into(),
                "write it as `if n > 0 { print n }`".into(),
            ),
            TokenKind::Colon if failure.wants(TokenKind::SquareClose) && failure.wants(TokenKind::Dots) => (
                "a colon does not belong here".into(),
                "a slice is written `xs[2..4]`, and in a map every entry has a key".into(),
            ),
            TokenKind::Direction if previous == Some(TokenKind::Player) && failure.at == 1 => (
                "a move needs its command".into(),
                format!("write `slide {} {text}`", self.text(self.tokens[0])),
            ),
            TokenKind::At if failure.at == 1 => {
                ("a move needs its command".into(), "write it as `place 3 at r1c2`".into())
            }
            TokenKind::BraceOpen if self.previous().is_some_and(|word| self.text(word) == "try") => (
                "this `try` has no `catch`".into(),
                "write it as `try { … } catch e { … }`".into(),
            ),
            TokenKind::Else => {
                ("this `else` has no `if`".into(), "`else` follows the `}` of an `if`".into())
            }
            TokenKind::BraceOpen if failure.wants(TokenKind::StringOpen) && !self.lacks_heading() => (
                "braces hold statements, not values".into(),
                r#"a list is written `[1, 2]`, and a map `["a": 1]`"#.into(),
            ),
            TokenKind::ParenOpen if previous == Some(TokenKind::For) => (
                "a `for` loop takes no parentheses".into(),
                "write it as `for i in 1..9 { … }`".into(),
            ),
            TokenKind::ParenOpen | TokenKind::SquareOpen if previous == Some(TokenKind::Name) => (
                format!("a space stands before this `{text}`"),
                "write `f(x)` and `xs[1]` with no space".into(),
            ),
            TokenKind::HoleClose if previous == Some(TokenKind::HoleOpen) => (
                "`{}` in a string needs a value inside".into(),
                r"write `{name}`, or `\{\}` for plain braces".into(),
            ),
            TokenKind::Comma if self.tokens[0].kind == TokenKind::ParenOpen && failure.wants(TokenKind::ParenClose) => (
                "this looks like a puzzle, not a statement".into(),
                r#"to load it, put it between `load maze("""` and `""")`, or `sudoku` likewise"#.into(),
            ),
            TokenKind::Comma if failure.wants(TokenKind::ParenClose)
                    && !failure.wants(TokenKind::Comma)
                    && !failure.wants(TokenKind::StringOpen) =>
            {
                ("parentheses hold one value".into(), "a pair is a list: `[a, b]`".into())
            }
            _ => return None,
        };
        Some(self.error(message, "here").help(help))
    }

    fn rest_of_line(&self) -> &str {
        self.source[self.place().start()..].lines().next().unwrap_or_default()
    }

    fn is_beside_digits(&self) -> bool {
        let (before, after) = self.source.split_at(self.place().start());
        let is_digit = |c: char| c.is_ascii_digit();
        after[1..].starts_with(is_digit) && !before.ends_with(char::is_alphanumeric)
            || self.previous().is_some_and(|previous| previous.kind == TokenKind::Integer)
    }

    fn lacks_heading(&self) -> bool {
        self.previous().is_some_and(|previous| {
            !matches!(previous.kind, TokenKind::Assign | TokenKind::Comma | TokenKind::Command)
                && !previous.kind.opens()
        })
    }
}
