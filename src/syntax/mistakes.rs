//! Puts a syntax error into the user's words. Each rule knows one kind of slip; the first that
//! recognises the statement speaks.

use super::parser::Stuck;
use super::{Kind, Token, too_deep};
use crate::diagnostic::{Code, Diagnostic, Span, nearest};

/// Explains why `tokens`, one whole statement, did not parse.
pub fn explain(source: &str, tokens: &[Token], stuck: Stuck) -> Diagnostic {
    let statement = Broken { source, tokens, stuck };
    if stuck.too_deep {
        return too_deep(statement.place());
    }
    let rules = [
        Broken::foreign_comment,
        Broken::bare_path,
        Broken::broken_string,
        Broken::lone_bracket,
        Broken::foreign_keyword,
        Broken::stray_text,
        Broken::misused_token,
    ];
    rules.iter().find_map(|rule| rule(&statement)).unwrap_or_else(|| statement.missing_part())
}

struct Broken<'a> {
    source: &'a str,
    tokens: &'a [Token],
    stuck: Stuck,
}

impl<'a> Broken<'a> {
    /// The token that did not fit; `None` if the statement ended too soon.
    fn found(&self) -> Option<Token> {
        self.tokens.get(self.stuck.at).copied()
    }

    fn previous(&self) -> Option<Token> {
        self.tokens[..self.stuck.at.min(self.tokens.len())].last().copied()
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

    fn foreign_comment(&self) -> Option<Diagnostic> {
        let start = self.tokens[0].span.start();
        let mark = ["//", "/*", "--", "%"]
            .into_iter()
            .find(|mark| self.source[start..].starts_with(mark))?;
        let error = Diagnostic::new(Code::Syntax, format!("`{mark}` does not start a comment"));
        Some(error.label(start..start + mark.len(), "here").help("a comment starts with `#`"))
    }

    fn bare_path(&self) -> Option<Diagnostic> {
        let &[command, first, ..] = self.tokens else { return None };
        let takes_arguments = matches!(command.kind, Kind::Command | Kind::Name | Kind::Import);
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

    /// Looks at the whole statement, as an open string swallows the brackets after it.
    fn broken_string(&self) -> Option<Diagnostic> {
        self.tokens.iter().find_map(|&token| {
            let (message, help) = match token.kind {
                Kind::UnclosedString => (
                    "this string has no closing quote",
                    r#"close it on the same line; text of several lines goes between """ and """"#,
                ),
                Kind::UnclosedBlockString => ("this block string is never closed", r#"end it with """"#),
                Kind::UnclosedHole => (
                    "a `{` in this string is never closed",
                    r"`{…}` puts a value in a string; for a plain brace, write `\{`",
                ),
                Kind::BadEscape if self.found() == Some(token) => {
                    let message = format!("`{}` is no escape", self.text(token));
                    let help = r#"the escapes are \n \t \\ \" \{ \}; in 'single quotes' a backslash is plain"#;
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
            Kind::UnclosedBracket => {
                let what = if bracket == "{" { "block".into() } else { format!("`{bracket}`") };
                let error = Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"));
                Some(
                    error
                        .label(found.span, "it opens here")
                        .help(format!("add the missing `{mate}`")),
                )
            }
            Kind::UnopenedBracket => Some(
                self.error(format!("this `{bracket}` closes nothing"), "here")
                    .help(format!("remove it, or add the missing `{mate}`")),
            ),
            _ => None,
        }
    }

    fn foreign_keyword(&self) -> Option<Diagnostic> {
        let first = self.tokens[0];
        let word = matches!(first.kind, Kind::Command | Kind::Name).then(|| self.text(first))?;
        let keyword = match word {
            "var" | "const" | "local" | "val" | "int" | "set" => "let",
            "def" | "function" | "func" | "fun" | "define" => "fn",
            "elif" | "elsif" | "elseif" => "else if",
            "foreach" => "for",
            "assert" => "expect",
            _ => nearest(word, ["let", "for", "while", "else", "test", "expect", "with", "return"])
                .filter(|_| first.kind == Kind::Command)?,
        };
        let error = Diagnostic::new(Code::Syntax, format!("no statement starts with `{word}`"));
        Some(error.label(first.span, "here").help(format!("did you mean `{keyword}`?")))
    }

    fn stray_text(&self) -> Option<Diagnostic> {
        let text = self.text(self.found().filter(|found| found.kind == Kind::Stray)?);
        let help = match text {
            "&&" | "&" => "write `and`",
            "||" | "|" => "write `or`",
            "!" => "write `not`",
            "===" => "write `==`",
            "!==" | "<>" | "≠" => "write `!=`",
            "/=" => "write `!=` for \"not equal\", or `x = x / n` to divide",
            "*=" | "%=" => "only `+=` and `-=` exist: write it out, as in `x = x * 2`",
            ":=" => "write `let x = …` for a new variable, and `x = …` to change it",
            "++" => "write `n += 1` to count up, and `a + b` to join",
            "//" | "/*" => "a comment starts with `#`, and `/` already rounds down",
            "**" | "^" => "there is no power operator: multiply instead",
            "..." | "..=" | "..<" => "a range is written `1..4`, and holds both ends",
            "." => "values have no fields or methods: call a function, as in `len(xs)`",
            "?" if self.stuck.at == 0 => "type `help`",
            "?" => "write `if condition { a } else { b }`",
            "–" | "—" => "this is a typeset dash: type `-`",
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => {
                let error = self.error(format!("`{text}` is not an integer"), "here");
                return Some(
                    error.help("pz has only whole numbers, and a name can't start with a digit"),
                );
            }
            _ => "remove it, or put it in quotes if it is text",
        };
        Some(self.error(format!("`{text}` has no meaning in pz"), "here").help(help))
    }

    fn misused_token(&self) -> Option<Diagnostic> {
        let (found, stuck) = (self.found()?, self.stuck);
        let text = self.text(found);
        let previous = self.previous().map(|previous| previous.kind);
        let wants_name = stuck.wants(Kind::Name) && !stuck.wants(Kind::StringOpen);
        let is_assigned =
            self.tokens.get(stuck.at + 1).is_some_and(|next| next.kind == Kind::Assign);
        let (message, help): (String, String) = match found.kind {
            kind if kind.is_word() && (wants_name || is_assigned && kind != Kind::Name) => (
                format!("`{text}` is reserved, so it can't be a name"),
                format!("pick another, such as `my_{text}`"),
            ),
            Kind::Assign
                if previous == Some(Kind::SquareClose) && self.tokens[0].kind == Kind::Command =>
            {
                (
                    "an index takes no space before its bracket".into(),
                    "write it as `xs[1] = …`".into(),
                )
            }
            Kind::Assign if previous.is_some_and(Kind::ends_operand) && !stuck.wants(Kind::In) => (
                "`=` gives a variable a value; it does not compare".into(),
                if stuck.wants(Kind::Colon) {
                    "write `==` to compare, or `name: value` for an option"
                } else {
                    "write `==` to compare"
                }
                .into(),
            ),
            Kind::Colon if stuck.wants(Kind::BraceOpen) => (
                "a block goes in braces, not after a colon".into(),
                "write it as `if n > 0 { print n }`".into(),
            ),
            Kind::Colon if stuck.wants(Kind::SquareClose) && stuck.wants(Kind::Dots) => (
                "a colon does not belong here".into(),
                "a slice is written `xs[2..4]`, and in a map every entry has a key".into(),
            ),
            Kind::Direction if previous == Some(Kind::Player) && stuck.at == 1 => (
                "a move needs its command".into(),
                format!("write `slide {} {text}`", self.text(self.tokens[0])),
            ),
            Kind::At if stuck.at == 1 => {
                ("a move needs its command".into(), "write it as `place 3 at r1c2`".into())
            }
            Kind::Else => {
                ("this `else` has no `if`".into(), "`else` follows the `}` of an `if`".into())
            }
            Kind::BraceOpen if stuck.wants(Kind::StringOpen) && !self.lacks_heading() => (
                "braces hold statements, not values".into(),
                r#"a list is written `[1, 2]`, and a map `["a": 1]`"#.into(),
            ),
            Kind::ParenOpen if previous == Some(Kind::For) => (
                "a `for` loop takes no parentheses".into(),
                "write it as `for i in 1..9 { … }`".into(),
            ),
            Kind::ParenOpen | Kind::SquareOpen if previous == Some(Kind::Name) => (
                format!("a space stands before this `{text}`"),
                "write `f(x)` and `xs[1]` with no space".into(),
            ),
            Kind::HoleClose if previous == Some(Kind::HoleOpen) => (
                "`{}` in a string needs a value inside".into(),
                r"write `{name}`, or `\{\}` for plain braces".into(),
            ),
                        Kind::Comma if self.tokens[0].kind == Kind::ParenOpen && stuck.wants(Kind::ParenClose) => (
                "this looks like a puzzle, not a statement".into(),
                r#"to load it, put it between `load maze("""` and `""")`, or `sudoku` likewise"#.into(),
            ),
            Kind::Comma if stuck.wants(Kind::ParenClose)
                    && !stuck.wants(Kind::Comma)
                    && !stuck.wants(Kind::StringOpen) =>
            {
                ("parentheses hold one value".into(), "a pair is a list: `[a, b]`".into())
            }
            _ => return None,
        };
        Some(self.error(message, "here").help(help))
    }

    fn lacks_heading(&self) -> bool {
        self.previous().is_some_and(|previous| {
            !matches!(previous.kind, Kind::Assign | Kind::Comma | Kind::Command)
                && !previous.kind.opens()
        })
    }

    /// The last resort: what the statement lacks at this point.
    fn missing_part(&self) -> Diagnostic {
        let wants = |kind| self.stuck.wants(kind);
        let Some(previous) = self.previous() else {
            let message = format!("a statement can't start with `{}`", self.text(self.tokens[0]));
            return self
                .error(message, "here")
                .help("to go on in the next line, end the line before with the operator");
        };
        let is_complete =
            previous.kind.ends_operand() || matches!(previous.kind, Kind::Break | Kind::Continue);
        let (missing, help) = if wants(Kind::StringOpen) && !is_complete {
            ("a value", None)
        } else if wants(Kind::Name) && !wants(Kind::StringOpen) {
            ("a name", None)
        } else if wants(Kind::Assign) {
            ("`=`", Some("write it as `let n = 0`"))
        } else if wants(Kind::In) {
            ("`in`", Some("write it as `for x in xs`, or `for [a, b] in pairs`"))
        } else if wants(Kind::BraceOpen) {
            ("a block in braces", Some("the statements go between `{` and `}`"))
        } else if wants(Kind::ParenOpen) && !wants(Kind::StringOpen) {
            ("the list of parameters", Some("write it as `fn name(a, b) { … }`"))
        } else if wants(Kind::Colon) && !wants(Kind::Comma) && !wants(Kind::SquareClose) {
            ("`:` and a value", Some(r#"a map is written `["a": 1, "b": 2]`"#))
        } else if wants(Kind::Comma) && (wants(Kind::ParenClose) || wants(Kind::SquareClose)) {
            ("a comma", None)
        } else {
            let extra = self.found().map_or("this", |found| self.text(found));
            let error = self
                .error(format!("`{extra}` does not fit after `{}`", self.text(previous)), "here");
            return error.help(
                "is an operator missing? Two statements on one line need a `;` between them",
            );
        };
        let message = format!("{missing} is missing after `{}`", self.text(previous));
        let mut error = Diagnostic::new(Code::Syntax, message).label(previous.span, "after this");
        error.help = help.map(String::from);
        error
    }
}
