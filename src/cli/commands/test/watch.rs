//! `--watch`. It polls, which also works on network drives and for files outside the folders.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{conclude, run_files};
use crate::cli::Console;
use crate::cli::arguments::Test;
use crate::runtime::Result;
use crate::tools::find_scripts;

const POLL: Duration = Duration::from_millis(200);

/// When each file was last changed, and its size.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub(crate) fn run(arguments: &Test, console: &mut Console) -> Result<u8> {
    let scripts = || {
        stamps(
            find_scripts(&arguments.paths)
                .unwrap_or_default()
                .into_iter()
                .map(|script| script.path),
        )
    };
    loop {
        // Scripts are stamped before the run, so that an edit during it counts. Other files are
        // stamped after, as the tests may write them.
        let scripts_before = scripts();
        let results = run_files(arguments, console)?;
        if let Err(error) = conclude(&results, arguments, console) {
            console.fail(&[error]);
        }
        let others = stamps(results.0.iter().flat_map(|(_, file)| file.paths_read.iter().cloned()));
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
