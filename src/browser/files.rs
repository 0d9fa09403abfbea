//! The files that scripts see: a copy in memory of the page's, which hears of each write at once.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::worker;
use crate::assist::{self, FolderEntry};
use crate::diagnostic::Source;
use crate::embed::Sandbox;
use crate::resolve;
use crate::runtime::{FileKind, Files, Result};

#[derive(Default)]
pub(super) struct Folder {
    files: RefCell<Sandbox>,
    /// The names of the files that have been read.
    pub(super) read: RefCell<BTreeSet<String>>,
}

impl Folder {
    /// Each character of a file's content stands for a byte.
    pub(super) fn update(&self, files: &BTreeMap<String, String>, drops_others: bool) {
        if drops_others {
            self.files.take();
        }
        for (name, content) in files {
            self.files.borrow().put(name.as_ref(), content.chars().map(|it| it as u8).collect());
        }
    }

    pub(super) fn script(&self, path: &Path) -> Result<Arc<Source>> {
        <dyn Files>::read_source(self, path, FileKind::Script)
    }

    fn name(&self, path: &Path) -> String {
        self.identity(path).to_string_lossy().trim_start_matches('/').into()
    }
}

impl Files for Folder {
    fn read(&self, path: &Path, kind: FileKind) -> io::Result<Vec<u8>> {
        let bytes = self.files.borrow().read(path, kind)?;
        self.read.borrow_mut().insert(self.name(path));
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        worker::send_file(&self.name(path), bytes);
        self.files.borrow().write(path, bytes)
    }

    fn matching(&self, pattern: &str) -> io::Result<Vec<PathBuf>> {
        self.files.borrow().matching(pattern)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.borrow().is_file(path)
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.borrow().absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.borrow().identity(path)
    }
}

impl resolve::Sources for Folder {
    fn identity(&self, path: &Path) -> PathBuf {
        Files::identity(self, path)
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>> {
        self.script(path)
    }
}

impl assist::Workspace for Folder {
    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        let folder = Files::identity(self, folder);
        let entry = |path: PathBuf| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            let name = parts.next()?.to_str()?.to_owned();
            Some(FolderEntry { name, is_folder: parts.next().is_some() })
        };
        self.matching("**/*").into_iter().flatten().filter_map(entry).collect()
    }
}
