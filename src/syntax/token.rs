//! Tokens, and the logos patterns that recognise them.

use logos::Logos;

use crate::diagnostic::Span;

pub(crate) const KEYWORDS: &[&str] = &[
    "let", "fn", "return", "if", "else", "for", "in", "while", "break", "continue", "and", "or",
    "not", "true", "false", "none", "test", "expect", "with", "capture", "import", "as", "at",
    "apply", "up", "down", "left", "right",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// It is an opening bracket that the text never closes.
    pub is_unclosed: bool,
}

impl Token {
    pub(crate) const fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, is_unclosed: false }
    }

    /// Whether it opens what a later token closes. A block always is, if only by a virtual `}`.
    pub(crate) fn has_closer(self) -> bool {
        self.kind.opens() && (!self.is_unclosed || self.kind == TokenKind::BraceOpen)
    }

    pub(crate) fn text(self, source: &str) -> &str {
        &source[self.span.range()]
    }

    pub(crate) fn touches(self, next: Self) -> bool {
        self.span.end() == next.span.start()
    }
}

/// Curly quotes and the typeset minus count as the plain ones: word processors put them in.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\f\u{a0}\u{200b}\u{feff}]+")]
#[rustfmt::skip]
pub(crate) enum TokenKind {
    #[regex(r"\r\n|\r|\n")] Newline,
    #[regex(r"#[^\r\n]*", allow_greedy = true)] Comment,

    #[regex(r"[\p{L}_][\p{L}\p{M}0-9_]*")] Name,
    #[regex(r"[0-9][0-9_]*")] Integer,
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*([eE][+-]?[0-9]+)?|[eE][+-]?[0-9]+)", priority = 10)] Decimal,
    #[regex(r"[pP][1-9]", priority = 10)] Player,
    #[regex(r"[rR][0-9]+[cC][0-9]+", priority = 10)] Cell,
    #[regex(r"up|down|left|right", priority = 10)] Direction,
    #[regex(r"'[^'\r\n]*'|[‘’][^'‘’\r\n]*['‘’]")] RawString,
    #[regex(r#""""|[“”„]{3}"#)] BlockString,
    #[regex(r#"["“”„]"#)] StringOpen,

    #[token("let")] Let,
    #[token("fn")] Fn,
    #[token("return")] Return,
    #[token("if")] If,
    #[token("else")] Else,
    #[token("for")] For,
    #[token("in")] In,
    #[token("while")] While,
    #[token("break")] Break,
    #[token("continue")] Continue,
    #[token("and")] And,
    #[token("or")] Or,
    #[token("not")] Not,
    #[token("true")] True,
    #[token("false")] False,
    #[token("none")] None,
    #[token("test")] Test,
    #[token("expect")] Expect,
    #[token("with")] With,
    #[token("capture")] Capture,
    #[token("import")] Import,
    #[token("as")] As,
    #[token("at")] At,
    #[token("apply")] Apply,

    #[token("+")] Plus,
    #[regex("[-−]")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("%")] Percent,
    #[token("..")] Dots,
    #[token("==")] Equal,
    #[token("!=")] Unequal,
    #[token("<")] Less,
    #[token("<=")] AtMost,
    #[token(">")] Greater,
    #[token(">=")] AtLeast,
    #[token("=")] Assign,
    #[token("+=")] PlusAssign,
    #[token("-=")] MinusAssign,
    #[token(",")] Comma,
    #[token(":")] Colon,
    #[token(";")] Semicolon,
    #[token("(")] ParenOpen,
    #[token(")")] ParenClose,
    #[token("[")] SquareOpen,
    #[token("]")] SquareClose,
    #[token("{")] BraceOpen,
    #[token("}")] BraceClose,

    /// Text with no meaning. Other languages' operators are kept whole, to be named in the report.
    #[regex(r"&&|\|\||//|/\*|\*\*|\+\+|[*/%:]=|[=!]==|[=-]>|<>|\.\.[.=<]")]
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*)?[a-zA-Z][a-zA-Z0-9_]*")]
    Stray,
    #[regex(r"'[^'\r\n]*|[‘’][^'‘’\r\n]*", allow_greedy = true)] UnclosedString,

    // From the lexer, inside and about strings.
    StringText, StringClose, HoleOpen, HoleClose, BadEscape, UnclosedHole, UnclosedBlockString,
    // From `brackets`.
    UnopenedBracket,
    // From `layout`, where a token's meaning depends on its neighbours.
    Command, Word, ErrorWord, Try, Catch, Dot, NotIn, CallOpen, IndexOpen,
}

impl TokenKind {
    pub(crate) const fn is_keyword(self) -> bool {
        (Self::Let as u8 <= self as u8) && (self as u8 <= Self::Apply as u8)
    }

    pub(crate) const fn is_word(self) -> bool {
        self.is_keyword()
            || matches!(self, Self::Name | Self::Player | Self::Cell | Self::Direction)
    }

    /// Whether a statement must continue after this, even past the end of the line.
    pub(crate) const fn needs_more(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Not | Self::In | Self::NotIn)
            || (Self::Plus as u8 <= self as u8) && (self as u8 <= Self::Comma as u8)
    }

    pub(crate) const fn opens(self) -> bool {
        matches!(
            self,
            Self::ParenOpen
                | Self::CallOpen
                | Self::SquareOpen
                | Self::IndexOpen
                | Self::BraceOpen
                | Self::HoleOpen
        )
    }

    pub(crate) const fn closes(self) -> bool {
        matches!(self, Self::ParenClose | Self::SquareClose | Self::BraceClose | Self::HoleClose)
    }

    pub(crate) const fn ends_statement(self) -> bool {
        matches!(self, Self::Newline | Self::Semicolon | Self::BraceClose)
    }

    /// A whole operand in one token.
    const fn is_atom(self) -> bool {
        matches!(
            self,
            Self::Name
                | Self::Integer
                | Self::Decimal
                | Self::Player
                | Self::Cell
                | Self::Direction
                | Self::RawString
                | Self::BlockString
                | Self::True
                | Self::False
                | Self::None
        )
    }

    /// `-` is left out: only the space around it tells whether it starts an operand.
    pub(crate) const fn starts_operand(self) -> bool {
        self.is_atom()
            || matches!(
                self,
                Self::StringOpen
                    | Self::ParenOpen
                    | Self::SquareOpen
                    | Self::Not
                    | Self::If
                    | Self::With
                    | Self::Capture
                    | Self::Try
                    | Self::Fn
            )
    }

    pub(crate) const fn ends_operand(self) -> bool {
        self.is_atom() || self.closes() || matches!(self, Self::StringClose | Self::Word)
    }
}
