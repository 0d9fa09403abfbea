//! The paths on the command line, each of which may pick one test as `FILE::NAME`.

use std::path::{Path, PathBuf, absolute};

use super::results::Results;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

pub(super) struct Targets(Vec<(PathBuf, Option<String>)>);

impl Targets {
    pub(super) fn new(words: &[PathBuf]) -> Result<Self> {
        let target = |word: &PathBuf| match word.to_str().and_then(|word| word.split_once("::")) {
            _ if word.exists() || word.as_os_str() == "-" => Ok((word.clone(), None)),
            Some((file, name)) if Path::new(file).is_file() => Ok((file.into(), Some(name.into()))),
            _ => {
                let message =
                    format!("can't test {}: there is no such file or folder", word.display());
                Err(Diagnostic::new(Code::CannotRead, message))
            }
        };
        words.iter().map(target).collect::<Result<_>>().map(Self)
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The tests that are picked in a file. None are if it is also given whole, or by its folder.
    pub(super) fn names_in(&self, file: &Path) -> Vec<String> {
        if self.0.iter().all(|(_, name)| name.is_none()) {
            return Vec::new();
        }
        let covering = self.0.iter().filter(|(path, _)| covers(path, file));
        covering.map(|(_, name)| name.clone()).collect::<Option<_>>().unwrap_or_default()
    }

    /// A mistyped name must not go unnoticed beside others that pass.
    pub(super) fn check_all_found(&self, results: &Results) -> Result {
        for (path, name) in self.0.iter().filter_map(|(path, name)| Some((path, name.as_ref()?))) {
            let mut runs = results.files.iter().filter(|(file, _)| covers(path, file));
            if runs.any(|(_, file)| {
                file.tests.iter().all(|test| test.name != *name && !test.has_failed())
            }) {
                let message = format!("{} ran no test named {name:?}", path.display());
                return Err(Diagnostic::new(Code::Usage, message).help("`--list` shows the names"));
            }
        }
        Ok(())
    }
}

fn covers(target: &Path, file: &Path) -> bool {
    absolute(file)
        .ok()
        .zip(absolute(target).ok())
        .is_some_and(|(file, target)| file.starts_with(target))
}
