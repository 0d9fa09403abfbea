use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::diagnostic::Code;
use crate::runtime::{Files, Stop};

/// The real file system. `-` is standard input.
#[derive(Default)]
pub struct Disk {
    stop: Arc<Stop>,
    /// Every file that was read and every folder that was searched, for `--watch`.
    asked_for: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    pub fn new(stop: &Arc<Stop>) -> Self {
        Self { stop: Arc::clone(stop), asked_for: Mutex::default() }
    }

    pub fn into_paths_read(self) -> BTreeSet<PathBuf> {
        self.asked_for.into_inner().unwrap_or_default()
    }

    fn note(&self, path: &Path) {
        if let Ok(mut paths) = self.asked_for.lock()
            && !paths.contains(path)
        {
            paths.insert(path.to_owned());
        }
    }

    /// A pipe or a terminal may never answer, so another thread waits for it.
    fn read_stream(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (sender, receiver) = mpsc::channel();
        let path = path.to_owned();
        std::thread::Builder::new().spawn(move || {
            let bytes = if path == Path::new("-") {
                read_up_to(io::stdin(), 0, limit)
            } else {
                File::open(path).and_then(|file| read_up_to(file, 0, limit))
            };
            sender.send(bytes).ok();
        })?;
        loop {
            match (receiver.recv_timeout(Duration::from_millis(20)), self.stop.check()) {
                (Ok(bytes), _) => return bytes,
                (Err(RecvTimeoutError::Disconnected), _) => {
                    return Err(ErrorKind::UnexpectedEof.into());
                }
                (_, Err(stop)) if stop.code == Code::Timeout => {
                    return Err(ErrorKind::TimedOut.into());
                }
                (_, Err(_)) => return Err(ErrorKind::Interrupted.into()),
                (_, Ok(())) => {}
            }
        }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        if path == Path::new("-") {
            return self.read_stream(path, limit);
        }
        self.note(path);
        match fs::metadata(path)? {
            about if about.is_dir() => Err(ErrorKind::IsADirectory.into()),
            about if !about.is_file() => self.read_stream(path, limit),
            about if about.len() > limit as u64 => Err(ErrorKind::FileTooLarge.into()),
            about => read_up_to(File::open(path)?, about.len() as usize, limit),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Replacing a link itself would leave the file that it names unchanged.
        let path = self.identity(path);
        let existing = fs::metadata(&path).ok();
        if let Some(about) = &existing {
            // This also refuses a file that its owner has made read-only.
            let mut file = OpenOptions::new().write(true).open(&path)?;
            if !about.is_file() {
                return file.write_all(bytes);
            }
        }
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new().prefix(".pz-").make_in(folder, create)?;
        if let Some(about) = &existing {
            draft.as_file().set_permissions(about.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        if existing.is_some() {
            draft.as_file().sync_data()?;
        }
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    }

    fn matching(&self, pattern: &str) -> io::Result<Vec<PathBuf>> {
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let paths =
            glob::glob_with(pattern, options).map_err(|mistake| io::Error::other(mistake.msg))?;
        let mut files: Vec<PathBuf> = Vec::new();
        for path in paths.take_while(|_| !self.stop.is_requested()) {
            files.extend(Some(path.map_err(io::Error::from)?).filter(|path| !path.is_dir()));
        }
        let searched = Path::new(pattern).ancestors().find(|folder| folder.is_dir());
        files
            .iter()
            .filter_map(|file| file.parent())
            .chain(searched)
            .for_each(|folder| self.note(folder));
        if self.stop.is_requested() { Err(ErrorKind::Interrupted.into()) } else { Ok(files) }
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

fn read_up_to(reader: impl Read, expected: usize, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
