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
            "from" | "require" | "include" => "import",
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
            "?" if !self.rest_of_line().contains(':') => "remove it; `help WORD` explains a word",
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
        use TokenKind::*;
        let (found, failure) = (self.found()?, self.failure);
        let text = self.text(found);
        let previous = self.previous().map_or(Newline, |previous| previous.kind);
        let wants_name = failure.wants(Name) && !failure.wants(StringOpen);
        let is_assigned = self.tokens.get(failure.at + 1).is_some_and(|next| next.kind == Assign);
        let (first, wants) = (self.tokens[0], |kind| failure.wants(kind));
        let (message, help): (&str, &str) = match (previous, found.kind) {
            (_, kind) if kind.is_word() && (wants_name || is_assigned && kind != Name) => (
                &format!("`{text}` is reserved, so it can't be a name"),
                &format!("pick another, such as `my_{text}`"),
            ),
            (SquareClose, Assign) if first.kind == Command => {
                ("an index takes no space before its bracket", "write it as `xs[1] = …`")
            }
            (_, Assign) if previous.ends_operand() && !wants(In) => (
                "`=` gives a variable a value; it does not compare",
                match wants(Colon) {
                    true => "write `==` to compare, or `name: value` for an option",
                    false => "write `==` to compare",
                },
            ),
            (Dots, SquareClose) => {
                ("a range needs both of its ends", "to slice to the end, write `xs[2..-1]`")
            }
            (IndexOpen, Dots) => {
                ("a range needs both of its ends", "to slice from the start, write `xs[1..3]`")
            }
            (_, Colon) if wants(HoleClose) => (
                "a value in a string takes no format after it",
                r#"pad it with `"{align(n, 10, left)}"`, or shorten it with `"{round(x, 2)}"`"#,
            ),
            (Fn, BraceOpen) => (
                "a function needs its parentheses, even with no parameter",
                "write it as `fn() { … }`",
            ),
            (Fn, Name) => ("a function that is a value has no name", "write it as `fn(x) { … }`"),
            (_, Colon) if wants(BraceOpen) => {
                ("a block goes in braces, not after a colon", "write it as `if n > 0 { print n }`")
            }
            (_, Colon) if wants(SquareClose) && wants(Dots) => (
                "a colon does not belong here",
                "a slice is written `xs[2..4]`, and in a map every entry has a key",
            ),
            (Player, Direction) if failure.at == 1 => {
                ("a move needs its command", &format!("write `slide {} {text}`", self.text(first)))
            }
            (_, At) if failure.at == 1 => {
                ("a move needs its command", "write it as `place 3 at r1c2`")
            }
            (_, BraceOpen) if self.previous().is_some_and(|word| self.text(word) == "try") => {
                ("this `try` has no `catch`", "write it as `try { … } catch e { … }`")
            }
            (_, Else) => ("this `else` has no `if`", "`else` follows the `}` of an `if`"),
            (_, BraceOpen)
                if self.previous().is_some_and(|it| self.text(it) == "print")
                    || wants(StringOpen)
                        && (matches!(previous, Newline | Assign | Comma | Command)
                            || previous.opens()) =>
            {
                (
                    "braces hold statements, not values",
                    r#"a list is written `[1, 2]`, and a map `["a": 1]`"#,
                )
            }
            (For, ParenOpen) => {
                ("a `for` loop takes no parentheses", "write it as `for i in 1..9 { … }`")
            }
            (Name, ParenOpen | SquareOpen) => (
                &format!("a space stands before this `{text}`"),
                "write `f(x)` and `xs[1]` with no space",
            ),
            (HoleOpen, HoleClose) => (
                "`{}` in a string needs a value inside",
                r"write `{name}`, or `\{\}` for plain braces",
            ),
            (_, Comma) if first.kind == ParenOpen && wants(ParenClose) => (
                "this looks like a puzzle, not a statement",
                r#"to load it, put it between `load maze("""` and `""")`, or `sudoku` likewise"#,
            ),
            (_, Comma) if wants(ParenClose) && !wants(Comma) && !wants(StringOpen) => {
                ("parentheses hold one value", "a pair is a list: `[a, b]`")
            }
            _ => return Option::None,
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
}
