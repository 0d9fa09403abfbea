//! `help`, `help WORD` and the reference page, all from the table.

mod guides;
mod keywords;
mod maze_notes;
#[cfg(test)]
pub(crate) mod reference;

use guides::{GAMES, MORE_HELP, SUBCOMMANDS};
use keywords::{KEYWORDS, Keyword};
use maze_notes::MAZE_NOTES;

use super::LIBRARY;
use crate::diagnostic::{Code, Diagnostic, joined, wrapped};
use crate::rules::{ClueKind, CourseFunction};
use crate::runtime::{Builtin, Result};

const WIDTH: usize = 80;
const NARROWEST: usize = 20;
const TITLE_WIDTH: usize = 16;
const SAMPLE_GAP: &str = "    ";

/// The help on one word.
pub(crate) struct HelpEntry {
    pub name: &'static str,
    pub form: String,
    pub help: &'static str,
    pub example: (&'static str, &'static str),
}

impl HelpEntry {
    /// Its example, with what that prints as comments below it.
    pub(crate) fn commented_example(&self) -> String {
        let (code, prints) = self.example;
        let comments = prints.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
        format!("{code}\n{}", comments.collect::<String>())
    }
}

impl From<&Builtin> for HelpEntry {
    fn from(builtin: &Builtin) -> Self {
        Self {
            name: builtin.name,
            form: builtin.form(),
            help: builtin.help,
            example: builtin.example,
        }
    }
}

impl From<Keyword> for HelpEntry {
    fn from((name, form, help, example): Keyword) -> Self {
        Self { name, form: form.into(), help, example }
    }
}

fn keywords() -> impl Iterator<Item = HelpEntry> {
    KEYWORDS.iter().copied().map(HelpEntry::from)
}

/// The entries on a maze's notes, one for each of their words.
fn note_words() -> impl Iterator<Item = HelpEntry> {
    MAZE_NOTES
        .iter()
        .flat_map(|&row| row.0.split(' ').map(move |name| HelpEntry { name, ..row.into() }))
}

pub(crate) fn keyword(word: &str) -> Option<HelpEntry> {
    keywords().find(|entry| entry.name == word)
}

pub(crate) fn entries() -> impl Iterator<Item = HelpEntry> {
    let subcommands =
        SUBCOMMANDS.iter().map(|&(name, form, help)| (name, form, help, ("", "")).into());
    LIBRARY.all().map(HelpEntry::from).chain(keywords()).chain(note_words()).chain(subcommands)
}

/// Both games' rules and some things to type, in one screen of 24 lines. `window` is the terminal's
/// width, if there is one.
pub(crate) fn overview(window: Option<usize>) -> String {
    let width = text_width(window);
    let games = GAMES.map(|game| paragraph(game, width)).concat();
    let topics = LIBRARY.0.iter().map(|topic| (topic.title, topic.samples));
    let samples =
        topics.filter(|(_, samples)| !samples.is_empty()).chain([("More help", MORE_HELP)]);
    let samples =
        samples.map(|(title, samples)| section(title, width, |room| packed(samples, room)));
    let last = "`help index` lists every word, and `help WORD` explains one, with an example.";
    format!("{games}\n{}{}\n", samples.collect::<String>(), wrapped(last, width).join("\n"))
}

/// Every word, by topic.
fn index(window: Option<usize>) -> String {
    let topics =
        LIBRARY.0.iter().map(|it| (it.title, it.builtins.iter().map(|row| row.name).collect()));
    let others = [
        ("Statements", keywords().map(|entry| entry.name).collect()),
        ("Maze notes", note_words().map(|entry| entry.name).collect()),
        ("In a shell", SUBCOMMANDS.iter().map(|row| row.0).collect()),
    ];
    let listed = |(title, mut names): (&str, Vec<&str>)| {
        // A command and a query may share a name.
        names.dedup();
        paragraph((title, &names.join(" ")), text_width(window))
    };
    topics.chain(others).map(listed).collect()
}

fn course_functions(width: usize) -> String {
    let lines = CourseFunction::ALL.map(|it| {
        fitted(&format!("{:23}{}", it.name(), guides::course_function(it)), width - 4)
            .join("\n    ")
    });
    let last = wrapped("`help verify` tells how to check your own program against them.", width);
    format!("The six functions:\n  {}\n{}\n", lines.join("\n  "), last.join("\n"))
}

