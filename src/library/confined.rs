//! The host of a script that is opened as a puzzle, such as a saved game.
//!
//! It passes on warnings and the reading of puzzles. Every other ability keeps the default of [`Host`], which
//! denies it, so one that is added later is denied too.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::has_script_extension;
use crate::diagnostic::Diagnostic;
use crate::meter::Progress;
use crate::runtime::{FileKind, Files, Host, Result};

pub(super) struct Confined<'a> {
    host: &'a mut dyn Host,
    /// Only a file whose name shows that it is a script may load puzzles and import scripts.
    may_load: bool,
}

impl<'a> Confined<'a> {
    pub(super) fn new(host: &'a mut dyn Host, script: &Path) -> Self {
        Self { host, may_load: has_script_extension(script) }
    }
}

impl Host for Confined<'_> {
    fn files(&self) -> &dyn Files {
        self
    }

    /// Its output would pass for the answer of the command that opened it.
    fn print(&mut self, _: &str) -> Result {
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.host.warn(warning);
    }

    fn trace(&mut self, line: &str) {
        self.host.trace(line);
    }

    fn progress(&self, progress: Option<Progress>) {
        self.host.progress(progress);
    }

    fn clock(&self) -> Option<Duration> {
        self.host.clock()
    }

    fn test_starts(&mut self, _: &str, _: Option<&str>) -> bool {
        false
    }

    fn test_ended(&mut self, _: Option<Diagnostic>) {}
}

impl Files for Confined<'_> {
    fn read(&self, path: &Path, kind: FileKind) -> io::Result<Vec<u8>> {
        let may_read = match kind {
            _ if !self.may_load => return denied("use other files unless its name ends in .pz"),
            FileKind::Script => has_script_extension(path),
            kind => kind == FileKind::Puzzle,
        };
        if !may_read {
            denied("read anything but puzzles and .pz scripts")
        } else if path == Path::new("-") || !self.is_file(path) {
            Err(io::Error::other("it is missing, or is not a regular file"))
        } else {
            self.host.files().read(path, kind)
        }
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        denied("write files")
    }

    fn matching(&self, _: &str) -> io::Result<Vec<PathBuf>> {
        denied("list files")
    }

    fn is_file(&self, path: &Path) -> bool {
        self.may_load && self.host.files().is_file(path)
    }

    fn absolute(&self, _: &Path) -> io::Result<PathBuf> {
        denied("learn where it is")
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.host.files().identity(path)
    }
}

fn denied<T>(action: &str) -> io::Result<T> {
    let reason = format!("a script that is opened as a puzzle may not {action}; `pz run` lets it");
    Err(io::Error::new(ErrorKind::PermissionDenied, reason))
}
