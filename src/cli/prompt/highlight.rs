use anstyle::{AnsiColor, Style};

use crate::assist::{Class, classify};
use crate::cli::terminal::{Terminal, style_of};
use crate::picture::player_look;
use crate::resolve::Resolution;

/// An input in its colours.
pub fn highlight(input: &Resolution, terminal: Terminal) -> String {
    let text = &input.script().source.text;
    let (mut coloured, mut copied) = (String::new(), 0);
    for (span, class) in classify(input) {
        if let Some(style) = style(class) {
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
