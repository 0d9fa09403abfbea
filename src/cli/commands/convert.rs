//! `pz convert`.

use std::ops::ControlFlow;
use std::path::Path;

use crate::cli::arguments::ReadArguments;
use crate::cli::{Console, status};
use crate::formats::{self, Format, SvgOptions};
use crate::library::{Saving, Writer, format_for};
use crate::meter::Budget;
use crate::rules::Caption;
use crate::runtime::{FileKind, Host, Result};

pub(crate) fn run(
    path: &Path,
    out: &Path,
    reading: &ReadArguments,
    to: Option<&str>,
    console: &mut Console,
) -> Result<u8> {
    let source = console.files().read_source(path, FileKind::Data)?;
    let hint = reading.hint()?;
    let games = console.load(|loader| loader.games_in(&source, path, hint));
    let mut games = games.map_err(|error| match &reading.name {
        Some(name) if to.is_none() && hint.format.is_some_and(Format::is_writable) => error
            .help(format!("`--as` names the format that is read; to write one, say `--to {name}`")),
        _ => error,
    })?;
    let format = format_for(to, out)?;
    // One puzzle is printed as `show` prints it, unless it has more words than a title.
    if let [game] = &mut games[..]
        && (out, format) == (Path::new("-"), Format::Grid)
        && game.board().caption().story().is_none()
        && !formats::drawing(game.board()).contains("\nwhere\n")
    {
        game.set_caption(Caption::default());
    }
    let watch = |progress| {
        console.progress.update(progress);
        ControlFlow::Continue(())
    };
    let budget = Budget { watch: &watch, ..console.settings.budget() };
    let files = Writer { format, options: &SvgOptions::default(), budget }.files(&games, out)?;
    console.progress.clear();
    let input = Some(if path == Path::new("-") { Path::new("/dev/stdin") } else { path });
    let saving = Saving { games: &games, is_a_list: games.len() > 1, format, files: &files, input };
    console.load(|loader| loader.check_replaceable(&saving))?;
    for (path, text) in files {
        if path == Path::new("-") {
            console.print(&text)
        } else {
            console.files().write_bytes(&path, text.as_bytes())
        }?;
    }
    Ok(status::SUCCESS)
}
