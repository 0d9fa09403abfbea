//! The file of what has been played. Each change reads it afresh and writes it back under one lock,
//! so windows that are open together, even on one puzzle, never overwrite each other's work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Level;
use crate::cli::state;
use crate::runtime::Files;
use crate::session::{OldTerminalRecord, SavedProgress};
use crate::tools::Disk;

const VERSION: u64 = 2;

pub(crate) struct ProgressFile {
    /// Or why there is no file to keep it in.
    path: Result<PathBuf, String>,
    kept: ProgressDocument,
    /// What could not be written. It lasts until pz ends, and goes with the next write that works.
    unwritten: BTreeMap<String, SavedProgress>,
    trouble: Option<String>,
    /// Where a damaged file has been put.
    set_aside: Option<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
struct ProgressDocument {
    version: u64,
    puzzles: BTreeMap<String, SavedProgress>,
    /// The records of version 1, under that version's names for their puzzles.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    earlier: BTreeMap<String, Value>,
}

impl ProgressFile {
    pub(crate) fn open() -> Self {
        let (kept, unwritten) = Default::default();
        Self { path: state::progress_path(), kept, unwritten, trouble: None, set_aside: None }
    }

    pub(crate) fn trouble(&self) -> Option<String> {
        self.trouble.as_ref().map(|it| format!("Warning: progress will not be kept: {it}"))
    }

    pub(crate) fn warning(&self) -> Option<String> {
        self.trouble().or(self.set_aside.as_ref().map(|path| {
            format!(
                "The progress file was damaged, so a new one is begun. The old one is now {}",
                path.display()
            )
        }))
    }

    /// As it was when the file was last read.
    pub(super) fn get(&self, Level { board, key, .. }: &Level) -> SavedProgress {
        let own = self.unwritten.get(key).or(self.kept.puzzles.get(key)).cloned();
        let migrated = || {
            let earlier = Some(&self.kept.earlier).filter(|records| !records.is_empty())?;
            let record = OldTerminalRecord::keys(board).iter().find_map(|key| earlier.get(key))?;
            Some(OldTerminalRecord::deserialize(record).ok()?.migrated(board))
        };
        own.or_else(migrated).unwrap_or_default()
    }

    /// Takes in what other windows have kept. The lock that it returns keeps them waiting.
    pub(crate) fn catch_up(&mut self) -> Option<File> {
        let path = self.path.clone().map_err(|reason| self.trouble = Some(reason)).ok()?;
        // A folder that can't be written has no lock, but may well be read.
        let lock = lock(&path);
        let locked = self.read(&path).and(lock);
        self.trouble = locked.as_ref().err().map(|cause| format!("{}: {cause}", path.display()));
        locked.ok()
    }

    pub(super) fn update(
        &mut self,
        level: &Level,
        change: impl FnOnce(&SavedProgress) -> SavedProgress,
    ) {
        let (lock, before) = (self.catch_up(), self.get(level));
        let after = change(&before);
        if after != before {
            self.unwritten.insert(level.key.clone(), after);
        }
        let (Some(_lock), Ok(path), false) = (lock, &self.path, self.unwritten.is_empty()) else {
            return;
        };
        self.kept.version = VERSION;
        self.kept.puzzles.extend(self.unwritten.clone());
        let text = serde_json::to_string(&self.kept).map_err(io::Error::from);
        match text.and_then(|text| Disk::default().write(path, (text + "\n").as_bytes())) {
            Ok(()) => self.unwritten.clear(),
            Err(cause) => self.trouble = Some(format!("{}: {cause}", path.display())),
        }
    }

    fn read(&mut self, path: &Path) -> io::Result<()> {
        let bytes = match fs::read(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let mut json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let document = match json["version"].as_u64() {
            _ if bytes.is_empty() => Ok(ProgressDocument::default()),
            Some(1) => serde_json::from_value(json["puzzles"].take())
                .map(|earlier| ProgressDocument { earlier, ..ProgressDocument::default() }),
            Some(later) if later > VERSION => {
                return Err(io::Error::other("a later release of pz wrote it; install that one"));
            }
            _ => serde_json::from_value(json),
        };
        if let Ok(document) = document {
            self.kept = document;
        } else {
            let mut names =
                (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
            self.set_aside = names.find(|name| !name.exists());
            self.set_aside.iter().try_for_each(|name| fs::rename(path, name))?;
            // What this window has read before is written out again.
            self.kept.puzzles.append(&mut self.unwritten);
            self.unwritten = self.kept.puzzles.clone();
        }
        Ok(())
    }
}

fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(path.with_extension("lock"))?;
    file.lock().map(|()| file)
}
