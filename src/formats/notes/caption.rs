//! `title TEXT` and `story TEXT`.
//!
//! A text that a plain line can't hold, such as one with a line break or a `# `, is a JSON string.

use super::note::{Note, bad_note};
use crate::diagnostic::{Result, wrapped};
use crate::formats::text::is_space;
use crate::rules::{Board, Caption};

const STORY_WIDTH: usize = 72;

pub(crate) fn read(notes: &[Note<'_>]) -> Result<Caption> {
    let (mut title, mut story) = (None, Vec::new());
    for note in notes {
        let keyword = note.words[0];
        let text = note.line.after(keyword).trim().text;
        let text = unquoted(text).unwrap_or_else(|| text.to_owned());
        match keyword.text {
            _ if text.is_empty() => {
                let message = format!("this {} has no text", keyword.text);
                return Err(bad_note(keyword, message, "its words go after this"));
            }
            "story" => story.push(text),
            _ if *title.get_or_insert_with(|| text.clone()) != text => {
                return Err(bad_note(note.line, "this puzzle has two titles", "the second")
                    .help("keep one; longer text goes in `story` lines"));
            }
            _ => {}
        }
    }
    Ok(Caption::new(title, Some(story.join(" "))))
}

/// Gives a board the caption in some notes. A title note overrules a title line.
pub(crate) fn apply(notes: &[Note<'_>], board: &mut Board) -> Result {
    let (noted, old) = (read(notes)?, board.caption());
    let [title, story] = [noted.title().or(old.title()), noted.story().or(old.story())];
    board.set_caption(Caption::new(title.map(String::from), story.map(String::from)));
    Ok(())
}

/// The notes that keep a caption.
pub(crate) fn notes(caption: &Caption) -> Vec<String> {
    let title = caption.title().map(|title| format!("title {}", spelled(title)));
    let story = caption.story().into_iter().flat_map(|story| {
        let lines = wrapped(story, STORY_WIDTH);
        let lines = if lines.join(" ") == story { lines } else { vec![story.to_owned()] };
        lines.into_iter().map(|line| format!("story {}", spelled(&line)))
    });
    title.into_iter().chain(story).collect()
}

fn spelled(text: &str) -> String {
    if needs_quotes(text) {
        serde_json::Value::from(text).to_string().replace('#', "\\u0023")
    } else {
        text.to_owned()
    }
}

/// Quotes that were not needed are part of the text.
fn unquoted(text: &str) -> Option<String> {
    serde_json::from_str::<String>(text).ok().filter(|inner| needs_quotes(inner))
}

fn needs_quotes(text: &str) -> bool {
    text.contains(char::is_control)
        || text.trim_matches(is_space) != text
        || text.split(is_space).any(|word| word == "#")
        || unquoted(text).is_some()
}
