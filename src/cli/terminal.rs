//! What an output stream can show.

use std::fmt::Display;
use std::io::IsTerminal;

use clap::ColorChoice;

use crate::report::Style;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub style: Style,
    pub is_terminal: bool,
    /// A terminal that can't move its cursor.
    pub is_dumb: bool,
}

impl Terminal {
    pub fn of(stream: &impl IsTerminal, choice: ColorChoice) -> Self {
        let is_terminal = stream.is_terminal();
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let has_colour = match choice {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                is_terminal
                    && !is_dumb
                    && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            }
        };
        Self { style: Style { has_colour, is_ascii: is_terminal && is_dumb }, is_terminal, is_dumb }
    }

    pub const fn can_redraw(self) -> bool {
        self.is_terminal && !self.is_dumb
    }

    /// Text in a style, if there is colour.
    pub fn paint(self, style: anstyle::Style, text: impl Display) -> String {
        if self.style.has_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// The window's columns and lines.
pub fn window() -> (usize, usize) {
    let size =
        crossterm::terminal::window_size().ok().filter(|size| size.columns > 0 && size.rows > 0);
    size.map_or((80, 24), |size| (size.columns.into(), size.rows.into()))
}
