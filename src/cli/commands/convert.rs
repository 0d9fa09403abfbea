//! `pz convert`.

use std::ops::ControlFlow;
use std::path::Path;

use crate::cli::arguments::Reading;
use crate::cli::{Console, status};
use crate::formats::{Format, Hint, SvgOptions};
use crate::library::{Writer, format_for};
use crate::meter::Budget;
use crate::runtime::{FileKind, Host, Result};

pub(crate) fn run(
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
    let watch = |progress| {
        console.progress.update(progress);
        ControlFlow::Continue(())
    };
    let budget = Budget { watch: &watch, ..console.settings.budget() };
    for (path, text) in
        (Writer { format, options: &SvgOptions::default(), budget }).files(&games, out)?
    {
        if path == Path::new("-") {
            console.print(&text)
        } else {
            console.files().write_bytes(&path, text.as_bytes())
        }?;
    }
    Ok(status::SUCCESS)
}
