//! `pz check` and `pz fmt`.

use std::path::{Path, PathBuf};

use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::Hint;
use crate::library::{LIBRARY, ScriptMark};
use crate::meter::memory::Account;
use crate::report::printable;
use crate::runtime::{FileKind, Host, Result, Runtime};
use crate::syntax;
use crate::tools::{ScriptFile, find_scripts};

pub(crate) fn check(paths: &[PathBuf], console: &mut Console) -> Result<u8> {
    for_each_script(paths, console, |path, console| {
        let source = console.files().read_source(path, FileKind::Script)?;
        let mark = ScriptMark::of(path, &source.text);
        let open = |console: &mut Console| {
            console.load(|loader| loader.games_in(&source, path, Hint::default()))
        };
        // Checking it as a script would let it import, and so quote, any file.
        if mark == Some(ScriptMark::Header) {
            return open(console).map(|_| status::SUCCESS);
        }
        let [errors, warnings] =
            Runtime::new(LIBRARY, console.settings.beside(path)).check(&source, console.files());
        // What `pz FILE` would open as a puzzle is checked as one.
        if !errors.is_empty() && mark.is_none() {
            match open(console) {
                Ok(_) => return Ok(status::SUCCESS),
                Err(error) if path.extension().is_some() && error.code != Code::NoPuzzle => {
                    return Err(error);
                }
                Err(_) => {}
            }
        }
        warnings.into_iter().for_each(|warning| console.warn(warning));
        Ok(if errors.is_empty() { status::SUCCESS } else { console.fail(&errors) })
    })
}

pub(crate) fn format(paths: &[PathBuf], only_check: bool, console: &mut Console) -> Result<u8> {
    for_each_script(paths, console, |path, console| {
        let file = ScriptFile::read(console.files(), path)?;
        let tidy = match syntax::format(&file.source.text) {
            Ok(tidy) => tidy,
            Err(errors) => {
                let placed = errors.into_iter().map(|error| error.in_source(&file.source));
                return Ok(console.fail(&placed.collect::<Vec<_>>()));
            }
        };
        match (only_check, tidy == file.source.text) {
            (false, _) if path == Path::new("-") => console.print(&tidy)?,
            (_, true) => {}
            (false, false) => file.replace(console.files(), &tidy)?,
            (true, false) => {
                console.account(&format!("{}\n", printable(&file.source.name)));
                return Ok(status::NEGATIVE);
            }
        }
        Ok(status::SUCCESS)
    })
}

/// One file's error does not stop the others; the worst status counts.
fn for_each_script(
    paths: &[PathBuf],
    console: &mut Console,
    work: impl Fn(&Path, &mut Console) -> Result<u8>,
) -> Result<u8> {
    let scripts = find_scripts(paths)?;
    if scripts.is_empty() {
        return Err(Diagnostic::new(Code::Usage, "no .pz files were found there"));
    }
    scripts.iter().try_fold(status::SUCCESS, |worst, script| {
        let settings = console.settings.clone();
        let done = settings.limit(&mut Account::default(), || work(&script.path, console));
        settings.stop.check()?;
        Ok(worst.max(done.unwrap_or_else(|error| console.fail(&[error]))))
    })
}
