//! Runs someone's program on one input, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::{Result, Stop};
use crate::tools::Cleanup;

/// Far more than the answer to any case.
const MAX_OUTPUT: usize = 1 << 20;

pub struct Program<'a> {
    /// Its name and first arguments.
    pub words: &'a [OsString],
    pub timeout: Duration,
    pub stop: &'a Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    Crashed(ExitStatus),
    Hung,
    Flooded,
}

pub struct Run {
    pub verdict: Verdict,
    pub output: String,
    pub errors: String,
}

impl Program<'_> {
    pub fn run(&self, input: &Path, answer: &str) -> Result<Run> {
        let (mut child, killing) = self.start(input)?;
        let streams = [collect(child.stdout.take()), collect(child.stderr.take())];
        let (started, mut texts) = (Instant::now(), [None, None]);
        let ending = loop {
            for (text, stream) in texts.iter_mut().zip(&streams) {
                *text = text.take().or_else(|| stream.try_recv().ok());
            }
            match child.try_wait() {
                _ if texts.iter().flatten().any(|text| text.len() > MAX_OUTPUT) => {
                    break Verdict::Flooded;
                }
                Ok(Some(status)) if status.success() => break Verdict::Right,
                Ok(Some(status)) => break Verdict::Crashed(status),
                _ if started.elapsed() > self.timeout || self.stop.is_requested() => {
                    break Verdict::Hung;
                }
                _ => std::thread::sleep(
                    (started.elapsed() / 16)
                        .clamp(Duration::from_micros(200), Duration::from_millis(10)),
                ),
            }
        };
        drop(killing);
        child.kill().and_then(|()| child.wait()).ok();
        self.stop.check()?;
        let [output, errors] = [0, 1].map(|stream| {
            // A descendant that left the group may still hold the pipe open.
            texts[stream]
                .take()
                .or_else(|| streams[stream].recv_timeout(Duration::from_secs(1)).ok())
                .unwrap_or_default()
        });
        let is_flood = output.len().max(errors.len()) > MAX_OUTPUT;
        let [output, errors] =
            [output, errors].map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
        let verdict = match ending {
            _ if is_flood => Verdict::Flooded,
            Verdict::Right if output != answer => Verdict::Wrong,
            ending => ending,
        };
        Ok(Run { verdict, output, errors })
    }

    fn start(&self, input: &Path) -> Result<(Child, Cleanup)> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .arg(input)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let spawn = || {
            command
                .spawn()
                .map(|child| (child.id(), child))
                .map(|(id, child)| (child, move || kill_group(id)))
        };
        Cleanup::with(spawn).map_err(|cause| {
            let name = self.words[0].to_string_lossy();
            let help: String = match cause.kind() {
                _ if name.contains(' ') => "no shell is used: give the program and its arguments as separate words".into(),
                std::io::ErrorKind::NotFound if Path::new(&*name).exists() && !name.contains('/') => format!("write `./{name}`"),
                _ => "name a script's interpreter first, as in `-- python3 maze.py` or `-- runghc part04.hs`".into(),
            };
            let reason = if cause.kind() == std::io::ErrorKind::NotFound { "the program was not found".into() } else { cause.kind().to_string() };
            Diagnostic::new(Code::Usage, format!("can't start `{name}`: {reason}")).help(help)
        })
    }
}

/// Reads a stream to its end, or to just past the limit.
fn collect(stream: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        // What came before an error is still the program's output.
        stream.map(|stream| stream.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes));
        sender.send(bytes).ok();
    });
    receiver
}

/// This fails only if there is nothing left to kill.
fn kill_group(leader: u32) {
    #[cfg(unix)]
    rustix::process::Pid::from_raw(leader as i32)
        .map(|leader| rustix::process::kill_process_group(leader, rustix::process::Signal::KILL));
}
