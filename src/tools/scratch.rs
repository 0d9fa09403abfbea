//! Temporary folders that only their user can look into.

use std::path::{Path, PathBuf};
use std::{fs, io};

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
        Self::inside(&std::env::temp_dir(), name)
    }

    pub(crate) fn inside(parent: &Path, name: &str) -> Result<Self> {
        let made = Cleanup::with(|| {
            let prefix = format!("pz-{name}-");
            let folder =
                tempfile::Builder::new().prefix(&prefix).tempdir_in(parent.canonicalize()?)?;
            make_private(folder.path())?;
            let folder = folder.keep();
            Ok((folder.clone(), move || remove(&folder)))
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

/// Gives the owner every permission, and others none.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn make_private(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Removes a folder, even if a program has locked some of the folders in it.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut locked = vec![folder.to_owned()];
    while let Some(next) = locked.pop() {
        let entries = make_private(&next).and_then(|()| fs::read_dir(&next));
        let entries = entries.into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        locked.extend(folders.map(|entry| entry.path()));
    }
    fs::remove_dir_all(folder).ok();
}
