//! A child and its descendants, which are killed together: a process group, or on Windows a job object.

use std::io::{self, ErrorKind};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::POLL_INTERVAL;
use crate::tools::Cleanup;

/// All of its processes are killed when this is dropped, or a signal ends pz.
pub(super) struct ProcessGroup {
    child: Arc<Mutex<Box<dyn ChildWrapper>>>,
    _killing: Cleanup,
    #[cfg(target_os = "linux")]
    _switch: (io::PipeReader, io::PipeWriter),
}

impl ProcessGroup {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let (child, killing) = Cleanup::with(|| {
            let child = Arc::new(Mutex::new(spawn_when_free(&mut command)?));
            Ok((Arc::clone(&child), move || {
                let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
                // This fails only if there is nothing left to kill.
                child.start_kill().ok();
                // The leader may have moved to another group.
                if matches!(child.try_wait(), Ok(None)) {
                    child.inner_mut().start_kill().ok();
                }
                child.wait().ok();
            }))
        })?;
        Ok(Self {
            child: Arc::clone(&child),
            _killing: killing,
            #[cfg(target_os = "linux")]
            _switch: dead_mans_switch(child.lock().unwrap_or_else(PoisonError::into_inner).id())?,
        })
    }

    pub(super) fn child(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes this thread as soon as the child ends. Without that, the next poll finds it out.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub(super) fn unpark_on_exit<'scope>(&self, scope: &'scope Scope<'scope, '_>) {
        #[cfg(unix)]
        if let Some(pid) = rustix::process::Pid::from_raw(self.child().id() as i32) {
            use rustix::process::{WaitId, WaitIdOptions, waitid};
            let supervisor = thread::current();
            let wait = move || {
                waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).ok();
                supervisor.unpark();
            };
            thread::Builder::new().spawn_scoped(scope, wait).ok();
        }
    }
}

/// A program that was just copied is busy for a moment, if another thread forked meanwhile.
fn spawn_when_free(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    for _ in 0..100 {
        match command.spawn() {
            Err(cause) if cause.kind() == ErrorKind::ExecutableFileBusy => {
                thread::sleep(POLL_INTERVAL);
            }
            result => return result,
        }
    }
    command.spawn()
}

/// Has the kernel kill a group when pz ends, even by `kill -9`, which runs no cleanup.
///
/// Each end of a pipe is set to send SIGKILL to the group when the other end is closed. Only pz holds
/// the two, so one of them sends it, in whichever order they are closed.
#[cfg(target_os = "linux")]
fn dead_mans_switch(group: u32) -> io::Result<(io::PipeReader, io::PipeWriter)> {
    use std::os::fd::AsRawFd;

    const F_SETSIG: libc::c_int = 10;
    let (reader, writer) = io::pipe()?;
    let settings = [
        (libc::F_SETOWN, -(group as libc::c_int)),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
        for (command, value) in settings {
            // std and rustix have neither F_SETOWN nor F_SETSIG.
            // SAFETY: `end` is open, and each of these commands takes a number, not a pointer.
            if unsafe { libc::fcntl(end, command, value) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
    }
    Ok((reader, writer))
}
