//! Copies a submission, so that neither its build nor its program touches the student's files.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use crate::meter::Stop;

/// `original` is a folder, or a single file. No link in the copy leads back into it.
pub(super) fn copy_submission(original: &Path, copy: &Path, stop: &Stop) -> io::Result<()> {
    fs::create_dir_all(copy)?;
    let root = if original.is_dir() { original } else { original.parent().unwrap_or(copy) };
    for entry in WalkDir::new(original) {
        stop.check().map_err(|_| io::ErrorKind::Interrupted)?;
        let entry = entry?;
        let to = copy.join(entry.path().strip_prefix(root).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(to)?;
        } else if entry.path().is_file() {
            copy_file(entry.path(), &to)?;
        } else if let Some(target) = entry.path().canonicalize().ok().filter(|to| to.is_dir()) {
            let inside = target.strip_prefix(root).map(|inner| copy.join(inner));
            link_folder(inside.as_ref().unwrap_or(&target), &to)?;
        }
    }
    Ok(())
}

/// The copy can be written to, though the original is read-only.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (fs::File::open(from)?, fs::File::create_new(to)?);
    io::copy(&mut original, &mut copy)?;
    let about = original.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = about.permissions().mode();
        copy.set_permissions(fs::Permissions::from_mode(mode & 0o777 | 0o600))?;
    }
    // `make` goes by the files' times.
    copy.set_modified(about.modified()?)
}

fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(not(unix))]
    std::os::windows::fs::symlink_dir(target, link)
}
