//! The host of the Rust library and the playground, which touches no real file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::meter::memory;
use crate::runtime::{FileKind, Files, Host, Result, Text};

/// A host whose files and output are all in memory.
#[derive(Default)]
pub(crate) struct Sandbox {
    files: RefCell<BTreeMap<PathBuf, StoredFile>>,
    output: String,
    failed_tests: Vec<Diagnostic>,
}

pub(crate) struct StoredFile {
    bytes: Vec<u8>,
    /// It came from outside, so no script was charged for it.
    is_given: bool,
}

/// Replacing a file that was given must not earn a script more memory.
impl Drop for StoredFile {
    fn drop(&mut self) {
        if self.is_given {
            memory::adopt(self.bytes.capacity());
        }
    }
}

impl Sandbox {
    /// Gives scripts a file, and returns the one that it replaces.
    pub(crate) fn put(&self, path: &Path, bytes: Vec<u8>) -> Option<StoredFile> {
        self.files.borrow_mut().insert(self.identity(path), StoredFile { bytes, is_given: true })
    }

    pub(crate) fn get(&self, path: &Path) -> Option<Vec<u8>> {
        self.files.borrow().get(&self.identity(path)).map(|file| file.bytes.clone())
    }

    /// The output and the failed tests since the last call.
    pub(crate) fn take_results(&mut self) -> (String, Vec<Diagnostic>) {
        (std::mem::take(&mut self.output), std::mem::take(&mut self.failed_tests))
    }
}

impl Host for Sandbox {
    fn files(&self) -> &dyn Files {
        self
    }

    fn print(&mut self, text: &str) -> Result {
        Text::check_len((self.output.len() + text.len()) as u64)?;
        self.output += text;
        Ok(())
    }

    fn warn(&mut self, _: Diagnostic) {}

    #[cfg(feature = "cli")]
    fn clock(&self) -> Option<std::time::Duration> {
        Some(crate::tools::clock())
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        self.failed_tests.extend(failure);
    }
}

impl Files for Sandbox {
    fn read(&self, path: &Path, kind: FileKind) -> io::Result<Vec<u8>> {
        let bytes = self.get(path).ok_or(ErrorKind::NotFound)?;
        if bytes.len() > kind.limit() { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let file = StoredFile { bytes: bytes.into(), is_given: false };
        self.files.borrow_mut().insert(self.identity(path), file);
        Ok(())
    }

    fn matching(&self, pattern: &str) -> io::Result<Vec<PathBuf>> {
        let pattern = glob::Pattern::new(&self.identity(Path::new(pattern)).to_string_lossy())
            .map_err(|mistake| io::Error::other(mistake.msg))?;
        let options =
            glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        Ok(self
            .files
            .borrow()
            .keys()
            .filter(|path| pattern.matches_path_with(path, options))
            .cloned()
            .collect())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.borrow().contains_key(&self.identity(path))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.identity(path))
    }

    /// The working folder is the root.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::from("/");
        for part in path.components() {
            match part {
                Component::Normal(name) => plain.push(name),
                Component::ParentDir => drop(plain.pop()),
                _ => {}
            }
        }
        plain
    }
}
