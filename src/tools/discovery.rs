use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

pub struct Found {
    pub path: PathBuf,
    /// It was given by name, rather than met in a folder.
    pub is_named: bool,
}

/// The files given, and the `.pz` files under the folders given, each once and in a stable order.
pub fn find_scripts(roots: &[PathBuf]) -> Result<Vec<Found>> {
    let mut found: IndexMap<PathBuf, Found> = IndexMap::new();
    let mut add = |path: &Path, is_named| {
        let path = path.strip_prefix(".").unwrap_or(path);
        let key = std::path::absolute(path).unwrap_or_default();
        found.entry(key).or_insert_with(|| Found { path: path.into(), is_named }).is_named |=
            is_named;
    };
    for root in roots {
        if !root.is_dir() {
            add(root, true);
            continue;
        }
        for entry in
            WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_worth_a_look)
        {
            let entry = entry.map_err(|cause| {
                Diagnostic::new(
                    Code::CannotRead,
                    format!("can't search {}: {cause}", root.display()),
                )
            })?;
            if !entry.file_type().is_dir()
                && entry.path().extension().is_some_and(|extension| extension == "pz")
            {
                add(entry.path(), false);
            }
        }
    }
    Ok(found.into_values().collect())
}

fn is_worth_a_look(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    // Editors leave hidden links, such as `.#game.pz`, that lead nowhere.
    let is_skipped = (name.starts_with('.') && !entry.file_type().is_file())
        || (name == "target" && entry.file_type().is_dir());
    entry.depth() == 0 || !is_skipped
}
