//! `pz test --watch`. The system tells when something changes, and each file's time and size tell
//! whether it matters.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use notify::{RecursiveMode, Watcher};

use crate::cli::Console;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::{Host, Result};
use crate::tools::find_scripts;

/// An editor saves in several steps, so a run waits for this much quiet.
const QUIET: Duration = Duration::from_millis(100);

/// When each file was last changed, and its size.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Calls `run` again whenever a script under `roots` changes, or one of the files that it returns.
pub(super) fn repeat(
    roots: &[PathBuf],
    console: &mut Console,
    run: impl Fn(&mut Console) -> Result<Vec<PathBuf>>,
) -> Result<u8> {
    let scripts = || stamps(find_scripts(roots).into_iter().flatten().map(|script| script.path));
    loop {
        // Scripts are stamped before the run, so that an edit during it counts. Other files are
        // stamped after, as the tests may write them.
        let scripts_before = scripts();
        console.clear_screen()?;
        let others = stamps(run(console)?.into_iter());
        let (sender, events) = mpsc::channel();
        let _watcher =
            watch(roots, scripts_before.keys().chain(others.keys()), sender).map_err(|cause| {
                Diagnostic::new(Code::CannotRead, format!("can't watch for changes: {cause}"))
            })?;
        console.tell("watching for changes; Ctrl-C stops\n");
        while scripts() == scripts_before && stamps(others.keys().cloned()) == others {
            while events.recv_timeout(QUIET).is_err() {
                console.settings.stop.check()?;
            }
            std::thread::sleep(QUIET);
            events.try_iter().count();
        }
        console.tell("\n");
    }
}

/// Watches the roots, and the folders of the files: an editor may save by replacing a file.
fn watch<'a>(
    roots: &[PathBuf],
    files: impl Iterator<Item = &'a PathBuf>,
    changed: mpsc::Sender<()>,
) -> notify::Result<impl Watcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            changed.send(()).ok();
        }
    })?;
    let folders = files.filter_map(|file| {
        let real = file.canonicalize().unwrap_or_else(|_| Path::new(".").join(file));
        real.ancestors().find(|it| it.is_dir()).map(Path::to_owned)
    });
    for folder in folders.collect::<BTreeSet<_>>() {
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    }
    roots.iter().try_for_each(|root| watcher.watch(root, RecursiveMode::Recursive))?;
    Ok(watcher)
}

fn stamps(paths: impl Iterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: &PathBuf| {
        path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}
