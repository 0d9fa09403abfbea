//! Draws diagnostics with ariadne.

mod excerpt;
mod margin;
mod printing;

use std::ops::Range;
use std::sync::Arc;

use ariadne::{CharSet, Color, Config, Fmt, Label, Report, ReportKind};
use textwrap::{Options, WordSplitter};

use crate::diagnostic::{Diagnostic, count};
pub(crate) use excerpt::line_and_column;
use excerpt::{Excerpt, ExcerptId};
pub(crate) use printing::printable;

pub(crate) const MAX_ERRORS_A_FILE: usize = 20;
const MAX_MESSAGE_BYTES: usize = 2000;
/// Room for a line number, the rule and `Help: `.
const HELP_MARGIN: usize = 15;
const NARROWEST: usize = 20;

/// What the stream that a report goes to can show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub has_colour: bool,
    pub is_ascii: bool,
    /// The columns of a terminal, which would break a longer line in the middle of a word.
    pub width: Option<usize>,
}

/// The first errors of each file, and a count of the rest.
pub(crate) fn render_all(diagnostics: &[Diagnostic], style: Style) -> String {
    let file =
        |diagnostic: &Diagnostic| diagnostic.labels.first()?.source.as_ref().map(Arc::as_ptr);
    let mut text = String::new();
    for errors in diagnostics.chunk_by(|a, b| file(a) == file(b)) {
        text.extend(errors.iter().take(MAX_ERRORS_A_FILE).map(|error| render(error, style)));
        let unkept: usize = errors.iter().map(|error| error.unkept_errors).sum();
        if let more @ 1.. = errors.len().saturating_sub(MAX_ERRORS_A_FILE) + unkept {
            text += &format!("… and {}\n", count(more, "more error"));
        }
    }
    text
}

pub(crate) fn render(diagnostic: &Diagnostic, style: Style) -> String {
    let (kind, colour) = match diagnostic.code.is_warning() {
        true => (ReportKind::Warning, Color::Yellow),
        false => (ReportKind::Error, Color::Red),
    };
    let fit = |text: &str, margin: usize| {
        let text = printable(&shortened(text));
        let Some(width) = style.width else { return text };
        let options = Options::new(width.saturating_sub(margin).max(NARROWEST)).break_words(false);
        textwrap::fill(&text, options.word_splitter(WordSplitter::NoHyphenation))
    };
    let heading = format!("[{}] {kind}:", diagnostic.code.name());
    let message = fit(&diagnostic.message, heading.len() + 1);
    let help = diagnostic.help.as_deref().map(|help| fit(help, HELP_MARGIN));
    let excerpts = Excerpt::all(&diagnostic.labels);
    let mut text = if excerpts.is_empty() {
        // ariadne leaves the help out of a report that has no place.
        let heading = heading.fg(style.has_colour.then_some(colour));
        format!(
            "{heading} {message}\n{}",
            help.map(|help| format!("  Help: {}\n", help.replace('\n', "\n        ")))
                .unwrap_or_default()
        )
    } else {
        let characters = if style.is_ascii { CharSet::Ascii } else { CharSet::Unicode };
        // The configuration must come first, or the labels keep their colour.
        let mut report = Report::build(kind, (excerpts[0].id.clone(), excerpts[0].heading.clone()))
            .with_config(Config::new().with_color(style.has_colour).with_char_set(characters))
            .with_code(diagnostic.code.name())
            .with_message(&message);
        report.with_helps(help);
        let marks = excerpts
            .iter()
            .flat_map(|excerpt| excerpt.marks.iter().map(|mark| (&excerpt.id, mark)));
        report.add_labels(marks.zip(0..).map(|((id, mark), order)| {
            Label::new((id.clone(), mark.chars.clone()))
                .with_message(printable(&mark.text))
                .with_color(if mark.is_primary { colour } else { Color::Blue })
                .with_order(order)
        }));
        draw(&report.finish(), message.split('\n').count(), &excerpts)
    };
    for line in diagnostic.detail.iter().flat_map(|detail| detail.lines()) {
        text += &format!("    {}\n", printable(line));
    }
    text
}

fn draw(
    report: &Report<'_, (ExcerptId, Range<usize>)>,
    message_lines: usize,
    excerpts: &[Excerpt],
) -> String {
    let sources = excerpts.iter().map(|excerpt| (excerpt.id.clone(), excerpt.text.as_str().into()));
    let cache =
        ariadne::FnCache::new(|_: &ExcerptId| Err::<&str, _>(())).with_sources(sources.collect());
    let mut bytes = Vec::new();
    // Writing to memory can't fail.
    report.write(cache, &mut bytes).ok();
    let drawn = String::from_utf8_lossy(&bytes);
    let mut lines = drawn.split_inclusive('\n');
    let message: String = lines.by_ref().take(message_lines).collect();
    let text = message + &margin::renumbered(lines.map(str::trim_end), excerpts);
    // ariadne's pale grey and green can't be read on a light background.
    let text = text.replace("\x1b[38;5;249m", "").replace("\x1b[38;5;115m", "\x1b[36m");
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn shortened(text: &str) -> String {
    match text.floor_char_boundary(MAX_MESSAGE_BYTES) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text.into(),
    }
}
