//! `pz convert`.

use std::ops::ControlFlow;
use std::path::Path;

use crate::cli::arguments::ReadArguments;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, Format, SvgOptions};
use crate::library::{Writer, check_replaceable, format_for};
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
    let input = console.files().identity(if path == Path::new("-") {
        Path::new("/dev/stdin")
    } else {
        path
    });
    let is_old = |path: &Path| path != Path::new("-") && console.files().is_file(path);
    let replaced = || files.iter().filter(|(path, _)| is_old(path));
    // A comma-separated puzzle is several files, and those beside the input belong to it.
    let is_onto_itself = replaced().any(|(path, _)| console.files().identity(path) == input);
    for (path, text) in replaced() {
        if is_onto_itself && *text != console.files().read_source(path, FileKind::Data)?.text {
            let message =
                format!("converting {} onto itself could lose some of it", path.display());
            return Err(Diagnostic::new(Code::CannotWrite, message).help("write to another name"));
        }
        check_replaceable(console.files(), path, format, &games[0])?;
    }
    for (path, text) in files {
        if path == Path::new("-") {
            console.print(&text)
        } else {
            console.files().write_bytes(&path, text.as_bytes())
        }?;
    }
    Ok(status::SUCCESS)
}
