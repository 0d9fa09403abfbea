//! All that a script can do to the world outside it.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Result, Runtime, Settings, Value};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::formats;
use crate::game::Games;
use crate::meter::{Progress, memory};
use crate::play::Screen;
use crate::resolve::Sources;
use crate::rules::Board;
use crate::session::PlayOptions;

/// A method that grants an ability must deny it by default: a script that is opened as a puzzle gets
/// those defaults.
pub(crate) trait Host {
    fn files(&self) -> &dyn Files;

    fn print(&mut self, text: &str) -> Result;

    fn warn(&mut self, warning: Diagnostic);

    /// One line of `--trace`.
    fn trace(&mut self, _line: &str) {}

    /// News of long work; `None` when it has ended.
    fn progress(&self, _progress: Option<Progress>) {}

    /// A board as a terminal shows it, if the output is one. `games` comes with the current board.
    fn picture(&mut self, _board: &Board, _table: Option<&Games>) -> Option<String> {
        None
    }

    /// How wide a line may be, if the output is a terminal.
    fn line_width(&self) -> Option<usize> {
        None
    }

    /// A screen and a keyboard to play on, if there is a user.
    fn screen(&self) -> Option<Result<Box<dyn Screen>>> {
        None
    }

    /// Where there is no [`Host::screen`], lets the user take one action on a board of the host's own,
    /// and tells whether play goes on. `start` begins a new session.
    fn play(&mut self, _games: &mut Games, _start: Option<PlayOptions>) -> Result<bool> {
        let message = "`play` needs a terminal that can redraw, at the prompt or in a script";
        let error = Diagnostic::new(Code::Misplaced, message);
        Err(error.help("elsewhere, use `slide`, `place` and `apply`"))
    }

    /// Whether the code that runs was just typed by the user.
    fn is_at_prompt(&self) -> bool {
        false
    }

    /// The time since some fixed moment, if there is a clock. The core has none of its own.
    fn clock(&self) -> Option<Duration> {
        None
    }

    /// A number that differs from call to call, and from run to run.
    fn entropy(&mut self) -> u64 {
        RandomState::new().hash_one(())
    }

    /// Wipes the terminal, if there is one.
    fn clear_screen(&mut self) -> Result {
        Ok(())
    }

    /// Runs another program to its end.
    fn run_program(&mut self, _call: ProgramCall<'_>) -> Result<ProgramOutput> {
        let error = Diagnostic::new(Code::CannotRun, "this script may not start a program");
        Err(error.help("only a script that is run with the `pz` command may, and not one that is opened as a puzzle"))
    }

    /// Whether there is a user to debug with: at a breakpoint, or at a failure.
    fn can_pause(&self, _at_failure: bool) -> bool {
        false
    }

    /// Lets the user look around in `paused`.
    fn pause(&mut self, _paused: &mut Runtime, _at: Pause<'_>) -> Result<Resume> {
        Ok(Resume::Continue)
    }

    /// Whether to run this test. If so, [`Host::test_ended`] follows. `skip` is the reason not to.
    fn test_starts(&mut self, _name: &str, skip: Option<&str>) -> bool {
        skip.is_none()
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>);

    /// Hears of every `expect`, and says whether the script may go past it.
    fn accepts(&mut self, expectation: &Expectation<'_>) -> bool {
        expectation.holds
    }
}

/// What `run` asks for.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct ProgramCall<'a> {
    /// The program's name and its arguments.
    pub words: &'a [String],
    pub input: &'a str,
    pub timeout: Duration,
    pub settings: &'a Settings,
}

pub(crate) struct ProgramOutput {
    pub status: i64,
    pub output: String,
    pub errors: String,
}

/// Where the debugger has stopped.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Pause<'a> {
    pub source: &'a Arc<Source>,
    pub span: Span,
    pub failure: Option<&'a Diagnostic>,
}

/// How the user leaves the debugger.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Resume {
    Continue,
    Next,
    Quit(u8),
}

/// One execution of an `expect`.
pub(crate) struct Expectation<'a> {
    pub holds: bool,
    pub source: &'a Arc<Source>,
    pub equality: Option<Equality<'a>>,
}

/// The two sides of `expect ACTUAL == EXPECTED`, and the place of the second.
pub(crate) struct Equality<'a> {
    pub actual: &'a Value,
    pub expected: &'a Value,
    pub place: Span,
}

pub(crate) trait Files {
    /// A file's bytes, or an error of kind `FileTooLarge` if it is too large for its kind.
    fn read(&self, path: &Path, kind: FileKind) -> io::Result<Vec<u8>>;

