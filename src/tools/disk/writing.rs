//! Writing a file so that nothing about it changes but its content, and that whole or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::tools::Cleanup;
use crate::tools::cleanup::uninterrupted;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What a path leads to, past any links, whether or not it is there yet.
pub(crate) enum Target {
    File(PathBuf),
    Stream(Stream),
}

/// Something that is added to and never replaced, and that may block.
pub(crate) enum Stream {
    Output,
    Errors,
    /// A pipe, a device, or a file that pz was handed open, as `/dev/fd/3`.
    Other(PathBuf),
}

impl Target {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(stream) = Stream::handed_over(&path) {
                return Ok(Self::Stream(stream));
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder_of(&path).join(next),
                Err(_) if path.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Err(_) if path.is_file() || !path.exists() => return Ok(Self::File(path)),
                Err(_) => return Ok(Self::Stream(Stream::Other(path))),
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

impl Stream {
    fn handed_over(path: &Path) -> Option<Self> {
        let descriptor: u32 = path.file_name()?.to_str()?.parse().ok()?;
        let is_open_file =
            folder_of(path).canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?;
        is_open_file.then(|| match descriptor {
            1 => Self::Output,
            2 => Self::Errors,
            _ => Self::Other(path.to_owned()),
        })
    }

    pub(crate) fn open(self) -> io::Result<Box<dyn Write>> {
        Ok(match self {
            Self::Output => Box::new(io::stdout()),
            Self::Errors => Box::new(io::stderr()),
            Self::Other(path) => Box::new(OpenOptions::new().append(true).open(path)?),
        })
    }
}

/// Writes a draft beside the file, which then takes its place.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This also refuses a file that its owner has made read-only.
    let old = path.exists().then(|| OpenOptions::new().write(true).open(path)).transpose()?;
    let ((mut draft, draft_path), removal) = Cleanup::with(|| {
        fs::create_dir_all(folder_of(path))?;
        let create = |draft: &Path| File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(".pz-").make_in(folder_of(path), create)?;
        let (file, draft_path) = draft.keep()?;
        Ok(((file, draft_path.clone()), || drop(fs::remove_file(draft_path))))
    })?;
    if let Some(old) = &old {
        let about = old.metadata()?;
        if !can_stand_in(&draft, &about) {
            return uninterrupted(|| overwrite(old, about.len(), bytes));
        }
        draft.set_permissions(about.permissions())?;
    }
    draft.write_all(bytes)?;
    if old.is_some() {
        draft.sync_data()?;
    }
    drop((draft, old));
    fs::rename(draft_path, path).map(|()| removal.cancel())
}

/// Gives the draft the old file's owner and group, if it may. It can't have that file's other names.
#[cfg(unix)]
fn can_stand_in(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let is_alike =
        draft.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() <= 1 && (is_alike || fchown(draft, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &Metadata) -> bool {
    true
}

/// What lies past the old end goes first, so a full disk shows while the old content is whole.
fn overwrite(mut file: &File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let (over, beyond) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    file.seek(SeekFrom::End(0))?;
    file.write_all(beyond).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(over)?;
    file.set_len(bytes.len() as u64)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
