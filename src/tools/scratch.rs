use std::path::{Path, PathBuf};

use super::Cleanup;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

/// A temporary folder `pz-NAME-…`, which is removed when this is dropped or a signal ends pz.
pub(crate) struct Scratch {
    path: PathBuf,
    removal: Cleanup,
}

impl Scratch {
    pub(crate) fn new(name: &str) -> Result<Self> {
        let made = Cleanup::with(|| {
            let folder = tempfile::Builder::new().prefix(&format!("pz-{name}-")).tempdir()?.keep();
            Ok((folder.clone(), || drop(std::fs::remove_dir_all(folder))))
        });
        let (path, removal) = made.map_err(|cause| {
            Diagnostic::new(Code::CannotWrite, format!("can't make a temporary folder: {cause}"))
        })?;
        Ok(Self { path, removal })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn keep(self) -> PathBuf {
        self.removal.cancel();
        self.path
    }
}
