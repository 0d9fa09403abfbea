//! Where pz keeps what it remembers between runs.

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub(crate) fn history_path() -> Result<PathBuf, String> {
    let named = std::env::var_os("PZ_HISTORY").map(PathBuf::from);
    named.or_else(usual_history_path).ok_or_else(|| "there is no home folder".into())
}

pub(crate) fn progress_path() -> Result<PathBuf, String> {
    let history = history_path()?;
    if history.exists() && !history.is_file() {
        return Err(format!("it goes beside the history, and {} is no file", history.display()));
    }
    Ok(history.with_file_name("pz-progress.json"))
}

fn usual_history_path() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    // A home folder that is missing is not ours to create.
    let is_homeless = state.starts_with(folders.home_dir()) && !folders.home_dir().is_dir();
    (!is_homeless).then(|| state.join("pz").join("history"))
}
