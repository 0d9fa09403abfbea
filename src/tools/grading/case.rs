//! One test case: its input files and the right answer.

use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Board;
use crate::runtime::Result;

/// An input, and the answer to it.
#[derive(Clone)]
pub(crate) struct Case {
    /// What its files' names start with, such as `part04test07`.
    pub name: String,
    /// The rest of each file's name, and its bytes. A program is given the path of the first.
    pub inputs: Vec<(String, Vec<u8>)>,
    pub answer: String,
    /// What the input holds, if pz can read it.
    pub board: Option<Board>,
}

impl Case {
    pub(super) const ANSWER_ENDING: &str = ".solution";
    /// The files of the `csv` layout. Those that hold the board come first.
    pub(super) const CSV_PARTS: [&str; 7] =
        [".maze", ".game", ".moves", ".vertical", ".horizontal", ".spaces", ".values"];

    /// Where a file with this ending stands among a case's inputs.
    pub(super) fn rank(ending: &str) -> Option<usize> {
        Self::CSV_PARTS.iter().position(|part| ending.starts_with(part))
    }

    /// The name of the file that a program is given.
    pub(crate) fn file_name(&self) -> String {
        format!("{}{}", self.name, self.inputs[0].0)
    }

    /// The name and bytes of each input.
    pub(crate) fn input_files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.inputs.iter().map(|(ending, bytes)| (format!("{}{ending}", self.name), &bytes[..]))
    }

    /// The name and bytes of each input, and then of the answer.
    pub(crate) fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let answer = (format!("{}{}", self.name, Self::ANSWER_ENDING), self.answer.as_bytes());
        self.input_files().chain([answer])
    }

    /// Writes the inputs in a temporary folder, and returns the path to give a program.
    pub(super) fn lay_out(&self, scratch: &Path) -> Result<PathBuf> {
        for (name, bytes) in self.input_files() {
            let path = scratch.join(name);
            // An earlier run may have deleted the folder, or made the file read-only.
            fs::write(&path, bytes)
                .or_else(|_| {
                    fs::remove_file(&path).or_else(|_| fs::create_dir_all(scratch))?;
                    fs::write(&path, bytes)
                })
                .map_err(|cause| {
                    let message = format!("can't write {}: {}", path.display(), cause.kind());
                    Diagnostic::new(Code::CannotWrite, message)
                })?;
        }
        Ok(scratch.join(self.file_name()))
    }
}
