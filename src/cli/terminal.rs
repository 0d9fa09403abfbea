//! Terminal capabilities: colour, the window's size, and boards drawn to fit it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Effects};
use clap::ColorChoice;

use crate::diagnostic::{Code, Diagnostic};
use crate::picture::{self, Colour, Line, Look, Scene, Weight};
use crate::report::Style;
use crate::tools::Cleanup;

#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    pub style: Style,
    pub is_terminal: bool,
    /// A terminal that can't move its cursor.
    pub is_dumb: bool,
}

impl Terminal {
    pub(crate) fn of(stream: &impl IsTerminal, choice: ColorChoice) -> Self {
        let is_terminal = stream.is_terminal();
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        // Asking also turns escape codes on, in a console that has them.
        #[cfg(windows)]
        let is_dumb = is_dumb || !crossterm::ansi_support::supports_ansi();
        let has_colour = match choice {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                is_terminal
                    && !is_dumb
                    && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            }
        };
        let style = Style { has_colour, is_ascii: is_terminal && is_dumb, width: None };
        Self { style, is_terminal, is_dumb }
    }

    /// The style of a report, for the window as it is now.
    pub(crate) fn report_style(self) -> Style {
        Style { width: self.is_terminal.then(|| window().0), ..self.style }
    }

    pub(crate) const fn can_redraw(self) -> bool {
        self.is_terminal && !self.is_dumb
    }

    /// Text in a style, if there is colour.
    pub(crate) fn paint(self, style: anstyle::Style, text: impl Display) -> String {
        if self.style.has_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Markup as this stream shows it.
    pub(crate) fn render(self, line: &Line) -> String {
        line.runs().map(|(look, text)| self.paint(style_of(look), text)).collect()
    }

    /// As much of a board as fits the window with `spare_lines` left over.
    pub(crate) fn board_in_window(self, scene: &Scene<'_>, spare_lines: usize) -> String {
        let (width, height) = window();
        let legend = scene.legend(width, height / 4);
        let mut picture = scene.draw(width, height.saturating_sub(spare_lines + legend.len()));
        picture.lines.extend(picture.part.map(|part| {
            let ((top, bottom), (left, right)) = (part.rows.into_inner(), part.cols.into_inner());
            let (rows, cols) = (scene.board.rows(), scene.board.cols());
            let shown = format!("rows {top}-{bottom} of {rows}, columns {left}-{right} of {cols}");
            Look::FAINT.on(format!("{shown}; `show as grid` prints all"))
        }));
        self.render_all(&[picture.lines, legend].concat())
    }

    /// A whole board, if it is no wider than the window.
    pub(crate) fn whole_board(self, scene: &Scene<'_>) -> Option<String> {
        let (width, _) = window();
        let (picture, legend) = (scene.draw(width, usize::MAX), scene.legend(width, usize::MAX));
        picture.part.is_none().then(|| self.render_all(&[picture.lines, legend].concat()))
    }

    fn render_all(self, lines: &[Line]) -> String {
        let text: String =
            lines.iter().map(|line| self.render(line).trim_end().to_owned() + "\n").collect();
        if self.style.is_ascii { text.chars().map(picture::ascii).collect() } else { text }
    }
}

pub(crate) fn style_of(look: Look) -> anstyle::Style {
    let colour = look.colour.map(|colour| match colour {
        Colour::Red => AnsiColor::Red,
        Colour::Green => AnsiColor::Green,
        Colour::Yellow => AnsiColor::Yellow,
        // The plain one is too dark on black.
        Colour::Blue => AnsiColor::BrightBlue,
        Colour::Magenta => AnsiColor::Magenta,
        Colour::Cyan => AnsiColor::Cyan,
    });
    let weight = match look.weight {
        Weight::Faint => Effects::DIMMED,
        Weight::Normal => Effects::new(),
        Weight::Bold => Effects::BOLD,
    };
    anstyle::Style::new()
        .fg_color(colour.map(Into::into))
        .effects(weight.set(Effects::INVERT, look.is_inverted))
}

/// If standard error is broken, there is nowhere left to say so.
pub(crate) fn to_stderr(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// The window's columns and lines.
pub(crate) fn window() -> (usize, usize) {
    // On Unix `size` may start a program to find out, and on Windows it is all there is.
    let size = if cfg!(unix) {
        crossterm::terminal::window_size().map(|size| (size.columns, size.rows))
    } else {
        crossterm::terminal::size()
    };
    let size = size.ok().filter(|&(columns, lines)| columns > 0 && lines > 0);
    size.map_or((80, 24), |(columns, lines)| (columns.into(), lines.into()))
}

pub(crate) fn broken_terminal(cause: impl Display) -> Diagnostic {
    Diagnostic::new(Code::CannotRead, format!("can't use the terminal: {cause}"))
}

/// Puts the terminal back in the mode that it has now, should a signal end pz at the prompt.
#[cfg(unix)]
pub(crate) fn keep_mode(stdout: Terminal) -> Option<Cleanup> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    let mode = tcgetattr(io::stdin()).ok()?;
    let restore = move || {
        if is_in_foreground() {
            tcsetattr(io::stdin(), OptionalActions::Now, &mode).ok();
            if stdout.can_redraw() {
                crossterm::execute!(io::stdout(), crossterm::event::DisableBracketedPaste).ok();
            }
        }
    };
    Some(Cleanup::new(restore))
}

#[cfg(not(unix))]
pub(crate) const fn keep_mode(_: Terminal) -> Option<Cleanup> {
    None
}

/// A job that has been suspended must leave the terminal to the shell.
pub(crate) fn is_in_foreground() -> bool {
    #[cfg(unix)]
    if let Ok(group) = rustix::termios::tcgetpgrp(io::stdin()) {
        return group == rustix::process::getpgrp();
    }
    true
}
