//! Atomic writes: the bytes go to a draft beside the file, which is then renamed over it.
//!
//! On Linux a draft has no name until it is whole, so not even `kill -9` leaves one behind. Elsewhere
//! its writer holds a lock on it, and the next pz that writes in its folder removes it if nobody does.
//!
//! The `atomic-write-file` crate is not used, because it leaves a killed writer's draft for ever
//! where there is no `O_TMPFILE`, and waits for the disk even for a new file.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::Builder;

use crate::tools::Cleanup;

const DRAFT_PREFIX: &str = ".pz-draft-";

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What a path leads to, past any links, whether or not it is there yet.
pub(crate) enum Target {
    File(PathBuf),
    Sink(Sink),
}

/// Output that is appended to and never replaced. Writing to it may block.
pub(crate) enum Sink {
    Stdout,
    Stderr,
    /// A pipe, a device, or a file that pz was handed open, as `/dev/fd/3`.
    Other(PathBuf),
}

impl Target {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(stream) = Sink::from_descriptor(&path) {
                return Ok(Self::Sink(stream));
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder_of(&path).join(next),
                Err(_) if path.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Err(_) if path.is_file() || !path.exists() => return Ok(Self::File(path)),
                Err(_) => return Ok(Self::Sink(Sink::Other(path))),
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

impl Sink {
    fn from_descriptor(path: &Path) -> Option<Self> {
        let descriptor: u32 = path.file_name()?.to_str()?.parse().ok()?;
        let is_open_file =
            folder_of(path).canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?;
        is_open_file.then(|| match descriptor {
            1 => Self::Stdout,
            2 => Self::Stderr,
            _ => Self::Other(path.to_owned()),
        })
    }

    pub(crate) fn open(self) -> io::Result<Box<dyn Write>> {
        Ok(match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stderr => Box::new(io::stderr()),
            Self::Other(path) => Box::new(OpenOptions::new().append(true).open(path)?),
        })
    }
}

/// Replaces a file whole or not at all. Its other hard links keep the old content.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This also refuses a file that its owner has made read-only.
    let old = path.exists().then(|| OpenOptions::new().write(true).open(path)?.metadata());
    let (old, folder) = (old.transpose()?, folder_of(path));
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    let fill = |draft: &File| fill(draft, old.as_ref(), bytes);
    #[cfg(target_os = "linux")]
    if let Some(draft) = unnamed::create(folder) {
        fill(&draft)?;
        let ((), name, _removal) = name_draft(folder, |name| unnamed::link(&draft, name))?;
        return fs::rename(name, path);
    }
    let (draft, name, _removal) = name_draft(folder, |name| File::create_new(name))?;
    fill(&draft).and_then(|()| fs::rename(name, path))
}

/// Has `make` create a file under a fresh name, which the cleanup removes if it is still there.
fn name_draft<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, PathBuf, Cleanup)> {
    let ((made, name), removal) = Cleanup::with(|| {
        let (made, name) = Builder::new().prefix(DRAFT_PREFIX).make_in(folder, make)?.into_parts();
        Ok(((made, name.to_path_buf()), || drop(name)))
    })?;
    Ok((made, name, removal))
}

/// Gives a draft its bytes, and the permissions and, if it may, the owner of the old file.
fn fill(mut draft: &File, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    draft.try_lock().ok();
    let Some(old) = old else { return draft.write_all(bytes) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let group = Some(old.gid());
        fchown(draft, Some(old.uid()), group).or_else(|_| fchown(draft, None, group)).ok();
    }
    draft.set_permissions(old.permissions())?;
    draft.write_all(bytes).and_then(|()| draft.sync_data())
}

/// Looks in each folder once. An empty draft may be one that its writer is about to lock.
fn remove_abandoned_drafts(folder: &Path) {
    static SEARCHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEARCHED.lock().is_ok_and(|mut searched| searched.insert(folder.into())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    const OPEN_FILES: &str = "/proc/self/fd";

    /// `None` if the file system has no `O_TMPFILE`.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Path::new(OPEN_FILES)
            .exists()
            .then(|| open(folder, flags, 0o666.into()).ok())?
            .map(File::from)
    }

    pub(super) fn link(draft: &File, name: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", draft.as_raw_fd());
        Ok(linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