fn paragraph((title, text): (&str, &str), width: usize) -> String {
    section(title, width, |room| wrapped(text, room))
}

fn text_width(window: Option<usize>) -> usize {
    window.map_or(WIDTH, |window| window.clamp(NARROWEST, WIDTH))
}

/// A title, and the lines that `fill` makes for the room beside it.
fn section(title: &str, width: usize, fill: impl FnOnce(usize) -> Vec<String>) -> String {
    // In a narrow window, the title takes a line of its own.
    let margin = if width >= 4 * TITLE_WIDTH { TITLE_WIDTH } else { 2 };
    let next_line = format!("\n{:margin$}", "");
    let after_title = if title.len() < margin { "" } else { &next_line };
    format!("{title:margin$}{after_title}{}\n", fill(width - margin).join(&next_line))
}

/// Things to type, as many to a line as fit.
fn packed(samples: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for sample in samples.split(SAMPLE_GAP) {
        match lines.last_mut() {
            Some(line) if line.len() + SAMPLE_GAP.len() + sample.len() <= width => {
                line.extend([SAMPLE_GAP, sample]);
            }
            _ => lines.extend(fitted(sample, width)),
        }
    }
    lines
}

/// A line as it is or, if it is too long, broken between its words.
fn fitted(line: &str, width: usize) -> Vec<String> {
    if line.chars().count() <= width { vec![line.into()] } else { wrapped(line, width) }
}

fn clue_kind(name: &str, window: Option<usize>) -> Option<String> {
    ClueKind::named(name)
        .map(|kind| paragraph(("Kind of clue", &kind.summary()), text_width(window)))
}

pub(crate) fn explain(word: &str, window: Option<usize>) -> Result<String> {
    let name = match word {
        "else" | "and" | "or" | "not" | "true" | "false" => "if",
        "in" => "for",
        "up" | "down" | "left" | "right" => "slide",
        "at" => "place",
        "as" => "show",
        "error" => "expect",
        "catch" => "try",
        "runs" | "skip" => "test",
        "index" => return Ok(index(window) + &clue_kind(word, window).unwrap_or_default()),
        _ if CourseFunction::named(word).or(CourseFunction::of_part(word)).is_some() => "course",
        word => word,
    };
    let mut pages: Vec<String> =
        entries().filter(|entry| entry.name == name).map(|entry| page(&entry, window)).collect();
    let width = text_width(window);
    match name {
        "maze" => pages.insert(0, paragraph(GAMES[0], width)),
        "sudoku" => pages.insert(0, paragraph(GAMES[1], width)),
        "clue" => {
            pages
                .push(paragraph(("Kinds", &joined(ClueKind::all().map(|it| it.name), " ")), width));
        }
        "course" => pages.push(course_functions(width)),
        _ => {}
    }
    pages.extend(clue_kind(name, window));
    let code = Code::ALL.iter().find(|code| code.name() == word);
    match code {
        _ if !pages.is_empty() => Ok(pages.join("\n")),
        Some(code) => {
            Ok(format!("{word}\n  {}\n", wrapped(code.meaning(), width - 2).join("\n  ")))
        }
        None => {
            let words =
                entries().map(|entry| entry.name).chain(Code::ALL.iter().map(|code| code.name()));
            let error = Diagnostic::new(Code::UnknownName, format!("there is no help on `{word}`"));
            Err(error.help("`help index` lists every word").suggest(word, words))
        }
    }
}

fn page(entry: &HelpEntry, window: Option<usize>) -> String {
    let (code, prints) = entry.example;
    // A form or an example is broken only where the terminal would break it anyway.
    let room = window.map_or(usize::MAX, |window| window.max(NARROWEST));
    let marked = |mark: &str, line| {
        let next_line = format!("\n{:1$}", "", 2 + mark.len());
        format!("{mark}{}", fitted(line, room - 2 - mark.len()).join(&next_line))
    };
    let mut lines = wrapped(entry.help, text_width(window) - 2);
    lines.extend(code.lines().map(|line| marked("  > ", line)));
    lines.extend(prints.lines().map(|line| marked("  ", line)));
    format!("{}\n  {}\n", fitted(&entry.form, room - 4).join("\n    "), lines.join("\n  "))
}
