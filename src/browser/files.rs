//! The session's files, which are all in memory.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::assist::{FolderEntry, Workspace};
use crate::diagnostic::Source;
use crate::embed::Sandbox;
use crate::resolve::Sources;
use crate::runtime::{FileKind, Files, Result};

/// A file's content, a character for each byte.
#[derive(Deserialize, Serialize)]
pub(super) struct Bytes(String);

#[derive(Default)]
pub(super) struct Folder {
    pub(super) files: Sandbox,
    /// A hash of each file as the page has it.
    known: BTreeMap<PathBuf, u64>,
}

impl Folder {
    pub(super) fn add(&mut self, name: &str, Bytes(content): &Bytes) {
        let bytes: Vec<u8> = content.chars().map(|byte| byte as u8).collect();
        self.known.insert(self.identity(Path::new(name)), FxBuildHasher.hash_one(&bytes));
        self.files.put(Path::new(name), bytes);
    }

    /// The files that scripts have made or changed since the last call, by name.
    pub(super) fn take_saved(&mut self) -> BTreeMap<String, Bytes> {
        let saved = self.paths().into_iter().filter_map(|path| {
            let bytes = self.files.get(&path)?;
            let (name, hash) =
                (path.to_str()?.trim_start_matches('/').into(), FxBuildHasher.hash_one(&bytes));
            let is_new = self.known.insert(path, hash) != Some(hash);
            is_new.then(|| (name, Bytes(bytes.into_iter().map(char::from).collect())))
        });
        saved.collect()
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.files.matching("**/*").unwrap_or_default()
    }
}

impl Sources for Folder {
    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>> {
        <dyn Files>::read_source(&self.files, path, FileKind::Script)
    }
}

impl Workspace for Folder {
    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        let folder = self.identity(folder);
        let entry = |path: PathBuf| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            let name = parts.next()?.to_str()?.to_owned();
            Some(FolderEntry { name, is_folder: parts.next().is_some() })
        };
        self.paths().into_iter().filter_map(entry).collect()
    }
}
