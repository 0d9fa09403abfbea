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
        // Standard input and devices are no files.
        let is_stream = || path == Path::new("-") || path.starts_with("/dev");
        match kind {
            _ if !self.may_load => denied("use other files unless its name ends in .pz"),
            FileKind::Script if has_script_extension(path) => self.host.files().read(path, kind),
            FileKind::Puzzle if !is_stream() => self.host.files().read(path, kind),
            _ => denied("read anything but puzzles and .pz scripts"),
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