    /// Replaces a file whole or not at all, and creates the folders above it.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// The files that match a glob pattern, in any order.
    fn matching(&self, pattern: &str) -> io::Result<Vec<PathBuf>>;

    /// Whether an ordinary file is there, as opposed to nothing, a folder or a stream.
    fn is_file(&self, path: &Path) -> bool;

    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The same path for all the names of one file.
    fn identity(&self, path: &Path) -> PathBuf;
}

/// What a file is read as, which sets how large it may be and who may read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Script,
    Puzzle,
    Data,
}

impl FileKind {
    pub(crate) const fn limit(self) -> usize {
        match self {
            Self::Script => 64 << 20,
            Self::Puzzle | Self::Data => formats::MAX_FILE_SIZE,
        }
    }
}

impl dyn Files + '_ {
    pub(crate) fn read_bytes(&self, path: &Path, kind: FileKind) -> Result<Vec<u8>> {
        self.read(path, kind).map_err(|cause| {
            let error = cannot_read(path, kind, &cause);
            if cause.kind() == io::ErrorKind::NotFound {
                self.suggest_file(error, path)
            } else {
                error
            }
        })
    }

    pub(crate) fn read_source(&self, path: &Path, kind: FileKind) -> Result<Arc<Source>> {
        decode_source(path, self.read_bytes(path, kind)?)
    }

    pub(crate) fn write_bytes(&self, path: &Path, bytes: &[u8]) -> Result {
        self.write(path, bytes).map_err(|cause| {
            given_up(&cause, path).unwrap_or_else(|| {
                Diagnostic::new(
                    Code::CannotWrite,
                    format!("can't write {}: {}", path.display(), reason(&cause)),
                )
            })
        })
    }

    fn suggest_file(&self, error: Diagnostic, missing: &Path) -> Diagnostic {
        if missing.iter().any(|part| part == "~") {
            return error.help("`~` is a shell's word for the home folder: write the whole path");
        }
        let folder = glob::Pattern::escape(&missing.parent().unwrap_or(missing).to_string_lossy());
        let siblings =
            self.matching(&Path::new(&folder).join("*").to_string_lossy()).unwrap_or_default();
        let wanted = missing.file_name().unwrap_or_default();
        let same_stem = siblings.iter().filter(|path| path.file_stem() == Some(wanted)).min();
        match same_stem.and_then(|path| path.file_name()) {
            Some(name) => error.help(format!("did you mean `{}`?", name.display())),
            None => error.suggest(
                &wanted.to_string_lossy(),
                siblings.iter().filter_map(|path| path.file_name()?.to_str()),
            ),
        }
    }
}

impl Sources for &dyn Files {
    fn identity(&self, path: &Path) -> PathBuf {
        Files::identity(*self, path)
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>> {
        self.read_source(path, FileKind::Script)
    }
}

/// The text of a file that has been read.
pub(crate) fn decode_source(path: &Path, bytes: Vec<u8>) -> Result<Arc<Source>> {
    let text = formats::decode(bytes).map_err(|mut error| {
        error.message = format!("{}: {}", name_of(path), error.message);
        error
    })?;
    Ok(Source::new(name_of(path), text))
}

pub(crate) fn cannot_read(path: &Path, kind: FileKind, cause: &io::Error) -> Diagnostic {
    let name = name_of(path);
    if cause.kind() == io::ErrorKind::FileTooLarge {
        let message = format!("{name} is larger than the limit of {} MiB", kind.limit() >> 20);
        return Diagnostic::new(Code::Limit, message);
    }
    if cause.kind() == io::ErrorKind::OutOfMemory {
        return memory::out_of_memory();
    }
    given_up(cause, path).unwrap_or_else(|| {
        Diagnostic::new(Code::CannotRead, format!("can't read {name}: {}", reason(cause)))
    })
}

/// The error for a wait that a time-out or Ctrl-C ended.
fn given_up(cause: &io::Error, path: &Path) -> Option<Diagnostic> {
    match cause.kind() {
        io::ErrorKind::TimedOut => {
            Some(Diagnostic::new(Code::Timeout, format!("timed out waiting for {}", name_of(path))))
        }
        io::ErrorKind::Interrupted => Some(Diagnostic::new(Code::Interrupted, "interrupted")),
        _ => None,
    }
}

pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// The system's words, without its error number.
fn reason(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
            "part of the path is a file, not a folder".into()
        }
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        _ => cause.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
