//! Colours the line being typed.

use anstyle::{AnsiColor, Style};

use crate::assist::{TokenClass, classify};
use crate::cli::terminal::{Terminal, style_of};
use crate::diagnostic::Span;
use crate::picture::player_look;
use crate::resolve::Resolution;

/// An input from `start` on, in its colours.
pub(crate) fn highlight(input: &Resolution, start: usize, terminal: Terminal) -> String {
    let text = &input.script().source.text;
    let (mut coloured, mut copied) = (String::new(), start);
    for (span, class) in classify(input) {
        if let Some(style) = style(class).filter(|_| span.end() > start) {
            let span = Span::new(span.start().max(start), span.end());
            coloured
                .extend([&text[copied..span.start()], &terminal.paint(style, &text[span.range()])]);
            copied = span.end();
        }
    }
    coloured + &text[copied..]
}

fn style(class: TokenClass) -> Option<Style> {
    Some(match class {
        TokenClass::Keyword => AnsiColor::Magenta.on_default(),
        TokenClass::Command => AnsiColor::BrightBlue.on_default().bold(),
        TokenClass::Player(player) => style_of(player_look(player)),
        TokenClass::Number | TokenClass::Constant => AnsiColor::Cyan.on_default(),
        TokenClass::String => AnsiColor::Green.on_default(),
        TokenClass::Comment => AnsiColor::BrightBlack.on_default(),
        TokenClass::Invalid => AnsiColor::Red.on_default().underline(),
        TokenClass::Function { .. }
        | TokenClass::Query
        | TokenClass::Variable
        | TokenClass::Parameter => return None,
    })
}
