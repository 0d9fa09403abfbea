//! The real file system. Waiting for a pipe or a terminal ends with Ctrl-C or a time-out.

mod blocks;
mod matching;
mod writing;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use blocks::Blocks;
use matching::real_spelling;
use writing::Target;

use crate::diagnostic::Code;
use crate::meter::{Stop, memory};
use crate::runtime::{FileKind, Files};

type ReadResult = io::Result<Vec<u8>>;

/// The real file system. `-` is standard input.
#[derive(Default)]
pub(crate) struct Disk {
    stop: Arc<Stop>,
    /// Every file that was read and every folder that was searched, for `--watch`.
    paths_read: Mutex<BTreeSet<PathBuf>>,
}

impl Disk {
    pub(crate) fn new(stop: &Arc<Stop>) -> Self {
        Self { stop: Arc::clone(stop), paths_read: Mutex::default() }
    }

    pub(crate) fn into_paths_read(self) -> BTreeSet<PathBuf> {
        self.paths_read.into_inner().unwrap_or_default()
    }

    fn note(&self, path: &Path) {
        if let Ok(mut paths) = self.paths_read.lock()
            && !paths.contains(path)
        {
            paths.insert(path.to_owned());
        }
    }

    /// A pipe or a terminal may never answer, so another thread waits for it.
    fn wait_for(&self, work: Box<dyn FnOnce() -> ReadResult + Send>) -> ReadResult {
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || sender.send(work()).ok())?;
        self.receive(&receiver).unwrap_or_else(|| Err(ErrorKind::UnexpectedEof.into()))
    }

    /// What another thread sends next, or an error if the run is stopped first.
    fn receive(&self, receiver: &Receiver<ReadResult>) -> Option<ReadResult> {
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(block) => return Some(block.inspect(|bytes| memory::adopt(bytes.capacity()))),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(stopped) = self.check_stop() {
                        return Some(Err(stopped));
                    }
                }
            }
        }
    }

    fn check_stop(&self) -> io::Result<()> {
        self.stop.check_requested().map_err(|reason| match reason.code {
            Code::Interrupted => ErrorKind::Interrupted.into(),
            _ => ErrorKind::TimedOut.into(),
        })
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, kind: FileKind) -> io::Result<Vec<u8>> {
        let limits = (kind.limit(), memory::room());
        if path == Path::new("-") {
            return self.wait_for(Box::new(move || read_within(io::stdin(), 0, limits)));
        }
        let path = real_spelling(path);
        self.note(&path);
        match fs::metadata(&path)? {
            about if about.is_dir() => Err(ErrorKind::IsADirectory.into()),
            about if about.is_file() => read_within(File::open(path)?, about.len(), limits),
            _ => self.wait_for(Box::new(move || read_within(File::open(path)?, 0, limits))),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let stream = match Target::of(&real_spelling(path))? {
            Target::File(path) => return writing::replace(&path, bytes),
            Target::Sink(stream) => stream,
        };
        // A pipe that opens only after the wait was given up gets nothing.
        let bytes: Arc<[u8]> = bytes.into();
        let while_wanted = Arc::downgrade(&bytes);
        let write = move || {
            let mut stream = stream.open()?;
            stream.write_all(&while_wanted.upgrade().unwrap_or_default())?;
            stream.flush().map(|()| Vec::new())
        };
        self.wait_for(Box::new(write)).map(drop)
    }

    fn matching(&self, pattern: &str) -> io::Result<Vec<PathBuf>> {
        let files = matching::files(pattern, &self.stop)?;
        let searched = Path::new(pattern).ancestors().find(|folder| folder.is_dir());
        for folder in files.iter().filter_map(|file| file.parent()).chain(searched) {
            self.note(folder);
        }
        self.check_stop().map(|()| files)
    }

    fn is_file(&self, path: &Path) -> bool {
        matches!(Target::of(&real_spelling(path)), Ok(Target::File(path)) if path.is_file())
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// Reads to the end, unless that passes the limit on the file's size or the memory that is left.
fn read_within(reader: impl Read, expected: u64, (limit, room): (usize, usize)) -> ReadResult {
    let check = |length: u64| match length {
        _ if length > limit as u64 => Err(ErrorKind::FileTooLarge),
        _ if length > room as u64 => Err(ErrorKind::OutOfMemory),
        _ => Ok(()),
    };
    check(expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    check(reader.take(limit.min(room) as u64 + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}
