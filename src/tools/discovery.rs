//! Finds the scripts that `pz test`, `pz check`, `pz fmt` and the language server work on.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

pub(crate) struct Found {
    pub path: PathBuf,
    /// It was given by name, rather than met in a folder.
    pub is_named: bool,
}

/// The files given, and the `.pz` files under the folders given, each once and in a stable order.
pub(crate) fn find_scripts(roots: &[PathBuf]) -> Result<Vec<Found>> {
    let mut found: IndexMap<PathBuf, Found> = IndexMap::new();
    let mut add = |path: &Path, is_named| {
        let path = path.strip_prefix(".").unwrap_or(path);
        let key = std::path::absolute(path).unwrap_or_default();
        let script = found.entry(key).or_insert_with(|| Found { path: path.into(), is_named });
        script.is_named |= is_named;
    };
    for root in roots {
        if !root.is_dir() {
            add(root, true);
            continue;
        }
        for script in scripts_under(root) {
            add(&script?, false);
        }
    }
    Ok(found.into_values().collect())
}

/// The `.pz` files under a folder, dead links too, and an error for each folder that can't be read.
pub(crate) fn scripts_under(root: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    // Folders that link to each other would otherwise be walked in every order.
    let mut links_followed = FxHashSet::default();
    let is_wanted = move |entry: &DirEntry| {
        let place = || Some(entry.path().parent()?.canonicalize().ok()?.join(entry.file_name()));
        let is_link = entry.path_is_symlink() && entry.file_type().is_dir();
        !is_skipped(entry) && (!is_link || links_followed.insert(place()))
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(is_wanted).filter_map(move |entry| match entry {
        Ok(entry) => {
            (!entry.file_type().is_dir() && is_script(entry.path())).then(|| Ok(entry.into_path()))
        }
        Err(cause) if cause.loop_ancestor().is_some() => None,
        // An editor's lock, such as `.#game.pz`, is a dead link too.
        Err(ref cause) if let Some(dead) = cause.path().filter(|path| !path.exists()) => {
            (is_script(dead) && !is_hidden(dead)).then(|| Ok(dead.into()))
        }
        Err(cause) => {
            let message = format!("can't search {}: {cause}", root.display());
            Some(Err(Diagnostic::new(Code::CannotRead, message)))
        }
    })
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "pz")
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_skipped(entry: &DirEntry) -> bool {
    entry.depth() > 0
        && entry.file_type().is_dir()
        && (is_hidden(entry.path()) || entry.file_name() == "target")
}
