//! Keeps `save` and `pz convert` from replacing work that pz could not write again.

use std::path::Path;

use super::{LIBRARY, has_script_extension, reading, replay};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{Format, ReadOptions};
use crate::game::Game;
use crate::runtime::{FileKind, Files, Result};
use crate::syntax::{self, TokenKind};

/// Built-ins that never stand in a saved game.
const NEVER_SAVED: [&str; 11] =
    ["print", "show", "save", "write", "diff", "play", "solve", "hint", "undo", "redo", "reset"];

/// Refuses to write `game` at `path` if a hand-written script is there, or the game's own file
/// with text that loading left unread.
pub(crate) fn check_replaceable(
    files: &dyn Files,
    path: &Path,
    format: Format,
    game: &Game,
) -> Result {
    if !files.is_file(path) {
        return Ok(());
    }
    let refuse = |reason: &str| {
        let message = format!("pz won't replace {}, because {reason}", path.display());
        Err(Diagnostic::new(Code::CannotWrite, message)
            .help("choose another name, or delete that file first"))
    };
    let is_for_scripts = format == Format::Script
        || has_script_extension(path)
        || has_script_extension(&files.identity(path));
    let old = match files.read_source(path, FileKind::Script) {
        Ok(old) if old.text.trim().is_empty() || is_saved_game(&old.text) => return Ok(()),
        Ok(old)
            if !is_for_scripts
                && !old.text.starts_with("#!")
                && !old.text.starts_with(replay::HEADER) =>
        {
            old
        }
        Err(_) if !is_for_scripts => return Ok(()),
        _ => return refuse("it is not a game as pz saved it, and may be someone's script"),
    };
    let is_origin = game.origin.as_deref() == path.file_name().and_then(|name| name.to_str());
    let has_unread_text = || {
        let reading = reading::read(&old, ReadOptions::default(), 0);
        reading.is_ok_and(|it| it.warnings.iter().any(|it| it.code == Code::ScratchText))
    };
    if is_origin && has_unread_text() { refuse("some of its text was not loaded") } else { Ok(()) }
}

/// Whether a script is the header, commands that change a game, and the closing `expect`, with no
/// comment or code that someone has added.
fn is_saved_game(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(replay::HEADER) else { return false };
    let body = rest.trim_start_matches(|c| c != '\n' && c != '\r');
    let parsed = syntax::parse(body);
    let words = parsed.statements.iter().filter_map(|statement| {
        body[statement.span.range()].split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    let is_move =
        |word: &str| !NEVER_SAVED.contains(&word) && LIBRARY.all().any(|row| row.name == word);
    matches!(&words.collect::<Vec<_>>()[..], ["load", moves @ .., "expect"] if moves.iter().all(|it| is_move(it)))
        && parsed.errors.is_empty()
        && syntax::tokens(body)
            .iter()
            .all(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Fn))
}
