//! `help`, `help WORD` and the reference page, all from the table.

mod keywords;
#[cfg(test)]
pub mod reference;

use keywords::KEYWORDS;

use super::LIBRARY;
use crate::diagnostic::{Code, Diagnostic, wrapped};
use crate::runtime::{Builtin, Result};

const WIDTH: usize = 80;
const TITLE_WIDTH: usize = 16;

/// What is said of one word.
pub struct Entry {
    pub name: &'static str,
    pub form: String,
    pub help: &'static str,
    pub example: (&'static str, &'static str),
}

impl From<&Builtin> for Entry {
    fn from(builtin: &Builtin) -> Self {
        Self {
            name: builtin.name,
            form: builtin.form(),
            help: builtin.help,
            example: builtin.example,
        }
    }
}

fn keywords() -> impl Iterator<Item = Entry> {
    KEYWORDS.iter().map(|&(name, form, help, example)| Entry {
        name,
        form: form.into(),
        help,
        example,
    })
}

pub fn keyword(word: &str) -> Option<Entry> {
    keywords().find(|entry| entry.name == word)
}

pub fn entries() -> impl Iterator<Item = Entry> {
    LIBRARY.all().map(Entry::from).chain(keywords())
}

/// One screen, grouped by what people want to do.
pub fn overview() -> String {
    let mut text = String::new();
    for topic in LIBRARY.0 {
        let is_tasted = |name: &&str| topic.taste.split([' ', '(']).any(|word| word == *name);
        let names: Vec<&str> = topic
            .builtins
            .iter()
            .map(|builtin| builtin.name)
            .filter(|name| !is_tasted(name))
            .collect();
        text += &section(topic.title, topic.taste, &names);
    }
    text += &section("Statements", "", &keywords().map(|entry| entry.name).collect::<Vec<_>>());
    text + "`help WORD` explains any of these, with an example.\n"
}

fn section(title: &str, taste: &str, names: &[&str]) -> String {
    let lines = [taste.to_owned()]
        .into_iter()
        .filter(|taste| !taste.is_empty())
        .chain(wrapped(&names.join(" "), WIDTH - TITLE_WIDTH));
    lines
        .enumerate()
        .map(|(index, line)| {
            format!("{:TITLE_WIDTH$}{line}\n", if index == 0 { title } else { "" })
        })
        .collect()
}

pub fn explain(word: &str) -> Result<String> {
    let name = match word {
        "else" | "and" | "or" | "not" | "true" | "false" => "if",
        "in" => "for",
        "up" | "down" | "left" | "right" => "slide",
        "at" => "place",
        "as" => "show",
        "error" => "expect",
        word => word,
    };
    let pages: Vec<String> =
        entries().filter(|entry| entry.name == name).map(|entry| page(&entry)).collect();
    let code = Code::ALL.iter().find(|code| code.name() == word);
    match code {
        _ if !pages.is_empty() => Ok(pages.join("\n")),
        Some(code) => {
            Ok(format!("{word}\n  {}\n", wrapped(code.meaning(), WIDTH - 2).join("\n  ")))
        }
        None => {
            let words =
                entries().map(|entry| entry.name).chain(Code::ALL.iter().map(|code| code.name()));
            let error = Diagnostic::new(Code::UnknownName, format!("there is no help on `{word}`"));
            Err(error.help("`help` alone lists what there is").suggest(word, words))
        }
    }
}

fn page(entry: &Entry) -> String {
    let (code, prints) = entry.example;
    let mut lines = wrapped(entry.help, WIDTH - 2);
    lines.extend(
        code.lines()
            .map(|line| format!("  > {line}"))
            .chain(prints.lines().map(|line| format!("  {line}"))),
    );
    format!("{}\n  {}\n", entry.form, lines.join("\n  "))
}
