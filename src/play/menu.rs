//! A list of puzzles to pick from.

use super::page::control;
use super::{Key, Result, Screen, leaves};
use crate::picture::{Colour, Line, Look, flowed};
use crate::rules::Direction;
use crate::session::Achievement;

pub(crate) struct MenuEntry<'a> {
    pub title: &'a str,
    /// How far the player has come, and a phrase for that.
    pub achievement: (Achievement, String),
}

fn sign(achievement: Achievement) -> Line {
    let good = Look::BOLD.coloured(Colour::Green);
    match achievement {
        Achievement::Untouched => " ".into(),
        Achievement::Begun => "…".into(),
        Achievement::Solved => good.on("✓"),
        Achievement::AtPar => good.on("★"),
    }
}

/// Lets the player pick one of some entries, from the one at `at`. `None` if they leave instead.
pub(crate) fn choose(
    screen: &dyn Screen,
    title: &str,
    entries: &[MenuEntry<'_>],
    news: &str,
    mut at: usize,
) -> Result<Option<usize>> {
    let how_many = |least| entries.iter().filter(|entry| entry.achievement.0 >= least).count();
    let (solved, at_par, last) =
        (how_many(Achievement::Solved), how_many(Achievement::AtPar), entries.len() - 1);
    let header = [
        Look::BOLD.on(title),
        format!("{solved} of {} solved, {at_par} at par without hints", entries.len()).into(),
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
            let (sign, words) = (sign(entry.achievement.0), &entry.achievement.1);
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
            Some(key) if leaves(key) => return Ok(None),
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
