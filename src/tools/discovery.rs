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
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        // Folders that link to each other would otherwise be walked in every order.
        let mut links_followed = FxHashSet::default();
        let mut is_new = |entry: &DirEntry| {
            let place =
                || Some(entry.path().parent()?.canonicalize().ok()?.join(entry.file_name()));
            !(entry.path_is_symlink() && entry.file_type().is_dir())
                || links_followed.insert(place())
        };
        for entry in walk.into_iter().filter_entry(|entry| !is_skipped(entry) && is_new(entry)) {
            match entry {
                Ok(entry) if !entry.file_type().is_dir() && is_script(entry.path()) => {
                    add(entry.path(), false);
                }
                Err(cause) if !is_harmless(&cause) => {
                    return Err(Diagnostic::new(
                        Code::CannotRead,
                        format!("can't search {}: {cause}", root.display()),
                    ));
                }
                _ => {}
            }
        }
    }
    Ok(found.into_values().collect())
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

/// A link back to a folder above, or one that leads nowhere and hides no script, such as an
/// editor's `.#game.pz`.
fn is_harmless(error: &walkdir::Error) -> bool {
    let is_dead_link = |path: &Path| !path.exists() && (is_hidden(path) || !is_script(path));
    error.loop_ancestor().is_some() || error.path().is_some_and(is_dead_link)
}
