use anstyle::{AnsiColor, Style};

use crate::cli::terminal::{Terminal, style_of};
use crate::library::LIBRARY;
use crate::picture::player_look;
use crate::rules::Player;
use crate::syntax::{self, Kind};

/// Colours the tokens of the real lexer.
pub fn highlight(line: &str, terminal: Terminal) -> String {
    let (mut coloured, mut copied) = (String::new(), 0);
    for token in syntax::tokens(line) {
        if let Some(style) = style(token.kind, token.text(line)) {
            coloured.extend([
                &line[copied..token.span.start()],
                &terminal.paint(style, token.text(line)),
            ]);
            copied = token.span.end();
        }
    }
    coloured + &line[copied..]
}

fn style(kind: Kind, text: &str) -> Option<Style> {
    use Kind::*;
    Some(match kind {
        Command | Name if LIBRARY.command(text).is_some() => {
            AnsiColor::BrightBlue.on_default().bold()
        }
        Player => style_of(player_look(self::Player::new(text[1..].parse().ok()?)?)),
        Integer | Cell | Direction | True | False | None | Word => AnsiColor::Cyan.on_default(),
        StringOpen | StringText | StringClose | RawString | BlockString => {
            AnsiColor::Green.on_default()
        }
        // These are only unfinished, while they are being typed.
        UnclosedString | UnclosedHole | UnclosedBlockString => AnsiColor::Green.on_default(),
        Stray | BadEscape | UnopenedBracket => AnsiColor::Red.on_default().underline(),
        Comment => AnsiColor::BrightBlack.on_default(),
        _ if kind.is_keyword() || matches!(kind, NotIn | ErrorWord) => {
            AnsiColor::Magenta.on_default()
        }
        _ => return Option::None,
    })
}
