//! Finds the files that match a glob pattern. The `glob` crate's own walk would panic at a name
//! that is not UTF-8, and run round links that form a circle.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::meter::Stop;

enum Segment {
    Plain(PathBuf),
    Wild(Pattern),
    /// `**`
    AnyFolders,
}

struct Walker<'a> {
    stop: &'a Stop,
    files: BTreeSet<PathBuf>,
    /// The real folders that `**` is inside of.
    above: Vec<PathBuf>,
    /// Each is followed once, or folders that link to each other would be walked in every order.
    links_followed: BTreeSet<PathBuf>,
}

/// If `stop` is requested, only those found so far.
pub(crate) fn files(pattern: &str, stop: &Stop) -> io::Result<Vec<PathBuf>> {
    let segments = Path::new(pattern).components().map(segment).collect::<io::Result<Vec<_>>>()?;
    let (files, above, links_followed) = Default::default();
    let mut walker = Walker { stop, files, above, links_followed };
    walker.walk(Path::new(""), &segments)?;
    Ok(walker.files.into_iter().collect())
}

impl Walker<'_> {
    fn walk(&mut self, path: &Path, segments: &[Segment]) -> io::Result<()> {
        const HIDING_DOTFILES: MatchOptions = MatchOptions {
            case_sensitive: true,
            require_literal_separator: true,
            require_literal_leading_dot: true,
        };
        match segments {
            _ if self.stop.is_requested() => {}
            [] if path.is_dir() || path.symlink_metadata().is_err() => {}
            [] => drop(self.files.insert(path.to_owned())),
            [Segment::Plain(name), rest @ ..] => {
                self.walk(&real_spelling(&path.join(name)), rest)?;
            }
            [Segment::Wild(pattern), rest @ ..] => {
                for name in entries(path)?.iter().map(DirEntry::file_name) {
                    if pattern.matches_with(&name.to_string_lossy(), HIDING_DOTFILES) {
                        self.walk(&path.join(name), rest)?;
                    }
                }
            }
            [Segment::AnyFolders, Segment::AnyFolders, ..] => self.walk(path, &segments[1..])?,
            [Segment::AnyFolders, ..] => self.descend(path, segments)?,
        }
        Ok(())
    }

    /// `segments` starts with `**`.
    fn descend(&mut self, folder: &Path, segments: &[Segment]) -> io::Result<()> {
        let Ok(real) = Path::new(".").join(folder).canonicalize() else { return Ok(()) };
        self.walk(folder, &segments[1..])?;
        self.above.push(real.clone());
        for entry in entries(folder)? {
            let (name, kind) = (entry.file_name(), entry.file_type()?);
            let inner = real.join(&name);
            let is_new = !kind.is_file()
                && !name.as_encoded_bytes().starts_with(b".")
                && inner.canonicalize().is_ok_and(|to| to.is_dir() && !self.above.contains(&to))
                && (!kind.is_symlink() || self.links_followed.insert(inner));
            if is_new {
                self.walk(&folder.join(name), segments)?;
            }
        }
        self.above.pop();
        Ok(())
    }
}

fn segment(component: Component<'_>) -> io::Result<Segment> {
    match (component, component.as_os_str().to_str()) {
        (_, Some("**")) => Ok(Segment::AnyFolders),
        (Component::Normal(_), Some(text)) if text.contains(['*', '?', '[']) => {
            Pattern::new(text).map(Segment::Wild).map_err(|mistake| io::Error::other(mistake.msg))
        }
        _ => Ok(Segment::Plain(component.as_os_str().into())),
    }
}

/// In order, and none if there is no such folder.
fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries: Vec<DirEntry> = match fs::read_dir(Path::new(".").join(folder)) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Vec::new()
        }
        listing => listing?.collect::<io::Result<_>>()?,
    };
    entries.sort_by_cached_key(DirEntry::file_name);
    Ok(entries)
}

/// A script sees a name that is not UTF-8 with `�` in place of its bad bytes. This finds the real
/// name, if only one fits.
pub(crate) fn real_spelling(path: &Path) -> PathBuf {
    let is_lossy = path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return path.into() };
    if !is_lossy || path.exists() {
        return path.into();
    }
    let folder = real_spelling(folder);
    let names = entries(&folder).unwrap_or_default().into_iter().map(|entry| entry.file_name());
    let alike: Vec<_> = names.filter(|other| *other.to_string_lossy() == *name).collect();
    folder.join(if let [only] = &alike[..] { only } else { name })
}
