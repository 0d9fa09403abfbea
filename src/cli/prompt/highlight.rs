use anstyle::{AnsiColor, Style};

use crate::assist::{Class, classify};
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

fn style(class: Class) -> Option<Style> {
    Some(match class {
        Class::Keyword => AnsiColor::Magenta.on_default(),
        Class::Command => AnsiColor::BrightBlue.on_default().bold(),
        Class::Player(player) => style_of(player_look(player)),
        Class::Number | Class::Constant => AnsiColor::Cyan.on_default(),
        Class::String => AnsiColor::Green.on_default(),
        Class::Comment => AnsiColor::BrightBlack.on_default(),
        Class::Invalid => AnsiColor::Red.on_default().underline(),
        Class::Function { .. } | Class::Query | Class::Variable | Class::Parameter => return None,
    })
}
