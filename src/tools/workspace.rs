//! The disk, as the prompt and the language server see it while someone types.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Disk;
use crate::assist::{FolderEntry, Workspace};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::resolve::Sources;
use crate::runtime::{FileKind, Files, Result};

pub(crate) struct DiskWorkspace;

impl Sources for DiskWorkspace {
    fn identity(&self, path: &Path) -> PathBuf {
        Disk::default().identity(path)
    }

    /// A pipe or standard input is left alone: it may never answer, and can be read only once.
    fn read(&self, path: &Path) -> Result<Arc<Source>> {
        if path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir()) {
            let message = format!("can't read {}: it is no ordinary file", path.display());
            return Err(Diagnostic::new(Code::CannotRead, message));
        }
        <dyn Files>::read_source(&Disk::default(), path, FileKind::Script)
    }
}

impl Workspace for DiskWorkspace {
    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries
            .filter_map(|entry| {
                let name = entry.file_name().into_string().ok()?;
                Some(FolderEntry { name, is_folder: entry.path().is_dir() })
            })
            .collect()
    }
}
