//! `--watch`. It polls, which also works on network drives and for files outside the folders.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::cli::Console;
use crate::runtime::Result;
use crate::tools::find_scripts;

const POLL: Duration = Duration::from_millis(200);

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
        let others = stamps(run(console)?.into_iter());
        console.tell("watching for changes; Ctrl-C stops\n");
        while scripts() == scripts_before && stamps(others.keys().cloned()) == others {
            std::thread::sleep(POLL);
            console.settings.stop.check()?;
        }
        console.tell("\n");
    }
}

fn stamps(paths: impl Iterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: &PathBuf| {
        path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}
