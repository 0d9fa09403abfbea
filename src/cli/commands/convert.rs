//! `pz convert`.

use std::path::Path;

use crate::cli::arguments::Reading;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{Format, Hint};
use crate::library::{format_for, render};
use crate::runtime::{Host, Result};

pub fn run(
    path: &Path,
    out: &Path,
    reading: &Reading,
    to: Option<&str>,
    console: &mut Console,
) -> Result<u8> {
    // With two files in play, `--as` is easily meant for the second: it is, if the first is not that.
    let as_output = reading
        .name
        .as_deref()
        .filter(|&name| to.is_none() && Format::named(name).is_some_and(Format::is_writable));
    let source = console.files().read_source(path, crate::runtime::FileKind::Data)?;
    let mut read = |hint| console.load(|loader| loader.games_in(&source, path, hint));
    let (games, to) =
        match (reading.hint().ok().filter(|hint| hint.format != Some(Format::Script)), as_output) {
            (_, None) => (read(reading.hint()?)?, to),
            (hint, Some(name)) => match hint.and_then(|hint| read(hint).ok()) {
                Some(games) if format_for(None, out)? != Format::Grid || out != Path::new("-") => {
                    (games, None)
                }
                _ => (read(Hint::default())?, Some(name)),
            },
        };
    let format = format_for(to, out)?;
    let between = match format {
        Format::Grid => "\n",
        Format::Tuple | Format::Line | Format::Unequal => "",
        _ if games.len() == 1 => "",
        _ => {
            let message = format!(
                "{} holds {} puzzles, and a file of format {} holds one",
                source.name,
                games.len(),
                format.name()
            );
            return Err(Diagnostic::new(Code::ManyPuzzles, message)
                .help("save each from a script, with `for b in boards(path) { … }`"));
        }
    };
    let text =
        games.iter().map(|game| render(game, format)).collect::<Result<Vec<_>>>()?.join(between);
    if out == Path::new("-") {
        console.print(&text)
    } else {
        console.files().write_bytes(out, text.as_bytes())
    }?;
    Ok(status::SUCCESS)
}
