//! Runs another program with a time-out and a bound on its output, and then kills what it started.
//!
//! One thread reads each of the program's two output pipes, while the calling thread waits for its
//! end and watches the clock.

mod group;

use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use group::ProcessGroup;

use super::sandbox::{ProcessSandbox, Resource};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::runtime::Result;

/// The most that a program may print on each of its two outputs.
const MAX_OUTPUT: usize = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Measuring a sandbox's folder is slow, so it is done once in this many polls.
const POLLS_PER_DISK_CHECK: usize = 20;

/// A program to run, with no shell.
#[derive(Clone, Copy)]
pub(crate) struct Subprocess<'a> {
    /// Its name and first arguments. There is at least the name.
    pub words: &'a [OsString],
    /// Where it runs, if that is not pz's own working folder.
    pub folder: Option<&'a Path>,
    /// Its standard input.
    pub input: &'a [u8],
    pub sandbox: Option<&'a ProcessSandbox<'a>>,
    pub stop: &'a Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Exited(ExitStatus),
    /// It was stopped after this long.
    Hung(Duration),
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for passing a limit of its sandbox.
    Exceeded(Resource),
    NotStarted(ErrorKind),
}

/// How a run ended, and what it printed, with `\n` for every line end.
#[derive(Clone)]
pub(crate) struct Run {
    pub termination: Termination,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

impl Run {
    fn unstarted(termination: Termination) -> Self {
        Self { termination, output: String::new(), errors: String::new(), time: Duration::ZERO }
    }

    pub(crate) fn is_success(&self) -> bool {
        matches!(self.termination, Termination::Exited(status) if status.success())
    }
}

impl<'a> Subprocess<'a> {
    /// In pz's own folder and environment, with no input.
    pub(crate) const fn new(words: &'a [OsString], stop: &'a Stop) -> Self {
        Self { words, folder: None, input: &[], sandbox: None, stop }
    }

    /// Runs it, with `file` as its last argument. An error is never the program's fault: the
    /// system ran out of something, or pz was stopped.
    pub(crate) fn run(&self, file: Option<&Path>, timeout: Duration) -> Result<Run> {
        let run = self.supervise(file, timeout).map_err(|cause| {
            Diagnostic::new(Code::Usage, format!("can't run `{}`: {cause}", self.name()))
        });
        self.stop.check().and(run)
    }

    pub(crate) fn name(&self) -> String {
        self.words[0].to_string_lossy().into()
    }

    /// Whether it is named by a path, and so not looked for among the installed programs.
    pub(crate) fn is_local(&self) -> bool {
        Path::new(&self.words[0]).components().count() > 1
    }

    /// The error for a program that could not be started.
    pub(crate) fn not_started(&self, cause: ErrorKind) -> Diagnostic {
        const INTERPRETER: &str =
            "name its interpreter first, as in `python3 maze.py` or `runghc part04.hs`";
        let name = self.name();
        let is_here = self.folder.unwrap_or(Path::new("")).join(&name).exists();
        let help: String = match cause {
            _ if name.contains(' ') => {
                "no shell is used: give the program and its arguments as separate words".into()
            }
            ErrorKind::NotFound if is_here && !self.is_local() => format!(
                "if it is a built program, write `./{name}`. If it is source code, {INTERPRETER}"
            ),
            ErrorKind::NotFound => "check its spelling, and that it is built or installed".into(),
            _ => format!("if it is source code, {INTERPRETER}"),
        };
        let reason = match cause {
            ErrorKind::NotFound => "the program was not found".into(),
            cause => cause.to_string(),
        };
        Diagnostic::new(Code::Usage, format!("can't start `{name}`: {reason}")).help(help)
    }

