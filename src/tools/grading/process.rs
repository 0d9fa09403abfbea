//! Runs someone's program under limits, and leaves nothing of it running.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::runtime::Result;
use crate::tools::Cleanup;

/// Far more than the answer to any case.
const MAX_OUTPUT: usize = 1 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    /// Its name and first arguments.
    pub words: &'a [OsString],
    /// Where it runs, if that is not pz's own working folder.
    pub folder: Option<&'a Path>,
    pub stop: &'a Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Exited(ExitStatus),
    /// It was stopped after this long.
    Hung(Duration),
    Flooded,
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
    pub(crate) fn is_success(&self) -> bool {
        matches!(self.termination, Termination::Exited(status) if status.success())
    }
}

impl Program<'_> {
    /// `input` is added as the last argument.
    pub(crate) fn run(&self, input: Option<&Path>, timeout: Duration) -> Result<Run> {
        let run = self.supervise(input, timeout).map_err(|cause| {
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
        let name = self.name();
        let is_here = self.folder.unwrap_or(Path::new("")).join(&name).exists();
        let help: String = match cause {
            _ if name.contains(' ') => {
                "no shell is used: give the program and its arguments as separate words".into()
            }
            ErrorKind::NotFound if is_here && !self.is_local() => format!("write `./{name}`"),
            ErrorKind::NotFound if self.folder.is_some() => {
                format!("install it, or write `./{name}` if each submission has its own")
            }
            _ => "name a script's interpreter first, as in `python3 maze.py` or `runghc part04.hs`"
                .into(),
        };
        let reason = match cause {
            ErrorKind::NotFound => "the program was not found".into(),
            cause => cause.to_string(),
        };
        Diagnostic::new(Code::Usage, format!("can't start `{name}`: {reason}")).help(help)
    }

    fn supervise(&self, input: Option<&Path>, timeout: Duration) -> io::Result<Run> {
        let [(output, output_end), (errors, errors_end)] = [io::pipe()?, io::pipe()?];
        let mut command = self.command(input);
        command.stdout(output_end.try_clone()?).stderr(errors_end.try_clone()?);
        let (mark, is_flood) = (end_mark(), AtomicBool::new(false));
        let started = Instant::now();
        thread::scope(|scope| {
            let readers = [&output, &errors].map(|pipe| {
                let (mark, is_flood) = (&mark, &is_flood);
                scope.spawn(move || read_until(mark, pipe, is_flood))
            });
            let termination = match Cleanup::with(|| start(&mut command)) {
                Err(cause) => Termination::NotStarted(cause.kind()),
                Ok((mut child, killing)) => {
                    wake_on_exit(scope, &child);
                    let termination = loop {
                        match child.try_wait() {
                            Ok(Some(status)) => break Termination::Exited(status),
                            _ if is_flood.load(Relaxed) => break Termination::Flooded,
                            _ if started.elapsed() > timeout || self.stop.is_requested() => {
                                break Termination::Hung(timeout);
                            }
                            _ => thread::park_timeout(BETWEEN_LOOKS),
                        }
                    };
                    drop(killing);
                    child.kill().and_then(|()| child.wait()).ok();
                    termination
                }
            };
            let time = started.elapsed();
            // A descendant that left the group may hold the pipes open, so their end is marked.
            for mut pipe in [&output_end, &errors_end] as [&PipeWriter; 2] {
                pipe.write_all(&mark)?;
            }
            let [output, errors] = readers.map(|reader| {
                String::from_utf8_lossy(&reader.join().unwrap_or_default()).replace("\r\n", "\n")
            });
            let termination =
                if is_flood.load(Relaxed) { Termination::Flooded } else { termination };
            Ok(Run { termination, output, errors, time })
        })
    }

    fn command(&self, input: Option<&Path>) -> Command {
        // Systems differ on which folder a relative program is looked for in.
        let mut command = match self.folder.filter(|_| self.is_local()) {
            Some(folder) => Command::new(folder.join(&self.words[0])),
            None => Command::new(&self.words[0]),
        };
        command.args(&self.words[1..]).args(input).stdin(Stdio::null());
        if let Some(folder) = self.folder {
            command.current_dir(folder);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }
}

/// Bytes that no program will print.
fn end_mark() -> [u8; 16] {
    let hasher = RandomState::new();
    (u128::from(hasher.hash_one(0)) << 64 | u128::from(hasher.hash_one(1))).to_le_bytes()
}

/// What comes through a pipe before the mark. Past the limit it is still read, so that the mark can
/// always be written, but it is dropped.
fn read_until(mark: &[u8], mut pipe: &PipeReader, is_flood: &AtomicBool) -> Vec<u8> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 8192]);
    loop {
        let searched = bytes.len().saturating_sub(mark.len());
        match pipe.read(&mut chunk) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return bytes,
            Ok(len) => bytes.extend(&chunk[..len]),
        }
        let found = bytes[searched..].windows(mark.len()).position(|window| window == mark);
        let printed = found.map_or(bytes.len().saturating_sub(mark.len()), |at| searched + at);
        if printed > MAX_OUTPUT {
            is_flood.store(true, Relaxed);
            bytes.drain(MAX_OUTPUT..printed);
        }
        if found.is_some() {
            bytes.truncate(printed.min(MAX_OUTPUT));
            return bytes;
        }
    }
}

/// Unparks this thread as soon as the child ends. Without that, the next look finds it out.
#[cfg_attr(not(unix), expect(unused_variables))]
fn wake_on_exit<'scope>(scope: &'scope Scope<'scope, '_>, child: &Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let (id, supervisor) = (WaitId::Pid(Pid::from_child(child)), thread::current());
        scope.spawn(move || {
            waitid(id, WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).ok();
            supervisor.unpark();
        });
    }
}

/// The child, and what kills all that it has started.
fn start(command: &mut Command) -> io::Result<(Child, impl FnOnce() + Send + use<>)> {
    let child = command.spawn()?;
    #[cfg(unix)]
    let leader = rustix::process::Pid::from_child(&child);
    Ok((child, move || {
        // This fails only if there is nothing left to kill.
        #[cfg(unix)]
        rustix::process::kill_process_group(leader, rustix::process::Signal::KILL).ok();
    }))
}
