//! A folder to run `pz` in, and one way to check what came of it.

pub(crate) mod lsp;
#[cfg(unix)]
pub(crate) mod manual;
#[cfg(unix)]
pub(crate) mod picture;
#[cfg(unix)]
pub(crate) mod terminal;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) const PZ: &str = env!("CARGO_BIN_EXE_pz");

/// A path in the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the repository, sorted.
pub(crate) fn files_under(folder: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(repository(folder))
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    /// With a copy of a folder of the repository, under the name `name`.
    pub(crate) fn with_copy(self, folder: &str, name: &str) -> Self {
        for path in files_under(folder) {
            let inner = Path::new(name).join(path.strip_prefix(repository(folder)).unwrap());
            self.write(inner.to_str().unwrap(), fs::read(path).unwrap());
        }
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A command that runs here, with this as its home, and finds `pz` on its path.
    pub(crate) fn command(&self, program: &str) -> Command {
        let old_path = std::env::var_os("PATH").unwrap_or_default();
        let path = [Path::new(PZ).parent().unwrap().into()]
            .into_iter()
            .chain(std::env::split_paths(&old_path));
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("PATH", std::env::join_paths(path).unwrap());
        command
            .env("HOME", self.0.path())
            .env("TMPDIR", self.0.path())
            .env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR").env_remove("XDG_STATE_HOME").env_remove("PZ_HISTORY");
        command
    }

    pub(crate) fn pz(&self, arguments: &[&str]) -> Run {
        self.pz_reading("", arguments)
    }

    pub(crate) fn pz_reading(&self, input: &str, arguments: &[&str]) -> Run {
        Run::of(self.command(PZ).args(arguments), input)
    }

    pub(crate) fn eval(&self, code: &str) -> Run {
        self.pz(&["-e", code])
    }

    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Run {
        Run::of(self.command("sh").args(["-c", line]), "")
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A run that does not read its input may end before this is written.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Success, exactly this output, and nothing on standard error.
    #[track_caller]
    pub(crate) fn prints(&self, stdout: &str) -> &Self {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (Some(0), stdout, ""));
        self
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Status 2, and a report with this code.
    #[track_caller]
    pub(crate) fn fails_with(&self, code: &str) -> &Self {
        self.exits(2).warns(&format!("[{code}]"))
    }

    #[track_caller]
    pub(crate) fn says(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn warns(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

/// Holds a generated file of the repository to `text`, or renews it if `PZ_UPDATE` is set.
#[cfg(unix)]
#[track_caller]
pub(crate) fn assert_is_current(path: &str, text: &str) {
    if std::env::var_os("PZ_UPDATE").is_some() {
        fs::write(repository(path), text).unwrap();
    }
    assert!(
        fs::read_to_string(repository(path)).unwrap() == text,
        "{path} is stale: run `PZ_UPDATE=1 cargo test`"
    );
}
