//! A list of puzzles to pick from.

use super::page::control;
use super::{Key, Result, Screen};
use crate::diagnostic::count;
use crate::picture::{Colour, Line, Look, flowed};
use crate::rules::Direction;

/// How far a player has come with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Untouched,
    Begun,
    Solved { moves: usize, par: Option<usize> },
}

pub(crate) struct Entry<'a> {
    pub title: &'a str,
    pub standing: Standing,
}

impl Standing {
    pub(crate) const fn is_solved(self) -> bool {
        matches!(self, Self::Solved { .. })
    }

    const fn is_at_par(self) -> bool {
        matches!(self, Self::Solved { moves, par: Some(par) } if moves <= par)
    }

    fn sign_and_words(self) -> (Line, String) {
        let good = Look::BOLD.coloured(Colour::Green);
        match self {
            Self::Untouched => (" ".into(), String::new()),
            Self::Begun => ("…".into(), "begun".into()),
            _ if self.is_at_par() => (good.on("★"), "solved at par".into()),
            Self::Solved { moves, par } => {
                let par = par.map(|par| format!(", par {par}")).unwrap_or_default();
                (good.on("✓"), format!("solved in {}{par}", count(moves, "move")))
            }
        }
    }
}

/// Lets the player pick one of some entries, from the one at `at`. `None` if they leave instead.
pub(crate) fn choose(
    screen: &dyn Screen,
    title: &str,
    entries: &[Entry<'_>],
    news: &str,
    mut at: usize,
) -> Result<Option<usize>> {
    let how_many =
        |is: fn(Standing) -> bool| entries.iter().filter(|entry| is(entry.standing)).count();
    let (solved, at_par, last) =
        (how_many(Standing::is_solved), how_many(Standing::is_at_par), entries.len() - 1);
    let header = [
        Look::BOLD.on(title),
        format!("{solved} of {} solved, {at_par} at par", entries.len()).into(),
    ];
    let longest = entries.iter().map(|entry| Line::from(entry.title).width()).max().unwrap_or(0);
    let controls =
        [control("Arrows", "choose"), control("Enter", "plays"), control("Esc", "leaves")];
    loop {
        let (width, height) = screen.size();
        let (mut lines, footer) = (
            flowed(&header, width),
            [Line::from(news).wrapped(width), flowed(&controls, width)].concat(),
        );
        let room = height.saturating_sub(lines.len() + footer.len() + 2).max(1);
        let top = at.saturating_sub(room / 2).min(entries.len().saturating_sub(room));
        let end = entries.len().min(top + room);
        let more = |arrow, hidden: usize| {
            Look::FAINT.on(if hidden > 0 {
                format!("  {arrow} {hidden} more")
            } else {
                String::new()
            })
        };
        let digits = entries.len().to_string().len();
        let title_width = longest.min(width.saturating_sub(digits + 6).min(width * 3 / 5));
        lines.push(more('↑', top));
        for (index, entry) in entries.iter().enumerate().take(end).skip(top) {
            let (sign, words) = entry.standing.sign_and_words();
            let (pointer, look) =
                if index == at { ("> ", Look::BOLD.inverted()) } else { ("  ", Look::PLAIN) };
            let title = look.on(entry.title).clipped(title_width);
            let padding = " ".repeat(title_width - title.width() + 2);
            lines.push(
                Line::from(pointer)
                    + sign
                    + format!(" {:>digits$} ", index + 1)
                    + title
                    + padding
                    + Look::FAINT.on(words),
            );
        }
        lines.push(more('↓', entries.len() - end));
        screen.show(&[lines, footer].concat())?;
        at = match screen.read()? {
            Some(key) if key.leaves() => return Ok(None),
            Some(Key::Enter | Key::Char(' ')) => return Ok(Some(at)),
            Some(Key::Arrow(Direction::Up)) => at.saturating_sub(1),
            Some(Key::Arrow(Direction::Down) | Key::Tab) => last.min(at + 1),
            Some(Key::Scroll(Direction::Up)) => at.saturating_sub(room),
            Some(Key::Scroll(Direction::Down)) => last.min(at + room),
            Some(Key::Scroll(Direction::Left)) => 0,
            Some(Key::Scroll(Direction::Right)) => last,
            _ => at,
        };
    }
}
