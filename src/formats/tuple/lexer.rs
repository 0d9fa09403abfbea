//! The tokens of Haskell's `show`, which tuples and results are written in.

use logos::Logos;

use crate::formats::text::Slice;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s\u{feff}\u{200b}\x1a]+")]
#[logos(skip(r"(--|#|%|//)[^\n\r]*", allow_greedy = true))]
#[logos(skip r"\{-([^-]|-+[^-}])*-+\}")]
#[logos(subpattern number = r"[-+−–]?[0-9]+")]
pub(crate) enum TupleToken {
    #[token("(")]
    OpenTuple,
    #[token(")")]
    CloseTuple,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
    #[token(",")]
    Comma,
    /// Numbers and the commas between them are one token, so a list of millions costs no memory.
    #[regex(r"(?&number)(\s*,\s*(?&number))*")]
    Numbers,
    /// Curly quotes come from a PDF, which may also have broken the line between them.
    #[regex(r#""[^"“”„\n\r]*["“”„]"#)]
    #[regex(r#"[“”„][^"“”„]*["“”„]"#)]
    Quoted,
    /// Anything else.
    Unknown,
}

pub(crate) type Lexeme<'a> = (TupleToken, Slice<'a>);

pub(crate) fn lex(text: Slice<'_>) -> impl Iterator<Item = Lexeme<'_>> {
    TupleToken::lexer(text.text)
        .spanned()
        .map(move |(token, range)| (token.unwrap_or(TupleToken::Unknown), text.cut(range)))
}