    fn supervise(&self, file: Option<&Path>, timeout: Duration) -> io::Result<Run> {
        let [(input_end, mut input), (output, output_end), (errors, errors_end)] =
            [io::pipe()?, io::pipe()?, io::pipe()?];
        let mut command = self.command(file)?;
        if self.sandbox.is_some_and(ProcessSandbox::is_overfull) {
            return Ok(Run::unstarted(Termination::Exceeded(Resource::Disk)));
        }
        command.stdin(input_end).stdout(output_end).stderr(errors_end);
        let started = Instant::now();
        let group = match ProcessGroup::spawn(command) {
            Ok(group) => group,
            Err(cause) if is_systems_fault(&cause) => return Err(cause),
            Err(cause) => return Ok(Run::unstarted(Termination::NotStarted(cause.kind()))),
        };
        if self.input.is_empty() {
            drop(input);
        } else {
            // The program need not read its input, so nothing waits for this thread.
            let bytes = self.input.to_vec();
            thread::Builder::new().spawn(move || input.write_all(&bytes))?;
        }
        let ((ended, ending), is_flood) = (io::pipe()?, AtomicBool::new(false));
        thread::scope(|scope| {
            let readers = [&output, &errors].map(|pipe| {
                thread::Builder::new().spawn_scoped(scope, || collect(pipe, &ended, &is_flood))
            });
            group.unpark_on_exit(scope);
            let termination = self.wait(&group, timeout, &is_flood);
            let time = started.elapsed();
            drop((group, ending));
            let [output, errors] = readers.map(|reader| -> io::Result<String> {
                let bytes = reader?.join().unwrap_or_default();
                Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
            });
            let termination =
                if is_flood.load(Relaxed) { Termination::Flooded } else { termination };
            Ok(Run { termination, output: output?, errors: errors?, time })
        })
    }

    fn wait(&self, group: &ProcessGroup, timeout: Duration, is_flood: &AtomicBool) -> Termination {
        let (started, mut polls) = (Instant::now(), 0);
        loop {
            thread::park_timeout(POLL_INTERVAL);
            polls += 1;
            let mut child = group.child();
            match (child.try_wait(), self.sandbox) {
                (Ok(Some(status)), _) => return Termination::Exited(status),
                _ if is_flood.load(Relaxed) => return Termination::Flooded,
                _ if started.elapsed() > timeout || self.stop.is_requested() => {
                    return Termination::Hung(timeout);
                }
                (_, Some(sandbox))
                    if polls % POLLS_PER_DISK_CHECK == 0 && sandbox.is_overfull() =>
                {
                    return Termination::Exceeded(Resource::Disk);
                }
                (_, Some(sandbox)) if let Some(resource) = sandbox.overuse(child.id()) => {
                    return Termination::Exceeded(resource);
                }
                _ => {}
            }
        }
    }

    fn command(&self, file: Option<&Path>) -> io::Result<Command> {
        // Systems differ on which folder a relative program is looked for in.
        let mut command = match self.folder.filter(|_| self.is_local()) {
            Some(folder) => Command::new(std::path::absolute(folder.join(&self.words[0]))?),
            None => Command::new(&self.words[0]),
        };
        command.args(&self.words[1..]).args(file);
        if let Some(folder) = self.folder.filter(|folder| *folder != Path::new("")) {
            command.current_dir(folder);
        }
        self.sandbox.map_or(Ok(()), |sandbox| sandbox.enclose(&mut command))?;
        Ok(command)
    }
}

/// Whether a program failed to start because the system is out of memory, processes or files, or
/// could not set up its sandbox.
fn is_systems_fault(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if let Some(Errno::MFILE | Errno::NFILE | Errno::CANCELED) = Errno::from_io_error(cause) {
            return true;
        }
    }
    matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
}

/// Reads a pipe until it is closed, it has flooded, or it is empty and `ended` is closed.
fn collect(mut pipe: &PipeReader, ended: &PipeReader, is_flood: &AtomicBool) -> Vec<u8> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 8192]);
    while wait_for_data(pipe, ended) {
        match pipe.read(&mut chunk) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => break,
            Ok(len) if bytes.len() + len > MAX_OUTPUT => {
                is_flood.store(true, Relaxed);
                break;
            }
            Ok(len) => bytes.extend(&chunk[..len]),
        }
    }
    bytes
}

/// A descendant that has left the group may hold the pipe open, so its closing is not waited for.
#[cfg(unix)]
fn wait_for_data(pipe: &PipeReader, ended: &PipeReader) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let mut pipes = [pipe, ended].map(|pipe| PollFd::new(pipe, PollFlags::IN));
    rustix::io::retry_on_intr(|| poll(&mut pipes, None)).ok();
    // The last bytes may arrive between poll's looks at the two pipes, so this one is asked again.
    rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
}

/// No process can leave a job object, so the pipe closes when the job is killed.
#[cfg(not(unix))]
fn wait_for_data(_: &PipeReader, _: &PipeReader) -> bool {
    true
}
