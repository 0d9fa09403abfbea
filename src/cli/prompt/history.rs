//! Keeps past inputs in a file between sessions.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use rustyline::error::ReadlineError;

use super::editor::LineEditor;
use crate::cli::{Console, state};

/// The file of past inputs. Each is appended at once, so that prompts open together share it.
pub(crate) struct HistoryFile {
    /// `None` once it has failed: one warning is enough.
    path: Option<PathBuf>,
}

impl HistoryFile {
    pub(crate) fn open(editor: &mut LineEditor, console: &mut Console) -> Self {
        let path = state::history_path();
        let mut history = Self { path: path.clone().ok() };
        let opened = path.and_then(|path| {
            // rustyline locks only a file that exists, so two first prompts need it made beforehand.
            let made = path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| create_private(&path))
                .and_then(|()| mend(&path));
            made.map_err(Into::into)
                .and_then(|()| editor.load_history(&path))
                .map_err(|cause| format!("{}: {cause}", path.display()))
        });
        opened.unwrap_or_else(|reason| history.give_up(&reason, console));
        history
    }

    pub(crate) fn add(&mut self, input: &str, editor: &mut LineEditor, console: &mut Console) {
        if input.trim().is_empty() || !editor.add_history_entry(input).unwrap_or(false) {
            return;
        }
        let Some(path) = &self.path else { return };
        let appended = editor.append_history(path).or_else(|cause| match cause {
            ReadlineError::Io(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                mend(path)?;
                editor.append_history(path)
            }
            cause => Err(cause),
        });
        if let Err(cause) = appended {
            self.give_up(&cause.to_string(), console);
        }
    }

    fn give_up(&mut self, reason: &str, console: &mut Console) {
        self.path = None;
        console.tell(&format!("Warning: the history will not be kept: {reason}\n"));
    }
}

fn create_private(path: &Path) -> io::Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).append(true).open(path)?;
    // Without its header, rustyline would read the entries as plain lines.
    if file.metadata()?.len() == 0 { file.write_all(b"#V2\n") } else { Ok(()) }
}

/// Replaces any bytes that are not UTF-8, for which rustyline would refuse the whole file.
fn mend(path: &Path) -> io::Result<()> {
    let mut file = std::fs::OpenOptions::new().read(true).write(true).open(path)?;
    if !file.metadata()?.is_file() {
        return Ok(());
    }
    file.lock()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let std::borrow::Cow::Owned(mended) = String::from_utf8_lossy(&bytes) else { return Ok(()) };
    // The mended text is never shorter, so it covers the old.
    file.rewind()?;
    file.write_all(mended.as_bytes())
}
