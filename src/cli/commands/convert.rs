//! `pz convert`.

use std::path::Path;

use crate::cli::arguments::Reading;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{Format, Hint};
use crate::library::{files, format_for};
use crate::runtime::{FileKind, Host, Result};

pub fn run(
    path: &Path,
    out: &Path,
    reading: &Reading,
    to: Option<&str>,
    console: &mut Console,
) -> Result<u8> {
    let source = console.files().read_source(path, FileKind::Data)?;
    let mut read = |hint| console.load(|loader| loader.games_in(&source, path, hint));
    // With two files in play, `--as` is easily meant for the second: it is, if the first is not that.
    let is_writable = |name: &&str| Format::named(name).is_some_and(Format::is_writable);
    let (games, to) =
        match (reading.hint().and_then(&mut read), reading.name.as_deref().filter(is_writable)) {
            (Err(_), Some(name)) if to.is_none() => (read(Hint::default())?, Some(name)),
            (games, _) => (games?, to),
        };
    let format = format_for(to, out)?;
    if games.len() > 1 && !format.holds_collections() {
        let message = format!(
            "{} holds {} puzzles, and a file of format {} holds one",
            source.name,
            games.len(),
            format.name()
        );
        return Err(Diagnostic::new(Code::ManyPuzzles, message)
            .help("save each from a script, with `for b in boards(path) { … }`"));
    }
    for (path, text) in files(&games, format, out)? {
        if path == Path::new("-") {
            console.print(&text)
        } else {
            console.files().write_bytes(&path, text.as_bytes())
        }?;
    }
    Ok(status::SUCCESS)
}
