//! The real binary on a pseudo-terminal of 80×24, seen through a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rexpect::process::{PtyProcess, Signal, WaitStatus};
use rustix::termios::{self, LocalModes, Winsize};

use super::{Folder, PZ};

/// Only a broken prompt takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Terminal {
    process: PtyProcess,
    pty: File,
    emulator: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// `pz` with these arguments, once its prompt is up.
    pub(crate) fn open(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = folder.command(PZ);
        command.args(arguments);
        let terminal = Self::of(command);
        terminal.wait_for_prompt();
        terminal
    }

    pub(crate) fn of(command: Command) -> Self {
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(500));
        let pty = process.get_file_handle().unwrap();
        termios::tcsetwinsize(&pty, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let emulator = Arc::new(Mutex::new(vt100::Parser::default()));
        let (mut reader, shared) = (pty.try_clone().unwrap(), Arc::clone(&emulator));
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                shared.lock().unwrap().process(&buffer[..length]);
            }
        });
        Self { process, pty, emulator }
    }

    pub(crate) fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    pub(crate) fn text(&self) -> String {
        self.screen().contents()
    }

    pub(crate) fn press(&self, keys: &str) -> &Self {
        (&self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clears the screen, enters a line, and returns all that is shown up to the next prompt.
    #[track_caller]
    pub(crate) fn enter(&self, line: &str) -> String {
        self.press("\x0c").wait_until("a clear screen", |screen| {
            screen.cursor_position().0 == 0 && is_at_prompt(screen)
        });
        self.run(line)
    }

    /// Enters a line, and returns the screen once the next prompt is up.
    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> String {
        let last_word = line.rsplit(' ').next().unwrap();
        self.press(line).wait_until(line, |screen| before_cursor(screen).ends_with(last_word));
        self.press("\r").wait_for_prompt();
        self.text()
    }

    #[track_caller]
    pub(crate) fn wait_for_prompt(&self) {
        self.wait_until("a prompt", is_at_prompt);
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, text: &str) -> &Self {
        self.wait_until(text, |screen| screen.contents().contains(text));
        self
    }

    #[track_caller]
    pub(crate) fn wait_until(&self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        let started = Instant::now();
        while !holds(&self.screen()) {
            assert!(started.elapsed() < PATIENCE, "no {what:?} on the screen:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    pub(crate) fn is_raw(&self) -> bool {
        !termios::tcgetattr(&self.pty).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    pub(crate) fn terminate(&mut self) {
        self.process.signal(Signal::SIGTERM).unwrap();
    }

    /// Waits for the end; `None` if a signal caused it.
    pub(crate) fn status(&self) -> Option<i32> {
        if let WaitStatus::Exited(_, status) = self.process.wait().unwrap() {
            Some(status)
        } else {
            None
        }
    }
}

fn before_cursor(screen: &vt100::Screen) -> String {
    let (row, col) = screen.cursor_position();
    screen.contents_between(row, 0, row, col)
}

fn is_at_prompt(screen: &vt100::Screen) -> bool {
    let before_cursor = before_cursor(screen);
    screen.bracketed_paste()
        && before_cursor.find("> ").is_some_and(|at| at + 2 == before_cursor.len())
}
